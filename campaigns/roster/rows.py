"""The rows on one page of the roster."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.cast import CastLine
from campaigns.roster.columns import Column, Words
from campaigns.roster.facts import Facts
from characters.models import Character


class Row(NamedTuple):
    line: CastLine
    character: Character
    xp_unspent: int
    is_near_the_cap: bool
    waits_for: list[str]
    cells: list[tuple[Column, list[Words]]]


def rows_of(lines: Sequence[CastLine], facts: Facts, columns: Sequence[Column]) -> list[Row]:
    ruleset = facts.member.campaign.ruleset
    characters = ruleset.characters.in_bulk([line.id for line in lines])
    return [
        Row(
            line,
            characters[line.id],
            facts.figures(line.id).xp_unspent,
            facts.figures(line.id).is_near_the_cap,
            list(facts.waits_for.get(line.id, {}).values()),
            [(column, column.cell(facts, line.id)) for column in columns if column.cell],
        )
        for line in lines
        if line.id in characters
    ]
