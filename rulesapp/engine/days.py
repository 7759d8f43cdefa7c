"""What shared code may ask of a game in which something is earned once a day."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rulesapp.engine.builds import Build

S = TypeVar("S")


class Day(NamedTuple):
    """This is a day in the game's world, not a date."""

    number: int
    # The calendar keeps day 3 of one campaign apart from day 3 of the next. The character's own
    # calendar has the empty name.
    calendar: str = ""


@dataclass(frozen=True, kw_only=True)
class GameDays(Generic[S]):
    """Each `int | None` is the day that the character's own calendar was last set to, if any."""

    # This takes a character from its own day to a day of a campaign.
    join: Callable[[S, int | None, Day], Build]
    # This takes it out on a day of a campaign, and also returns the day of its own that follows.
    leave: Callable[[S, int | None, Day], tuple[Build, int]]
    # This tells a rebuild (the first sheet) which days of a calendar the old sheet has used.
    inherit: Callable[[S, S, str], Build]
