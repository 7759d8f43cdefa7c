from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from hitchpost import __version__
from hitchpost.hosting import install, network, static_files
from hitchpost.hosting.capacity import measure_capacity
from hitchpost.hosting.server.processes import Child, supervise_children
from hitchpost.management.base import HitchpostCommand
from rulesapp.text.phrasing import count_in_words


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
        workers = workers or measure_capacity().web_processes
        # The port comes first: if an older release holds it, its database must not change.
        with network.listening_socket(host, port) as listener:
            install.prepare_install()
            static_files.collect_if_changed()
            connection.close()
            web = "hitchpost.hosting.server.web.serve_site"
            children = [Child("web worker", web, listener) for _ in range(workers)]
            children.append(Child("background worker", "hitchpost.background.worker.run_worker"))
            supervise_children(
                children, on_ready=lambda: self._announce(*listener.getsockname()[:2], workers)
            )
        if connection.vendor == "sqlite":
            # The last connection to close folds the -wal file in. Workers never close theirs.
            connection.ensure_connection()
            connection.close()

    def _announce(self, address: str, port: int, workers: int) -> None:
        lines = [f"Hitchpost is running at {network.site_url(network.own_address(address), port)}"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        else:
            shared = network.shared_addresses(address)
            lines += [f"On the same network, open {network.site_url(ip, port)}" for ip in shared]
        database = connection.display_name
        if connection.vendor == "postgresql":
            database += f" ({connection.settings_dict['NAME']})"
        lines += [
            f"This is version {__version__}, on {database}. Its data folder is {settings.DATA_DIR}",
            f"It runs {count_in_words(workers, 'web worker')}, and one for background work.",
            "Sign-up needs an invitation." if settings.INVITED_ONLY else "Anyone may sign up.",
            "Press Ctrl-C to stop.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _number_between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number
