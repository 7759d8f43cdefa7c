"""The kinds of catalogue entry, as the fixtures write them."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, field_validator

from rulesapp.catalogue.spec import Distinct, Key, Labels, Named, Spec, check_distinct
from rulesapp.percentile.dice import Dice
from rulesapp.percentile.terms import TOP_LEVEL, TOP_PERCENT, Attribute, Difficulty

HIGHEST_COST = 20
MOST_ATTRIBUTES = 2
FAMILIES = ("General", "Combat", "Knowledge")

Attributes = Annotated[Distinct[Attribute], Field(min_length=1, max_length=MOST_ATTRIBUTES)]
Tag = Literal["combat", "close-combat", "dodge", "upkeep", "suit", "zero-g", "unseen"]


class Multiple(Spec):
    """A percentage for a knowledge skill: its level times an attribute."""

    attribute: Attribute
    # How many levels the GM may add for an easy task.
    most_ease: int = Field(default=0, strict=True, ge=0, le=TOP_LEVEL)


class Skill(Named):
    kind: ClassVar[str] = "skill"
    noun: ClassVar[str] = "skill"
    FIXED = frozenset({"knowledge", "specifics"})

    # With more than one, their average counts. So too for the base.
    attributes: Attributes
    base: Annotated[int, Field(strict=True, ge=0, le=TOP_PERCENT)] | Attributes = 0
    cost: int = Field(strict=True, ge=1, le=HIGHEST_COST)
    knowledge: bool = False
    specifics: Literal["none", "weapons", "languages"] = "none"
    suggestions: Labels = ()
    native_base: int = Field(default=0, strict=True, ge=0, le=TOP_LEVEL)
    multiples: tuple[Multiple, ...] = ()
    tags: Distinct[Tag] = ()

    @field_validator("multiples")
    @classmethod
    def _distinct(cls, multiples: tuple[Multiple, ...]) -> tuple[Multiple, ...]:
        check_distinct(multiple.attribute for multiple in multiples)
        return multiples

    @property
    def search_labels(self) -> tuple[str, ...]:
        return self.suggestions

    @property
    def is_group(self) -> bool:
        return self.specifics == "weapons"

    @property
    def family(self) -> str:
        """The one of FAMILIES that it is listed under."""
        fights = self.is_group or "combat" in self.tags
        return "Knowledge" if self.knowledge else "Combat" if fights else "General"

    @property
    def top(self) -> int:
        return TOP_LEVEL if self.knowledge else TOP_PERCENT

    def shown(self, value: int | str) -> str:
        return f"level {value}" if self.knowledge else f"{value}%"


class Band(Named):
    """A row of a table, for the values from `low` to `high` before the raise."""

    low: int = Field(ge=0)
    high: int = Field(ge=0)


class Increment(Band):
    kind: ClassVar[str] = "increment"

    roll: str = Field(pattern=r"^(1|([1-9]\d?)?D[1-9]\d?)$")
    expected: int = Field(ge=1)

    @property
    def dice(self) -> Dice:
        return Dice.parse(self.roll)


class KnowledgePrice(Band):
    kind: ClassVar[str] = "knowledge-price"

    times: int = Field(ge=1)


class Level(Named):
    """What one level of a knowledge skill means."""

    kind: ClassVar[str] = "level"

    skill: Key
    level: int = Field(ge=0, le=TOP_LEVEL)
    # In zero-G: whether the character can fight, and the further modifiers if so.
    fights: bool = True
    combat: Difficulty | None = None
    dodge: Difficulty | None = None
