"""The keys of a percentile file and the types of their values. The JSON Schema comes from this."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, Tag

from characters import limits as lengths
from characters.files import limits, shape
from characters.files.carried import CarriedOverStep
from characters.files.shape import TAG, Level, Lines, Name, Part, Points, Stamped, Step, one_of
from characters.percentile.files.house_rules import read_difficulty, read_house_rules
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.play.checks import FIRST_DAY, LAST_DAY
from rulesapp.percentile.play.training import CHECKS_A_WEEK
from rulesapp.percentile.terms import TOP_PERCENT, Difficulty, Outcome, Regime

MOST_FACES = 10
# This is ten years of training.
TRAINING_ROLLS = 520 * CHECKS_A_WEEK


def _tag_by_type(value: object) -> str:
    return TAG + "object" if isinstance(value, dict) else _tag_as_list_or_number(value)


def _tag_as_list_or_number(value: object) -> str:
    return TAG + ("list" if isinstance(value, list) else "number")


Faces = Annotated[list[Level], Field(min_length=1, max_length=MOST_FACES)]
_Rolled = Annotated[Level, Tag(TAG + "number")] | Annotated[Faces, Tag(TAG + "list")]
Roll = Annotated[_Rolled, Discriminator(_tag_as_list_or_number)]
GameDay = Annotated[int, Field(ge=FIRST_DAY, le=LAST_DAY)]
Percent = Annotated[int, Field(ge=0, le=TOP_PERCENT)]
DifficultyName = Annotated[Difficulty, BeforeValidator(read_difficulty)]
Rules = Annotated[HouseRules, BeforeValidator(read_house_rules)]


class Rise(Part):
    """One raise. All but the roll is worked out if left out."""

    roll: Roll | None = None
    """The total, or every face."""
    die: Name = ""
    """What it was rolled on, such as 3D4."""
    paid: Annotated[int, Field(ge=0, le=limits.LEVEL)] | None = None
    gain: Percent | None = None
    to: Percent | None = None
    """The value that it reached at the time."""


AnyRise = Annotated[_Rolled | Annotated[Rise, Tag(TAG + "object")], Discriminator(_tag_by_type)]
Raises = Annotated[
    Annotated[Level, Tag(TAG + "number")]
    | Annotated[list[AnyRise], Field(max_length=limits.LEVEL), Tag(TAG + "list")],
    Discriminator(_tag_as_list_or_number),
]


class TakenBack(Part):
    """A roll at creation that was taken back. It stands if that raise is made again."""

    skill: Name
    number: Annotated[int, Field(ge=1, le=limits.LEVEL)]
    """Which of the skill's raises it was."""
    roll: Roll
    die: Annotated[Name, Field(pattern=r"\S")]


class Allot(Step):
    allot: Name
    """The skill that gets the bonus xp."""
    xp: Points


class Convert(Step):
    convert: Name
    """The specific weapon whose xp goes to its group."""
    xp: Points = 1
    """What the group gets. The weapon pays twice that."""


class Train(Step):
    train: Name
    rolls: Annotated[list[Level], Field(max_length=TRAINING_ROLLS)]
    """A D100 for each check, two a week. 00 is 100."""
    regime: Annotated[Regime, Field(strict=False)] = Regime.CLASS
    chance: Points | None = None
    xp: Points | None = None


class Check(Step):
    check: Name
    rolls: Faces
    """The D100, then any second D100, then the D3 of a perfect check."""
    day: GameDay = FIRST_DAY
    """The game day. A skill earns 1 xp a day."""
    calendar: Name = ""
    """Tells one campaign's days from another's."""
    difficulty: DifficultyName = Difficulty.NORMAL
    way: Name | None = None
    """suit, upkeep, or the attribute that a knowledge level multiplies."""
    ease: Level = 0
    """The levels that an easy task adds to a knowledge skill."""
    zero_g: bool = False
    unseen: bool = False
    """Rolled by the GM in secret, and since revealed."""
    value: Points | None = None
    """The unmodified skill at the time."""
    chance: Points | None = None
    zero_g_difficulty: DifficultyName | None = None
    """The further modifier that zero-G gave."""
    outcome: Annotated[Outcome, Field(strict=False)] | None = None
    xp: Points | None = None


class DayXp(Step):
    day_xp: Name
    """The skill whose next success earned the day's xp, as the first one was being reversed."""
    day: GameDay = FIRST_DAY
    calendar: Name = ""


class SameDay(Stamped):
    """The character joined or left a campaign, and one day went on in the other calendar."""

    same_day: GameDay
    calendar: Name = ""
    was_day: GameDay
    was_calendar: Name = ""


class DaysUsed(Stamped):
    days_used: Name
    """The skill that had earned its xp for these days before the character was rebuilt."""
    days: Annotated[list[GameDay], Field(min_length=1, max_length=LAST_DAY)]
    calendar: Name = ""


class Raise(Rise, Step):
    raise_: Name = Field(alias="raise")
    spare_training: bool = False
    """Pays without training xp, and so without its limit."""
    from_training: Points | None = None
    """How much of the price was training xp."""
    from_bonus: Points | None = None


class Reverse(shape.Reverse):
    free_dice: bool = False
    """Lets a raise be rolled again."""


class Refund(Step):
    refund: Annotated[int, Field(ge=0, le=limits.LEVEL)]
    """Bonus xp given back, since a skill's price fell."""
    for_: Name = Field(alias="for")


class OpeningPool(shape.OpeningPool):
    opening_pool: Annotated[int, Field(ge=0, le=lengths.LARGEST_OPENING_POOL)]
    """Sets the xp that a veteran's draft has besides its initial xp."""


AnyStep: Any = one_of(
    Check,
    Train,
    Raise,
    shape.Award,
    Allot,
    Convert,
    DayXp,
    SameDay,
    DaysUsed,
    shape.Undo,
    Reverse,
    Refund,
    shape.Waiver,
    OpeningPool,
    shape.EndCreation,
    CarriedOverStep,
)


class Document(shape.Document):
    """A character of the percentile game. Its attributes and skills are as it was created."""

    model_config = ConfigDict(title="The percentile game")

    house_rules: Rules = HouseRules()
    """The rules in force now."""
    created_under: Rules | None = None
    """The house rules when creation ended, if they were different."""
    finished: bool | None = None
    """Whether creation has ended. Left out, it has if there is a history."""
    attributes: dict[Name, Level]
    """All five: INT, PCN, PER, AGL and STR."""
    attribute_rolls: dict[Name, Roll] = {}
    """The 3D6 of each attribute that was rolled."""
    native_languages: Lines[Name] = []
    skills: dict[Name, Raises] = {}
    """A number of raises at the expected value, or a list of their dice."""
    offsets: dict[Name, Annotated[int, Field(ge=-TOP_PERCENT, le=TOP_PERCENT)]] = {}
    """How far a value that was carried over lies past the skill's top, or below its base."""
    skill_xp: dict[Name, Points] = {}
    """The xp that each skill held when it was carried over."""
    taken_back: Lines[TakenBack] = []
    day: GameDay | None = None
    """The game day that it has reached."""
    calendar: Name = ""
    """The campaign's calendar, if `day` is a day of that."""
    history: Lines[AnyStep] = []
    """What happened, in order. Each step is judged as it is read."""
