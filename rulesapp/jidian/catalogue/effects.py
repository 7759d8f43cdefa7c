"""What a boon, hitch or talent group can do. The engine knows these types and no entry's name."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rulesapp.catalogue.spec import (
    LONGEST_LABEL,
    Distinct,
    Key,
    LabelOrNone,
    Labels,
    Phrase,
    Spec,
    one_line,
)
from rulesapp.jidian.terms import Attribute, SkillRef, SkillTag, Stat, WrittenRef
from rulesapp.text.names import fold_name

LARGEST_BONUS = 10
HIGHEST_CP = 100
HIGHEST_DIFFICULTY = 30
HIGHEST_CREDITS = 1_000_000
MOST_LEVELS = 10
MOST_SKILLS = 50
MOST_PREREQUISITES = 10
MOST_HARDSHIPS = 10


def _tidy_ref(ref: SkillRef) -> SkillRef:
    if max(map(len, ref)) > LONGEST_LABEL:
        raise ValueError(f"A specialty can't be longer than {LONGEST_LABEL} characters.")
    if ref.specialty and not fold_name(ref.specialty):
        raise ValueError("A specialty needs a letter or a digit.")
    return SkillRef(*map(one_line, ref))


Bonus = Annotated[int, Field(strict=True, ge=-LARGEST_BONUS, le=LARGEST_BONUS)]
Cp = Annotated[int, Field(strict=True, ge=0, le=HIGHEST_CP)]
Difficulty = Annotated[int, Field(strict=True, ge=0, le=HIGHEST_DIFFICULTY)]
Credits = Annotated[int, Field(strict=True, ge=0, le=HIGHEST_CREDITS)]
LevelNumber = Annotated[int, Field(strict=True, ge=1, le=MOST_LEVELS)]
Ref = Annotated[WrittenRef, AfterValidator(_tidy_ref)]
Refs = Annotated[tuple[Ref, ...], Field(max_length=MOST_SKILLS)]
SomeRefs = Annotated[Refs, Field(min_length=1)]
Keys = Annotated[tuple[Key, ...], Field(max_length=MOST_PREREQUISITES)]


class BaseEffect(Spec):
    # An empty tuple lets the effect hold at every level, or for every detail.
    at_levels: Distinct[LevelNumber] = ()
    for_details: Labels = ()

    def holds(self, level: int, detail: str) -> bool:
        return (not self.at_levels or level in self.at_levels) and (
            not self.for_details or detail in self.for_details
        )


class Amount(BaseEffect):
    amount: Bonus
    per_level: bool = False

    def amount_at(self, level: int) -> int:
        return self.amount * level if self.per_level else self.amount


class SkillBonus(Amount):
    """It always counts. A bare skill covers all its specialties but those in `excepting`."""

    type: Literal["skill_bonus"]
    skills: SomeRefs
    excepting: Refs = ()


class StatBonus(Amount):
    """`soak` is Vigor against damage; `defenses` is each active defense."""

    type: Literal["stat_bonus"]
    stat: Stat


class Modifier(Amount):
    """It is offered at a roll, and never added silently. A positive amount helps.

    It fits a roll that passes every filter given; `skills` and `tags` together are one filter.
    With `rolls` set to "resistance" it is no part of a roll, and raises the difficulty of using
    those skills on the character.
    """

    type: Literal["modifier"]
    when: Phrase
    rolls: Literal["any", "skill", "attribute", "resistance"] = "any"
    attributes: Distinct[Attribute] = ()
    skills: Refs = ()
    tags: Distinct[SkillTag] = ()
    excepting: Refs = ()
    # Modifiers of one entry that share a group replace each other.
    group: LabelOrNone = ""
    # This marks an ailment, which stays ticked from roll to roll.
    lasting: bool = False
    # This also offers it on a hitch's check that is marked the same way.
    to_survive: bool = False


class Hardship(Spec):
    """A hardship is a circumstance of a check. At most one applies to a roll."""

    when: Phrase
    amount: Bonus


Hardships = Annotated[tuple[Hardship, ...], Field(max_length=MOST_HARDSHIPS)]


class Check(BaseEffect):
    """A hitch calls for this roll. With no difficulty given, it has the standard one."""

    type: Literal["check"]
    when: Phrase
    attribute: Attribute = "Resolve"
    bonus: Bonus = 0
    difficulty: Difficulty | None = None
    modifiers: Hardships = ()
    to_survive: bool = False
    # It is made before every game, so staff are reminded of it.
    each_game: bool = False
    failure: Phrase


class Forbids(BaseEffect):
    type: Literal["forbids"]
    skills: SomeRefs


class KeepsOneSpecialty(BaseEffect):
    """Of the skill's free specialties, only the one named by the entry's detail is allowed."""

    type: Literal["keeps_one_specialty"]
    skill: Key


class Wealth(BaseEffect):
    type: Literal["wealth"]
    starting: Credits
    monthly: Credits


class Includes(BaseEffect):
    """One level of another boon comes free, counts towards its limit, and goes when this goes."""

    type: Literal["includes"]
    boon: Key


class Requires(BaseEffect):
    """The character needs any one of these boons."""

    type: Literal["requires"]
    boons: Keys = Field(min_length=1)


class SecretHitches(BaseEffect):
    """Staff choose this many CP of hitches in secret, and the entry counts them as its own."""

    type: Literal["secret_hitches"]
    cp: Cp = Field(ge=1)


class EitherHand(BaseEffect):
    """The character has no penalty for the off hand."""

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
