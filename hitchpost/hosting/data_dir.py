"""The folder where an install keeps its own files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from django.core.files import locks
from django.core.management.utils import get_random_secret_key
from platformdirs import user_data_path

SQLITE_FILE = "hitchpost.sqlite3"


def data_dir() -> Path:
    chosen = os.environ.get("HITCHPOST_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return user_data_path("hitchpost", appauthor=False)


def backups_dir() -> Path:
    return data_dir() / "backups"


def make_data_dir() -> Path:
    folder = data_dir()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def make_database_private(file: Path) -> None:
    """Call this before SQLite opens the file, since it gives new side files the same mode."""
    if not file.exists():
        file.touch(mode=0o600)
    folder = file.parent
    for each in [*folder.glob(f"{file.name}*"), *folder.glob("before-upgrade-*")]:
        # A side file may have just gone, and some disks, such as a USB stick, keep no modes.
        with suppress(OSError):
            each.chmod(0o600)


def private_file(name: str) -> TextIO:
    """Open a file in the data folder for reading and writing, and make it if it is missing."""
    descriptor = os.open(make_data_dir() / name, os.O_RDWR | os.O_CREAT, 0o600)
    return os.fdopen(descriptor, "r+", encoding="utf-8")


@contextmanager
def locked_file(name: str, kind: int = locks.LOCK_EX) -> Iterator[TextIO]:
    """Open a private file in the data folder, waiting until no other process holds it."""
    with private_file(name) as file:
        locks.lock(file, kind)
        try:
            yield file
        finally:
            locks.unlock(file)  # Windows may take its time to unlock a file that is just closed.


def secret_key() -> str:
    """Return this install's key. The first process that asks makes it."""
    with locked_file("secret_key") as file:
        key = file.read().strip()
        if not key:
            key = get_random_secret_key()
            file.write(f"{key}\n")
            file.flush()
            os.fsync(file.fileno())
        return key
