"""The keys and the types of value that the files of every game have in common."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    field_validator,
)

from characters import limits as lengths
from characters.files import limits
from characters.story import STORY_FIELDS, Story
from rulesapp.text.names import tidy_line, without_controls

T = TypeVar("T")

FORMAT = 1
# Sets a union's branch apart from the file's own keys, in the place that pydantic gives an error.
TAG = "\0"
# In which anything can have been entered.
YEARS = range(1970, 2200)


def _parse_day(value: object) -> object:
    with suppress(ValueError):
        return date.fromisoformat(value) if isinstance(value, str) else value
    return value


def _in_our_time(day: date) -> date:
    if day.year not in YEARS:
        raise ValueError(f"This should be a day in the years {YEARS[0]} to {YEARS[-1]}.")
    return day


class Making(NamedTuple):
    by: str = ""
    on: date | None = None


Name = Annotated[str, Field(max_length=limits.NAME)]
Detail = Annotated[str, Field(max_length=lengths.DETAIL)]
LongText = Annotated[str, Field(max_length=lengths.LONG_TEXT)]
Level = Annotated[int, Field(ge=-limits.LEVEL, le=limits.LEVEL)]
Points = Annotated[int, Field(ge=0, le=limits.POINTS)]
Day = Annotated[date, BeforeValidator(_parse_day)]
# Stopping at the first fault keeps a file of nothing but faults from filling the memory.
Lines = Annotated[list[T], Field(max_length=limits.LINES, fail_fast=True)]
Standing = Literal["approved", "waiting", "declined", "withdrawn"]


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)

    @field_validator("*")
    @classmethod
    def _only_text(cls, value: object) -> object:
        # Not isinstance: a member of a StrEnum must stay one.
        return without_controls(value) if type(value) is str else value


class Stamped(Part):
    note: Annotated[str, Field(max_length=lengths.NOTE)] = ""
    """A remark. On an award it is the reason."""
    reason: Annotated[str, Field(max_length=lengths.NOTE)] = ""
    """Why it was done."""
    date: Day | None = None
    """The day that it is for."""
    made_by: Annotated[str, Field(max_length=lengths.MADE_BY)] = ""
    """Who entered it."""
    made_on: Annotated[Day, AfterValidator(_in_our_time)] | None = None
    """When it was entered."""

    @property
    def made(self) -> Making:
        return Making(tidy_line(self.made_by), self.made_on)


class Step(Stamped):
    id: Name = ""
    """A label by which a later step can undo or reverse this one."""


class Award(Step):
    award: Points
    """The XP, or bonus xp, that staff gave."""


class Undo(Step):
    undo: Name
    """The id of the purchase that the player took back."""


class Reverse(Step):
    reverse: Name
    """The id of the step that staff took back."""


class OpeningPool(Stamped):
    opening_pool: Points
    """Sets the XP that a veteran's draft may spend outside the cap."""


class EndCreation(Stamped):
    """Carries over what is left of the opening pool."""

    end_creation: Annotated[bool, Field(json_schema_extra={"const": True})]


class Waiver(Stamped):
    """A rule that staff waived. The note says what it allows."""

    exception: Annotated[Detail, Field(pattern=r"\S")]
    """The rule, such as "withdrawn:skill:swim"."""
    ended: bool = False
    """This step ends the exception."""


class Document(Part):
    schema_: Annotated[str, Field(max_length=lengths.NOTE)] = Field(default="", alias="$schema")
    """For editors. Hitchpost ignores it."""
    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    game: Name
    name: Annotated[str, Field(max_length=lengths.NAME, pattern=r"\S")]
    concept: Annotated[str, Field(max_length=lengths.CONCEPT)] = ""
    background: LongText = ""
    handedness: Literal["", "right", "left"] = ""
    """Left out, the same as the player's."""
    notes: LongText = ""
    gear: LongText = ""
    homebrew: dict[str, Any] = {}
    """By kind and key: each added entry, and the fields changed of a built-in one."""

    @property
    def story(self) -> Story:
        return Story(**{name: getattr(self, name) for name in STORY_FIELDS})


def one_of(steps: Mapping[str, type[Stamped]]) -> Any:
    """The union of these steps, told apart by the one key that says what each does."""

    def tag(step: object) -> str | None:
        keys = [key for key in steps if isinstance(step, dict) and key in step]
        return TAG + keys[0] if len(keys) == 1 else None

    tagged = (Annotated[model, Tag(TAG + key)] for key, model in steps.items())
    return Annotated[reduce(or_, tagged), Discriminator(tag)]
