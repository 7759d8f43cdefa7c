"""Which catalogue entries a character depends on."""

from collections.abc import Iterator

from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import EntryKey
from rulesapp.percentile.catalogue.specs import Level, Skill
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import Kind

# These fields give a skill its chance on a sheet that has never touched it.
UNTRAINED_CHANCE_FIELDS = {"base", "knowledge", "specifics", "multiples", "tags"}


def named_by(book: Rulebook, entry: Entry) -> Iterator[EntryKey]:
    if entry.key and entry.kind != Kind.ATTRIBUTE:
        yield Skill.kind, entry.key


def refers_to(book: Rulebook, entry: Named) -> Iterator[EntryKey]:
    if isinstance(entry, Skill):
        levels = book.catalogue.levels.values()
        yield from ((Level.kind, level.key) for level in levels if level.skill == entry.key)


def bears_on_everyone(book: Rulebook) -> Iterator[EntryKey]:
    """Yield the tables, and each skill whose homebrew matters even to those who never raised it."""
    catalogue = book.catalogue
    yield from ((b.kind, b.key) for b in (*catalogue.increments, *catalogue.knowledge_prices))
    for key in catalogue.homebrew.get(Skill.kind, {}):
        skill, original = catalogue.skills[key], catalogue.standard.skills.get(key)
        if original is None:
            matters = bool(skill.base) and not skill.withdrawn
        else:
            matters = any(
                getattr(skill, name) != getattr(original, name) for name in UNTRAINED_CHANCE_FIELDS
            )
        if matters:
            yield Skill.kind, key
