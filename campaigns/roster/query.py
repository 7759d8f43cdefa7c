"""Reads "who has ...?" as staff type it, in any game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from campaigns.roster.joining import Joined, read_joined
from campaigns.roster.traits import Rating
from rulesapp.catalogue.entries import NamedEntries
from rulesapp.text.names import cut_short, fold_name, list_in_words, nearest_name
from rulesapp.text.ranking import Searchable, rank_items, telling_words, words_beyond
from rulesapp.text.search import search_with_details

C = TypeVar("C", bound=NamedEntries)

# It reads phrases such as "an Enemy", "Surgery 3 or more" and "Electronics 40%".
PHRASE = re.compile(
    r"(?:who has |both |either )*(?:an? |the )?(?P<name>.*?)"
    r"(?: (?:at )?(?:level )?(?P<level>\d{1,3}) ?%? ?"
    r"(?:\+|(?:or|and) (?:more|better|higher|above|over|up))?)?\??",
    re.IGNORECASE | re.DOTALL,
)
MOST_NAMED = 6


class Phrase(NamedTuple):
    name: str
    least: int | None


class Match(NamedTuple):
    words: str
    secret: bool = False


class Criterion(NamedTuple):
    """It is met at its level or above, by a rating whose detail contains its own."""

    key: str
    detail: str
    # None asks for anything above the base that everyone has.
    least: int | None

    def is_met_by(self, rating: Rating) -> bool:
        if rating.key != self.key or fold_name(self.detail) not in fold_name(rating.detail):
            return False
        return rating.is_held if self.least is None else rating.value >= self.least


@dataclass
class Condition:
    """What one phrase asks for. Any one of its criteria will do."""

    criteria: list[Criterion] = field(default_factory=list)
    # Players name some things themselves, such as a language that the rules don't list.
    own_words: Phrase | None = None

    def is_met_by(self, rating: Rating) -> bool:
        if any(criterion.is_met_by(rating) for criterion in self.criteria):
            return True
        if not (self.own_words and rating.detail):
            return False
        return rating.value >= (self.own_words.least or 0) and self.has_own_words_in(rating.title)

    def has_own_words_in(self, title: str) -> bool:
        return self.own_words is not None and not words_beyond(title, self.own_words.name)


class RosterQuery(ABC, Generic[C]):
    """Phrases, joined by "and", "or" and commas. Each game has a subclass."""

    example: ClassVar[str]
    attributes: ClassVar[Sequence[str]]
    # These are the kinds of entry that a character can have.
    kinds: ClassVar[Sequence[str]]

    def __init__(self, catalogue: C, text: str) -> None:
        self.catalogue = catalogue
        # These tell staff how each phrase that is no name in the rules was understood.
        self.notes: list[str] = []
        self._joined = read_joined(text, is_name=self._is_name)
        self._conditions = {
            phrase: self._condition_for(_read_phrase(phrase))
            for phrase in dict.fromkeys(self._joined.phrases)
        }
        if self._joined.is_open_to_doubt(text):
            self.notes.append(f"This is read as: {self._joined}.")

    @staticmethod
    @abstractmethod
    def known_names(catalogue: C) -> list[str]: ...

    @abstractmethod
    def criteria_for(self, name: str, least: int | None) -> list[Criterion]:
        """A name may mean several things. Politics is both a skill and a sphere."""

    @property
    def criteria(self) -> set[Criterion]:
        return {each for condition in self._conditions.values() for each in condition.criteria}

    @property
    def asks_for_own_words(self) -> bool:
        return any(condition.own_words for condition in self._conditions.values())

    def has_own_words_in(self, title: str) -> bool:
        return any(condition.has_own_words_in(title) for condition in self._conditions.values())

    def may_be_met_by(self, rating: Rating) -> bool:
        return any(condition.is_met_by(rating) for condition in self._conditions.values())

    def matches_in(self, ratings: Sequence[Rating]) -> list[Match]:
        """List what answers the query among one character's ratings, or nothing if it fails."""
        found = self._ratings_meeting(self._joined, ratings)
        return list(dict.fromkeys(Match(rating.title, rating.is_secret) for rating in found))

    def _ratings_meeting(self, asked: Joined | str, ratings: Sequence[Rating]) -> list[Rating]:
        if isinstance(asked, str):
            return list(filter(self._conditions[asked].is_met_by, ratings))
        parts = [self._ratings_meeting(part, ratings) for part in asked.parts]
        if asked.needs_all and not all(parts):
            return []
        return [rating for part in parts for rating in part]

    def _is_name(self, text: str) -> bool:
        """A name may have a comma or an "and" of its own, as "Alcoholism, Recovered" does."""
        name = _read_phrase(text).name
        return ":" not in name and bool(self.criteria_for(name, None))

    def _condition_for(self, phrase: Phrase) -> Condition:
        name, least = phrase
        if criteria := self.criteria_for(name, least):
            condition, meant = Condition(criteria), self._respelled_details(name)
        elif telling_words(name):
            condition, meant = Condition(own_words=phrase), self._names_meant(name)
        else:
            return Condition()
        for each in meant:
            condition.criteria += self.criteria_for(each, least)
        if meant:
            named = list_in_words(cut_short(meant, MOST_NAMED), "or")
            self.notes.append(f"“{name}” is taken to mean {named}.")
        elif not criteria:
            near = nearest_name(name, self.known_names(self.catalogue))
            note = f"“{name}” isn't in the rules, so only what players wrote was searched."
            self.notes.append(f"{note} Did you mean {near}?" if near else note)
        return condition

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
