"""What a character can be rated in, and how far, in terms that fit any game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

ATTRIBUTES, SKILLS, SPHERES, HITCHES = "Attributes", "Skills", "Spheres", "Hitches"


@dataclass(frozen=True, slots=True)
class Trait:
    # It stands in addresses, as in "skill.dodge".
    key: str
    name: str
    group: str
    withdrawn: bool = False


class Rating(NamedTuple):
    """One thing that a character has. A key comes once for each of its specialties or details."""

    key: str
    value: int
    detail: str
    # These stand alone, as "Guns: Pistol 4" does.
    title: str
    # These stand under the trait's name, as "Pistol 4" does.
    words: str
    # This is False for a base value that everyone starts with.
    is_held: bool = True
    # The character has it only through a secret.
    is_secret: bool = False
    # The player's sheet shows it, but a secret makes it untrue.
    is_changed_by_secrets: bool = False


def with_secrets(ratings: Iterable[Rating]) -> list[Rating]:
    return [rating for rating in ratings if not rating.is_changed_by_secrets]


def without_secrets(ratings: Iterable[Rating]) -> list[Rating]:
    return [rating for rating in ratings if not rating.is_secret]


def with_detail(detail: str, level: object) -> str:
    """Return words such as "Pistol 4", in which the level never wraps onto a line of its own."""
    return f"{detail}\N{NO-BREAK SPACE}{level}".strip()
