"""Asks open pages to poll less often while this process is busy, so that taps stay quick.

Polls are most of a large night's requests, and the only ones that nobody is waiting for.
"""

import random
import time

from django.http import HttpRequest, HttpResponse

from characters.http import Handler

HEADER = "Poll-After"
SECONDS_MEASURED = 5
# These are shares of one core, which is all that a process can use. Past half, requests queue.
CALM, BUSY = 0.3, 0.5
LONGEST_PAUSE = 10


def pause_for(share_of_a_core: float) -> int:
    """Return the seconds that a page should let pass before it polls again."""
    longest = LONGEST_PAUSE * min(1, max(0, (share_of_a_core - CALM) / (BUSY - CALM)))
    # Pages that all paused alike would all come back together.
    return round(longest * random.uniform(0.3, 1))  # noqa: S311


class PollPacingMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response
        self._measured_from = time.monotonic(), time.process_time()
        self._share_of_a_core = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        (began, used_before), now = self._measured_from, time.monotonic()
        if now - began >= SECONDS_MEASURED:
            used = time.process_time()
            self._measured_from = now, used
            self._share_of_a_core = (used - used_before) / (now - began)
        if pause := pause_for(self._share_of_a_core):
            response[HEADER] = pause
        return response
