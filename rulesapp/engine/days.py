"""What shared code may ask of a game in which something is earned once a day."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rulesapp.engine.builds import Build

S = TypeVar("S")


class Day(NamedTuple):
    """A day in the game's world."""

    number: int
    # Whose days these are, so that day 3 of one campaign is not day 3 of the next. It is empty
    # for the character's own.
    calendar: str = ""


@dataclass(frozen=True, kw_only=True)
class GameDays(Generic[S]):
    """An `int | None` is the day that the character's own calendar was last set to, if it was."""

    # The build of a character that goes from its own day to this day of a campaign.
    join: Callable[[S, int | None, Day], Build]
    # The build of one that leaves on this day of a campaign, and the day of its own that follows.
    leave: Callable[[S, int | None, Day], tuple[Build, int]]
    # The build of a rebuild, given first, with the days of this calendar that the old sheet used.
    inherit: Callable[[S, S, str], Build]
