from dataclasses import replace

import pytest

from campaigns.models import Role
from campaigns.models.rumours import LONGEST_RUMOUR
from campaigns.models.slips import Slip
from campaigns.rumours import audiences
from campaigns.rumours.reading import rumours_received
from characters.models import Character, State
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PercentileCharacterFactory,
)
from tests.visitors import Visitor, ok, words

TEXT = "The Kestrel is overdue."


@pytest.fixture
def ada(campaign):
    takes = ["Influence: Underworld 2"]
    return CharacterFactory(campaign=campaign, name="Ada", takes=takes, finished=True)


@pytest.fixture
def wen(campaign, spinner):
    wen = CharacterFactory(campaign=campaign, name="Wen", takes=["Amnesia"], finished=True)
    ok(spinner.hide(wen, "Enemy: Marshal Okoro"))
    return wen


def preview(staff, campaign, **data):
    data = {
        "kind": "rumour",
        "text": TEXT,
        "audience": "query" if "query" in data else "everyone",
    } | data
    return staff.post(campaign, "rumours/new/", **data)


def send(staff, campaign, **data):
    confirmed = preview(staff, campaign, **data).context["form"].confirmation
    assert preview(staff, campaign, confirmed=confirmed, **data).status_code == 302
    return campaign.rumours.first()


def names_in(response):
    return response.context["form"].recipient_names


def has_heard(character):
    return TEXT in Visitor(character.owner).read(character.ruleset.campaign)


def test_staff_see_who_would_get_it_and_the_audience_is_then_fixed(campaign, spinner, ada):
    def streetwise(name, level, **more):
        takes = [f"Streetwise {level}"]
        return CharacterFactory(campaign=campaign, name=name, takes=takes, finished=True, **more)

    bo, cy = streetwise("Bo", 3), streetwise("Cy", 2)
    streetwise("An NPC", 3, owner=None)
    Character.objects.filter(pk=streetwise("Dead", 3).pk).update(state=State.RETIRED)
    query = "Underworld 2 or Streetwise 3"
    shown = preview(spinner, campaign, query=query)
    assert names_in(shown) == ["Ada", "Bo"]
    assert not campaign.rumours.exists()

    # What was agreed to no longer holds once the audience or the text has changed.
    confirmed = shown.context["form"].confirmation
    assert (
        preview(spinner, campaign, query=query, confirmed=confirmed, text="No").status_code == 200
    )
    di = streetwise("Di", 4)
    assert names_in(preview(spinner, campaign, query=query, confirmed=confirmed))[-1] == "Di"

    rumour = send(spinner, campaign, query=query)
    late = streetwise("Late", 5)
    assert [has_heard(each) for each in (ada, bo, di, cy, late)] == [True] * 3 + [False] * 2
    assert "It went to 3" in spinner.read(rumour)
    assert Visitor(cy.owner).get(rumour).status_code == 404
    for page in ((campaign,), (campaign, "news/"), (campaign, "rumours/"), (rumour,)):
        read = Visitor(ada.owner).read(*page)
        assert TEXT in read
        assert not any(told in read for told in ("Bo ", "Di ", "Streetwise", "To 3", "went to"))


def test_a_secret_counts_only_if_staff_confirm_it(campaign, spinner, wen):
    CharacterFactory(campaign=campaign, name="Bo", takes=["Enemy: A rival"], finished=True)
    shown = preview(spinner, campaign, query="Enemy")
    assert names_in(shown) == ["Bo"]
    assert "only through a secret: Wen, by Enemy" in words(shown)
    confirmed = shown.context["form"].confirmation
    risky = preview(spinner, campaign, query="Enemy", by_secrets="on", confirmed=confirmed)
    assert "Send it, and risk the secret" in words(risky)
    send(spinner, campaign, query="Enemy")
    assert not has_heard(wen)
    send(spinner, campaign, query="Enemy", by_secrets="on")
    assert has_heard(wen)


def test_missing_a_rumour_gives_no_secret_away_either(campaign, spinner, ada, wen, monkeypatch):
    answer = audiences.who_has(campaign.members.get(user=spinner.user), "Underworld")
    ruled_out = replace(answer, without_secrets={ada.pk, wen.pk})
    monkeypatch.setattr(audiences, "who_has", lambda *asked: ruled_out)
    assert names_in(preview(spinner, campaign, query="Underworld")) == ["Ada", "Wen"]
    risky = preview(spinner, campaign, query="Underworld", by_secrets="on")
    assert names_in(risky) == ["Ada"]
    assert "Misses it only through a secret: Wen" in words(risky)


def test_a_text_that_names_a_recipients_secret_is_pointed_out(campaign, spinner, ada, wen):
    def warns(to):
        shown = preview(
            spinner, campaign, audience="chosen", characters=[to.pk], text="OKORO's here"
        )
        return "touches on a secret: Wen has Enemy" in words(shown)

    assert (warns(wen), warns(ada)) == (True, False)


def test_staff_learn_no_secret_of_their_own_character(campaign, spinner, wen):
    CharacterFactory(campaign=campaign, name="Bo", takes=["Enemy: A rival"], finished=True)
    campaign.members.filter(user=wen.owner).update(role=Role.STAFF)
    colleague = Visitor(wen.owner)
    for data in ({"query": "Enemy", "by_secrets": "on"}, {"text": "Okoro is here."}):
        assert "secret" not in words(preview(colleague, campaign, **data))
    rumour = send(spinner, campaign, query="Enemy", by_secrets="on")
    assert "Enemy" in spinner.read(rumour)
    for page in ((rumour,), (campaign, "rumours/")):
        assert not any(
            told in colleague.read(*page) for told in ("Enemy", "Bo ", "went to", "To 2")
        )


def test_a_game_whose_hidden_entries_are_rolls_has_rumours_too(db):
    campaign = CampaignFactory(game="percentile")
    jo = PercentileCharacterFactory(campaign=campaign, skills={"Swim": 2}, finished=True)
    jo.entries.create(phase="play", kind="check", level=1, position=99, hidden_in=campaign.ruleset)
    send(Visitor(campaign.spinner), campaign)
    assert has_heard(jo)


def test_an_announcement_reaches_each_player_once(campaign, spinner, player, ada):
    CharacterFactory(campaign=campaign, owner=ada.owner, name="Ada's other")
    unclaimed = CharacterFactory(campaign=campaign, owner=None, name="Ivo", finished=True)
    Slip.objects.create(campaign=campaign, character=unclaimed, player_name="Somebody")
    assert names_in(preview(spinner, campaign)) == ["Ada", "Ada's other", "Ivo"]
    rumour = send(spinner, campaign, kind="announcement")
    assert [each.received_by for each in rumours_received(campaign, [unclaimed.pk])] == [
        unclaimed.pk
    ]
    assert player.read(campaign).count(TEXT) == 1
    Character.objects.filter(pk=unclaimed.pk).update(owner=player.user)
    assert [v.read(campaign).count(TEXT) for v in (player, Visitor(ada.owner))] == [1, 1]
    assert Visitor(MemberFactory(campaign=campaign).user).get(rumour).status_code == 404


def test_one_that_is_taken_back_is_gone_for_players_only(campaign, spinner, ada):
    rumour = send(spinner, campaign)
    ok(spinner.post(rumour, "take-back/"))
    assert not has_heard(ada)
    assert not rumours_received(campaign, [ada.pk])
    assert Visitor(ada.owner).get(rumour).status_code == 404
    assert all(each in spinner.read(rumour) for each in (TEXT, "taken back", "Ada"))


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ({"text": "x" * (LONGEST_RUMOUR + 1)}, "at most 4000 characters"),
        ({"query": ""}, "Say what they must have"),
        ({"query": "Surgery 5"}, "Nobody would get this"),
        ({"audience": "chosen"}, "Tick at least one"),
        ({"audience": "chosen", "characters": ["junk"]}, "1 that you ticked is no player's"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_text(campaign, spinner, data, error):
    read = words(preview(spinner, campaign, **data))
    assert error in read
    assert data.get("text", TEXT) in read
    assert not campaign.rumours.exists()


def test_finding_a_character_keeps_those_that_are_ticked(campaign, spinner, ada):
    for name in ("Bo", "Cy"):
        CharacterFactory(campaign=campaign, name=name)
    found = spinner.get(campaign, "rumours/new/characters/", find="cy", characters=ada.pk)
    assert [[each.name for each in some] for some in found.context["offered"][:2]] == [
        ["Ada"],
        ["Cy"],
    ]
