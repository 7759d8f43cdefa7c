"""The roster's columns: what each shows, and what it sorts by."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from campaigns.roster.facts import ARCHIVED, NPC, Facts, Row
from campaigns.roster.traits import Rating, Trait
from characters.models import State
from rulesapp.engine.protocol import Engine
from rulesapp.text.names import fold_name

STATES_IN_ORDER = [*State.values, ARCHIVED]


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    label: str
    sort_key: Callable[[Row], Any]
    # The first tap on its heading puts the highest first.
    is_ranked: bool = False
    # A column that staff chose gives its cell this way. The template draws the others.
    rating: Callable[[Facts], Rating | None] | None = None


def usual_columns(engine: Engine) -> list[Column]:
    return [
        Column("name", "Character", lambda row: fold_name(row.facts.name)),
        Column("player", "Player", lambda r: (r.facts.keeper == NPC, fold_name(r.facts.player))),
        Column("state", "State", lambda row: STATES_IN_ORDER.index(row.facts.state)),
        Column("xp", capfirst(engine.xp_name), lambda row: row.facts.xp_unspent, is_ranked=True),
        Column("waits", "Waits for", _waits_first),
    ]


def _waits_first(row: Row) -> tuple[bool, list[str]]:
    return not row.facts.waits_for, list(row.facts.waits_for.values())


def _matched_in_order(row: Row) -> list[list[tuple[int, str]]]:
    """A longer word sorts later, so that 9% comes before 10%."""
    return [[(len(word), word) for word in match.words.split()] for match in row.matches]


MATCHES = Column("has", "Has", _matched_in_order, is_ranked=True)


def optional_columns(engine: Engine, traits: Iterable[Trait]) -> dict[str, Column]:
    earned = _rated_column(
        "earned",
        f"{capfirst(engine.xp_unit)} earned",
        lambda facts: Rating("earned", facts.xp_earned, "", "", str(facts.xp_earned)),
    )
    return {column.key: column for column in (earned, *map(_trait_column, traits))}


def _trait_column(trait: Trait) -> Column:
    return _rated_column(trait.key, trait.name, lambda facts: facts.ratings.get(trait.key))


def _rated_column(key: str, label: str, rating: Callable[[Facts], Rating | None]) -> Column:
    def value(row: Row) -> int:
        found = rating(row.facts)
        return found.value if found else 0

    return Column(key, label, value, is_ranked=True, rating=rating)
