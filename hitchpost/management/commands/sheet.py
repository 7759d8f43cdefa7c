"""This command opens no database, and leaves the data folder alone."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.base import OutputWrapper

from characters.files import CharacterFile, Unreadable, limits, read_character
from characters.files.report import json_report, plain_sheet, safe_line
from characters.paper.from_files import check_replaceable, typeset_files
from hitchpost.management.base import HitchpostCommand

LEGAL, BREAKS_A_RULE, UNREADABLE = 0, 1, 2


class Command(HitchpostCommand):
    help = (
        "Checks character files and shows their sheets. "
        "Exits 0 if all are legal, 1 if one breaks a rule, 2 if one can't be read."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", help="a character file (JSON)")
        parser.add_argument(
            "--json", action="store_true", help="print a line of JSON for each file"
        )
        parser.add_argument("--pdf", metavar="OUT", type=Path, help="also typeset them as one PDF")
        parser.add_argument(
            "--size",
            type=str.lower,
            choices=["letter", "a4"],
            default="letter",
            help="the PDF's paper",
        )
        parser.add_argument("--card", action="store_true", help="make the PDF of pocket cards")

    def handle(self, *, files: list[str], pdf: Path | None, **options: Any) -> None:
        show = self._show_json if options["json"] else self._show_text
        outcomes = []
        for path in files:
            outcomes.append(outcome := _read_file(path))
            show(path, outcome)
        if pdf:
            readable = [each for each in outcomes if isinstance(each, CharacterFile)]
            self._write_pdf(pdf, readable, card=options["card"], size=options["size"])
        if status := max(map(_exit_status, outcomes)):
            sys.exit(status)

    def _show_json(self, path: str, outcome: CharacterFile | Unreadable) -> None:
        fields = (
            {"error": str(outcome)} if isinstance(outcome, Unreadable) else json_report(outcome)
        )
        _write_line(self.stdout, json.dumps({"file": path, **fields}))

    def _show_text(self, path: str, outcome: CharacterFile | Unreadable) -> None:
        if isinstance(outcome, Unreadable):
            _write_line(self.stderr, safe_line(f"hitchpost: {path}: {outcome}"))
        else:
            _write_line(self.stdout, f"== {safe_line(path)} ==\n{plain_sheet(outcome)}\n")

    def _write_pdf(self, out: Path, files: list[CharacterFile], *, card: bool, size: str) -> None:
        if not files:
            raise CommandError(f"no file could be read, so {out} is not written.", returncode=2)
        try:
            check_replaceable(out)
            pdf, warnings = typeset_files(files, "card" if card else "sheet", size)
            out.write_bytes(pdf)
        except OSError as error:
            raise CommandError(f"cannot write {out}: {error.strerror}.", returncode=2) from error
        for warning in warnings:
            _write_line(self.stderr, safe_line(f"hitchpost: {warning}"))


def _read_file(path: str) -> CharacterFile | Unreadable:
    try:
        with Path(path).open("rb") as file:
            return read_character(file.read(limits.BYTES + 1))
    except OSError as error:
        return Unreadable(f"The file can't be opened: {error.strerror}.")
    except Unreadable as error:
        # The caught error's traceback would keep the whole file in memory.
        return Unreadable(str(error))


def _exit_status(outcome: CharacterFile | Unreadable) -> int:
    if isinstance(outcome, Unreadable):
        return UNREADABLE
    return LEGAL if outcome.legal else BREAKS_A_RULE


def _write_line(stream: OutputWrapper, text: str) -> None:
    try:
        stream.write(f"{text}\n")
        stream.flush()
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. The exit status still covers every file.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
