from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.core.exceptions import NON_FIELD_ERRORS

from campaigns.downtime.actions import ActionForm
from campaigns.downtime.opening import suggested_deadline
from campaigns.downtime.spending import characters_yet_to_act, what_is_left
from campaigns.models.downtime import LONGEST_ACTION
from campaigns.models.news import News, Topic
from tests.campaigns.downtime.playing import (
    act,
    answer,
    change,
    open_downtime,
    pass_the_deadline,
    send,
    try_to_act,
)
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok, refusal, run_concurrently

UNDERWORLD = "influence:underworld"


def test_staff_open_it_in_the_campaigns_zone_and_move_it(campaign, ada, spinner, player):
    campaign.ruleset.set_time_zone("Asia/Tokyo")
    day = campaign.ruleset.today() + timedelta(days=9)
    assert "has passed" in refusal(spinner.post(campaign, "downtime/open/", closes_at="2020-01-01"))
    ok(spinner.post(campaign, "downtime/open/", closes_at=f"{day}T20:00"))
    downtime = campaign.downtimes.get()
    assert downtime.closes_at == datetime(day.year, day.month, day.day, 11, tzinfo=UTC)
    assert "at 20:00 JST" in player.read(campaign, "downtime/")
    again = spinner.post(campaign, "downtime/open/", closes_at=f"{day}T21:00")
    assert "yet to be released" in refusal(again)
    version = spinner.get(downtime).context["deadline_form"].version
    ok(spinner.post(downtime, "deadline/", closes_at=f"{day}T22:00", based_on=version))
    told = News.objects.filter(character=ada, topic=Topic.DOWNTIME).values_list("words", flat=True)
    assert sorted(words[-10:] for words in told) == ["20:00 JST.", "22:00 JST."]


def test_a_games_award_offers_a_downtime_once(campaign, ada, spinner):
    game = campaign.games.create(day=campaign.ruleset.today(), title="The heist")
    award = campaign.awards.create(pk=uuid4(), game=game, dated=game.day)
    deadline = f"{suggested_deadline(campaign):%Y-%m-%dT%H:%M}"
    assert f'value="{deadline}"' in spinner.get(campaign, f"xp/{award.pk}/").text
    ok(spinner.post(campaign, "downtime/open/", closes_at=deadline))
    assert game.downtimes.get().title == "Downtime after The heist"
    assert "downtime-offer" not in spinner.get(campaign, f"xp/{award.pk}/").text


@pytest.mark.parametrize(("next_game", "days_open"), [(28, 21), (7, 3), (None, 14)])
def test_the_suggested_deadline_leaves_time_to_answer(campaign, next_game, days_open):
    today = campaign.ruleset.today()
    if next_game:
        campaign.games.create(day=today + timedelta(days=next_game))
    assert suggested_deadline(campaign).date() == today + timedelta(days=days_open)


def test_the_form_refuses_what_the_sheet_cannot_pay_for(campaign, ada, downtime, player):
    act(player, ada, downtime, UNDERWORLD, spent=2)
    act(player, ada, downtime, "contacts:badger")
    loaded = player.load(ada)
    for means, spent, code in [
        (UNDERWORLD, 2, "overspent"),
        ("contacts:badger", 1, "overspent"),
        ("influence:medical", 1, "not-on-sheet"),
        ("personal", 2, "indivisible"),
    ]:
        data = {"text": "More.", "spent": spent}
        form = ActionForm(data, loaded=loaded, downtime=downtime, means_key=means)
        assert not form.is_valid()
        assert form.has_error(NON_FIELD_ERRORS, code)
    assert "4000" in refusal(try_to_act(player, ada, downtime, text="a" * (LONGEST_ACTION + 1)))
    left = what_is_left(campaign.members.get(user=player.user))
    assert left.lines == [(ada, "2 actions and 1 point")]
    assert not characters_yet_to_act(downtime)


@pytest.mark.django_db(transaction=True)
def test_two_tabs_cannot_spend_one_question():
    ada = CharacterFactory(campaign=CampaignFactory(), takes=["Contacts: Badger"], finished=True)
    downtime, tabs = open_downtime(ada.ruleset.campaign), [Visitor(ada.owner) for _ in range(3)]
    replies = run_concurrently(
        *(lambda tab=tab: try_to_act(tab, ada, downtime, "contacts:badger") for tab in tabs)
    )
    assert sorted(reply.status_code for reply in replies)[1:] == [422, 422]
    assert downtime.actions.count() == 1


def test_an_action_can_be_changed_or_withdrawn_until_the_deadline(ada, downtime, player, spinner):
    action, other = act(player, ada, downtime, UNDERWORLD, spent=2), act(player, ada, downtime)
    ok(change(player, action, spent=3, text="All in."))
    assert "changed somewhere else" in refusal(send(player, action, "", spent=1, text="Old tab."))
    answer(spinner, other, "Hard work, this.")
    ok(send(player, other, "withdraw/"))
    assert "Hard work, this." in ada.staff_notices.get().text
    pass_the_deadline(downtime)
    assert "closed on" in refusal(try_to_act(player, ada, downtime))
    assert "closed on" in refusal(send(player, action, "withdraw/"))
    assert "closed on" in refusal(change(player, action, text="Too late."))
    assert "Influence (Underworld), 3 points All in." in player.read(downtime)


def test_staff_act_only_for_the_unclaimed_and_even_after_the_deadline(
    campaign, ada, downtime, spinner
):
    npc, unclaimed = (CharacterFactory(campaign=campaign, owner=None, finished=True) for _ in "ab")
    campaign.slips.create(character=unclaimed, player_name="Pat")
    draft = CharacterFactory(campaign=campaign)
    assert "approved" in refusal(try_to_act(Visitor(draft.owner), draft, downtime))
    pass_the_deadline(downtime)
    assert unclaimed.name in spinner.read(downtime, "unclaimed/", q="pat")
    act(spinner, unclaimed, downtime, text="From paper.")
    assert "From paper." in spinner.read(downtime, character=unclaimed.pk)
    assert "player's character" in refusal(try_to_act(spinner, npc, downtime))
    assert try_to_act(spinner, ada, downtime).status_code in (403, 422)
    assert downtime.actions.count() == 1
