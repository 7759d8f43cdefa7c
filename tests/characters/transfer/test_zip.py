"""Importing the zip of “Your data”."""

from base64 import b64encode
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from characters.files import limits
from characters.models import Character
from characters.portraits import pictures
from characters.transfer import archives, importing
from rulesapp.models import Ruleset
from tests.characters.files.samples import percentile_file, typed
from tests.characters.portraits.pictures import RED, picture_in
from tests.characters.transfer.files import confirm, confirmation, export_file, upload
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    PercentileCharacterFactory,
    UserFactory,
)
from tests.visitors import Visitor, ok, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    return Visitor(UserFactory())


def zipped(files, method=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_every_character_of_a_download_is_previewed_and_then_imported(player):
    founder = Visitor(UserFactory())
    campaign = CampaignFactory(spinner=founder.user)
    originals = [
        CharacterFactory(owner=founder.user, name="Ada", takes=["Dodge 2"], xp=3),
        PercentileCharacterFactory(owner=founder.user, name="Joanne", skills={"Hide": 2}),
        CharacterFactory(owner=None, campaign=campaign, name="Badger", finished=True),
    ]
    CharacterFactory(owner=player.user, name="Ada")
    preview = upload(player, founder.client.get("/accounts/data/characters.zip").getvalue())
    assert "Import 3 characters?" in words(preview)
    assert words(preview).count("you already have one of this name") == 1
    assert player.user.characters.count() == 1

    assert ok(confirm(player, confirmation(preview))).url == "/characters/"
    copies = player.user.characters.order_by("created_at")[1:]
    assert [export_file(player, c) for c in copies] == [export_file(founder, c) for c in originals]


def test_a_folder_that_a_mac_has_zipped_again_is_read(player):
    data = zipped({"mine/bo.JSON": typed(), "__MACOSX/mine/._bo.JSON": b"\0\5", "a.txt": "Hello"})
    assert "Import Bo?" in words(upload(player, data))


def test_the_preview_says_what_each_would_lose(player):
    data = zipped({"a.json": typed(), "b.json": typed(name="Cy", history=[{"raise": "Might"}])})
    assert "1 step of its history can't be taken" in words(upload(player, data))


def test_a_failure_half_way_leaves_nothing(player, monkeypatch):
    data = zipped({"a.json": typed(house_rules={"xp_cap": 40}), "b.json": percentile_file()})
    fields, outcomes = confirmation(upload(player, data)), iter([None])
    monkeypatch.setattr(importing, "_store_the_rest", lambda *_: next(outcomes))
    with pytest.raises(StopIteration):
        confirm(player, fields)
    assert (Character.objects.count(), Ruleset.objects.filter(standard=False).count()) == (0, 0)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({}), "no character file in it"),
        (zipped({"xl/workbook.xml": "<a/>"}), "no character file in it"),
        (
            zipped({"a.json": typed(), "b.json": typed(skills={"Stelth": 1})}),
            "“b.json” in this zip",
        ),
        (zipped({"a.json": typed()})[:-30], "damaged"),
        (zipped({"a.json": typed()}, ZIP_BZIP2), "packed in an unusual way"),
        (zipped({"a.json": b" " * (limits.BYTES + 1)}), "holds too much"),
        (zipped({f"{n}.json": "" for n in range(archives.MOST_CHARACTERS + 1)}), "holds too much"),
    ],
    ids=["empty", "workbook", "one unreadable", "cut short", "bzip2", "bomb", "too many"],
)
def test_any_other_zip_is_refused_whole_and_says_why(player, data, message):
    page = words(upload(player, data))
    assert message in page
    assert "Nothing was imported." in page


@pytest.mark.parametrize(
    "file",
    [
        percentile_file(skills={"Hide": 60}),
        percentile_file(history=[{"raise": "Hide"}] * 60),
        typed(history=[{"raise": "Dodge"}] * 60),
    ],
    ids=["raises", "refused in the percentile game", "refused in Ji Dian"],
)
def test_the_work_of_small_files_is_added_up(player, monkeypatch, file):
    monkeypatch.setattr(limits, "LINES", 100)
    assert "Import Bo?" in words(upload(player, zipped({"a.json": file})))
    assert "holds too much" in words(upload(player, zipped({"a.json": file, "b.json": file})))


def test_the_work_of_portraits_is_added_up(player, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 1_500_000)
    file = typed(portrait=b64encode(picture_in(RED).large).decode())
    assert "holds too much" in words(upload(player, zipped({"a.json": file, "b.json": file})))
