"""The lines of a sheet that have their label and their value in one piece of text."""

import re
from dataclasses import dataclass, field

from campaigns.importing.layouts.records import DEFENSES, NOTES, OTHER_TRAITS, Record
from campaigns.importing.text import labels
from campaigns.importing.text.labels import Field, Role
from campaigns.importing.text.levels import ends_in_a_level, is_mark, take_last_level
from campaigns.importing.text.lists import BULLET, PAIR, split_items, split_outside_brackets
from campaigns.importing.text.phrases import Context, without_marks
from campaigns.importing.text.vocabulary import SKILL, Takes, Term, Vocabulary
from rulesapp.text.names import tidy_line

LABELLED = re.compile(r"(?P<label>[^:=,;]{1,40}?) ?[:=](?!/) ?(?P<value>.*)", re.DOTALL)
DASHED = re.compile(r"(?P<label>[\w ]{1,40}?) [-–—] (?P<value>.*)", re.DOTALL)
WITH_AMOUNT = re.compile(r"(?P<label>[^\d$:,]{1,40}?)[ .–-]+(?P<value>[$\d][\d.,]*(?: ?cr)?)")
PLAYER_LINE = re.compile(r"\(?(?P<label>played by) (?P<value>[^():]{1,80})\)?", re.IGNORECASE)
AMOUNT_FIRST = re.compile(r"(?P<value>\$?\d[\d.,]*) (?P<label>[^\d:]{1,40})")
BETWEEN_FIELDS = re.compile(r"[;|·•]|, | / ")
# With more boons or hitches than this in a column, they are printed on the form, and not held.
LONGEST_OWN_LIST = 15


@dataclass
class Block:
    """A part of a sheet. It reaches down and to the right, until another begins."""

    section: str = ""
    # The keys count columns from the block's first.
    roles: dict[int, Role] = field(default_factory=dict)
    # It began as "Notes: …" and not as a heading, so the next label ends it.
    is_inline: bool = False
    # These traits have nothing beside them.
    bare: list[str] = field(default_factory=list)
    has_ticks: bool = False
    # This is the latest of them that may head its own specialties or spheres.
    parent: Term | None = None
    # Some of those have levels, so the ones that have none are not held.
    lists_every_detail: bool = False

    @property
    def field(self) -> Field | None:
        return labels.field_of(self.section)

    @property
    def is_secret(self) -> bool:
        return self.field in labels.FOR_STAFF

    @property
    def list_heading(self) -> str:
        is_own_list = self.field in labels.LISTS and self.field != Field.ATTRIBUTES
        return self.section if is_own_list or self.is_secret else OTHER_TRAITS


def label_and_value(text: str) -> tuple[str, str]:
    dashed = DASHED.fullmatch(text)
    found = dashed if dashed and labels.field_named(dashed["label"]) else None
    found = found or LABELLED.fullmatch(text) or WITH_AMOUNT.fullmatch(text)
    found = found or PLAYER_LINE.fullmatch(text)
    return (found["label"].strip(), found["value"].strip()) if found else ("", "")


def begins_with_a_field(text: str) -> bool:
    label = label_and_value(text)[0]
    return bool(label) and labels.field_named(f"{label}:") is not None


def _amounts_before_labels(parts: list[str]) -> list[tuple[str, str]]:
    """Read a line such as "4 XP, 300 credits", if it has nothing else."""
    found = filter(None, map(AMOUNT_FIRST.fullmatch, parts))
    pairs = [
        (f["label"], f["value"]) for f in found if labels.field_of(f["label"]) in labels.AMOUNTS
    ]
    return pairs if len(pairs) == len(parts) else []


class LineReader:
    """It also keeps track of the sheet's blocks, since a line can begin one."""

    def __init__(self, vocabulary: Vocabulary, record: Record) -> None:
        self.vocabulary, self.record = vocabulary, record
        # The keys are the columns in which the blocks begin.
        self.blocks = {0: Block()}
        self._all_blocks = [self.blocks[0]]
        # These are the unlabelled lines at the top.
        self.titles: list[str] = []

    def block_at(self, c: int) -> Block:
        return self.blocks[max(start for start in self.blocks if start <= c)]

    def begin(self, c: int, block: Block) -> None:
        last = c + max(block.roles, default=0)
        self.blocks = {at: other for at, other in self.blocks.items() if not c < at <= last}
        self.blocks[c] = block
        self._all_blocks.append(block)

    def end_inline_lists(self) -> None:
        for c, block in list(self.blocks.items()):
            if block.is_inline and block.field in labels.LISTS and not block.is_secret:
                self.begin(c, Block())

    def add_field(self, c: int, label: str, value: str) -> None:
        """Under a heading for staff, all but XP and money stays secret."""
        field, block = labels.field_of(label), self.block_at(c)
        stays_secret = block.is_secret and not block.is_inline
        if field == Field.NAME and not self.record.name:
            self.record.name = tidy_line(value)
        else:
            section = block.section if stays_secret and field not in labels.AMOUNTS else ""
            self.record.add_pair(
                NOTES if field == Field.NAME else label, value, section, self.vocabulary
            )
        if stays_secret:
            return
        if field in (*labels.LISTS, *labels.PROSE) or labels.is_section(label):
            self.begin(c, Block(label, is_inline=bool(value)))
        elif block.section and (block.is_inline or field != Field.DERIVED):
            self.begin(c, Block())

    def with_parent(self, text: str, block: Block) -> str:
        """Read "Medical 2" as a sphere, if it stands under "Influence"."""
        name = take_last_level(text)[1].rstrip(" :")
        if not block.parent or not self.vocabulary.terms_with_detail(name, block.parent):
            return text
        terms_of = self.vocabulary.terms_named
        block.bare = [each for each in block.bare if block.parent not in terms_of(each.rstrip(":"))]
        return f"{block.parent.name}: {text}"

    def read_line(self, c: int, line: str) -> None:
        block = self.block_at(c)
        text = self.with_parent(BULLET.sub("", line), block)
        label, value = label_and_value(text)
        parts = split_outside_brackets(text, BETWEEN_FIELDS)
        is_list = labels.field_of(label) in labels.LISTS
        if len(parts) > 1 and not is_list and all(map(begins_with_a_field, parts)):
            for part in parts:
                self.add_field(c, *label_and_value(part))
        elif begins_with_a_field(text) and not self._is_a_trait(label, value, block):
            self.add_field(c, label, value)
        elif block.field in labels.PROSE and (
            block.field != Field.NOTE or not self._has_levels(text)
        ):
            self.record.add(block.section, line)
        elif block.field != Field.NOT_HELD and (amounts := _amounts_before_labels(parts)):
            for pair in amounts:
                self.add_field(c, *pair)
        elif self._lists_traits(text, block):
            self._add_traits(text, block)
        elif label and value:
            self.record.add_pair(label, value, block.section * block.is_secret, self.vocabulary)
        elif not is_mark(text) and not labels.bare_role_of(text):
            self._add_unlabelled(line, block)

    def add_bare_traits(self, *, has_empty_cells: bool) -> None:
        """A form lists traits that the character lacks, with an empty cell beside each."""
        for block in self._all_blocks:
            is_form = block.has_ticks or len(block.bare) > LONGEST_OWN_LIST
            for text in block.bare:
                term = self.vocabulary.trait_named(text)
                if term and term.kind == SKILL:
                    is_held = not has_empty_cells or self.vocabulary.comes_free(text)
                elif term and term.takes == Takes.CHOICE and term.top > 1:
                    is_heading = has_empty_cells and self.vocabulary.parent_named(text)
                    is_held = not (is_form or is_heading or block.lists_every_detail)
                else:
                    is_held = not is_form
                self.record.add(block.list_heading, text if is_held else f"{text}{PAIR}")

    def _is_a_trait(self, label: str, value: str, block: Block) -> bool:
        """Words such as "Secret", "Staff" and "History" name traits, and also parts of a sheet."""
        term = self.vocabulary.trait_named(label)
        is_in_its_list = term and block.field == term.kind and not block.is_inline
        return bool(term) and (
            is_mark(value) or bool(is_in_its_list and term and term.kind != SKILL)
        )

    def _has_levels(self, text: str) -> bool:
        items = split_items(text, self.vocabulary)
        return bool(items) and all(
            self.vocabulary.trait_named(i) and ends_in_a_level(i) for i in items
        )

    def _lists_traits(self, text: str, block: Block) -> bool:
        items = split_items(text, self.vocabulary)
        known = sum(bool(self.vocabulary.trait_named(i) or self._is_native(i)) for i in items)
        if block.field in labels.LISTS and ":" not in text:
            is_under_its_heading = not block.is_inline and block.field != Field.ATTRIBUTES
            if is_under_its_heading or known or ends_in_a_level(text):
                return True
        # Above the attributes, a word alone is a name or a concept, even if it is "Mechanic".
        is_title = not (self.record.attributes or block.section or ends_in_a_level(text))
        return known * 3 >= len(items) > 0 and not (is_title and len(items) == 1)

    def _is_native(self, item: str) -> bool:
        name, marks = without_marks(item, Context())
        return marks.native and bool(self.vocabulary.terms_with_detail(name))

    def _add_traits(self, text: str, block: Block) -> None:
        items = split_items(text, self.vocabulary)
        pairs = [label_and_value(item) for item in items]
        self.record.count_attributes(text, self.vocabulary)
        has_defenses = any(label.casefold() in labels.OTHER_DEFENSES for label, _ in pairs)
        if (has_defenses or block.field == Field.DERIVED) and all(label for label, _ in pairs):
            for label, value in pairs:
                self.record.add_pair(label, value, DEFENSES, self.vocabulary)
        elif len(items) == 1 and self.vocabulary.is_label(text):
            block.bare.append(text)
            if not (block.parent and text.startswith(f"{block.parent.name}: ")):
                block.parent = self.vocabulary.parent_named(text)
        else:
            self.record.add(block.list_heading, text)

    def _add_unlabelled(self, line: str, block: Block) -> None:
        if block.is_secret:
            self.record.add(block.section, line)
        elif self.record.attributes:
            self.record.add(NOTES, line)
        else:
            self.titles.append(line)
