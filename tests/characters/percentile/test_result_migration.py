from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from characters.models import EntryRow
from rulesapp.percentile.result_types import RESULT_TYPES
from tests.factories import CharacterFactory

pytestmark = pytest.mark.django_db

MIGRATION = import_module("characters.migrations.0005_typed_results")
EDITOR = SimpleNamespace(connection=connection)
# Each kind of entry as 0.1.0 stored it, and the result that it has now.
STORED = [
    ("raise", [], None),
    ("raise", ["die=1"], {"die": "1"}),
    (
        "raise",
        ["die=3D4", "gain=7", "to=31", "training=2", "bonus=1", "freed=yes"],
        {"die": "3D4", "gain": 7, "to": 31, "training": 2, "bonus": 1, "freed": True},
    ),
    (
        "check",
        ["outcome=fumble", "skill=0", "chance=0", "difficulty=hard", "zero_g=easy", "day=6"],
        {"outcome": "fumble", "skill": 0, "chance": 0, "difficulty": "hard"}
        | {"zero_g": "easy", "day": 6},
    ),
    ("training", ["regime=coach", "chance=24"], {"regime": "coach", "chance": 24}),
    ("day-xp", ["day=3", "calendar=12345678"], {"day": 3, "calendar": "12345678"}),
    (
        "same-day",
        ["was_day=2", "was_calendar=a=b c", "day=9"],
        {"was_day": 2, "was_calendar": "a=b c", "day": 9},
    ),
    ("days-used", ["days=1 20"], {"days": [1, 20]}),
    ("allotted", ["bonus=2"], {"bonus": 2}),
    ("convert", [], {}),
    ("converted", ["training=1"], {"training": 1}),
]
UNTOUCHED = [("refund", ["skill"]), ("boon", ["size=large"])]


def picks_and_results(character):
    """The order of "name=value" picks never meant anything."""
    rows = character.entries.filter(key="old").values_list("picks", "result")
    return [(sorted(picks), result) for picks, result in rows]


def test_every_kind_of_result_gets_its_type_and_can_lose_it_again():
    character = CharacterFactory()
    for position, (kind, picks, *_) in enumerate(STORED + UNTOUCHED):
        columns = {"kind": kind, "key": "old", "picks": picks, "position": position}
        EntryRow.objects.create(character=character, level=1, **columns)
    before = picks_and_results(character)

    MIGRATION.type_results(apps, EDITOR)
    typed = [([], result) for _, _, result in STORED]
    assert picks_and_results(character) == typed + [(picks, None) for _, picks in UNTOUCHED]

    MIGRATION.untype_results(apps, EDITOR)
    assert picks_and_results(character) == before


def test_the_engine_reads_all_that_the_migration_writes():
    assert {kind for kind, _, _ in STORED} <= set(RESULT_TYPES)
    for kind, _, result in STORED:
        assert set(result or {}) <= set(vars(RESULT_TYPES[kind](**result or {})))
