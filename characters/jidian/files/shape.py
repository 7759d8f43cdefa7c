"""The keys of a character file and the types of their values. The JSON Schema is made from this."""

from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from characters import limits as lengths
from characters.files import limits, shape
from characters.files.shape import (
    Detail,
    Level,
    Lines,
    Name,
    Part,
    Points,
    Stamped,
    Standing,
    Step,
    Waiver,
    one_of,
)
from characters.jidian.files.house_rules import with_lists_from_text
from characters.jidian.files.shape_play import Armor, Mark, Weapon
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.wishes import MOST_WISHES

Rules = Annotated[HouseRules, BeforeValidator(with_lists_from_text)]
# What a stored level can hold.
MOST_CP_REFUNDED = 30_000


class Record(Stamped):
    """What is known of a choice made at creation."""

    paid: Points | None = None
    """The CP paid. A draft's prices follow the rules instead."""


def _cut_short(record: object) -> object:
    """A fault for every unknown key of thousands of records would fill the memory."""
    enough = len(Record.model_fields) + 1
    return dict(islice(record.items(), enough)) if isinstance(record, dict) else record


class Records(Part):
    """Prices, dates and notes for the attributes and skills, by name."""

    attributes: dict[Name, Annotated[Record, BeforeValidator(_cut_short)]] = {}
    skills: dict[Name, Annotated[Record, BeforeValidator(_cut_short)]] = {}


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


# By the key that says what the step does.
WISHES: dict[str, type[Stamped]] = {
    "raise": Raise,
    "boon": GainBoon,
    "hitch": GainHitch,
    "buy_off": BuyOff,
}
STEPS: dict[str, type[Stamped]] = {
    "award": Award,
    **WISHES,
    "talent_group": GainTalent,
    "revoke": RevokeBoon,
    "refund": Refund,
    "exception": Waiver,
    "undo": Undo,
    "reverse": Reverse,
    "opening_pool": shape.OpeningPool,
    "end_creation": EndCreation,
}
AnyWish: Any = one_of(WISHES)
AnyStep: Any = one_of(STEPS)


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
