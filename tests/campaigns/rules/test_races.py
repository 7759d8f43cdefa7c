from functools import partial
from threading import Event, Thread

import pytest
from django.db import connection

from campaigns.access import changing_campaign
from campaigns.rules import changes
from campaigns.rules.preview import Preview, Proposal
from tests.campaigns.rules.changing import brew, confirm, preview_house_rules
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_tap_that_waited_for_a_change_of_rules_meets_the_new_rules():
    campaign = CampaignFactory()
    grit = {"name": "Grit", "summary": "Hard to put down.", "levels": [{"cp": 1}]}
    brew(campaign, {"boon": {"x-grit": grit}})
    ada = CharacterFactory(campaign=campaign, xp=5)
    player, answers, answered = Visitor(ada.owner), [], Event()

    def tap():
        answers.append(player.post(ada, "build/boons/", kind="boon", key="x-grit", level=1))
        connection.close()
        answered.set()

    with changing_campaign(campaign.slug, campaign.spinner) as member:
        preview = Preview(member, Proposal(homebrew={}))
        preview.lock_characters()
        changes.apply_change(preview, why="A mistake")
        Thread(target=tap).start()
        assert not answered.wait(0.5)
    assert answered.wait(30)
    assert (answers[0].status_code, player.sheet(ada).boons) == (422, [])


def test_one_change_confirmed_many_times_at_once_is_made_once():
    campaign = CampaignFactory()
    previewed = preview_house_rules(Visitor(campaign.spinner), campaign, xp_cap=40)
    run_concurrently(*(partial(confirm, Visitor(campaign.spinner), previewed) for _ in range(4)))
    assert campaign.rule_changes.count() == 1
