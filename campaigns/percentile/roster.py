"""Answering "who has ...?" as a GM would ask it: "Electronics 40 or more", "a Revolver"."""

from dataclasses import dataclass

from campaigns.roster.lines import Answer, Roster
from campaigns.roster.query import each_phrase, name_and_level
from characters.percentile.loading import LoadedCharacter
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef
from rulesapp.text.names import fold_name


@dataclass(frozen=True, slots=True)
class Want:
    # A skill's key, or an attribute.
    key: str
    detail: str
    # With none, anything more than the base that everyone has.
    least: int | None

    def found_on(self, sheet: Sheet) -> list[str]:
        if self.key in sheet.attributes:
            score = sheet.attributes[self.key]
            return [f"{self.key} {score}"] if score >= (self.least or 0) else []
        lines = filter(self._is_enough, self._lines(sheet))
        return [f"{line.name} {line.skill.shown(line.total.value)}" for line in lines]

    def _lines(self, sheet: Sheet) -> list[SkillLine]:
        held = [
            line for line in sheet.specifics(self.key) if fold_name(self.detail) in line.ref.folded
        ]
        if self.detail or sheet.book.catalogue.skills[self.key].specifics == "languages":
            return held
        return [sheet.line(SkillRef(self.key)), *held]

    def _is_enough(self, line: SkillLine) -> bool:
        if self.least is None:
            return bool(line.raises or line.native)
        return line.total.value >= self.least


@dataclass(frozen=True, slots=True)
class Question:
    wanted: tuple[Want, ...]

    def __call__(self, loaded: LoadedCharacter) -> tuple[Answer, ...]:
        found = (words for want in self.wanted for words in want.found_on(loaded.sheet))
        return tuple(Answer(words, secret=False) for words in dict.fromkeys(found))


def query_suggestions(catalogue: Catalogue) -> list[str]:
    skills = catalogue.skills.values()
    return sorted({*ATTRIBUTES, *(name for s in skills for name in (s.name, *s.suggestions))})


def parse_query(catalogue: Catalogue, text: str) -> Question:
    return Question(
        each_phrase(text, lambda p: _skills_named(catalogue, p), query_suggestions(catalogue))
    )


def _skills_named(catalogue: Catalogue, phrase: str) -> list[Want]:
    name, least = name_and_level(phrase)
    if name.upper() in ATTRIBUTES:
        return [Want(name.upper(), "", least)]
    # A vehicle's colon is part of its name.
    if skill := catalogue.find(Skill.kind, name):
        return [Want(skill.key, "", least)]
    group, _, detail = name.partition(":")
    if isinstance(skill := catalogue.find(Skill.kind, group), Skill) and skill.specifics != "none":
        return [Want(skill.key, detail, least)]
    return [
        Want(skill.key, name, least)
        for skill in catalogue.skills.values()
        if any(fold_name(name) in map(fold_name, (s, *s.split())) for s in skill.suggestions)
    ]


ROSTER = Roster(
    example="Electronics 40, a Revolver, INT 14", ask=parse_query, suggestions=query_suggestions
)
