"""The fixtures, into the database and back."""

from dataclasses import replace

import pytest
from django.apps import apps

from rulesapp.catalogues import CatalogueError
from rulesapp.fixture_files import read_fixture
from rulesapp.jidian import fixtures
from rulesapp.jidian.engine import ENGINE
from rulesapp.jidian.rulebook import GAME
from rulesapp.loading import load_rules
from rulesapp.models import Boon, Ruleset, Skill
from rulesapp.models.catalogue import CatalogueRow
from rulesapp.rulebooks import rulebook_for

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _loaded(db):
    load_rules()


def everything():
    models = (Ruleset, *(m for m in apps.get_models() if issubclass(m, CatalogueRow)))
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_loading_twice_changes_nothing():
    before = everything()
    assert load_rules() == 0
    assert everything() == before


def test_a_changed_row_is_restored_by_key_and_every_ruleset_gets_a_new_version():
    Ruleset.objects.create(game=GAME, reviewed=True, house_rules={"starting_cp": 80})
    versions = set(Ruleset.objects.filter(game=GAME).values_list("version", flat=True))
    voice = Boon.objects.get(key="voice")
    Boon.objects.filter(key="voice").update(name="Croak", levels=[{"cp": 9}])

    assert load_rules() == 1

    restored = Boon.objects.get(key="voice")
    assert (restored.pk, restored.name, restored.levels) == (voice.pk, "Voice", voice.levels)
    assert not Ruleset.objects.filter(version__in=versions).exists()
    assert rulebook_for(Ruleset.objects.get(reviewed=True)).rules.starting_cp == 80


def test_a_missing_row_comes_back():
    Skill.objects.filter(key="stealth").delete()
    assert (load_rules(), Skill.objects.count()) == (1, 159)


def test_the_catalogue_read_back_from_rows_equals_the_fixtures():
    catalogue = rulebook_for(Ruleset.objects.create(game=GAME)).catalogue
    assert catalogue.by_kind == fixtures.built_in().by_kind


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
def test_a_fixture_naming_an_unknown_skill_fails_to_load(monkeypatch, file, key, fields):
    def edited(name):
        entries = read_fixture(name)
        if name == f"jidian/{file}":
            entries[key] |= fields
        return entries

    monkeypatch.setattr("rulesapp.catalogues.read_fixture", edited)
    afresh = replace(ENGINE, built_in=fixtures.built_in.__wrapped__)
    monkeypatch.setattr("rulesapp.loading.engines", lambda: [afresh])
    before = everything()
    with pytest.raises(CatalogueError, match="unknown skill, “flight”"):
        load_rules()
    assert everything() == before
