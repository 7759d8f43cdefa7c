import json
import shutil
from datetime import UTC, datetime
from unittest.mock import Mock
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission, User
from django.contrib.sessions.models import Session
from django.core.mail import EmailMessage
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models.pack import LastPrinted, Pack, PackLine
from characters.models import Character
from characters.models.receipt import Receipt
from hitchpost.background.mail import QueueBackend
from hitchpost.backup import saving
from hitchpost.backup.archive import MANIFEST, is_backup
from hitchpost.backup.restoring import restore_backup
from hitchpost.backup.saving import back_up
from hitchpost.backup.tables import TASKS_APP
from rulesapp.models import Boon, Ruleset
from tests.characters.portraits.pictures import give_portrait
from tests.factories import CampaignFactory, CharacterFactory, UserFactory
from tests.visitors import Visitor, ok, run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def campaign():
    """With something in each kind of column, and a row that points at its own table."""
    campaign = CampaignFactory(house_rules={"skill_xp": [1, 1, 2]})
    wen = CharacterFactory(campaign=campaign, name="林美 'O' \\ 🎲", takes=["Amnesia"], xp=9)
    staff, owner = Visitor(campaign.spinner), Visitor(wen.owner)
    ok(staff.hide(wen, "Programmed"))
    ok(staff.award(campaign, 3, wen))
    owner.take(wen, "Dodge 1")
    ok(owner.post(wen, f"history/{owner.entry(wen, 'Dodge 1').id}/undo/"))
    give_portrait(wen)
    Character.objects.update(created_at=datetime(2025, 3, 29, 1, 2, 3, 456789, UTC))
    pack = Pack.objects.create(pk=uuid4(), campaign=campaign, size="a4", spares=0)
    PackLine.objects.create(pack=pack, character=wen, position=1)
    LastPrinted.objects.create(campaign=campaign, character=wen, code="7KQ2")
    Group.objects.create(name="Hosts").permissions.add(Permission.objects.first())
    Ruleset.objects.filter(reviewed=True).update(homebrew={"boon": {"voice": {"name": "Song"}}})
    Boon.objects.filter(key="voice").update(summary="As this host loaded it.")
    return campaign


@pytest.fixture
def file(tmp_path, campaign):
    back_up(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def every_row():
    """Read without the backup's own code. Restoring renews versions."""
    rows = {}
    for model in apps.get_models(include_auto_created=True):
        skipped = {Ruleset: "version"}
        names = [f.attname for f in model._meta.concrete_fields if f.name != skipped.get(model)]
        rows[model] = list(model._base_manager.order_by(names[0]).values(*names))
    del rows[Session], rows[Receipt], rows[Pack], rows[PackLine]
    return rows


def rewritten(file, name, change):
    with ZipFile(file) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    with ZipFile(file, "w") as archive:
        for each, data in members.items():
            archive.writestr(each, change(data) if each == name else data)


def test_every_row_comes_back_and_nothing_made_since_remains(file, monkeypatch):
    monkeypatch.setattr("hitchpost.backup.tables.BATCH", 2)
    back_up(file)
    before, versions = every_row(), set(Ruleset.objects.values_list("version"))
    CharacterFactory(campaign=CampaignFactory())
    restore_backup(file, overwrite=True)
    assert every_row() == before
    assert not versions & set(Ruleset.objects.values_list("version"))
    assert not Session.objects.exists()
    assert CharacterFactory(campaign=CampaignFactory()).owner.pk > before[User][-1]["id"]


def test_the_file_is_private_and_has_no_sessions(file):
    tables = json.loads(ZipFile(file).read(MANIFEST))["tables"]
    assert file.stat().st_mode & 0o777 == 0o600
    assert Session.objects.exists()
    assert not {"django_session", "characters_receipt", "hitchpost_cache"} & tables.keys()


def test_packs_are_left_out_and_what_was_last_printed_is_kept(file):
    assert PackLine.objects.exists()
    restore_backup(file, overwrite=True)
    assert (Pack.objects.count(), PackLine.objects.count()) == (0, 0)
    assert LastPrinted.objects.get().code == "7KQ2"


def test_data_is_not_overwritten_unasked(file):
    with pytest.raises(CommandError, match=r"2 accounts, 1 campaign and 1 character.*--overwrite"):
        restore_backup(file, overwrite=False)


def test_players_write_during_a_backup_and_it_holds_the_moment_before(campaign, file, monkeypatch):
    before, write_rows = every_row(), saving.write_rows

    def interrupted(*args):
        run_concurrently(lambda: CharacterFactory(campaign=campaign))
        return write_rows(*args)

    monkeypatch.setattr(saving, "write_rows", interrupted)
    back_up(file)
    assert Character.objects.count() > 10
    restore_backup(file, overwrite=True)
    assert every_row() == before


def test_a_backup_that_fails_leaves_the_last_one_whole(file, monkeypatch):
    def full(*args):
        raise OSError(28, "No space left on device")

    before = file.read_bytes()
    monkeypatch.setattr(saving, "write_rows", full)
    with pytest.raises(CommandError, match="No space left"):
        back_up(file)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_a_backup_never_replaces_a_folder_or_the_install_itself(campaign, tmp_path, settings):
    with pytest.raises(CommandError, match="is not a file"):
        back_up(tmp_path)
    with pytest.raises(CommandError, match="is part of this install"):
        back_up(settings.DATA_DIR / "hitchpost.sqlite3")


def test_a_missing_folder_is_made(campaign, tmp_path):
    back_up(tmp_path / "new" / "nights" / "backup.zip")
    assert is_backup(tmp_path / "new" / "nights" / "backup.zip")


def test_a_backup_never_replaces_another_kind_of_file(campaign, tmp_path):
    text, other_zip = tmp_path / "ada.json", tmp_path / "characters.zip"
    text.write_text("{}")
    ZipFile(other_zip, "w").close()
    for path in (text, other_zip):
        before = path.read_bytes()
        with pytest.raises(CommandError, match="is not a backup"):
            back_up(path)
        assert path.read_bytes() == before


def test_an_install_with_no_accounts_is_an_error(hitchpost, tmp_path):
    result = hitchpost("backup", tmp_path / "backup.zip")
    assert result.returncode == 1
    assert "no accounts" in result.stderr
    assert not (tmp_path / "backup.zip").exists()


def test_an_earlier_backup_of_the_same_data_is_replaced(file):
    CharacterFactory()
    assert back_up(file).kept is None
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "change",
    [
        lambda file: User.objects.update(date_joined=datetime.now(UTC)),
        lambda file: Character.objects.all().delete(),
        lambda file: rewritten(file, MANIFEST, lambda data: b'{"format": 2}'),
    ],
    ids=["another install", "far less data", "a newer release"],
)
def test_a_replaced_backup_of_other_or_far_more_data_is_kept(file, change):
    change(file)
    before = file.read_bytes()
    assert back_up(file).kept.read_bytes() == before
    assert file.read_bytes() != before


def test_overwriting_can_be_undone_with_the_backup_that_it_names(file):
    CharacterFactory(campaign=CampaignFactory())
    before = every_row()
    replaced = restore_backup(file, overwrite=True).replaced
    assert every_row() != before
    restore_backup(replaced, overwrite=True)
    assert every_row() == before


def test_nothing_is_overwritten_if_it_cannot_be_backed_up_first(file, monkeypatch):
    UserFactory()
    before = every_row()
    monkeypatch.setattr(saving, "write_rows", Mock(side_effect=OSError(28, "No space left")))
    with pytest.raises(CommandError, match=r"No space left.*nothing was restored"):
        restore_backup(file, overwrite=True)
    assert every_row() == before


def test_queued_mail_is_left_out(campaign, tmp_path):
    QueueBackend().send_messages([EmailMessage("Reset", "s3cret", to=["wen@example.org"])])
    back_up(tmp_path / "backup.zip")
    with ZipFile(tmp_path / "backup.zip") as archive:
        assert not any(b"s3cret" in archive.read(name) for name in archive.namelist())


def test_a_bad_file_is_refused_in_one_line_with_the_data_untouched(file):
    good, users = file.read_bytes(), "auth_user.jsonl"
    UserFactory()
    before = every_row()

    def flip_a_byte():
        middle = ZipFile(file).getinfo("characters_entryrow.jsonl").header_offset + 150
        file.write_bytes(good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :])

    def replaced(name, old, new):
        return lambda: rewritten(file, name, lambda data: data.replace(old, new))

    faults = {
        "cannot read": file.unlink,
        "or was cut short": lambda: file.write_bytes(good[:-30]),
        "not a Hitchpost backup.$": lambda: ZipFile(file, "w").close(),
        "is damaged. Nothing": flip_a_byte,
        "newer Hitchpost": replaced(MANIFEST, b'"format":1', b'"format":2'),
        "Upgrade this one": replaced(MANIFEST, b"0001_cache_table", b"0099_to_come"),
        "its tables are not": replaced(MANIFEST, b'"username"', b'"nickname"'),
        "should have 2 rows": lambda: rewritten(file, users, lambda data: b""),
        "refused auth_user": lambda: rewritten(file, users, lambda data: data * 2),
        "can't be read": replaced("characters_character.jsonl", b"2025-03-29", b"Saturday"),
        "refers to one that is missing": replaced(users, b"[", b"[9"),
    }
    for message, spoil in faults.items():
        file.write_bytes(good)
        spoil()
        with pytest.raises(CommandError, match=message) as refusal:
            restore_backup(file, overwrite=True)
        assert "\n" not in str(refusal.value)
        assert every_row() == before
    assert UserFactory().pk > before[User][-1]["id"]


def test_an_older_releases_backup_is_migrated_or_else_changes_nothing(tmp_path):
    """allauth's sixth migration puts addresses in lower case."""
    file, character = tmp_path / "old.zip", CharacterFactory(owner__email="Wen@Example.org")
    applied = set(MigrationLoader(connection).applied_migrations)
    try:
        call_command("migrate", "account", "0005", verbosity=0)
        back_up(file)
    finally:
        call_command("migrate", verbosity=0)
    CampaignFactory()
    before, broken = every_row(), shutil.copy(file, tmp_path / "broken.zip")
    rewritten(broken, "characters_entryrow.jsonl", lambda data: b"")
    with pytest.raises(CommandError, match="is damaged"):
        restore_backup(broken, overwrite=True)
    assert every_row() == before

    restore_backup(file, overwrite=True)
    assert set(MigrationLoader(connection).applied_migrations) == applied
    assert User.objects.get(characters=character).email == "wen@example.org"


def test_every_migration_can_be_reversed_as_restoring_an_older_backup_needs():
    nodes = MigrationLoader(connection).graph.nodes.values()
    migrations = [each for each in nodes if each.app_label != TASKS_APP]
    assert [m for m in migrations if not all(step.reversible for step in m.operations)] == []


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_it_moves_to_a_fresh_install_and_back_row_for_row(file, hitchpost, request, database):
    url = request.getfixturevalue("empty_postgresql_url") if database == "postgresql" else ""
    before, returned = every_row(), file.with_name("returned.zip")
    restored = hitchpost("restore", file, DATABASE_URL=url)
    assert restored.stderr == ""
    assert restored.stdout.startswith("Restored 2 accounts, 1 campaign and 1 character, as of ")
    assert hitchpost("backup", returned, DATABASE_URL=url).returncode == 0
    restore_backup(returned, overwrite=True)
    assert every_row() == before
    if url:
        assert hitchpost("demo", "--characters", 2, DATABASE_URL=url).stderr == ""  # takes new ids
