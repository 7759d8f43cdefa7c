"""Making a character again from what a file says: its draft, then each step of its history."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulesapp.engine import replaying, undoing
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.engine.replaying import Action, Step
from rulesapp.percentile.purchases.creation import with_prices_recorded
from rulesapp.percentile.purchases.experience import award_bonus_xp
from rulesapp.percentile.replay.ledger import Change, Ledger
from rulesapp.percentile.result_types import with_die
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.terms import ATTRIBUTES, TOP_PERCENT, Kind, SkillRef

# Every raise gains at least 1, so this many are past the top of any skill.
TOO_MANY_RAISES = TOP_PERCENT + 1

# One raise: its total, its faces, or None for the expected value.
Roll = int | Sequence[int] | None

# Any other refusal comes to "prerequisite" in a file.
CODES = {
    "xp-overspent": "xp-overspent",
    "level-range": "level-range",
    "roll-missing": "level-range",
}


def typed_draft(
    book: Rulebook,
    attributes: Mapping[str, int],
    native_languages: Iterable[str] = (),
    skills: Mapping[SkillRef, int | Sequence[Roll]] | None = None,
) -> Build:
    """A draft as a file gives it, unjudged: its sheet lists what is wrong with it."""
    catalogue = book.catalogue
    natives = dict.fromkeys(catalogue.ref(catalogue.language.key, n) for n in native_languages)
    entries = [Entry(Kind.ATTRIBUTE, name, level=attributes[name]) for name in ATTRIBUTES]
    entries += [Entry(Kind.NATIVE, ref.key, ref.detail) for ref in natives]
    for ref, raises in (skills or {}).items():
        entries += _typed_raises(book, ref, raises)
    draft = evaluate(book, Build(tuple(entries)))
    dice = {each.entry: each.die for made in draft.bought.values() for each in made}
    return Build(tuple(with_die(e, dice[e]) if e.dice else e for e in entries))


def _typed_raises(book: Rulebook, ref: SkillRef, raises: int | Sequence[Roll]) -> Iterator[Entry]:
    if isinstance(raises, int):
        if raises < 0:
            raise Refused("level-range", f"{book.catalogue.name(ref)} can't have {raises} raises.")
        raises = [None] * min(raises, TOO_MANY_RAISES)
    for number, roll in enumerate(raises[:TOO_MANY_RAISES], 1):
        dice = (roll,) if isinstance(roll, int) else tuple(roll or ())
        yield Entry(Kind.RAISE, ref.key, ref.detail, number, dice=dice)


@dataclass(frozen=True, kw_only=True)
class ChangeStep(Step):
    change: Change


@dataclass(frozen=True, kw_only=True)
class StaffReversalStep(Step):
    free_dice: bool
    settles_day: bool


class Replay(replaying.Replay[Ledger, Sheet]):
    def __init__(
        self, draft: Sheet, steps: Sequence[Step], *, book: Rulebook, finished: bool
    ) -> None:
        """The draft is under the rules of creation, and `book` has today's."""
        super().__init__(steps, finished=finished)
        self.first_book, self.book = draft.book, book
        self.ledger = Ledger(draft)

    def evaluate(self, build: Build) -> Sheet:
        return evaluate(self.book, build)

    def steps_in_draft(self) -> int:
        pools = (n for n, s in enumerate(self.steps, 1) if s.action == Action.SET_OPENING_POOL)
        return max(pools, default=0)

    def code_in_a_file(self, code: str) -> str:
        return CODES.get(code, "prerequisite")

    def take_own_step(self, step: Step) -> None:
        change = (
            step.change
            if isinstance(step, ChangeStep)
            else partial(award_bonus_xp, amount=step.amount)
        )
        for entry in self.ledger.entries_of(change):
            self.add(step, entry)

    def end_creation(self, step: Step) -> None:
        draft = evaluate(self.first_book, self.ledger.build)
        self.creation_problems = evaluate(draft.book, draft.build.then(*self.waivers)).problems
        finished = with_prices_recorded(draft)
        in_play = Rulebook(self.first_book.catalogue, self.book.rules)
        self.ledger = Ledger(evaluate(in_play, replace(finished, history=draft.build.history)))
        for carried in finished.added_since(draft.build):
            self.add(step, carried)

    def reverse(self, step: Step, target: Entry | None) -> None:
        if target is None:
            raise undoing.not_in_force()
        if isinstance(step, StaffReversalStep):
            added = self.ledger.reversing(
                target, free_dice=step.free_dice, settles_day=step.settles_day
            )
        else:
            added = self.ledger.undoing(target)
        for entry in added:
            self.add(step, entry)
