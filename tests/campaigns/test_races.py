"""Real requests in real threads. CI runs these on both databases."""

from functools import partial
from uuid import uuid4

import pytest

from campaigns.models import Role
from campaigns.review.snapshots import character_version
from tests.campaigns.rules.changing import brew
from tests.campaigns.team.steps import make_link, use_link
from tests.factories import PASSWORD, CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, redirect_target, run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)

SKILLS = ["Dodge", "Stealth", "Knife", "Bow", "Cooking", "Acting"]


def statuses(responses):
    return sorted(response.status_code for response in responses)


@pytest.mark.parametrize(
    "funds",
    [{"takes": ["Might 5", "Agility 5", "Smarts 5", "Climbing 3"]}, {"xp": 2}],
    ids=["2 CP", "2 XP"],
)
def test_taps_at_once_cannot_overspend(funds):
    character = CharacterFactory(**funds)
    responses = run_concurrently(
        *(partial(Visitor(character.owner).tap, character, s) for s in SKILLS)
    )
    assert statuses(responses) == [200, 200, 422, 422, 422, 422]
    assert sum(Visitor(character.owner).level(character, skill) for skill in SKILLS) == 2


def test_one_purchase_sent_many_times_at_once_is_charged_once():
    character = CharacterFactory(xp=10)
    run_concurrently(*(partial(Visitor(character.owner).tap, character, "Dodge") for _ in range(4)))
    assert Visitor(character.owner).sheet(character).xp.unspent == 9


def test_one_award_sent_many_times_at_once_is_given_once():
    campaign, key = CampaignFactory(), uuid4()
    cast = CharacterFactory.create_batch(3, campaign=campaign, xp=1)
    award = [
        partial(Visitor(campaign.spinner).award, campaign, 3, *cast, once=key) for _ in range(4)
    ]
    assert len(set(map(redirect_target, run_concurrently(*award)))) == 1
    assert [Visitor(c.owner).sheet(c).xp.unspent for c in cast] == [4, 4, 4]


def test_different_awards_at_once_cannot_pass_the_cap():
    campaign = CampaignFactory()
    character = CharacterFactory(campaign=campaign, xp=24)
    run_concurrently(
        *(partial(Visitor(campaign.spinner).award, campaign, 3, character) for _ in range(4))
    )
    xp = Visitor(character.owner).sheet(character).xp
    assert (xp.unspent, xp.forfeited) == (30, 0)


def test_of_two_decisions_at_once_one_stands():
    campaign = CampaignFactory()
    character = CharacterFactory(campaign=campaign, takes=["Curious"])
    staff = [Visitor(campaign.spinner), Visitor(MemberFactory(campaign=campaign, staff=True).user)]
    item = staff[0].entry(character, "Curious")
    verdicts = zip(staff, ("approve", "decline"), strict=True)
    responses = run_concurrently(
        *(partial(s.decide, character, item, v, text="So") for s, v in verdicts)
    )
    assert statuses(responses) == [200, 422]


def test_one_refund_sent_many_times_at_once_is_paid_once():
    campaign = CampaignFactory()
    cast = CharacterFactory.create_batch(3, campaign=campaign, takes=["Big Hero"], xp=1)
    brew(campaign, {"boon": {"big-hero": {"levels": [{"cp": 2}]}}})
    staff = [Visitor(campaign.spinner) for _ in range(4)]
    tickets = [
        t for each in staff[0].get(campaign, "refunds/").context["owed"] for t in each.refunds
    ]
    sent = run_concurrently(
        *(partial(s.post, campaign, "refunds/pay/", refunds=tickets) for s in staff)
    )
    assert all(map(ok, sent))
    assert [Visitor(c.owner).sheet(c).xp.unspent for c in cast] == [4, 4, 4]


def test_a_rebuild_is_granted_and_approved_once_and_loses_no_award_made_meanwhile():
    campaign = CampaignFactory()
    old = CharacterFactory(campaign=campaign, xp=10)
    staff = [Visitor(campaign.spinner) for _ in range(4)]
    run_concurrently(*(partial(s.post, old, "staff/rebuild/", reason="So") for s in staff))
    new, player = old.rebuilds.get(), Visitor(old.owner)
    ok(staff[0].award(campaign, 2, old))
    player.hand_in(new)
    verdict = {"verdict": "approve", "version": character_version(staff[0].load(new))}
    approvals = [partial(s.post, new, "staff/verdict/", **verdict) for s in staff[1:]]
    award, *approved = run_concurrently(partial(staff[0].award, campaign, 3, old), *approvals)
    assert statuses(approved)[1:] == [422, 422]
    earned = 15 if award.status_code == 302 else 12
    assert [player.sheet(each).xp.unspent for each in (old, new)] == [earned, earned]
    assert [player.load(each).character.state for each in (old, new)] == ["retired", "approved"]


@pytest.mark.parametrize("way", ["leave", "demote the other", "remove the other", "delete"])
def test_the_last_two_owners_cannot_both_go(way):
    campaign = CampaignFactory()
    owners = [campaign.members.get(), MemberFactory(campaign=campaign, role=Role.OWNER)]
    MemberFactory(campaign=campaign, staff=True)

    def going(me, other):
        visitor = Visitor(me.user)
        if way == "delete":
            return partial(visitor.client.post, "/accounts/data/delete/", {"password": PASSWORD})
        path = "leave/" if way == "leave" else f"people/{other.pk}/"
        return partial(
            visitor.post, campaign, path, change="remove" if "remove" in way else "staff"
        )

    run_concurrently(going(*owners), going(*reversed(owners)))
    assert campaign.members.filter(role=Role.OWNER).count() == 1


def test_a_password_link_works_for_only_one_of_two_who_open_it():
    campaign = CampaignFactory()
    member = MemberFactory(campaign=campaign)
    link = make_link(Visitor(campaign.spinner), member)
    uses = [partial(use_link, link, f"passphrase number {n}") for n in range(3)]
    assert statuses(run_concurrently(*uses)) == [302, 404, 404]
