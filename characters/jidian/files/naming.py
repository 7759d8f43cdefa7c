"""From names as people type them to the catalogue's entries."""

import re
from functools import cached_property

from characters import limits
from characters.files.errors import Unreadable
from characters.jidian.files.shape import Thing
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Build, Entry
from rulesapp.jidian.purchases.waivable import waivable_rules
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.terms import ATTRIBUTES, Kind, SkillRef
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import fold_name, list_in_words, nearest_name

# What each kind is called, and where a file lists it.
KINDS = {
    Kind.ATTRIBUTE: ("an attribute", "attributes"),
    Kind.SKILL: ("a skill", "skills"),
    Kind.BOON: ("a boon", "boons"),
    Kind.HITCH: ("a hitch", "hitches"),
    Kind.TALENT: ("a talent group", "talent_groups"),
}
STEP_FOR = {
    Kind.ATTRIBUTE: "raise",
    Kind.SKILL: "raise",
    Kind.BOON: "boon",
    Kind.HITCH: "hitch",
    Kind.TALENT: "talent_group",
}
SPECIALTY = re.compile(
    r"(?P<skill>[^:：(]*)(?:[:：](?P<after>.*)|\((?P<within>.*)\)\s*)", re.DOTALL
)


class Names:
    def __init__(self, book: Rulebook, *, rules_changed: bool = False) -> None:
        self.book = book
        # Then a specialty or an answer may be one that is no longer asked for.
        self._rules_changed = rules_changed

    @cached_property
    def waivable(self) -> dict[str, str]:
        return {rule.id: rule.words for rule in waivable_rules(self.book, Build())}

    def attribute(self, place: Place, name: str) -> Entry:
        return Entry(Kind.ATTRIBUTE, self.known(place, name, Kind.ATTRIBUTE))

    def skill(self, place: Place, name: str, *others: Kind) -> Entry:
        # A whole name comes first, since a book spelling may have brackets of its own.
        if key := self._key(Kind.SKILL, name):
            return Entry(Kind.SKILL, key)
        parts = SPECIALTY.fullmatch(name)
        key = self.known(place, parts["skill"] if parts else name, Kind.SKILL, *others)
        typed = (parts["after"] or parts["within"] or "") if parts else ""
        skill, specialty = (
            self.book.catalogue.skills[key],
            self.book.spelled(Kind.SKILL, key, typed),
        )
        if specialty and skill.specialty == "none" and not self._rules_changed:
            message = f"{skill.name} has no specialties. Write just {quoted_text(skill.name)}."
            raise Unreadable.at(place, message)
        if len(specialty) > limits.SPECIALTY:
            message = f"A specialty can't be longer than {limits.SPECIALTY} characters."
            raise Unreadable.at(place, message)
        return Entry(Kind.SKILL, key, specialty)

    def attribute_or_skill(self, place: Place, name: str) -> Entry:
        if key := self._key(Kind.ATTRIBUTE, name):
            return Entry(Kind.ATTRIBUTE, key)
        return self.skill(place, name, Kind.ATTRIBUTE)

    def thing(self, place: Place, kind: Kind, thing: Thing) -> Entry:
        key = self.known((*place, "name"), thing.name, kind)
        detail = self.book.spelled(kind, key, thing.detail)
        if kind != Kind.TALENT:
            picks = self._answers((*place, "picks"), kind, key, thing.picks)
        elif detail:
            raise Unreadable.at((*place, "detail"), "A talent group has picks or a note instead.")
        else:
            skills = (self.skill((*place, "picks", i), name) for i, name in enumerate(thing.picks))
            picks = tuple(str(SkillRef(skill.key, skill.detail)) for skill in skills)
        return Entry(kind, key, detail, thing.level, picks, thing.note)

    def _answers(self, place: Place, kind: Kind, key: str, typed: list[str]) -> tuple[str, ...]:
        if self._rules_changed:
            return tuple(typed)
        trait = self.book.catalogue.trait(kind, key)
        questions = trait.price_questions
        if typed and len(typed) != len(questions):
            prompts = " ".join(question.prompt for question in questions)
            asks = f"needs one answer to each of these: {prompts}" if prompts else "has no picks."
            raise Unreadable.at(place, f"{trait.name} {asks}")
        answers = []
        for index, (answer, question) in enumerate(zip(typed, questions, strict=False)):
            offered = {fold_name(text): text for text, _ in question.answers}
            if fold_name(answer) not in offered:
                choices = list_in_words(map(quoted_text, offered.values()), "or")
                raise Unreadable.at((*place, index), f"{question.prompt} Answer {choices}.")
            answers.append(offered[fold_name(answer)])
        return tuple(answers)

    def _key(self, kind: Kind, name: str) -> str | None:
        if kind == Kind.ATTRIBUTE:
            return next(
                (known for known in ATTRIBUTES if fold_name(known) == fold_name(name)), None
            )
        found = self.book.catalogue.find(kind, name)
        return found.key if found else None

    def known(self, place: Place, name: str, kind: Kind, *others: Kind) -> str:
        """The key of that name. Names of the other kinds would have done in this place too."""
        if key := self._key(kind, name):
            return key
        wanted = list_in_words((KINDS[each][0] for each in (*others, kind)), "or")
        message = f"{quoted_text(name.strip())} isn't {wanted}."
        raise Unreadable.at(place, message + self._advice(place, name, (kind, *others)))

    def _advice(self, place: Place, name: str, kinds: tuple[Kind, ...]) -> str:
        for kind, (called, section) in KINDS.items():
            if kind not in kinds and self._key(kind, name):
                key = STEP_FOR[kind] if place[0] in ("history", "wishes") else section
                belongs = "" if "picks" in place else f", and belongs under “{key}”"
                return f" It is {called}{belongs}."
        if Kind.SKILL in kinds and (meant := self._with_specialty(name)):
            return f" Did you mean {quoted_text(meant)}?"
        spellings = {s: proper for kind in kinds for s, proper in self._spellings(kind).items()}
        close = nearest_name(name, spellings)
        return f" Did you mean {quoted_text(spellings[close])}?" if close else ""

    def _with_specialty(self, name: str) -> str | None:
        """For a listed specialty with no colon before it."""
        matches = (
            f"{skill.name}: {specialty}"
            for skill in self.book.catalogue.skills.values()
            for specialty in skill.specialties
            if fold_name(name) == fold_name(skill.name + specialty)
        )
        return next(matches, None)

    def _spellings(self, kind: Kind) -> dict[str, str]:
        if kind == Kind.ATTRIBUTE:
            return {name: name for name in ATTRIBUTES}
        entries = self.book.catalogue.by_kind[kind].values()
        return {name: entry.name for entry in entries for name in (entry.name, *entry.aliases)}
