import pytest

from rulesapp.engine.carried import CarriedSheet, CarriedTrait
from rulesapp.engine.problems import Refused
from rulesapp.percentile.carried import take_as_it_stands
from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import evaluate
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef

BOOK = Rulebook(built_in(), HouseRules(initial_xp=0))
SCORES = dict.fromkeys(ATTRIBUTES, 12)
ELECTRONICS = SkillRef("electronics")


def take(key, value, detail=""):
    return take_as_it_stands(
        BOOK, CarriedSheet(SCORES, (CarriedTrait("skill", key, detail, value),))
    )


def fewest_raises(goal):
    values = {BOOK.base(ELECTRONICS, SCORES, native=False).value}
    raises = 0
    while max(values) < goal:
        raises += 1
        dice = {value: built_in().increment(value).dice for value in values}
        values = {value + gain for value, d in dice.items() for gain in range(d.low, d.high + 1)}
    return raises


def test_every_value_stands_and_costs_the_fewest_raises_that_any_dice_could_need():
    for value in range(101):
        taken = take("electronics", value)
        assert evaluate(BOOK, taken.build).line(ELECTRONICS).value.value == value
        assert taken.audit.least_xp == fewest_raises(value) * BOOK.cost(ELECTRONICS)


@pytest.mark.parametrize(
    ("key", "value", "detail", "shown", "code"),
    [
        ("language", 7, "Dutch", "Language: Dutch", "level-range"),
        ("language", 2, "", "Language: Unnamed", "detail-missing"),
        ("point-swords", 1, "", "Point swords", "level-range"),
        ("electronics", 40, "Radios", "Electronics", "specialty-missing"),
    ],
)
def test_a_broken_rule_is_one_notice_and_the_value_stands(key, value, detail, shown, code):
    taken = take(key, value, detail)
    values = {line.name: line.value.value for line in evaluate(BOOK, taken.build).skills}
    assert [problem.code for problem in taken.audit.broken_rules] == [code]
    assert values[shown] == value


def test_it_needs_every_attribute():
    with pytest.raises(Refused, match="give PCN, PER, AGL and STR"):
        take_as_it_stands(BOOK, CarriedSheet({"INT": 9}))
