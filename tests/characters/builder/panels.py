"""Asking for what the builder's panel shows, as the page's script does."""

import re
from html import unescape

from tests.visitors import ok


def panel(player, character, at="build/skills/", **query):
    headers = {"HX-Request": "true", "HX-Target": "panel"}
    return ok(player.client.get(character.get_absolute_url() + at, query, headers=headers))


def listed(response):
    """The rows of a picker, in order, each as "kind:key" and any detail."""
    return unescape(re.search(r'id="listed"[^>]* value="([^"]*)"', response.text)[1]).splitlines()


def swapped(response):
    return set(re.findall(r'id="([\w-]+)"[^>]* hx-swap-oob', response.text))
