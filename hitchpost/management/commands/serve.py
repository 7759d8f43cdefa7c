import logging.config
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from hitchpost import __version__
from hitchpost.hosting import network
from hitchpost.hosting.capacity import measure_capacity
from hitchpost.hosting.console import qr_code_lines
from hitchpost.hosting.server.processes import Child, supervise_children
from hitchpost.management.base import HitchpostCommand
from rulesapp.text.phrasing import count_in_words

SERVER = "hitchpost.hosting.server"


class Command(HitchpostCommand):
    help = "Runs the site in production, until Ctrl-C or SIGTERM."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="0.0.0.0 lets in phones on the same network "
            "(default: 127.0.0.1, this computer only)",
        )
        parser.add_argument(
            "--port",
            type=_number_between(0, 65535),
            default=8000,
            help="0 takes any free one (default: 8000)",
        )
        parser.add_argument(
            "--workers",
            type=_number_between(1, 64),
            help="web processes (default: one for each core, up to 4, as far as memory goes)",
        )

    def handle(self, *, host: str, port: int, workers: int | None, **options: Any) -> None:
        if not settings.STATIC_ROOT:
            raise CommandError("serve needs the settings in hitchpost.serve_settings.")
        logging.config.dictConfig(settings.LOGGING)  # `hitchpost serve` does not start Django here.
        workers = workers or measure_capacity().web_processes
        # The port comes first: if an older release holds it, its database must not change.
        with network.listening_socket(host, port) as listener:
            Child("preparation", f"{SERVER}.preparing.prepare_to_serve").run_to_its_end()
            web = f"{SERVER}.web.serve_site"
            children = [Child("web worker", web, listener, n, workers) for n in range(workers)]
            children.append(Child("background worker", "hitchpost.background.worker.run_worker"))
            address, port = listener.getsockname()[:2]
            supervise_children(children, on_ready=lambda: self._announce(address, port, workers))
        if not _postgresql_name():
            # The last connection to close folds the -wal file in. Workers never close theirs.
            connection.ensure_connection()
            connection.close()

    def _announce(self, address: str, port: int, workers: int) -> None:
        database = f"PostgreSQL ({name})" if (name := _postgresql_name()) else "SQLite"
        lines = [
            f"Hitchpost is running at {network.site_url(network.own_address(address), port)}",
            f"This is version {__version__}, on {database}. Its data folder is {settings.DATA_DIR}",
            f"It runs {count_in_words(workers, 'web worker')}, and one for background work.",
            "Sign-up needs an invitation." if settings.INVITED_ONLY else "Anyone may sign up.",
            *_lines_for_phones(address, port),
            "Press Ctrl-C to stop.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _postgresql_name() -> str:
    """Asking the connection would load the driver, which this process has no other use for."""
    database = settings.DATABASES["default"]
    return str(database["NAME"]) if "postgresql" in str(database["ENGINE"]) else ""


def _lines_for_phones(address: str, port: int) -> list[str]:
    shared = [network.site_url(ip, port) for ip in network.shared_addresses(address)]
    if public := settings.PUBLIC_URL:
        code = qr_code_lines(f"{public}/", sys.stdout) if shared else []
        return [f"Its public address is {public}/", *code]
    if shared:
        others = [f"If that one fails, try {url}" for url in shared[1:]]
        code = qr_code_lines(shared[0], sys.stdout)
        return [f"On the same network, open {shared[0]}", *code, *others]
    if ip_address(address).is_unspecified:
        return ["This computer is on no network just now, so phones can't reach it."]
    return ["Only this computer can open it. To let phones in, add: --host 0.0.0.0"]


def _number_between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number
