"""The fixtures, into the database and back."""

import json
import shutil
from io import StringIO

import pytest
import yaml
from django.core.management import CommandError, call_command

from rulesapp.catalogue.fixture_files import FIXTURES, read_fixture
from rulesapp.catalogue.install import load_changed_fixtures
from rulesapp.games import all_engines
from rulesapp.models import Boon, Ruleset
from rulesapp.models.catalogue import catalogue_models, stored_catalogue
from rulesapp.registry import PACKAGES
from rulesapp.rulebooks import rulebook_for
from tests.factories import CharacterFactory

pytestmark = pytest.mark.django_db

MODELS = [model for game in PACKAGES for model in catalogue_models(game)]


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Ruleset, *MODELS)]


def boons_of(ruleset):
    ruleset.refresh_from_db()
    return rulebook_for(ruleset).catalogue.boons


def dumpdata(*args):
    call_command("dumpdata", *args, stdout=(output := StringIO()))
    return output.getvalue()


def edited(file, key, /, **fields):
    """A fixture of one shipped entry, with these fields changed."""
    [row] = (row for row in read_fixture(f"jidian/{file}") if row["fields"]["key"] == key)
    return yaml.safe_dump([row | {"fields": row["fields"] | fields}])


@pytest.fixture
def loaddata(tmp_path):
    def load(text, suffix="yaml"):
        (file := tmp_path / f"mine.{suffix}").write_text(text, encoding="utf-8")
        call_command("loaddata", file, verbosity=0)

    return load


@pytest.mark.parametrize("engine", all_engines(), ids=lambda engine: engine.key)
def test_the_tables_hold_every_entry_of_the_files(engine):
    assert stored_catalogue(engine.key).entries == engine.built_in().entries


@pytest.mark.parametrize("model", MODELS)
def test_a_table_has_its_specs_fields(model):
    columns = {field.name for field in model._meta.fields} - {"id"}
    assert columns == model.spec.model_fields.keys() - {"withdrawn"}  # Only a campaign withdraws.


def test_loading_the_same_files_again_changes_no_row_and_no_version():
    before = everything()
    files = [file for folder in PACKAGES.values() for file in (FIXTURES / folder).iterdir()]
    call_command("loaddata", *files, verbosity=0)
    assert everything() == before


@pytest.mark.parametrize("options", [[], ["--natural-primary"]])
@pytest.mark.parametrize("suffix", ["json", "yaml"])
def test_what_dumpdata_gives_loads_again(loaddata, suffix, options):
    before = everything()
    dump = dumpdata("rulesapp.Boon", "--format", suffix, *options)
    rows = yaml.safe_load(dump)
    assert (len(rows), "pk" in rows[0]) == (31, not options)
    Boon.objects.update(summary="Lost.")
    loaddata(dump, suffix)
    assert everything()[1:] == before[1:]


def test_a_pk_from_another_database_cannot_take_an_entry_away(loaddata):
    [row] = json.loads(dumpdata("rulesapp.Boon", f"--pks={Boon.objects.get(key='voice').pk}"))
    row["fields"] |= {"key": "song", "name": "Song"}
    with pytest.raises(CommandError, match="has the pk of the boon “voice”"):
        loaddata(json.dumps([row]), "json")


def test_loaddata_shows_in_rulebooks_that_were_cached(loaddata, campaign):
    rulesets = (campaign.ruleset, Ruleset.standard_one())
    other_game = Ruleset.standard_one("percentile").version
    assert [boons_of(each)["voice"].levels[0].cp for each in rulesets] == [1, 1]
    loaddata(edited("boons", "voice", levels=[{"cp": 4}]))
    assert [boons_of(each)["voice"].levels[0].cp for each in rulesets] == [4, 4]
    assert rulesets[0].version != rulesets[1].version
    assert Ruleset.standard_one("percentile").version == other_game


def test_the_boon_in_the_manual_loads_and_shows_in_the_rules(loaddata, client, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/homebrew.md").read_text(encoding="utf-8")
    loaddata(manual.split("```yaml\n")[1].split("```")[0])
    assert "No drop bothers you." in client.get("/rules/", {"q": "heights"}).text


def test_a_start_with_the_same_files_keeps_what_a_host_loaded(loaddata):
    loaddata(edited("boons", "voice", name="Song"))
    before = everything()
    load_changed_fixtures()
    assert everything() == before


def test_a_start_with_a_changed_file_loads_it(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr("rulesapp.catalogue.install.FIXTURES", tmp_path)
    file = tmp_path / "jidian/boons.yaml"
    file.write_bytes(file.read_bytes().replace(b"name: Voice", b"name: Song"))
    load_changed_fixtures()
    assert boons_of(Ruleset.standard_one())["voice"].name == "Song"


@pytest.mark.parametrize(
    ("file", "key", "fields"),
    [
        ("talent_groups", "scrapper", {"skills": ["flight"]}),
        ("talent_groups", "scrapper", {"picks": [{"label": "Any", "options": ["flight"]}]}),
        ("skills", "dodge", {"requires": ["flight"]}),
        ("hitches", "curious", {"effects": [{"type": "forbids", "skills": ["flight"]}]}),
        (
            "boons",
            "voice",
            {"effects": [{"type": "skill_bonus", "amount": 1, "skills": ["flight"]}]},
        ),
    ],
)
def test_a_fixture_naming_an_unknown_skill_fails_to_load(loaddata, file, key, fields):
    before = everything()
    with pytest.raises(CommandError, match="unknown skill, “flight”"):
        loaddata(edited(file, key, **fields))
    assert everything() == before


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"levels": [{"cp": "two"}]}, r"“voice”, at levels\[0\].cp: This should be a whole number"),
        ({"levles": []}, "no field named 'levles'"),
        ({"name": "Alertness"}, "“Alertness” could mean"),
        ({"repeatable": True}, "Voice, at detail: To be taken again"),
        ({"effects": [{"type": "requires", "boons": ["voice"]}]}, "Voice needs Voice"),
    ],
)
def test_a_boon_that_makes_no_sense_is_refused_with_the_cause(loaddata, fields, message):
    with pytest.raises(CommandError, match=message):
        loaddata(edited("boons", "voice", **fields))


def test_a_file_that_is_not_yaml_is_refused_with_the_line(loaddata):
    with pytest.raises(CommandError, match=r"mine\.yaml.*line 2"):
        loaddata("- model: rulesapp.boon\n  fields: a: b\n")


def test_newer_fixtures_leave_homebrew_and_paid_prices_alone(loaddata, campaign):
    # This install has an older release's rows, in which both boons were dearer.
    for key in ("voice", "big-hero"):
        loaddata(edited("boons", key, levels=[{"cp": 9}], summary="Old."))
    luck = {"name": "Fool's Luck", "summary": "It turns out well.", "levels": [{"cp": 4}]}
    homebrew = {"boon": {"big-hero": {"levels": [{"cp": 7}]}, "x-luck": luck}}
    Ruleset.objects.filter(campaign=campaign).update(homebrew=homebrew)
    campaign.ruleset.refresh_from_db()
    wen = CharacterFactory(campaign=campaign, takes=["Voice", "Big Hero"], finished=True)
    before = list(wen.entries.order_by("pk").values())

    Ruleset.objects.update(fixtures_digest="of the older release")
    load_changed_fixtures()

    boons = boons_of(campaign.ruleset)
    assert campaign.ruleset.homebrew == homebrew
    assert [boons[key].levels[0].cp for key in ("voice", "big-hero", "x-luck")] == [1, 7, 4]
    assert boons["big-hero"].summary != "Old."
    assert list(wen.entries.order_by("pk").values()) == before
    assert [wen.entries.get(key=key).paid for key in ("voice", "big-hero")] == [9, 7]
