"""The demo's money: an income, a payment, a reward, a fine, and an item that changes hands."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.purses import dealings, income
from campaigns.purses.staff_changes import Gift, Payment, give_things, pay_and_fine
from characters.loading import load_as_staff


def add_dealings(campaign: Campaign) -> None:
    """These are between the first two players' characters."""
    now = timezone.now()
    cast = campaign.approved_characters.exclude(owner=None).order_by("owner")
    ids = list(cast.values_list("pk", flat=True)[:2])
    pair = cast.filter(pk__in=ids)
    if len(ids) < 2:
        return
    pair.update(income_settled_at=now - timedelta(days=31))
    income.pay_owed(campaign, income.work_out_owed(campaign, load_as_staff(pair, None), now), now)
    first, second = ids
    pay_and_fine(
        [Payment(first, 200, "Guarding the ore shipment"), Payment(second, -25, "Docking fine")]
    )
    give_things([Gift(second, "A ticket for the night shuttle")])
    payer, payee = load_as_staff(pair, None)
    dealings.pay(payer, payee, 40, "Six stitches, no questions")
    dealings.hand_over(payee, payer, payee.character.kit_rows[-1].pk)
