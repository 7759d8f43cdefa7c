import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.paper.codes import paper_code
from tests.characters.percentile.playing import check, load_dice, skill_xp
from tests.factories import CampaignFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal

FRESH_EACH_TIME = re.compile(r'name="(key|csrfmiddlewaretoken)" value="[^"]*"')


def roll_unseen(gm, campaign, *characters, **more):
    data = {"skill": "spot-hidden", "difficulty": "normal", **more}
    return gm.post(campaign, "table/unseen/", characters=[c.pk for c in characters], **data)


def settle(gm, character, entry, **data):
    return gm.post(character, f"staff/unseen/{entry.id}/", **data)


def test_the_gm_alone_moves_the_day_for_everyone(gm, emma, campaign, joanne):
    ok(check(emma, joanne, "Electronics", 24, 10))
    seen = emma.get(joanne, "play/").context["revision"]
    assert emma.post(joanne, "play/day/", shown=1, to=2).status_code == 403
    for _ in range(2):
        ok(gm.post(campaign, "table/day/", shown=1, to=2))
    assert emma.poll(joanne, "play/", seen).context["day"] == 2
    ok(check(emma, joanne, "Electronics", 24, 10))
    ok(gm.post(campaign, "table/day/", shown=2, to=1))
    ok(check(emma, joanne, "Electronics", 24, 10))
    assert skill_xp(emma, joanne, "Electronics") == 2


def test_day_one_of_another_campaign_is_a_new_day(emma, joanne):
    ok(check(emma, joanne, "Electronics", 24, 10))
    joanne.ruleset = CampaignFactory(game="percentile").ruleset
    joanne.save(update_fields=["ruleset"])
    ok(check(emma, joanne, "Electronics", 24, 10))
    assert skill_xp(emma, joanne, "Electronics") == 2


@pytest.mark.parametrize("dice", [(2, 3, 3), (50,)])
def test_nothing_that_the_player_can_get_tells_of_an_unseen_check(
    gm, emma, campaign, joanne, monkeypatch, dice
):
    def everything():
        paths = ("", "play/", "history/", "campaign/", "export/", "build/skills/")
        pages = [emma.get(joanne, path) for path in paths]
        pages += [emma.get(campaign), emma.client.get("/characters/")]
        texts = [FRESH_EACH_TIME.sub("", ok(page).getvalue().decode()) for page in pages]
        return [*texts, paper_code(emma.load(joanne))]

    before = everything()
    load_dice(monkeypatch, *dice)
    ok(roll_unseen(gm, campaign, joanne))
    [entry] = gm.load(joanne).hidden
    assert entry.dice == dice
    assert everything() == before
    ok(settle(gm, joanne, entry, discard="true"))
    assert "Discard" not in gm.read(campaign, "table/") + gm.read(joanne, "staff/")
    assert everything() == before
    assert "already been discarded" in refusal(settle(gm, joanne, entry))


def test_everyone_is_rolled_for_once_and_a_revealed_success_pays(
    gm, emma, campaign, joanne, piet, monkeypatch
):
    load_dice(monkeypatch, 7, 7)
    key = uuid4()
    for _ in range(2):
        ok(roll_unseen(gm, campaign, joanne, piet, once=key, difficulty="hard"))
    table = gm.read(campaign, "table/")
    assert "Joanne · Spot hidden Day 1 · Hard, 7%, rolled unseen · rolled 07 Success" in table
    assert "Piet · Spot hidden Day 1 · Hard, 23%" in table
    assert "rolled 07 Success" in gm.read(joanne, "staff/")
    [entry] = gm.load(joanne).hidden
    for _ in range(2):
        ok(settle(gm, joanne, entry))
    assert skill_xp(emma, joanne, "Spot hidden") == 1
    assert "rolling 07: success, for 1 xp" in emma.read(joanne, "history/")
    assert "already been revealed" in refusal(settle(gm, joanne, entry, discard="true"))


def test_sending_a_roll_again_after_its_discarding_rolls_nothing(gm, campaign, joanne, monkeypatch):
    load_dice(monkeypatch, 50)
    key = uuid4()
    ok(roll_unseen(gm, campaign, joanne, once=key))
    [entry] = gm.load(joanne).hidden
    for _ in range(2):
        ok(settle(gm, joanne, entry, discard="true"))
    ok(roll_unseen(gm, campaign, joanne, once=key))
    assert gm.get(campaign, "table/").context["table"].unrevealed == []


def test_unseen_checks_are_for_others_characters_in_play(gm, campaign, joanne):
    own = PercentileCharacterFactory(campaign=campaign, owner=gm.user, finished=True)
    draft = PercentileCharacterFactory(campaign=campaign)
    stranger = PercentileCharacterFactory(finished=True)
    for other in (own, draft, stranger):
        assert "no longer in play here" in refusal(roll_unseen(gm, campaign, joanne, other))
    assert "Tick at least one" in refusal(roll_unseen(gm, campaign))
    assert "Skill:" in refusal(roll_unseen(gm, campaign, joanne, skill="dodge"))
    assert gm.load(joanne).hidden == ()


def test_a_second_gm_sees_nothing_that_was_rolled_for_their_own_character(gm, campaign, joanne):
    campaign.members.filter(user=joanne.owner).update(role="staff")
    second = Visitor(joanne.owner)
    seen = second.get(campaign, "table/").context["revision"]
    ok(roll_unseen(gm, campaign, joanne))
    assert second.poll(campaign, "table/", seen).status_code == 204
    assert "Joanne" not in second.read(campaign, "table/")


def test_the_table_lists_checks_that_stand(gm, emma, campaign, joanne):
    ok(check(emma, joanne, "Electronics", 24, 77))
    ok(check(emma, joanne, "Electronics", 24, 88))
    mistyped = gm.load(joanne).build.history[-1]
    ok(gm.post(joanne, f"history/{mistyped.id}/reverse/", reason="Mistyped"))
    for page in (gm.read(campaign, "table/"), emma.read(joanne, "play/")):
        assert "rolled 77 Failure" in page
        assert "rolled 88" not in page


def test_the_tables_queries_do_not_grow(gm, campaign, joanne):
    def queries():
        with CaptureQueriesContext(connection) as made:
            ok(gm.get(campaign, "table/"))
        return len(made)

    ok(roll_unseen(gm, campaign, joanne))
    few = queries()
    more = PercentileCharacterFactory.create_batch(4, campaign=campaign, finished=True)
    ok(roll_unseen(gm, campaign, *more))
    assert queries() == few


def test_a_long_table_is_paged_and_searched(gm, campaign, joanne, monkeypatch):
    monkeypatch.setattr("campaigns.percentile.table.SEATS_ON_A_PAGE", 1)
    monkeypatch.setattr("campaigns.percentile.table.MOST_UNREVEALED", 1)
    zora = PercentileCharacterFactory(campaign=campaign, name="Zora", finished=True)
    assert "Zora" not in gm.read(campaign, "table/")
    for query in ({"page": 2}, {"name": "zorra"}):
        assert "Zora" in gm.read(campaign, "table/", **query)
    ok(roll_unseen(gm, campaign, joanne, zora))
    assert "1 more will come up" in gm.read(campaign, "table/")
