"""Taking a history's steps in turn, each through the code that the site's own forms use."""

from collections.abc import Sequence
from dataclasses import replace

from rulesapp import undoing
from rulesapp.builds import Build, Entry
from rulesapp.experience import set_opening_pool
from rulesapp.jidian import reversals
from rulesapp.jidian.creation import closed
from rulesapp.jidian.experience import award, credited, experience
from rulesapp.jidian.holdings import HELD_KINDS
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.ledger import Ledger
from rulesapp.jidian.recorded import has_a_possible_level, judged, with_every_skill_level
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import evaluate
from rulesapp.jidian.shop import UNANSWERED
from rulesapp.jidian.steps import Action, Step, aimed, reversed_in_the_draft, undone_at_once
from rulesapp.jidian.terms import Pool
from rulesapp.problems import Problem, Refused

# What a change that was legal when it was made can be refused for, under later rules.
MAY_HAVE_CHANGED = frozenset(
    {"withdrawn", "prerequisite", "exclusive", "forbidden-skill", "level-range", "duplicate"}
    | {"attribute-zero", "waiting", *UNANSWERED}
)


class Rerun:
    def __init__(
        self,
        book: Rulebook,
        draft: Build,
        steps: Sequence[Step],
        *,
        created_under: HouseRules | None,
        trust_records: bool,
        rules_changed: bool,
    ) -> None:
        self.book = replace(book, reviewed=False)
        self.records_book = with_every_skill_level(self.book) if trust_records else self.book
        self.created_under = created_under
        self.creation_problems: list[Problem] = []
        self.rules_changed = rules_changed
        # An exception covers the whole file, which doesn't say when a draft's choices were made.
        self.waivers = [s.entry for s in steps if s.action == Action.WAIVE and s.entry.level]
        self.ledger = Ledger(self.records_book, draft, frozenset(e.detail for e in self.waivers))
        self.traceless = undone_at_once(steps)
        self.moot = self.traceless | reversed_in_the_draft(steps)

    def take(self, step: Step) -> None:
        """A step that is refused changes nothing."""
        match step.action:
            case Action.END_CREATION:
                self._end_creation(step)
            case Action.AWARD:
                after = award(self.book.rules, self.ledger.summary, step.amount)
                self._add(step, after.history[-1])
            case Action.REFUND:
                after = credited(self.book.rules, self.ledger.summary, step.entry, step.amount)
                self._add(step, after.history[-1])
            case Action.WAIVE:
                self.ledger.add(step.entry)
            case Action.SET_OPENING_POOL:
                before = self.ledger.summary
                if (after := set_opening_pool(before, step.amount)) is not before:
                    self._add(step, after.history[-1])
            case Action.REVERSE:
                # If it isn't there it was refused, and that is the one fault.
                if target := self.ledger.by_id.get(step.entry.reverses):
                    self._reverse(step, target)
            case _:
                self._change(step)

    def _add(self, step: Step, entry: Entry) -> Entry:
        given = step.entry
        entry = replace(
            entry,
            id=given.id,
            reason=given.reason,
            dated=given.dated,
            note=entry.note if entry.kind in HELD_KINDS or entry.reverses else given.note,
            forfeited=entry.forfeited if step.forfeited is None else step.forfeited,
        )
        if entry.forfeited > (at_stake := self._at_stake(step, entry)):
            message = f"{entry.forfeited} XP can't be forfeited out of {at_stake}."
            raise Refused("xp-overspent", message)
        self.ledger.add(entry)
        return entry

    def _at_stake(self, step: Step, entry: Entry) -> int:
        if step.action == Action.AWARD and not step.amount:
            # What a lower cap took from the balance, when the character joined a campaign.
            return experience(self.book.rules, self.ledger.summary).available
        return max(0, -(entry.paid or 0))

    def _end_creation(self, step: Step) -> None:
        if self.created_under is None or self.ledger.summary.finished:
            raise Refused("finished", "Creation has already ended.")
        draft = evaluate(replace(self.book, rules=self.created_under), self.ledger.build)
        excused = evaluate(draft.book, draft.build.then(*self.waivers))
        choices = (entry for entry in draft.build.creation if entry.key)
        stands = self.rules_changed and all(map(self._stands, choices))
        self.creation_problems = list(excused.cp.problems()) if stands else excused.problems
        finished = closed(draft)
        self.ledger.stand_on(finished)
        for carried in finished.history[len(draft.build.history) :]:
            try:
                self._add(step, carried)
            except Refused:
                # Creation has ended all the same, so the pool must not be left behind.
                self._add(replace(step, forfeited=None), carried)
                raise

    def _change(self, step: Step) -> None:
        want = aimed(self.ledger.held, step)
        sheet = self.ledger.sheet(self.book if want.paid is None else self.records_book)
        is_loss, is_moot = step.action == Action.LOSE, want.id in self.moot
        try:
            entry = judged(sheet, want, is_loss=is_loss, is_moot=is_moot)
        except Refused as refusal:
            if refusal.problem.code not in MAY_HAVE_CHANGED or not self._stands(want):
                raise
            entry = judged(sheet, want, is_loss=is_loss, is_moot=True)
        entry = self._add(step, entry)
        if entry.counts and not entry.waits and entry.id not in self.traceless:
            self.ledger.apply(entry)

    def _stands(self, change: Entry) -> bool:
        return self.rules_changed and change.paid is not None and has_a_possible_level(change)

    def _reverse(self, step: Step, target: Entry) -> None:
        ledger = self.ledger
        if target not in ledger.standing or not reversals.reversible(Build(history=(target,))):
            raise undoing.not_in_force()
        sheet, leaves_a_trace = ledger.sheet(self.records_book), target.id not in self.traceless
        is_credit = target.kind in reversals.CREDITS
        if leaves_a_trace and not (target.id in self.moot and target.pool == Pool.OPENING):
            if is_credit or not self._stands(target):
                reversals.check_unused(sheet, target, ledger.may_depend_on(target))
            if not (is_credit or self._stands(target)):
                reversals.check_still_legal(sheet, ledger.held_without(target))
        after = reversals.with_reversal(sheet, target, source=step.entry.source)
        self._add(step, after.history[-1])
        if leaves_a_trace and not is_credit:
            ledger.take_back(target)
