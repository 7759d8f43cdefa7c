"""What a character has, once its entries are laid one over another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from rulesapp.engine.builds import Entry, Source
from rulesapp.engine.totals import Term
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.effects import Amount
from rulesapp.jidian.catalogue.specs import Level, Trait
from rulesapp.jidian.purchases.waivable import exclusion_rule
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook, Slot
from rulesapp.jidian.terms import Kind, SkillRef
from rulesapp.text.names import fold_name

E = TypeVar("E", bound=effects.BaseEffect)

HELD_KINDS = (Kind.ATTRIBUTE, Kind.SKILL, *TRAIT_KINDS, Kind.TALENT)


@dataclass(frozen=True, slots=True)
class HeldTrait:
    trait: Trait
    entry: Entry
    # Each boon named here gives one more level for free.
    included_by: tuple[str, ...] = ()

    @property
    def level(self) -> int:
        return self.entry.level + len(self.included_by)

    @property
    def level_spec(self) -> Level:
        return level_spec(self.trait, self.level)

    def effects(self, kind: type[E]) -> Iterator[E]:
        level = min(self.level, len(self.trait.levels))
        for effect in self.trait.effects:
            if isinstance(effect, kind) and effect.holds(level, self.entry.detail):
                yield effect

    def bonus_from(self, effect: Amount) -> Term:
        return Term(self.trait.name, effect.amount_at(self.level))


def level_spec(trait: Trait, level: int) -> Level:
    """A level that the entry lacks is a problem of its own, and is priced as the nearest."""
    return trait.levels[max(0, min(level, len(trait.levels)) - 1)]


def skill_ref(entry: Entry) -> SkillRef:
    return SkillRef(entry.key, entry.detail)


def picked_skills(entry: Entry) -> list[SkillRef]:
    return [SkillRef.parse(pick) for pick in entry.picks]


def moves_free_levels(book: Rulebook, entry: Entry) -> bool:
    """Say whether choosing this at creation can change which skill levels come free."""
    if entry.kind not in TRAIT_KINDS:
        givers = [skill.free.attribute for skill in book.catalogue.with_free_levels if skill.free]
        return entry.kind == Kind.ATTRIBUTE and entry.key in givers
    trait = book.catalogue.trait(entry.kind, entry.key)
    return any(isinstance(e, effects.Forbids | effects.KeepsOneSpecialty) for e in trait.effects)


def _slot_by_detail(entry: Entry, detail: str) -> Slot:
    """A second copy needs its own slot if the rules have since made the trait unrepeatable."""
    return entry.kind, entry.key, fold_name(detail)


def _old_and_new_slots(
    book: Rulebook, entries: dict[Slot, Entry], change: Entry
) -> tuple[Slot, Slot]:
    """What the change recorded decides its slots, since the trait may no longer be repeatable."""
    former, slot = book.former_slot(change), book.slot(change)
    if change.kind not in TRAIT_KINDS or change.replaces is None:
        return former, slot
    own = _slot_by_detail(change, change.was or change.detail)
    if own != former and (own in entries or (former in entries and not change.replaces)):
        return own, _slot_by_detail(change, change.detail)
    if change.replaces == change.key and former not in entries:
        return next((held for held in entries if held[:2] == former[:2]), former), slot
    return former, slot


def _beyond_free_levels(free: dict[Slot, Entry], entries: dict[Slot, Entry]) -> dict[Slot, Entry]:
    return {
        slot: entry
        for slot, entry in entries.items()
        if slot not in free or not 0 <= entry.level <= free[slot].level
    }


@dataclass(frozen=True, eq=False)
class Holdings:
    book: Rulebook
    # These leave out any skill that goes no higher than its free levels.
    entries: dict[Slot, Entry]
    # These skill levels come free. The choices of creation set them, and nothing later does.
    free: dict[Slot, Entry] = field(default_factory=dict)
    # These are the ids of the rules that this character is excused from.
    waived: frozenset[str] = frozenset()

    @classmethod
    def created(
        cls, book: Rulebook, creation: Iterable[Entry], waived: frozenset[str] = frozenset()
    ) -> "Holdings":
        entries: dict[Slot, Entry] = {}
        for entry in creation:
            if entry.counts and entry.kind in HELD_KINDS:
                first = entries.setdefault(book.slot(entry), entry)
                if first is not entry and entry.paid is not None and entry.kind in TRAIT_KINDS:
                    entries.setdefault(_slot_by_detail(entry, entry.detail), entry)
        free = {book.slot(entry): entry for entry in cls(book, entries)._free_skills()}
        for slot in free.keys() & entries.keys():
            if entries[slot].source == Source.CARRIED and entries[slot].level <= free[slot].level:
                free[slot] = entries[slot]
        return cls(book, _beyond_free_levels(free, entries), free, waived)

    def after(self, history: Iterable[Entry]) -> "Holdings":
        book, entries = self.book, dict(self.entries)
        for entry in history:
            if entry.kind not in HELD_KINDS:
                continue
            former, slot = _old_and_new_slots(book, entries, entry)
            entries.pop(former, None)
            if entry.level > 0:
                for traded in self._slots_traded_for(entry, entries):
                    del entries[traded]
                entries[slot] = entry
            elif entry.kind in TRAIT_KINDS and slot not in entries:
                # A second copy, kept from when the trait was repeatable, takes the empty slot.
                for second in [s for s, e in entries.items() if book.slot(e) == slot][:1]:
                    entries[slot] = entries.pop(second)
        return Holdings(book, _beyond_free_levels(self.free, entries), self.free, self.waived)

    def with_replaces_set(self, choice: Entry) -> Entry:
        """Record what the choice takes the place of, so that no later rule can change that."""
        if choice.kind not in TRAIT_KINDS or choice.replaces is not None:
            return choice
        present = self.entries.get(self.book.former_slot(choice))
        old = (self.boon_traded_for(choice) if choice.level else None) or present
        return replace(choice, replaces=old.key if old else "")

    def _slots_traded_for(self, boon: Entry, entries: dict[Slot, Entry]) -> list[Slot]:
        """A boon replaces the one that it recorded or, with no record, those of its family."""
        if boon.kind != Kind.BOON or boon.replaces in ("", boon.key):
            return []
        if boon.replaces:
            return [slot for slot in entries if slot[:2] == (Kind.BOON, boon.replaces)]
        family = self.book.family(boon)
        if not family or exclusion_rule(family) in self.waived:
            return []
        kin = (slot for slot, held in entries.items() if self.book.family(held) == family)
        return [slot for slot in kin if slot[0] == Kind.BOON]

    def of_kind(self, *kinds: str) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.kind in kinds]

    @property
    def talents(self) -> list[Entry]:
        return sorted(self.of_kind(Kind.TALENT), key=lambda entry: entry.key)

    def attribute(self, name: str) -> int:
        entry = self.entries.get((Kind.ATTRIBUTE, name, ""))
        return entry.level if entry else 0

    def attribute_term(self, name: str) -> Term:
        return Term(name, self.attribute(name))

    def free_level(self, slot: Slot) -> int:
        """A hitch gained since creation can take the free levels away."""
        free = self.free.get(slot)
        return free.level if free and not self.trait_forbidding(skill_ref(free)) else 0

    def at(self, slot: Slot) -> Entry | None:
        entry = self.entries.get(slot)
        if entry and entry.level > 0:
            return entry
        return self.free[slot] if self.free_level(slot) else entry

    def level(self, slot: Slot) -> int:
        entry = self.at(slot)
        return entry.level if entry else 0

    def boon_traded_for(self, entry: Entry) -> Entry | None:
        """Return the other boon that this one would replace."""
        kin = (self.entries[slot] for slot in self._slots_traded_for(entry, self.entries))
        return next((held for held in kin if held.key != entry.key), None)

    @cached_property
    def skills(self) -> dict[Slot, Entry]:
        """Return every trained skill, including those that came free."""
        free = {slot: entry for slot, entry in self.free.items() if self.free_level(slot)}
        bought = {s: e for s, e in self.entries.items() if e.kind == Kind.SKILL and e.level > 0}
        return free | bought

    @cached_property
    def skills_by_key(self) -> dict[str, list[Entry]]:
        by_key: dict[str, list[Entry]] = {}
        for _, entry in sorted(self.skills.items()):
            by_key.setdefault(entry.key, []).append(entry)
        return by_key

    @cached_property
    def traits(self) -> dict[Slot, HeldTrait]:
        catalogue = self.book.catalogue
        traits = {
            slot: HeldTrait(catalogue.trait(entry.kind, entry.key), entry)
            for slot, entry in self.entries.items()
            if entry.kind in TRAIT_KINDS
        }
        for giver in list(traits.values()):
            for effect in giver.effects(effects.Includes):
                slot = (Kind.BOON, effect.boon, "")
                held = traits.get(slot) or HeldTrait(
                    catalogue.boons[effect.boon], Entry(Kind.BOON, effect.boon, level=0)
                )
                givers = tuple(sorted((*held.included_by, giver.trait.name)))
                traits[slot] = HeldTrait(held.trait, held.entry, givers)
        return dict(sorted(traits.items()))

    def effects(self, kind: type[E]) -> Iterator[tuple[HeldTrait, E]]:
        return ((held, effect) for held in self.traits.values() for effect in held.effects(kind))

    @cached_property
    def _forbidding_traits(self) -> dict[str, dict[SkillRef, HeldTrait]]:
        by_skill: dict[str, dict[SkillRef, HeldTrait]] = {}
        for held in self.traits.values():
            for ref in self.skills_forbidden_by(held):
                by_skill.setdefault(ref.key, {}).setdefault(ref, held)
        return by_skill

    @cached_property
    def slots_by_trait(self) -> dict[tuple[str, str], list[Slot]]:
        by_trait: dict[tuple[str, str], list[Slot]] = {}
        for slot in self.traits:
            by_trait.setdefault(slot[:2], []).append(slot)
        return by_trait

    def skills_forbidden_by(self, held: HeldTrait) -> Iterator[SkillRef]:
        for forbids in held.effects(effects.Forbids):
            yield from forbids.skills
        for keeps in held.effects(effects.KeepsOneSpecialty):
            free = self.book.catalogue.skills[keeps.skill].free
            names = free.specialties if free else ()
            if fold_name(held.entry.detail) in map(fold_name, names):
                others = (name for name in names if fold_name(name) != fold_name(held.entry.detail))
                yield from (SkillRef(keeps.skill, name) for name in others)

    def trait_forbidding(self, ref: SkillRef) -> HeldTrait | None:
        forbidden = self._forbidding_traits.get(ref.key, {})
        return next((held for wide, held in forbidden.items() if ref.is_among([wide])), None)

    def _free_skills(self) -> Iterator[Entry]:
        for skill in self.book.catalogue.with_free_levels:
            if skill.free and (level := self.attribute(skill.free.attribute)) > 0:
                for name in skill.free.specialties:
                    if not self.trait_forbidding(SkillRef(skill.key, name)):
                        yield Entry(Kind.SKILL, skill.key, name, level)
