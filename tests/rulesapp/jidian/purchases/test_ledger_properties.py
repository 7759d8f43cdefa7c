"""Whatever happens in play, in whatever order, the history adds up."""

from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rulesapp.engine.builds import Status
from rulesapp.engine.problems import Refused
from rulesapp.jidian.purchases.levelling import STEPPED, Levelling
from rulesapp.jidian.purchases.reversals import undoable_entry
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.terms import Pool
from rulesapp.jidian.wording import describe_entry
from tests.rulesapp.jidian.characters import draft
from tests.rulesapp.jidian.strategies import choices


class Ledger(RuleBasedStateMachine):
    @initialize(
        choices=st.lists(choices, max_size=6),
        pool=st.sampled_from([0, 20, 60]),
        purchases=st.lists(choices, max_size=3),
        reviewed=st.booleans(),
    )
    def create(self, choices, pool, purchases, reviewed):
        character = draft()
        for choice in choices:
            with suppress(Refused):
                changed = character.take(choice)
                character = changed if changed.sheet.legal else character
        character = character.opening_pool(pool)
        for choice in purchases:
            with suppress(Refused):
                character = character.buy(choice)
        self.character = character.finish().under(reviewed=reviewed)
        self.cp = self.character.sheet.cp

    @rule(amount=st.integers(0, 35))
    def award(self, amount):
        before = self.character.sheet.xp.unspent
        self.character = self.character.award(amount)
        assert self.character.sheet.xp.unspent == min(30, before + amount)

    @rule(candidates=st.lists(choices, min_size=1, max_size=3))
    def buy_or_request(self, candidates):
        for drawn in candidates:
            before = self.character
            choice = (
                replace(drawn, level=before.level(drawn) + 1) if drawn.kind in STEPPED else drawn
            )
            price = Levelling(before.sheet).offer(choice).price
            with suppress(Refused):
                self.character = before.buy(choice)
            if self.character.build != before.build:
                assert before.sheet.xp.available - self.character.sheet.xp.available == price
                assert self.character.last.waits or self.character.level(choice) == choice.level

    @rule(choice=choices)
    def grant_or_revoke(self, choice):
        before = self.character.sheet.xp
        with suppress(Refused):
            self.character = self.character.grant(choice)
        assert self.character.sheet.xp == before

    @precondition(lambda self: self.character.build.requests)
    @rule(data=st.data(), ending=st.sampled_from(["approve", "decline", "withdraw"]))
    def settle(self, data, ending):
        requests = self.character.build.requests
        request = requests[data.draw(st.integers(0, len(requests) - 1))]
        self.character = getattr(self.character, ending)(request)

    @precondition(lambda self: undoable_entry(self.character.build))
    @rule()
    def undo(self):
        before = self.character
        paid = undoable_entry(before.build).paid
        with suppress(Refused):
            self.character = before.undo()
            assert self.character.sheet.xp.spent == before.sheet.xp.spent - paid

    @precondition(lambda self: self.character.build.history)
    @rule(data=st.data())
    def reverse(self, data):
        history = self.character.build.history
        entry = history[data.draw(st.integers(0, len(history) - 1))]
        with suppress(Refused):
            self.character = self.character.reverse(entry)

    @invariant()
    def the_history_adds_up(self):
        xp = self.character.sheet.xp
        assert xp.awarded - xp.forfeited - xp.spent == xp.unspent == xp.balance.value
        assert 0 <= xp.reserved <= xp.unspent <= 30
        assert self.character.sheet.cp == self.cp

    @invariant()
    def the_running_balance_stays_under_the_cap_and_ends_at_the_total(self):
        history = self.character.build.history
        changes = (e.credit for e in history if e.status == Status.APPROVED and e.pool == Pool.XP)
        balances = list(accumulate(changes, initial=0))
        assert all(0 <= balance <= 30 for balance in balances)
        assert balances[-1] == self.character.sheet.xp.unspent
        assert all(describe_entry(self.character.book, entry) for entry in history)

    @invariant()
    def the_holdings_stay_legal(self):
        assert legality.find_problems(self.character.sheet.held) == []


TestLedger = Ledger.TestCase
TestLedger.settings = settings(stateful_step_count=30)
