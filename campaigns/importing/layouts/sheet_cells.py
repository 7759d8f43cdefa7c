"""One sheet's cells: labels beside or above their values, in blocks that may stand side by side."""

import re
from itertools import count

from campaigns.importing.layouts.records import DEFENSES, NOTES, Record, with_own_xp
from campaigns.importing.layouts.sheet_lines import (
    Block,
    LineReader,
    begins_with_a_field,
    label_and_value,
)
from campaigns.importing.text import labels
from campaigns.importing.text.labels import UNIT_WORDS, Field, Role
from campaigns.importing.text.levels import (
    ends_in_a_level,
    is_mark,
    is_no,
    is_yes,
    parse_amount,
    parse_level,
)
from campaigns.importing.text.lists import BULLET
from campaigns.importing.text.vocabulary import SKILL, Takes, Term, Vocabulary
from campaigns.tables.tabs import Rows
from rulesapp.text.names import tidy_line

# A label's values are within this many columns of it.
REACH = 8
END_OF_A_NAME = re.compile(r"(?:[^\W\d_] ?\*|\d ?cp\))$", re.IGNORECASE)


class CellReader:
    """It goes through the cells in reading order, and each label takes its values."""

    def __init__(self, rows: Rows, vocabulary: Vocabulary, record: Record) -> None:
        self.rows, self.vocabulary, self.record = rows, vocabulary, record
        self.lines = LineReader(vocabulary, record)
        self._taken: set[tuple[int, int]] = set()
        self._has_cells_for_levels = False

    def read(self) -> Record:
        for r, row in enumerate(self.rows):
            if not any(row):
                self.lines.end_inline_lists()
            for c, cell in enumerate(row):
                if cell and (r, c) not in self._taken:
                    self._read_cell(r, c)
        self.lines.add_bare_traits(has_empty_cells=self._has_cells_for_levels)
        return self.record

    def _read_cell(self, r: int, c: int) -> None:
        cell, block = self.rows[r][c], self.lines.block_at(c)
        field = self._field_at(r, c)
        if field == Field.NOT_HELD and not self._cell(r, c + 1):
            self._read_log(r, c, block)
            return
        label, value = label_and_value(cell)
        if is_mark(value) and not block.is_secret and self._is_among_defenses(r, c):
            self.record.add_pair(label, value, DEFENSES, self.vocabulary)
            return
        if self._read_block_heading(r, c, field) if field else self._read_parent_heading(r, c):
            return
        is_label = not (self._has_its_own_level(r, c) or begins_with_a_field(cell.rstrip(":")))
        if field:
            self._read_field(r, c, field)
        elif is_label and (values := self._take_values(r, c, block)):
            self._add_pair(r, c, values, block)
        elif is_label and is_mark(self._cell(r + 1, c)) and not is_mark(cell):
            self._add_pair(r, c, [self._take(r + 1, c)], block)
        else:
            for line in cell.split("\n"):
                self.lines.read_line(c, line)

    def _has_its_own_level(self, r: int, c: int) -> bool:
        """With a level beside them, "Dodge *", "Voice (1 CP)" and "Sports (Rugby 7)" are labels."""
        cell, block = self.rows[r][c], self.lines.blocks.get(c)
        if not ends_in_a_level(cell) or is_mark(cell):
            return False
        term = self.vocabulary.trait_named(cell)
        has_detail = term and term.takes != Takes.NOTHING
        is_under_headings = block and block.roles.get(1) in (Role.LEVEL, Role.POINTS)
        is_name = END_OF_A_NAME.search(cell) or (has_detail and is_under_headings)
        return not (is_name and self._has_a_level_beside(r, c))

    def _read_log(self, r: int, c: int, block: Block) -> None:
        """Keep a log or a wish list as a note. It ends at an empty row or at another heading."""
        heading = tidy_line(self.rows[r][c]).rstrip(": ")
        heading = f"{labels.STAFF_ONLY}{labels.UNDER}{heading}" if block.is_secret else heading
        end = next(at for at in count(c + 1) if not self._cell(r + 1, at))
        for below in range(r + 1, len(self.rows)):
            columns = [at for at in range(c, end) if self._cell(below, at)]
            first = self._cell(below, c)
            is_heading = labels.field_named(first) and (below > r + 1 or len(columns) == 1)
            if not columns or is_heading or begins_with_a_field(first):
                break
            self.record.add(heading, ", ".join(self._take(below, at) for at in columns))

    def _is_among_defenses(self, r: int, c: int) -> bool:
        """Beside Block or Parry, Dodge is the defense and not the skill."""
        near = (self._cell(r + 1, c), self._cell(r - 1, c), *self.rows[r][c + 1 : c + 3])
        names = ((label_and_value(cell)[0] or cell.rstrip(":")).casefold() for cell in near)
        is_dodge = self.rows[r][c].casefold().startswith("dodge")
        return is_dodge and not labels.OTHER_DEFENSES.isdisjoint(names)

    def _field_at(self, r: int, c: int) -> Field | None:
        """Words such as "Secret", "Staff" and "History" name traits, and also parts of a sheet."""
        cell = tidy_line(self.rows[r][c])
        field = None if ends_in_a_level(cell) else labels.field_named(cell)
        if not field or not (term := self.vocabulary.trait_named(cell.rstrip(":"))):
            return field
        is_set_apart = cell.endswith(":") or not self._cell(r - 1, c)
        is_in_its_list = self.lines.block_at(c).field == term.kind and not is_set_apart
        return None if is_in_its_list or self._has_a_level_beside(r, c) else field

    def _read_block_heading(self, r: int, c: int, field: Field) -> bool:
        """Read "Skills" or "Skill | Level | Total", and say whether the cell was such a heading."""
        beside, roles = self._beside(r, c), self._roles_beside(r, c)
        label = tidy_line(self.rows[r][c]).rstrip(": ")
        is_section = (
            field in (*labels.PROSE, Field.XP) or field in labels.LISTS or labels.is_section(label)
        )
        if field == Field.NAME and roles:
            label = self.lines.block_at(c).section
        elif (
            not is_section
            or (field == Field.XP and self._cell(r + 1, c)[:1].isdigit())
            or (beside and not roles and not self._begins_something(r, beside[0]))
        ):
            return False
        if total := self._total_in_place_of_a_level(r, c, roles):
            roles[total] = Role.LEVEL
            label += " (totals)" * (labels.field_of(label) == Field.SKILLS)
        if not (self.lines.block_at(c).is_secret and not self.lines.block_at(c).is_inline):
            self.lines.begin(c, Block(label, roles))
        elif field in labels.LISTS:
            self.lines.begin(c, Block(f"{labels.STAFF_ONLY} {label}", roles))
        self._taken |= {(r, c + offset) for offset in roles}
        return True

    def _total_in_place_of_a_level(self, r: int, c: int, roles: dict[int, Role]) -> int:
        """Return the offset of a block's column of totals if no other gives levels, or else 0."""
        better = {Role.LEVEL} if self.vocabulary.totals_are_levels else {Role.LEVEL, Role.POINTS}
        if {Role.RAISES, *better} & set(roles.values()):
            return 0
        derived = [offset for offset, role in roles.items() if role == Role.DERIVED]
        totals = (n for n in derived if "total" in self.rows[r][c + n].casefold())
        return next(totals, max(derived, default=0))

    def _heads_its_details(self, r: int, c: int) -> bool:
        """Say whether this is "Influence" at the top of a block, with a sphere below it."""
        parent = self.vocabulary.parent_named(self.rows[r][c])
        is_at_the_top = c > 0 and not (self._cell(r - 1, c) or self._cell(r, c - 1))
        below = self._cell(r + 1, c)
        return bool(parent and is_at_the_top and self.vocabulary.terms_with_detail(below, parent))

    def _read_parent_heading(self, r: int, c: int) -> bool:
        """Read "Influence | Level", and say whether the cell was such a heading."""
        parent, roles = self.vocabulary.parent_named(self.rows[r][c]), self._roles_beside(r, c)
        is_heading = roles or (self._heads_its_details(r, c) and not self._cell(r, c + 1))
        if parent and is_heading and not self.lines.block_at(c).is_secret:
            self.lines.begin(c, Block(roles=roles, parent=parent, lists_every_detail=True))
            self._taken |= {(r, c + offset) for offset in roles}
            return True
        return False

    def _roles_beside(self, r: int, c: int) -> dict[int, Role]:
        roles: dict[int, Role] = {}
        for at in self._beside(r, c):
            cell = self.rows[r][at]
            role = Role.DETAIL if cell == NOTES and roles else labels.bare_role_of(cell)
            is_xp = labels.field_of(cell) == Field.XP or labels.is_xp_of_a_skill(cell)
            if is_xp and at - c - 1 in roles and not cell.endswith(":"):
                role = Role.XP
            if not role or role == Role.SECRET or self._has_a_level_beside(r, at):
                break
            roles[at - c] = role
        return roles

    def _begins_something(self, r: int, c: int) -> bool:
        """Say whether a cell beside a label is something else, and so not that label's value."""
        cell = self.rows[r][c]
        if cell.endswith(":") or (
            labels.field_named(cell) and not self.vocabulary.trait_named(cell)
        ):
            return not ends_in_a_level(cell)
        is_after_a_gap = not self._cell(r, c - 1)
        has_own_value = self._has_a_level_beside(r, c) and not is_mark(cell)
        is_a_block = c in self.lines.blocks or self._heads_its_details(r, c)
        return is_after_a_gap and (is_a_block or has_own_value)

    def _read_field(self, r: int, c: int, field: Field) -> None:
        label, beside = tidy_line(self.rows[r][c]).rstrip(": "), self._beside(r, c)
        below, value = self._cell(r + 1, c), ""
        if field in labels.LISTS and beside and self._is_a_traits_label(r, beside[0]):
            # The section's name stands to the left of its first row.
            self.lines.begin(c, Block(label))
            return
        if beside and not self._begins_something(r, beside[0]):
            value = self._take(r, beside[0])
        elif below and not self.vocabulary.is_label(below) and ":" not in below:
            has_own_value = self._cell(r + 1, c + 1) and not self._cell(r, c + 1)
            value = "" if has_own_value else self._take(r + 1, c)
        self.lines.add_field(c, label, value)

    def _take_values(self, r: int, c: int, block: Block) -> list[str]:
        """A level comes with its unit, if the block's heading gives one."""
        if block.roles and c in self.lines.blocks:
            own = [at for at in self._beside(r, c) if at - c in block.roles]
            given = {block.roles[at - c]: self._take(r, at) for at in own}
            levels = [given[role] + words for role, words in UNIT_WORDS.items() if role in given]
            self._has_cells_for_levels = True
            return levels[:1] + [given[role] for role in given if role == Role.DETAIL]
        term = self.vocabulary.trait_named(self.rows[r][c])
        values: list[str] = []
        for at in self._beside(r, c):
            if not self._is_a_value(r, c, at, term, is_first=not values):
                break
            values.append(self._take(r, at))
        self._has_cells_for_levels |= bool(values and term and term.kind == SKILL)
        return values

    def _is_a_value(self, r: int, c: int, at: int, term: Term | None, *, is_first: bool) -> bool:
        cell, vocabulary = self.rows[r][at], self.vocabulary
        is_next_door = at == c + 1 or (r, at - 1) in self._taken
        if is_mark(self.rows[r][c]):
            # A tick or a level may stand before its trait.
            return is_first and is_next_door and not is_mark(cell)
        if is_mark(cell) or parse_amount(cell) is not None:
            is_before_a_trait = at in self.lines.blocks and bool(self._cell(r, at + 1))
            return (is_next_door or is_first) and not is_before_a_trait
        if not is_next_door or at in self.lines.blocks or begins_with_a_field(cell):
            return False
        if term and is_first:
            is_its_attribute = term.kind == SKILL and vocabulary.attribute_named(cell)
            if is_its_attribute or vocabulary.terms_with_detail(cell, term):
                return True
        has_own_value = self._has_a_level_beside(r, at)
        if not term and is_first and not self.lines.block_at(c).section:
            return not has_own_value and not labels.field_named(cell)
        is_words = not (vocabulary.is_label(cell) or vocabulary.trait_named(cell))
        return is_words and (is_first or not has_own_value) and bool(term or is_first)

    def _add_pair(self, r: int, c: int, values: list[str], block: Block) -> None:
        vocabulary, label = self.vocabulary, BULLET.sub("", tidy_line(self.rows[r][c]))
        if is_mark(label):
            label, values = values[0], [label]
        if (in_full := self.lines.with_parent(label, block)) != label:
            label, block.lists_every_detail = in_full, True
        marks = [value for value in values if is_mark(value)]
        words = [v for v in values if not is_mark(v) and not vocabulary.attribute_named(v)]
        block.has_ticks |= any(is_yes(mark) or is_no(mark) for mark in marks)
        term = vocabulary.trait_named(label.rstrip(":"))
        is_detail = marks or (term and (term.takes != Takes.NOTHING or block.field == term.kind))
        if words and is_detail:
            label, words = f"{label.rstrip(':')} ({tidy_line(', '.join(words))})", []
        # Two numbers that differ are both handed on, so that staff are asked.
        levels = {level.number: mark for mark in marks if (level := parse_level(mark))}
        value = " / ".join(levels.values()) or " ".join([*marks[:1], *words])
        is_defense = self._is_among_defenses(r, c) and not block.is_secret
        xp = next((self._cell(r, c + n) for n, role in block.roles.items() if role == Role.XP), "")
        section = DEFENSES if is_defense else block.section
        self.record.add_pair(with_own_xp(label, xp), value, section, vocabulary)

    def _is_a_traits_label(self, r: int, c: int) -> bool:
        term, value = self.vocabulary.trait_named(self.rows[r][c]), self._cell(r, c + 1)
        has_detail = (
            term and term.takes != Takes.NOTHING and value and not labels.field_named(value)
        )
        return is_mark(value) or bool(has_detail and self.vocabulary.is_label(self.rows[r][c]))

    def _has_a_level_beside(self, r: int, c: int) -> bool:
        return is_mark(self._cell(r, c + 1))

    def _beside(self, r: int, c: int) -> list[int]:
        """Return the columns to the right whose cells are filled and not yet taken."""
        columns = range(c + 1, min(c + 1 + REACH, len(self.rows[r])))
        return [at for at in columns if self.rows[r][at] and (r, at) not in self._taken]

    def _cell(self, r: int, c: int) -> str:
        return self.rows[r][c] if 0 <= r < len(self.rows) and 0 <= c < len(self.rows[r]) else ""

    def _take(self, r: int, c: int) -> str:
        self._taken.add((r, c))
        return self.rows[r][c]
