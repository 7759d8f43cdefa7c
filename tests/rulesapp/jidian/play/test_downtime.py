from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.play.downtime import downtime_allowance
from rulesapp.jidian.rulebook import Rulebook
from tests.rulesapp.jidian.characters import Character, draft

BOONS = ("Influence: Underworld 3", "Contacts: Badger", "Contacts: Mo", "Ally: Zoe", "Followers 4")


def allowance(character):
    return {means.name: (means.amount, means.unit) for means in downtime_allowance(character.sheet)}


def under(rulebook, *takes):
    return Character(rulebook, draft().build).take(*takes)


def test_a_sheet_gives_actions_points_questions_and_errands():
    assert allowance(under(Rulebook(built_in()), *BOONS)) == {
        "Personal action": (2, "action"),
        "Influence (Underworld)": (3, "point"),
        "Contacts (Badger)": (1, "question"),
        "Contacts (Mo)": (1, "question"),
        "Ally (Zoe)": (1, "errand"),
        "Followers": (1, "errand"),
    }


def test_house_rules_set_the_actions_and_the_points():
    rules = Rulebook(built_in(), HouseRules(downtime_actions=0, influence_per_level=2))
    assert allowance(under(rules, BOONS[0])) == {"Influence (Underworld)": (6, "point")}


def test_a_boon_that_waits_for_staff_gives_nothing():
    waiting = under(Rulebook(built_in(), reviewed=True), "Contacts: Badger")
    assert list(allowance(waiting)) == ["Personal action"]


def test_homebrew_can_grant_and_take_away_but_new_effects_alone_drop_nothing():
    homebrew = {
        "voice": {"downtime": {"gives": "action", "amount": 2}},
        "ally": {"downtime": {}},
        "contacts": {"effects": [{"type": "either_hand"}]},
    }
    rules = Rulebook(built_in().with_homebrew({"boon": homebrew}))
    assert allowance(under(rules, "Voice", "Ally: Zoe", "Contacts: Mo")) == {
        "Personal action": (4, "action"),
        "Contacts (Mo)": (1, "question"),
    }


def test_downtime_rules_are_written_only_once_changed():
    assert "downtime_actions" not in HouseRules().model_dump(mode="json")
    assert HouseRules(downtime_actions=3).model_dump(mode="json")["downtime_actions"] == 3
