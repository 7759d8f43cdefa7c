"""The kinds of catalogue entry, as the fixtures write them."""

from typing import ClassVar, Literal

from pydantic import Field, field_validator

from rulesapp.jidian.effects import Effect, Hardship
from rulesapp.jidian.terms import Attribute, Defense, SkillTag, WrittenRef
from rulesapp.names import fold, tidy
from rulesapp.spec import Key, Named, Spec

Role = Literal["by_hand", "leads", "heals", "invests", "breaks_falls", "swims", "holds_breath"]


class Defends(Spec):
    """Training in the skill adds its level and bonuses, or half of them rounded up."""

    defense: Defense
    share: Literal["full", "half", "none"]


class FreeLevels(Spec):
    """These specialties come free, at the level that the attribute has when creation ends."""

    specialties: tuple[str, ...]
    attribute: Attribute


class Strike(Spec):
    """A blow that training in an unarmed skill allows."""

    name: str
    # Added to Might for the damage roll.
    damage: int = 0
    difficulty: int = 0
    # Damage rises by 1 for each so many levels.
    levels_per_damage: int | None = Field(default=None, gt=0)


class InPlay(Spec):
    """The part that a skill has in the game's procedures."""

    roles: tuple[Role, ...] = ()
    strikes: tuple[Strike, ...] = ()
    # The difficulty at which it stabilizes the dying.
    stabilizes: int | None = None
    # Skills that it can be set against. A social skill always resists itself.
    resists: tuple[Key, ...] = ()
    # At most one applies to a roll.
    circumstances: tuple[Hardship, ...] = ()


class Skill(Named):
    kind: ClassVar[str] = "skill"

    # With more than one, the highest counts.
    attributes: tuple[Attribute, ...] = Field(min_length=1)
    trained_only: bool = False
    specialty: Literal["none", "optional", "required"] = "none"
    specialties: tuple[str, ...] = ()
    specialty_aliases: dict[str, str] = {}
    # Knowing one specialty is no help with another.
    unrelated_specialties: bool = False
    requires: tuple[Key, ...] = ()
    tags: tuple[SkillTag, ...] = ()
    defends: Defends | None = None
    free: FreeLevels | None = None
    play: InPlay = InPlay()

    @property
    def search_labels(self) -> tuple[str, ...]:
        return (*self.specialties, *self.specialty_aliases)

    def spelled(self, specialty: str) -> str:
        """The book's spelling of a listed specialty; any other stays as typed."""
        spellings = {name: name for name in self.specialties} | self.specialty_aliases
        wanted = fold(specialty)
        return next((v for k, v in spellings.items() if fold(k) == wanted), tidy(specialty))


class Sphere(Named):
    kind: ClassVar[str] = "sphere"

    needs_approval: bool = False


class Level(Spec):
    # The total for this level, not the step. A hitch's is what it gives.
    cp: int = Field(ge=0)
    label: str = ""


class Detail(Spec):
    """What the player must say. With neither `choices` nor `spheres`, any words will do."""

    prompt: str
    choices: tuple[str, ...] = ()
    spheres: bool = False


class PriceQuestion(Spec):
    """The answers' CP add up to the entry's price."""

    prompt: str
    answers: tuple[tuple[str, int], ...]

    @field_validator("answers", mode="before")
    @classmethod
    def _in_order(cls, answers: object) -> object:
        # Written as a mapping, kept as pairs: PostgreSQL would shuffle a mapping's keys.
        return tuple(answers.items()) if isinstance(answers, dict) else answers


class Trait(Named):
    """A boon or a hitch."""

    levels: tuple[Level, ...] = Field(min_length=1)
    # A character holds one entry of a family, across boons and hitches.
    family: str = ""
    repeatable: bool = False
    detail: Detail | None = None
    price_questions: tuple[PriceQuestion, ...] = ()
    needs_approval: bool = False
    staff_priced: bool = False
    effects: tuple[Effect, ...] = ()

    @property
    def search_labels(self) -> tuple[str, ...]:
        choices = self.detail.choices if self.detail else ()
        return (*(level.label for level in self.levels), *choices)


class Boon(Trait):
    kind: ClassVar[str] = "boon"


class Hitch(Trait):
    kind: ClassVar[str] = "hitch"

    needs_approval: bool = True


class Pick(Spec):
    """Skills that the player chooses. An option that needs a specialty is a pick of one."""

    label: str
    count: int = Field(default=1, ge=1)
    options: tuple[WrittenRef, ...] = Field(min_length=1)
    # The options only suggest: any other skill is legal, if staff approve.
    open: bool = False


class TalentGroup(Named):
    kind: ClassVar[str] = "talent"

    cp: int = Field(ge=0)
    # The skills that always get the bonus. A bare skill covers all its specialties.
    skills: tuple[WrittenRef, ...] = ()
    picks: tuple[Pick, ...] = ()
    bonus: int = 1
