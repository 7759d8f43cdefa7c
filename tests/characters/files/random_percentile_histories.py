"""Seeded percentile characters that do everything there is to do, while their rules change."""

from contextlib import suppress
from datetime import date
from random import Random

from rulesapp.engine import waivers
from rulesapp.engine.experience import set_opening_pool
from rulesapp.engine.problems import Refused
from rulesapp.homebrew.checking import checked_homebrew
from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.game import ENGINE
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.play import checks
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.play.training import record_training
from rulesapp.percentile.purchases import creation, experience, refunds, reversals
from rulesapp.percentile.purchases.raising import raise_skill
from rulesapp.percentile.purchases.waivable import waivable_rules
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import ATTRIBUTES, Difficulty, Regime, SkillRef
from tests.rulesapp.percentile.characters import EPEE, Character, ref

JUGGLING = {"name": "Juggling", "summary": "Keeps things up.", "attributes": ["AGL"], "cost": 1}
NAMES = ["Hide", "Library usage", "Point swords", EPEE, "Language: Welsh", "Vehicle: Car"]
REFS = [
    *map(ref, [*NAMES, "Zero-G maneuvering", "Pistols: 林's (old) gun"]),
    SkillRef("x-juggling"),
]


class RandomCharacter:
    def __init__(self, seed):
        self.random = Random(seed)
        book = self.some_rules()
        self.c = Character(book, creation.blank_build(book))

    def sheets_by_stage(self):
        """As a draft, when creation ends, and twice in play."""
        self.make_moves(
            30, [self.draft_a_raise] * 3 + [self.change_the_draft, self.waive, self.award]
        )
        yield self.c.sheet
        while self.c.sheet.problems:
            self.mend()
        self.do(creation.finish_creation)
        yield self.c.sheet
        doings = [self.check, self.check, self.train, self.award, self.move, self.take_back]
        for _ in range(2):
            self.make_moves(60, [*doings, self.buy, self.buy] * 3 + [self.change_rules, self.waive])
            yield self.c.sheet

    def make_moves(self, steps, doings):
        for _ in range(steps):
            with suppress(Refused):
                self.pick(doings)()

    def pick(self, options):
        return self.random.choice(list(options))

    def roll(self, dice):
        faces = [self.random.randint(1, dice.sides) for _ in range(dice.count)] if dice else []
        return self.pick([faces, faces and [sum(faces)]])

    def do(self, change, *args, **options):
        self.c = self.c.do(change, *args, **options)

    def some_rules(self):
        rules = HouseRules(
            initial_xp=self.pick([40, 100]),
            attribute_range=self.pick([(3, 18), (8, 14)]),
            difficulty=self.pick([(200, 150, 100, 60, 30), (120, 110, 90, 50, 1), (9, 8, 7, 6, 5)]),
            weapon_base_counts=self.pick([True, True, False]),
        )
        skills = {
            "x-juggling": JUGGLING | {"withdrawn": self.random.random() < 0.2},
            "hide": self.pick([{}, {}, {"cost": 3}, {"base": 90}, {"name": "Lurk"}]),
        }
        homebrew = checked_homebrew(built_in(), {"skill": skills})
        return Rulebook(built_in().with_homebrew(homebrew), rules)

    def change_rules(self):
        self.c = Character(self.some_rules(), self.c.build)
        for due in refunds.refunds_due(self.c.sheet):
            self.do(refunds.add_refund, due.entry, due.amount)

    def draft_a_raise(self):
        skill = self.pick(REFS)
        dice = self.pick([self.c.sheet.line(skill).next_raise.dice, None])
        self.do(raise_skill, skill, None, self.roll(dice))

    def change_the_draft(self):
        name, skill = self.pick(ATTRIBUTES), self.pick(REFS)
        match self.random.randrange(5):
            case 0:
                self.do(creation.take_back, skill, self.random.randint(1, 2))
            case 1:
                self.do(creation.set_attribute, name, self.random.randint(2, 22))
            case 2:
                self.do(creation.roll_attribute, name, self.roll(creation.ATTRIBUTE_DICE))
            case 3:
                self.do(creation.set_native, self.pick(["Welsh", "English"]))
            case 4:
                pool = self.pick([0, 20, 300])
                self.do(lambda sheet: set_opening_pool(sheet.build, pool, reason="On paper"))

    def mend(self):
        subject = self.c.sheet.problems[0].subject
        if subject in ATTRIBUTES:
            self.do(creation.set_attribute, subject, 10)
        else:
            self.do(creation.take_back, subject if subject in REFS else self.pick(REFS), 1)

    def check(self):
        sheet, skill = self.c.sheet, self.pick(REFS)
        way = self.pick([chance.way for chance in sheet.chances(skill)] or [None])
        options = {"way": way, "ease": self.pick([0, 0, 1]), "zero_g": self.pick([False, True])}
        tried = prepare_attempt(sheet, skill, self.pick(Difficulty), **options)
        dice = [self.pick([1, 4, 9, 30, 50, 97, 100])]
        while die := tried.next_die(dice):
            dice += self.roll(die)
        day = checks.Day(self.random.randint(1, 4), self.pick(["", "1a2b3c4d"]))
        if self.random.random() < 0.2:
            self.do(checks.reveal_check, checks.unseen_check(sheet, tried, dice, day))
        else:
            self.do(checks.record_check, tried, dice, day)

    def train(self):
        rolls = self.random.sample(range(1, 40), self.pick([1, 6]))
        self.do(record_training, self.pick(REFS), rolls, self.pick(Regime))

    def award(self):
        remarks = self.pick([{}, {"reason": "The siege", "dated": date(2025, 3, 29)}])
        self.do(experience.award_bonus_xp, self.random.randint(0, 6), **remarks)

    def move(self):
        if self.random.random() < 0.6:
            self.do(experience.allot_bonus_xp, self.pick(REFS), self.random.randint(1, 4))
        else:
            self.do(experience.convert_to_group, ref(EPEE), self.random.randint(1, 2))

    def buy(self):
        able = [skill for skill in REFS if not self.c.sheet.line(skill).next_raise.lock]
        skill = self.pick(able or REFS)
        dice = self.roll(self.c.sheet.line(skill).next_raise.dice)
        self.do(raise_skill, skill, None, dice, spare_training=self.random.random() < 0.2)

    def take_back(self):
        build = self.c.build
        if entry := reversals.undoable_entry(build):
            self.do(ENGINE.reversals.undo, entry)
        elif entries := ENGINE.reversals.reversible_entries(build)[-5:]:
            options = {"reason": "A slip", "free_dice": self.pick([False, True])}
            self.do(reversals.reverse_entry, self.pick(entries), **options)

    def waive(self):
        ours = ("INT", "PCN", "hide", "x-juggling")
        rule = self.pick(r for r in waivable_rules(self.c.book) if r.id.endswith(ours))
        if held := [
            entry for entry in waivers.waivers_in_force(self.c.build) if entry.detail == rule.id
        ]:
            self.do(lambda sheet: waivers.end_waivers(sheet.build, held, reason="Enough"))
        else:
            self.do(lambda sheet: waivers.add_waiver(sheet.build, rule, reason="A gift"))
