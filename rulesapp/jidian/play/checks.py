"""The rolls that hitches call for. They are not actions, so wounds and helpers play no part."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.play.challenges import STANDARD_ATTRIBUTE_DIFFICULTY
from rulesapp.jidian.play.modifiers import OfferedModifier, offer_of
from rulesapp.jidian.sheet.holdings import HeldTrait
from rulesapp.jidian.sheet.sheet import Sheet

HIGHEST_RESOLVE = 4


class HitchCheck(NamedTuple):
    source: str
    when: str
    total: Total
    difficulty: int
    offers: tuple[OfferedModifier, ...]
    failure: str
    each_game: bool


def difficulty_of(check: effects.Check) -> int:
    return STANDARD_ATTRIBUTE_DIFFICULTY if check.difficulty is None else check.difficulty


def hitch_checks(sheet: Sheet, held: HeldTrait) -> list[HitchCheck]:
    return [
        HitchCheck(
            sheet.book.name(held.entry),
            check.when,
            _check_total(sheet, held, check),
            difficulty_of(check),
            tuple(_check_offers(sheet, held, check)),
            check.failure,
            check.each_game,
        )
        for check in held.effects(effects.Check)
    ]


def _check_offers(sheet: Sheet, held: HeldTrait, check: effects.Check) -> Iterator[OfferedModifier]:
    for hardship in check.modifiers:
        yield OfferedModifier(hardship.when, hardship.amount, held.trait.name, "hardship")
    for source, modifier in sheet.held.effects(effects.Modifier):
        if check.to_survive and modifier.to_survive:
            yield offer_of(sheet, source, modifier)


def _check_total(sheet: Sheet, held: HeldTrait, check: effects.Check) -> Total:
    base = sheet.held.attribute_term(check.attribute)
    if check.attribute == "Resolve" and base.value > HIGHEST_RESOLVE:
        base = Term("Resolve, capped at", HIGHEST_RESOLVE)
    return Total.of(base).plus_nonzero(Term(held.trait.name, check.bonus))
