from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models.summaries import RatingRow, Summary
from campaigns.roster.asking import who_has
from campaigns.summaries import making, reading, refreshing
from campaigns.summaries.refreshing import refresh_all_summaries, refresh_some_summaries
from rulesapp.models.jidian import Skill
from tests.campaigns.summaries.agreeing import assert_summaries_agree, stale_names
from tests.factories import CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok

LISTS = [
    "roster/?sort=-xp&column=hitch.enemy",
    "roster/?sort=-purse&waits=secrets",
    "roster/?has=Enemy or Surgery 2&sort=-has",
    "roster/?has=twins",
    "roster/?holds=hitch.enemy",
    "roster/?column=hitch.enemy&sort=-hitch.enemy",
    "roster/?sort=waits",
    "charts/",
]


@pytest.fixture
def cy(campaign):
    CharacterFactory(campaign=campaign, name="Ada", takes=["Surgery 2"], xp=9)
    sam = MemberFactory(campaign=campaign, staff=True, name="Zed").user
    return CharacterFactory(campaign=campaign, owner=sam, name="Cy", takes=["Amnesia"], xp=1)


def read_lists(visitor, campaign):
    return [visitor.read(campaign, path) for path in LISTS]


def test_pages_are_the_same_from_stale_and_fresh_summaries_and_write_nothing(campaign, spinner, cy):
    refresh_all_summaries()
    ok(spinner.hide(cy, "Enemy: A twin"))
    assert stale_names(campaign) == ["Cy"]
    with CaptureQueriesContext(connection) as queries:
        from_stale = read_lists(spinner, campaign)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert all("Cy" in page for page in from_stale[:-1])
    refresh_all_summaries()
    assert read_lists(spinner, campaign) == from_stale


def test_fresh_summaries_spare_every_list_the_entries(campaign, spinner, cy, monkeypatch):
    game = campaign.games.create(day=campaign.ruleset.today())
    refresh_all_summaries()
    monkeypatch.delattr("characters.loading._loaded_from_rows")
    for path in (*LISTS, "people/", "slips/", "scenes/"):
        ok(spinner.get(campaign, path))
    assert "as Cy paper" in spinner.read(game)


def test_no_list_tells_staff_a_secret_of_their_own_character(campaign, spinner, cy):
    sam = Visitor(cy.owner)
    refresh_all_summaries()
    before = read_lists(sam, campaign)
    ok(spinner.hide(cy, "Enemy: A twin"))
    assert read_lists(sam, campaign) == before
    refresh_all_summaries()
    assert read_lists(sam, campaign) == before


def test_a_query_says_who_matches_only_through_a_secret(campaign, spinner, cy):
    ok(spinner.hide(cy, "Enemy: A twin"))
    refresh_all_summaries()
    staff = campaign.members.get(user=campaign.spinner)
    for text, is_open in {
        "Enemy": False,
        "Enemy and Amnesia": False,
        "Enemy or Amnesia": True,
    }.items():
        answer = who_has(staff, text)
        assert (list(answer.matches), cy.pk in answer.without_secrets) == ([cy.pk], is_open), text
    player = MemberFactory(campaign=campaign)
    assert reading.ratings_by_character(player, ["hitch.enemy"]) == {}


def test_a_new_program_or_catalogue_makes_every_summary_stale(campaign, cy, monkeypatch):
    Skill.objects.filter(key="surgery").update(name="Sawbones")
    refresh_all_summaries()
    call_command(
        "loaddata", str(Path(__file__).parents[3] / "fixtures/jidian/skills.yaml"), verbosity=0
    )
    assert stale_names(campaign) == ["Ada", "Cy"]
    refresh_all_summaries()
    monkeypatch.setattr(making, "source_digest", lambda: "another")
    assert stale_names(campaign) == ["Ada", "Cy"]


def test_a_change_made_while_the_worker_works_leaves_its_summary_stale(campaign, cy, monkeypatch):
    def load_and_then_tap(*arguments):
        cast = load(*arguments)
        Visitor(campaign.spinner).award(campaign, 2, cy)
        return cast

    load = refreshing.load_as_staff
    monkeypatch.setattr(refreshing, "load_as_staff", load_and_then_tap)
    refresh_some_summaries()
    assert stale_names(campaign) == ["Cy"]
    assert_summaries_agree(campaign)


def test_the_worker_takes_a_few_at_a_time_and_forgets_those_that_leave(campaign, cy, monkeypatch):
    monkeypatch.setattr(making, "ENTRIES_IN_A_BATCH", 1)
    monkeypatch.setattr(refreshing, "BATCHES_IN_A_TURN", 1)
    assert (refresh_some_summaries(), Summary.objects.count()) == (True, 1)
    assert (refresh_some_summaries(), Summary.objects.count()) == (False, 2)
    ok(Visitor(cy.owner).post(cy, "campaign/leave/"))
    assert_summaries_agree(campaign)
    refresh_all_summaries()
    assert not RatingRow.objects.filter(summary=cy.pk).exists()
