"""Answering "who has ...?" as staff would ask it: "Surgery 3 or more", "an Enemy", "Underworld"."""

from dataclasses import dataclass, replace

from campaigns.roster.lines import Answer, Roster
from campaigns.roster.query import each_phrase, name_and_level
from characters.jidian.loading import LoadedCharacter
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Skill, Sphere
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.terms import ATTRIBUTES, Kind
from rulesapp.jidian.wording import entry_title
from rulesapp.text.names import fold_name

SEARCHED = (Kind.SKILL, Kind.BOON, Kind.HITCH, Kind.TALENT)


@dataclass(frozen=True, slots=True)
class Question:
    # Any of these, at its level or above. A detail narrows one to those that contain it.
    wanted: tuple[Entry, ...]

    def __call__(self, loaded: LoadedCharacter) -> tuple[Answer, ...]:
        held = loaded.sheet_with_secrets.held
        entries = [*held.of_kind(Kind.ATTRIBUTE, Kind.TALENT), *held.skills.values()]
        levels = [(entry, entry.level) for entry in entries]
        levels += [(trait.entry, trait.level) for trait in held.traits.values()]
        return tuple(
            Answer(entry_title(loaded.book, replace(entry, level=level)), entry in loaded.hidden)
            for entry, level in levels
            if any(_entry_matches(want, entry, level) for want in self.wanted)
        )


def _entry_matches(want: Entry, entry: Entry, level: int) -> bool:
    same = (want.kind, want.key) == (entry.kind, entry.key)
    return same and level >= want.level and fold_name(want.detail) in fold_name(entry.detail)


def query_suggestions(catalogue: Catalogue) -> list[str]:
    names = {spec.name for specs in catalogue.by_kind.values() for spec in specs.values()}
    return sorted({*names, *ATTRIBUTES})


def parse_query(catalogue: Catalogue, text: str) -> Question:
    return Question(
        each_phrase(text, lambda p: _entries_named(catalogue, p), query_suggestions(catalogue))
    )


def _entries_named(catalogue: Catalogue, phrase: str) -> list[Entry]:
    """A name may mean several things: Politics is a skill and a sphere."""
    named, least = name_and_level(phrase)
    name, _, detail = (part.strip() for part in named.partition(":"))
    level = 1 if least is None else least
    found = [
        Entry(Kind.ATTRIBUTE, a, level=level) for a in ATTRIBUTES if fold_name(a) == fold_name(name)
    ]
    for kind in SEARCHED:
        if spec := catalogue.find(kind, name):
            narrowed = spec.spelled(detail) if isinstance(spec, Skill) else detail
            found.append(Entry(kind, spec.key, narrowed, level))
    found += [
        Entry(Kind.SKILL, skill.key, specialty, level)
        for skill in ([] if found else catalogue.skills.values())
        if (specialty := skill.spelled(name)) in skill.specialties
    ]
    return found + [
        Entry(Kind.BOON, boon.key, sphere.name, level)
        for boon in catalogue.boons.values()
        if boon.detail and boon.detail.spheres
        if (
            sphere := catalogue.find(Sphere.kind, fold_name(name).replace(fold_name(boon.name), ""))
        )
    ]


def _what_waits(loaded: LoadedCharacter) -> list[str]:
    sheet, hidden = loaded.sheet, loaded.hidden
    waits = {
        "secret hitches": loaded.as_staff and secrets.secret_allowance(sheet, hidden).left > 0,
        "a secret clash": hidden and secrets.secret_clashes(sheet, hidden),
    }
    return [words for words, does in waits.items() if does]


ROSTER = Roster(
    example="Surgery 3, an Enemy, Underworld",
    ask=parse_query,
    suggestions=query_suggestions,
    waits=_what_waits,
)
