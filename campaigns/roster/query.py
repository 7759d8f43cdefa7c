"""Reads "who has ...?" as staff type it, in any game."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from characters.loading import AnyLoadedCharacter
from rulesapp.engine.problems import Refused
from rulesapp.text.names import nearest_name

T = TypeVar("T")

# It reads phrases such as "an Enemy", "Surgery 3 or more" and "Electronics 40%".
PHRASE = re.compile(
    r"(?:who has )?(?:an? |the )?(?P<name>.*?)"
    r"(?: (?:at )?(?:level )?(?P<level>\d{1,3}) ?%? ?(?:\+|or more|or better)?)?\??",
    re.IGNORECASE | re.DOTALL,
)


class Match(NamedTuple):
    words: str
    secret: bool = False


class RosterQuery(ABC, Generic[T]):
    """A character matches if it meets any one criterion. Each game has a subclass."""

    example: ClassVar[str]

    def __init__(self, catalogue: Any, text: str) -> None:
        """Commas part the phrases of `text`. An unknown name raises `Refused`."""
        self.catalogue = catalogue
        # A name may have a comma of its own, as "Alcoholism, Recovered" does.
        self.criteria = [] if ":" in text else self._read_phrase(text)
        if self.criteria:
            return
        for phrase in filter(None, map(str.strip, text.split(","))):
            if not (criteria := self._read_phrase(phrase)):
                near = nearest_name(phrase, self.known_names(catalogue))
                hint = f" Did you mean {near}?" if near else ""
                raise Refused("unknown", f"The rules have nothing called “{phrase}”.{hint}")
            self.criteria += criteria

    @staticmethod
    @abstractmethod
    def known_names(catalogue: Any) -> list[str]: ...

    @abstractmethod
    def criteria_for(self, name: str, least: int | None) -> list[T]:
        """A name may mean several things. Politics is both a skill and a sphere."""

    @abstractmethod
    def matches_on(self, loaded: AnyLoadedCharacter) -> list[Match]: ...

    def _read_phrase(self, phrase: str) -> list[T]:
        parsed = PHRASE.fullmatch(phrase)
        assert parsed is not None
        return self.criteria_for(parsed["name"], int(parsed["level"]) if parsed["level"] else None)
