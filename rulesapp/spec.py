"""The shape that every game's catalogue entries share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Key = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]


class Spec(BaseModel):
    """Rules as data: checked once when read, and never changed."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Named(Spec):
    key: Key
    name: str = Field(min_length=1, max_length=80)
    summary: str = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    # Added by Hitchpost to fill a gap in the book.
    ours: bool = False
