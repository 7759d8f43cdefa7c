"""Ordinary things, which have only a name. A file or a spreadsheet has a line for each."""

from collections.abc import Iterable
from typing import Any

from characters.limits import MOST_THINGS

THING = "thing"

# Every item has a "kind" and a "name". The rest is in the game's own terms.
Item = dict[str, Any]


def thing_named(name: str) -> Item:
    return {"kind": THING, "name": name}


def things_in(text: str) -> list[Item]:
    """Lines past the most that a kit holds stay together in the last thing, so none is lost."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    lines[MOST_THINGS - 1 :] = filter(None, ["\n".join(lines[MOST_THINGS - 1 :])])
    return [thing_named(line) for line in lines]


def things_as_text(items: Iterable[Item]) -> str:
    return "\n".join(item["name"] for item in items if item["kind"] == THING)
