"""The people at a game night, who each send requests at their own moments, and time them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import cycle
from random import Random
from threading import Event
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.urls import reverse

from benchmarks.clients.browsing import Page
from benchmarks.clients.remote import RemoteBrowser
from characters.models import Character

POLL_SECONDS = 2  # as in static/sending/live.js
# One tap in this many pays another player. The rest buy a level of a skill.
PAYING = 10
HIGHEST_LEVEL = 5
TAPS, CHECK_INS, ERRORS = "taps", "check-ins", "errors"
IDLE_POLLS, PAGES = "polls that find no change", "polls that bring a page, and searches"


class Timed(NamedTuple):
    kind: str
    seconds: float


class Habit(NamedTuple):
    """A request that returns its kind, or None if it is skipped, and the mean time between two."""

    send: Callable[[], str | None]
    seconds_between: float
    is_regular: bool = False


class OpenPage:
    def __init__(self, browser: RemoteBrowser, url: str) -> None:
        self._browser, self._url, self._seen = browser, url, browser.get(url).seen
        self._paused_until, self.polls = 0.0, 0

    def poll_unless_paused(self) -> str | None:
        return self.poll() if perf_counter() >= self._paused_until else None

    def poll(self) -> str:
        reply = self._browser.poll(self._url, self._seen)
        self._seen = reply.seen or self._seen
        self._paused_until = perf_counter() + reply.pause
        self.polls += 1
        return PAGES if reply.body else IDLE_POLLS


class Player:
    """They have their sheet open, and tap in another tab."""

    def __init__(self, port: int, character: Character, friend: Character) -> None:
        self._browser, self._random = RemoteBrowser(port, character.owner), Random(character.name)
        self.sheet = OpenPage(self._browser, character.get_absolute_url())
        self._pay_url = reverse("campaign_character:pay", args=[character.pk, friend.pk])
        self._skills_url = f"{character.get_absolute_url()}build/skills/"
        skills = self._browser.get(self._skills_url)
        self._seen, dots = skills.seen, Page(skills.text).purchases
        self._purchases = (
            dot | {"level": int(dot["level"]) + more}
            for more in range(HIGHEST_LEVEL)
            for dot in dots
            if int(dot["level"]) + more <= HIGHEST_LEVEL
        )
        self.bought = self.paid = 0

    def tap(self) -> str:
        if self._random.randrange(PAYING):
            form = next(self._purchases) | {"seen": self._seen}
            self._seen = self._browser.tap(self._skills_url, form).seen or self._seen
            self.bought += 1
        else:
            self._browser.tap(self._pay_url, {"amount": 1})
            self.paid += 1
        return TAPS


class Door:
    """They have the list open, look each arrival up by name, check them in, and see the list."""

    def __init__(self, port: int, user: User, url: str, arrivals: Sequence[Character]) -> None:
        self._browser, self._url, self._arrivals = RemoteBrowser(port, user), url, arrivals
        self.list, self.checked_in = OpenPage(self._browser, url), 0
        self._steps = cycle([self._search, self._check_in, self.list.poll])

    def take_next_step(self) -> str:
        return next(self._steps)()

    def _search(self) -> str:
        arrival = self._arrivals[self.checked_in]
        self._browser.get(f"{self._url}?{urlencode({'name': arrival.name})}")
        return PAGES

    def _check_in(self) -> str:
        arrival = self._arrivals[self.checked_in]
        self._browser.tap(f"{self._url}check-in/", {"character": arrival.pk, "present": "true"})
        self.checked_in += 1
        return CHECK_INS


@contextmanager
def keeping_up(habits: Sequence[Habit]) -> Iterator[list[Timed]]:
    """Send every habit's requests until the block ends. The list fills as they are answered."""
    timed: list[Timed] = []
    stop, start = Event(), perf_counter() + 1

    def keep_up(habit: Habit, random: Random) -> None:
        mean = habit.seconds_between
        due = start + (
            random.uniform(0, mean) if habit.is_regular else random.expovariate(1 / mean)
        )
        while not stop.wait(max(0, due - perf_counter())):
            try:
                kind = habit.send()
            except (OSError, HTTPException) as error:
                print(repr(error), file=sys.stderr)
                kind = ERRORS
            # It counts from when it was due, so a slow server cannot hide by delaying the next.
            if kind:
                timed.append(Timed(kind, perf_counter() - due))
            due += mean if habit.is_regular else random.expovariate(1 / mean)

    with ThreadPoolExecutor(len(habits)) as pool:
        threads = [pool.submit(keep_up, habit, Random(n)) for n, habit in enumerate(habits)]
        try:
            yield timed
        finally:
            stop.set()
    for thread in threads:
        thread.result()
