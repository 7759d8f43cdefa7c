"""What a boon, hitch or talent group can do. The engine knows these types and no entry's name."""

from typing import Annotated, Literal

from pydantic import Field

from rulesapp.jidian.terms import Attribute, SkillTag, Stat, WrittenRef
from rulesapp.spec import Key, Spec


class BaseEffect(Spec):
    # Left empty, the effect holds at every level and for every detail.
    at_levels: tuple[int, ...] = ()
    for_details: tuple[str, ...] = ()

    def holds(self, level: int, detail: str) -> bool:
        return (not self.at_levels or level in self.at_levels) and (
            not self.for_details or detail in self.for_details
        )


class Amount(BaseEffect):
    amount: int
    per_level: bool = False

    def amount_at(self, level: int) -> int:
        return self.amount * level if self.per_level else self.amount


class SkillBonus(Amount):
    """Always counts. A bare skill covers all its specialties but those in `excepting`."""

    type: Literal["skill_bonus"]
    skills: tuple[WrittenRef, ...]
    excepting: tuple[WrittenRef, ...] = ()


class StatBonus(Amount):
    """`soak` is Vigor against damage; `defenses` is each active defense."""

    type: Literal["stat_bonus"]
    stat: Stat


class Modifier(Amount):
    """Offered at a roll, never added silently. A positive amount helps and a negative one hinders.

    It fits a roll that passes every filter given; `skills` and `tags` together are one filter.
    With `rolls` set to "resistance" it is no part of a roll, and raises the difficulty of using
    those skills on the character.
    """

    type: Literal["modifier"]
    when: str
    rolls: Literal["any", "skill", "attribute", "resistance"] = "any"
    attributes: tuple[Attribute, ...] = ()
    skills: tuple[WrittenRef, ...] = ()
    tags: tuple[SkillTag, ...] = ()
    excepting: tuple[WrittenRef, ...] = ()
    # Modifiers of one entry that share a group replace each other.
    group: str = ""
    # An ailment, which once ticked stays so from roll to roll.
    lasting: bool = False
    # Also offered on a hitch's check that is marked the same way.
    to_survive: bool = False


class Hardship(Spec):
    """One of a check's circumstances. At most one applies to a roll."""

    when: str
    amount: int


class Check(BaseEffect):
    """A roll that a hitch calls for. With no difficulty given, it is the standard one."""

    type: Literal["check"]
    when: str
    attribute: Attribute = "Resolve"
    bonus: int = 0
    difficulty: int | None = None
    modifiers: tuple[Hardship, ...] = ()
    to_survive: bool = False
    failure: str


class Forbids(BaseEffect):
    type: Literal["forbids"]
    skills: tuple[WrittenRef, ...]


class KeepsOneSpecialty(BaseEffect):
    """Of the skill's free specialties, only the one named by the entry's detail is allowed."""

    type: Literal["keeps_one_specialty"]
    skill: Key


class Wealth(BaseEffect):
    type: Literal["wealth"]
    starting: int = Field(ge=0)
    monthly: int = Field(ge=0)


class Includes(BaseEffect):
    """One level of another boon comes free, counts towards its limit, and goes when this goes."""

    type: Literal["includes"]
    boon: Key


class Requires(BaseEffect):
    """Needs any one of these boons."""

    type: Literal["requires"]
    boons: tuple[Key, ...]


class SecretHitches(BaseEffect):
    """Staff choose this many CP of hitches in secret, and the entry counts them as its own."""

    type: Literal["secret_hitches"]
    cp: int = Field(gt=0)


class EitherHand(BaseEffect):
    """No penalty for the off hand."""

    type: Literal["either_hand"]


Effect = Annotated[
    SkillBonus
    | StatBonus
    | Modifier
    | Check
    | Forbids
    | KeepsOneSpecialty
    | Wealth
    | Includes
    | Requires
    | SecretHitches
    | EitherHand,
    Field(discriminator="type"),
]
