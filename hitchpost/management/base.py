"""What Hitchpost's management commands share."""

import io
import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from hitchpost import __version__


class HitchpostCommand(BaseCommand):
    """A command that uses the database calls `prepare_install()`, to work on a fresh install."""

    # The checks and these options are for developers, and the commands are for hosts.
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def get_version(self) -> str:
        return f"hitchpost {__version__}"

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # `hitchpost` comes through call_command(), which names no program and shows no usage.
        parser = super().create_parser(prog_name or "hitchpost", subcommand, **kwargs)
        parser.called_from_command_line = True
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A terminal may lack the letters of a name.
            sys.stdout.reconfigure(errors="backslashreplace")
        # Standard error also carries remarks, which should not be red.
        return super().execute(*args, **options | {"no_color": not options["force_color"]})
