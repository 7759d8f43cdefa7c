"""The skills and the tables, checked against each other."""

from collections.abc import Iterable, Iterator, Sequence

from rulesapp.catalogue.entries import CatalogueError, Fault, NamedEntries, Reference, is_added
from rulesapp.catalogue.spec import Named
from rulesapp.engine.problems import Refused
from rulesapp.percentile.catalogue.specs import Band, Increment, KnowledgePrice, Level, Skill, Tag
from rulesapp.percentile.terms import TOP_LEVEL, TOP_PERCENT, SkillRef
from rulesapp.text.names import fold_name, nearest_name, tidy_line

LONGEST_DETAIL = 60
# The rules give each of these parts to one skill.
SOLE_TAGS = frozenset({"suit", "upkeep", "zero-g"})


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
        _check_bands_cover("increment", self.increments, TOP_PERCENT)
        _check_bands_cover("knowledge", self.knowledge_prices, TOP_LEVEL)
        self._check_references()

    def increment(self, value: int) -> Increment:
        return next(band for band in self.increments if value <= band.high)

    def knowledge_multiplier(self, level: int) -> int:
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
            raise self._unknown_skill_refusal(key)
        skill, detail = self.skills[key], tidy_line(detail)
        if detail and skill.specifics == "none":
            raise Refused("unknown", f"{skill.name} has no specific weapons or languages.")
        if not fold_name(detail) and (detail or skill.specifics == "languages"):
            which = "weapon" if skill.is_group else "language"
            raise Refused("detail-missing", f"Say which {which} it is.")
        if len(detail) > LONGEST_DETAIL:
            raise Refused("detail-missing", f"Keep the name to {LONGEST_DETAIL} characters.")
        spellings = (name for name in skill.suggestions if fold_name(name) == fold_name(detail))
        return SkillRef(key, next(spellings, detail))

    def parse(self, text: str) -> SkillRef:
        """Read "Electronics", "Point swords: epee", or "Vehicle:Car", whose name has a colon."""
        if skill := self.find(Skill.kind, text):
            return self.ref(skill.key)
        name, _, detail = text.partition(":")
        if skill := self.find(Skill.kind, name):
            return self.ref(skill.key, detail)
        raise self._unknown_skill_refusal(text)

    def references(self, entry: Named) -> Iterator[Reference]:
        if isinstance(entry, Level):
            yield Reference(("skill",), Skill.kind, entry.skill)

    def faults(self) -> Iterator[Fault]:
        for skill in self.skills.values():
            for field, cause in (*_skill_faults(skill), *self._faults_among_others(skill)):
                yield Fault(skill, (field,), cause)

    def _faults_among_others(self, skill: Skill) -> Iterator[tuple[str, str]]:
        if is_added(skill) and skill.specifics == "languages":
            yield "specifics", "Every language comes under the one built-in skill."
        own = () if is_added(skill) else self.standard.skills[skill.key].tags
        for tag in sorted(SOLE_TAGS & (set(skill.tags) ^ set(own))):
            yield "tags", f"“{tag}” stays with the skill that the book gives it to."
        for name in (skill.name, *skill.aliases):
            group = self.find(Skill.kind, name.partition(":")[0])
            if ":" in name and isinstance(group, Skill) and group.specifics != "none":
                yield "name", f"“{name}” would be taken for a kind of {group.name}."
            if ":" in name and skill.specifics != "none":
                yield "name", "A colon sets off the weapon or language, so the name can't have one."

    def _unknown_skill_refusal(self, text: str) -> Refused:
        near = nearest_name(text, (skill.name for skill in self.skills.values()))
        hint = f" Did you mean {near}?" if near else ""
        return Refused("unknown", f"There is no skill called “{tidy_line(text)[:80]}”.{hint}")


def _skill_faults(skill: Skill) -> Iterator[tuple[str, str]]:
    if skill.knowledge and (not isinstance(skill.base, int) or skill.base > TOP_LEVEL):
        yield "base", f"A knowledge skill starts at a level from 0 to {TOP_LEVEL}."
    if skill.knowledge and skill.is_group:
        yield "specifics", "A weapon group is rolled, so it can't be a knowledge skill."
    if skill.knowledge and set(skill.tags) - {"zero-g"}:
        yield "tags", "These are about rolls, and a knowledge skill isn't rolled."
    if skill.multiples and not skill.knowledge:
        yield "multiples", "Only a knowledge skill's level is multiplied by an attribute."
    if skill.suggestions and skill.specifics == "none":
        yield "suggestions", "Only a weapon group has weapons to suggest."


def _check_bands_cover(table: str, bands: Sequence[Band], top: int) -> None:
    if [n for band in bands for n in range(band.low, band.high + 1)] != list(range(top)):
        raise CatalogueError(f"The {table} table must cover 0 to {top - 1}, each value once.")
