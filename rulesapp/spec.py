"""The shape that every game's catalogue entries share."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

Key = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]


class Spec(BaseModel):
    """Rules as data: checked once when read, and never changed."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Rules(Spec):
    """The numbers that a campaign may change. Each field has a title and a description."""

    # Those that the book gives. The rest are house rules from the start.
    FROM_THE_BOOK: ClassVar[frozenset[str]] = frozenset()

    def mismatches(self) -> dict[str, str]:
        """By field: what a character file may leave to a default, but a form should settle."""
        return {}


class Named(Spec):
    kind: ClassVar[str]

    key: Key
    name: str = Field(min_length=1, max_length=80)
    summary: str = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    # Added by Hitchpost to fill a gap in the book.
    ours: bool = False
    # A campaign has taken it out of use. Those who have it keep it.
    withdrawn: bool = False

    @property
    def search_labels(self) -> tuple[str, ...]:
        """Its parts that have names of their own."""
        return ()
