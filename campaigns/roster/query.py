"""Reads "who has ...?" as staff type it, in any game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from characters.loading import AnyLoadedCharacter
from rulesapp.text.names import fold_name, list_in_words, nearest_name
from rulesapp.text.ranking import Searchable, rank_items, telling_words, words_beyond
from rulesapp.text.search import search_with_details

T = TypeVar("T")

# It reads phrases such as "an Enemy", "Surgery 3 or more" and "Electronics 40%".
PHRASE = re.compile(
    r"(?:who has )?(?:an? |the )?(?P<name>.*?)"
    r"(?: (?:at )?(?:level )?(?P<level>\d{1,3}) ?%? ?(?:\+|or more|or better)?)?\??",
    re.IGNORECASE | re.DOTALL,
)
MOST_NAMED = 6


class Phrase(NamedTuple):
    name: str
    least: int | None


class Match(NamedTuple):
    words: str
    secret: bool = False


class RosterQuery(ABC, Generic[T]):
    """A character matches if it meets any one criterion. Each game has a subclass."""

    example: ClassVar[str]
    attributes: ClassVar[Sequence[str]]
    # These are the kinds of entry that a character can have.
    kinds: ClassVar[Sequence[str]]

    def __init__(self, catalogue: Any, text: str) -> None:
        """Commas part the phrases of `text`."""
        self.catalogue = catalogue
        self.criteria: list[T] = []
        # These tell staff how each phrase that is no name in the rules was understood.
        self.notes: list[str] = []
        self._unknown: list[Phrase] = []
        # A name may have a comma of its own, as "Alcoholism, Recovered" does.
        is_one_name = ":" not in text and self.criteria_for(*_read_phrase(text))
        for phrase in [text] if is_one_name else filter(None, map(str.strip, text.split(","))):
            self._add_phrase(_read_phrase(phrase))

    @staticmethod
    @abstractmethod
    def known_names(catalogue: Any) -> list[str]: ...

    @abstractmethod
    def criteria_for(self, name: str, least: int | None) -> list[T]:
        """A name may mean several things. Politics is both a skill and a sphere."""

    @abstractmethod
    def matches_on(self, loaded: AnyLoadedCharacter) -> list[Match]: ...

    def asks_for_own_words(self, title: str, level: int) -> bool:
        """Players name some things themselves, such as a language that the rules don't list."""
        return any(
            level >= (least or 0) and not words_beyond(title, name) for name, least in self._unknown
        )

    def _add_phrase(self, phrase: Phrase) -> None:
        name, least = phrase
        if criteria := self.criteria_for(name, least):
            self.criteria += criteria
            meant = self._respelled_details(name)
        elif telling_words(name):
            meant = self._names_meant(name)
            self._unknown.append(phrase)
        else:
            return
        for each in meant:
            self.criteria += self.criteria_for(each, least)
        if meant:
            self.notes.append(f"“{name}” is taken to mean {_first_few(meant)}.")
        elif not criteria:
            near = nearest_name(name, self.known_names(self.catalogue))
            note = f"“{name}” isn't in the rules, so only what players wrote was searched."
            self.notes.append(f"{note} Did you mean {near}?" if near else note)

    def _names_meant(self, name: str) -> list[str]:
        entries = [entry for entry in self.catalogue.entries if entry.kind in self.kinds]
        found = search_with_details(self.catalogue, entries, name, strict=True)
        attributes = rank_items(self.attributes, name, Searchable, strict=True)
        return attributes or [each for match in found for each in match.names]

    def _respelled_details(self, name: str) -> list[str]:
        """In "Guns: rifel" the entry is known, and only its specialty needs searching for."""
        head, colon, _ = name.partition(":")
        entries = filter(None, (self.catalogue.find(kind, head) for kind in self.kinds if colon))
        found = search_with_details(self.catalogue, entries, name, strict=True)
        names = [each for match in found if match.details for each in match.names]
        return [] if fold_name(name) in map(fold_name, names) else names


def _read_phrase(text: str) -> Phrase:
    parsed = PHRASE.fullmatch(text)
    assert parsed is not None
    return Phrase(parsed["name"], int(parsed["level"]) if parsed["level"] else None)


def _first_few(names: list[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return list_in_words([*names[:MOST_NAMED], *more], "or")
