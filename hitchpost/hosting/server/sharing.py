"""Shares requests between the web workers, so that each goes to one that is free.

They wait in the listening socket's queue, which all the workers read. Python runs one thread at a
time, so a worker that began several at once would take longer over them all, and would hold
SQLite's lock for longer too. Its other threads are for getting past a slow request.
"""

import os
import sys
import time
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer

THREADS = 4
# A request has its worker to itself for this long. Nearly all take less.
SECONDS_ALONE = 0.1


class ClosingChannel(HTTPChannel):
    def service(self) -> None:
        """An open connection would tie its browser to this worker, however busy that became.

        It stays open only after a static file, since a first visit fetches about twenty. Even then
        it closes if more requests came at once, or waitress would hold every unread reply.
        """
        request, *others = self.requests
        # A request that could not be read has no path.
        if others or not getattr(request, "path", "").startswith(settings.STATIC_URL):
            request.headers["CONNECTION"] = "close"  # type: ignore[index]
        super().service()


def keep_to_own_cores(number: int, workers: int) -> None:
    """Linux would often have two web workers share a core, and give a job the other to itself."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[number % len(cores) :: workers])


def accept_while_free(server: BaseWSGIServer, sockets: dict[int, Any]) -> None:
    """Run waitress's loop. `sockets` is the map that the server was made with."""

    def look(*, accepting: bool, timeout: float) -> None:
        server.accepting = accepting
        # select() fails once 1,024 files are open.
        wasyncore.loop(timeout, use_poll=True, map=sockets, count=1)

    while sockets:
        # A request that ends wakes the loop, so a wait is cut short.
        if wait := _seconds_until_free(sockets.values()):
            look(accepting=False, timeout=wait)
        else:
            look(accepting=True, timeout=1)
            # A new connection's request must be read before the next is accepted.
            look(accepting=False, timeout=0)


def _seconds_until_free(sockets: Iterable[object]) -> float:
    """Only a request that has all come is in hand, so a stalled client makes nobody busy."""
    in_hand = [each for each in sockets if isinstance(each, HTTPChannel) and each.requests]
    if len(in_hand) >= THREADS:
        return SECONDS_ALONE
    latest = max((each.last_activity for each in in_hand), default=0)
    # If the clock has been set back, the request counts as an old one.
    age = abs(time.time() - latest)
    return max(0, SECONDS_ALONE - age)
