"""The backups that `serve` makes by itself, in the data folder."""

import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import disk_usage

from django.contrib.auth.models import User
from django.core.management import CommandError
from django.utils import timezone

from characters.models import Character, EntryRow
from hitchpost.backup.archive import rows_listed_in
from hitchpost.backup.saving import TIME_IN_A_NAME, back_up
from hitchpost.hosting.data_dir import backups_dir, data_dir, locked_file

logger = logging.getLogger(__name__)

NAME = f"automatic-{TIME_IN_A_NAME}.zip"
# This is short of a day, so that the next one is complete before the last is a day old.
DUE_AFTER = timedelta(hours=23, minutes=45)
# One is also due once these tables have grown by a quarter.
WATCHED_MODELS = (User, Character, EntryRow)
OUTGROWN_AT = 1.25
DAYS_KEPT = 7
MONTHS_KEPT = 12
# A tenth of the disk is left free for the database, or this much of a large disk.
MOST_BYTES_LEFT_FREE = 500_000_000


def back_up_if_due() -> None:
    if not _is_due():
        return
    with locked_file("backup.lock"):
        if not _is_due():  # Another server on this data folder has just made it.
            return
        backups_dir().mkdir(mode=0o700, exist_ok=True)
        for left_by_a_crash in backups_dir().glob(".automatic-*.partial"):
            left_by_a_crash.unlink()
        leave_free = bytes_to_leave_free()
        _make_room(leave_free)
        back_up(backups_dir() / timezone.now().strftime(NAME), leave_free=leave_free)
        backups = list_backups()
        for moment in backups.keys() - worth_keeping(backups):
            backups[moment].unlink()


def bytes_to_leave_free() -> int:
    return min(disk_usage(data_dir()).total // 10, MOST_BYTES_LEFT_FREE)


def worth_keeping(moments: Collection[datetime]) -> set[datetime]:
    """Keep the last of each day and the first of each month. Idle days and months don't count."""
    days = {moment.date(): moment for moment in sorted(moments)}
    months = {(moment.year, moment.month): moment for moment in sorted(moments, reverse=True)}
    return {*sorted(days.values())[-DAYS_KEPT:], *sorted(months.values())[-MONTHS_KEPT:]}


def list_backups() -> dict[datetime, Path]:
    """List the automatic ones, oldest first, but none that a wrong clock dated in the future."""
    found = {}
    for file in sorted(backups_dir().glob("automatic-*.zip")):
        with suppress(ValueError):
            found[datetime.strptime(file.name, NAME).replace(tzinfo=UTC)] = file
    return {moment: file for moment, file in found.items() if moment <= timezone.now()}


def _is_due() -> bool:
    since = timezone.now() - DUE_AFTER
    has_one = any(
        moment > since and file.stat().st_mtime > since.timestamp() and _has_most_rows(file)
        for moment, file in reversed(list_backups().items())
    )
    return not has_one and User.objects.exists()


def _has_most_rows(file: Path) -> bool:
    """A new site's first backup holds one account, and is outgrown long before a day is over."""
    then = rows_listed_in(file, (model._meta.db_table for model in WATCHED_MODELS))
    return sum(model.objects.count() for model in WATCHED_MODELS) <= then * OUTGROWN_AT


def _make_room(leave_free: int) -> None:
    """Delete the oldest backups if that makes room for a new one, but never the newest."""
    if not (files := list(list_backups().values())):
        return
    *older, newest = files
    # The next is taken to be up to a quarter larger.
    lacking = leave_free + newest.stat().st_size * 5 // 4 - disk_usage(backups_dir()).free
    if lacking > sum(file.stat().st_size for file in older):
        raise CommandError(f"the disk that holds {backups_dir()} is nearly full.")
    for file in older:
        if lacking > 0:
            lacking -= file.stat().st_size
            file.unlink()
            logger.warning("The disk is nearly full, so the old backup %s was deleted.", file)
