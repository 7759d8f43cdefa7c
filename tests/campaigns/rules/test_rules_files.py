import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.rules.homebrew import files
from tests.campaigns.rules.brewing import enact, named
from tests.campaigns.rules.changing import brew, confirm
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok, words

LUCKY = {"boon": {"x-lucky": named("Lucky 幸运", levels=[{"cp": 2}])}}
HEADING = {"format": 1, "game": "ji-dian-station"}


def upload(staff, campaign, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    url = f"{campaign.get_absolute_url()}rules-file/"
    return staff.client.post(url, {"file": SimpleUploadedFile("rules.json", data)})


@pytest.mark.parametrize(
    ("game", "house_rules", "homebrew"),
    [
        (
            "ji-dian-station",
            {"skill_cp": [1, 1, 2, 2, 3]},
            LUCKY | {"hitch": {"duty": {"detail": {}}}},
        ),
        ("percentile", {"weapon_base_counts": False}, {"skill": {"climb": {"cost": 4}}}),
    ],
)
def test_rules_travel_to_another_campaign(db, game, house_rules, homebrew):
    source = CampaignFactory(game=game, house_rules=house_rules)
    brew(source, homebrew)
    exported = Visitor(source.spinner).get(source, "rules-file/download/").getvalue()

    target = CampaignFactory(game=game)
    staff = Visitor(target.spinner)
    assert enact(staff, target, upload(staff, target, exported)) == homebrew
    assert target.ruleset.house_rules == house_rules
    assert "how the rules stand already" in words(upload(staff, target, exported))


def test_the_manuals_example_imports(spinner, campaign):
    manual = (Path(__file__).parents[3] / "docs/homebrew.md").read_text(encoding="utf-8")
    example = manual.partition("```json")[2].partition("```")[0]
    homebrew = enact(spinner, campaign, upload(spinner, campaign, example.encode()))
    assert homebrew == json.loads(example)["homebrew"]


def test_a_half_that_the_file_leaves_out_stays(spinner, campaign):
    brew(campaign, LUCKY)
    previewed = upload(spinner, campaign, HEADING | {"house_rules": {"starting_cp": 90}})
    assert confirm(spinner, previewed, change="true").status_code == 302
    assert enact(spinner, campaign, previewed) == LUCKY
    assert campaign.ruleset.house_rules == {"starting_cp": 90}


def test_what_someone_holds_is_withdrawn_by_a_file_that_lacks_it(spinner, campaign):
    brew(campaign, LUCKY)
    character = CharacterFactory(campaign=campaign)
    ok(Visitor(character.owner).post(character, "build/boons/", kind="boon", key="x-lucky"))
    homebrew = enact(spinner, campaign, upload(spinner, campaign, HEADING | {"homebrew": {}}))
    assert homebrew["boon"]["x-lucky"]["withdrawn"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty."),
        (b'{"format": 1,}', "Take out the comma"),
        pytest.param(b" " * (files.BYTES + 1), "over 2 MB", id="too big"),
        (HEADING, "neither “house_rules” nor “homebrew”"),
        (HEADING | {"format": 2}, "reads format 1 only"),
        (HEADING | {"game": "percentile"}, "These rules are for “percentile”"),
        (HEADING | {"name": "Ada", "attributes": {}}, "This is a character's file."),
        (HEADING | {"homebrw": {}}, "Did you mean “homebrew”?"),
        (HEADING | {"house_rules": {"startng_cp": 1}}, "Did you mean “starting_cp”?"),
        (HEADING | {"house_rules": {"xp_cap": -1}}, "house_rules.xp_cap: This can't be less"),
        (HEADING | {"house_rules": {"skill_cp": [1]}}, "house_rules.skill_xp: Give 1 prices"),
        (HEADING | {"homebrew": {"boon": {"voice": {"levels": []}}}}, "The boon “Voice”, levels:"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(spinner, campaign, content, cause):
    assert cause in words(ok(upload(spinner, campaign, content)))
