"""Making a character again from what a file says: its draft, then each step of its history."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rulesapp.engine import replaying, undoing
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.replaying import Action, Step
from rulesapp.percentile.purchases.creation import with_prices_recorded
from rulesapp.percentile.purchases.experience import award_bonus_xp
from rulesapp.percentile.replay.ledger import Ledger
from rulesapp.percentile.replay.recorded import Recorded, die_faces, raises_at_creation
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet, evaluate
from rulesapp.percentile.terms import ATTRIBUTES, TOP_PERCENT, Kind, SkillRef

# Every raise gains at least 1, so this many are past the top of any skill.
TOO_MANY_RAISES = TOP_PERCENT + 1

# It adds to the history. It must go by the sheet's numbers, since the sheet lists no history.
Change = Callable[[Sheet], Build]


def typed_draft(
    book: Rulebook,
    attributes: Mapping[str, int],
    native_languages: Iterable[str] = (),
    skills: Mapping[SkillRef, int | Sequence[int | Sequence[int] | None]] | None = None,
) -> Build:
    """An unjudged draft, whose sheet lists what is wrong with it.

    A skill has a number of raises, or a roll for each. None stands for the expected value.
    """
    catalogue = book.catalogue
    natives = dict.fromkeys(catalogue.ref(catalogue.language.key, n) for n in native_languages)
    entries = [Entry(Kind.ATTRIBUTE, name, level=attributes[name]) for name in ATTRIBUTES]
    entries += [Entry(Kind.NATIVE, ref.key, ref.detail) for ref in natives]
    for ref, raises in (skills or {}).items():
        rolls = [None] * min(raises, TOO_MANY_RAISES) if isinstance(raises, int) else raises
        base = book.base(ref, attributes, native=ref in natives).value
        made, _ = raises_at_creation(book, ref, base, (Recorded(die_faces(r)) for r in rolls))
        entries += made
    return Build(tuple(entries))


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

    def count_steps_in_draft(self) -> int:
        pools = (n for n, s in enumerate(self.steps, 1) if s.action == Action.SET_OPENING_POOL)
        return max(pools, default=0)

    def code_in_a_file(self, code: str) -> str:
        if code == "roll-missing":
            return "level-range"
        return code if code in ("xp-overspent", "level-range") else "prerequisite"

    def take_own_step(self, step: Step) -> None:
        sheet = self.ledger.sheet()
        if isinstance(step, ChangeStep):
            after = step.change(sheet)
        else:
            after = award_bonus_xp(sheet, step.amount)
        for entry in after.added_since(sheet.build):
            self.add(step, entry)

    def end_creation(self, step: Step) -> None:
        draft = evaluate(self.first_book, self.ledger.build)
        if not self.is_carried_over:
            self.creation_problems = evaluate(draft.book, draft.build.then(*self.waivers)).problems
        finished = with_prices_recorded(draft)
        in_play = Rulebook(self.first_book.catalogue, self.book.rules)
        self.ledger = Ledger(evaluate(in_play, replace(finished, history=draft.build.history)))
        for carried in finished.added_since(draft.build):
            self.add(step, carried)

    def reverse(self, step: Step, target: Entry | None) -> None:
        if target is None:
            raise undoing.not_in_force_refusal()
        if isinstance(step, StaffReversalStep):
            added = self.ledger.entries_to_reverse(
                target, free_dice=step.free_dice, settles_day=step.settles_day
            )
        else:
            added = self.ledger.entries_to_undo(target)
        for entry in added:
            self.add(step, entry)
