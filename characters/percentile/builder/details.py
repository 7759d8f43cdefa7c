"""One skill in the panel: rolling for a raise, training, and the other uses of its xp."""

from dataclasses import dataclass, replace

from characters.forms import fingerprint
from characters.sheet.fragments import Fragment
from characters.sheet.rules import Ref
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.play import training
from rulesapp.percentile.purchases import experience, misnamed
from rulesapp.percentile.sheet.origins import PricedRaise
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.sheet.tally import Record
from rulesapp.percentile.terms import Regime, SkillRef
from rulesapp.percentile.wording import dice_sum


@dataclass(frozen=True, slots=True)
class Offer:
    """The next raise."""

    price: int
    # With nothing more rolled, it adds this: the expected value, a kept roll or one level.
    gain: int
    dice: str
    kept: str
    lock: str
    # Training xp would stop it short here, unless there is enough other xp to pay with.
    stops_at: int | None = None
    can_spare: bool = False


@dataclass(frozen=True, slots=True)
class Growth:
    """What can be done with a skill in play."""

    # Each way to train has its value, and its words with the chance.
    regimes: tuple[tuple[str, str], ...]
    training_warning: str
    bonus_xp: int
    convertible: int
    can_rename: bool


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    name: str
    # This is the weapon or language.
    detail: str
    # This is its own value, without a weapon's group.
    shown: str
    raises: int
    native: bool
    at_top: bool
    offer: Offer
    # A draft lists what each raise gained.
    gains: str = ""
    growth: Growth | None = None


@dataclass(frozen=True, slots=True)
class Details:
    key: str = ""
    name: str = ""
    knowledge: bool = False
    row: Fragment | None = None
    line: Line | None = None
    # A weapon group or Language lists its weapons or languages, and can add one.
    noun: str = ""
    specifics: tuple[Fragment, ...] = ()
    suggestions: tuple[str, ...] = ()
    new: Line | None = None
    parent: Ref | None = None
    # While a downtime has the weeks, a link to it takes the place of the training form.
    downtime_url: str = ""


def line_of(sheet: Sheet, line: SkillLine) -> Line:
    ref, finished = line.ref, sheet.build.finished
    gains = () if finished or line.skill.knowledge else map(_gain_in_words, line.bought)
    return Line(
        id=f"{ref.key}--{fingerprint(ref.folded) if ref.detail else 'own'}",
        name=line.name,
        detail=ref.detail,
        shown=line.shown,
        raises=line.raises,
        native=line.native,
        at_top=line.value.value >= line.skill.top,
        offer=next_offer(line),
        gains=", ".join(gains),
        growth=_growth(sheet, line) if finished else None,
    )


def line_for_a_new_specific(sheet: Sheet, skill: Skill) -> Line:
    """All weapons of a group start alike, as do all languages."""
    line = line_of(sheet, SkillLine(sheet, Record(SkillRef(skill.key, "?"))))
    return replace(line, id=f"{skill.key}--new", detail="")


def next_offer(line: SkillLine) -> Offer:
    offer, value = line.next_raise, line.value.value
    could_pass = offer.increment is not None and value + offer.increment.high > offer.ceiling
    held_back = could_pass and offer.ceiling < line.skill.top
    return Offer(
        price=offer.price,
        gain=min(sum(offer.kept), offer.ceiling - value) or offer.expected,
        dice=str(offer.dice or ""),
        kept=dice_sum(offer.kept) if offer.kept else "",
        lock=offer.lock.message if offer.lock else "",
        stops_at=offer.ceiling if held_back else None,
        can_spare=held_back and not line.quote(spare_training=True).lock,
    )


def _growth(sheet: Sheet, line: SkillLine) -> Growth:
    courses = {regime: training.plan_course(sheet, line.ref, regime) for regime in Regime}
    warning = courses[Regime.CLASS].warning
    held = [each.ref for each in sheet.specifics(line.ref.key)]
    return Growth(
        regimes=tuple((r.value, f"{r.label}: {course.chance}%") for r, course in courses.items()),
        training_warning=warning.message if warning else "",
        bonus_xp=sheet.bonus_xp,
        convertible=experience.convertible_xp(sheet, line.ref),
        can_rename=misnamed.can_correct(line) and line.ref in held,
    )


def _gain_in_words(raised: PricedRaise) -> str:
    dice = raised.entry.dice
    return f"+{raised.gain}" + (f" (rolled {dice_sum(dice)})" if dice else "")
