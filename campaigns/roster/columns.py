"""The roster's columns: what each shows, and what it sorts by."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.text import capfirst

from campaigns.cast import ARCHIVED, NPC, CastLine
from campaigns.roster.facts import Facts
from campaigns.roster.traits import Trait
from characters.models import State
from characters.purse.ledger import has_purse
from rulesapp.engine.money import money_in_words
from rulesapp.models import Ruleset
from rulesapp.text.names import fold_name

STATES_IN_ORDER = [*State.values, ARCHIVED]
MOST_KIT_NAMED = 2


class Words(NamedTuple):
    """A cell lists these, with commas between them."""

    words: str
    is_bold: bool = False
    is_secret: bool = False


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    label: str
    sort_key: Callable[[Facts, CastLine], Any]
    # The first tap on its heading puts the highest first.
    is_ranked: bool = False
    # The template draws the first five columns itself, so they have none.
    cell: Callable[[Facts, UUID], list[Words]] | None = None
    # This is the class of its cells.
    style: str = ""


def usual_columns(ruleset: Ruleset) -> list[Column]:
    xp_name = capfirst(ruleset.engine.xp_name)
    return [
        Column("name", "Name", lambda _, line: fold_name(line.name)),
        Column("player", "Player", lambda _, line: (line.keeper == NPC, fold_name(line.player))),
        Column("state", "State", lambda _, line: STATES_IN_ORDER.index(line.state)),
        Column(
            "xp", xp_name, lambda facts, line: facts.figures(line.id).xp_unspent, is_ranked=True
        ),
        Column("waits", "Waits", _waits_first),
        *([PURSE] if has_purse(ruleset) else []),
    ]


def _waits_first(facts: Facts, line: CastLine) -> tuple[bool, list[str]]:
    waits_for = facts.waits_for.get(line.id, {})
    return not waits_for, list(waits_for.values())


def _matched_in_order(facts: Facts, line: CastLine) -> list[list[tuple[int, str]]]:
    """A longer word sorts later, so that 9% comes before 10%."""
    return [[(len(word), word) for word in each.words.split()] for each in facts.matches[line.id]]


def _first_of_kit(facts: Facts, pk: UUID) -> list[Words]:
    names = facts.kit.get(pk, [])
    if len(names) > MOST_KIT_NAMED + 1:
        names = [*names[:MOST_KIT_NAMED], f"{len(names) - MOST_KIT_NAMED} more"]
    return [Words(name) for name in names]


MATCHES = Column(
    "has",
    "Has",
    _matched_in_order,
    is_ranked=True,
    cell=lambda facts, pk: [Words(each.words, True, each.secret) for each in facts.matches[pk]],
)
PURSE = Column(
    "purse",
    "Purse",
    lambda facts, line: facts.balance(line.id),
    is_ranked=True,
    cell=lambda facts, pk: [Words(money_in_words(facts.balance(pk)))],
)
KIT = Column(
    "kit",
    "Kit",
    lambda facts, line: facts.kit_sizes.get(line.id, 0),
    is_ranked=True,
    cell=_first_of_kit,
    style="kit",
)


def optional_columns(ruleset: Ruleset, traits: Iterable[Trait]) -> dict[str, Column]:
    earned = Column(
        "earned",
        f"{capfirst(ruleset.engine.xp_unit)} earned",
        lambda facts, line: facts.figures(line.id).xp_earned,
        is_ranked=True,
        cell=lambda facts, pk: [Words(str(facts.figures(pk).xp_earned), is_bold=True)],
    )
    kit = [KIT] if has_purse(ruleset) else []
    return {column.key: column for column in (earned, *kit, *map(_trait_column, traits))}


def _trait_column(trait: Trait) -> Column:
    def highest(facts: Facts, line: CastLine) -> int:
        return max((rating.value for rating in facts.ratings(line.id, trait.key)), default=0)

    def cell(facts: Facts, pk: UUID) -> list[Words]:
        return [Words(r.words, r.is_held, r.is_secret) for r in facts.ratings(pk, trait.key)]

    return Column(trait.key, trait.name, highest, is_ranked=True, cell=cell)
