"""Characters built by name through the real shops.

A choice is written as a name, then an optional detail and level: "Dodge 3", "Guns: Pistol 2",
"Contacts: A clerk", "Curious 0".
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.experience import set_opening_pool
from rulesapp.engine.undoing import withdraw_request
from rulesapp.engine.waivers import add_waiver
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.game import ENGINE
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases import approval, creation, reversals
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import Granting, Levelling
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import experience, secrets
from rulesapp.jidian.sheet.holdings import skill_ref
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.jidian.terms import ATTRIBUTES, Kind
from tests.rulesapp.standins import with_ids


def rulebook(*, reviewed=False, **house_rules):
    return Rulebook(built_in(), HouseRules(**house_rules), reviewed)


BOOK = rulebook()


def parse_entry(text, *picks, **fields):
    if isinstance(text, Entry):
        return text
    name, detail, level = re.fullmatch(r"([^:]+?)(?:: (.+?))?(?: (-?\d+))?", text).groups()
    level = int(level or 1)
    if name in ATTRIBUTES:
        return Entry(Kind.ATTRIBUTE, name, level=level)
    kinds = (Kind.SKILL, Kind.BOON, Kind.HITCH, Kind.TALENT)
    ((kind, key),) = [(k, found.key) for k in kinds if (found := BOOK.catalogue.find(k, name))]
    picks = tuple(str(skill_ref(parse_entry(pick))) for pick in picks)
    return Entry(kind, key, BOOK.spelled(kind, key, detail or ""), level, picks, **fields)


@dataclass(frozen=True)
class Character:
    book: Rulebook
    build: Build
    hidden: tuple = ()

    @cached_property
    def sheet(self):
        return evaluate(self.book, self.build)

    @property
    def last(self):
        return self.build.history[-1]

    @property
    def codes(self):
        return [problem.code for problem in self.sheet.problems]

    def level(self, name):
        return self.sheet.held.level(self.book.slot(parse_entry(name)))

    def line(self, skill):
        return self.sheet.rolls.line(skill_ref(parse_entry(skill)))

    def total(self, skill):
        total = self.line(skill).total
        return None if total is None else total.value

    def stat(self, name):
        return getattr(self.sheet.stats, name).value

    def entry(self, name):
        """The latest entry about this thing, unless given a stored one."""
        if parse_entry(name).id:
            return name
        slot = self.book.slot(parse_entry(name))
        entries = self.build.creation + self.build.history
        return next(entry for entry in reversed(entries) if self.book.slot(entry) == slot)

    def saved(self, build):
        parts = {name: with_ids(getattr(build, name)) for name in ("creation", "history", "wishes")}
        return replace(self, build=replace(build, **parts))

    def under(self, **rules):
        return replace(self, book=rulebook(**{"reviewed": self.book.reviewed, **rules}))

    def brewed(self, **homebrew):
        catalogue = self.book.catalogue.with_homebrew(homebrew)
        return replace(self, book=replace(self.book, catalogue=catalogue))

    def waive(self, rule_id):
        (rule,) = [rule for rule in ENGINE.waivable_rules(self.sheet) if rule.id == rule_id]
        return self.saved(add_waiver(self.build, rule, reason="For the plot"))

    def refund(self):
        character = self
        for due in ENGINE.refunds.refunds_due(self.sheet):
            character = character.saved(
                ENGINE.refunds.add_refund(character.sheet, due.entry, due.amount)
            )
        return character

    def shopping(self, shop, choices):
        character = self
        for each in choices:
            character = character.saved(shop(character.sheet).choose(parse_entry(each)))
        return character

    def take(self, *choices):
        return self.shopping(Creation, choices)

    def swap(self, text):
        return self.shopping(
            lambda sheet: Creation(sheet).without_family_of(parse_entry(text)), [text]
        )

    def take_for_the_story(self, *choices):
        return self.shopping(lambda sheet: Creation(sheet).keeping_extra_hitches(), choices)

    def buy(self, *choices):
        return self.shopping(Levelling, choices)

    def grant(self, *choices):
        return self.shopping(Granting, choices)

    def wish(self, *choices):
        return self.shopping(Planning, choices)

    def finish(self):
        return self.saved(creation.finish_creation(self.sheet))

    def award(self, amount):
        return self.saved(experience.award_xp(self.book.rules, self.build, amount))

    def opening_pool(self, amount):
        return self.saved(set_opening_pool(self.build, amount))

    def approve(self, name, **options):
        return self.saved(approval.approve_item(self.sheet, self.entry(name), **options))

    def decline(self, name):
        return self.saved(approval.decline_item(self.build, self.entry(name)))

    def withdraw(self, name):
        return self.saved(withdraw_request(self.build, self.entry(name)))

    def undo(self, entry=None):
        entry = entry or reversals.undoable_entry(self.build, self.book)
        return self.saved(ENGINE.reversals.undo(self.sheet, entry))

    def reverse(self, entry):
        return self.saved(reversals.reverse_entry(self.sheet, entry))

    def hide(self, *choices):
        hidden = self.hidden
        for each in choices:
            hidden = with_ids(secrets.choose_secret(self.sheet, hidden, parse_entry(each)))
        return replace(self, hidden=hidden)

    def reveal(self, name):
        (secret,) = [entry for entry in self.hidden if entry.key == parse_entry(name).key]
        revealed = self.saved(secrets.reveal_secret(self.sheet, secret))
        return replace(revealed, hidden=tuple(e for e in self.hidden if e != secret))


def draft(*choices, **rules):
    return Character(rulebook(**rules), Build()).saved(creation.blank_build()).take(*choices)


def unchecked_draft(*choices):
    """A draft that no shop has checked, as a file may hold."""
    blank = creation.blank_build()
    return Character(BOOK, blank).saved(Build(blank.creation + tuple(map(parse_entry, choices))))


def veteran(*choices, xp=30, reviewed=False, **rules):
    """Finished, with XP to spend."""
    return draft(*choices, **rules).finish().award(xp).under(reviewed=reviewed, **rules)
