"""Taking a history's steps in turn, each through the code that the site's own forms use."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulesapp.engine import replaying, undoing
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.engine.replaying import Action, Step
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases import reversals
from rulesapp.jidian.purchases.creation import with_prices_recorded
from rulesapp.jidian.purchases.shop import UNANSWERED
from rulesapp.jidian.replay.ledger import Ledger
from rulesapp.jidian.replay.recorded import (
    has_a_possible_level,
    judged_entry,
    with_every_skill_level,
)
from rulesapp.jidian.replay.steps import Aim, entry_aimed_at, reversed_in_the_draft, undone_at_once
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.experience import award_xp, with_xp_credited, xp_account
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Pool

# Later rules can refuse a change with these codes, though it was legal when it was made.
MAY_HAVE_CHANGED = frozenset(
    {"withdrawn", "prerequisite", "exclusive", "forbidden-skill", "level-range", "duplicate"}
    | {"attribute-zero", "waiting", *UNANSWERED}
)
# Only the site has these codes. In a file they are all "prerequisite".
SITE_ONLY = ("draft", "finished", "settled", "depended-on")


class Replay(replaying.Replay[Ledger, Sheet]):
    def __init__(
        self,
        book: Rulebook,
        creation: Iterable[Entry],
        steps: Sequence[Step],
        *,
        created_under: HouseRules | None,
        trust_records: bool = True,
        rules_changed: bool = False,
    ) -> None:
        """With no `created_under`, the character is a draft.

        `trust_records` lets a step with a recorded price date from when skills went higher. With
        `rules_changed` it may date from before any other rule too, and stands if it was paid for.
        """
        super().__init__(steps, finished=created_under is not None)
        if created_under is None:
            creation = (replace(entry, paid=None) for entry in creation)
        self.given_book, self.book = book, replace(book, reviewed=False)
        self.first_book = replace(self.book, rules=created_under or book.rules)
        self.records_book = with_every_skill_level(self.book) if trust_records else self.book
        self.rules_changed = rules_changed
        waived = frozenset(entry.detail for entry in self.waivers)
        self.ledger = Ledger(self.records_book, Build(tuple(creation)), waived)
        self.undone_at_once = undone_at_once(self.steps)
        # Only the price of these is checked, since they are taken back in any case.
        self.taken_back = self.undone_at_once | reversed_in_the_draft(self.steps)

    def evaluate(self, build: Build) -> Sheet:
        return evaluate(self.given_book, build)

    def count_steps_in_draft(self) -> int:
        has_a_pool = any(step.action == Action.SET_OPENING_POOL for step in self.steps)
        return len(self.steps) if has_a_pool else 0

    def code_in_a_file(self, code: str) -> str:
        if code == "waiting":
            return "duplicate"
        return "prerequisite" if code in SITE_ONLY else code

    def take_own_step(self, step: Step) -> None:
        rules = self.book.rules
        if step.action == Action.AWARD:
            self.add(step, award_xp(rules, self.ledger.summary, step.amount).history[-1])
        elif step.action == Action.REFUND:
            refunded = with_xp_credited(rules, self.ledger.summary, step.entry, step.amount)
            self.add(step, refunded.history[-1])
        else:
            self._take_change(step)

    def add(self, step: Step, entry: Entry) -> Entry:
        if step.forfeited is not None:
            entry = replace(entry, forfeited=step.forfeited)
        if entry.forfeited > (most := self._most_forfeitable(step, entry)):
            message = f"{entry.forfeited} XP can't be forfeited out of {most}."
            raise Refused("xp-overspent", message)
        return super().add(step, entry)

    def _most_forfeitable(self, step: Step, entry: Entry) -> int:
        if step.action == Action.AWARD and not step.amount:
            # An award of 0 records what a lower cap took when the character joined a campaign.
            return xp_account(self.book.rules, self.ledger.summary).available
        return max(0, -(entry.paid or 0))

    def end_creation(self, step: Step) -> None:
        draft = evaluate(self.first_book, self.ledger.build)
        excused = evaluate(draft.book, draft.build.then(*self.waivers))
        choices = (entry for entry in draft.build.creation if entry.key)
        is_trusted = self.rules_changed and all(map(self._is_trusted, choices))
        if not self.is_carried_over:
            self.creation_problems = list(excused.cp.problems()) if is_trusted else excused.problems
        finished = with_prices_recorded(draft)
        self.ledger.restart_from(finished)
        for carried in finished.added_since(draft.build):
            try:
                self.add(step, carried)
            except Refused:
                # Creation has ended all the same, so the pool must not be left behind.
                self.add(replace(step, forfeited=None), carried)
                raise

    def _take_change(self, step: Step) -> None:
        choice = entry_aimed_at(self.ledger.held, step)
        sheet = self.ledger.sheet(self.book if choice.paid is None else self.records_book)
        is_loss, only_price = step.action == Aim.LOSE, choice.id in self.taken_back
        try:
            entry = judged_entry(sheet, choice, is_loss=is_loss, only_price=only_price)
        except Refused as refusal:
            if refusal.problem.code not in MAY_HAVE_CHANGED or not self._is_trusted(choice):
                raise
            entry = judged_entry(sheet, choice, is_loss=is_loss, only_price=True)
        entry = self.add(step, entry)
        if entry.counts and not entry.waits and entry.id not in self.undone_at_once:
            self.ledger.apply(entry)

    def _is_trusted(self, change: Entry) -> bool:
        """Whether it may date from other rules, and so is not held to these."""
        return self.rules_changed and change.paid is not None and has_a_possible_level(change)

    def reverse(self, step: Step, target: Entry | None) -> None:
        if target is None:
            return  # The target's own step was refused, which is already a problem.
        ledger = self.ledger
        if target.id not in ledger.in_force or not undoing.is_reversible(target):
            raise undoing.not_in_force_refusal()
        sheet = ledger.sheet(self.records_book)
        leaves_a_trace = target.id not in self.undone_at_once
        is_credit = target.kind in reversals.CREDITS
        undone_in_draft = target.id in self.taken_back and target.pool == Pool.OPENING
        if leaves_a_trace and not undone_in_draft and (is_credit or not self._is_trusted(target)):
            reversals.check_unused(sheet, target, ledger.possible_dependents(target))
            if not is_credit:
                reversals.check_still_legal(sheet, ledger.held_without(target))
        after = reversals.with_reversal(sheet, target, source=step.entry.source)
        # A reversal keeps the note of what it reverses.
        self.add(replace(step, entry=replace(step.entry, note="")), after.history[-1])
        if leaves_a_trace and not is_credit:
            ledger.take_back(target)
