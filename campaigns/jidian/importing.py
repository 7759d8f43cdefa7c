"""Ji Dian Station's traits as a spreadsheet gives them, and as the roster's export writes them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaigns.importing.limits import HIGHEST_LEVEL
from campaigns.importing.text.drafts import Draft, Mention
from campaigns.importing.text.labels import Field
from campaigns.importing.text.levels import Level, Unit
from campaigns.importing.text.lists import split_outside_brackets, written_item
from campaigns.importing.text.questions import AS_NOTE, KEEP_AS_NOTE, Question, Questions
from campaigns.importing.text.vocabulary import LIST_TITLES, Takes, Term, Vocabulary
from characters.jidian.loading import LoadedCharacter
from characters.jidian.play.marking import InPlay
from characters.play.records import PlayRecord
from rulesapp.engine.builds import Entry
from rulesapp.engine.carried import CarriedTrait
from rulesapp.jidian.catalogue.effects import MOST_LEVELS
from rulesapp.jidian.catalogue.specs import Skill, TalentGroup, Trait
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook
from rulesapp.jidian.terms import ATTRIBUTES, Kind, SkillRef
from rulesapp.text.names import fold_name

HOMEBREW_PRICES = (1, 2, 3)
MOST_COPIES = 9
LISTS_OF_SPHERES = ("Spheres", "Spheres of {}", "Sphere of {}", "{} spheres")
SAYS_PICKS = re.compile(r"(?i)^(?:pick(?:s|ed)?|choices?|chose|with|bonus(?: skills?)?)\b:? ")
# These tell "Languages: English, Russian" from a list that goes on with an unknown skill.
OTHER_LANGUAGES = (
    *("Arabic", "Cantonese", "French", "German", "Hindi", "Italian", "Japanese", "Korean"),
    *("Latin", "Portuguese", "Russian", "Spanish", "Swahili"),
)


class JiDianVocabulary(Vocabulary):
    attribute_names = {
        "Might": ("MT", "M", "Mi", "Mig", "Mgt", "Mght"),
        "Agility": ("AG", "A", "Agi", "Agl", "Agil"),
        "Smarts": ("SM", "S", "Sma", "Smt", "Smrt", "Smart"),
        "Vigor": ("VG", "V", "Vi", "Vig", "Vgr", "Vigour"),
        "Resolve": ("RS", "R", "Re", "Res", "Rsv", "Rslv"),
    }
    lacks = (Field.NATIVE,)
    family_names = ("appearance",)
    highest_attribute = highest_level = 5
    totals_are_levels = False
    book: Rulebook

    def named_terms(self) -> Iterator[tuple[str, Term]]:
        catalogue = self.book.catalogue
        for entry in (*catalogue.skills.values(), *catalogue.traits, *catalogue.talents.values()):
            term = self._term_of(entry)
            if isinstance(entry, Trait) and entry.detail and entry.detail.spheres:
                yield from ((name.format(entry.name), term) for name in LISTS_OF_SPHERES)
            for name in (entry.name, *entry.aliases):
                yield name, term
                for number, level in enumerate(entry.levels if isinstance(entry, Trait) else (), 1):
                    # A level may be named in front, as in "Minor Delusion" or "4 followers".
                    if level.label[:1].isalpha():
                        yield f"{level.label} {name}", replace(term, level=number)
                    elif name.casefold() in level.label:
                        yield level.label, replace(term, level=number)

    def listed_details(self) -> Iterator[tuple[str, Term]]:
        catalogue = self.book.catalogue
        for entry in (*catalogue.skills.values(), *catalogue.traits):
            if (term := self._term_of(entry)).takes == Takes.WORDS:
                continue
            for detail in catalogue.searchable_details(entry):
                for name in (detail.name, *detail.aliases):
                    yield name, replace(term, detail=detail.name)
            if isinstance(entry, Skill) and entry.free:
                yield from ((name, replace(term, detail=name)) for name in OTHER_LANGUAGES)

    def comes_free(self, name: str) -> bool:
        frees = (skill.free for skill in self.book.catalogue.with_free_levels if skill.free)
        return any(fold_name(each) in fold_name(name) for f in frees for each in f.specialties)

    def homebrew_choices(self, kind: str) -> dict[str, str]:
        choices = {f"skill/{name}": f"A new skill, on {name}" for name in ATTRIBUTES}
        for noun in TRAIT_KINDS:
            choices |= {f"{noun}/{cp}": f"A new {noun}, {cp} CP a level" for cp in HOMEBREW_PRICES}
        return {key: label for key, label in choices.items() if key.startswith(kind)} or choices

    def homebrew_entry(self, choice: str, uses: Sequence[Mention]) -> tuple[str, dict[str, Any]]:
        kind, _, value = choice.partition("/")
        has_details = any(use.detail for use in uses)
        if kind == Kind.SKILL:
            return kind, {"attributes": [value], "specialty": "optional" if has_details else "none"}
        numbers = (use.level.number for use in uses if use.level and use.level.unit != Unit.POINTS)
        top = max(1, min(max(numbers, default=1), MOST_LEVELS))
        return kind, {"levels": [{"cp": int(value) * n} for n in range(1, top + 1)]}

    def settle_levels(self, cast: Sequence[Draft], questions: Questions) -> None:
        numbers = TraitNumbers(self.book, (m for draft in cast for m in draft.mentions), questions)
        for draft in cast:
            found: dict[object, list[tuple[Mention, CarriedTrait]]] = defaultdict(list)
            for mention in draft.mentions:
                for trait in self._traits_of(mention, draft, numbers):
                    thing = mention.secret, trait.kind, trait.key, fold_name(trait.detail)
                    found[thing].append((mention, trait))
            for (mention, trait), *again in found.values():
                levels = [trait.level, *(other.level for _, other in again)]
                name = str(replace(mention.term, detail=trait.detail))
                settled = replace(trait, level=draft.one_of_levels(name, levels, questions))
                (draft.secret_hitches if mention.secret else draft.traits).append(settled)

    def exported_cells(self, loaded: LoadedCharacter, play: PlayRecord) -> dict[str, object]:
        held = loaded.sheet.held
        entries = [*held.skills.values(), *held.of_kind(*TRAIT_KINDS, Kind.TALENT)]
        lists = {
            heading: "; ".join(sorted(self._written(e) for e in entries if e.kind == kind))
            for kind, heading in LIST_TITLES.items()
        }
        return {**loaded.sheet.attributes, **lists, "Money": InPlay(loaded, play).tally.purse}

    def _written(self, entry: Entry) -> str:
        catalogue = self.book.catalogue
        term = self._term_of(catalogue.by_kind[entry.kind][entry.key])
        if entry.kind == Kind.TALENT:
            picks = ", ".join(catalogue.skill_name(SkillRef.parse(pick)) for pick in entry.picks)
            return f"{term.name} ({picks})" if picks else term.name
        level = str(entry.level) if entry.kind == Kind.SKILL else f"level {entry.level}"
        has_level = term.top > 1 or entry.level > 1
        return written_item(self, term, entry.detail, level if has_level else "")

    def _term_of(self, entry: Any) -> Term:
        if isinstance(entry, Skill):
            takes = Takes.NOTHING if entry.specialty == "none" else Takes.SPECIALTY
            return Term(entry.kind, entry.key, entry.name, takes, self.highest_level)
        if isinstance(entry, TalentGroup):
            takes = Takes.WORDS if entry.picks else Takes.NOTHING
            return Term(entry.kind, entry.key, entry.name, takes)
        choices = self.book.catalogue.detail_choices(entry)
        # "English" alone is a language, and never the detail of a hitch.
        is_choice = choices and not any(map(self.comes_free, choices))
        takes = Takes.CHOICE if is_choice else Takes.WORDS if entry.detail else Takes.NOTHING
        return Term(entry.kind, entry.key, entry.name, takes, len(entry.levels))

    def _traits_of(
        self, mention: Mention, draft: Draft, numbers: "TraitNumbers"
    ) -> Iterator[CarriedTrait]:
        term = mention.term
        if term.kind == Kind.TALENT:
            yield self._talent_of(mention, draft)
        elif term.kind == Kind.SKILL:
            yield from self._skill_of(mention, draft, numbers.questions)
        else:
            yield from numbers.traits_of(mention, draft)

    def _skill_of(
        self, mention: Mention, draft: Draft, questions: Questions
    ) -> Iterator[CarriedTrait]:
        term, detail = mention.term, mention.detail
        may_be_free = self.book.catalogue.skills[term.key].free and self.comes_free(detail)
        if mention.level is None and may_be_free:
            return
        if detail and term.takes == Takes.NOTHING:
            draft.add_note(f"{term.name}: {detail}")
            detail = ""
        if mention.level is None:
            level = _level_of_bare_skill(mention, draft, questions)
        elif mention.level.unit == Unit.TOTAL and not _totals_are_levels(mention, draft, questions):
            level = 0
            draft.add_note(mention.written)
        elif 0 <= mention.level.number <= 2 * self.highest_level:
            level = mention.level.number
        else:
            level = draft.ask_for_level(mention, "is far from any skill's level.", questions)
        if level:
            yield CarriedTrait(term.kind, term.key, detail, level)

    def _talent_of(self, mention: Mention, draft: Draft) -> CarriedTrait:
        """Words that name none of its picks are kept as the group's note."""
        group = self.book.catalogue.talents[mention.term.key]
        offered = {option.key for pick in group.picks for option in pick.options}
        picks: list[SkillRef] = []
        others = []
        for words in split_outside_brackets(SAYS_PICKS.sub("", mention.detail)):
            terms, rest = self.leading_terms(words)
            skills = [
                replace(t, detail=rest.strip(" :()-–")) for t in terms if t.kind == Kind.SKILL
            ]
            # A specialty that the book doesn't list is known from the character's own skills.
            own = [
                replace(each.term, detail=each.detail)
                for each in draft.mentions
                if each.detail and fold_name(each.detail) == fold_name(words)
            ]
            listed = [term for term in self.terms_with_detail(words) or own if term.key in offered]
            if picks and not skills:
                listed = [t for t in listed if t.key == picks[-1].key] or listed
            if group.picks and len(found := skills or listed) == 1:
                picks.append(SkillRef(found[0].key, found[0].detail))
            else:
                others.append(words)
        return CarriedTrait(
            Kind.TALENT, group.key, picks=tuple(map(str, picks)), note=", ".join(others)
        )


def _level_of_bare_skill(mention: Mention, draft: Draft, questions: Questions) -> int:
    answer = questions.ask(
        "skills without a level",
        lambda: Question(
            f"Some skills have no level, such as “{mention.written}”.",
            {"1": "Each is at level 1", "0": "They aren't held"} | KEEP_AS_NOTE,
        ),
        whose=draft.name,
    )
    if answer == AS_NOTE:
        draft.add_note(mention.written)
    return int(answer == "1")


def _totals_are_levels(mention: Mention, draft: Draft, questions: Questions) -> bool:
    answer = questions.ask(
        "only totals",
        lambda: Question(
            f"Some skills have only a total, such as “{mention.written}”. If that includes the "
            "attribute, give the levels in the file.",
            {"levels": "These totals are levels"} | KEEP_AS_NOTE,
        ),
        whose=draft.name,
    )
    return answer == "levels"


def _details_of_copies(detail: str, copies: int) -> list[str]:
    """Each is named in "Contacts x2 (Badger, Fanty)". Otherwise they are numbered."""
    if copies == 1:
        return [detail]
    names = split_outside_brackets(detail.replace(" and ", ", "))
    numbered = [f"{detail or 'unnamed'} {number}" for number in range(1, copies + 1)]
    return names if len(set(names)) == len(names) == copies else numbered


class TraitNumbers:
    """A boon's or a hitch's number may be its level, its price in CP, or how many there are."""

    def __init__(self, book: Rulebook, mentions: Iterable[Mention], questions: Questions) -> None:
        self.book, self.questions = book, questions
        # By kind: the ways that some number in the file can only be read in.
        self._shown: dict[str, set[Unit]] = defaultdict(set)
        for mention in mentions:
            if mention.term.kind in TRAIT_KINDS and mention.level:
                readings = self._readings(mention, mention.level)
                is_counted = Unit.LEVELS not in readings and self._may_be_several(mention)
                if len(readings) == 1 and not is_counted and mention.level.unit != Unit.LEVELS:
                    self._shown[mention.term.kind] |= set(readings)

    def traits_of(self, mention: Mention, draft: Draft) -> Iterator[CarriedTrait]:
        mention, term = self._with_named_level(mention), mention.term
        level, copies = self._level_and_copies(mention, draft) if mention.level else (1, 1)
        is_detail = term.takes != Takes.NOTHING
        detail, note = (mention.detail, "") if is_detail else ("", mention.detail)
        for told_apart in _details_of_copies(detail, copies) if level else ():
            yield CarriedTrait(term.kind, term.key, told_apart, level, note=note)

    def _with_named_level(self, mention: Mention) -> Mention:
        """Read "Military Rank (Officer)", or "Flashbacks (severe, the war)"."""
        first, _, rest = mention.detail.replace(":", ",").partition(",")
        for number, level in enumerate(self._trait(mention).levels, 1):
            names = {fold_name(level.label), fold_name(level.label.removeprefix("A "))}
            if level.label and fold_name(first) in names and "“" not in mention.written:
                return replace(mention, detail=rest.strip(), level=Level(number, Unit.LEVELS))
        return mention

    def _level_and_copies(self, mention: Mention, draft: Draft) -> tuple[int, int]:
        assert mention.level
        (number, unit), term = mention.level, mention.term
        readings, shown = self._readings(mention, mention.level), self._shown[term.kind]
        if self._may_be_several(mention) and (unit == Unit.TIMES or Unit.POINTS not in readings):
            return 1, number
        if self._may_be_several(mention) and unit == Unit.PLAIN and shown != {Unit.POINTS}:
            return (1, number) if self._are_several(mention, draft) else (1, 1)
        if not readings:
            is_level = unit != Unit.POINTS and 0 <= number <= HIGHEST_LEVEL
            if is_level and (Unit.POINTS not in shown or unit == Unit.LEVELS):
                return number, 1
            why = f"is neither a level of {term.name} nor its price."
            return draft.ask_for_level(mention, why, self.questions), 1
        if len(set(readings.values())) == 1:
            return max(readings.values()), 1
        if len(shown) > 1 or (not shown and self._shown_elsewhere(term.kind)):
            return readings[self._ask_for_unit(mention, draft)], 1
        return readings[next(iter(shown), Unit.LEVELS)], 1

    def _shown_elsewhere(self, kind: str) -> bool:
        return any(Unit.POINTS in units for other, units in self._shown.items() if other != kind)

    def _readings(self, mention: Mention, level: Level) -> dict[Unit, int]:
        """Return the level that the number gives, in each way that it can be read."""
        prices = [each.cp for each in self._trait(mention).levels]
        readings = {}
        if 1 <= level.number <= len(prices) and level.unit != Unit.POINTS:
            readings[Unit.LEVELS] = level.number
        if abs(level.number) in prices and level.unit in (Unit.PLAIN, Unit.POINTS):
            readings[Unit.POINTS] = prices.index(abs(level.number)) + 1
        return readings

    def _may_be_several(self, mention: Mention) -> bool:
        trait, level = self._trait(mention), mention.level
        is_count = (
            level is not None and 1 < level.number <= MOST_COPIES and level.unit != Unit.POINTS
        )
        is_unnamed = not mention.detail or (level is not None and level.unit == Unit.TIMES)
        return trait.repeatable and len(trait.levels) == 1 and is_count and is_unnamed

    def _are_several(self, mention: Mention, draft: Draft) -> bool:
        assert mention.level
        name, number = mention.term.name, mention.level.number
        return (
            self.questions.ask(
                ("how many", mention.term.key, number),
                lambda: Question(
                    f"What does the number in “{name} {number}” mean?",
                    {"several": f"There are {number}", "one": f"There is one, for {number} CP"},
                ),
                whose=draft.name,
            )
            == "several"
        )

    def _ask_for_unit(self, mention: Mention, draft: Draft) -> Unit:
        answer = self.questions.ask(
            ("levels or points", mention.term.kind),
            lambda: Question(
                f"Is a number such as that in “{mention.written}” a level, or a price?",
                {Unit.LEVELS.value: "A level", Unit.POINTS.value: "A price in CP"},
            ),
            whose=draft.name,
        )
        return Unit(answer or Unit.LEVELS.value)

    def _trait(self, mention: Mention) -> Trait:
        return self.book.catalogue.trait(mention.term.kind, mention.term.key)
