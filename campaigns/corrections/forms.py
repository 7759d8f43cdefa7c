"""The forms for an exception and for refunds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any

from django import forms

from campaigns.awards.giving import losses_to_cap
from campaigns.corrections.refunds import OwedRefunds, RefundsOwed, pay_refunds
from campaigns.long_work import BatchForm
from campaigns.models import Member
from characters import limits
from characters.confirming import Consequence
from characters.forms import LineField
from characters.loading import LoadedCharacter
from rulesapp.engine.waivers import waived_rules

BROKEN_NOW = "It breaks these now"
# Each is an entry, and writing more at once would keep every player waiting.
MOST_REFUNDS = 2_000


class WaiverForm(forms.Form):
    rule = forms.ChoiceField(
        label="What to allow",
        error_messages={
            "required": "Choose what to allow.",
            "invalid_choice": "The rules have changed, and that one is gone. Choose again.",
        },
    )
    reason = LineField(
        label="Reason", help_text="It shows on the sheet and on paper.", max_length=limits.REASON
    )

    def __init__(self, data: Any, *, loaded: LoadedCharacter) -> None:
        super().__init__(data, auto_id="waiver-%s")
        sheet = loaded.sheet
        self.rules = {rule.id: rule for rule in loaded.engine.waivable_rules(sheet)}
        broken = {problem.rule for problem in sheet.problems + sheet.notices}
        # A bound form accepts a rule that is already waived, since a request may be sent twice.
        hidden = frozenset() if self.is_bound else waived_rules(loaded.build)
        offered = [rule for rule in self.rules.values() if rule.id not in hidden]
        by_heading = groupby(
            sorted(offered, key=lambda rule: rule.id not in broken),
            key=lambda rule: BROKEN_NOW if rule.id in broken else rule.heading,
        )
        groups = [(heading, [(r.id, r.words) for r in rules]) for heading, rules in by_heading]
        field = self.fields["rule"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose…"), *groups]


class RefundForm(BatchForm):
    """A refund no longer due is skipped."""

    refunds = forms.Field(
        label="Refunds",
        widget=forms.MultipleHiddenInput,
        error_messages={"required": "Tick at least one."},
    )
    reason = LineField(label="Reason (optional)", max_length=limits.REASON, required=False)

    due: list[OwedRefunds]
    # This many characters were ticked, and must wait for another payment.
    left_waiting = 0

    def __init__(self, data: Any, *, member: Member) -> None:
        super().__init__(data)
        self.member = member

    @property
    def tickets(self) -> set[str]:
        """A long list sends all the tickets of one character as one value."""
        return {ticket for value in self.cleaned_data["refunds"] for ticket in value.split()}

    @cached_property
    def _owed(self) -> RefundsOwed:
        return RefundsOwed(self.member, only=self.tickets, reason=self.cleaned_data["reason"])

    def consequences(self) -> Iterator[Consequence]:
        owed = self._owed.load(lock=self.locking)
        before_each = accumulate((len(each.refunds) for each in owed), initial=0)
        self.due = [each for each, n in zip(owed, before_each, strict=False) if n < MOST_REFUNDS]
        self.left_waiting = len(owed) - len(self.due)
        if lost := losses_to_cap([each.share for each in self.due]):
            message = f"Nothing is refunded yet. {lost.message} Untick them to refund later."
            yield replace(lost, message=message, button="Refund, with these losses")

    def save(self) -> list[OwedRefunds]:
        pay_refunds(self.due, by=self.member)
        return self.due
