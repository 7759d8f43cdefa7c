"""Asks open pages to poll less often while this process is busy, so that taps stay quick.

Polls are most of a large night's requests, and the only ones that nobody is waiting for.
"""

import math
import random
import time

from django.http import HttpRequest, HttpResponse

from characters.http import Handler
from hitchpost.hosting.server.sharing import SECONDS_ALONE

HEADER = "Poll-After"
# This is how far back the moving average looks. A longer one lets a rush of polls build a queue.
SECONDS_AVERAGED = 2
# These are shares of the time that requests have the process to themselves.
CALM, FLAT_OUT = 0.3, 0.9
LONGEST_PAUSE = 30


def pause_for(busy_share: float) -> int:
    """Return the seconds that a page should let pass before it polls again."""
    longest = LONGEST_PAUSE * min(1, max(0, (busy_share - CALM) / (FLAT_OUT - CALM)))
    # Pages that all paused alike would all come back together.
    return round(longest * random.uniform(0.3, 1))  # noqa: S311


class PollPacingMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response
        self._measured_at, self._busy_share = time.monotonic(), 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = self._get_response(request)
        now = time.monotonic()
        # Other requests get past a slow one, so it is no reason to hold them back.
        added = min(now - began, SECONDS_ALONE) / SECONDS_AVERAGED
        kept = math.exp((self._measured_at - now) / SECONDS_AVERAGED)
        self._measured_at, self._busy_share = now, self._busy_share * kept + added
        if pause := pause_for(self._busy_share):
            response[HEADER] = pause
        return response
