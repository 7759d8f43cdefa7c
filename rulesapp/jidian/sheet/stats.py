"""Secondary attributes, defenses, Hero Points and money."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from rulesapp.engine.totals import Term, Total
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.sheet.holdings import Holdings
from rulesapp.jidian.sheet.skills import Skills
from rulesapp.jidian.terms import Defense, SkillRef, Stat

HITS_PER_MIGHT = 2
BASE_HERO_POINTS = 1
NEVER_NEGATIVE = ("max_hits", "max_subdual", "hero_points")
AVERAGE_WEALTH = effects.Wealth(type="wealth", starting=750, monthly=75)


class DefenseOption(NamedTuple):
    skill: str
    total: Total


@dataclass(frozen=True, slots=True)
class Stats:
    initiative: Total
    max_hits: Total
    max_subdual: Total
    dodge: Total
    block: Total
    parry: Total
    # These list each trained way to parry, and each defense for close combat only, best first.
    parries: tuple[DefenseOption, ...]
    close_combat: tuple[DefenseOption, ...]
    soak: Total
    hero_points: Total
    starting_wealth: Total
    monthly_income: Total

    @property
    def secondary(self) -> dict[str, Total]:
        return {
            "Initiative": self.initiative,
            "Hits": self.max_hits,
            "Subdual": self.max_subdual,
            "Hero Points": self.hero_points,
        }


def wealth_with_its_source(held: Holdings) -> tuple[str, effects.Wealth]:
    sources = ((source.trait.name, effect) for source, effect in held.effects(effects.Wealth))
    return next(sources, ("average wealth", AVERAGE_WEALTH))


def secondary_stats(held: Holdings, skills: Skills) -> Stats:
    initiative = map(held.attribute_term, ("Agility", "Smarts", "Vigor", "Resolve"))
    hits = _times(HITS_PER_MIGHT, held.attribute_term("Might"))
    per_vigor = held.book.rules.subdual_per_vigor
    subdual = _times(per_vigor, held.attribute_term("Vigor"), " (house rule)")
    wealth_name, wealth = wealth_with_its_source(held)
    return Stats(
        initiative=_with_bonuses(held, "initiative", *initiative),
        max_hits=_with_bonuses(held, "max_hits", hits),
        max_subdual=_with_bonuses(held, "max_subdual", subdual),
        dodge=_best_defense(held, skills, "dodge"),
        block=_best_defense(held, skills, "block"),
        parry=_best_defense(held, skills, "parry"),
        parries=_trained_defenses(held, skills, "parry"),
        close_combat=_trained_defenses(held, skills, "close_combat"),
        soak=_with_bonuses(held, "soak", held.attribute_term("Vigor")),
        hero_points=_with_bonuses(held, "hero_points", Term("every hero's", BASE_HERO_POINTS)),
        starting_wealth=Total.of(Term(wealth_name, wealth.starting)),
        monthly_income=Total.of(Term(wealth_name, wealth.monthly)),
    )


def _times(factor: int, term: Term, remark: str = "") -> Term:
    return Term(term.label, factor * term.value, f"{factor} × {term.in_words()}{remark}")


def _with_bonuses(held: Holdings, stat: Stat, *terms: Term) -> Total:
    bonuses = (
        source.bonus_from(e) for source, e in held.effects(effects.StatBonus) if e.stat == stat
    )
    total = Total.of(*terms, *bonuses)
    if stat in NEVER_NEGATIVE and total.value < 0:
        lift = -total.value
        return Total.of(*total.terms, Term("floor", lift, f"{lift} (it is never negative)"))
    return total


def _best_defense(held: Holdings, skills: Skills, defense: Defense) -> Total:
    """Dodge, Block and Parry each use the best trained skill, or else Agility alone."""
    if trained := _trained_defenses(held, skills, defense):
        return trained[0].total
    return _with_bonuses(held, "defenses", held.attribute_term("Agility"))


def _trained_defenses(
    held: Holdings, skills: Skills, defense: Defense
) -> tuple[DefenseOption, ...]:
    """Each is Agility plus the share of the skill that its catalogue entry gives."""
    options = []
    for key, entries in held.skills_by_key.items():
        defends = held.book.catalogue.skills[key].defends
        if defends is None or defends.defense != defense:
            continue
        line = skills.line(SkillRef(key, entries[0].detail))
        if line.total is not None:
            value = line.level + line.bonus
            half = f"half of {line.name} {value}{' (rounded up)' if value % 2 else ''}"
            shares = {
                "full": Term(line.name, value),
                "half": Term(line.name, ceil(value / 2), half),
                "none": Term(line.name, 0, f"nothing for {line.name}"),
            }
            terms = held.attribute_term("Agility"), shares[defends.share]
            options.append(DefenseOption(line.name, _with_bonuses(held, "defenses", *terms)))
    return tuple(sorted(options, key=lambda option: -option.total.value))
