"""The skills and the tables, checked against each other."""

from collections.abc import Iterable, Sequence

from rulesapp.catalogues import CatalogueError, NamedEntries
from rulesapp.names import fold, nearest, tidy
from rulesapp.percentile.specs import Band, Increment, KnowledgePrice, Level, Skill, Tag
from rulesapp.percentile.terms import TOP_LEVEL, TOP_PERCENT, SkillRef
from rulesapp.problems import Refused
from rulesapp.spec import Named

LONGEST_DETAIL = 60


class Catalogue(NamedEntries):
    FILES = {
        "skills": Skill,
        "increments": Increment,
        "knowledge_prices": KnowledgePrice,
        "levels": Level,
    }

    def __init__(self, entries: Iterable[Named]) -> None:
        super().__init__(entries)
        bands = sorted((e for e in self.entries if isinstance(e, Band)), key=lambda band: band.low)
        self.skills = {e.key: e for e in self.entries if isinstance(e, Skill)}
        self.increments = [e for e in bands if isinstance(e, Increment)]
        self.knowledge_prices = [e for e in bands if isinstance(e, KnowledgePrice)]
        self.levels = {(e.skill, e.level): e for e in self.entries if isinstance(e, Level)}
        _check_covers("increment", self.increments, TOP_PERCENT)
        _check_covers("knowledge", self.knowledge_prices, TOP_LEVEL)
        for level in self.levels.values():
            if level.skill not in self.skills:
                raise CatalogueError(f"{level.name} names an unknown skill, “{level.skill}”.")

    def increment(self, value: int) -> Increment:
        return next(band for band in self.increments if value <= band.high)

    def knowledge_times(self, level: int) -> int:
        return next(band.times for band in self.knowledge_prices if level <= band.high)

    def tagged(self, tag: Tag) -> Skill | None:
        return next((skill for skill in self.skills.values() if tag in skill.tags), None)

    @property
    def language(self) -> Skill:
        return next(skill for skill in self.skills.values() if skill.specifics == "languages")

    def name(self, ref: SkillRef) -> str:
        name = self.skills[ref.key].name if ref.key in self.skills else ref.key
        return f"{name}: {ref.detail}" if ref.detail else name

    def ref(self, key: str, detail: str = "") -> SkillRef:
        """Check a skill and its weapon or language, and spell a suggested one as it is listed."""
        if key not in self.skills:
            raise self._unknown(key)
        skill, detail = self.skills[key], tidy(detail)
        if detail and skill.specifics == "none":
            raise Refused("unknown", f"{skill.name} has no specific weapons or languages.")
        if not fold(detail) and (detail or skill.specifics == "languages"):
            which = "weapon" if skill.is_group else "language"
            raise Refused("detail-missing", f"Say which {which} it is.")
        if len(detail) > LONGEST_DETAIL:
            raise Refused("detail-missing", f"Keep the name to {LONGEST_DETAIL} characters.")
        spellings = (name for name in skill.suggestions if fold(name) == fold(detail))
        return SkillRef(key, next(spellings, detail))

    def parse(self, text: str) -> SkillRef:
        """From "Electronics", "Point swords: epee" or "Vehicle:Car", whose colon is its own."""
        if skill := self.find(Skill.kind, text):
            return self.ref(skill.key)
        name, _, detail = text.partition(":")
        if skill := self.find(Skill.kind, name):
            return self.ref(skill.key, detail)
        raise self._unknown(text)

    def _unknown(self, text: str) -> Refused:
        near = nearest(text, (skill.name for skill in self.skills.values()))
        hint = f" Did you mean {near}?" if near else ""
        return Refused("unknown", f"There is no skill called “{tidy(text)[:80]}”.{hint}")


def _check_covers(table: str, bands: Sequence[Band], top: int) -> None:
    if [n for band in bands for n in range(band.low, band.high + 1)] != list(range(top)):
        raise CatalogueError(f"The {table} table must cover 0 to {top - 1}, each value once.")
