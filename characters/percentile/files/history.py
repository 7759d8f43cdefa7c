"""Reading a file's history into steps for the engine. Every name is checked before any is taken."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from uuid import UUID, uuid4

from characters.files.errors import Unreadable
from characters.files.shape import Making, Stamped, Waiver
from characters.files.shape import Step as Labelled
from characters.files.steps import earlier, labelled, read_waiver, remarked
from characters.percentile.files import naming, shape
from rulesapp import undoing
from rulesapp.builds import Build, Entry, Source
from rulesapp.catalogues import Place
from rulesapp.days import Day
from rulesapp.experience import set_opening_pool
from rulesapp.misfits import where
from rulesapp.names import fold, listed
from rulesapp.percentile import checks, days, experience, recorded
from rulesapp.percentile.attempts import Attempt, attempt
from rulesapp.percentile.catalogue import Catalogue
from rulesapp.percentile.chances import IN_A_SUIT, PLAIN, UPKEEP
from rulesapp.percentile.ledger import Change, Ledger
from rulesapp.percentile.refunds import refund
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import Sheet, check_in_play
from rulesapp.percentile.specs import Skill
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef
from rulesapp.percentile.training import train
from rulesapp.percentile.waivable import waivable
from rulesapp.problems import Problem, Refused
from rulesapp.refunds import refund_of
from rulesapp.totals import Term, Total

# The entries that a step adds to the history so far.
Action = Callable[[Ledger], Sequence[Entry]]
WAYS = {fold(way): way for way in (PLAIN, IN_A_SUIT, UPKEEP, *ATTRIBUTES)}


class History:
    def __init__(self, catalogue: Catalogue, written: Sequence[Stamped]) -> None:
        self._catalogue, self._written = catalogue, written
        self._waivable = {rule.id: rule.words for rule in waivable(Rulebook(catalogue))}
        self.made: dict[UUID, Making] = {}
        self.problems: list[Problem] = []
        self._labels: dict[str, int] = {}
        # The first entry of each step that was taken, by the step's index.
        self._taken: dict[int, Entry] = {}
        self._actions: list[Action] = []
        for index, step in enumerate(written):
            self._actions.append(self._action(("history", index), step))
            if isinstance(step, Labelled):
                labelled(("history", index), step.id, index, self._labels)

    def take(self, start: Sheet, indices: range) -> Build:
        """The build after these steps. One that is refused is left out, and is a problem."""
        ledger = Ledger(start)
        for index in indices:
            try:
                ledger.add(self.stamped(index, self._actions[index](ledger)))
            except Refused as refusal:
                message = f"{where(('history', index))}: {refusal}"
                self.problems.append(Problem(refusal.problem.code, message))
        return ledger.build

    def stamped(self, index: int, added: Sequence[Entry]) -> list[Entry]:
        """The entries that a step added, each with an id and the step's remarks."""
        step, stamped = self._written[index], []
        for entry in added:
            self.made[entry_id := uuid4()] = step.made
            stamped.append(replace(remarked(entry, step), id=entry_id))
            self._taken.setdefault(index, stamped[0])
        return stamped

    def _action(self, place: Place, step: Stamped) -> Action:
        match step:
            case shape.Undo():
                index = earlier((*place, "undo"), step.undo, self._labels)
                return lambda ledger: ledger.undoing(self._entry_of(index))
            case shape.Reverse():
                index = earlier((*place, "reverse"), step.reverse, self._labels)
                # A history that records each check's xp also records who earned the day's instead.
                check = self._written[index]
                is_typed = isinstance(check, shape.Check) and check.xp is None
                reverse = partial(Ledger.reversing, free_dice=step.free_dice, settles_day=is_typed)
                return lambda ledger: reverse(ledger, self._entry_of(index))
        return partial(Ledger.entries_of, change=self._read(place, step))

    def _entry_of(self, index: int) -> Entry:
        if index not in self._taken:
            raise undoing.not_in_force()
        return self._taken[index]

    def _read(self, place: Place, step: Stamped) -> Change:
        def skill(key: str, name: str) -> SkillRef:
            return naming.skill(self._catalogue, (*place, key), name)

        match step:
            case shape.Check():
                return partial(_check, step, skill("check", step.check), _way(place, step.way))
            case shape.Train():
                return partial(_train, step, skill("train", step.train))
            case shape.Raise():
                record = naming.record(self._catalogue, place, step)
                return partial(_raise, step, skill("raise", step.raise_), record)
            case shape.Allot():
                return partial(experience.allot, ref=skill("allot", step.allot), amount=step.xp)
            case shape.Convert():
                weapon = skill("convert", step.convert)
                return partial(experience.convert, weapon=weapon, amount=step.xp)
            case shape.Refund():
                return partial(_refund, step, skill("for", step.for_))
            case shape.DayXp() | shape.SameDay() | shape.DaysUsed():
                return self._read_about_a_day(place, step)
        return self._read_from_staff(place, step)

    def _read_about_a_day(
        self, place: Place, step: shape.DayXp | shape.SameDay | shape.DaysUsed
    ) -> Change:
        if isinstance(step, shape.SameDay):
            left, arrived = Day(step.was_day, step.was_calendar), Day(step.same_day, step.calendar)
            return partial(days.same_day, left=left, arrived=arrived)
        if isinstance(step, shape.DayXp):
            ref = naming.skill(self._catalogue, (*place, "day_xp"), step.day_xp)
            day = Day(step.day, step.calendar)
            return lambda sheet: sheet.build.then(days.day_xp(sheet, ref, day))
        ref = naming.skill(self._catalogue, (*place, "days_used"), step.days_used)
        entry = days.days_used(ref, step.days, step.calendar)
        return lambda sheet: sheet.build.then(entry)

    def _read_from_staff(self, place: Place, step: Stamped) -> Change:
        match step:
            case shape.Award():
                return partial(experience.award, amount=step.award)
            case Waiver():
                entry = read_waiver(place, step, self._waivable)
                return lambda sheet: sheet.build.then(entry)
            case shape.OpeningPool(opening_pool=amount):
                return lambda sheet: set_opening_pool(sheet.build, amount)
            case shape.EndCreation(end_creation=False):
                raise Unreadable.at((*place, "end_creation"), "This can only be true.")
        return _end_again


def _end_again(sheet: Sheet) -> Build:
    """The first such step is never taken: it only says where the draft's steps stop."""
    raise Refused("finished", "Creation has ended already.")


def _refund(step: shape.Refund, ref: SkillRef, sheet: Sheet) -> Build:
    check_in_play(sheet)
    line = sheet.line(ref)
    thing = Entry(Skill.kind, line.ref.key, line.ref.detail)
    return refund(sheet, refund_of(thing, step.note or line.name, step.refund).entry, step.refund)


def _way(place: Place, typed: str | None) -> str | None:
    if typed is not None and fold(typed) not in WAYS:
        ways = listed(filter(None, WAYS.values()), "or")
        raise Unreadable.at((*place, "way"), f"This should be {ways}.")
    return None if typed is None else WAYS[fold(typed)]


def _check(step: shape.Check, ref: SkillRef, way: str | None, sheet: Sheet) -> Build:
    day, tried = Day(step.day, step.calendar), _attempt(step, ref, way, sheet)
    entry = recorded.with_result(checks.open_check(sheet, tried, step.rolls, day), xp=step.xp)
    if step.outcome not in (None, fell := checks.outcome_of(entry)):
        raise Refused("level-range", f"By its dice that check is “{fell}”, not “{step.outcome}”.")
    return sheet.build.then(replace(entry, source=Source.SECRET) if step.unseen else entry)


def _attempt(step: shape.Check, ref: SkillRef, way: str | None, sheet: Sheet) -> Attempt:
    if step.value is None or step.chance is None:
        tried = attempt(sheet, ref, step.difficulty, way=way, ease=step.ease, zero_g=step.zero_g)
        skill = tried.skill if step.value is None else Total.of(Term("recorded", step.value))
        return replace(
            tried, skill=skill, chance=tried.chance if step.chance is None else step.chance
        )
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


def _train(step: shape.Train, ref: SkillRef, sheet: Sheet) -> Build:
    entry = train(sheet, ref, step.rolls, step.regime).history[-1]
    return sheet.build.then(recorded.with_result(entry, xp=step.xp, chance=step.chance))


def _raise(step: shape.Raise, ref: SkillRef, record: recorded.Recorded, sheet: Sheet) -> Build:
    is_split = (step.from_training, step.from_bonus) != (None, None)
    payment = (step.from_training or 0, step.from_bonus or 0) if is_split else None
    return recorded.in_play(sheet, ref, record, spare_training=step.spare_training, payment=payment)
