import json

import pytest

from characters.models import State
from characters.percentile.play.days import current_day
from characters.saving import create_character
from rulesapp.models import Ruleset
from tests.characters.files.random_percentile_histories import RandomCharacter
from tests.characters.files.samples import JOANNE, percentile_file
from tests.characters.files.test_percentile_writing import comparable, skill_numbers
from tests.characters.files.test_writing import STORY
from tests.characters.transfer.files import export_file, import_file, upload
from tests.factories import CampaignFactory, MemberFactory, UserFactory
from tests.rulesapp.percentile.characters import SCORES
from tests.visitors import Visitor, ok, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    return Visitor(UserFactory())


@pytest.mark.parametrize("seed", range(100, 103))
def test_a_character_exported_and_imported_is_the_same_at_every_stage_of_its_life(player, seed):
    for sheet in RandomCharacter(seed).sheets_by_stage():
        book, user = sheet.book, player.user
        rules = Ruleset.objects.create(
            game=book.game,
            house_rules=book.rules.model_dump(mode="json"),
            homebrew=book.catalogue.homebrew,
        )
        original = create_character(
            by=user, owner=user, ruleset=rules, story=STORY, build=sheet.build
        )
        data = export_file(player, original)
        copy = player.load(import_file(player, data))
        assert (copy.character.story, copy.book.rules) == (STORY, book.rules)
        assert comparable(copy.build) == comparable(sheet.build)
        assert skill_numbers(copy.sheet) == skill_numbers(sheet)
        assert export_file(player, copy.character) == data


def test_the_preview_shows_the_sheet_and_the_rules(player):
    page = words(
        upload(player, percentile_file(**JOANNE, house_rules={"weapon_base_counts": True}))
    )
    assert "This character is legal." in page
    assert "37%" in page
    page = words(upload(player, percentile_file(house_rules={"weapon_base_counts": False})))
    assert "base: no (usually yes)" in page


def test_an_illegal_creation_comes_as_a_draft_to_put_right(player):
    data = percentile_file(**JOANNE | {"attributes": SCORES | {"STR": 30}})
    assert "history is left out: 3 steps" in words(upload(player, data))
    loaded = player.load(import_file(player, data))
    assert (loaded.character.state, loaded.build.history) == (State.DRAFT, ())
    assert [problem.code for problem in loaded.sheet.problems] == ["level-range"]


def test_its_own_game_day_travels_with_it(player):
    joanne = import_file(player, percentile_file(**JOANNE, day=12))
    assert (
        current_day(player.load(joanne)).number
        == json.loads(export_file(player, joanne))["day"]
        == 12
    )


def test_who_made_a_step_and_when_is_kept_but_never_passes_for_an_account(player):
    award = {"award": 2, "made_by": "spinner", "made_on": "2025-03-30"}
    joanne = import_file(player, percentile_file(history=[award]))
    assert json.loads(export_file(player, joanne))["history"] == [award]
    assert "spinner (says the imported file)" in player.read(joanne, "history/")


def test_the_gm_sees_each_record_that_differs_from_the_campaigns_rules(player):
    campaign = CampaignFactory(game="percentile")
    MemberFactory(campaign=campaign, user=player.user)
    lucky = {"check": "Hide", "rolls": [50], "chance": 60}
    cheap = {"raise": "Electronics", "roll": 7, "paid": 1}
    joanne = import_file(player, percentile_file(history=[JOANNE["history"][0], cheap, lucky]))
    ok(player.post(joanne, f"campaign/join/{campaign.slug}/"))
    desk = Visitor(campaign.spinner).read(campaign, "desk/")
    assert "Electronics, raise 1 cost 1 xp, and is 2 xp here." in desk
    assert "Hide check on day 1 earned 1 xp, and would earn 0 xp here." in desk
