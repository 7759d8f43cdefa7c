"""One character's cells under their headings, whichever way the file lays them out."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.importing import limits
from campaigns.importing.text import labels
from campaigns.importing.text.labels import STAFF_ONLY, UNDER, Field
from campaigns.importing.text.levels import ends_in_a_level, is_mark, parse_level
from campaigns.importing.text.lists import PAIR
from campaigns.importing.text.vocabulary import ATTRIBUTE, Takes, Vocabulary
from campaigns.tables.tabs import Unreadable

OTHER_TRAITS = "Traits"
STATUS = "Status"
NOTES = "Notes"
DEFENSES = "Defenses"


class Heading(NamedTuple):
    text: str
    # Two columns may have one heading. This counts those before it.
    copy: int = 0


class Part(NamedTuple):
    """A table under its own headings. A tab may hold several, one below another."""

    headings: list[str]
    # The keys say where each row is, as in "row 5".
    rows: dict[str, list[str]]


@dataclass
class Record:
    name: str
    place: str
    cells: dict[Heading, list[str]] = field(default_factory=dict)
    # These are the attributes that it gives a number for.
    attributes: set[str] = field(default_factory=set)

    def add(self, heading: str, line: str) -> None:
        if line:
            self.cells.setdefault(Heading(heading), []).append(line)

    def take_cells_of(self, other: "Record") -> None:
        for heading, lines in other.cells.items():
            self.cells.setdefault(heading, []).extend(lines)

    def add_pair(self, label: str, value: str, section: str, vocabulary: Vocabulary) -> None:
        """File a label and its value: a trait in its section's list, the rest under the label."""
        section_field = labels.field_of(section)
        label = label.rstrip(": ")
        is_secret = section_field in labels.FOR_STAFF
        is_derived = section_field == Field.DERIVED and label.casefold() == "dodge"
        if (attribute := vocabulary.attribute_named(label)) and not is_secret:
            self.add(attribute.name, value)
            self.attributes |= {attribute.name} if parse_level(value) else set()
        elif section_field == Field.GEAR and not labels.field_of(label):
            self.add(section, f"{label}: {value}".removesuffix(": "))
        elif not is_derived and _is_trait(label, value, section_field, vocabulary):
            is_listed = section_field in labels.LISTS or is_secret
            heading = section if is_listed and section_field != Field.ATTRIBUTES else OTHER_TRAITS
            self.add(heading, f"{label}{PAIR}{value}" if value else label)
        elif is_secret or is_derived or (section_field == Field.XP and not labels.field_of(label)):
            self.add(f"{section}{UNDER}{label}", value)
        elif value and not labels.bare_role_of(value):
            self.add(label, value)
            if labels.field_of(label) in labels.LISTS:
                self.count_attributes(value, vocabulary)

    def count_attributes(self, text: str, vocabulary: Vocabulary) -> None:
        words = re.split(r"[\s:,;/]+", text)
        terms = (term for word in words for term in vocabulary.leading_terms(word)[0])
        if len(words) == len(vocabulary.attributes) and all(map(parse_level, words)):
            self.attributes |= set(vocabulary.attributes)
        elif any(map(ends_in_a_level, words)):
            self.attributes |= {term.name for term in terms if term.kind == ATTRIBUTE}

    def as_staff_only(self) -> "Record":
        cells = {
            heading._replace(text=f"{STAFF_ONLY}{UNDER}{heading.text}"): lines
            for heading, lines in self.cells.items()
        }
        return Record(self.name, self.place, cells, self.attributes)


@dataclass
class Layout:
    """What one way of reading a tab finds in it."""

    records: list[Record]
    name_heading: str = "Name"
    remarks: list[str] = field(default_factory=list)


def check_cast_size(characters: int) -> None:
    """A layout calls this as it goes, so that a file of too many is not read to its end."""
    if characters > limits.CHARACTERS:
        raise Unreadable(f"The file has over {limits.CHARACTERS:,} characters. Split it in two.")


def with_own_xp(label: str, xp: str) -> str:
    """A skill of the percentile game holds xp, which is written as the roster's export has it."""
    return f"{label} ({xp} xp)" if xp.isdecimal() and xp.strip("0") else label


def _is_trait(label: str, value: str, section: Field | None, vocabulary: Vocabulary) -> bool:
    """Tell "Dodge | 3" and the unknown "Xenology | 2" from "Ship | Marigold" and "Age | 34"."""
    term, field = vocabulary.trait_named(label), labels.field_of(label)
    is_listed = section in labels.LISTS and section != Field.ATTRIBUTES
    if term and (not value or is_mark(value)):
        return is_listed or labels.could_be_a_trait(label) or "(" in label or ":" in label
    if term and (not field or (section == Field.HITCHES and term.kind == Field.HITCHES)):
        return is_listed or term.takes != Takes.NOTHING or bool(parse_level(value.split()[0]))
    if field or not labels.could_be_a_trait(label):
        return False
    level = parse_level(value)
    if is_listed and (not value or is_mark(value)):
        return True
    return bool(level and level.number <= vocabulary.highest_level and section != Field.DERIVED)
