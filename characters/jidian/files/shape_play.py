"""The keys of a character file for what the play screen keeps."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BeforeValidator, Field

from characters import limits as lengths
from characters.files.shape import YEARS, Name, Part
from characters.jidian.play.limits import MONEY
from rulesapp.jidian.play.kit import HIGHEST_RATING, LONGEST_NAME, LOWEST_RATING
from rulesapp.jidian.play.marks import MarkKind


def _parse_moment(value: object) -> object:
    """In UTC, unless it names a zone."""
    with suppress(ValueError):
        if isinstance(value, str) and (moment := datetime.fromisoformat(value)).year in YEARS:
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return value


KitName = Annotated[str, Field(max_length=LONGEST_NAME, pattern=r"\S")]


class Weapon(Part):
    name: KitName
    skill: Name | None = None
    """Left out, the play screen asks for one."""
    rating: Annotated[int, Field(ge=LOWEST_RATING, le=HIGHEST_RATING)]
    adds_might: bool = False
    """Whether the rating is added to Might, as a blade's is."""


class Armor(Part):
    name: KitName
    rating: Annotated[int, Field(ge=0, le=HIGHEST_RATING)]
    worn: bool = True


class Mark(Part):
    kind: Annotated[MarkKind, Field(strict=False)]
    amount: Annotated[int, Field(ge=0, le=MONEY)] = 0
    at: Annotated[datetime, BeforeValidator(_parse_moment)]
    note: Annotated[str, Field(max_length=lengths.REASON)] = ""
    """For income, the month, such as 2025-03."""
