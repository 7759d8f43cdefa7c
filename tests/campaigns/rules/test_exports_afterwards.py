"""A character can be exported and read back, whatever has become of its rules."""

import json

import pytest

from characters.files import read_character
from rulesapp.engine.builds import Entry
from rulesapp.jidian.terms import ATTRIBUTES
from tests.campaigns.rules.changing import brew
from tests.campaigns.rules.homebrew_steps import entry_fields
from tests.characters.play.helpers import equip
from tests.characters.transfer.files import export_file, import_file
from tests.factories import CharacterFactory
from tests.visitors import ok

WITH_SPECIALTIES = {"skill": {"stealth": {"specialty": "optional"}}}
IN_TOWN = Entry("skill", "stealth", "Town")
WHIPS = {"skill": {"x-whips": entry_fields("Whips", attributes=["Agility"], tags=["melee"])}}


@pytest.fixture
def wen(campaign, player):
    return CharacterFactory(campaign=campaign, owner=player.user, xp=10)


def test_what_was_bought_under_rules_since_taken_back_stands(campaign, player, wen):
    assert b"rules_changed" not in export_file(player, wen)
    brew(campaign, {"skill": {"computer-hacking": {"requires": []}}})
    player.take(wen, "Computer Hacking", "Computer Operations")
    brew(campaign, {})
    assert read_character(export_file(player, wen)).problems == []
    assert player.level(import_file(player, export_file(player, wen)), "Computer Hacking") == 1


def test_a_draft_with_a_specialty_that_its_skill_has_lost_reads_back(campaign, player):
    brew(campaign, WITH_SPECIALTIES)
    draft = CharacterFactory(campaign=campaign, owner=player.user, takes=[IN_TOWN])
    brew(campaign, {})
    again = import_file(player, export_file(player, draft))
    assert player.sheet(again).problems == player.sheet(draft).problems
    assert player.level(again, IN_TOWN) == 1
    ok(player.post(draft, "build/skills/", kind="skill", key="stealth", detail="Town", level=0))
    assert player.sheet(draft).problems == []


def test_so_does_a_weapon_with_one(campaign, player, wen):
    equip(wen, {"kind": "weapon", "name": "Bess", "skill": "knife: Long", "rating": 1})
    assert (
        import_file(player, export_file(player, wen)).kit.get().item["skill"]
        == wen.kit.get().item["skill"]
    )


@pytest.mark.parametrize(
    ("homebrew", "key"), [(WHIPS, "x-whips"), ({"skill": {"knife": {"name": "Blade"}}}, "knife")]
)
def test_a_weapon_takes_along_a_skill_that_its_owner_never_learned(
    campaign, player, wen, homebrew, key
):
    brew(campaign, homebrew)
    equip(wen, {"kind": "weapon", "name": "Bess", "skill": key, "rating": 1})
    assert (
        import_file(player, export_file(player, wen)).kit.get().item["skill"]
        == wen.kit.get().item["skill"]
    )


def test_a_weapon_outlasts_its_skill(campaign, player, wen):
    brew(campaign, WHIPS)
    equip(wen, {"kind": "weapon", "name": "Bess", "skill": "x-whips", "rating": 1})
    brew(campaign, {})
    data = export_file(player, wen)
    assert json.loads(data)["weapons"] == [{"name": "Bess", "rating": 1, "adds_might": False}]
    assert "lack the skill for Bess" in player.get(import_file(player, data), "play/").text


def typed(might, history):
    """Claims that all of it was free, under rules that have since changed."""
    file = {
        "format": 1,
        "game": "ji-dian-station",
        "name": "Chancer",
        "rules_changed": True,
        "finished": True,
        "attributes": dict.fromkeys(ATTRIBUTES, 5) | {"Might": might},
        "records": {"attributes": {name: {"paid": 0} for name in ATTRIBUTES}},
        "boons": [{"name": name, "paid": 0} for name in ("Big Hero", "Big Damn Hero")],
        "history": history,
    }
    return json.dumps(file).encode()


@pytest.mark.parametrize("history", [[], [{"award": 1}]], ids=["no past", "a past"])
def test_a_file_that_claims_changed_rules_hides_nothing_from_staff(
    campaign, spinner, player, history
):
    chancer = import_file(player, typed(5, history))
    ok(player.post(chancer, f"campaign/join/{campaign.slug}/"))
    assert player.load(chancer).character.state == ("applying" if history else "draft")
    page = spinner.read(chancer, "staff/")
    assert "40 CP over budget" in page
    assert "Big Damn Hero and Big Hero don't go together" in page


@pytest.mark.parametrize("level", [-3, 50])
def test_nor_does_it_excuse_a_level_that_no_rules_allow(level):
    assert "level-range" in {problem.code for problem in read_character(typed(level, [])).problems}
    assert (
        len(read_character(typed(5, [{"raise": "Stealth", "to": level, "paid": 0}])).problems) == 1
    )
