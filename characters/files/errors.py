"""Saying where a file can't be read, and why."""

from collections.abc import Iterable

from rulesapp.misfits import quoted as quoted
from rulesapp.names import nearest

# The keys and positions that lead to a value.
Place = tuple[str | int, ...]


class Unreadable(Exception):
    @classmethod
    def at(cls, place: Place, message: str) -> "Unreadable":
        return cls(f"{where(place)}: {message}" if place else message)


def where(place: Place) -> str:
    """Such as `boons[2].name` or `skills["Guns: Pistol"]`."""
    return "".join(map(_leg, place)).removeprefix(".")


def _leg(part: str | int) -> str:
    if isinstance(part, int):
        return f"[{part}]"
    return f".{_excerpt(part)}" if part.isidentifier() else f'["{_excerpt(part)}"]'


def _excerpt(text: str) -> str:
    return quoted(text)[1:-1]


def suggestion(name: str, known: Iterable[str]) -> str:
    found = nearest(name, known)
    return f" Did you mean {quoted(found)}?" if found else ""
