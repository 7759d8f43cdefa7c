"""What may be ticked at a roll. Nothing here is ever added silently."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.specs import Role, Skill
from rulesapp.jidian.sheet.holdings import HeldTrait
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import SkillRef, SkillTag
from rulesapp.text.phrasing import count_in_words

OFF_HAND = -2
AIM_PER_ROUND = 1
MOST_ROUNDS_OF_AIM = 2
PER_HELPER = 1
HELPERS_WITHOUT_A_LEADER = 1
FIGHTING: frozenset[SkillTag] = frozenset({"melee", "unarmed", "ranged"})


class OfferedModifier(NamedTuple):
    when: str
    amount: int
    # This names the boon, hitch or skill behind it. A rule for every character has none.
    source: str = ""
    # Offers that share a group replace each other.
    group: str = ""
    lasting: bool = False


@dataclass(frozen=True, slots=True)
class Task:
    """A task describes a roll, in just enough detail to tell which modifiers fit it."""

    attribute: str
    skill: SkillRef | None = None
    level: int = 0
    tags: tuple[SkillTag, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Bare fists use no skill, but are an attack and not a plain attribute roll."""
        return self.skill is None and not self.tags

    def uses_one_of(self, refs: Iterable[SkillRef]) -> bool:
        return self.skill is not None and self.skill.is_among(refs)

    def is_named_by(self, modifier: effects.Modifier) -> bool:
        if self.uses_one_of(modifier.excepting):
            return False
        if modifier.attributes and self.attribute not in modifier.attributes:
            return False
        if modifier.skills or modifier.tags:
            return self.uses_one_of(modifier.skills) or bool(set(modifier.tags) & set(self.tags))
        return True

    def fits(self, modifier: effects.Modifier) -> bool:
        kinds = {"any": True, "skill": self.skill is not None, "attribute": self.is_plain}
        return kinds.get(modifier.rolls, False) and self.is_named_by(modifier)


def skills_with_role(sheet: Sheet, role: Role) -> list[Skill]:
    return [skill for skill in sheet.book.catalogue.skills.values() if role in skill.play.roles]


class Modifiers:
    """It gathers one character's modifiers once, for all their rolls."""

    def __init__(self, sheet: Sheet) -> None:
        self._skills = sheet.book.catalogue.skills
        self._trait_offers = [
            (modifier, offer_of(sheet, held, modifier))
            for held, modifier in sheet.held.effects(effects.Modifier)
        ]
        self._either_hand = any(sheet.held.effects(effects.EitherHand))
        self._leads = any(
            s.key in sheet.held.skills_by_key for s in skills_with_role(sheet, "leads")
        )

    def offers_for(self, task: Task) -> tuple[OfferedModifier, ...]:
        own = (offer for modifier, offer in self._trait_offers if task.fits(modifier))
        return (*dict.fromkeys(own), *self._general_offers(task), *self._helper_offers(task))

    def _general_offers(self, task: Task) -> Iterator[OfferedModifier]:
        if task.skill:
            skill = self._skills[task.skill.key]
            for each in skill.play.circumstances:
                yield OfferedModifier(each.when, each.amount, skill.name, skill.name)
        if self._uses_a_hand(task) and not self._either_hand:
            yield OfferedModifier("Off hand", OFF_HAND)
        if "ranged" in task.tags:
            for rounds in range(1, MOST_ROUNDS_OF_AIM + 1):
                when = f"Aim {count_in_words(rounds, 'round')}"
                yield OfferedModifier(when, rounds * AIM_PER_ROUND, group="aiming")

    def _helper_offers(self, task: Task) -> Iterator[OfferedModifier]:
        most = max(HELPERS_WITHOUT_A_LEADER, task.level if self._leads else 0)
        for helpers in range(1, most + 1):
            yield OfferedModifier(
                count_in_words(helpers, "helper"), helpers * PER_HELPER, group="helpers"
            )

    def _uses_a_hand(self, task: Task) -> bool:
        if task.skill is None:
            return task.attribute in ("Might", "Agility")
        by_hand = "by_hand" in self._skills[task.skill.key].play.roles
        return by_hand or not FIGHTING.isdisjoint(task.tags)


def offer_of(sheet: Sheet, held: HeldTrait, modifier: effects.Modifier) -> OfferedModifier:
    source = sheet.book.name(held.entry)
    group = modifier.group and f"{source}: {modifier.group}"
    return OfferedModifier(
        modifier.when, modifier.amount_at(held.level), source, group, modifier.lasting
    )
