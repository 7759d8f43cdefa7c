from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.members import moves
from characters.loading import editing_character
from tests.characters.play.helpers import HTMX, add_secret_hitches, playing, post, post_mark
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import redirect_target


@pytest.fixture
def campaign(db, client):
    campaign = CampaignFactory()
    client.force_login(campaign.spinner)
    return campaign


def scenes(campaign, rest=""):
    return f"/campaigns/{campaign.slug}/scenes/{rest}"


def set_scene(client, campaign, *cast, **data):
    data = {"name": "Cargo bay", "cast": [each.pk for each in cast], **data}
    return redirect_target(post(client, scenes(campaign, "new/"), **data))


def names(response):
    return [place.actor.character.name for place in response.context["places"]]


def test_the_cast_stands_in_initiative_order(client, campaign):
    cast = [
        CharacterFactory(campaign=campaign, name="Ada"),
        CharacterFactory(campaign=campaign, name="Bo", takes=["Smarts 3"]),
        CharacterFactory(campaign=campaign, name="Cy", takes=["Agility 3"], owner=None),
    ]
    assert names(client.get(set_scene(client, campaign, *cast))) == ["Cy", "Bo", "Ada"]


def test_a_scene_is_set_once_changed_and_ended(client, campaign):
    ada, key = CharacterFactory(campaign=campaign, name="Ada"), uuid4()
    [scene] = {set_scene(client, campaign, once=key) for _ in range(2)}
    assert "Tick at least one" in post(client, f"{scene}add/").text
    assert "no longer in" in post(client, f"{scene}add/", cast=CharacterFactory().pk).text
    assert post(client, f"{scene}add/", cast="x").status_code == 422
    post(client, f"{scene}add/", cast=ada.pk)
    post(client, f"{scene}rename/", name="<i>Bar</i>")
    assert names(client.get(scene)) == ["Ada"]
    assert "&lt;i&gt;Bar" in client.get(scenes(campaign)).text
    post(client, f"{scene}take-out/{ada.pk}/")
    assert "Nobody is here yet" in client.get(scene).text
    post(client, f"{scene}end/")
    assert client.get(scene).status_code == 404


def test_a_wound_shows_at_the_next_poll(client, campaign):
    ada = CharacterFactory(campaign=campaign)
    scene = set_scene(client, campaign, ada)
    seen = {"seen": client.get(scene).context["revision"]}
    assert client.get(scene, seen, headers=HTMX).status_code == 204
    post_mark(client, ada, "wound", amount=4)
    assert "Bleeding out" in client.get(scene, seen, headers=HTMX).text


def test_secret_hitches_apply_but_not_to_the_viewers_own(client, campaign):
    other = MemberFactory(campaign=campaign, staff=True).user
    wen = CharacterFactory(campaign=campaign, owner=other, takes=["Amnesia"], finished=True)
    scene = set_scene(client, campaign, wen)
    client.force_login(other)
    seen = client.get(scene).context["revision"]
    add_secret_hitches(wen, campaign.spinner, "Cowardice", "One Eye")
    own = client.get(scene)
    assert own.context["revision"] == seen
    assert "Cowardice" not in own.text
    assert "Secret hitches" not in own.text
    client.force_login(campaign.spinner)
    text = client.get(scene).text
    assert "Resolve 2 against 3, 41.7% to resist" in text
    assert "−3 on ranged skills" in text


def test_a_character_that_leaves_the_campaign_leaves_the_scene(client, campaign):
    ada = CharacterFactory(campaign=campaign)
    scene = set_scene(client, campaign, ada)
    with editing_character(ada.pk, ada.owner) as loaded:
        moves.take_out(campaign, loaded)
    assert names(client.get(scene)) == []


def test_hero_points_are_refreshed_for_one_a_scene_or_everyone(client, campaign):
    cast = [CharacterFactory(campaign=campaign) for _ in range(3)]
    for each in cast:
        post_mark(client, each, "hero_point")
    scene = set_scene(client, campaign, *cast[:2])

    def left():
        return [playing(each).tally.hero_points for each in cast]

    post(client, f"{scene}refresh/", character=cast[0].pk)
    assert left() == [1, 0, 0]
    post(client, f"{scene}refresh/")
    assert left() == [1, 1, 0]
    key = uuid4()
    post(client, scenes(campaign, "refresh/"), once=key)
    assert left() == [1, 1, 1]
    post_mark(client, cast[2], "hero_point")
    post(client, scenes(campaign, "refresh/"), once=key)
    assert left() == [1, 1, 0]


def test_another_campaigns_scene_is_not_found(client, campaign):
    scene = set_scene(client, campaign)
    other = CampaignFactory(spinner=campaign.spinner)
    assert client.get(scene.replace(campaign.slug, other.slug)).status_code == 404


def test_queries_do_not_grow_with_the_cast(client, campaign):
    def queries(size):
        cast = CharacterFactory.create_batch(size, campaign=campaign)
        for each in cast:
            post_mark(client, each, "hero_point")
        scene = set_scene(client, campaign, *cast)
        with CaptureQueriesContext(connection) as captured:
            client.get(scene)
            post(client, f"{scene}refresh/")
        return len(captured)

    assert queries(1) == queries(4)


def test_a_long_cast_is_searched_and_keeps_its_ticks(client, campaign, monkeypatch):
    monkeypatch.setattr("campaigns.jidian.scenes.lineup.MOST_OFFERED", 1)
    _, bo, _ = (CharacterFactory(campaign=campaign, name=name) for name in ("Ada", "Bo", "Cyra"))
    assert "Find the other 2" in client.get(scenes(campaign)).text
    shown = (
        client.get(scenes(campaign), {"find": "cyra", "cast": bo.pk}).context["candidates"].shown
    )
    assert [(line.name, is_ticked) for line, is_ticked in shown] == [("Bo", True), ("Cyra", False)]
