import pytest

from tests.factories import CharacterFactory
from tests.visitors import Visitor, words


def as_shown(spinner, campaign):
    form = spinner.get(campaign, "settings/").context["form"]
    return {name: form[name].value() for name in form.fields}


def test_drafts_follow_new_house_rules_and_what_was_paid_stands(campaign, spinner):
    draft, approved = (CharacterFactory(campaign=campaign, finished=f) for f in (False, True))
    new = {"starting_cp": 120, "attribute_cp": "4; 4 5,5 , 5"}
    assert (
        spinner.post(campaign, "settings/", **as_shown(spinner, campaign) | new).status_code == 302
    )
    assert (spinner.sheet(draft).cp.left, spinner.sheet(approved).cp.left) == (80, 50)
    assert "120" in Visitor(draft.owner).read(campaign, "rules/house-rules/")
    solo = CharacterFactory()
    assert Visitor(solo.owner).sheet(solo).cp.left == 50


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("attribute_cp", "5, 5", "at least 5 prices"),
        ("attribute_cp", "5, 5, five, 5, 5", "whole number for each level"),
        ("skill_cp", "1, 1, -1, 1, 1", "The least is 0"),
        ("skill_xp", "1, 2, 3", "Give 5 prices"),
        ("starting_cp", "100000", "The most is 1000"),
    ],
)
def test_a_bad_house_rule_names_its_cause_and_stays_typed(campaign, spinner, key, typed, cause):
    response = spinner.post(campaign, "settings/", **as_shown(spinner, campaign) | {key: typed})
    assert cause in words(response)
    assert f'value="{typed}"' in response.text


def test_settings_are_not_saved_over_someone_elses_unseen(campaign, spinner):
    shown = as_shown(spinner, campaign)
    spinner.post(campaign, "settings/", **shown | {"xp_cap": 40})
    response = spinner.post(campaign, "settings/", **shown | {"name": "Renamed"})
    assert "Someone else changed" in words(response)
    assert as_shown(spinner, campaign)["xp_cap"] == 40
