"""What a character that has ended leaves to its player's next one, in any game."""

from typing import Annotated, Protocol, runtime_checkable

from pydantic import Field, Strict

from rulesapp.catalogue.spec import Rules

LegacyPercent = Annotated[int, Strict(), Field(ge=0, le=100)]


@runtime_checkable
class _HasLegacy(Protocol):
    legacy_xp_percent: int


def legacy_percent(rules: object) -> int:
    return rules.legacy_xp_percent if isinstance(rules, _HasLegacy) else 0


def legacy_of(earned: int, rules: Rules) -> int:
    """It is rounded down."""
    return max(0, earned) * legacy_percent(rules) // 100
