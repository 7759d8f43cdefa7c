"""What a game says on paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from characters.games import character_games
from characters.story import Story
from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import B, Engine, S

Data = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Cue:
    """Something on a sheet that staff should have in mind before a game."""

    # It is a roll that the player must make, or else a plot hook.
    is_roll: bool
    name: str
    words: str
    secret: bool = False
    waiting: bool = False


@dataclass(frozen=True, slots=True)
class CueSources:
    """The catalogue's entries that give cues. With these, a list is filtered without sheets."""

    rolls: Sequence[Named] = ()
    hooks: Sequence[Named] = ()
    hooks_if_secret: Sequence[Named] = ()


@dataclass(frozen=True, kw_only=True)
class Paper(Generic[B, S]):
    """Plain data for the sheet, card, blank and crib in the game's folder of templates/paper."""

    # The paper code is a hash of this, so any change in it outdates the sheets already printed.
    # The entries are the secret ones that the sheet counts.
    sheet_data: Callable[[Story, S, tuple[Entry, ...]], Data]
    # XP changes after every game, so it is kept apart from what the paper code covers.
    xp_data: Callable[[S], Any]
    blank_data: Callable[[B], Data]
    crib_line: Callable[[S, tuple[Entry, ...]], Data]
    # This sentence tells staff what the crib is good for.
    crib_description: str
    cues: Callable[[S, tuple[Entry, ...]], list[Cue]] = lambda sheet, hidden: []
    cue_sources: Callable[[B], CueSources] = lambda book: CueSources()


def paper_of(engine: Engine[B, S]) -> Paper[B, S]:
    paper: Paper[B, S] = character_games()[engine.key].paper
    return paper
