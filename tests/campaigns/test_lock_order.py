"""Pairs of requests that lock the same rows. Only PostgreSQL could deadlock on them."""

import time
from functools import partial
from itertools import combinations
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.review.snapshots import character_version
from tests.campaigns.corrections.test_rebuilds import grant_rebuild
from tests.campaigns.members.test_parting import claim_link, delete, opens
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)

REQUESTS = [
    "approve the rebuild",
    "call it off",
    "award",
    "remove the player",
    "take the old sheet out",
    "claim",
    "delete the player",
    "delete staff",
]


def requests():
    campaign = CampaignFactory()
    old, other = CharacterFactory.create_batch(2, campaign=campaign, xp=3)
    npc = CharacterFactory(campaign=campaign, owner=None)
    first, second, third, fourth = (
        Visitor(MemberFactory(campaign=campaign, staff=True).user) for _ in range(4)
    )
    new, member = grant_rebuild(first, old), campaign.members.get(user=old.owner)
    Visitor(old.owner).hand_in(new)
    verdict = {"verdict": "approve", "version": character_version(first.load(new))}
    tabs = [Visitor(user) for user in (old.owner, old.owner, old.owner, third.user)]
    calls = [
        partial(first.post, new, "staff/verdict/", **verdict),
        partial(second.post, old, "staff/rebuild/call-off/"),
        partial(third.award, campaign, 3, old, other),
        partial(fourth.post, campaign, f"people/{member.pk}/", change="remove"),
        partial(tabs[0].post, old, "campaign/leave/"),
        partial(opens, tabs[1], claim_link(first, npc)),
        partial(delete, tabs[2]),
        partial(delete, tabs[3]),
    ]
    for visitor in (first, second, third, fourth, *tabs):
        # As from a browser, so that the whole view runs in one transaction.
        visitor.client.defaults["HTTP_IDEMPOTENCY_KEY"] = str(uuid4())
    return dict(zip(REQUESTS, calls, strict=True))


def holding_each_lock(call):
    """A pause after each lock lets the other request take its own, so that a wrong order shows."""

    def pause(execute, sql, *more):
        result = execute(sql, *more)
        if "FOR UPDATE" in sql or "FOR NO KEY UPDATE" in sql:
            time.sleep(0.02)
        return result

    with connection.execute_wrapper(pause):
        return call()


def test_no_two_requests_at_once_end_in_a_server_error():
    if not connection.features.has_select_for_update:
        pytest.skip("SQLite has one lock, for the whole database.")
    for pair in combinations(REQUESTS, 2):
        calls = requests()
        responses = run_concurrently(*(partial(holding_each_lock, calls[name]) for name in pair))
        statuses = [response.status_code for response in responses]
        assert max(statuses) < 500, pair
        assert min(statuses) < 400, pair
