"""What a character can be rated in, and how far, in terms that fit any game."""

from dataclasses import dataclass

ATTRIBUTES, SKILLS, SPHERES, HITCHES = "Attributes", "Skills", "Spheres", "Hitches"


@dataclass(frozen=True, slots=True)
class Trait:
    # It stands in addresses, as in "skill.dodge".
    key: str
    name: str
    group: str
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Rating:
    # With several specialties or details, this is the highest.
    value: int
    words: str
    # This is False for a base value that everyone starts with.
    is_held: bool = True
    is_secret: bool = False


def with_detail(detail: str, level: object) -> str:
    """Return words such as "Pistol 4", in which the level never wraps onto a line of its own."""
    return f"{detail}\N{NO-BREAK SPACE}{level}".strip()
