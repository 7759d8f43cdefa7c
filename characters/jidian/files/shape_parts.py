"""The types of value that a character file's keys have in common."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from characters import limits as lengths
from characters.jidian.files import limits


def _day(value: object) -> object:
    with suppress(ValueError):
        return date.fromisoformat(value) if isinstance(value, str) else value
    return value


Name = Annotated[str, Field(max_length=limits.NAME)]
Detail = Annotated[str, Field(max_length=lengths.DETAIL)]
LongText = Annotated[str, Field(max_length=lengths.LONG_TEXT)]
Level = Annotated[int, Field(ge=-limits.LEVEL, le=limits.LEVEL)]
Points = Annotated[int, Field(ge=0, le=limits.POINTS)]
Day = Annotated[date, BeforeValidator(_day)]
Standing = Literal["approved", "waiting", "declined", "withdrawn"]


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)
