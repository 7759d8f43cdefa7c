"""A table with a row for each trait: character, trait, level."""

import re
from collections.abc import Iterable, Iterator

from campaigns.importing.layouts.records import NOTES, OTHER_TRAITS, Part, Record, with_own_xp
from campaigns.importing.text import labels
from campaigns.importing.text.labels import STAFF_ONLY, Field, Role
from campaigns.importing.text.levels import is_mark, is_no, is_yes, parse_amount
from campaigns.importing.text.vocabulary import Takes, Vocabulary
from rulesapp.text.names import fold_name, tidy_line

KEPT_FROM_THE_PLAYER = "Secret hitches"
SAYS_SECRET = re.compile(
    r"(?i)^\W*(?:secret|hidden)(?: hitch)?(?:\W*$|\s*[-–:;,!)])|\b(?:gm|st|staff) only\b"
    r"|\bplayer (?:does not|doesn.t) know"
)
OPEN_TO_ALL = {"public", "open", "known", "visible", "player", "all", "0"}
ROWS_SAMPLED, COLUMNS_SAMPLED = 200, 8


def trait_column(part: Part, name_at: int, vocabulary: Vocabulary) -> int | None:
    """Return the column that names a trait in each row, if the table is of that shape."""
    headings, sample = part.headings, list(part.rows.values())[:ROWS_SAMPLED]
    if any(vocabulary.attribute_named(labels.own_heading(heading)) for heading in headings):
        return None
    names = {row[name_at] for row in sample} - {""}
    lists = [heading for heading in headings if labels.field_of(heading) in labels.LISTS]
    # With one row for each name, only a column of levels shows that the rows are traits.
    has_levels = not lists and Role.LEVEL in map(labels.bare_role_of, headings)
    if (len(names) == len(sample) and not has_levels) or len(lists) > 1:
        return None
    for index in range(min(len(headings), COLUMNS_SAMPLED)):
        cells = (row[index] for row in sample if "," not in row[index])
        if index != name_at and sum(bool(vocabulary.trait_named(c)) for c in cells) * 3 > len(
            sample
        ):
            return index
    return None


def read_trait_rows(
    part: Part, name_at: int, trait_at: int, vocabulary: Vocabulary
) -> list[Record]:
    headings = part.headings
    others = [n for n in range(len(headings)) if n not in (name_at, trait_at)]
    roles = _roles(headings, part.rows.values(), others)
    roles |= {n: Role.XP for n in others if _is_xp_of_skills(part, n, trait_at, vocabulary)}
    is_list = labels.field_of(headings[trait_at]) in labels.LISTS
    remarks = [n for n in others if n not in roles and labels.field_of(headings[n]) == Field.NOTE]
    records: dict[int, Record] = {}
    for record, row in _rows_with_records(part, name_at, trait_at, vocabulary):
        records[id(record)], label = record, tidy_line(row[trait_at])
        beside = {role: row[n] for n, role in roles.items() if row[n]}
        remark = next((row[n] for n in remarks if row[n]), "")
        if Role.DETAIL not in roles.values() and _is_its_detail(remark, label, vocabulary):
            beside[Role.DETAIL] = remark
        if _makes_it_secret(remark, label, vocabulary):
            beside[Role.SECRET] = remark
        section = beside.get(Role.KIND, "")
        if (parent := vocabulary.parent_named(section)) and vocabulary.terms_with_detail(
            label, parent
        ):
            label = f"{parent.name}: {label}"
        if not labels.field_of(section):
            section = headings[trait_at] if is_list else OTHER_TRAITS
        if Role.SECRET in beside and _says_secret(beside[Role.SECRET]):
            section = KEPT_FROM_THE_PLAYER
        if not_held := next(filter(labels.says_not_held, row), ""):
            label = f"{label} ({beside.pop(Role.DETAIL, '')}) ({not_held})".replace(" ()", "")
        _add_trait(record, label, beside, section, vocabulary)
        for n in others:
            if n not in roles and row[n] not in ("", beside.get(Role.DETAIL)):
                _add_other_cell(record, headings[n] or NOTES, row[n], label, section)
    return list(records.values())


def _rows_with_records(
    part: Part, name_at: int, trait_at: int, vocabulary: Vocabulary
) -> Iterator[tuple[Record, list[str]]]:
    """An empty name is that of the row above. Namesakes have other players, or attributes again."""
    fields = [labels.field_of(heading) for heading in part.headings]
    latest: dict[tuple[str, str], Record] = {}
    name = player = ""
    for place, row in part.rows.items():
        given = row[fields.index(Field.PLAYER)] if Field.PLAYER in fields else ""
        player = given or (player if fold_name(row[name_at]) in ("", fold_name(name)) else "")
        name, label = tidy_line(row[name_at]) or name, row[trait_at]
        is_known = vocabulary.is_label(label) or any(map(is_mark, row))
        if not label or labels.is_no_character(name) or not (latest or is_known):
            continue
        key = fold_name(name), fold_name(player)
        record, everyone = latest.get(key), (key[0], "")
        has_all = record and len(record.attributes) == len(vocabulary.attributes)
        if record is None or (has_all and vocabulary.attribute_named(label)):
            record = Record(name, place)
        latest[key] = latest[everyone] = record
        yield record, row


def _roles(headings: list[str], rows: Iterable[list[str]], others: list[int]) -> dict[int, Role]:
    """A column whose heading says nothing is known by its cells."""
    roles: dict[int, Role] = {}
    for n in others:
        cells = [row[n] for row in rows if row[n]]
        role = (labels.role_of(headings[n]) or (None, ""))[0]
        sections = sum(labels.field_named(cell) in labels.LISTS for cell in cells)
        if sections * 2 > len(cells):
            role = Role.KIND
        elif labels.is_for_staff(headings[n]) and all(map(is_mark, cells)):
            role = Role.SECRET
        elif labels.is_xp_of_a_skill(headings[n]):
            role = Role.XP
        elif labels.field_of(headings[n]) and role != Role.SECRET:
            role = None
        if role and role not in roles.values():
            roles[n] = role
    if not {Role.LEVEL, Role.POINTS, Role.RAISES} & set(roles.values()):
        for n in others:
            cells = [row[n] for row in rows if row[n]]
            numbers = sum(is_mark(cell) or parse_amount(cell) is not None for cell in cells)
            is_free = n not in roles and not labels.field_of(headings[n])
            if is_free and numbers * 2 > len(cells) and len(set(cells)) * 2 < len(cells) + 12:
                return roles | {n: Role.LEVEL}
    return roles


def _is_xp_of_skills(part: Part, at: int, trait_at: int, vocabulary: Vocabulary) -> bool:
    """A plain "XP" that stands only beside skills is theirs, and not the character's."""
    if not vocabulary.skills_hold_xp or labels.field_of(part.headings[at]) != Field.XP:
        return False
    beside = (row[trait_at] for row in part.rows.values() if parse_amount(row[at]))
    return not any(vocabulary.attribute_named(each) or labels.field_of(each) for each in beside)


def _is_its_detail(remark: str, label: str, vocabulary: Vocabulary) -> bool:
    """With no column for them, specialties and the like are written among the notes."""
    terms, rest = vocabulary.leading_terms(label)
    if not remark or not terms or rest or SAYS_SECRET.search(remark):
        return False
    is_open = terms[0].takes != Takes.NOTHING and not vocabulary.has_listed_details(terms[0])
    return is_open or bool(vocabulary.terms_with_detail(remark, terms[0]))


def _makes_it_secret(remark: str, label: str, vocabulary: Vocabulary) -> bool:
    term = vocabulary.trait_named(label)
    return bool(term and term.kind == Field.HITCHES and SAYS_SECRET.search(remark))


def _says_secret(cell: str) -> bool:
    return not is_no(cell) and fold_name(cell) not in OPEN_TO_ALL


def _add_trait(
    record: Record, label: str, beside: dict[Role, str], section: str, vocabulary: Vocabulary
) -> None:
    term, detail = vocabulary.trait_named(label), beside.get(Role.DETAIL, "")
    role = next((role for role in labels.UNIT_WORDS if role in beside), Role.LEVEL)
    value = beside.get(role, "")
    if term:
        value = tidy_line(value + labels.UNIT_WORDS[role])
    if labels.field_of(label) and not term:
        value, detail = (value, detail) if value else (detail, "")
    elif detail and (not term or term.takes != Takes.NOTHING or not value):
        label, detail = f"{label} ({tidy_line(detail)})", ""
    record.add_pair(with_own_xp(label, beside.get(Role.XP, "")), value, section, vocabulary)
    if detail:
        _add_other_cell(record, NOTES, detail, label, section)


def _add_other_cell(record: Record, heading: str, cell: str, label: str, section: str) -> None:
    """A player's name is the same in every row. A remark is about the trait in its own row."""
    field = labels.field_of(heading)
    if field in (Field.NOTE, Field.STAFF_NOTE) and not is_yes(cell):
        cell = f"{label}: {cell}"
    is_secret = labels.is_for_staff(section) or labels.field_of(label) == Field.STAFF_NOTE
    if is_secret and field in (None, Field.NOTE):
        heading = f"{STAFF_ONLY}{labels.UNDER}{heading}"
    record.add(heading, cell)
