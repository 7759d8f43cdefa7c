import json
from uuid import uuid4

import pytest

from characters.files import read_character
from characters.files.report import json_report, plain_sheet
from characters.saving import create_character
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for
from tests.characters.files.random_percentile_histories import JUGGLING
from tests.characters.files.samples import ADA_WITH_HOMEBREW, JOANNE, STEADY, TEA, typed
from tests.characters.transfer.files import export_file, import_file, upload
from tests.factories import CampaignFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, words

pytestmark = pytest.mark.django_db

BREWED_JOANNE = JOANNE | {
    "skills": JOANNE["skills"] | {"Juggling": 2},
    "homebrew": {"skill": {"first-aid": {"cost": 5}, "x-juggling": JUGGLING}},
}
UNUSED = {
    "ji-dian-station": {"x-spy": TEA | {"name": "Spycraft"}, "stealth": {"name": "Skulking"}},
    "percentile": {"x-spy": JUGGLING | {"name": "Spycraft"}, "hide": {"cost": 9}},
}


def in_a_campaign_with_more_homebrew(document):
    checked, game = read_character(typed(**document)), document["game"]
    campaign = CampaignFactory(game=game)
    rules, homebrew = campaign.ruleset, document["homebrew"]
    rules.homebrew = homebrew | {"skill": homebrew["skill"] | UNUSED[game]}
    rules.version = uuid4()
    rules.save()
    owner = MemberFactory(campaign=campaign).user
    return create_character(
        by=owner, owner=owner, ruleset=rules, story=checked.story, build=checked.sheet.build
    )


def test_homebrew_in_a_file_counts_and_is_listed():
    ada, joanne = read_character(typed(**ADA_WITH_HOMEBREW)), read_character(typed(**BREWED_JOANNE))
    assert (
        json_report(ada)["cp"]["spent"],
        json_report(ada)["skills"]["Tea Ceremony"]["bonus"],
    ) == (96, 2)
    assert "Voice: a changed boon (levels)" in plain_sheet(ada)
    assert json_report(joanne)["skills"]["Juggling"] == {"value": 16, "xp": 0}
    assert "Juggling: an added skill" in plain_sheet(joanne)


@pytest.mark.parametrize("document", [ADA_WITH_HOMEBREW, BREWED_JOANNE], ids=lambda d: d["game"])
def test_an_export_takes_the_homebrew_that_it_needs_and_no_more(document):
    original = in_a_campaign_with_more_homebrew(document)
    data = export_file(Visitor(original.owner), original)
    assert json.loads(data)["homebrew"] == document["homebrew"]
    assert json_report(read_character(data)) == json_report(read_character(typed(**document)))

    stranger, standard = Visitor(UserFactory()), Ruleset.standard_one(document["game"])
    assert "legal under its own rules" in words(upload(stranger, data))
    copy = import_file(stranger, data)
    assert json_report(read_character(export_file(stranger, copy))) == json_report(
        read_character(data)
    )
    assert (copy.ruleset.homebrew, copy.ruleset.reviewed) == (document["homebrew"], False)
    assert copy.ruleset.version not in (standard.version, original.ruleset.version)
    assert not any(e.key.startswith("x-") for e in rulebook_for(standard).catalogue.entries)


def test_two_imports_with_the_same_key_keep_their_own_meanings():
    player = Visitor(UserFactory())
    dearer = {"x-steady-hands": STEADY | {"levels": [{"cp": 7}]}}
    brews = [ADA_WITH_HOMEBREW["homebrew"], ADA_WITH_HOMEBREW["homebrew"] | {"boon": dearer}]
    files = [typed(boons=[{"name": "Steady Hands"}], homebrew=each) for each in brews]
    copies = [import_file(player, data) for data in files]
    assert [player.sheet(copy).cp.spent for copy in copies] == [53, 57]


@pytest.mark.parametrize(
    ("homebrew", "message"),
    [
        ([], "homebrew: This should be an object"),
        ({"boons": {}}, "Did you mean “boon”?"),
        ({"boon": {"x-a": STEADY}}, "homebrew: The boon “Steady Hands”"),
        ({"skill": {"x-a": TEA | {"name": "dodge"}}}, "already means the skill Dodge"),
    ],
)
def test_bad_homebrew_is_refused_with_its_reason(homebrew, message):
    assert message in words(upload(Visitor(UserFactory()), typed(homebrew=homebrew)))


def test_the_preview_lists_all_that_a_file_brings_with_it():
    player = Visitor(UserFactory())
    own_terms = {"house_rules": {"xp_cap": 40}, "records": {"skills": {"Dodge": {"paid": 4}}}}
    data = typed(**ADA_WITH_HOMEBREW | own_terms)
    assert "You already have one of this name" not in words(upload(player, data))
    import_file(player, data)
    page = words(upload(player, data))
    assert "40 (usually 30)" in page
    assert "Voice: a changed boon (levels)" in page
    assert "Dodge 3 cost 4 CP, and is 3 CP in these rules." in page
    assert "You already have one of this name" in page
