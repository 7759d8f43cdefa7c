"""The percentile game's skills as a spreadsheet gives them, and as the export writes them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from campaigns.importing.text.drafts import Draft, Mention
from campaigns.importing.text.labels import Field
from campaigns.importing.text.levels import Unit
from campaigns.importing.text.lists import written_item
from campaigns.importing.text.questions import Question, Questions
from campaigns.importing.text.vocabulary import Takes, Term, Vocabulary
from characters.percentile.loading import LoadedCharacter
from characters.play.records import PlayRecord
from rulesapp.engine.carried import CarriedTrait
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import ATTRIBUTES, TOP_PERCENT, SkillRef
from rulesapp.text.names import fold_name

HOMEBREW_COST = 2
# Nobody has raised one skill more often than this.
MOST_RAISES = 20
OWN_XP = re.compile(r"[(\[](\d{1,4}) ?xp[)\]]", re.IGNORECASE)


class PercentileVocabulary(Vocabulary):
    attribute_names = {
        "INT": ("Intelligence",),
        "PCN": ("Precision",),
        "PER": ("Perception",),
        "AGL": ("Agility", "AGI"),
        "STR": ("Strength",),
    }
    lacks = (Field.BOONS, Field.HITCHES, Field.SECRET_HITCHES, Field.TALENTS)
    highest_attribute = 18
    highest_level = TOP_PERCENT
    totals_are_levels = groups_have_values = skills_hold_xp = True
    book: Rulebook

    def named_terms(self) -> Iterator[tuple[str, Term]]:
        for skill in self.book.catalogue.skills.values():
            # "Vehicle: Aircraft (Jet)" is also known by its second part.
            names = (skill.name, skill.name.rpartition(": ")[2], *skill.aliases)
            yield from ((name, _term_of(skill)) for name in names)

    def listed_details(self) -> Iterator[tuple[str, Term]]:
        for skill in self.book.catalogue.skills.values():
            yield from ((name, replace(_term_of(skill), detail=name)) for name in skill.suggestions)

    def comes_free(self, name: str) -> bool:
        return "native" in name.casefold()

    def homebrew_choices(self, kind: str) -> dict[str, str]:
        rolled = {f"rolled/{name}": f"A new skill, on {name}" for name in ATTRIBUTES}
        return rolled | {"knowledge/INT": "A new knowledge skill"}

    def homebrew_entry(self, choice: str, uses: Sequence[Mention]) -> tuple[str, dict[str, Any]]:
        sort, _, attribute = choice.partition("/")
        fields = {"attributes": [attribute], "cost": HOMEBREW_COST, "knowledge": sort != "rolled"}
        return Skill.kind, fields

    def settle_levels(self, cast: Sequence[Draft], questions: Questions) -> None:
        whole = [draft for draft in cast if len(draft.attributes) == len(ATTRIBUTES)]
        numbers = SkillNumbers(self.book, whole, questions)
        for draft in whole:
            self._settle_native_languages(draft)
            numbers.settle(draft)

    def exported_cells(self, loaded: LoadedCharacter, play: PlayRecord) -> dict[str, object]:
        sheet, items = loaded.sheet, []
        for line in sheet.skills:
            base = self.book.base(line.ref, sheet.attributes, native=line.native).value
            if line.value.value != base or line.xp.total or line.is_weapon:
                value = f"level {line.value.value}" if line.skill.knowledge else line.shown
                item = written_item(self, _term_of(line.skill), line.ref.detail, value)
                items.append(f"{item} ({line.xp.total} xp)" if line.xp.total else item)
        natives = "; ".join(sheet.native_languages)
        return {
            **sheet.attributes,
            "Native languages": natives,
            "Skills (own values)": "; ".join(items),
        }

    def _settle_native_languages(self, draft: Draft) -> None:
        """A language that has no level, where there is only one such, is the native one."""
        language = self.book.catalogue.language
        spoken = [m for m in draft.mentions if m.term.key == language.key and m.detail]
        bare = [m for m in spoken if m.level is None]
        natives = [m for m in spoken if m.native]
        if not (natives or draft.native_languages) and len(bare) == 1:
            natives = bare
            draft.remarks.append(f"{bare[0].detail} has no level, so it is taken as native.")
        names = {fold_name(n): n for n in (*draft.native_languages, *(m.detail for m in natives))}
        draft.native_languages = list(names.values())
        draft.mentions = [
            m for m in draft.mentions if m not in bare or fold_name(m.detail) not in names
        ]


def _term_of(skill: Skill) -> Term:
    takes = Takes.NOTHING if skill.specifics == "none" else Takes.SPECIALTY
    return Term(skill.kind, skill.key, skill.name, takes, skill.top)


class SkillNumbers:
    """A skill's number may be its value or its raises. A weapon's may include its group's."""

    def __init__(self, book: Rulebook, cast: Sequence[Draft], questions: Questions) -> None:
        self.book, self.cast, self.questions = book, cast, questions

    def settle(self, draft: Draft) -> None:
        found: dict[SkillRef, list[CarriedTrait]] = defaultdict(list)
        for mention in draft.mentions:
            ref, term = self._ref(mention), mention.term
            if mention.detail and not ref.detail:
                draft.add_note(f"{term.name}: {mention.detail}")
            if value := self._own_value(mention, draft):
                xp = int(held[1]) if (held := OWN_XP.search(mention.written)) else 0
                found[ref].append(CarriedTrait(Skill.kind, ref.key, ref.detail, value, xp=xp))
        for ref, traits in found.items():
            levels, name = [trait.level for trait in traits], self.book.catalogue.name(ref)
            draft.traits.append(
                replace(traits[0], level=draft.one_of_levels(name, levels, self.questions))
            )

    def _own_value(self, mention: Mention, draft: Draft) -> int:
        ref, level = self._ref(mention), mention.level
        if level is None:
            return draft.ask_for_level(mention, "has no value.", self.questions)
        value = self._written_value(mention, draft)
        if self._may_be_a_total(mention) and self._weapons_are_totals:
            value -= self._group_value(ref, draft)
        if not 0 <= value <= self.book.skill(ref).top:
            why = f"is outside 0 to {self.book.skill(ref).top}."
            return draft.ask_for_level(mention, why, self.questions)
        return value

    def _written_value(self, mention: Mention, draft: Draft) -> int:
        assert mention.level
        ref, number = self._ref(mention), mention.level.number
        if not self._counts_raises(mention):
            # Among percentages that a spreadsheet has stored as fractions, 100% is 1.
            is_whole = number == 1 and not self.book.skill(ref).knowledge and self._has_percents
            is_ambiguous = is_whole and mention.level.unit == Unit.PLAIN
            return -1 if is_ambiguous else number
        value = self._base(ref, draft)
        for _ in range(min(number, TOP_PERCENT)):
            value += self.book.expected(ref, value)
        return value if number >= 0 else number

    def _counts_raises(self, mention: Mention) -> bool:
        unit = mention.level.unit if mention.level else Unit.PERCENT
        is_level = unit == Unit.LEVELS and self.book.skill(self._ref(mention)).knowledge
        if unit in (Unit.RAISES, Unit.PERCENT) or is_level:
            return unit == Unit.RAISES
        return self._numbers_are_raises

    @cached_property
    def _rolled(self) -> list[tuple[Draft, Mention, int]]:
        return [
            (draft, m, m.level.number)
            for draft in self.cast
            for m in draft.mentions
            if m.level and not self.book.skill(self._ref(m)).knowledge
        ]

    @cached_property
    def _has_percents(self) -> bool:
        return any(m.level and m.level.unit == Unit.PERCENT for _, m, _ in self._rolled)

    @cached_property
    def _numbers_are_raises(self) -> bool:
        """No value is below its skill's base, and no count of raises is very high."""
        rolled = self._rolled
        if not rolled or self._has_percents or any(n > MOST_RAISES for *_, n in rolled):
            return False
        if any(n < self._base(self._ref(m), draft) for draft, m, n in rolled):
            return True
        return (
            self.questions.ask(
                "values or raises",
                lambda: Question(
                    f"What is a number such as that in “{rolled[0][1].written}”?",
                    {"values": "The skill's value", "raises": "How often it was raised"},
                ),
            )
            == "raises"
        )

    def _may_be_a_total(self, mention: Mention) -> bool:
        is_weapon = self.book.is_weapon(self._ref(mention)) and mention.level is not None
        return is_weapon and not mention.is_own_value and not self._counts_raises(mention)

    @cached_property
    def _weapons_are_totals(self) -> bool:
        """A total is never under its group's value and its own base together."""
        weapons = [(draft, m, n) for draft, m, n in self._rolled if self._may_be_a_total(m)]
        for draft, mention, number in weapons:
            ref = self._ref(mention)
            if number < self._group_value(ref, draft) + self._base(ref, draft):
                return False
        return (
            any(n > TOP_PERCENT for *_, n in weapons)
            or self.questions.ask(
                "own values or totals",
                lambda: Question(
                    f"Does “{weapons[0][1].written}” include the value of the weapon's group?",
                    {"own": "No: the group's is added to it", "totals": "Yes: it is the total"},
                ),
            )
            == "totals"
        )

    def _group_value(self, weapon: SkillRef, draft: Draft) -> int:
        given = (m for m in draft.mentions if m.level and self._ref(m) == weapon.group)
        return next((self._written_value(m, draft) for m in given), self._base(weapon.group, draft))

    def _base(self, ref: SkillRef, draft: Draft) -> int:
        is_language = ref.key == self.book.catalogue.language.key
        native = is_language and ref.folded in map(fold_name, draft.native_languages)
        return self.book.base(ref, draft.attributes, native=native).value

    def _ref(self, mention: Mention) -> SkillRef:
        return SkillRef(
            mention.term.key, "" if mention.term.takes == Takes.NOTHING else mention.detail
        )
