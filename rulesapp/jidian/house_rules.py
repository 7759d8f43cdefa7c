"""The numbers that a campaign may change. The book gives only the two caps; the rest are ours."""

from typing import Annotated

from pydantic import Field, Strict

from rulesapp.catalogue.spec import Rules
from rulesapp.engine.legacy import LegacyPercent

Price = Annotated[int, Strict(), Field(ge=0, le=1000)]
Allowance = Annotated[int, Strict(), Field(ge=0, le=10)]
AttributePrices = Annotated[tuple[Price, ...], Field(min_length=5, max_length=5)]
SkillPrices = Annotated[tuple[Price, ...], Field(min_length=1, max_length=10)]


class HouseRules(Rules):
    FROM_THE_BOOK = frozenset({"hitch_cap", "xp_cap"})
    WRITTEN_IF_CHANGED = frozenset({"downtime_actions", "influence_per_level", "legacy_xp_percent"})

    starting_cp: Price = Field(
        default=100, title="Starting CP", description="What a new character has to spend."
    )
    attribute_cp: AttributePrices = Field(
        default=(5, 5, 5, 5, 5),
        title="Attribute prices in CP",
        description="For levels 1 to 5, at creation. Level 0 is free.",
    )
    skill_cp: SkillPrices = Field(
        default=(1, 1, 1, 1, 1),
        title="Skill prices in CP",
        description="For each level, at creation. The last is the highest that can be bought.",
    )
    attribute_xp: AttributePrices = Field(
        default=(5, 10, 15, 20, 25),
        title="Attribute prices in XP",
        description="To reach each of levels 1 to 5, in play.",
    )
    skill_xp: SkillPrices = Field(
        default=(1, 2, 3, 4, 5),
        title="Skill prices in XP",
        description="To reach each level, in play.",
    )
    xp_per_cp: Price = Field(
        default=1,
        title="XP for each CP",
        description="Prices a boon, an upgrade or a hitch bought off, in play.",
    )
    attendance_xp: Price = Field(
        default=3, title="XP for a game", description="The usual award for attending."
    )
    subdual_per_vigor: Price = Field(
        default=2,
        title="Subdual for each Vigor",
        description="Sets Maximum Subdual, for which the book has no formula.",
    )
    hitch_cap: Price = Field(
        default=8, title="Hitch cap", description="The most CP that hitches can give."
    )
    xp_cap: Price = Field(
        default=30, title="XP cap", description="The most unspent XP that a character can hold."
    )
    downtime_actions: Allowance = Field(
        default=2,
        title="Personal actions in a downtime",
        description="What every character can do between two games, whatever its boons.",
    )
    influence_per_level: Allowance = Field(
        default=1,
        title="Points for each level of Influence",
        description="What each level in a sphere gives to spend in a downtime.",
    )
    legacy_xp_percent: LegacyPercent = Field(
        default=0,
        title="Legacy XP, in percent",
        description=(
            "When a character dies or retires, this share of the XP that it earned "
            "is the opening pool of its player's next character."
        ),
    )

    def mismatches(self) -> dict[str, str]:
        if len(self.skill_xp) == len(self.skill_cp):
            return {}
        return {"skill_xp": f"Give {len(self.skill_cp)} prices, as for CP."}
