"""The keys of a Ji Dian file and the types of their values. The JSON Schema comes from this."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from characters import limits as lengths
from characters.files import limits, shape
from characters.files.carried import CarriedOverStep
from characters.files.shape import (
    YEARS,
    Detail,
    Level,
    Lines,
    Name,
    OpeningPool,
    Part,
    Points,
    Stamped,
    Standing,
    Step,
    Waiver,
    one_of,
)
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.play.kit import HIGHEST_RATING, LONGEST_NAME, LOWEST_RATING
from rulesapp.jidian.play.marks import MarkKind
from rulesapp.jidian.purchases.wishes import MOST_WISHES

NUMBERS_WITH_COMMAS = re.compile(r"\s*[0-9]{1,9}\s*(,\s*[0-9]{1,9}\s*)+")
# It is stored as the entry's level, whose column holds little more.
MOST_CP_REFUNDED = 30_000


def _with_lists_from_text(rules: object) -> object:
    """A house rule that was copied from a table as “5, 10, 15” is a list of three."""
    if not isinstance(rules, dict):
        return rules
    return rules | {
        key: list(map(int, value.split(",")))
        for key, value in rules.items()
        if isinstance(value, str) and NUMBERS_WITH_COMMAS.fullmatch(value)
    }


def _parse_moment(value: object) -> object:
    """A time that names no zone is in UTC."""
    with suppress(ValueError):
        if isinstance(value, str) and (moment := datetime.fromisoformat(value)).year in YEARS:
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return value


Rules = Annotated[HouseRules, BeforeValidator(_with_lists_from_text)]
KitName = Annotated[str, Field(max_length=LONGEST_NAME, pattern=r"\S")]


class Record(Stamped):
    """What is known of a choice made at creation."""

    paid: Points | None = None
    """The CP paid. A draft's prices follow the rules instead."""


def _first_keys_only(record: object) -> object:
    """A fault for every unknown key of thousands of records would fill the memory."""
    enough = len(Record.model_fields) + 1
    return dict(islice(record.items(), enough)) if isinstance(record, dict) else record


class Records(Part):
    """Prices, dates and notes for the attributes and skills, by name."""

    attributes: dict[Name, Annotated[Record, BeforeValidator(_first_keys_only)]] = {}
    skills: dict[Name, Annotated[Record, BeforeValidator(_first_keys_only)]] = {}


class Thing(Part):
    """A boon, hitch or talent group."""

    name: Name
    level: Level = 1
    """Counts from 1 in the entry's list of levels."""
    detail: Detail = ""
    """Who or what it is about. Influence's is its sphere."""
    picks: Annotated[list[Name], Field(max_length=limits.PICKS)] = []
    """A talent group's chosen skills, or the answers to a boon's price questions."""
    note: Annotated[str, Field(max_length=lengths.NOTE)] = ""


class Choice(Record, Thing):
    """A boon or talent group taken at creation."""

    status: Standing = "approved"


class HitchChoice(Choice):
    """A hitch taken at creation."""

    paid: Annotated[int, Field(ge=-limits.POINTS, le=0)] | None = None
    """The CP received, as a negative number."""


class Credit(Step):
    forfeited: Points | None = None
    """The XP lost to the cap. Worked out if left out."""


class Award(shape.Award, Credit):
    pass


class Refund(Credit):
    """XP given back where a price fell. The note says by how much."""

    refund: Points
    for_: Name = Field(alias="for")
    """The attribute, skill, boon, hitch or talent group."""
    kind: Literal["attribute", "skill", "boon", "hitch", "talent"]
    cp: Annotated[int, Field(ge=0, le=MOST_CP_REFUNDED)] = 0
    """How much of a price paid at creation it settles."""


class EndCreation(shape.EndCreation):
    """Carries over what is left of the opening pool."""

    forfeited: Points | None = None


class Undo(shape.Undo, Credit):
    pass


class Reverse(shape.Reverse, Credit):
    pass


class Change(Step):
    paid: Points | None = None
    """The XP paid. Worked out if left out."""
    status: Standing = "approved"
    source: Literal["chosen", "granted", "secret"] = "chosen"
    """Chosen by the player, granted by staff, or a secret hitch now revealed."""
    was: Detail = ""
    """The detail that this step rewords."""


class Raise(Change):
    raise_: Name = Field(alias="raise")
    """An attribute or skill."""
    to: Level | None = None
    """The level reached. The next one if left out."""


class GainBoon(Change):
    boon: Thing
    replaces: Name | None = None
    """The boon that it took the place of, or "" for none. Worked out if left out."""


class GainHitch(Change):
    hitch: Thing
    replaces: Name | None = None
    """Its own name if it was held already, or "" if not. Worked out if left out."""


class BuyOff(Change):
    buy_off: Thing


class RevokeBoon(Change):
    revoke: Thing
    """A boon that staff took away."""


class GainTalent(Change):
    talent_group: Thing
    """A problem unless there is an exception: talent groups are for creation only."""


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
    amount: Annotated[int, Field(ge=0, le=lengths.MOST_MONEY)] = 0
    at: Annotated[datetime, BeforeValidator(_parse_moment)]
    note: Annotated[str, Field(max_length=lengths.REASON)] = ""
    """For income, the month, such as 2025-03."""
    who: Annotated[str, Field(max_length=lengths.NAME)] = ""
    """The character on the other side of a payment."""


WISHES = (Raise, GainBoon, GainHitch, BuyOff)
AnyWish: Any = one_of(*WISHES)
AnyStep: Any = one_of(
    Award,
    *WISHES,
    GainTalent,
    RevokeBoon,
    Refund,
    Waiver,
    Undo,
    Reverse,
    OpeningPool,
    EndCreation,
    CarriedOverStep,
)


class Document(shape.Document):
    """A Ji Dian Station character. Its attributes, skills and traits are as it was created."""

    model_config = ConfigDict(title="Ji Dian Station")

    house_rules: Rules = HouseRules()
    """The rules in force now."""
    created_under: Rules | None = None
    """The house rules when creation ended, if they were different."""
    rules_changed: bool = False
    """What has a recorded price may be older than these rules, so a conflict is only a warning."""
    finished: bool | None = None
    """Whether creation has ended. Left out, it has if there is a history."""
    attributes: dict[Name, Level]
    """All five: Might, Agility, Smarts, Vigor and Resolve."""
    skills: dict[Name, Level] = {}
    """Levels by name, free language levels included. A specialty follows a colon."""
    boons: Lines[Choice] = []
    hitches: Lines[HitchChoice] = []
    extra_hitches_for_story: bool = False
    """Keeps hitches beyond the cap. They give no more CP."""
    talent_groups: Lines[Choice] = []
    records: Records = Records()
    history: Lines[AnyStep] = []
    """What happened, in order. Each step is judged as it is read."""
    wishes: Annotated[list[AnyWish], Field(max_length=MOST_WISHES)] = []
    """Purchases that the player plans."""
    weapons: Annotated[list[Weapon], Field(max_length=lengths.MOST_KIT)] = []
    armor: Annotated[list[Armor], Field(max_length=lengths.MOST_KIT)] = []
    marks: Lines[Mark] = []
    """Wounds, Hero Points and money, oldest first."""
