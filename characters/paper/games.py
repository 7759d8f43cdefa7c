"""What a game says on paper."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from characters.games import character_games
from characters.story import Story
from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import B, Engine, S

Data = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Paper(Generic[B, S]):
    """Plain data for the sheet, card, blank and crib in the game's folder of templates/paper."""

    # All that dates a printed sheet. The entries are the secrets that the sheet counts.
    content: Callable[[Story, S, tuple[Entry, ...]], Data]
    # What changes after every game, and dates none.
    balance: Callable[[S], Any]
    blank: Callable[[B], Data]
    crib_line: Callable[[S, tuple[Entry, ...]], Data]
    # What the crib is good for, in a sentence for staff.
    crib_holds: str


def paper_of(engine: Engine[B, S]) -> Paper[B, S]:
    paper: Paper[B, S] = character_games()[engine.key].paper
    return paper
