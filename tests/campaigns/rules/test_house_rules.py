import pytest

from rulesapp.games import all_engines
from tests.campaigns.rules.changing import confirm, preview_house_rules, shown_form_values
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, words

TYPED = {
    "ji-dian-station": {
        "starting_cp": ("120", 120),
        "attribute_cp": ("4; 4 5,5 , 5", [4, 4, 5, 5, 5]),
        "skill_cp": ("1, 2, 3", [1, 2, 3]),
        "attribute_xp": ("1/2/3/4/5", [1, 2, 3, 4, 5]),
        "skill_xp": ("2，4，6", [2, 4, 6]),
        "xp_per_cp": ("2", 2),
        "attendance_xp": ("4", 4),
        "subdual_per_vigor": ("3", 3),
        "hitch_cap": ("10", 10),
        "xp_cap": ("40", 40),
        "downtime_actions": ("3", 3),
        "influence_per_level": ("2", 2),
        "legacy_xp_percent": ("25", 25),
    },
    "percentile": {
        "attribute_range": ("5 to 16", [5, 16]),
        "initial_xp": ("80", 80),
        "difficulty": ("300%, 200%, 100%, 50%, 25%", [300, 200, 100, 50, 25]),
        "weapon_base_counts": ("false", False),
        "legacy_xp_percent": ("25", 25),
    },
}


@pytest.mark.parametrize("engine", all_engines(), ids=lambda engine: engine.key)
def test_every_house_rule_can_be_changed(db, engine):
    campaign, rules = CampaignFactory(game=engine.key), TYPED[engine.key]
    assert set(rules) == set(engine.house_rules.model_fields)
    staff = Visitor(campaign.spinner)
    previewed = preview_house_rules(
        staff, campaign, **{k: typed for k, (typed, _) in rules.items()}
    )
    assert confirm(staff, previewed).status_code == 302
    campaign.ruleset.refresh_from_db()
    assert campaign.ruleset.house_rules == {key: stored for key, (_, stored) in rules.items()}


def test_drafts_follow_new_house_rules_and_what_was_paid_stands(campaign, spinner):
    draft, approved = (CharacterFactory(campaign=campaign, finished=f) for f in (False, True))
    new = {"starting_cp": 120, "attribute_cp": "4, 4, 5, 5, 5"}
    confirm(spinner, preview_house_rules(spinner, campaign, **new))
    assert (spinner.sheet(draft).cp.left, spinner.sheet(approved).cp.left) == (80, 50)
    assert "120" in Visitor(draft.owner).read(campaign, "rules/house-rules/")
    solo = CharacterFactory()
    assert Visitor(solo.owner).sheet(solo).cp.left == 50


def test_the_percentile_preview_shows_a_weapon_losing_its_base(db):
    campaign = CampaignFactory(game="percentile")
    skills = {"Point swords": 2, "Point swords: Epée": 2}
    PercentileCharacterFactory(campaign=campaign, skills=skills, finished=True)
    page = preview_house_rules(Visitor(campaign.spinner), campaign, weapon_base_counts="false")
    [affected] = page.context["preview"].affected
    assert affected.impact.moved == (("Point swords: Epée", "60%", "46%"),)


@pytest.mark.parametrize(
    ("game", "key", "typed", "cause"),
    [
        ("ji-dian-station", "attribute_cp", "5, 5", "at least 5 numbers"),
        ("ji-dian-station", "attribute_cp", "5, 5, five, 5, 5", "Write whole numbers"),
        ("ji-dian-station", "skill_cp", "1, 1, -1, 1, 1", "The least is 0"),
        ("ji-dian-station", "skill_xp", "1, 2, 3", "Give 5 prices"),
        ("ji-dian-station", "starting_cp", "100000", "The most is 1000"),
        ("percentile", "attribute_range", "18-3", "Give the lowest first"),
        ("percentile", "difficulty", "30, 60, 100, 150, 200", "Start with Very easy"),
    ],
)
def test_a_bad_house_rule_names_its_cause_and_stays_typed(db, game, key, typed, cause):
    campaign = CampaignFactory(game=game)
    response = preview_house_rules(Visitor(campaign.spinner), campaign, **{key: typed})
    assert cause in words(response)
    assert f'value="{typed}"' in response.text


def test_house_rules_are_not_saved_over_someone_elses_unseen(campaign, spinner):
    mine = preview_house_rules(spinner, campaign, starting_cp=90)
    confirm(spinner, preview_house_rules(spinner, campaign, xp_cap=40))
    response = confirm(spinner, mine)
    assert "Someone else changed" in words(response)
    assert 'value="90"' in response.text
    shown = shown_form_values(spinner, campaign)
    assert (shown["starting_cp"], shown["xp_cap"]) == (100, 40)


def test_going_back_from_the_preview_keeps_what_was_typed(campaign, spinner):
    previewed = preview_house_rules(spinner, campaign, starting_cp=90)
    assert 'value="90"' in confirm(spinner, previewed, change="true").text
    assert not campaign.rule_changes.exists()
