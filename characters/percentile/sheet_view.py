"""A sheet as words and figures."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from characters.sheet.figures import Figure, best_first, figure_of
from characters.sheet.rules import Ref
from rulesapp.engine.builds import Entry
from rulesapp.percentile.play.chances import Chance
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import Kind
from rulesapp.percentile.wording import describe_entry
from rulesapp.text.phrasing import level_as_dots


@dataclass(frozen=True, slots=True)
class Skills:
    rolled: tuple[Figure, ...]
    weapons: tuple[Figure, ...]
    knowledge: tuple[Figure, ...]
    derived: tuple[Figure, ...]


def attribute_figures(sheet: Sheet) -> tuple[Figure, ...]:
    chosen = {e.key: e for e in sheet.build.creation if e.kind == Kind.ATTRIBUTE}
    return tuple(
        Figure(name, str(score), _attribute_reasons(sheet, chosen[name]))
        for name, score in sheet.attributes.items()
    )


def _attribute_reasons(sheet: Sheet, entry: Entry) -> str:
    return describe_entry(sheet.book, entry) + ("" if entry.dice else ", as chosen at creation")


def xp_reasons(xp: Purse) -> str:
    """Such as "2 from training, 1 from checks"."""
    sources = {"training": xp.training, "checks": xp.experience, "bonus xp": xp.bonus}
    return ", ".join(f"{amount} from {source}" for source, amount in sources.items() if amount)


def skill_figure(line: SkillLine) -> Figure:
    """A weapon's is its total with its group."""
    skill, total, xp = line.skill, line.total, line.xp.total
    why = f"{line.name} {skill.shown(total.value)} = {total.reasons}."
    if line.is_weapon:
        why += f" {line.ref.detail} {line.shown} = {line.value.reasons}."
    if line.meaning:
        why += f" {line.meaning.summary}"
    if xp:
        why += f" It has {xp} xp: {xp_reasons(line.xp)}."
    asides = (
        " + ".join(str(term.value) for term in total.terms) if line.is_weapon else "",
        "native" if line.native else "",
        f"{xp}\N{NO-BREAK SPACE}xp" if xp else "",
    )
    return Figure(
        label=line.name,
        value=str(total.value) if skill.knowledge else skill.shown(total.value),
        why=why,
        dots=level_as_dots(total.value, skill.top) if skill.knowledge else "",
        aside=" · ".join(filter(None, asides)),
        ref=Ref(skill.kind, skill.key, line.ref.detail),
        rank=total.value,
    )


def is_held(sheet: Sheet, line: SkillLine) -> bool:
    """Whether there is more to it, or to one of its weapons, than everyone's base."""
    return bool(line.raises or line.xp.total or sheet.specifics(line.ref.key))


def _chance_figure(line: SkillLine, chance: Chance) -> Figure:
    label, value = f"{line.ref.detail or line.name}, {chance.label}", f"{chance.total.value}%"
    why = f"{label}: {value} = {chance.total.reasons}."
    if chance.most_ease:
        why += f" An easy task adds up to {chance.most_ease} levels, at {chance.per_level}% each."
    return Figure(label, value, why)


def _derived_figures(sheet: Sheet, lines: Iterable[SkillLine]) -> Iterator[Figure]:
    """Those that differ from the usual chance. A group's are left to its weapons, if any."""
    for line in lines:
        if line.is_weapon or not sheet.specifics(line.ref.key):
            for chance in sheet.chances(line.ref):
                usual = 0 if line.skill.knowledge else line.total.value
                if chance.total.value != usual:
                    yield _chance_figure(line, chance)


def skill_figures(sheet: Sheet) -> Skills:
    held = [line for line in sheet.skills if _is_listed(sheet, line)]
    rolled = [line for line in held if not line.skill.knowledge]
    return Skills(
        rolled=tuple(skill_figure(line) for line in rolled if not line.skill.is_group),
        weapons=tuple(skill_figure(line) for line in rolled if line.skill.is_group),
        knowledge=tuple(skill_figure(line) for line in held if line.skill.knowledge),
        derived=tuple(_derived_figures(sheet, held)),
    )


def _is_listed(sheet: Sheet, line: SkillLine) -> bool:
    return is_held(sheet, line) or line.skill.knowledge


def at_base(sheet: Sheet) -> tuple[Figure, ...]:
    """What everyone can try, less what starts at 0%."""
    rest = (line for line in sheet.skills if not _is_listed(sheet, line))
    return tuple(skill_figure(line) for line in rest if line.total.value)


def account_figures(sheet: Sheet) -> Iterator[Figure]:
    if not sheet.build.finished:
        yield figure_of("Initial xp left", sheet.creation_balance)
    if sheet.build.finished or sheet.bonus_xp:
        yield bonus_figure(sheet, "Bonus xp")


def bonus_figure(sheet: Sheet, label: str) -> Figure:
    return figure_of(label, sheet.xp.balance, subject="Bonus xp")


def sheet_part_data(sheet: Sheet, hidden: tuple[Entry, ...]) -> dict[str, Hashable]:
    skills = skill_figures(sheet)
    return {
        "attributes": attribute_figures(sheet),
        "skills": replace(
            skills,
            rolled=best_first(skills.rolled),
            knowledge=best_first(each for each in skills.knowledge if each.rank or each.aside),
        ),
        "base": at_base(sheet),
        "accounts": tuple(account_figures(sheet)),
    }
