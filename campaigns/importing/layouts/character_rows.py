"""A table with a row for each character."""

import re
from collections import Counter
from functools import cached_property

from campaigns.importing.layouts.headings import Group, grouped_columns, joined_headings
from campaigns.importing.layouts.records import (
    STATUS,
    Heading,
    Layout,
    Part,
    Record,
    check_cast_size,
)
from campaigns.importing.text import labels
from campaigns.importing.text.labels import UNDER, UNIT_WORDS, Field, Role
from campaigns.importing.text.levels import is_mark, is_no, is_yes, parse_amount, parse_level
from campaigns.importing.text.lists import PAIR
from campaigns.importing.text.vocabulary import Takes, Vocabulary
from campaigns.tables.cells import shortened
from rulesapp.text.names import tidy_line

NUMBERED = re.compile(r"\s*#?\d+$")
WITH_ASIDE = re.compile(r"(?P<name>.{1,200}?) ?\((?P<aside>[^()]+)\)")
FIGURE = re.compile(r"[\d.,]+|#[A-Z/0!? ]+")


class CharacterRows:
    def __init__(self, part: Part, name_at: int, vocabulary: Vocabulary) -> None:
        self.rows, self.name_at, self.vocabulary = part.rows, name_at, vocabulary
        groups = grouped_columns(part.headings, list(part.rows.values()), vocabulary)
        self.groups = [group for group in groups if group.index != name_at]
        self.headings = self._headings_with_sections()
        both = WITH_ASIDE.fullmatch(part.headings[name_at])
        self._names_have_players = bool(both and labels.field_of(both["aside"]) == Field.PLAYER)
        self._attributes = {
            heading: term.name
            for heading in self.headings
            if (term := vocabulary.attribute_named(labels.own_heading(heading.text)))
        }

    def read_into(self, layout: Layout) -> None:
        last: Record | None = None
        with_attributes = 0
        status, footer = "", self._places_below_the_last_name()
        for place, row in self.rows.items():
            record, filled = self._record_of(place, row), [cell for cell in row if cell]
            first = record.name or filled[0]
            where = f"{place.capitalize()}, “{shortened(tidy_line(first))}”,"
            if not "".join(filled).strip("-:= "):
                continue  # It is a ruled line.
            if place in footer and all(map(_is_figure, filled)):
                # These are totals, or else the formulas of a row that nobody has filled in.
                if any(map(parse_amount, filled)):
                    layout.remarks.append(f"{place.capitalize()} has numbers but no name.")
            elif len(filled) == 1 and (record.name or row[0] or not last):
                is_status = labels.says_ended(first) or labels.says_npc(first)
                status = first if is_status else ""
                layout.remarks.append(f"{where} has nothing else in it.")
            elif self._is_no_character(first, filled) or not (
                record.name or last or record.attributes
            ):
                layout.remarks.append(f"{where} is no character.")
            elif last and self._continues(last, record):
                last.take_cells_of(record)
            else:
                record.add(STATUS, status)
                layout.records.append(last := record)
                with_attributes += bool(record.attributes)
                check_cast_size(with_attributes)

    def _continues(self, last: Record, record: Record) -> bool:
        """A character may have a row for each skill, with the rest merged or else repeated."""
        if not (record.name or record.attributes):
            return True
        if record.name != last.name or sum(Role.LEVEL in group.roles for group in self.groups) != 1:
            return False
        rest = (each for each in self.headings if labels.field_of(each.text) not in labels.LISTS)
        return all(line in last.cells[each] for each in rest for line in record.cells[each])

    def _is_no_character(self, name: str, filled: list[str]) -> bool:
        if labels.field_named(name) == Field.NOTE:
            return True
        if labels.may_be_a_statistic(name) and all(map(_is_figure, filled[1:])):
            return self._has_a_row_of_totals
        return labels.is_no_character(name)

    @cached_property
    def _has_a_row_of_totals(self) -> bool:
        return any(labels.is_no_character(row[self.name_at]) for row in self.rows.values())

    def _record_of(self, place: str, row: list[str]) -> Record:
        record = Record(tidy_line(row[self.name_at]), place)
        if self._names_have_players and (both := WITH_ASIDE.fullmatch(record.name)):
            record.name = both["name"]
            record.add("Player", both["aside"])
        for group, heading in zip(self.groups, self.headings, strict=True):
            lines = _lines_of(group, row)
            record.cells.setdefault(heading, []).extend(lines)
            if lines and heading in self._attributes and parse_level(lines[0]):
                record.attributes.add(self._attributes[heading])
            elif lines and labels.field_of(heading.text) in (Field.ATTRIBUTES, Field.TRAITS):
                record.count_attributes(" ".join(lines), self.vocabulary)
        return record

    def _places_below_the_last_name(self) -> set[str]:
        places = set()
        for place, row in reversed(self.rows.items()):
            if row[self.name_at] and not labels.is_no_character(row[self.name_at]):
                break
            places.add(place)
        return places

    def _headings_with_sections(self) -> list[Heading]:
        """An empty column with a section's name, as a turned tab has, heads those that follow."""
        headings, seen, section = [], Counter[str](), ""
        for group in self.groups:
            text, field = group.heading, labels.field_of(group.heading)
            if self._is_a_section(group):
                section = text
            elif field and not (self.vocabulary.trait_named(text) or labels.is_for_staff(section)):
                section = ""
            elif section and UNDER not in text:
                text = self._under_section(section, text)
            if field in labels.LISTS:
                # "Skill 1" and "Skill 2" are one list.
                headings.append(Heading(NUMBERED.sub("", text)))
            else:
                text = NUMBERED.sub("", text) if self._is_a_numbered_slot(group) else text
                headings.append(Heading(text, seen[text]))
                seen[text] += 1
        return headings

    def _is_a_numbered_slot(self, group: Group) -> bool:
        """Over "Badger", the 2 of "Contact 2" is no level. Over a tick, that of "Secret 2" is."""
        terms, rest = self.vocabulary.leading_terms(labels.own_heading(group.heading))
        if not (terms and terms[0].takes != Takes.NOTHING and NUMBERED.fullmatch(rest)):
            return False
        return any(row[group.index] and not is_mark(row[group.index]) for row in self.rows.values())

    def _is_a_section(self, group: Group) -> bool:
        rows = (r for r in self.rows.values() if labels.field_named(r[self.name_at]) != Field.NOTE)
        if any(row[group.index] for row in rows) or group.roles:
            return False
        if self.vocabulary.trait_named(group.heading):
            return self.vocabulary.parent_named(group.heading) is not None
        return labels.is_section(group.heading) and not NUMBERED.search(group.heading)

    def _under_section(self, section: str, heading: str) -> str:
        parent = self.vocabulary.trait_named(section)
        if parent and not self.vocabulary.terms_with_detail(heading, parent):
            return heading
        return joined_headings([section], [heading], self.vocabulary)[0]


def _is_figure(cell: str) -> bool:
    return is_mark(cell) or parse_amount(cell) is not None or bool(FIGURE.fullmatch(cell))


def _lines_of(group: Group, row: list[str]) -> list[str]:
    """Return the group's cell, with whatever the columns beside it add."""
    cell = row[group.index]
    if not (group.overflow or group.roles):
        return [cell] if cell else []
    if group.overflow:
        cells = [row[index] for index in (group.index, *group.overflow) if row[index]]
        return [", ".join(cells)] if any(map(parse_level, cells)) else cells
    beside = {role: row[index] for role, index in group.roles.items() if row[index]}
    level = next((beside[role] + words for role, words in UNIT_WORDS.items() if role in beside), "")
    detail = tidy_line(beside.get(Role.DETAIL, ""))
    if labels.field_of(group.heading) in labels.LISTS:
        aside = f" ({detail})" * bool(detail) + " (secret)" * is_yes(beside.get(Role.SECRET, ""))
        return _list_lines(cell, aside, level)
    if (cell and is_no(cell)) or cell == "0" or not (detail or level):
        return [cell] if cell else []
    level = level or (cell if parse_level(cell) else "")
    detail = detail or ("" if is_mark(cell) else cell)
    return [f"({detail}) {level}".strip() if detail else level]


def _list_lines(cell: str, aside: str, level: str) -> list[str]:
    """Several names in one cell may have as many levels in the next."""
    if not cell or not level:
        return [cell + aside] if cell else []
    for separator in ("\n", ",", ";"):
        names, levels = cell.split(separator), level.split(separator)
        if len(names) == len(levels) > 1:
            pairs = zip(names, levels, strict=True)
            return [f"{tidy_line(name)}{aside}{PAIR}{tidy_line(each)}" for name, each in pairs]
    return [f"{tidy_line(cell)}{aside}{PAIR}{tidy_line(level)}"]
