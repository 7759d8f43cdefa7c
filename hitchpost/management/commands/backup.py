from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from hitchpost.backup.archive import counts_in_words
from hitchpost.backup.saving import back_up
from hitchpost.hosting import install
from hitchpost.management.base import HitchpostCommand


class Command(HitchpostCommand):
    help = "Saves everything in one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="an older backup is replaced")

    def handle(self, *, file: Path, **options: Any) -> None:
        install.prepare_install()
        manifest, kept = back_up(file)
        self.stdout.write(f"Saved {counts_in_words(manifest.row_counts)} in {file}")
        if kept:
            self.stdout.write(
                f"The backup that was there holds other or far more data, so it is kept as {kept}"
            )
