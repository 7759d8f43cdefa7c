"""Readies the install in a process of its own, so that the main one never holds the whole site."""

from django.core.management import CommandError
from django.db import DatabaseError

from hitchpost.hosting import install, static_files
from hitchpost.hosting.server.processes import Supervisor
from hitchpost.outages import outage_reason


def prepare_to_serve(supervisor: Supervisor) -> None:
    try:
        install.prepare_install()
        static_files.collect_if_changed()
    except CommandError as error:
        supervisor.report_fault(str(error))
    except DatabaseError as error:
        supervisor.report_fault(f"the database refused: {outage_reason(error)}")
    else:
        supervisor.report_ready()
