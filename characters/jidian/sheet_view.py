"""A sheet as words and figures, ready for the screen and for paper alike."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from characters.sheet.figures import Figure, best_first, figure_of
from characters.sheet.rules import Ref
from rulesapp.engine.builds import Entry, Status
from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.sheet.holdings import HeldTrait, picked_skills
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.sheet.skills import SkillLine
from rulesapp.jidian.sheet.stats import Stats
from rulesapp.jidian.terms import Kind
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import level_as_dots, with_minus_sign

NO_TOTAL = "\N{EN DASH}"


@dataclass(frozen=True, slots=True)
class Item:
    """A boon, hitch or talent group."""

    ref: Ref
    name: str
    reminder: str
    # The player's own words, or the skills that they picked.
    detail: str = ""
    level: str = ""
    note: str = ""
    waiting: bool = False
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes to pencil in."""

    label: str
    boxes: range


@dataclass(frozen=True, slots=True)
class Numbers:
    attributes: tuple[Figure, ...]
    secondary: tuple[Figure, ...]
    defenses: tuple[Figure, ...]
    # Every trained way to parry, and defenses for close combat alone.
    other_defenses: tuple[Figure, ...]
    tracks: tuple[Track, ...]


@dataclass(frozen=True, slots=True)
class Traits:
    boons: tuple[Item, ...]
    talents: tuple[Item, ...]
    hitches: tuple[Item, ...]
    # Such as "9 taken, 8 counted".
    hitch_tally: str


def skill_figure(sheet: Sheet, line: SkillLine) -> Figure:
    value = with_minus_sign(line.total.value) if line.total else NO_TOTAL
    rating = level_as_dots(line.level, len(sheet.book.rules.skill_cp))
    ref, rank = Ref(Kind.SKILL, *line.ref), line.total.value if line.total else 0
    return Figure(line.name, value, line.explanation, rating, line.attribute, ref, rank)


def defense_totals(stats: Stats) -> dict[str, Total]:
    return {"Dodge": stats.dodge, "Block": stats.block, "Parry": stats.parry}


def number_figures(sheet: Sheet) -> Numbers:
    stats, highest = sheet.stats, len(sheet.book.rules.attribute_cp)
    secondary = stats.secondary
    defenses = defense_totals(stats) | {"Resist damage": stats.soak}
    others = [figure_of(f"Parry with {skill}", total) for skill, total in stats.parries]
    others += [figure_of(f"{skill}, in close combat", total) for skill, total in stats.close_combat]
    return Numbers(
        attributes=tuple(
            Figure(name, str(level), _attribute_reasons(sheet, name), level_as_dots(level, highest))
            for name, level in sheet.attributes.items()
        ),
        secondary=tuple(figure_of(label, total) for label, total in secondary.items()),
        defenses=tuple(figure_of(label, total) for label, total in defenses.items()),
        other_defenses=tuple(others),
        tracks=tuple(Track(label, range(secondary[label].value)) for label in list(secondary)[1:]),
    )


def _attribute_reasons(sheet: Sheet, name: str) -> str:
    now, created = sheet.attributes[name], sheet.created.attribute(name)
    if now == created:
        return f"{name} {now}, as chosen at creation"
    reasons = Total.of(Term("at creation", created), Term("in play", now - created)).reasons
    return f"{name} {now} = {reasons}"


def skill_figures(sheet: Sheet) -> tuple[tuple[Figure, ...], tuple[Figure, ...]]:
    """The trained skills, and the untrained ones that have a bonus."""
    return (
        tuple(skill_figure(sheet, line) for line in sheet.skills if line.level),
        tuple(skill_figure(sheet, line) for line in sheet.skills if not line.level),
    )


def traits_shown(sheet: Sheet, hidden: tuple[Entry, ...] = ()) -> Traits:
    cp = sheet.cp
    # The tally is creation's, and would be untrue once a hitch is gained or bought off.
    now = {entry for entry in sheet.held.of_kind(Kind.HITCH) if entry not in hidden}
    has_tally = cp.hitches_taken > cp.hitch_cap and now == set(sheet.created.of_kind(Kind.HITCH))
    return Traits(
        boons=tuple(_trait_item(held, hidden) for held in sheet.boons),
        talents=tuple(_talent_item(sheet, entry) for entry in sheet.talents),
        hitches=tuple(_trait_item(held, hidden) for held in sheet.hitches),
        hitch_tally=cp.hitch_tally if has_tally else "",
    )


def _trait_item(held: HeldTrait, hidden: tuple[Entry, ...]) -> Item:
    entry, trait = held.entry, held.trait
    qualities = [held.level_spec.label, *entry.picks]
    if held.included_by:
        qualities.append(f"one level from {list_in_words(held.included_by)}")
    return Item(
        ref=Ref(trait.kind, trait.key),
        name=f"{trait.name} {held.level}" if len(trait.levels) > 1 else trait.name,
        reminder=trait.summary,
        detail=entry.detail,
        level=", ".join(filter(None, qualities)),
        note=entry.note,
        waiting=entry.status == Status.WAITING,
        secret=entry in hidden,
    )


def _talent_item(sheet: Sheet, entry: Entry) -> Item:
    catalogue = sheet.book.catalogue
    group = catalogue.talents[entry.key]
    picks = ", ".join(map(catalogue.skill_name, picked_skills(entry)))
    ref = Ref(group.kind, group.key)
    return Item(ref, group.name, group.summary, picks, note=entry.note, waiting=entry.waits)


def money_figures(sheet: Sheet) -> tuple[Figure, ...]:
    return (
        figure_of("Starting wealth", sheet.stats.starting_wealth, unit="$"),
        figure_of("Monthly income", sheet.stats.monthly_income, unit="$"),
    )


def account_figures(sheet: Sheet) -> Iterator[Figure]:
    yield from money_figures(sheet)
    if not sheet.build.finished:
        yield figure_of("CP left", sheet.cp.balance)
    if sheet.build.finished or sheet.xp.awarded:
        reserved = f"{sheet.xp.reserved} reserved" if sheet.xp.reserved else ""
        yield figure_of("XP unspent", sheet.xp.balance, aside=reserved)


def sheet_part_data(sheet: Sheet, hidden: tuple[Entry, ...]) -> dict[str, Hashable]:
    numbers = number_figures(sheet)
    return {
        "numbers": numbers,
        "skills": tuple(
            best_first(replace(each, aside="") for each in figures)
            for figures in skill_figures(sheet)
        ),
        "traits": traits_shown(sheet, hidden),
        "accounts": (tuple(account_figures(sheet)), numbers.other_defenses),
    }
