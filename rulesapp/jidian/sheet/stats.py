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
TRACKS = ("max_hits", "max_subdual", "hero_points")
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
    # Each trained way to parry, and each defense that works in close combat alone; best first.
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


def secondary_stats(held: Holdings, skills: Skills) -> Stats:
    def attribute(name: str) -> Term:
        return Term(name, held.attribute(name))

    def times(factor: int, name: str, remark: str = "") -> Term:
        return Term(
            f"{factor} \N{MULTIPLICATION SIGN} {name}{remark}", factor * held.attribute(name)
        )

    def total(stat: Stat, *terms: Term) -> Total:
        bonuses = (
            Term(source.trait.name, effect.amount_at(source.level))
            for source, effect in held.effects(effects.StatBonus)
            if effect.stat == stat
        )
        summed = Total.of(*terms, *bonuses)
        if stat in TRACKS and summed.value < 0:
            return Total.of(*summed.terms, Term("never below 0", -summed.value))
        return summed

    def options(defense: Defense) -> tuple[DefenseOption, ...]:
        found = (
            DefenseOption(name, total("defenses", attribute("Agility"), term))
            for name, term in _training_for(defense, held, skills)
        )
        return tuple(sorted(found, key=lambda option: -option.total.value))

    def best(defense: Defense) -> Total:
        trained = options(defense)
        return trained[0].total if trained else total("defenses", attribute("Agility"))

    level, wealth = next(
        ((source.trait.name, effect) for source, effect in held.effects(effects.Wealth)),
        ("average wealth", AVERAGE_WEALTH),
    )
    return Stats(
        initiative=total("initiative", *map(attribute, ("Agility", "Smarts", "Vigor", "Resolve"))),
        max_hits=total("max_hits", times(HITS_PER_MIGHT, "Might")),
        max_subdual=total(
            "max_subdual", times(held.book.rules.subdual_per_vigor, "Vigor", " (house rule)")
        ),
        dodge=best("dodge"),
        block=best("block"),
        parry=best("parry"),
        parries=options("parry"),
        close_combat=options("close_combat"),
        soak=total("soak", attribute("Vigor")),
        hero_points=total("hero_points", Term("every hero's", BASE_HERO_POINTS)),
        starting_wealth=Total.of(Term(level, wealth.starting)),
        monthly_income=Total.of(Term(level, wealth.monthly)),
    )


def _training_for(defense: Defense, held: Holdings, skills: Skills) -> list[tuple[str, Term]]:
    found = []
    for key, entries in held.skills_by_key.items():
        defends = held.book.catalogue.skills[key].defends
        if defends is None or defends.defense != defense:
            continue
        line = skills.line(SkillRef(key, entries[0].detail))
        if line.total is not None:
            value = line.level + line.bonus
            shares = {
                "full": Term(line.name, value),
                "half": Term(f"half of {line.name}", ceil(value / 2)),
                "none": Term(line.name, 0),
            }
            found.append((line.name, shares[defends.share]))
    return found
