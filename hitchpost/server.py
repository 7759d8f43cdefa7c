"""Runs the site under granian."""

import time
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.urls import get_resolver
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from hitchpost.network import is_listening

# Python runs one thread at a time: more than a few only make each request slower.
THREADS = 4


class Server(MPServer):
    def __init__(self, address: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
        super().__init__(
            "hitchpost.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS,
            respawn_failed_workers=True,
            workers_kill_timeout=5,  # an idle browser's open connection must not hold up a stop
            log_level=LogLevels.error,
        )
        self.on_ready = on_ready

    def startup(self, *args: Any, **kwargs: Any) -> None:
        get_resolver().url_patterns  # noqa: B018 - imports every view once, for all the workers
        _disconnect()
        super().startup(*args, **kwargs)  # type: ignore[no-untyped-call]
        # granian's own start-up hook runs before any worker listens.
        while not self.main_loop_interrupt.is_set():
            if is_listening(self.bind_addr, self.bind_port):
                self.on_ready()
                return
            time.sleep(0.02)


def _disconnect() -> None:
    """A forked worker must not inherit a connection, or a pool without its threads."""
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
