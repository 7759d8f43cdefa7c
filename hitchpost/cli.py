"""The `hitchpost` command: runs one of the management commands in hitchpost/management/."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, load_command_class
from django.db import DatabaseError

from hitchpost import __version__
from hitchpost.outages import outage_reason

# `hitchpost --help` lists these from here, so that it needs no working settings.
COMMANDS = {
    "serve": "run the site",
    "status": "say how the install is, and what to do",
    "sheet": "check character files and show their sheets",
    "demo": "add sample campaigns, and print the accounts",
    "award": "award a game's XP from a sign-in spreadsheet",
    "import": "bring a spreadsheet's characters into a campaign",
    "backup": "save everything in one file",
    "restore": "bring everything back from a backup",
    "account": "make an account, and print its password",
    "password": "give an account a new password, and print it",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    command = _make_parser().parse_args(argv[:1]).command
    # This replaces any value in the environment, which would be another project's.
    settings = "hitchpost.serve_settings" if command == "serve" else "hitchpost.settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    if command == "sheet":
        os.environ.pop("DATABASE_URL", None)  # It opens no database, so a wrong one is no fault.
    try:
        if command != "serve":  # Its main process only minds the others, and so stays small.
            django.setup()
        call_command(load_command_class("hitchpost", command), *argv[1:])
    except CommandError as error:
        return _print_error(str(error), error.returncode)
    except ImproperlyConfigured as error:
        return _print_error(str(error))
    except DatabaseError as error:
        return _print_error(f"the database refused: {outage_reason(error)}")
    except KeyboardInterrupt:
        return 130
    return 0


def _make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="hitchpost",
        description="Characters and campaigns for Ji Dian Station and the percentile game.",
    )
    parser.add_argument("--version", action="version", version=f"hitchpost {__version__}")
    names = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="command", required=True
    )
    for name, summary in COMMANDS.items():
        names.add_parser(name, help=summary)
    return parser


def _print_error(message: str, status: int = 1) -> int:
    first_line = message.partition("\n")[0]  # Database drivers add hints and retries below it.
    print(f"hitchpost: {first_line}", file=sys.stderr)
    return status
