"""Random characters, made only by the moves that the site offers."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random

from rulesapp.engine.builds import Entry
from rulesapp.engine.experience import set_opening_pool
from rulesapp.engine.problems import Refused
from rulesapp.engine.undoing import withdraw_request
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.game import ENGINE
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases import approval, creation, reversals
from rulesapp.jidian.purchases.levelling import Granting, Levelling
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import experience, secrets
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.jidian.sheet.talents import pick_places
from rulesapp.jidian.terms import ATTRIBUTES, Kind, SkillRef
from tests.rulesapp.standins import with_ids

WORDS = ["Wen", "Marshal Okoro", "林美", 'A "friend"']
# These few come up often enough to get in each other's way.
FAVORITES = {
    Kind.SKILL: ["languages", "computer-operations", "computer-hacking", "piloting", "dodge"],
    Kind.BOON: ["big-hero", "big-damn-hero", "contacts", "claim-to-hospitality", "charisma"],
    Kind.HITCH: ["secret", "amnesia", "only-one-tongue", "acceleration-weakness", "poor"],
}


class RandomCharacter:
    def __init__(self, seed):
        self.random = Random(seed)
        self.book = Rulebook(built_in(), reviewed=self.random.random() < 0.7)
        self.build = creation.blank_build()

    @property
    def sheet(self):
        return evaluate(self.book, self.build)

    def sheets_by_stage(self):
        """The character at the end of each stage of its life."""
        usual = [self.change_rules, self.award, self.decide]
        spending = [self.buy] * 5 + [self.undo, self.reverse, self.decide, self.reveal]
        yield self.make_moves(30, [self.choose] * 10 + usual)
        if self.random.random() < 0.5:
            yield self.make_moves(30, [self.open_pool, self.choose, *spending, *usual])
        for _ in self.build.waiting:
            self.make_moves(1, [self.decide])
        yield self.make_moves(1, [lambda: creation.finish_creation(self.sheet)])
        yield self.make_moves(
            60, [self.grant, self.grant, self.wish, self.award, *spending, *usual]
        )

    def make_moves(self, count, moves):
        for move in self.random.choices(moves, k=count):
            with suppress(Refused):
                build = move() or self.build
                parts = ("creation", "history", "wishes")
                self.build = replace(build, **{p: with_ids(getattr(build, p)) for p in parts})
        return self.sheet

    def change_rules(self):
        between = self.random.randint

        def prices(count):
            return tuple(between(0, 6) for _ in range(count))

        rules = HouseRules(
            starting_cp=between(120, 200),
            attribute_cp=prices(5),
            attribute_xp=prices(5),
            skill_cp=prices(between(3, 8)),
            skill_xp=prices(between(3, 8)),
            xp_per_cp=between(0, 2),
            hitch_cap=between(8, 12),
            xp_cap=between(10, 40),
        )
        self.book = replace(self.book, rules=rules)

    def choice(self, kinds=(Kind.ATTRIBUTE, Kind.SKILL, Kind.BOON, Kind.HITCH)):
        pick, held = self.random.choice, self.sheet.held
        kind = pick(kinds)
        if held.of_kind(kind) and self.random.random() < 0.5:
            return self.changed(pick(held.of_kind(kind)))
        if kind == Kind.ATTRIBUTE:
            return Entry(kind, pick(ATTRIBUTES), level=pick(range(6)))
        specs = self.book.catalogue.by_kind[kind]
        spec = specs[pick(pick([list(specs), FAVORITES.get(kind, list(specs))]))]
        if kind == Kind.SKILL:
            return Entry(kind, spec.key, self.specialty(spec.key), pick([1, 1, 1, 3, 7]))
        if kind == Kind.TALENT:
            options = (pick(place.options) for place in pick_places(spec))
            picks = (SkillRef(ref.key, ref.specialty or self.specialty(ref.key)) for ref in options)
            return Entry(kind, spec.key, picks=tuple(map(str, picks)))
        detail = pick(self.book.catalogue.detail_choices(spec) or WORDS) if spec.detail else ""
        answers = tuple(pick(question.answers)[0] for question in spec.price_questions)
        level = self.random.randint(1, len(spec.levels))
        return Entry(kind, spec.key, detail, level, answers, note=pick(["", "Since\nchildhood"]))

    def changed(self, held):
        pick = self.random.choice
        level = pick([0, held.level - 1, held.level, held.level + 1, held.level + 1])
        choice = Entry(held.kind, held.key, held.detail, level, held.picks, pick(["", held.note]))
        if held.detail in WORDS and level and self.random.random() < 0.3:
            return replace(choice, was=held.detail, detail=pick(WORDS))
        return choice

    def specialty(self, key):
        skill = self.book.catalogue.skills[key]
        needed = skill.specialty == "required"
        return self.random.choice(skill.specialties or WORDS) if needed else ""

    def choose(self):
        shop = creation.Creation(self.sheet)
        if self.random.random() < 0.05:
            shop = shop.keeping_extra_hitches()
        return shop.choose(
            self.choice([Kind.TALENT]) if self.random.random() < 0.1 else self.choice()
        )

    def buy(self):
        return Levelling(self.sheet).choose(self.choice())

    def grant(self):
        return Granting(self.sheet).choose(replace(self.choice(), reason="For the story"))

    def wish(self):
        return Planning(self.sheet).choose(self.choice())

    def award(self):
        amount, day = self.random.randint(0, 25), date(2025, 3, self.random.randint(1, 31))
        return experience.award_xp(self.book.rules, self.build, amount, reason="A game", dated=day)

    def open_pool(self):
        return set_opening_pool(self.build, self.random.randint(0, 80), reason="Paper")

    def undo(self):
        entry = reversals.undoable_entry(self.build)
        return entry and ENGINE.reversals.undo(self.sheet, entry)

    def reverse(self):
        entry = self.random.choice(ENGINE.reversals.reversible_entries(self.build) or [None])
        return entry and reversals.reverse_entry(self.sheet, entry, reason="A mistake")

    def reveal(self):
        (secret,) = secrets.choose_secret(self.sheet, (), Entry(Kind.HITCH, "enemy", "Okoro"))
        return secrets.reveal_secret(self.sheet, secret)

    def decide(self):
        if not self.build.waiting:
            return None
        entry, roll = self.random.choice(self.build.waiting), self.random.random()
        if roll < 0.2:
            return approval.decline_item(self.build, entry)
        if roll < 0.3 and entry in self.build.history:
            return withdraw_request(self.build, entry)
        judged = roll < 0.6 and approval.staff_may_set_level(self.book, entry)
        return approval.approve_item(self.sheet, entry, level=1 if judged else None)
