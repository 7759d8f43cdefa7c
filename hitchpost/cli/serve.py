"""`hitchpost serve`: the production server."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from hitchpost import __version__
from hitchpost.cli import Subparsers


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser("serve", help="run the site")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="0.0.0.0 lets in phones on the same network (default: 127.0.0.1, this computer only)",
    )
    parser.add_argument(
        "--port", type=_between(0, 65535), default=8000, help="0 takes any free one (default: 8000)"
    )
    parser.add_argument(
        "--workers",
        type=_between(1, 64),
        default=1,
        help="web processes, up to one a core (default: 1)",
    )
    return parser


def run(args: Namespace) -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "hitchpost.serve_settings"

    from django.db import connection

    from hitchpost import install, network, static_files
    from hitchpost.server.processes import Child, supervise

    # First: if an older release holds the port, its database must not change under it.
    with network.listen(args.host, args.port) as listener:
        install.prepare()
        static_files.collect_if_changed()
        connection.close()
        web = "hitchpost.server.web.serve"
        children = [Child("web worker", web, listener) for _ in range(args.workers)]
        children.append(Child("background worker", "hitchpost.background.worker.work"))
        supervise(children, on_ready=lambda: _announce(*listener.getsockname()[:2]))
    if connection.vendor == "sqlite":
        # The last connection to close folds the -wal file in. Workers never close theirs.
        connection.ensure_connection()
        connection.close()
    return 0


def _announce(address: str, port: int) -> None:
    from django.conf import settings
    from django.db import connection

    from hitchpost.network import own_address, shared_addresses, url

    lines = [f"Hitchpost is running at {url(own_address(address), port)}"]
    if settings.PUBLIC_URL:
        lines.append(f"Its public address is {settings.PUBLIC_URL}/")
    else:
        lines += [f"On the same network, open {url(ip, port)}" for ip in shared_addresses(address)]
    database = connection.display_name
    if connection.vendor == "postgresql":
        database += f" ({connection.settings_dict['NAME']})"
    lines += [
        f"This is version {__version__}, on {database}. Its data folder is {settings.DATA_DIR}",
        "Sign-up needs an invitation." if settings.INVITED_ONLY else "Anyone may sign up.",
        "Press Ctrl-C to stop.",
    ]
    print("\n".join(lines), flush=True)


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number
