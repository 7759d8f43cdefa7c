from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from hitchpost.backup.archive import counts_in_words
from hitchpost.backup.restoring import restore_backup
from hitchpost.hosting import install
from hitchpost.management.base import HitchpostCommand


class Command(HitchpostCommand):
    help = "Brings everything back from a backup, on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="made by `hitchpost backup`")
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="replace this install's data, after backing it up",
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        install.prepare_install()
        manifest, replaced = restore_backup(file, overwrite=overwrite)
        made_at = f"{manifest.made_at:%Y-%m-%d %H:%M} UTC"
        self.stdout.write(f"Restored {counts_in_words(manifest.row_counts)}, as of {made_at}.")
        if replaced:
            self.stdout.write(f"What was here before is saved in {replaced}")
