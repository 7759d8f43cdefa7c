"""Which catalogue entries a character depends on."""

from collections.abc import Iterator

from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import EntryKey
from rulesapp.engine.refunds import refunded_thing
from rulesapp.jidian.catalogue.specs import Sphere, Trait
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.holdings import picked_skills
from rulesapp.jidian.terms import Kind


def named_by(book: Rulebook, entry: Entry) -> Iterator[EntryKey]:
    catalogue = book.catalogue
    if entry.kind == Kind.REFUND:
        entry = refunded_thing(entry)
    if entry.kind not in catalogue.by_kind:
        return
    yield entry.kind, entry.key
    if entry.kind == Kind.TALENT:
        yield from ((Kind.SKILL, ref.key) for ref in picked_skills(entry))
    if isinstance(trait := catalogue.by_kind[entry.kind].get(entry.key), Trait):
        spheres = (catalogue.sphere_of(trait, name) for name in (entry.detail, entry.was))
        yield from ((Sphere.kind, sphere.key) for sphere in spheres if sphere)


def refers_to(book: Rulebook, entry: Named) -> Iterator[EntryKey]:
    yield from ((kind, key) for _, kind, key in book.catalogue.references(entry))


def bears_on_everyone(book: Rulebook) -> Iterator[EntryKey]:
    """Yield the skills that have free levels, or would have them but for the homebrew."""
    for catalogue in (book.catalogue, book.catalogue.standard):
        yield from ((Kind.SKILL, skill.key) for skill in catalogue.with_free_levels)
