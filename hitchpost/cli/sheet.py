"""`hitchpost sheet`: checks character files and shows their sheets. It needs no database."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeAlias

from hitchpost.cli import Subparsers

if TYPE_CHECKING:
    from characters.files import CharacterFile, Unreadable

Outcome: TypeAlias = "CharacterFile | Unreadable"

LEGAL, BREAKS_A_RULE, UNREADABLE = 0, 1, 2


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser(
        "sheet",
        help="check character files and show their sheets",
        epilog="Exits 0 if all are legal, 1 if one breaks a rule, 2 if one can't be read.",
    )
    parser.add_argument("files", metavar="FILE", nargs="+", help="a character file (JSON)")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument("--pdf", metavar="OUT", type=Path, help="also typeset them into one PDF")
    parser.add_argument(
        "--size", type=str.lower, choices=["letter", "a4"], default="letter", help="the PDF's paper"
    )
    parser.add_argument("--card", action="store_true", help="make the PDF of folding pocket cards")
    return parser


def run(args: Namespace) -> int:
    show = _show_json if args.json else _show_text
    outcomes = []
    for path in args.files:
        outcomes.append(outcome := _check(path))
        show(path, outcome)
    if args.pdf:
        _write_pdf(args, [each for each in outcomes if not isinstance(each, Exception)])
    return max(map(_status, outcomes))


def _write_pdf(args: Namespace, readable: "list[CharacterFile]") -> None:
    import django
    from django.core.management import CommandError

    if not readable:
        raise CommandError(f"no file could be read, so {args.pdf} is not written.", returncode=2)
    django.setup()  # opens no database
    from characters.files.plain_text import inert
    from characters.paper.from_files import check_replaceable, from_files

    try:
        check_replaceable(args.pdf)
        pdf, warnings = from_files(readable, "card" if args.card else "sheet", args.size)
        args.pdf.write_bytes(pdf)
    except OSError as error:
        raise CommandError(f"cannot write {args.pdf}: {error.strerror}.", returncode=2) from error
    for warning in warnings:
        _print(inert(f"hitchpost: {warning}"), sys.stderr)


def _check(path: str) -> Outcome:
    from characters.files import Unreadable, read_path

    try:
        return read_path(path)
    except Unreadable as error:
        # A new one, since the traceback would keep the whole file in memory.
        return Unreadable(str(error))


def _status(outcome: Outcome) -> int:
    if isinstance(outcome, Exception):
        return UNREADABLE
    return LEGAL if outcome.legal else BREAKS_A_RULE


def _show_json(path: str, outcome: Outcome) -> None:
    from characters.files.report import report

    fields = {"error": str(outcome)} if isinstance(outcome, Exception) else report(outcome)
    _print(json.dumps({"file": path, **fields}), sys.stdout)


def _show_text(path: str, outcome: Outcome) -> None:
    from characters.files.plain_text import inert, plain_sheet

    if isinstance(outcome, Exception):
        _print(inert(f"hitchpost: {path}: {outcome}"), sys.stderr)
    else:
        _print(f"== {inert(path)} ==\n{plain_sheet(outcome)}\n", sys.stdout)


def _print(text: str, stream: TextIO) -> None:
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. The exit status still covers every file.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
