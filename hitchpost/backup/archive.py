"""The backup file: a zip of a manifest and, for each table, a line of JSON for each row."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils.duration import duration_iso_string
from pydantic import AwareDatetime, BaseModel

from hitchpost.hosting.upgrades import too_new_error
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import count_in_words

FORMAT = 1
MANIFEST = "hitchpost-backup.json"
# A host would recognize an install by the sizes of these tables.
NOUNS_BY_TABLE = {
    "auth_user": "account",
    "campaigns_campaign": "campaign",
    "characters_character": "character",
}
# zipfile, json and pydantic raise these for bytes that are not as they were written.
DAMAGE_ERRORS = (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)

# This is an app's label and the migration's name.
MigrationKey = tuple[str, str]


class Table(BaseModel):
    columns: list[str]
    rows: int


class ManifestHeading(BaseModel):
    """What every format has, so that any release can tell which one it was given."""

    format: int


class Manifest(ManifestHeading):
    release: str
    made_at: AwareDatetime
    migrations: list[MigrationKey]
    tables: dict[str, Table]

    @property
    def row_counts(self) -> dict[str, int]:
        return {name: table.rows for name, table in self.tables.items()}


def counts_in_words(rows: Mapping[str, int]) -> str:
    counts = {noun: rows.get(table, 0) for table, noun in NOUNS_BY_TABLE.items()}
    return list_in_words(count_in_words(count, noun) for noun, count in counts.items())


def write_rows(archive: ZipFile, table: str, rows: Iterable[Sequence[object]]) -> int:
    encode, count = json.JSONEncoder(default=_as_text).encode, 0
    with archive.open(f"{table}.jsonl", "w", force_zip64=True) as member:
        for row in rows:
            member.write(f"{encode(row)}\n".encode())
            count += 1
    return count


def _as_text(value: object) -> str:
    """Write it as a field's `to_python` reads it. Django's encoder would drop microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)


def read_rows(archive: ZipFile, table: str) -> Iterator[Any]:
    with archive.open(f"{table}.jsonl") as member:
        yield from map(json.loads, member)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return False


def rows_listed_in(path: Path, tables: Iterable[str]) -> int:
    """Count by the manifest alone, which is quick. A file that is no backup has no rows."""
    try:
        with ZipFile(path) as archive:
            listed_tables = Manifest.model_validate_json(archive.read(MANIFEST)).tables
        return sum(listed_tables[table].rows for table in tables)
    except DAMAGE_ERRORS:
        return 0


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Raise CommandError unless the file is a backup whose every checksum is right."""
    try:
        archive = ZipFile(path)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.") from None
    except DAMAGE_ERRORS:
        raise CommandError(f"{path} is not a Hitchpost backup, or was cut short.") from None
    with archive:
        if MANIFEST not in archive.namelist():
            raise CommandError(f"{path} is not a Hitchpost backup.")
        try:
            manifest = _read_manifest(archive)
        except DAMAGE_ERRORS:
            raise damaged_error(path) from None
        yield archive, manifest


def _read_manifest(archive: ZipFile) -> Manifest:
    if archive.testzip():
        raise BadZipFile
    text = archive.read(MANIFEST)
    if ManifestHeading.model_validate_json(text).format != FORMAT:
        raise too_new_error(archive.filename)
    return Manifest.model_validate_json(text)


def damaged_error(path: object, how: str = "") -> CommandError:
    return CommandError(f"{path} is damaged{how and ': '}{how}. Nothing was restored.")
