"""A character stops growing while its export can still be imported."""

from uuid import uuid4

import pytest
from django.utils import timezone

from characters.files import limits
from characters.jidian.play.marking import make_mark
from characters.saving import save_character
from characters.transfer import room
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused
from rulesapp.jidian.play.marks import Mark, MarkKind
from rulesapp.jidian.purchases.levelling import Granting
from tests.characters.files.samples import typed
from tests.characters.transfer.files import export_file, import_file, upload
from tests.factories import CharacterFactory, PercentileCharacterFactory, UserFactory
from tests.visitors import Visitor, words

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def measured_often(monkeypatch):
    monkeypatch.setattr(room, "FIRST_MEASURED", 0)
    monkeypatch.setattr(room, "MEASURED_EVERY", 2)


def award(loaded):
    save_character(loaded, build=loaded.engine.awards.give(loaded.sheet, 1, reason="林" * 200))


def grant(loaded):
    contact = Entry("boon", "contacts", str(uuid4()))
    save_character(loaded, build=Granting(loaded.sheet).choose(contact))


def mark(loaded):
    make_mark(loaded, Mark(MarkKind.RECEIVE, timezone.now(), 5, "林" * 200))


@pytest.mark.parametrize(
    ("factory", "grow", "limit", "lowered_to"),
    [
        (CharacterFactory, award, "BYTES", 10_000),
        (CharacterFactory, mark, "BYTES", 10_000),
        (CharacterFactory, grant, "COMPARISONS", 400),
        (PercentileCharacterFactory, award, "BYTES", 10_000),
        (PercentileCharacterFactory, award, "LINES", 30),
    ],
)
def test_a_full_character_takes_no_more_and_still_imports(
    monkeypatch, factory, grow, limit, lowered_to
):
    character = factory(name="Bo", finished=True)
    owner = Visitor(character.owner)
    monkeypatch.setattr(limits, limit, lowered_to)
    for _ in range(5):
        grow(owner.load(character))
    with pytest.raises(Refused, match="Bo has as much history"):  # noqa: PT012
        for _ in range(40):
            grow(owner.load(character))
    file = export_file(owner, character)
    assert export_file(owner, import_file(owner, file)) == file
    assert save_character(owner.load(character), archived=True).character.archived


def test_a_short_file_whose_export_would_be_too_big_is_not_imported(monkeypatch):
    data = typed(history=[{"award": 1}] * 100)
    monkeypatch.setattr(limits, "BYTES", 2 * len(data))
    assert "more than a character can hold" in words(upload(Visitor(UserFactory()), data))
