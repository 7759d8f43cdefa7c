"""Answers "who has ...?" in the percentile game."""

from dataclasses import dataclass

from campaigns.roster import query
from characters.percentile.loading import LoadedCharacter
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef
from rulesapp.text.names import fold_name


@dataclass(frozen=True, slots=True)
class Criterion:
    # This is a skill's key or an attribute's name.
    key: str
    detail: str
    # None asks for anything above the base that everyone has.
    least: int | None

    def found_on(self, sheet: Sheet) -> list[str]:
        if self.key in sheet.attributes:
            score = sheet.attributes[self.key]
            return [f"{self.key} {score}"] if score >= (self.least or 0) else []
        lines = filter(self._is_enough, self._skill_lines(sheet))
        return [_line_in_words(line) for line in lines]

    def _skill_lines(self, sheet: Sheet) -> list[SkillLine]:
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


class RosterQuery(query.RosterQuery[Criterion]):
    example = "Electronics 40, a Revolver, INT 14"
    attributes = ATTRIBUTES
    kinds = (Skill.kind,)
    catalogue: Catalogue

    @staticmethod
    def known_names(catalogue: Catalogue) -> list[str]:
        skills = catalogue.skills.values()
        return sorted({*ATTRIBUTES, *(name for s in skills for name in (s.name, *s.suggestions))})

    def criteria_for(self, name: str, least: int | None) -> list[Criterion]:
        if name.upper() in ATTRIBUTES:
            return [Criterion(name.upper(), "", least)]
        # A vehicle's colon is part of its name.
        if skill := self.catalogue.find(Skill.kind, name):
            return [Criterion(skill.key, "", least)]
        group_name, _, detail = name.partition(":")
        group = self.catalogue.find(Skill.kind, group_name)
        if isinstance(group, Skill) and group.specifics != "none":
            return [Criterion(group.key, detail, least)]
        return [
            Criterion(skill.key, name, least)
            for skill in self.catalogue.skills.values()
            if any(fold_name(name) in map(fold_name, (s, *s.split())) for s in skill.suggestions)
        ]

    def matches_on(self, loaded: LoadedCharacter) -> list[query.Match]:
        found = [words for each in self.criteria for words in each.found_on(loaded.sheet)]
        found += [
            _line_in_words(line)
            for line in loaded.sheet.skills
            if line.ref.detail and self.asks_for_own_words(line.name, line.total.value)
        ]
        return [query.Match(words) for words in dict.fromkeys(found)]


def _line_in_words(line: SkillLine) -> str:
    return f"{line.name} {line.skill.shown(line.total.value)}"
