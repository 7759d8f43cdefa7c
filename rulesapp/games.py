"""What each game brings to the rules: its engine and its reference."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from rulesapp.engine.protocol import Engine
from rulesapp.registry import JI_DIAN, PERCENTILE

if TYPE_CHECKING:
    from rulesapp.reference.games import Guide


@dataclass(frozen=True)
class RulesGame:
    engine: Engine[Any, Any]
    guide: "Guide[Any]"


@cache
def rules_games() -> dict[str, RulesGame]:
    # A game's package imports the shared code that asks for it, so it is imported only now.
    from rulesapp.jidian import game as jidian
    from rulesapp.jidian.reference import guide as jidian_guide
    from rulesapp.percentile import game as percentile
    from rulesapp.percentile.reference import guide as percentile_guide

    return {
        JI_DIAN: RulesGame(jidian.ENGINE, jidian_guide.GUIDE),
        PERCENTILE: RulesGame(percentile.ENGINE, percentile_guide.GUIDE),
    }


def engine_of(game: str) -> Engine:
    return rules_games()[game].engine


def all_engines() -> list[Engine]:
    return [game.engine for game in rules_games().values()]


def guide_to(game: str) -> "Guide":
    return rules_games()[game].guide
