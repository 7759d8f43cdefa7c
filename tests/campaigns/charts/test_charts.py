import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.charts.counting import xp_spread
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PercentileCharacterFactory,
)
from tests.visitors import Visitor, ok


def charts(visitor, campaign, **query):
    return {
        each.title: each for each in visitor.get(campaign, "charts/", **query).context["charts"]
    }


def counts(chart):
    return {bar.label: bar.number for bar in chart.bars}


def test_each_count_leads_to_just_those_characters(campaign, spinner):
    # Politics is both a skill and a sphere, and two specialties make one holder.
    for takes in (
        ["Politics", "Guns: Rifle", "Guns: Pistol", "Curious"],
        ["Influence: Politics", "Guns: Rifle"],
    ):
        CharacterFactory(campaign=campaign, takes=takes, finished=True)
    CharacterFactory(campaign=campaign, takes=["Guns: Rifle", "Surgery"])
    CharacterFactory(campaign=campaign, takes=["Guns: Rifle"], owner=None, finished=True)
    found = charts(spinner, campaign)
    assert counts(found["Skills"]) == {"Guns": 2, "Languages": 2, "Politics": 1}
    assert counts(found["Spheres"]) == {"Politics": 1}
    assert counts(found["Hitches"]) == {"Curious": 1}
    assert "Surgery" in found["Skills"].nobody_has
    assert "Guns" not in found["Skills"].nobody_has
    for bar in (bar for chart in found.values() for bar in chart.bars):
        assert len(spinner.client.get(bar.url).context["lines"]) == bar.number, bar
    assert counts(charts(spinner, campaign, cast="drafts")["Skills"])["Guns"] == 3
    assert counts(charts(spinner, campaign, cast="npcs")["Skills"])["Guns"] == 1


def test_the_percentile_game_counts_what_was_raised(db):
    campaign = CampaignFactory(game="percentile")
    skills = {"Electronics": 1, "Beam rifles: Laser rifle": 1}
    PercentileCharacterFactory(campaign=campaign, skills=skills, finished=True)
    [chart] = charts(Visitor(campaign.spinner), campaign).values()
    assert {"Electronics", "Beam rifles"} <= counts(chart).keys()
    assert "Spot hidden" in chart.nobody_has


def test_staff_learn_no_secret_of_their_own_character(campaign, spinner):
    sam = Visitor(MemberFactory(campaign=campaign, staff=True).user)
    own = CharacterFactory(campaign=campaign, owner=sam.user, takes=["Amnesia"], finished=True)
    CharacterFactory(campaign=campaign, finished=True)
    pages = [
        "charts/",
        "roster/?holds=hitch.enemy",
        "roster/?column=hitch.enemy&sort=hitch.enemy",
        "roster/?waits=secrets",
        "roster/?waits=notice",
        "roster/?sort=-waits",
    ]

    def all_that_sam_gets():
        texts = (ok(sam.get(campaign, page)).text for page in pages)
        return [re.sub(r"\w{64}", "", text) for text in texts]

    before = all_that_sam_gets()
    ok(spinner.hide(own, "Enemy: A twin"))
    own.staff_notices.create(ruleset=campaign.ruleset, text="A secret was dropped.")
    assert all_that_sam_gets() == before
    assert "Enemy" in charts(sam, campaign)["Hitches"].nobody_has
    assert counts(charts(spinner, campaign)["Hitches"])["Enemy"] == 1
    assert "A twin secret" in spinner.read(campaign, "roster/", holds="hitch.enemy")


@pytest.mark.parametrize(
    ("earned", "bands"),
    [
        ([], []),
        ([3, 3], [("3", 2)]),
        ([4, 6], [("4", 1), ("5", 0), ("6", 1)]),
        ([0, 9, 10, 31], [("0 to 9", 2), ("10 to 19", 1), ("20 to 29", 0), ("30 to 39", 1)]),
    ],
)
def test_xp_is_counted_in_round_bands(earned, bands):
    assert [(bar.label, bar.number) for bar in xp_spread(earned, "XP")] == [
        (f"{band} XP", n) for band, n in bands
    ]


def test_attendance_is_of_games_that_have_begun_and_costs_no_more_queries(campaign, spinner):
    def add_game(days_ago, players, **more):
        day = campaign.ruleset.today() - timedelta(days=days_ago)
        game = campaign.games.create(day=day, **more)
        for character in CharacterFactory.create_batch(players, campaign=campaign, finished=True):
            game.check_ins.create(character=character)

    def open_page():
        with CaptureQueriesContext(connection) as made:
            games = spinner.get(campaign, "charts/").context["games"]
        return [bar.number for bar in games], len(made)

    add_game(30, 1)
    open_page()
    _, queries = open_page()
    add_game(2, 3)
    add_game(9, 0, cancelled=True)
    add_game(-5, 0)
    assert open_page() == ([3, 1], queries)
