"""A character's own weapons and armor. The book has no list, so the player gives the numbers."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, field_validator

from rulesapp.catalogue.spec import Spec
from rulesapp.jidian.terms import SkillRef, WrittenRef

LONGEST_NAME = 60
LONGEST_SKILL = 300
LOWEST_RATING = -5
HIGHEST_RATING = 30

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00]*$")]


class Weapon(Spec):
    kind: Literal["weapon"] = "weapon"
    name: Name
    skill: WrittenRef
    rating: int = Field(ge=LOWEST_RATING, le=HIGHEST_RATING)
    # A blade adds its rating to the wielder's Might. A gun's rating stands in for it.
    adds_might: bool = False

    @field_validator("skill")
    @classmethod
    def _is_a_name(cls, skill: SkillRef) -> SkillRef:
        if not skill.key or len(str(skill)) > LONGEST_SKILL or "\0" in str(skill):
            raise ValueError("name a skill by its key, such as “knife” or “guns: Pistol”")
        return skill


class Armor(Spec):
    kind: Literal["armor"] = "armor"
    name: Name
    rating: int = Field(ge=0, le=HIGHEST_RATING)
    worn: bool = True


Item = Annotated[Weapon | Armor, Field(discriminator="kind")]
ITEM: TypeAdapter[Item] = TypeAdapter(Item)
