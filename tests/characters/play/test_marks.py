from uuid import uuid4

import pytest
from django.utils import timezone

from characters.models import Character
from tests.characters.play.helpers import (
    HTMX,
    add_secret_hitches,
    cards_by_id,
    playing,
    post,
    post_mark,
    url,
)
from tests.factories import CampaignFactory, CharacterFactory

pytestmark = pytest.mark.django_db


def test_wounds_apply_by_themselves_and_can_be_undone(client, ada):
    post_mark(client, ada, "wound", amount=5)
    pistol = cards_by_id(client.get(url(ada)))["skill:Guns: Pistol"]
    assert (pistol["total"], pistol["reasons"]) == (2, "Agility 2 + level 3 − wounds 3")
    undo = url(ada, f"marks/{ada.marks.get().pk}/undo/")
    assert [post(client, undo).status_code for _ in range(2)] == [200, 200]
    assert (playing(ada).tally.body.hits, ada.marks.count()) == (6, 2)
    assert "<s>Lost 5 Hits</s>" in client.get(url(ada, "marks/")).text


def test_a_mark_sent_twice_is_made_once(client, ada):
    for kind, key in [("wound", uuid4()), ("hero_point", uuid4())] * 2:
        assert post_mark(client, ada, kind, amount=2, once=key).status_code == 200
    assert ada.marks.count() == 2


def test_play_leaves_the_character_alone_and_has_its_own_revision(client, ada):
    def stored():
        return list(Character.objects.values("revision", "staff_revision")), list(
            ada.entries.values()
        )

    before, seen = stored(), client.get(url(ada)).context["revision"]
    assert client.get(url(ada), {"seen": seen}, headers=HTMX).status_code == 204
    post_mark(client, ada, "wound", amount=1)
    post_mark(client, ada, "pay", amount=1)
    assert client.get(url(ada), {"seen": seen}, headers=HTMX).status_code == 200
    assert stored() == before


def test_the_purse(client, ada):
    post_mark(client, ada, "income", note=f"{timezone.localdate():%Y-%m}")
    post_mark(client, ada, "pay", amount=25, note="<b>Noodles</b> {x}")
    post_mark(client, ada, "finance", verdict="success", margin=2)
    post_mark(client, ada, "finance", verdict="critical_failure", margin=-5)
    assert playing(ada).tally.purse == 750 + 75 - 25 + 150 - 75
    assert "&lt;b&gt;Noodles&lt;/b&gt; {x}" in client.get(f"/characters/{ada.pk}/purse/").text


@pytest.mark.parametrize(
    ("kind", "data", "saying"),
    [
        ("wound", {}, "How many: This field is required"),
        ("wound", {"amount": "-1"}, "greater than or equal to 1"),
        ("wound", {"amount": "9" * 30}, "less than or equal to 200"),
        ("opening", {"amount": "5"}, "not a mark"),
        ("pay", {"amount": "1.5"}, "Credits: Enter a whole number"),
        ("pay", {"amount": "800"}, "$50 more than the purse holds"),
        ("receive", {"amount": "1", "note": "x" * 201}, "at most 200"),
        ("income", {"note": "1999-01"}, "Month: Select a valid choice"),
        ("finance", {"verdict": "success", "margin": "0"}, "no money"),
    ],
)
def test_bad_input_gets_a_message(client, ada, kind, data, saying):
    response = post_mark(client, ada, kind, **data)
    assert (response.status_code, ada.marks.count()) == (422, 0)
    assert saying in response.text


def test_an_archived_character_rolls_but_takes_no_marks(client, ada):
    Character.objects.update(archived=True)
    assert "You can roll, but not mark" in client.get(url(ada)).text
    assert "archived" in post_mark(client, ada, "wound", amount=1).text


def test_only_its_own_marks_can_be_undone(client, ada):
    other = CharacterFactory(owner=ada.owner)
    post_mark(client, other, "wound", amount=1)
    assert post(client, url(ada, f"marks/{other.marks.get().pk}/undo/")).status_code == 404


def test_outside_a_campaign_the_owner_refreshes_hero_points(client, ada):
    post_mark(client, ada, "hero_point")
    post_mark(client, ada, "refresh")
    assert playing(ada).tally.hero_points == 1


def test_in_a_campaign_staff_do(client):
    campaign = CampaignFactory()
    wen = CharacterFactory(campaign=campaign, finished=True)
    client.force_login(wen.owner)
    post_mark(client, wen, "hero_point")
    assert post_mark(client, wen, "refresh").status_code == 403
    client.force_login(campaign.spinner)
    post_mark(client, wen, "refresh")
    assert playing(wen).tally.hero_points == 1


def test_secret_hitches_never_reach_the_play_screen(client):
    campaign = CampaignFactory()
    wen = CharacterFactory(campaign=campaign, takes=["Amnesia"], finished=True)
    client.force_login(wen.owner)
    before = client.get(url(wen))
    add_secret_hitches(wen, campaign.spinner, "One Eye", "Struggling")
    assert client.get(url(wen)).context["revision"] == before.context["revision"]
    for user in (wen.owner, campaign.spinner):
        client.force_login(user)
        response = client.get(url(wen))
        assert cards_by_id(response) == cards_by_id(before)
        assert "One Eye" not in response.text
        assert "$750" in response.text


def test_a_character_with_nothing_can_still_be_shown(client):
    attributes = ("Might", "Agility", "Smarts", "Vigor", "Resolve")
    husk = CharacterFactory(takes=[*(f"{name} 0" for name in attributes), "Dead Broke"])
    client.force_login(husk.owner)
    assert "with Smarts 0" in cards_by_id(client.get(url(husk)))["heal:First Aid"]["why_not"]
