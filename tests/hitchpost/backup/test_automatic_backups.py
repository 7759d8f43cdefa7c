from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from django.utils import timezone

from hitchpost.backup import automatic, saving
from hitchpost.backup.archive import is_backup
from hitchpost.backup.automatic import back_up_if_due, worth_keeping
from tests.factories import UserFactory
from tests.visitors import run_concurrently

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HITCHPOST_DATA_DIR", str(tmp_path))
    UserFactory()
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


@pytest.fixture
def disk(folder, monkeypatch):
    """A disk of 10 MB, on which something else takes `disk.taken` bytes."""
    disk = SimpleNamespace(taken=0)

    def usage(path):
        ours = sum(file.stat().st_size for file in folder.iterdir())
        return SimpleNamespace(total=10_000_000, free=10_000_000 - disk.taken - ours)

    monkeypatch.setattr(automatic, "disk_usage", usage)
    monkeypatch.setattr(saving, "disk_usage", usage)
    return disk


def name_from(folder, **ago):
    return folder / (timezone.now() - timedelta(**ago)).strftime(automatic.NAME)


def test_two_years_leave_seven_days_and_twelve_months():
    kept = set()
    for day in range(730):
        kept = worth_keeping(kept | {datetime(2025, 1, 1, 4, tzinfo=UTC) + timedelta(days=day)})
    firsts = [f"2026-{month:02}-01" for month in range(1, 13)]
    last_week = [f"2026-12-{day}" for day in range(25, 32)]
    assert sorted(str(moment.date()) for moment in kept) == firsts + last_week


def test_a_laptop_that_runs_twice_a_year_keeps_its_old_backups():
    moments = {datetime(year, month, 9, tzinfo=UTC) for year in (2024, 2025) for month in (3, 9)}
    assert worth_keeping(moments) == moments


def test_one_is_made_once_a_day_however_many_servers_share_the_folder(folder):
    run_concurrently(back_up_if_due, back_up_if_due)
    [made] = folder.iterdir()
    for hours, files in ((23, 1), (24, 2), (-48, 2)):
        for other in set(folder.iterdir()) - {made}:
            other.unlink()
        made = made.rename(name_from(folder, hours=hours))
        back_up_if_due()
        assert len(list(folder.iterdir())) == files


def test_a_site_that_has_grown_by_over_a_quarter_does_not_wait_for_the_next_day(folder):
    UserFactory.create_batch(7)
    back_up_if_due()
    first = next(folder.iterdir()).rename(name_from(folder, minutes=1))
    for newcomers, is_newest in ((2, True), (1, False)):
        UserFactory.create_batch(newcomers)
        back_up_if_due()
        assert (max(folder.iterdir()) == first) == is_newest


def test_old_ones_and_scraps_go_but_the_hosts_own_files_stay(folder):
    ours = [name_from(folder, days=days) for days in range(1, 500)]
    theirs = [folder / "before-restore-2020-01-01-000000.zip", folder / "automatic-keep.zip"]
    for file in [*ours, *theirs, folder / ".automatic-2020-01-01-x.partial"]:
        file.touch()
    back_up_if_due()
    left = set(folder.iterdir())
    assert left > set(theirs)
    assert len(left) - len(theirs) in (18, 19)  # a month's first may be one of the seven


def test_on_a_tight_disk_the_oldest_makes_way(folder, disk):
    files = [name_from(folder, days=days) for days in (3, 2, 1)]
    for file in files:
        file.write_bytes(bytes(100_000))
    disk.taken = 8_650_000
    back_up_if_due()
    *older, new = sorted(folder.iterdir())
    assert (older, is_backup(new)) == (files[1:], True)


@pytest.mark.parametrize("earlier", [0, 2])
def test_on_a_nearly_full_disk_nothing_is_made_or_deleted(folder, disk, earlier):
    files = {name_from(folder, days=days + 1) for days in range(earlier)}
    for file in files:
        file.write_bytes(bytes(1000))
    disk.taken = 9_100_000
    with pytest.raises(CommandError, match="nearly full"):
        back_up_if_due()
    assert set(folder.iterdir()) == files


def test_the_newest_is_kept_even_if_deleting_it_would_make_room(folder, disk):
    newest = name_from(folder, days=1)
    newest.write_bytes(bytes(100_000))
    disk.taken = 8_850_000
    with pytest.raises(CommandError, match="nearly full"):
        back_up_if_due()
    assert list(folder.iterdir()) == [newest]
