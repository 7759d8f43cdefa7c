"""Homebrew made up at random, at and beyond the edges of what is allowed."""

from contextlib import suppress
from random import Random
from typing import get_args

from rulesapp.homebrew.checking import HomebrewError, checked_homebrew, homebrew_kinds
from rulesapp.jidian import terms
from rulesapp.jidian.catalogue import specs
from rulesapp.percentile import terms as percentile_terms
from rulesapp.percentile.catalogue import specs as percentile_specs

TEXTS = ["A", "幸运", '<b>"x"</b> & y', "#panic() $x$ \\", "{0} %s", "a: b", "W" * 60, "?", "=1+1"]
ADDED = ["x-a", "x-b", "x-c"]
IN_THE_BOOK = {
    "ji-dian-station": {
        "skill": ["languages", "guns", "dodge", "brawl", "first-aid", "computer-hacking"],
        "boon": ["charisma", "influence", "claim-to-hospitality", "big-hero", "wealthy"],
        "hitch": ["amnesia", "only-one-tongue", "phobias", "bad-sight"],
        "talent": ["artistic-talent", "scrapper"],
        "sphere": ["corporate"],
    },
    "percentile": {"skill": ["language", "swim", "pistols", "combat-suit", "zero-g-maneuvering"]},
}


class RandomHomebrew(Random):
    def __init__(self, seed, engine):
        super().__init__(seed)
        self.catalogue, self.game = engine.built_in(), engine.key
        self.keys = {kind: [*ADDED, *keys] for kind, keys in IN_THE_BOOK[self.game].items()}

    def homebrew(self, start=None, tries=150):
        """One entry after another, keeping each that the gate lets through."""
        homebrew = start or {}
        for _ in range(tries):
            kind = self.choice(list(homebrew_kinds(self.catalogue)))
            key = self.choice(self.keys[kind])
            entries = {**homebrew.get(kind, {}), key: self.entry(kind, key)}
            with suppress(HomebrewError):
                homebrew = checked_homebrew(self.catalogue, {**homebrew, kind: entries})
        return homebrew

    def entry(self, kind, key):
        make = self.percentile_skill if self.game == "percentile" else getattr(self, kind)
        needed, extra = make()
        needed |= {"name": f"{self.text()} {key}", "summary": self.text() * self.choice([1, 10])}
        extra |= {"aliases": self.some(TEXTS)}
        fields = needed | self.part(extra) if key in ADDED else self.part(needed | extra)
        return fields | {"withdrawn": self.random() < 0.1}

    def part(self, fields):
        return {name: value for name, value in fields.items() if self.random() < 0.4}

    def some(self, options, least=0, most=2):
        return self.sample(list(options), self.randint(least, most))

    def several(self, make, least=0, most=3):
        return [make() for _ in range(self.randint(least, most))]

    def text(self):
        return self.choice(TEXTS)

    def yes(self):
        return self.random() < 0.5

    def bonus(self):
        return self.choice([-10, -1, 1, 10])

    def ref(self):
        key = self.choice(self.keys["skill"])
        return f"{key}: {self.text()}" if self.random() < 0.2 else key

    def hardship(self):
        return {"when": self.text(), "amount": self.bonus()}

    def skill(self):
        strike = {"name": self.text(), "damage": self.bonus(), "levels_per_damage": 1}
        play = {
            "roles": self.some(get_args(specs.Role)),
            "strikes": [strike],
            "stabilizes": self.choice([0, 30]),
            "resists": self.some(self.keys["skill"]),
            "circumstances": self.several(self.hardship),
        }
        needed = {
            "attributes": self.some(terms.ATTRIBUTES, 1),
            "specialty": self.choice(["none", "optional", "required"]),
        }
        return needed, {
            "trained_only": self.yes(),
            "specialties": self.some(TEXTS),
            "specialty_aliases": {self.text(): self.text()},
            "unrelated_specialties": self.yes(),
            "requires": self.some(self.keys["skill"], most=1),
            "tags": self.some(get_args(terms.SkillTag)),
            "defends": {"defense": self.choice(get_args(terms.Defense)), "share": "half"},
            "free": {"specialties": self.some(TEXTS), "attribute": "Vigor"},
            "play": self.part(play),
        }

    def sphere(self):
        return {}, {"needs_approval": self.yes()}

    def talent(self):
        def pick():
            options = self.several(self.ref, 1, 4)
            count = self.choice([1, 2, 8])
            return {"label": self.text(), "count": count, "options": options, "open": self.yes()}

        needed = {"cp": self.choice([0, 2, 100]), "skills": self.several(self.ref)}
        return needed, {"picks": self.several(pick), "bonus": 10, "needs_approval": self.yes()}

    def boon(self):
        prices = sorted(self.choices([0, 0, 1, 2, 100], k=self.choice([1, 2, 10])))
        levels = [{"cp": cp, "label": self.choice(["", self.text()])} for cp in prices]
        asks = self.choice([{}, {"spheres": True}, {"choices": ["A", "English"]}])
        answers = {self.text(): self.choice([-100, 0, 100]) for _ in range(2)}
        return {"levels": levels, "effects": self.several(self.effect)}, {
            "family": self.choice(["wealth", "hero", ""]),
            "repeatable": self.yes(),
            "detail": self.choice([{"prompt": self.text(), **asks}] * 4 + [{}]),
            "price_questions": self.several(lambda: {"prompt": "A", "answers": answers}, most=1),
            "needs_approval": self.yes(),
            "staff_priced": self.yes(),
        }

    hitch = boon

    def effect(self):
        refs, boons = self.several(self.ref, 1), self.some(self.keys["boon"], 1)
        amount = {"amount": self.bonus(), "per_level": self.yes()}
        fits = {
            "rolls": self.choice(["any", "skill", "attribute", "resistance"]),
            "attributes": self.some(terms.ATTRIBUTES),
            "skills": refs,
            "excepting": self.several(self.ref),
            "tags": self.some(get_args(terms.SkillTag)),
            "group": self.text(),
            "lasting": True,
            "to_survive": True,
        }
        check = {"difficulty": 30, "bonus": -10, "modifiers": self.several(self.hardship)}
        by_type = {
            "skill_bonus": {**amount, "skills": refs, "excepting": self.several(self.ref)},
            "stat_bonus": {**amount, "stat": self.choice(get_args(terms.Stat))},
            "modifier": {**amount, "when": self.text(), **self.part(fits)},
            "check": {"when": self.text(), "failure": self.text(), **self.part(check)},
            "forbids": {"skills": refs},
            "keeps_one_specialty": {"skill": "languages"},
            "wealth": {"starting": 1_000_000, "monthly": self.choice([0, 1_000_000])},
            "includes": {"boon": boons[0]},
            "requires": {"boons": boons},
            "secret_hitches": {"cp": self.choice([1, 100])},
            "either_hand": {},
        }
        kind = self.choice(list(by_type))
        limits = self.choice([{}, {}, {}, {"at_levels": [2]}, {"for_details": ["A"]}])
        return {"type": kind, **by_type[kind], **limits}

    def percentile_skill(self):
        attributes = percentile_terms.ATTRIBUTES
        needed = {"attributes": self.some(attributes, 1), "cost": self.choice([1, 20])}
        return needed, {
            "base": self.choice([0, 5, 100, self.some(attributes, 1)]),
            "knowledge": self.yes(),
            "specifics": self.choice(["none", "weapons", "languages"]),
            "suggestions": self.some(TEXTS),
            "native_base": self.choice([0, 5]),
            "multiples": [{"attribute": a, "most_ease": 5} for a in self.some(attributes)],
            "tags": self.some(get_args(percentile_specs.Tag)),
        }
