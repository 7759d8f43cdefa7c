"""Everything that follows from a build and a rulebook. Each part is worked out when first read."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.experience import Experience
from rulesapp.engine.problems import Problem
from rulesapp.engine.totals import Term, Total
from rulesapp.engine.waivers import advice_to_holder, waived_rules
from rulesapp.jidian.catalogue import withdrawn
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.sheet.budget import Budget, cp_budget
from rulesapp.jidian.sheet.experience import xp_account
from rulesapp.jidian.sheet.holdings import HeldTrait, Holdings
from rulesapp.jidian.sheet.skills import SkillLine, Skills
from rulesapp.jidian.sheet.stats import Stats, secondary_stats
from rulesapp.jidian.terms import ATTRIBUTES, Kind


@dataclass(frozen=True, eq=False)
class Sheet:
    book: Rulebook
    build: Build
    # This is what it wears in play. `combat.with_armor` adds it, to a sheet that is to be shown.
    armor: tuple[Term, ...] = field(default=(), kw_only=True)

    @cached_property
    def created(self) -> Holdings:
        return Holdings.created(self.book, self.build.creation, waived_rules(self.build))

    @cached_property
    def held(self) -> Holdings:
        """In a draft an item that waits counts; in play, a request does not until approved."""
        history = [entry for entry in self.build.standing if not entry.waits]
        return self.created.after(history) if history else self.created

    @cached_property
    def cp(self) -> Budget:
        return cp_budget(self.build, self.created)

    @property
    def creation_balance(self) -> Total:
        return self.cp.balance

    @property
    def lost_at_creation(self) -> int:
        return max(0, self.cp.left)

    @cached_property
    def xp(self) -> Experience:
        return xp_account(self.book.rules, self.build)

    @cached_property
    def attributes(self) -> dict[str, int]:
        return {name: self.held.attribute(name) for name in ATTRIBUTES}

    @cached_property
    def rolls(self) -> Skills:
        """This gives the total of any skill, trained or not."""
        return Skills(self.held)

    @cached_property
    def skills(self) -> list[SkillLine]:
        return self.rolls.notable_lines()

    @cached_property
    def stats(self) -> Stats:
        stats = secondary_stats(self.held, self.rolls)
        return replace(stats, soak=Total.of(*stats.soak.terms, *self.armor))

    @property
    def boons(self) -> list[HeldTrait]:
        return [held for held in self.held.traits.values() if held.entry.kind == Kind.BOON]

    @property
    def hitches(self) -> list[HeldTrait]:
        return [held for held in self.held.traits.values() if held.entry.kind == Kind.HITCH]

    @property
    def talents(self) -> list[Entry]:
        return self.held.talents

    @cached_property
    def problems(self) -> list[Problem]:
        """These stop a draft from being finished. Nothing is judged again after that."""
        if self.build.finished:
            return []
        return [
            *self.cp.problems(),
            *legality.duplicate_problems(self.book, self.build.creation),
            *self._conflicts(),
        ]

    @cached_property
    def warnings(self) -> list[Problem]:
        return list(legality.find_warnings(self.held))

    @cached_property
    def notices(self) -> list[Problem]:
        """These say where a finished character conflicts with rules that changed afterwards."""
        return self._conflicts() if self.build.finished else []

    def _conflicts(self) -> list[Problem]:
        kept = withdrawn.problems_of_holding(self.held, advice_to_holder(self.build))
        return [*legality.find_problems(self.held), *kept]

    @property
    def legal(self) -> bool:
        return not self.problems


def evaluate(book: Rulebook, build: Build) -> Sheet:
    return Sheet(book, build)
