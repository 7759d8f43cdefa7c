"""The shape that every game's catalogue entries share."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
)

from rulesapp.text.names import fold_name, tidy_line
from rulesapp.text.ranking import Searchable

T = TypeVar("T")

LONGEST_NAME = 80
LONGEST_SUMMARY = 600
# Of a specialty, a level's label and the like.
LONGEST_LABEL = 60
LONGEST_PHRASE = 200
MOST_ALIASES = 10
MOST_LABELS = 30

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def one_line(text: str) -> str:
    if found := _CONTROL.search(text := tidy_line(text)):
        raise ValueError(f"U+{ord(found[0]):04X} isn't allowed in text.")
    return text


def _require_words(text: str) -> str:
    if not fold_name(text := one_line(text)):
        raise ValueError("This needs a letter or a digit.")
    return text


def each_once(items: tuple[T, ...]) -> tuple[T, ...]:
    check_distinct(map(str, items))
    return items


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold_name(name) in seen:
            raise ValueError(f"“{name}” is listed twice.")
        seen.add(fold_name(name))


Key = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_require_words)]
Label = Annotated[str, Field(max_length=LONGEST_LABEL), AfterValidator(_require_words)]
LabelOrNone = Annotated[str, Field(max_length=LONGEST_LABEL), AfterValidator(one_line)]
Phrase = Annotated[str, Field(max_length=LONGEST_PHRASE), AfterValidator(_require_words)]
Distinct = Annotated[tuple[T, ...], AfterValidator(each_once)]
Labels = Annotated[tuple[Label, ...], Field(max_length=MOST_LABELS), AfterValidator(each_once)]


class Spec(BaseModel):
    """Rules as data: checked once when read, and never changed."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Rules(Spec):
    """The numbers that a campaign may change. Each field has a title and a description."""

    # Those that the book gives. The rest are house rules from the start.
    FROM_THE_BOOK: ClassVar[frozenset[str]] = frozenset()
    # Files and stored rules leave these out while they have their defaults.
    WRITTEN_IF_CHANGED: ClassVar[frozenset[str]] = frozenset()

    @model_serializer(mode="wrap", when_used="json")
    def _without_unchanged(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        values: dict[str, Any] = serialize(self)
        for name in self.WRITTEN_IF_CHANGED:
            if getattr(self, name) == type(self).model_fields[name].default:
                values.pop(name, None)
        return values

    def mismatches(self) -> dict[str, str]:
        """By field: what a character file may leave to a default, but a form should settle."""
        return {}


class Named(Spec):
    kind: ClassVar[str]
    # What staff call one of these. Homebrew can't touch a kind that has no noun.
    noun: ClassVar[str] = ""
    # The fields in which a built-in entry always follows the book, and a held one never changes.
    FIXED: ClassVar[frozenset[str]] = frozenset()

    key: Key
    name: Name
    summary: Annotated[str, Field(max_length=LONGEST_SUMMARY), AfterValidator(_require_words)]
    aliases: tuple[Name, ...] = Field(default=(), max_length=MOST_ALIASES)
    # The heading that it is listed under when a player adds one.
    topic: LabelOrNone = ""
    # Everyday words that a search finds it by. Unlike aliases, they are not names for it.
    keywords: Labels = ()
    # Added by Hitchpost to fill a gap in the book.
    ours: bool = False
    # A campaign has taken it out of use. Those who have it keep it.
    withdrawn: bool = False

    def unlike(self, other: "Named") -> str:
        """The first of the fixed fields in which the two differ, if any."""
        return next((f for f in sorted(self.FIXED) if getattr(self, f) != getattr(other, f)), "")

    @property
    def search_labels(self) -> tuple[str, ...]:
        """Its parts that have names of their own."""
        return ()

    @property
    def searchable(self) -> Searchable:
        return Searchable(self.name, self.aliases, self.search_labels, self.keywords, self.summary)
