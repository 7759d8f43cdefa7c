"""What each column of a cast is likely to mean, from its heading, its cells and its neighbours."""

import re
from collections.abc import Iterator

from campaigns.importing.text import labels
from campaigns.importing.text.labels import UNDER, Field, own_heading
from campaigns.importing.text.levels import (
    Unit,
    ends_in_a_level,
    is_mark,
    is_no,
    parse_amount,
    parse_level,
)
from campaigns.importing.text.lists import PAIR, split_items
from campaigns.importing.text.mentions import LEVEL_BEFORE_NAME
from campaigns.importing.text.vocabulary import (
    ATTRIBUTE,
    SKILL,
    VERY_ALIKE,
    Takes,
    Term,
    Vocabulary,
)
from campaigns.tables.mapping import Guess
from campaigns.tables.table import Column, Table

CELLS_SAMPLED = 40
# An attribute's own meaning is this and its name.
AN_ATTRIBUTE = "attribute:"
CONTACT_DETAILS = re.compile(r"(?i)\w@\w|\bdiscord\b|^\+?(?!\d{4}-\d\d-)[\d(][\d ()-]{6,}\d$")
PART_OF_A_NAME = re.compile(r"(?i)(?:first|last|given|family|sur) ?name")
HAS_A_FIGURE = re.compile(r"^\W*\w{0,3}[\d●•]|^#")
UNKNOWN_TRAIT = "Unknown trait"
WHICH_XP = "Is this all that was earned, or what is left to spend?"
# In the roster's own export, these say nothing about the character itself.
OF_THE_OLD_CAMPAIGN = ("Active", "Games attended")
KIND_LABELS = {"talent": "Talent group"}


class ColumnGuesser:
    def __init__(self, table: Table, vocabulary: Vocabulary) -> None:
        self.columns, self.vocabulary = table.columns, vocabulary
        self._fields = {labels.field_of(own_heading(each.heading)) for each in self.columns}

    def guess(self, column: Column) -> Guess:
        values = [value for value in column.values if not is_no(value)][:CELLS_SAMPLED]
        if column is self.columns[0]:
            # The layouts put first whichever column they took the names from.
            if labels.field_of(column.heading) in (Field.NAME, *labels.LISTS):
                return Guess(Field.NAME)
            return Guess(question="Are these the characters' names?")
        if not values or self._is_a_defense(column) or self._is_of_our_export(column):
            return Guess(Field.DERIVED, lasting=bool(values))
        if trait := self._guess_trait(column, values):
            return trait
        field = self._field_of(column, values)
        if field == Field.NOT_HELD:
            return Guess(Field.NOTE)
        if field == Field.XP:
            return self._guess_xp(column, values)
        if field == Field.NOTE and self._may_be_the_missing_xp(column, values):
            return Guess(question=WHICH_XP)
        if field in self.vocabulary.lacks:
            return Guess(Field.STAFF_NOTE if field == Field.SECRET_HITCHES else Field.NOTE)
        return Guess(field)

    def parent_of(self, column: Column) -> Term | None:
        """Among spheres, "Medical" is a sphere too, and not a specialty of Electronics."""
        vocabulary = self.vocabulary
        rivals = {
            term.key: term for term in vocabulary.terms_with_detail(own_heading(column.heading))
        }
        for side in self._sides_of(column) if rivals else ():
            for label in (own_heading(other.heading) for other in side):
                terms = vocabulary.terms_with_detail(label)
                shared = [rivals[term.key] for term in terms if term.key in rivals]
                if not shared:
                    break
                if len(terms) == 1 and not vocabulary.terms_named(label):
                    return shared[0]
        return None

    def _field_of(self, column: Column, values: list[str]) -> Field:
        section, _, label = column.heading.rpartition(UNDER)
        field = labels.field_of(label)
        if labels.field_of(section) == Field.XP:
            field = labels.field_of(f"{section} {label}") or field
        if field == Field.NAME:
            return Field.PLAYER
        if PART_OF_A_NAME.fullmatch(label):
            return Field.PLAYER if "char" in self.columns[0].heading.casefold() else Field.NAME
        is_for_anyone = field in (Field.PLAYER, Field.STATUS, *labels.AMOUNTS)
        if field == Field.STAFF_NOTE or (labels.is_for_staff(section) and not is_for_anyone):
            is_list = field in labels.LISTS or self._share_of_traits(values) > 1 / 2
            return Field.SECRET_HITCHES if is_list else Field.STAFF_NOTE
        if field in (Field.MONEY, None) and self._share_of_traits(values) > 2 / 3:
            return Field.TRAITS
        if field == Field.TRAITS and not self._share_of_traits(values):
            # "Traits" may as well be "tall, brooding".
            return field if any(re.search(r"[\d●•]", value) for value in values) else Field.NOTE
        if labels.says_ended(label) or labels.says_npc(label) or (not field and "NPC" in values):
            return Field.STATUS
        return field or (Field.STAFF_NOTE if _has_contact_details(values) else Field.NOTE)

    def _guess_trait(self, column: Column, values: list[str]) -> Guess | None:
        vocabulary, label = self.vocabulary, own_heading(column.heading)
        figures = [value for value in values if is_mark(value) or HAS_A_FIGURE.match(value)]
        has_levels = len(figures) * 2 >= len(values)
        if attribute := vocabulary.attribute_named(label):
            return Guess(AN_ATTRIBUTE + attribute.name) if has_levels or len(label) > 2 else None
        if term := vocabulary.trait_named(label):
            name = label.removesuffix(vocabulary.leading_terms(label)[1])
            # "History" with text is no skill, and "Games" with numbers counts games played.
            has_details = term.takes != Takes.NOTHING and not labels.field_of(name)
            is_trait = (
                (label != name or labels.could_be_a_trait(name)) if has_levels else has_details
            )
            if is_trait and not _has_contact_details(values):
                return Guess(Field.TRAIT, label=KIND_LABELS.get(term.kind, term.kind.capitalize()))
        elif has_levels and labels.could_be_a_trait(label):
            return self._guess_unnamed_trait(column, values)
        return None

    def _guess_unnamed_trait(self, column: Column, values: list[str]) -> Guess | None:
        """The column has levels or ticks, under a specialty alone or a name that isn't known."""
        vocabulary, (section, _, label) = self.vocabulary, column.heading.rpartition(UNDER)
        levels = [level for value in values if (level := parse_level(value))]
        if any(level.number > vocabulary.highest_level + 1 for level in levels):
            return None
        if vocabulary.terms_with_detail(label) and (levels or self.parent_of(column)):
            return Guess(Field.TRAIT, label="Specialty or sphere")
        is_something_else = labels.field_of(label) or labels.mentions_xp(label)
        if is_something_else or sum(map(is_mark, values)) * 2 < len(values):
            return None
        # A level needs a trait on one side. A tick could say anything, so it needs one on both.
        is_likely = (
            labels.field_of(section) in labels.LISTS
            or any(level.unit != Unit.PLAIN for level in levels)
            or sum(map(self._leads_to_a_trait, self._sides_of(column))) >= (1 if levels else 2)
            or any(score >= VERY_ALIKE for _, score in vocabulary.nearest_terms(label))
        )
        return Guess(Field.TRAIT, label=UNKNOWN_TRAIT) if is_likely else None

    def _sides_of(self, column: Column) -> Iterator[list[Column]]:
        """Give the columns to its left and those to its right, the nearest first."""
        at = self.columns.index(column)
        yield self.columns[:at][::-1]
        yield self.columns[at + 1 :]

    def _leads_to_a_trait(self, side: list[Column]) -> bool:
        for other in side:
            label, is_marks = own_heading(other.heading), all(map(is_mark, other.values[:5]))
            if self.vocabulary.trait_named(label) or self.vocabulary.terms_with_detail(label):
                return is_marks
            if labels.field_of(label) or not is_marks:
                break
        return False

    def _is_a_defense(self, column: Column) -> bool:
        """Beside Block or Parry, Dodge is the defense and not the skill."""
        section, _, label = column.heading.rpartition(UNDER)
        if label.casefold() != "dodge":
            return False
        near = {
            own_heading(c.heading).casefold() for side in self._sides_of(column) for c in side[:1]
        }
        if labels.field_of(section) == Field.DERIVED or near & labels.OTHER_DEFENSES:
            return True
        # Of two Dodges, the one beside Initiative or Hits is the defense.
        is_twice = sum(own_heading(c.heading).casefold() == "dodge" for c in self.columns) > 1
        return is_twice and not section and Field.DERIVED in map(labels.field_of, near)

    def _is_of_our_export(self, column: Column) -> bool:
        headings = (each.heading for each in self.columns)
        return column.heading in OF_THE_OLD_CAMPAIGN and {"State", *OF_THE_OLD_CAMPAIGN} <= {
            *headings
        }

    def _share_of_traits(self, values: list[str]) -> float:
        """A column of jobs or hobbies may name skills, but it gives no levels."""
        lines = [line.replace(PAIR, " ") for value in values for line in value.split("\n")]
        items = [item for line in lines for item in split_items(line, self.vocabulary)]
        items = [_with_level_last(item) for item in items if item.casefold() != "average"]
        terms = [(self.vocabulary.trait_named(item), item) for item in items]
        known = [
            term
            for term, item in terms
            if term and (term.kind not in (ATTRIBUTE, SKILL) or ends_in_a_level(item))
        ]
        # Among known traits, an unknown name with a level is likely to be the group's own.
        own = [item for term, item in terms if not term and ends_in_a_level(item)]
        return (len(known) + min(len(own), 2 * len(known))) / max(1, len(terms))

    def _guess_xp(self, column: Column, values: list[str]) -> Guess:
        """Plain "XP" is what is left to spend, unless the same characters' other XP says not."""
        beside = {
            labels.field_of(own_heading(other.heading)): other
            for other in self.columns
            if any(map(all, zip(column.cells, other.cells, strict=True)))
        }
        lacking = {Field.EARNED, Field.UNSPENT} - set(beside)
        if len(lacking) == 1:
            return Guess(lacking.pop())
        # Such a cell says for itself which is which: "21 earned, 4 left".
        if all(re.search(r"(?i)earned|total|spent|left|remaining|bank", value) for value in values):
            return Guess(Field.UNSPENT)
        if not lacking:
            return Guess(question=WHICH_XP)
        if Field.SPENT in beside and _is_never_less(column, beside[Field.SPENT]):
            return Guess(Field.EARNED, remark=f"{column} is taken as all that was earned.")
        return Guess(Field.UNSPENT, remark=f"{column} is taken as what is left to spend.")

    def _may_be_the_missing_xp(self, column: Column, values: list[str]) -> bool:
        """As a note, it would leave everyone with nothing to spend."""
        is_known = {Field.UNSPENT, Field.XP} & self._fields or (
            {Field.EARNED, Field.SPENT} <= self._fields
        )
        has_amounts = all(parse_amount(value) is not None for value in values)
        return not is_known and has_amounts and labels.mentions_xp(column.heading)


def _with_level_last(item: str) -> str:
    before = LEVEL_BEFORE_NAME.match(item)
    return f"{item[before.end() :]} {before[1]}" if before else item.rstrip(".")


def _is_never_less(column: Column, other: Column) -> bool:
    pairs = zip(map(parse_amount, column.cells), map(parse_amount, other.cells), strict=True)
    return all(own >= (others or 0) for own, others in pairs if own is not None)


def _has_contact_details(values: list[str]) -> bool:
    return any(map(CONTACT_DETAILS.search, values))
