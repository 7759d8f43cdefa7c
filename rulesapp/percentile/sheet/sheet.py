"""Everything that follows from a build and a rulebook. Each part is worked out when first read."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property

from rulesapp.engine.builds import Build
from rulesapp.engine.experience import Experience, opening_pool
from rulesapp.engine.problems import Problem, Refused
from rulesapp.engine.totals import Term, Total
from rulesapp.engine.waivers import advice_to_holder, waived_rules, withdrawal_problems
from rulesapp.percentile.catalogue.specs import Level, Tag
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.play.chances import Chance, chances_of
from rulesapp.percentile.purchases import waivable
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import origins
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.sheet.tally import Tally
from rulesapp.percentile.terms import ATTRIBUTES, TOP_PERCENT, Kind, SkillRef

# The award form starts at this. The book has no award for attending.
USUAL_AWARD = 1
# The book sets no limit, so more only gets a warning.
USUAL_NATIVE_LANGUAGES = 2
# These are the limits of an attribute whose range is waived.
ANY_SCORE = (1, TOP_PERCENT)


@dataclass(frozen=True, slots=True)
class Account:
    """This accounts for the xp of creation."""

    given: int
    # A veteran's opening pool is spent last.
    opening: int
    spent: int
    # This evens the account of a sheet that was taken as it stood.
    carried_over: int = 0

    @property
    def left(self) -> int:
        return self.given + self.opening + self.carried_over - self.spent

    @property
    def opening_left(self) -> int:
        return max(0, min(self.left, self.opening))


@dataclass(frozen=True, eq=False)
class Sheet:
    book: Rulebook
    build: Build
    _lines: dict[tuple[str, str], SkillLine] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def attributes(self) -> dict[str, int]:
        given = {e.key: e.level for e in self.build.creation if e.kind == Kind.ATTRIBUTE}
        return {name: given.get(name, 0) for name in ATTRIBUTES}

    @cached_property
    def attribute_rolls(self) -> dict[str, tuple[int, ...]]:
        """Return the dice of each rolled attribute, even if it has been typed over since."""
        return {e.key: e.dice for e in self.build.creation if e.kind == Kind.ATTRIBUTE and e.dice}

    @cached_property
    def bought(self) -> dict[SkillRef, list[origins.PricedRaise]]:
        return origins.raises_by_skill(self.book, self.build.creation, self.attributes)

    @cached_property
    def tally(self) -> Tally:
        return Tally.at_creation(self.build.creation, self.bought).after(self.build.history)

    @cached_property
    def waived(self) -> Set[str]:
        return waived_rules(self.build)

    def attribute_range(self, name: str) -> tuple[int, ...]:
        is_waived = waivable.attribute_range(name) in self.waived
        return ANY_SCORE if is_waived else self.book.rules.attribute_range

    def withdrawal(self, key: str) -> Problem | None:
        """Return a problem if the campaign has withdrawn the skill, with no exception made."""
        return next(iter(withdrawal_problems([self.book.catalogue.skills[key]], self.waived)), None)

    @cached_property
    def creation_rules(self) -> HouseRules:
        """Return the house rules that creation is accounted under."""
        under = self.build.created_under
        return self.book.rules if under is None else HouseRules.model_validate(under)

    @cached_property
    def initial(self) -> Account:
        spent = sum(each.price for raises in self.bought.values() for each in raises)
        given = self.creation_rules.initial_xp
        carried_over = spent - given if self.build.carried_over else 0
        return Account(given, opening_pool(self.build), spent, carried_over)

    @property
    def creation_balance(self) -> Total:
        account = self.initial
        opening = [Term("opening pool", account.opening)] if account.opening else []
        total = Total.of(Term("initial xp", account.given), *opening, Term("spent", -account.spent))
        return total.plus_nonzero(Term("carried over", account.carried_over))

    @property
    def lost_at_creation(self) -> int:
        return max(0, self.initial.left - self.initial.opening_left)

    @cached_property
    def xp(self) -> Experience:
        """This accounts for bonus xp only. What a skill earns stays with that skill."""
        history = self.build.history
        return Experience(
            awarded=sum(e.credit for e in history if e.kind == Kind.AWARD),
            forfeited=0,
            spent=-sum(e.credit for e in history if e.kind == Kind.ALLOT),
            unspent=self.bonus_xp,
            reserved=0,
            opening=0 if self.build.finished else self.initial.opening_left,
            cap=None,
            usual_award=USUAL_AWARD,
            refunded=sum(e.credit for e in history if e.kind == Kind.REFUND),
        )

    @property
    def bonus_xp(self) -> int:
        """This much has been awarded, and not yet put on a skill."""
        return self.tally.bonus

    def line(self, ref: SkillRef) -> SkillLine:
        """Return any skill, weapon or language, whether or not the character has touched it."""
        if (ref.key, ref.detail) not in self._lines:
            record = self.tally.record(ref)
            # A weapon that is held stays, even if new rules make its group a plain skill.
            if not (record.entries and ref.key in self.book.catalogue.skills):
                record = self.tally.record(self.book.catalogue.ref(ref.key, ref.detail))
            self._lines[ref.key, ref.detail] = SkillLine(self, record)
        return self._lines[ref.key, ref.detail]

    def specifics(self, key: str) -> list[SkillLine]:
        """Return the character's weapons of one group, or their languages."""
        held = (ref for ref in self.tally.held if ref.key == key and ref.detail)
        return [self.line(ref) for ref in sorted(held, key=lambda ref: ref.folded)]

    @cached_property
    def skills(self) -> list[SkillLine]:
        """These run by name, with weapons after their group. Only held languages are listed."""
        lines = []
        for key, skill in self.book.catalogue.skills.items():
            if self.withdrawal(key) and key not in self._held_keys:
                continue
            lines += [] if skill.specifics == "languages" else [self.line(SkillRef(key))]
            lines += self.specifics(key)
        return lines

    @cached_property
    def _held_keys(self) -> set[str]:
        return {ref.key for ref in self.tally.held}

    @property
    def native_languages(self) -> list[str]:
        return [entry.detail for entry in self.build.creation if entry.kind == Kind.NATIVE]

    def chances(self, ref: SkillRef) -> list[Chance]:
        """List each way to check the skill, the usual first. Most knowledge skills have none."""
        line = self.line(ref)
        suit = self._line_tagged("suit") if "close-combat" in line.skill.tags else None
        upkeep = self._line_tagged("upkeep") if line.skill.is_group else None
        return list(chances_of(line, self.attributes, suit=suit, upkeep=upkeep))

    @property
    def zero_g(self) -> Level | None:
        line = self._line_tagged("zero-g")
        return line.meaning if line else None

    def _line_tagged(self, tag: Tag) -> SkillLine | None:
        skill = self.book.catalogue.tagged(tag)
        return self.line(SkillRef(skill.key)) if skill else None

    @cached_property
    def problems(self) -> list[Problem]:
        """These stop a draft from being finished. Nothing is judged again after that."""
        if self.build.finished:
            return []
        found = [*self._conflicts(), *origins.first_problems(self.bought)]
        if self.initial.left < 0:
            spent, left = self.initial.spent, self.initial.left
            message = f"{spent} xp is spent, and there is only {spent + left}."
            found.append(Problem("xp-overspent", message))
        return found

    @cached_property
    def warnings(self) -> list[Problem]:
        natives = len(self.native_languages)
        if self.build.finished or 0 < natives <= USUAL_NATIVE_LANGUAGES:
            return []
        if natives:
            message = (
                f"{natives} native languages is a lot to get free. Does the story bear it out?"
            )
            return [Problem("many-native-languages", message)]
        return [Problem("no-native-language", "The character has no native language.")]

    @cached_property
    def notices(self) -> list[Problem]:
        """These say where a finished character conflicts with rules that changed afterwards."""
        if not self.build.finished:
            return []
        found, counts = list(self._conflicts()), self.book.rules.weapon_base_counts
        if counts != self.creation_rules.weapon_base_counts:
            start = "their group's base" if counts else "0"
            message = f"Specific weapons now start at {start}. What their raises gained stands."
            found.append(Problem("weapon-base", message))
        return found

    def _conflicts(self) -> Iterator[Problem]:
        for name, score in self.attributes.items():
            if problem := out_of_range(self, name, score):
                yield problem
        skills, entries = self.book.catalogue.skills, self.build.creation + self.build.standing
        keys = {e.key for e in entries if e.counts and e.key and e.kind != Kind.ATTRIBUTE}
        for key in sorted(keys - skills.keys()):
            yield Problem("unknown", f"These rules have no “{key}”.", key)
        held = (skills[key] for key in sorted(self._held_keys & skills.keys()))
        yield from withdrawal_problems(held, self.waived, advice_to_holder(self.build))

    def extended(self, build: Build) -> "Sheet":
        """Evaluate a longer build by counting only its new entries, which must waive nothing."""
        totals = self.tally.after(build.added_since(self.build))
        created = self.created if isinstance(self, RunningSheet) else self
        return RunningSheet(self.book, build, created, totals, self.waived)


@dataclass(frozen=True, eq=False)
class RunningSheet(Sheet):
    """This sheet is given its history's totals, so its build need not list the whole history."""

    created: Sheet
    totals: Tally
    waived_rules: Set[str]

    @cached_property
    def attributes(self) -> dict[str, int]:
        return self.created.attributes

    @cached_property
    def bought(self) -> dict[SkillRef, list[origins.PricedRaise]]:
        return self.created.bought

    @cached_property
    def tally(self) -> Tally:
        return self.totals

    @cached_property
    def waived(self) -> Set[str]:
        return self.waived_rules


def out_of_range(sheet: Sheet, name: str, score: int) -> Problem | None:
    low, high = sheet.attribute_range(name)
    message = f"{name} can't be {score}: attributes run from {low} to {high}."
    problem = Problem("level-range", message, name, waivable.attribute_range(name))
    return None if low <= score <= high else problem


def check_in_use(sheet: Sheet, ref: SkillRef) -> None:
    if problem := sheet.withdrawal(ref.key):
        raise Refused.because(problem)


def check_in_play(sheet: Sheet) -> None:
    if not sheet.build.finished:
        raise Refused("draft", "That can be done once creation has ended.")


def evaluate(book: Rulebook, build: Build) -> Sheet:
    return Sheet(book, build)
