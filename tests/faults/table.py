"""A campaign in play, and an account of every change that was sent to it."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import count, product
from uuid import uuid4

from tests.faults.callers import Caller
from tests.faults.servers import wait_until
from tests.visitors import htmx_headers

OPENING_XP = 300
SKILLS = ["Acrobatics", "Bolas", "Brawling", "Climbing", "Dodge", "Escape", "Knife", "Stealth"]


@dataclass
class Change:
    caller: Caller
    path: str
    form: dict
    # How it reads in the history of each character that it touches.
    line: str
    characters: list
    # One for each sending. 0 stands for no reply.
    statuses: list = field(default_factory=list)
    headers: dict = field(default_factory=lambda: htmx_headers(uuid4()))

    @property
    def acknowledged(self):
        return 200 in self.statuses

    def send(self):
        try:
            self.reply = self.caller.request(self.path, self.form, self.headers)
            self.statuses.append(self.reply.status)
        except (OSError, HTTPException):
            self.statuses.append(0)
        return self.acknowledged


class Table:
    def __init__(self, install, seeded, connect):
        self.install, self.campaign = install, seeded["campaign"]
        self.spinner = Caller(connect, seeded["spinner"])
        self.players = {pk: Caller(connect, session) for pk, session in seeded["players"].items()}
        self.changes = []
        self._numbers, self._wishes = count(1), product(SKILLS, self.players)

    @property
    def acknowledged(self):
        return sum(change.acknowledged for change in self.changes)

    @property
    def statuses(self):
        return Counter(status for change in self.changes for status in change.statuses)

    def award(self):
        """One XP for everyone: many rows, in one transaction."""
        reason, everyone = f"Game {next(self._numbers)}", list(self.players)
        form = {"amount": 1, "dated": "2026-03-07", "reason": reason}
        form["characters"] = everyone
        return self._note(Change(self.spinner, f"{self.campaign}xp/", form, reason, everyone))

    def purchase(self, pk, skill):
        form = {"kind": "skill", "key": skill.lower(), "level": 1}
        path = f"/characters/{pk}/build/skills/"
        return self._note(Change(self.players[pk], path, form, skill, [pk]))

    def _note(self, change):
        self.changes.append(change)
        return change

    @contextmanager
    def busy(self):
        """Two Yarn Spinners award, and the players buy. Nobody tries anything twice."""
        over = threading.Event()

        def awarding():
            while not over.is_set():
                time.sleep(0.01 if self.award().send() else 0.2)

        def buying():
            for skill, pk in self._wishes:
                if over.wait(0.1):
                    return
                self.purchase(pk, skill).send()

        with ThreadPoolExecutor() as pool:
            threads = [pool.submit(work) for work in (awarding, awarding, buying)]
            try:
                yield
            finally:
                over.set()
        for thread in threads:
            thread.result()

    def wait_for_progress(self, changes=6):
        target = self.acknowledged + changes
        wait_until(lambda: self.acknowledged >= target)

    def is_stored(self, change):
        """Fails unless it is in every history that it touches, once, or in none."""
        return _is_in(change, self._files())

    def settle(self):
        """Nothing acknowledged is lost, the rest can be sent again, and the sums come out."""
        files = self._files()
        for change in self.changes:
            assert _is_in(change, files) or not change.acknowledged, f"Lost: {change}"
            assert change.acknowledged or change.send(), change
        files = self._files()
        assert all(_is_in(change, files) for change in self.changes)
        awards = sum("amount" in change.form for change in self.changes)
        for pk, sheet in self._sheets(files):
            bought = [c.line for c in self.changes if c.characters == [pk]]
            assert sheet["problems"] == []
            assert all(sheet["skills"][skill]["level"] == 1 for skill in bought)
            assert len(files[pk]["history"]) == 1 + awards + len(bought)
            earned, spent = OPENING_XP + awards, len(bought)  # a first level costs 1
            assert (sheet["xp"]["awarded"], sheet["xp"]["spent"]) == (earned, spent)
            page = self.players[pk].request(f"/characters/{pk}/build/skills/").text
            assert f"<b>{earned - spent}</b>" in page

    def _files(self):
        replies = {pk: me.request(f"/characters/{pk}/export/") for pk, me in self.players.items()}
        return {pk: json.loads(reply.text) for pk, reply in replies.items()}

    def _sheets(self, files):
        """Each history replayed from its start, away from the database."""
        paths = [self.install.folder / f"{pk}.json" for pk in files]
        for path, file in zip(paths, files.values(), strict=True):
            path.write_text(json.dumps(file))
        lines = self.install.run("hitchpost", "sheet", "--json", *paths).stdout.splitlines()
        return zip(files, map(json.loads, lines), strict=True)


def _is_in(change, files):
    times = {
        sum(change.line in step.values() for step in files[pk]["history"])
        for pk in change.characters
    }
    assert times in ({0}, {1}), f"Stored in part, or twice: {change}"
    return times == {1}
