"""The keys and the types of value that the files of every game have in common."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, TypeVar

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
from rulesapp.engine.builds import Entry
from rulesapp.text.names import without_controls

T = TypeVar("T")

FORMAT = 1
# pydantic puts a union's tag among the keys that locate an error. This prefix tells them apart.
TAG = "\0"
# Nothing can have been entered outside these years.
YEARS = range(1970, 2200)


def _parse_day(value: object) -> object:
    with suppress(ValueError):
        return date.fromisoformat(value) if isinstance(value, str) else value
    return value


def _check_year(day: date) -> date:
    if day.year not in YEARS:
        raise ValueError(f"This should be a day in the years {YEARS[0]} to {YEARS[-1]}.")
    return day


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
    def _strip_controls(cls, value: object) -> object:
        # isinstance would also turn a member of a StrEnum into plain text.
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
    made_on: Annotated[Day, AfterValidator(_check_year)] | None = None
    """When it was entered."""

    def stamp(self, entry: Entry) -> Entry:
        """The entry with this reason and date, and with this note unless it has its own."""
        return replace(entry, note=entry.note or self.note, reason=self.reason, dated=self.date)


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
    portrait: str = ""
    """A HEIC, JPEG, PNG or WebP picture, in base64."""

    @property
    def story(self) -> Story:
        return Story(**{name: getattr(self, name) for name in STORY_FIELDS})


def step_key(step: type[BaseModel]) -> str:
    """The key that says what a step does, which is the first one that it requires."""
    return next(f.alias or name for name, f in step.model_fields.items() if f.is_required())


def one_of(*steps: type[Stamped]) -> Any:
    """The union of these steps, told apart by their keys."""
    by_key = {step_key(step): step for step in steps}

    def tag_of(written: object) -> str | None:
        keys = [key for key in by_key if isinstance(written, dict) and key in written]
        return TAG + keys[0] if len(keys) == 1 else None

    tagged = (Annotated[step, Tag(TAG + key)] for key, step in by_key.items())
    return Annotated[reduce(or_, tagged), Discriminator(tag_of)]
