from tests.campaigns.rules.changing import shown_form_values
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok, words


def test_a_new_name_reaches_an_open_sheet(campaign, spinner):
    character = CharacterFactory(campaign=campaign)
    player = Visitor(character.owner)
    seen = player.load(character).revision
    shown = shown_form_values(spinner, campaign, "settings/")
    ok(spinner.post(campaign, "settings/", **shown | {"name": "Dock Ten"}))
    assert "Dock Ten" in player.poll(character, "", seen).text


def test_settings_are_not_saved_over_someone_elses_unseen(campaign, spinner):
    shown = shown_form_values(spinner, campaign, "settings/")
    spinner.post(campaign, "settings/", **shown | {"description": "Fridays"})
    response = spinner.post(campaign, "settings/", **shown | {"name": "Renamed"})
    assert "Someone else changed" in words(response)
    assert 'value="Renamed"' in response.text
    assert shown_form_values(spinner, campaign, "settings/")["description"] == "Fridays"
