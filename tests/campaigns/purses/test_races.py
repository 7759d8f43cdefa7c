"""Real requests in real threads. CI runs these on both databases."""

from functools import partial
from uuid import uuid4

import pytest

from campaigns.purses.income import pay_income_due
from characters.models import Character
from characters.models.play import KitRow
from tests.campaigns.purses.steps import (
    GUN,
    add,
    approved,
    balances,
    hand_over,
    pay,
    reverse,
    staff_pay,
)
from tests.campaigns.purses.test_income import ago
from tests.campaigns.test_races import statuses
from tests.factories import MemberFactory
from tests.visitors import Visitor, ok, run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)


def test_payments_and_spending_at_once_cannot_overdraw(ada, bo):
    paying = [partial(pay, ada, bo, 300, by=Visitor(ada.owner)) for _ in range(3)]
    spend = [
        partial(Visitor(ada.owner).post, ada, "play/mark/", kind="pay", amount=300) for _ in "ab"
    ]
    responses = run_concurrently(*paying, *spend)
    assert statuses(responses).count(422) == 3
    assert balances(ada, bo) == [150, 750 + 300 * (3 - statuses(responses[:3]).count(422))]


def test_a_ring_of_payments_with_a_fine_and_two_servers_income_adds_up(campaign, spinner, ada, bo):
    cy = approved(campaign, "Cy")
    Character.objects.update(income_settled_at=ago(months=1))
    pairs = [(ada, bo), (bo, ada), (bo, cy), (cy, bo), (cy, ada), (ada, cy)]
    paying = [partial(pay, *pair, 10, by=Visitor(pair[0].owner), once=uuid4()) for pair in pairs]
    fine = partial(staff_pay, spinner, campaign, -5, bo)
    *responses, _, _ = run_concurrently(*paying, fine, pay_income_due, pay_income_due)
    assert all(map(ok, responses))
    pay_income_due()
    assert balances(ada, bo, cy) == [825, 820, 825]


def test_a_payment_reversed_from_both_ends_at_once_is_reversed_once(campaign, ada, bo):
    ok(pay(ada, bo, 100))
    colleague = MemberFactory(campaign=campaign, staff=True).user
    ends = zip((campaign.spinner, colleague), (ada, bo), strict=True)
    run_concurrently(*(partial(reverse, Visitor(u), each, each.marks.last()) for u, each in ends))
    assert balances(ada, bo) == [750, 750]


def test_an_item_handed_to_two_at_once_goes_to_one(campaign, ada, bo):
    gun, others = add(ada, GUN), (bo, approved(campaign, "Cy"))
    giving = (partial(hand_over, ada, each, gun, by=Visitor(ada.owner)) for each in others)
    assert statuses(run_concurrently(*giving)).count(422) == 1
    assert KitRow.objects.get().character in others
