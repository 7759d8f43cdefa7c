"""The numbers that a campaign may change."""

from typing import Annotated

from pydantic import Field, Strict, field_validator

from rulesapp.catalogue.spec import Rules
from rulesapp.engine.legacy import LegacyPercent
from rulesapp.percentile.terms import Difficulty

Score = Annotated[int, Strict(), Field(ge=1, le=100)]
Percent = Annotated[int, Strict(), Field(ge=1, le=1000)]


class HouseRules(Rules):
    FROM_THE_BOOK = frozenset({"weapon_base_counts"})
    WRITTEN_IF_CHANGED = frozenset({"legacy_xp_percent"})

    attribute_range: Annotated[tuple[Score, ...], Field(min_length=2, max_length=2)] = Field(
        default=(3, 18),
        title="Attribute range",
        description="The lowest and the highest that an attribute can be, typed or rolled on 3D6.",
    )
    initial_xp: Annotated[int, Strict(), Field(ge=0, le=10_000)] = Field(
        default=100, title="Initial xp", description="What a new character has to spend on skills."
    )
    difficulty: Annotated[tuple[Percent, ...], Field(min_length=5, max_length=5)] = Field(
        default=(200, 150, 100, 60, 30),
        title="Difficulty",
        description=(
            "The percentage of a skill that counts at Very easy, Easy, Normal, Hard and Very hard. "
            "Only Hard's 60 is the author's."
        ),
    )
    weapon_base_counts: Annotated[bool, Strict()] = Field(
        default=True,
        title="Weapons get their group's base",
        description="As the book has it, so the base counts twice. If not, a weapon starts at 0.",
    )
    legacy_xp_percent: LegacyPercent = Field(
        default=0,
        title="Legacy xp, in percent",
        description=(
            "When a character dies or retires, this share of the xp that it earned "
            "is the opening pool of its player's next character."
        ),
    )

    @field_validator("attribute_range")
    @classmethod
    def _lowest_first(cls, span: tuple[int, ...]) -> tuple[int, ...]:
        if span[0] > span[1]:
            raise ValueError("Give the lowest first, then the highest.")
        return span

    @field_validator("difficulty")
    @classmethod
    def _easiest_first(cls, percents: tuple[int, ...]) -> tuple[int, ...]:
        if list(percents) != sorted(percents, reverse=True):
            raise ValueError("Start with Very easy. A harder check can't have a better chance.")
        return percents

    def percent(self, difficulty: Difficulty) -> int:
        return self.difficulty[list(Difficulty).index(difficulty)]

    def times(self, difficulty: Difficulty) -> str:
        return f"×{self.percent(difficulty) / 100:g}"
