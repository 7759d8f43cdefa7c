#!/usr/bin/env python
"""Django's own commands, for development. Hosts use `hitchpost`."""

import os
import sys

from django.core.management import execute_from_command_line
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from hitchpost.data_dir import SQLITE_FILE, make_data_dir, make_database_private


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitchpost.settings")
    arguments = set(sys.argv[1:])
    if "runserver" in arguments:
        os.environ.setdefault("HITCHPOST_DEBUG", "true")
        if os.environ.get("EMAIL_URL") and not os.environ.get(DJANGO_AUTORELOAD_ENV):
            print("runserver only queues mail. To deliver it, also run: python manage.py db_worker")
    if arguments and not arguments & {"help", "--help", "-h", "version", "--version"}:
        folder = make_data_dir()
        if not os.environ.get("DATABASE_URL"):
            make_database_private(folder / SQLITE_FILE)
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
