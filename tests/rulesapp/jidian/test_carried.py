"""The least XP that a sheet costs, against every creation that the engine itself accepts."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.carried import CarriedSheet, CarriedTrait
from rulesapp.jidian.carried.taking import take_as_it_stands
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.creation import KEEP_EXTRA_HITCHES, as_draft
from rulesapp.jidian.purchases.levelling import xp_price
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.jidian.terms import ATTRIBUTES, Kind


def trait(kind, name, level=1, detail="", picks=()):
    return CarriedTrait(kind, built_in().find(kind, name).key, detail, level, picks)


def take(*traits, attributes=None, rules=None, **rest):
    book = Rulebook(built_in(), HouseRules(**rules or {}))
    attributes = dict.fromkeys(ATTRIBUTES, 2) | (attributes or {})
    return book, take_as_it_stands(book, CarriedSheet(attributes, traits, **rest))


# The things in one list depend on each other.
KNOTS = [
    [trait("skill", "Computer Operations", 2), trait("skill", "Computer Hacking", 2)],
    [trait("skill", "Languages", 3, "Chinese")],
    [trait("skill", "Dodge", 3)],
    [trait("boon", "Military Rank", 2), trait("boon", "Alternate Identity", 1, "Lee")],
    [trait("boon", "Toughness", 2)],
    [trait("boon", "Big Damn Hero")],
]
FIXED = [
    trait("hitch", "Curious"),
    trait("hitch", "Amnesia"),
    trait("talent", "Natural Healer", picks=("surgery",)),
]


def starts_for(entry):
    if entry.kind in (Kind.HITCH, Kind.TALENT):
        return [entry]
    lesser = [Entry(Kind.BOON, "big-hero")] if entry.key == "big-damn-hero" else []
    return [None, *lesser, *(replace(entry, level=n + 1, paid=None) for n in range(entry.level))]


def xp_from(sheet, goals):
    held = sheet.held
    return sum(
        xp_price(held, goal) for goal in goals if held.level(sheet.book.slot(goal)) < goal.level
    )


def least_by_brute_force(book, goals):
    drafts = (
        evaluate(book, Build((*filter(None, starts), KEEP_EXTRA_HITCHES)))
        for starts in product(*map(starts_for, goals))
    )
    return min(xp_from(sheet, goals) for sheet in drafts if sheet.cp.left >= 0 and sheet.legal)


@pytest.mark.parametrize("seed", range(40))
def test_the_least_xp_is_that_of_the_best_legal_creation(seed):
    random = Random(seed)
    prices = {
        name: tuple(random.randint(0, 6) for _ in range(5))
        for name in ("attribute_cp", "attribute_xp", "skill_cp", "skill_xp")
    }
    rules = prices | {
        "starting_cp": random.randint(8, 20),
        "hitch_cap": random.randint(0, 9),
        "xp_per_cp": random.randint(1, 3),
    }
    traits = [each for knot in random.sample(KNOTS, 2) for each in knot] + random.sample(FIXED, 1)
    attributes = dict.fromkeys(ATTRIBUTES, 0) | {"Smarts": random.randint(1, 2), "Agility": 1}
    book, taken = take(*traits, attributes=attributes, rules=rules)
    goals = taken.build.creation

    assert taken.audit.broken_rules == ()
    assert taken.audit.least_xp == least_by_brute_force(book, goals)
    draft = evaluate(book, as_draft(book, taken.build))
    assert draft.problems == []
    assert xp_from(draft, goals) == taken.audit.least_xp


def test_xp_goes_on_what_it_buys_most_cheaply():
    # This is 110 CP. The boon costs 5 XP, and so does each attribute's first level, but no more.
    attributes = dict.fromkeys(ATTRIBUTES, 4)
    _, taken = take(trait("boon", "Big Hero"), trait("skill", "Dodge", 5), attributes=attributes)
    assert taken.audit.least_xp == 5 + (1 + 2 + 3 + 4 + 5)


def test_the_audit_says_how_much_the_file_leaves_unexplained():
    attributes = dict.fromkeys(ATTRIBUTES, 4)
    _, taken = take(trait("skill", "Dodge", 3), attributes=attributes, unspent_xp=4, earned_xp=7)
    assert taken.audit.xp_in_words("XP") == (
        "Costs at least 6 XP beyond creation, with 4 unspent. "
        "The file says 7 earned, which is 3 too few."
    )


@pytest.mark.parametrize(
    ("traits", "rest", "code"),
    [
        ([trait("skill", "Dodge", 7)], {}, "level-range"),
        ([trait("skill", "Guns", 2)], {}, "specialty-missing"),
        ([trait("skill", "Computer Hacking")], {}, "prerequisite"),
        ([trait("skill", "Dodge", 2), trait("skill", "Dodge", 1)], {}, "duplicate"),
        ([trait("skill", "Dodge")], {"attributes": {"Agility": 0}}, "attribute-zero"),
        ([trait("boon", "Contacts")], {}, "detail-missing"),
        ([trait("boon", "Big Hero"), trait("boon", "Big Damn Hero")], {}, "exclusive"),
        ([trait("talent", "Natural Healer")], {}, "talent-picks"),
        (FIXED[2:], {"rules": {"starting_cp": 1}}, "talent-after-creation"),
        ([], {"unspent_xp": 31}, "xp-cap"),
        ([], {"secret_hitches": (trait("hitch", "Curious"),)}, "hitch-cap"),
    ],
)
def test_a_broken_rule_is_one_notice_and_the_trait_stands(traits, rest, code):
    book, taken = take(*traits, **rest)
    sheet = evaluate(book, taken.build)
    assert [problem.code for problem in taken.audit.broken_rules] == [code]
    assert (sheet.problems, sheet.cp.left) == ([], 0)
    for each in traits[:1]:
        assert sheet.held.level((each.kind, each.key, "")) == each.level


def test_a_language_may_be_lower_than_the_smarts_that_was_raised_since():
    book, taken = take(trait("skill", "Languages", 2, "chinese"), attributes={"Smarts": 4})
    levels = {line.name: line.level for line in evaluate(book, taken.build).skills}
    assert levels == {"Languages: Chinese": 2, "Languages: English": 4}


def test_a_hitch_that_is_held_twice_pays_for_creation_once():
    twice = [trait("hitch", "Code of Honor", detail=detail) for detail in ("Pirates", "Doctors")]
    book, taken = take(*twice, trait("skill", "Dodge", 5), rules={"starting_cp": 50})
    assert evaluate(book, as_draft(book, taken.build)).problems == []


def test_a_draft_leaves_out_what_its_rules_do_not_have():
    book, taken = take()
    build = replace(taken.build, creation=(*taken.build.creation, Entry(Kind.BOON, "x-jetpack")))
    assert as_draft(book, build) == as_draft(book, taken.build)
