"""How far a raise reaches, so that the builder need not quote every skill again."""

from rulesapp.engine.protocol import EntryKey
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.purchases.reversals import undoable_entry
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.terms import Kind, SkillRef


def unaffected_entries(before: Sheet, after: Sheet) -> frozenset[EntryKey]:
    """After a raise, or one taken back, the other skills that stand as they did."""
    book, old, new = after.book, before.build, after.build
    changed = {*old.creation, *old.history} ^ {*new.creation, *new.history}
    if {entry.kind for entry in changed} != {Kind.RAISE}:
        return frozenset()
    reached = {entry.key for entry in (*changed, undoable_entry(old), undoable_entry(new)) if entry}
    if not new.finished:
        left = min(before.initial.left, after.initial.left)
        values = [(line.ref, line.value.value) for line in after.skills]
        with_specifics = (s for s in book.catalogue.skills.values() if s.specifics != "none")
        values += [(SkillRef(skill.key, "a new one"), 0) for skill in with_specifics]
        reached |= {ref.key for ref, value in values if book.price(ref, value) > left}
    return frozenset((Skill.kind, key) for key in book.catalogue.skills.keys() - reached)
