"""Entries in plain words, with every die."""

from collections.abc import Sequence

from rulesapp.engine.builds import Entry, Source
from rulesapp.engine.carried import CARRIED_OVER_IN_WORDS, is_carried_over_entry
from rulesapp.engine.days import Day
from rulesapp.engine.experience import opening_pool_change
from rulesapp.engine.refunds import describe_refund
from rulesapp.engine.waivers import describe_waiver
from rulesapp.percentile.dice import ATTRIBUTE_DICE
from rulesapp.percentile.play.chances import way_label
from rulesapp.percentile.play.training import CHECKS_A_WEEK
from rulesapp.percentile.result_types import CheckResult, RaiseResult, TrainingResult
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.tally import day_left, day_of, days_of
from rulesapp.percentile.terms import TOP_PERCENT, Kind, Pool, SkillRef
from rulesapp.text.phrasing import count_in_words

TITLES: dict[str, str] = {
    Kind.ATTRIBUTE: "{entry.key} {entry.level}",
    Kind.NATIVE: "{name} (native)",
    Kind.RAISE: "{name}, raise {entry.level}",
    Kind.OFFSET: "{name}, as it was carried over",
    Kind.HELD_XP: "{xp} xp on {name}",
    Kind.CHECK: "{name} check",
    Kind.TRAINING: "{name} training",
    Kind.AWARD: "{xp} bonus xp",
    Kind.CARRY: "{xp} xp left of the opening pool",
    Kind.ALLOT: "{xp} bonus xp for {name}",
    Kind.ALLOTTED: "{xp} xp on {name} from bonus xp",
    Kind.CONVERT: "{xp} xp of {name} for its group",
    Kind.CONVERTED: "{xp} xp on {name} from a weapon",
    Kind.DAY_XP: "the day's xp for {name}",
    Kind.SAME_DAY: "a change of calendar",
    Kind.DAYS_USED: "the days on which {name} has earned xp",
    Kind.REFUND: "a refund of {xp} xp for {name}",
    Kind.WAIVER: "an exception: {entry.note}",
}
HISTORY_LINES: dict[str, str] = {
    Kind.NATIVE: "Speaks {entry.detail} as a native",
    Kind.OFFSET: "Carried over {name} as it stood",
    Kind.HELD_XP: "Carried over {xp} xp on {name}",
    Kind.AWARD: "Awarded {xp} bonus xp",
    Kind.CARRY: "Carried over the rest of the opening pool",
    Kind.ALLOT: "Put {xp} bonus xp on {name}",
    Kind.ALLOTTED: "{name} gained {xp} xp from bonus xp",
    Kind.CONVERT: "Converted {xp} xp of {name} for its group",
    Kind.CONVERTED: "{name} gained {xp} xp by conversion",
}


def entry_title(book: Rulebook, entry: Entry) -> str:
    """Return words such as "INT 12" or "Electronics, raise 3"."""
    return _fill_in(TITLES[entry.kind], book, entry)


def pool_name(book: Rulebook, entry: Entry) -> str:
    """Name the balance that this entry moves, such as "Electronics xp"."""
    if entry.pool in (Pool.INITIAL, Pool.BONUS, Pool.OPENING):
        return f"{entry.pool.capitalize()} xp"
    return _fill_in("{name} xp", book, entry) if entry.pool else ""


def describe_entry(book: Rulebook, entry: Entry) -> str:
    """Return a line such as "Raised Electronics from 24% to 31%, rolling 7 on 3D4"."""
    if entry.kind == Kind.REFUND:
        return describe_refund(entry, "bonus xp")
    if entry.kind == Kind.WAIVER:
        return describe_waiver(entry)
    if entry.reverses:
        verb = "Undid" if entry.source == Source.CHOSEN else "Reversed"
        has_a_roll = entry.kind == Kind.RAISE and entry.dice
        fate = "may be rolled again" if has_a_roll and RaiseResult.of(entry).freed else "is kept"
        roll = f"; its roll of {dice_sum(entry.dice)} {fate}" if has_a_roll else ""
        return f"{verb} {entry_title(book, entry)}{roll}"
    match entry.kind:
        case Kind.AWARD:
            return _describe_award(book, entry)
        case Kind.ATTRIBUTE:
            return entry_title(book, entry) + _attribute_roll_in_words(entry)
        case Kind.RAISE:
            return _describe_raise(book, entry) + _raise_roll_in_words(entry)
        case Kind.CHECK:
            return _describe_check(book, entry)
        case Kind.TRAINING:
            return _describe_training(book, entry)
        case Kind.DAY_XP | Kind.SAME_DAY | Kind.DAYS_USED:
            return _describe_day_entry(book, entry)
    return _fill_in(HISTORY_LINES[entry.kind], book, entry)


def _describe_award(book: Rulebook, entry: Entry) -> str:
    if is_carried_over_entry(entry):
        return CARRIED_OVER_IN_WORDS
    if entry.pool == Pool.OPENING:
        return opening_pool_change(entry, "xp")
    return _fill_in(HISTORY_LINES[entry.kind], book, entry)


def _fill_in(pattern: str, book: Rulebook, entry: Entry) -> str:
    name = book.catalogue.name(SkillRef.of(entry))
    return pattern.format(entry=entry, name=name, xp=abs(entry.credit))


def dice_sum(dice: Sequence[int]) -> str:
    return f"{' + '.join(map(str, dice))} = {sum(dice)}" if len(dice) > 1 else str(dice[0])


def _d100_in_words(face: int) -> str:
    return f"{face % 100:02}"


def _attribute_roll_in_words(entry: Entry) -> str:
    if not entry.dice:
        return ""
    how = "rolling" if sum(entry.dice) == entry.level else "set after rolling"
    return f", {how} {dice_sum(entry.dice)} on {ATTRIBUTE_DICE}"


def _describe_raise(book: Rulebook, entry: Entry) -> str:
    result, skill = RaiseResult.of(entry), book.catalogue.skills.get(entry.key)
    if not entry.counts:
        return f"Took back {entry_title(book, entry)}"
    if entry.paid is None or skill is None:
        return entry_title(book, entry)
    span = f"from {skill.shown(result.to - result.gain)} to {skill.shown(result.to)}"
    by_table = entry.pool == Pool.INITIAL and not entry.dice and not skill.knowledge
    how = ", by the expected value" if by_table else ""
    return f"Raised {book.catalogue.name(SkillRef.of(entry))} {span}{how}"


def _raise_roll_in_words(entry: Entry) -> str:
    result = RaiseResult.of(entry)
    if not entry.dice or result.die == "1":
        return ""
    text = f", rolling {dice_sum(entry.dice)}" + (f" on {result.die}" if result.die else "")
    if not 0 < result.gain < sum(entry.dice):
        return text
    limit = "the top" if result.to == TOP_PERCENT else "the training limit"
    return f"{text} and stopping at {limit}"


def check_terms(entry: Entry) -> str:
    """Return words such as "Hard, 34%"."""
    result = CheckResult.of(entry)
    terms = [way_label(result.way), result.difficulty.label]
    if result.zero_g:
        terms.append(f"{result.zero_g.label} for zero-G")
    terms += [f"{result.chance}%", "rolled unseen" if entry.source == Source.SECRET else ""]
    return ", ".join(filter(None, terms))


def check_dice(entry: Entry) -> str:
    """Return the check's D100s, such as "03 then 41"."""
    return " then ".join(map(_d100_in_words, entry.dice[:2]))


def _describe_check(book: Rulebook, entry: Entry) -> str:
    result = CheckResult.of(entry)
    text = (
        f"Day {result.day}: {entry_title(book, entry)} ({check_terms(entry)}), "
        f"rolling {check_dice(entry)}: {result.outcome}"
    )
    text += "".join(f", with {face} on D3" for face in entry.dice[2:])
    return f"{text}, for {entry.credit} xp" if entry.credit else text


def _describe_day_entry(book: Rulebook, entry: Entry) -> str:
    name = book.catalogue.name(SkillRef.of(entry))
    if entry.kind == Kind.DAY_XP:
        return f"Day {day_of(entry).number}: the next success at {name} earned the day's xp"
    if entry.kind == Kind.SAME_DAY:
        left, arrived = _day_in_words(day_left(entry)), _day_in_words(day_of(entry))
        return f"Went from {left} to {arrived}, which count as one day"
    *earlier, latest = days_of(entry)
    more = f" and {count_in_words(len(earlier), 'earlier day')}" if earlier else ""
    return f"Before the rebuild, {name} earned its xp for day {latest.number}{more}"


def _day_in_words(day: Day) -> str:
    return f"day {day.number} of {'a campaign' if day.calendar else 'its own story'}"


def _describe_training(book: Rulebook, entry: Entry) -> str:
    result, weeks = TrainingResult.of(entry), len(entry.dice) / CHECKS_A_WEEK
    return (
        f"Trained {book.catalogue.name(SkillRef.of(entry))} {result.regime.label} "
        f"for {weeks:g} week{'' if weeks == 1 else 's'} at {result.chance}%, "
        f"rolling {', '.join(map(_d100_in_words, entry.dice))}, for {entry.credit} xp"
    )


describe_request = entry_title
