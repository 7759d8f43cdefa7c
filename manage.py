#!/usr/bin/env python
"""Django's commands and Hitchpost's, for development. Hosts use `hitchpost`."""

import os
import sys

from django.core.management import execute_from_command_line
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from hitchpost.cli import COMMANDS
from hitchpost.hosting.data_dir import SQLITE_FILE, make_data_dir, make_database_private


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitchpost.settings")
    command = sys.argv[1] if sys.argv[1:] else "help"
    if command == "serve":
        os.environ["DJANGO_SETTINGS_MODULE"] = "hitchpost.serve_settings"
    if command == "runserver":
        os.environ.setdefault("HITCHPOST_DEBUG", "true")
        if os.environ.get("EMAIL_URL") and not os.environ.get(DJANGO_AUTORELOAD_ENV):
            print("runserver sends no mail. For that, also run: python manage.py serve --port 8001")
    wants_help = command in {"help", "version"} or {"--help", "-h", "--version"} & set(sys.argv)
    # Hitchpost's own commands make the data folder themselves, if they need it.
    if not wants_help and command not in COMMANDS:
        folder = make_data_dir()
        if not os.environ.get("DATABASE_URL"):
            make_database_private(folder / SQLITE_FILE)
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
