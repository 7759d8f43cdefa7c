"""Characters built by name, through the functions that the site calls."""

from dataclasses import replace

from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.game import ENGINE
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.play import checks, training
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.purchases import creation, experience, raising, reversals
from rulesapp.percentile.replay.replaying import typed_draft
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import evaluate
from rulesapp.percentile.wording import describe_entry
from tests.rulesapp.standins import with_ids

ref = built_in().parse
EPEE = "Point swords: Epée"
SCORES = {"INT": 12, "PCN": 14, "PER": 11, "AGL": 12, "STR": 9}
JOANNE = {"Electronics": 3, "Point swords": 2, EPEE: 2, "First aid": [9, 5], "Swim": 3}
HER_CLASS = [69, 15, 83, 11, 58, 61, 14, 84, 55, 41, 77, 47, 86, 23, 61, 12]


def rulebook(**house_rules):
    return Rulebook(built_in(), HouseRules(**house_rules))


class Character:
    def __init__(self, book, build):
        self.book, self.build = book, replace(build, history=with_ids(build.history))
        self.sheet = evaluate(book, self.build)

    @property
    def last(self):
        return self.build.history[-1]

    @property
    def said(self):
        return describe_entry(self.book, self.last)

    @property
    def codes(self):
        return [problem.code for problem in self.sheet.problems]

    def line(self, name):
        return self.sheet.line(ref(name))

    def value(self, name):
        return self.line(name).value.value

    def xp(self, name):
        return self.line(name).xp.total

    def under(self, **rules):
        return Character(rulebook(**rules), self.build)

    def do(self, change, *args, **options):
        return Character(self.book, change(self.sheet, *args, **options))

    def raised(self, name, *dice, number=None, **options):
        return self.do(raising.raise_skill, ref(name), number, dice, **options)

    def take_back(self, name, number):
        return self.do(creation.take_back, ref(name), number)

    def attempt(self, name, *args, **options):
        return prepare_attempt(self.sheet, ref(name), *args, **options)

    def check(self, name, *dice, day=1, calendar="", **options):
        return self.do(
            checks.record_check, self.attempt(name, **options), dice, checks.Day(day, calendar)
        )

    def train(self, name, rolls, *regime):
        return self.do(training.record_training, ref(name), rolls, *regime)

    def bonus(self, name, amount):
        return self.do(experience.award_bonus_xp, amount).do(
            experience.allot_bonus_xp, ref(name), amount
        )

    def undo(self):
        return self.do(ENGINE.reversals.undo, reversals.undoable_entry(self.build))

    def reverse(self, index, **options):
        return self.do(reversals.reverse_entry, self.build.history[index], **options)


def draft(skills=None, scores=None, **rules):
    book, skills = rulebook(**rules), {ref(name): n for name, n in (skills or {}).items()}
    return Character(book, typed_draft(book, SCORES | (scores or {}), ["English"], skills))


def veteran(skills=JOANNE, scores=None, **rules):
    return draft(skills, scores, **rules).do(creation.finish_creation)
