#!/usr/bin/env python
"""Django's own commands, for development. Hosts use `hitchpost`."""

import os
import sys

from django.core.management import execute_from_command_line

from hitchpost.data_dir import make_data_dir


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitchpost.settings")
    arguments = set(sys.argv[1:])
    if "runserver" in arguments:
        os.environ.setdefault("HITCHPOST_DEBUG", "true")
    if arguments and not arguments & {"help", "--help", "-h", "version", "--version"}:
        make_data_dir()  # SQLite makes its file, but not the folder
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
