"""Reading the steps that only the percentile game has."""

from dataclasses import replace
from functools import partial

from characters.files.history import HistoryReader, remarks_of
from characters.files.shape import Stamped
from characters.files.validation import Unreadable
from characters.percentile.files import naming, shape
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Refused
from rulesapp.engine.refunds import refund_of
from rulesapp.engine.replaying import Action, Step
from rulesapp.engine.totals import Term, Total
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.play import checks, days
from rulesapp.percentile.play.attempts import Attempt, prepare_attempt
from rulesapp.percentile.play.chances import IN_A_SUIT, PLAIN, UPKEEP
from rulesapp.percentile.play.training import record_training
from rulesapp.percentile.purchases import experience
from rulesapp.percentile.purchases.refunds import add_refund
from rulesapp.percentile.purchases.waivable import waivable_rules
from rulesapp.percentile.replay import recorded
from rulesapp.percentile.replay.replaying import Change, ChangeStep, StaffReversalStep
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet, check_in_play
from rulesapp.percentile.terms import ATTRIBUTES, Pool, SkillRef
from rulesapp.text.names import fold_name, list_in_words

WAYS = {fold_name(way): way for way in (PLAIN, IN_A_SUIT, UPKEEP, *ATTRIBUTES)}


class History(HistoryReader):
    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(waivable_rules(Rulebook(catalogue)), xp_pool=Pool.BONUS)
        self._catalogue = catalogue

    def read_step(self, place: Place, written: Stamped) -> Step:
        step = super().read_step(place, written)
        if not isinstance(written, shape.Reverse):
            return step
        # A history that records each check's xp also records who earned the day's instead.
        target = self.written_by_id[step.entry.reverses]
        is_typed = isinstance(target, shape.Check) and target.xp is None
        return StaffReversalStep(
            step.action, step.entry, free_dice=written.free_dice, settles_day=is_typed
        )

    def read_own_step(self, place: Place, written: Stamped) -> Step:
        remarks = remarks_of(written)
        if isinstance(written, shape.Refund):
            # Its note says what it is for, and so is not its reason.
            remarks = written.stamp(remarks)
        return ChangeStep(Action.OTHER, remarks, change=self._read_change(place, written))

    def _read_change(self, place: Place, step: Stamped) -> Change:
        def skill(key: str, name: str) -> SkillRef:
            return naming.read_skill(self._catalogue, (*place, key), name)

        match step:
            case shape.Check():
                ref = skill("check", step.check)
                return partial(_replay_check, step, ref, _read_way(place, step.way))
            case shape.Train():
                return partial(_replay_training, step, skill("train", step.train))
            case shape.Raise():
                record = naming.read_record(self._catalogue, place, step)
                return partial(_replay_raise, step, skill("raise", step.raise_), record)
            case shape.Allot():
                ref = skill("allot", step.allot)
                return partial(experience.allot_bonus_xp, ref=ref, amount=step.xp)
            case shape.Convert():
                weapon = skill("convert", step.convert)
                return partial(experience.convert_to_group, weapon=weapon, amount=step.xp)
            case shape.Refund():
                return partial(_replay_refund, step, skill("for", step.for_))
            case shape.SameDay():
                left = Day(step.was_day, step.was_calendar)
                return partial(days.same_day, left=left, arrived=Day(step.same_day, step.calendar))
            case shape.DayXp():
                ref, day = skill("day_xp", step.day_xp), Day(step.day, step.calendar)
                return lambda sheet: sheet.build.then(days.day_xp(sheet, ref, day))
        assert isinstance(step, shape.DaysUsed)
        entry = days.days_used(skill("days_used", step.days_used), step.days, step.calendar)
        return lambda sheet: sheet.build.then(entry)


def _replay_refund(step: shape.Refund, ref: SkillRef, sheet: Sheet) -> Build:
    check_in_play(sheet)
    line = sheet.line(ref)
    thing = Entry(Skill.kind, line.ref.key, line.ref.detail)
    entry = refund_of(thing, step.note or line.name, step.refund).entry
    return add_refund(sheet, entry, step.refund)


def _read_way(place: Place, typed: str | None) -> str | None:
    if typed is not None and fold_name(typed) not in WAYS:
        ways = list_in_words(filter(None, WAYS.values()), "or")
        raise Unreadable.at((*place, "way"), f"This should be {ways}.")
    return None if typed is None else WAYS[fold_name(typed)]


def _replay_check(step: shape.Check, ref: SkillRef, way: str | None, sheet: Sheet) -> Build:
    day, tried = Day(step.day, step.calendar), _recorded_attempt(step, ref, way, sheet)
    entry = recorded.with_result(checks.open_check(sheet, tried, step.rolls, day), xp=step.xp)
    if step.outcome not in (None, fell := checks.outcome_of(entry)):
        raise Refused("level-range", f"By its dice that check is “{fell}”, not “{step.outcome}”.")
    return sheet.build.then(replace(entry, source=Source.SECRET) if step.unseen else entry)


def _recorded_attempt(step: shape.Check, ref: SkillRef, way: str | None, sheet: Sheet) -> Attempt:
    if step.value is None or step.chance is None:
        tried = prepare_attempt(
            sheet, ref, step.difficulty, way=way, ease=step.ease, zero_g=step.zero_g
        )
        skill = tried.skill if step.value is None else Total.of(Term("recorded", step.value))
        chance = tried.chance if step.chance is None else step.chance
        return replace(tried, skill=skill, chance=chance)
    line = sheet.line(ref)
    return Attempt(
        ref=line.ref,
        way=way or PLAIN,
        skill=Total.of(Term("recorded", step.value)),
        difficulty=step.difficulty,
        zero_g=step.zero_g_difficulty,
        chance=step.chance,
        earns_xp=not line.skill.knowledge,
    )


def _replay_training(step: shape.Train, ref: SkillRef, sheet: Sheet) -> Build:
    entry = record_training(sheet, ref, step.rolls, step.regime).history[-1]
    return sheet.build.then(recorded.with_result(entry, xp=step.xp, chance=step.chance))


def _replay_raise(
    step: shape.Raise, ref: SkillRef, record: recorded.Recorded, sheet: Sheet
) -> Build:
    is_split = (step.from_training, step.from_bonus) != (None, None)
    payment = (step.from_training or 0, step.from_bonus or 0) if is_split else None
    return recorded.raise_in_play(
        sheet, ref, record, spare_training=step.spare_training, payment=payment
    )
