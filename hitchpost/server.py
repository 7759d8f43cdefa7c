"""Runs the site under granian."""

import gc
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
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
            f"{__name__}:worker_application",
            factory=True,
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS,
            blocking_threads_idle_timeout=600,  # a thread's database connection ends with it
            respawn_failed_workers=True,
            workers_kill_timeout=5,  # an idle browser's open connection must not hold up a stop
            log_level=LogLevels.error,
        )
        self.on_ready = on_ready

    def startup(self, *args: Any, **kwargs: Any) -> None:
        get_resolver().url_patterns  # noqa: B018 - imports every view once, for all the workers
        gc.freeze()  # so that no request waits while the collector goes through all of that
        connection.close()  # a forked worker must not inherit it
        super().startup(*args, **kwargs)  # type: ignore[no-untyped-call]
        # granian's own start-up hook runs before any worker listens.
        while not self.main_loop_interrupt.is_set():
            if is_listening(self.bind_addr, self.bind_port):
                self.on_ready()
                return
            time.sleep(0.02)

    def shutdown(self, *args: Any, **kwargs: Any) -> None:
        try:
            super().shutdown(*args, **kwargs)  # type: ignore[no-untyped-call]
        finally:
            if connection.vendor == "sqlite":
                # The last connection to close folds the -wal file in. Workers never close theirs.
                connection.ensure_connection()
                connection.close()


def worker_application() -> WSGIHandler:
    # After each query a thread waits this long for a busy one to make way. The default is 5 ms.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_stop_with_the_server, daemon=True).start()
    return get_wsgi_application()


def _stop_with_the_server() -> None:
    """After `kill -9` of the main process, a worker would hold the port against the next start."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(1)
