"""Raising a skill, with initial xp in a draft and with its own xp in play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.percentile.result_types import RaiseResult, with_die, with_gain
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import NextRaise, SkillLine
from rulesapp.percentile.sheet.tally import roll_key
from rulesapp.percentile.terms import Kind, SkillRef
from rulesapp.text.phrasing import count_in_words


def raise_skill(
    sheet: Sheet,
    ref: SkillRef,
    number: int | None = None,
    dice: Sequence[int] = (),
    *,
    quoted: int | None = None,
    spare_training: bool = False,
) -> Build:
    """Make the skill's raise of this number, or with None its next. One already made is skipped.

    In a draft, no dice means the expected value. A roll that was kept wins over either.
    """
    line = sheet.line(ref)
    offer = line.quote(spare_training=spare_training)
    if number is not None and 0 < number < offer.number:
        return sheet.build
    if number not in (None, offer.number):
        raise Refused("level-range", f"The next raise of {line.name} is number {offer.number}.")
    if offer.lock:
        raise Refused.because(offer.lock)
    if quoted is not None and offer.price != quoted:
        message = f"The price is now {offer.price} xp. Tap again if you still want it."
        raise Refused("price-changed", message)
    rolled = _dice_for_raise(line, offer, dice, required=sheet.build.finished)
    entry = Entry(Kind.RAISE, line.ref.key, line.ref.detail, offer.number, dice=rolled)
    entry = with_die(entry, str(offer.increment or ""))
    if sheet.build.finished:
        return sheet.build.then(_with_gain_and_payment(entry, line, offer))
    others = (e for e in sheet.build.creation if e.counts or roll_key(e) != roll_key(entry))
    return replace(sheet.build, creation=(*others, entry))


def _dice_for_raise(
    line: SkillLine, offer: NextRaise, dice: Sequence[int], *, required: bool
) -> tuple[int, ...]:
    if offer.kept or not (dice or (required and offer.dice)):
        return offer.kept
    if offer.increment is None:
        raise Refused("level-range", f"{line.name} is a knowledge skill, and rises without dice.")
    if fault := offer.increment.fault(dice):
        raise Refused(fault.code, f"{line.name} at {line.shown}: {fault.message}")
    return tuple(dice)


def _with_gain_and_payment(entry: Entry, line: SkillLine, offer: NextRaise) -> Entry:
    before = line.value.value
    after = min(before + (sum(entry.dice) or offer.expected), offer.ceiling)
    die = RaiseResult.of(entry).die
    return offer.payment.spent_on(with_gain(entry, die=die, gain=after - before, to=after))


@dataclass(frozen=True, slots=True)
class Forecast:
    words: str
    # This is true if training xp alone can't get there.
    past_training: bool

    def __str__(self) -> str:
        return self.words


def forecast_cost(sheet: Sheet, ref: SkillRef, target: int) -> Forecast:
    """Work out the cost of bringing the skill's own value to a target, by the expected values."""
    line = sheet.line(ref)
    skill, value, prices = line.skill, line.value.value, []
    if not 0 <= target <= skill.top:
        raise Refused("level-range", f"{line.name} runs from 0 to {skill.shown(skill.top)}.")
    while value < target:
        prices.append(sheet.book.price(ref, value))
        value += sheet.book.expected(ref, value)
    goal = skill.shown(target).capitalize()
    if not prices:
        return Forecast(f"{goal} is already reached", past_training=False)
    raises = ("" if skill.knowledge else "about ") + count_in_words(len(prices), "raise")
    return Forecast(f"{goal} is {raises}, {sum(prices)} xp", target > line.training_limit)
