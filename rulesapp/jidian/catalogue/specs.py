"""The kinds of catalogue entry, as the fixtures write them."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, field_validator

from rulesapp.catalogue.spec import (
    MOST_LABELS,
    Distinct,
    Label,
    LabelOrNone,
    Labels,
    Named,
    Phrase,
    Spec,
    check_distinct,
)
from rulesapp.jidian.catalogue.effects import (
    HIGHEST_CP,
    LARGEST_BONUS,
    MOST_LEVELS,
    Bonus,
    Cp,
    Difficulty,
    Effect,
    Hardships,
    Keys,
    LevelNumber,
    Refs,
    SomeRefs,
)
from rulesapp.jidian.terms import Attribute, Defense, SkillTag
from rulesapp.text.names import fold_name, tidy_line

MOST_ATTRIBUTES = 2
MOST_EFFECTS = 12
MOST_GRANTED = 10
MOST_PICKS = 8
MOST_QUESTIONS = 4
MOST_STRIKES = 4

# Files hold no null, so homebrew takes a part away from a built-in entry with {}.
EMPTY_IS_NONE = BeforeValidator(lambda part: None if part == {} else part)

Role = Literal["by_hand", "leads", "heals", "invests", "breaks_falls", "swims", "holds_breath"]


class Defends(Spec):
    """Training in the skill adds its level and bonuses, or half of them rounded up."""

    defense: Defense
    share: Literal["full", "half", "none"]


class FreeLevels(Spec):
    """These specialties come free, at the level that the attribute has when creation ends."""

    specialties: Labels
    attribute: Attribute


class Strike(Spec):
    """A blow that training in an unarmed skill allows."""

    name: Label
    # Added to Might for the damage roll.
    damage: Bonus = 0
    difficulty: Bonus = 0
    # Damage rises by 1 for each so many levels.
    levels_per_damage: LevelNumber | None = None


class InPlay(Spec):
    """The part that a skill has in the game's procedures."""

    roles: Distinct[Role] = ()
    strikes: tuple[Strike, ...] = Field(default=(), max_length=MOST_STRIKES)
    # The difficulty at which it stabilizes the dying.
    stabilizes: Difficulty | None = None
    # Skills that it can be set against. A social skill always resists itself.
    resists: Keys = ()
    # At most one applies to a roll.
    circumstances: Hardships = ()


class Skill(Named):
    kind: ClassVar[str] = "skill"
    noun: ClassVar[str] = "skill"
    FIXED = frozenset({"free", "play"})

    # With more than one, the highest counts.
    attributes: Distinct[Attribute] = Field(min_length=1, max_length=MOST_ATTRIBUTES)
    trained_only: bool = False
    specialty: Literal["none", "optional", "required"] = "none"
    specialties: Labels = ()
    specialty_aliases: dict[Label, Label] = Field(default={}, max_length=MOST_LABELS)
    # Knowing one specialty is no help with another.
    unrelated_specialties: bool = False
    requires: Keys = ()
    tags: Distinct[SkillTag] = ()
    defends: Annotated[Defends | None, EMPTY_IS_NONE] = None
    free: FreeLevels | None = None
    play: InPlay = InPlay()

    @property
    def search_labels(self) -> tuple[str, ...]:
        return (*self.specialties, *self.specialty_aliases)

    def spelled(self, specialty: str) -> str:
        """The book's spelling of a listed specialty; any other stays as typed."""
        spellings = {name: name for name in self.specialties} | self.specialty_aliases
        wanted = fold_name(specialty)
        return next(
            (v for k, v in spellings.items() if fold_name(k) == wanted), tidy_line(specialty)
        )


class Sphere(Named):
    kind: ClassVar[str] = "sphere"
    noun: ClassVar[str] = "sphere"
    # Characters hold a sphere by its name.
    FIXED = frozenset({"name"})

    needs_approval: bool = False


class Level(Spec):
    # The total for this level, not the step. A hitch's is what it gives.
    cp: Cp
    label: LabelOrNone = ""


class Detail(Spec):
    """What the player must say. With neither `choices` nor `spheres`, any words will do."""

    prompt: Phrase
    choices: Labels = ()
    spheres: bool = False


Answer = tuple[Label, Annotated[int, Field(strict=True, ge=-HIGHEST_CP, le=HIGHEST_CP)]]


class PriceQuestion(Spec):
    """The answers' CP add up to the entry's price."""

    prompt: Phrase
    answers: tuple[Answer, ...] = Field(min_length=1, max_length=MOST_LABELS)

    @field_validator("answers", mode="before")
    @classmethod
    def _in_order(cls, answers: object) -> object:
        # Written as a mapping, kept as pairs: PostgreSQL would shuffle a mapping's keys.
        return tuple(answers.items()) if isinstance(answers, dict) else answers

    @field_validator("answers")
    @classmethod
    def _distinct(cls, answers: tuple[Answer, ...]) -> tuple[Answer, ...]:
        check_distinct(answer for answer, _ in answers)
        return answers


class Trait(Named):
    """A boon or a hitch."""

    levels: tuple[Level, ...] = Field(min_length=1, max_length=MOST_LEVELS)
    # A character holds one entry of a family, across boons and hitches.
    family: LabelOrNone = ""
    repeatable: bool = False
    detail: Annotated[Detail | None, EMPTY_IS_NONE] = None
    price_questions: tuple[PriceQuestion, ...] = Field(default=(), max_length=MOST_QUESTIONS)
    needs_approval: bool = False
    staff_priced: bool = False
    # Staff are shown who has it before each game, as something to write a scene around.
    plot_hook: bool = False
    effects: tuple[Effect, ...] = Field(default=(), max_length=MOST_EFFECTS)

    @property
    def search_labels(self) -> tuple[str, ...]:
        choices = self.detail.choices if self.detail else ()
        return (*(level.label for level in self.levels), *choices)


class DowntimeGrant(Spec):
    """What a boon gives in each downtime. Points come for each level, and the rest only once."""

    gives: Literal["action", "question", "errand", "point"]
    amount: int = Field(default=1, strict=True, ge=1, le=MOST_GRANTED)


class Boon(Trait):
    kind: ClassVar[str] = "boon"
    noun: ClassVar[str] = "boon"

    # This stands apart from `effects`, so that homebrew which replaces those does not drop it.
    downtime: Annotated[DowntimeGrant | None, EMPTY_IS_NONE] = None


class Hitch(Trait):
    kind: ClassVar[str] = "hitch"
    noun: ClassVar[str] = "hitch"

    needs_approval: bool = True


class Pick(Spec):
    """Skills that the player chooses. An option that needs a specialty is a pick of one."""

    label: Label
    count: int = Field(default=1, strict=True, ge=1, le=MOST_PICKS)
    options: SomeRefs
    # The options only suggest: any other skill is legal, if staff approve.
    open: bool = False


class TalentGroup(Named):
    kind: ClassVar[str] = "talent"
    noun: ClassVar[str] = "talent group"

    cp: Cp
    # The skills that always get the bonus. A bare skill covers all its specialties.
    skills: Refs = ()
    picks: tuple[Pick, ...] = Field(default=(), max_length=MOST_PICKS)
    bonus: int = Field(default=1, strict=True, ge=1, le=LARGEST_BONUS)
    needs_approval: bool = False
