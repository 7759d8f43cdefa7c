"""The questions that a boon, hitch, talent group or specialty asks before it can be taken."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from characters import limits
from characters.jidian.archetypes import archetypes
from characters.jidian.builder.tap_reading import OTHER
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.specs import Pick, Skill, TalentGroup, Trait
from rulesapp.jidian.catalogue.withdrawn import is_closed
from rulesapp.jidian.sheet.holdings import Holdings, picked_skills, skill_ref
from rulesapp.jidian.sheet.talents import pick_places, picks_in_order
from rulesapp.jidian.terms import SkillRef

Option = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Question:
    """A list to choose from if it has options, and otherwise a box to type in."""

    name: str
    label: str
    value: str = ""
    options: tuple[Option, ...] = ()
    # The box that opens under a list when "something else" is chosen.
    other_name: str = ""
    other_label: str = ""
    limit: int = limits.DETAIL
    multiline: bool = False
    moves_price: bool = False


CHOOSE: Option = ("", "Choose…")


def specialty_question(skill: Skill) -> Question:
    label = "Or name another specialty" if skill.specialties else "Name the specialty"
    return Question("detail", label, limit=limits.SPECIALTY)


def trait_questions(holdings: Holdings, trait: Trait, held: Entry | None) -> Iterator[Question]:
    if trait.detail:
        catalogue = holdings.book.catalogue
        spheres = catalogue.spheres.values() if trait.detail.spheres else ()
        closed = {s.name for s in spheres if is_closed(holdings, s)} - {held and held.detail}
        choices = tuple((n, n) for n in catalogue.detail_choices(trait) if n not in closed)
        options = (CHOOSE, *choices) if choices else ()
        yield Question("detail", trait.detail.prompt, held.detail if held else "", options)
    answers = dict(enumerate(held.picks if held else ()))
    for index, question in enumerate(trait.price_questions):
        options = tuple((answer, f"{answer} ({cp:+} CP)") for answer, cp in question.answers)
        value = answers.get(index, "")
        yield Question(f"pick{index}", question.prompt, value, options, moves_price=True)
    if held is None and len(trait.levels) > 1 and not trait.price_questions:
        levels = enumerate(trait.levels, 1)
        options = tuple((str(n), f"{n}: {lv.label}" if lv.label else str(n)) for n, lv in levels)
        yield Question("level", "Level", options=options, moves_price=True)
    if held is not None:
        yield Question("note", "Note", held.note, limit=limits.NOTE, multiline=True)


def talent_questions(
    holdings: Holdings, group: TalentGroup, held: Entry | None
) -> Iterator[Question]:
    catalogue, wanted = holdings.book.catalogue, pick_places(group)
    chosen = (
        (picks_in_order(picked_skills(held), wanted) or picked_skills(held)[: len(wanted)])
        if held
        else _likely_picks(holdings, group, wanted)
    )
    for index, (place, pick) in enumerate(zip_longest(wanted, chosen)):
        options = dict(_pick_options(holdings, place))
        if pick is not None:
            options.setdefault(str(pick), catalogue.skill_name(pick))
        number = f" {wanted[: index + 1].count(place)}" if place.count > 1 else ""
        yield Question(
            name=f"pick{index}",
            label=place.label + number,
            value=str(pick) if pick else "",
            options=tuple(options.items()),
            other_name=f"other{index}",
            other_label="Name it",
        )


def _likely_picks(
    holdings: Holdings, group: TalentGroup, places: Sequence[Pick]
) -> list[SkillRef | None]:
    """Start from skills that the character has, and then from a ready-made's own picks."""
    theirs = (e for each in archetypes().values() for e in each.build.creation)
    usual = (ref for entry in theirs if entry.key == group.key for ref in picked_skills(entry))
    likely = list(dict.fromkeys([*map(skill_ref, holdings.skills.values()), *usual]))
    picks = []
    for place in places:
        options = dict(_pick_options(holdings, place))
        picks.append(pick := next((ref for ref in likely if str(ref) in options), None))
        likely = [ref for ref in likely if ref != pick]
    return picks


def _pick_options(holdings: Holdings, place: Pick) -> Iterator[Option]:
    catalogue = holdings.book.catalogue
    yield CHOOSE
    for ref in place.options:
        skill = catalogue.skills[ref.key]
        if is_closed(holdings, skill):
            continue
        if ref.specialty or skill.specialty != "required":
            yield str(ref), catalogue.skill_name(ref)
            continue
        for specialty in (SkillRef(ref.key, name) for name in skill.specialties):
            yield str(specialty), catalogue.skill_name(specialty)
        yield str(SkillRef(ref.key, OTHER)), f"{skill.name}: name a specialty…"
    if place.open:
        yield OTHER, "Another skill…"
