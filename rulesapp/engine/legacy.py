"""What a character that has ended leaves to its player's next one, in any game."""

from typing import Annotated, Any, Protocol, runtime_checkable

from pydantic import Field, SerializerFunctionWrapHandler, Strict, model_serializer

from rulesapp.catalogue.spec import Rules

LegacyPercent = Annotated[int, Strict(), Field(ge=0, le=100)]


class RulesWithLegacy(Rules):
    """A subclass declares `legacy_xp_percent` itself, in its game's words."""

    @model_serializer(mode="wrap", when_used="json")
    def _without_unused_legacy(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Most campaigns have no legacy, and their files and stored rules don't mention one."""
        values: dict[str, Any] = serialize(self)
        if not legacy_percent(self):
            values.pop("legacy_xp_percent", None)
        return values


@runtime_checkable
class _HasLegacy(Protocol):
    legacy_xp_percent: int


def legacy_percent(rules: object) -> int:
    return rules.legacy_xp_percent if isinstance(rules, _HasLegacy) else 0


def legacy_of(earned: int, rules: Rules) -> int:
    """It is rounded down."""
    return max(0, earned) * legacy_percent(rules) // 100
