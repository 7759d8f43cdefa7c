"""From names as people type them to the catalogue's entries."""

import re

from characters import limits
from characters.files.validation import Unreadable
from characters.jidian.files.shape import Thing
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Entry
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.terms import ATTRIBUTES, Kind, SkillRef
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import fold_name, list_in_words, nearest_name

# Each kind has a noun, a key that lists it at creation, and a key for its step in the history.
KINDS = {
    Kind.ATTRIBUTE: ("an attribute", "attributes", "raise"),
    Kind.SKILL: ("a skill", "skills", "raise"),
    Kind.BOON: ("a boon", "boons", "boon"),
    Kind.HITCH: ("a hitch", "hitches", "hitch"),
    Kind.TALENT: ("a talent group", "talent_groups", "talent_group"),
}
ATTRIBUTES_BY_FOLDED_NAME = {fold_name(name): name for name in ATTRIBUTES}
SPECIALTY = re.compile(
    r"(?P<skill>[^:：(]*)(?:[:：](?P<after>.*)|\((?P<within>.*)\)\s*)", re.DOTALL
)


class Names:
    """Reads the names in one file. `place` says where a name stands, in case it is wrong."""

    def __init__(self, book: Rulebook, *, rules_changed: bool = False) -> None:
        self.book = book
        # If the rules have changed, a specialty or an answer may no longer be asked for.
        self._rules_changed = rules_changed

    def read_attribute(self, place: Place, name: str) -> Entry:
        return Entry(Kind.ATTRIBUTE, self.read_key(place, name, Kind.ATTRIBUTE))

    def read_skill(self, place: Place, name: str, *others: Kind) -> Entry:
        # A whole name comes first, since a book spelling may have brackets of its own.
        if key := self._find_key(Kind.SKILL, name):
            return Entry(Kind.SKILL, key)
        parts = SPECIALTY.fullmatch(name)
        key = self.read_key(place, parts["skill"] if parts else name, Kind.SKILL, *others)
        typed = (parts["after"] or parts["within"] or "") if parts else ""
        skill = self.book.catalogue.skills[key]
        specialty = skill.spelled(typed)
        if specialty and skill.specialty == "none" and not self._rules_changed:
            message = f"{skill.name} has no specialties. Write just {quoted_text(skill.name)}."
            raise Unreadable.at(place, message)
        if len(specialty) > limits.SPECIALTY:
            message = f"A specialty can't be longer than {limits.SPECIALTY} characters."
            raise Unreadable.at(place, message)
        return Entry(Kind.SKILL, key, specialty)

    def read_attribute_or_skill(self, place: Place, name: str) -> Entry:
        if key := self._find_key(Kind.ATTRIBUTE, name):
            return Entry(Kind.ATTRIBUTE, key)
        return self.read_skill(place, name, Kind.ATTRIBUTE)

    def read_trait(self, place: Place, kind: Kind, thing: Thing) -> Entry:
        key = self.read_key((*place, "name"), thing.name, kind)
        detail = self.book.spelled(kind, key, thing.detail)
        if kind != Kind.TALENT:
            picks = self._read_answers((*place, "picks"), kind, key, thing.picks)
        elif detail:
            raise Unreadable.at((*place, "detail"), "A talent group has picks or a note instead.")
        else:
            skills = (
                self.read_skill((*place, "picks", i), name) for i, name in enumerate(thing.picks)
            )
            picks = tuple(str(SkillRef(skill.key, skill.detail)) for skill in skills)
        return Entry(kind, key, detail, thing.level, picks, thing.note)

    def _read_answers(
        self, place: Place, kind: Kind, key: str, typed: list[str]
    ) -> tuple[str, ...]:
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

    def _find_key(self, kind: Kind, name: str) -> str | None:
        if kind == Kind.ATTRIBUTE:
            return ATTRIBUTES_BY_FOLDED_NAME.get(fold_name(name))
        found = self.book.catalogue.find(kind, name)
        return found.key if found else None

    def read_key(self, place: Place, name: str, kind: Kind, *others: Kind) -> str:
        """The key of that name. Names of the other kinds would have done in this place too."""
        if key := self._find_key(kind, name):
            return key
        wanted = list_in_words((KINDS[each][0] for each in (*others, kind)), "or")
        message = f"{quoted_text(name.strip())} isn't {wanted}."
        raise Unreadable.at(place, message + self._spelling_advice(place, name, (kind, *others)))

    def _spelling_advice(self, place: Place, name: str, kinds: tuple[Kind, ...]) -> str:
        for kind, (noun, section, step) in KINDS.items():
            if kind not in kinds and self._find_key(kind, name):
                key = step if place[0] in ("history", "wishes") else section
                belongs = "" if "picks" in place else f", and belongs under “{key}”"
                return f" It is {noun}{belongs}."
        if Kind.SKILL in kinds and (meant := self._with_colon(name)):
            return f" Did you mean {quoted_text(meant)}?"
        spellings = {s: proper for kind in kinds for s, proper in self._spellings(kind).items()}
        close = nearest_name(name, spellings)
        return f" Did you mean {quoted_text(spellings[close])}?" if close else ""

    def _with_colon(self, name: str) -> str | None:
        """The right spelling of a listed specialty that was typed with no colon before it."""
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
