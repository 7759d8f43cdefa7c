"""A signed-in user, sending the requests that the pages send."""

import json
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from threading import Barrier

from django.db import connection
from django.test import Client
from django.utils.html import strip_tags

from campaigns.review.snapshots import character_version
from characters.forms import item_version
from characters.loading import load_character
from characters.templatetags.confirmations import finish_confirmation
from tests.rulesapp.jidian.characters import parse_entry


def htmx_headers(key):
    return {"HX-Request": "true"} | ({"Idempotency-Key": str(key)} if key else {})


def redirect_target(response):
    return response.get("HX-Redirect") or response["Location"]


def words(response):
    return " ".join(unescape(strip_tags(response.text.replace("<", " <"))).split())


def ok(response):
    assert response.status_code in (200, 204, 302), words(response)
    return response


def refusal(response):
    assert response.status_code == 422, words(response)
    return words(response)


def remedy(response):
    """What the one button under a refusal adds to its form."""
    [(_, values)] = response.context["buttons"]
    return json.loads(values)


def run_concurrently(*calls):
    """Run each in its own thread, with its own connection, from the same moment."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Visitor:
    def __init__(self, user):
        self.user = user
        self.client = Client()
        self.client.force_login(user)

    def get(self, thing, path="", **query):
        return self.client.get(thing.get_absolute_url() + path, query)

    def read(self, thing, path="", **query):
        return words(ok(self.get(thing, path, **query)))

    def poll(self, thing, path, seen):
        url = thing.get_absolute_url() + path
        return self.client.get(url, {"seen": seen}, headers={"HX-Request": "true"})

    def post(self, thing, path, *, once=None, **data):
        """With `once`, it carries that key, as the page's script would."""
        return self.client.post(thing.get_absolute_url() + path, data, headers=htmx_headers(once))

    def tap(self, character, text, *picks, at="build/skills/", **more):
        entry = parse_entry(text, *picks)
        data = {"kind": entry.kind, "key": entry.key, "level": entry.level}
        data |= {"detail": entry.detail} if entry.detail else {}
        data |= {f"pick{n}": pick for n, pick in enumerate(entry.picks)}
        return self.post(character, at, **data | more)

    def take(self, character, *texts, **more):
        for text in texts:
            ok(self.tap(character, text, **more))

    def load(self, character):
        return load_character(character.pk, self.user)

    def sheet(self, character):
        return self.load(character).sheet

    def level(self, character, text):
        loaded = self.load(character)
        return loaded.sheet.held.level(loaded.book.slot(parse_entry(text)))

    def entry(self, character, text):
        loaded = self.load(character)
        slot = loaded.book.slot(parse_entry(text))
        entries = loaded.build.creation + loaded.build.history + loaded.hidden
        return next(entry for entry in reversed(entries) if loaded.book.slot(entry) == slot)

    def hand_in(self, character):
        return ok(self.finish(character))

    def finish(self, character):
        """Tap the button that names the unspent points."""
        return self.post(character, "finish/", confirmed=finish_confirmation(self.load(character)))

    def decide(self, character, item, verdict="approve", **more):
        entry = self.entry(character, item) if isinstance(item, str) else item
        data = {"verdict": verdict, "version": item_version(entry), **more}
        data |= {f"{entry.id}-{name}": value for name, value in more.items()}
        return self.post(character, f"staff/items/{entry.id}/", **data)

    def verdict(self, character, verdict="approve", **more):
        data = {"verdict": verdict, "version": character_version(self.load(character)), **more}
        return self.post(character, "staff/verdict/", **data)

    def award(self, campaign, amount, *characters, **more):
        data = {"amount": amount, "dated": "2026-03-07", "reason": "A game"}
        return self.post(campaign, "xp/", **data | more, characters=[c.pk for c in characters])

    def hide(self, character, text):
        entry = parse_entry(text)
        hitch = f"{entry.key}:{entry.level}"
        return self.post(character, "staff/secrets/", hitch=hitch, detail=entry.detail)
