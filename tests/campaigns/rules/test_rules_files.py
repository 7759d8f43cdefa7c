import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.members.moves import why_it_cannot_join
from campaigns.rules.homebrew import files
from characters.loading import editing_character, load_character
from characters.saving import save_character
from rulesapp.engine.builds import Entry
from rulesapp.percentile.purchases.raising import raise_skill
from rulesapp.percentile.terms import SkillRef
from tests.campaigns.rules.changing import brew, confirm
from tests.campaigns.rules.homebrew_steps import confirm_homebrew, entry_fields
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, words

LUCKY = {"boon": {"x-lucky": entry_fields("Lucky 幸运", levels=[{"cp": 2}])}}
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
    assert confirm_homebrew(staff, target, upload(staff, target, exported)) == homebrew
    assert target.ruleset.house_rules == house_rules
    assert "how the rules stand already" in words(upload(staff, target, exported))


def test_the_manuals_example_imports(spinner, campaign):
    manual = (Path(__file__).parents[3] / "docs/homebrew.md").read_text(encoding="utf-8")
    example = manual.partition("```json")[2].partition("```")[0]
    homebrew = confirm_homebrew(spinner, campaign, upload(spinner, campaign, example.encode()))
    assert homebrew == json.loads(example)["homebrew"]


def test_a_half_that_the_file_leaves_out_stays(spinner, campaign):
    brew(campaign, LUCKY)
    previewed = upload(spinner, campaign, HEADING | {"house_rules": {"starting_cp": 90}})
    assert confirm(spinner, previewed, change="true").status_code == 302
    assert confirm_homebrew(spinner, campaign, previewed) == LUCKY
    assert campaign.ruleset.house_rules == {"starting_cp": 90}


def test_what_someone_holds_is_withdrawn_by_a_file_that_lacks_it(spinner, campaign):
    brew(campaign, LUCKY)
    character = CharacterFactory(campaign=campaign)
    ok(Visitor(character.owner).post(character, "build/boons/", kind="boon", key="x-lucky"))
    homebrew = confirm_homebrew(
        spinner, campaign, upload(spinner, campaign, HEADING | {"homebrew": {}})
    )
    assert homebrew["boon"]["x-lucky"]["withdrawn"]


def test_what_a_held_entry_names_is_withdrawn_with_it(spinner, campaign):
    bonus = {"type": "skill_bonus", "amount": 1, "skills": ["x-yodel"]}
    lungs = entry_fields("Lungs", levels=[{"cp": 1}], effects=[bonus])
    skills = {f"x-{name}": entry_fields(name, attributes=["Vigor"]) for name in ("yodel", "hum")}
    brew(campaign, {"boon": {"x-lungs": lungs}, "skill": skills})
    CharacterFactory(campaign=campaign, takes=[Entry("boon", "x-lungs")])
    homebrew = confirm_homebrew(
        spinner, campaign, upload(spinner, campaign, HEADING | {"homebrew": {}})
    )
    withdrawn = {key: e["withdrawn"] for entries in homebrew.values() for key, e in entries.items()}
    assert withdrawn == {"x-lungs": True, "x-yodel": True}


@pytest.mark.parametrize(
    "change", [{"knowledge": True, "specifics": "none"}, {"specifics": "none"}]
)
def test_a_held_skill_cannot_become_another_sort(db, change):
    campaign = CampaignFactory(game="percentile")
    whips = entry_fields("Whips", attributes=["AGL"], cost=1, specifics="weapons")
    brew(campaign, {"skill": {"x-whips": whips}})
    staff = Visitor(campaign.spinner)
    file = {"format": 1, "game": "percentile", "homebrew": {"skill": {"x-whips": whips | change}}}
    assert "preview" in upload(staff, campaign, file).context
    character = PercentileCharacterFactory(campaign=campaign)
    with editing_character(character.pk, character.owner) as loaded:
        save_character(
            loaded, build=raise_skill(loaded.sheet, SkillRef("x-whips", "Lash"), None, ())
        )
    assert f"so its “{next(iter(change))}” can't change" in words(upload(staff, campaign, file))

    elsewhere = CampaignFactory(game="percentile")
    brew(elsewhere, file["homebrew"])
    assert "lacks: Whips" in why_it_cannot_join(
        load_character(character.pk, character.owner), elsewhere
    )


@pytest.mark.parametrize(
    ("game", "typed", "kept"),
    [
        ("ji-dian-station", {"skill_cp": "1, 1, 2, 2, 3"}, {"skill_cp": [1, 1, 2, 2, 3]}),
        (
            "percentile",
            {"attribute_range": "4 to 16", "difficulty": {"Hard": 0.5}},
            {"attribute_range": [4, 16], "difficulty": [200, 150, 100, 50, 30]},
        ),
        ("percentile", {"difficulty": "9%, 8%, 7%, 6%, 5%"}, {"difficulty": [9, 8, 7, 6, 5]}),
    ],
)
def test_house_rules_are_spelled_as_in_a_character_file(db, game, typed, kept):
    file = {"format": 1, "game": game, "house_rules": typed}
    for campaign in CampaignFactory.create_batch(2, game=game):
        staff = Visitor(campaign.spinner)
        confirm_homebrew(staff, campaign, upload(staff, campaign, file))
        assert campaign.ruleset.house_rules == kept
        file = staff.get(campaign, "rules-file/download/").getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty."),
        (b"[]", "The file should be one JSON object"),
        (b'{"format": 1,}', "Take out the comma"),
        pytest.param(b" " * (files.MOST_BYTES + 1), "over 2 MB", id="too big"),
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
