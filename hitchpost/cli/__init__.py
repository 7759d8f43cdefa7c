"""The `hitchpost` command.

A subcommand is a module here, named in COMMANDS. It has `add_parser(subparsers)`, which returns
its parser, and `run(args)`, which returns the exit status. `run` imports what needs Django, so
that `--help` is quick. To stop with one clear line, raise Django's CommandError.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TypeAlias

from hitchpost import __version__

COMMANDS = [
    "serve",
    "sheet",
    "demo",
    "award",
    "backup",
    "restore",
    "account",
    "password",
]

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    os.environ["DJANGO_SETTINGS_MODULE"] = "hitchpost.settings"  # never another project's
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a name's letters

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError

    try:
        return int(args.run(args))
    except CommandError as error:
        return _fail(str(error), error.returncode)
    except ImproperlyConfigured as error:
        return _fail(str(error))
    except DatabaseError as error:
        from hitchpost.outages import explain

        return _fail(f"the database refused: {explain(error)}")
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hitchpost",
        description="Characters and campaigns for Ji Dian Station and the percentile game.",
    )
    parser.add_argument("--version", action="version", version=f"hitchpost {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        command = import_module(f"{__name__}.{name}")
        command.add_parser(subparsers).set_defaults(run=command.run)
    return parser


def _fail(message: str, status: int = 1) -> int:
    first_line = message.partition("\n")[0]  # database drivers add hints and retries below it
    print(f"hitchpost: {first_line}", file=sys.stderr)
    return status
