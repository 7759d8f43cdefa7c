"""Answers "who has ...?" in the percentile game."""

from campaigns.roster import query
from campaigns.roster.query import Criterion
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.terms import ATTRIBUTES
from rulesapp.text.names import fold_name


class RosterQuery(query.RosterQuery[Catalogue]):
    example = "Electronics 40 or INT 14"
    attributes = ATTRIBUTES
    kinds = (Skill.kind,)

    @staticmethod
    def known_names(catalogue: Catalogue) -> list[str]:
        skills = catalogue.skills.values()
        return sorted({*ATTRIBUTES, *(name for s in skills for name in (s.name, *s.suggestions))})

    def criteria_for(self, name: str, least: int | None) -> list[Criterion]:
        if name.upper() in ATTRIBUTES:
            return [Criterion(f"attribute.{name.upper()}", "", least)]
        # A vehicle's colon is part of its name.
        if skill := self.catalogue.find(Skill.kind, name):
            return [Criterion(f"skill.{skill.key}", "", least)]
        group_name, _, detail = name.partition(":")
        group = self.catalogue.find(Skill.kind, group_name)
        if isinstance(group, Skill) and group.specifics != "none":
            return [Criterion(f"skill.{group.key}", detail, least)]
        return [
            Criterion(f"skill.{skill.key}", name, least)
            for skill in self.catalogue.skills.values()
            if any(fold_name(name) in map(fold_name, (s, *s.split())) for s in skill.suggestions)
        ]
