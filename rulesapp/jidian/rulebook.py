"""The rules that one character is built under."""

from dataclasses import dataclass, field
from typing import ClassVar

from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.terms import Kind, SkillRef
from rulesapp.text.names import fold_name, tidy_line

GAME = "ji-dian-station"
TRAIT_KINDS = (Kind.BOON, Kind.HITCH)

# A slot is a kind, a key and a folded detail. A character holds one thing in each.
Slot = tuple[str, str, str]


@dataclass(frozen=True, eq=False)
class Rulebook:
    game: ClassVar[str] = GAME

    catalogue: Catalogue
    rules: HouseRules = field(default_factory=HouseRules)
    # In a campaign, some choices wait for staff.
    reviewed: bool = False

    def slot(self, entry: Entry, detail: str | None = None) -> Slot:
        if entry.kind == Kind.SKILL or (
            entry.kind in TRAIT_KINDS and self.catalogue.trait(entry.kind, entry.key).repeatable
        ):
            return entry.kind, entry.key, fold_name(entry.detail if detail is None else detail)
        return entry.kind, entry.key, ""

    def former_slot(self, entry: Entry) -> Slot:
        """Return the slot that the thing had before this entry, which may have reworded it."""
        return self.slot(entry, entry.was or None)

    def family(self, entry: Entry) -> str:
        if entry.kind not in TRAIT_KINDS:
            return ""
        return self.catalogue.trait(entry.kind, entry.key).family

    def spelled(self, kind: str, key: str, detail: str) -> str:
        """Give a specialty or a listed detail the catalogue's spelling. Others stay as typed."""
        if kind == Kind.SKILL:
            return self.catalogue.skills[key].spelled(detail)
        if kind not in TRAIT_KINDS:
            return tidy_line(detail)
        trait = self.catalogue.trait(kind, key)
        if sphere := self.catalogue.sphere_of(trait, detail):
            return sphere.name
        listed = trait.detail.choices if trait.detail else ()
        return next((c for c in listed if fold_name(c) == fold_name(detail)), tidy_line(detail))

    def name(self, entry: Entry) -> str:
        """Return a name such as "Agility", "Guns: Pistol" or "Contacts (A dock clerk)"."""
        if entry.kind == Kind.SKILL:
            return self.catalogue.skill_name(SkillRef(entry.key, entry.detail))
        if entry.kind not in self.catalogue.by_kind:
            return entry.key
        name = self.catalogue.by_kind[entry.kind][entry.key].name
        return f"{name} ({entry.detail})" if entry.detail else name
