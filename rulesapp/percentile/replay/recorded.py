"""Raises, checks and training that were made elsewhere, with what was recorded of them.

A record is kept even where today's rules would give another result, but it has to suit its dice,
and it can't overdraw a skill's xp.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Problem, Refused
from rulesapp.percentile.dice import Dice
from rulesapp.percentile.play.attempts import PERFECT_XP_DIE
from rulesapp.percentile.play.training import xp_from
from rulesapp.percentile.purchases.raising import raise_skill
from rulesapp.percentile.result_types import RaiseResult, TrainingResult, with_die, with_gain
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import origins
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet, check_in_play
from rulesapp.percentile.terms import Kind, SkillRef


@dataclass(frozen=True, slots=True)
class Recorded:
    """One raise. Whatever is missing follows today's rules."""

    dice: tuple[int, ...] = ()
    die: str = ""
    paid: int | None = None
    gain: int | None = None
    to: int | None = None

    @property
    def has_result(self) -> bool:
        return (self.paid, self.gain, self.to) != (None, None, None)


def die_faces(roll: int | Sequence[int] | None) -> tuple[int, ...]:
    """A roll is given as its total, or as every face."""
    return (roll,) if isinstance(roll, int) else tuple(roll or ())


def raises_at_creation(
    book: Rulebook, ref: SkillRef, base: int, raises: Iterable[Recorded]
) -> tuple[list[Entry], list[Problem]]:
    """A skill's raises. They stop at a record that can't be true, which is then the problem."""
    entries, value = list[Entry](), base
    for number, record in enumerate(raises, 1):
        if record.has_result:
            try:
                entry = _raise_with_result(book, ref, number, value, record)
            except Refused as refusal:
                return entries, [refusal.problem]
            value += RaiseResult.of(entry).gain
        else:
            entry = Entry(Kind.RAISE, ref.key, ref.detail, number, dice=record.dice)
            bought = origins.judged_raise(book, with_die(entry, record.die), value)
            entry = with_die(entry, record.die or bought.die)
            value = bought.after
        entries.append(entry)
    return entries, []


def raise_in_play(
    sheet: Sheet,
    ref: SkillRef,
    record: Recorded,
    *,
    spare_training: bool = False,
    payment: tuple[int, int] | None = None,
) -> Build:
    """`payment` is how much of the price was training xp, and how much was bonus xp."""
    check_in_play(sheet)
    line = sheet.line(ref)
    offer = line.quote(spare_training=spare_training)
    die = record.die or str(offer.increment or "")
    kept = sheet.tally.kept.get((line.ref, offer.number, die), ())
    if kept and record.dice and sum(kept) != sum(record.dice):
        message = f"This raise of {line.name} was rolled before, and its {sum(kept)} stands."
        raise Refused("level-range", message)
    if not record.has_result and payment is None and die == str(offer.increment or ""):
        return raise_skill(sheet, ref, None, record.dice, spare_training=spare_training)
    if record.gain is None:
        record = replace(record, dice=record.dice or kept)
    # Near the top a raise gains 1 with no roll, and the skill may have stood there at the time.
    needs_dice = offer.increment and offer.increment.high > 1 and record.gain != 1
    if needs_dice and not record.dice:
        raise Refused("roll-missing", f"{line.name} at {line.shown}: Roll {die} first.")
    entry = _raise_with_result(
        sheet.book, line.ref, offer.number, line.value.value, record, offer.ceiling
    )
    price = entry.paid or 0
    if payment is None:
        spared = spare_training or line.value.value >= line.training_limit
        paid = line.xp.payment(price, spare_training=spared)
    else:
        paid = Purse(payment[0], price - sum(payment), payment[1])
    left = line.xp + Purse(-paid.training, -paid.experience, -paid.bonus)
    if paid.total != price or paid.overdrawn or left.overdrawn:
        has = line.xp.total if price > line.xp.total else "too little of the kinds that paid"
        raise Refused("xp-overspent", f"Raising {line.name} cost {price} xp, and it has {has}.")
    return sheet.build.then(paid.spent_on(entry))


def _raise_with_result(
    book: Rulebook, ref: SkillRef, number: int, before: int, record: Recorded, ceiling: int = 0
) -> Entry:
    skill = book.skill(ref)
    in_a_band = not skill.knowledge and before < skill.top
    die = record.die or (book.catalogue.increment(before).roll if in_a_band else "")
    room = (ceiling or skill.top) - before
    usual = min(sum(record.dice) or book.expected(ref, before), room)
    gain = usual if record.gain is None else record.gain
    to = before + gain if record.to is None else record.to
    for fault in _record_faults(book, ref, replace(record, die=die), gain, to):
        raise Refused("level-range", f"{book.catalogue.name(ref)}, raise {number}: {fault}")
    paid = book.price(ref, before) if record.paid is None else record.paid
    entry = Entry(Kind.RAISE, ref.key, ref.detail, number, paid=paid, dice=record.dice)
    return with_gain(entry, die=die, gain=gain, to=to)


def _record_faults(
    book: Rulebook, ref: SkillRef, record: Recorded, gain: int, to: int
) -> Iterator[str]:
    skill = book.skill(ref)
    if to > skill.top or (gain < 1 and record.gain is None):
        yield f"it would pass {skill.shown(skill.top)}, or the limit of training."
    if record.dice and not record.die:
        yield "it has a roll, but there are no dice for it."
    elif record.dice and (fault := Dice.parse(record.die).fault(record.dice)):
        yield fault.message
    by_table = 1 if skill.knowledge else max(band.expected for band in book.catalogue.increments)
    most = min(sum(record.dice) or by_table, to)
    if not 1 <= gain <= most:
        yield f"it can't have gained {gain}, since {most} is the most and 1 the least."


def with_result(entry: Entry, *, xp: int | None, chance: int | None = None) -> Entry:
    """A check or a training, with the result that was recorded."""
    trained = entry.kind == Kind.TRAINING
    if trained and chance is not None:
        entry = replace(entry, result=replace(TrainingResult.of(entry), chance=chance))
        xp = xp_from(entry.dice, chance) if xp is None else xp
    if xp is None:
        return entry
    if xp > (most := len(entry.dice) if trained else PERFECT_XP_DIE.high + 1):
        raise Refused("level-range", f"That can't have earned {xp} xp, since {most} is the most.")
    earned = Purse(training=xp) if trained else Purse(experience=xp)
    return earned.gained_by(entry)
