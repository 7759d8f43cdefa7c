import pytest

from rulesapp.percentile.purchases import creation
from rulesapp.percentile.purchases.raising import forecast_cost
from tests.rulesapp.percentile.characters import (
    EPEE,
    JOANNE,
    Character,
    draft,
    ref,
    rulebook,
    veteran,
)
from tests.rulesapp.standins import refused


def test_a_blank_draft_is_legal_and_asks_for_a_native_language():
    sheet = Character(rulebook(), creation.blank_build(rulebook())).sheet
    assert (sheet.problems, sheet.initial.left, len(sheet.skills)) == ([], 100, 40)
    assert [warning.code for warning in sheet.warnings] == ["no-native-language"]


def test_expected_values_from_0_run_to_100_and_stop():
    character = draft({"Electronics": 24})
    values = [each.after for each in character.line("Electronics").bought]
    assert values[:9] == [8, 16, 24, 32, 38, 44, 50, 55, 60]
    assert values[-4:] == [94, 96, 97, 98]
    with refused("level-range", "goes no higher"):
        character.raised("Electronics").raised("Electronics").raised("Electronics")


def test_joannes_epee_is_60():
    line = draft(JOANNE).line(EPEE)
    assert (line.total.value, line.total.reasons) == (60, "Point swords 30 + Epée 30")
    assert (line.cost, line.value.reasons) == (2, "PCN 14 + creation 16")


def test_a_house_rule_starts_weapons_at_0():
    assert draft(JOANNE, weapon_base_counts=False).line(EPEE).total.value == 46


def test_group_and_weapon_may_pass_100():
    assert draft({"Point swords": 8, EPEE: 8}).line(EPEE).total.value == 126


def test_a_knowledge_raise_is_priced_by_the_present_level():
    character = draft({"Swim": 5, "Language: English": 2, "Computer usage": 1})
    prices = {r.key: [each.price for each in made] for r, made in character.sheet.bought.items()}
    assert prices == {"swim": [2, 2, 4, 4, 6], "language": [8, 12], "computer-usage": [1]}
    assert character.line("Language: English").meaning.name == "Language 5"
    with refused("level-range"):
        character.raised("Swim")
    with refused("level-range", "without dice"):
        character.raised("Library usage", 1)


def test_the_budget_holds_and_taking_back_is_always_allowed():
    with refused("xp-overspent", "costs 2 xp, and you have 1 left"):
        draft({"Electronics": 1}, initial_xp=3).raised("Electronics")
    over = draft({"Electronics": 4}, initial_xp=3)
    assert over.take_back("Electronics", 4).codes == ["xp-overspent"]
    assert over.take_back("Electronics", 2).codes == []
    with refused("xp-overspent"):
        over.do(creation.finish_creation)


def test_a_raise_names_its_number_and_its_price():
    once = draft().raised("Electronics", 7, number=1, quoted=2)
    assert once.raised("Electronics", 12, number=1).build == once.build
    with refused("level-range", "is number 2"):
        once.raised("Electronics", number=3)
    with refused("price-changed", "now 2 xp"):
        once.raised("Electronics", quoted=1)


@pytest.mark.parametrize("dice", [(13,), (2,), (0,), (5, 1, 1), (2, 2)])
def test_an_impossible_die_is_refused(dice):
    with refused("level-range", "3D4 gives"):
        draft().raised("Electronics", *dice)


@pytest.mark.parametrize("again", [(), (12,)])
def test_a_roll_outlives_taking_it_back(again):
    back = draft().raised("Electronics", 1, 1, 2).take_back("Electronics", 1)
    offer = back.line("Electronics").next_raise
    assert (back.sheet.initial.left, offer.kept, offer.dice) == (100, (1, 1, 2), None)
    assert back.raised("Electronics", *again).value("Electronics") == 4
    in_play = back.do(creation.finish_creation).bonus("Electronics", 2)
    assert in_play.raised("Electronics", *again).value("Electronics") == 4


def test_dice_that_no_longer_fit_are_listed_and_can_be_mended():
    before = draft().raised("Hide", 9).raised("Hide", 12)
    moved = before.do(creation.set_attribute, "PCN", 18)
    (problem,) = moved.sheet.problems
    assert problem.message == (
        "Hide, raise 2: it was rolled on 3D4, but from 27% the increment is D10."
    )
    assert moved.line("Hide").next_raise.lock == problem
    assert moved.do(creation.set_attribute, "PCN", 14).build == before.build
    mended = moved.take_back("Hide", 2).raised("Hide", 10)
    assert (mended.codes, mended.value("Hide")) == ([], 37)
    back = mended.take_back("Hide", 2).do(creation.set_attribute, "PCN", 14)
    assert back.line("Hide").next_raise.kept == (12,)


def test_an_attribute_is_typed_within_the_range_or_rolled_once():
    with refused("level-range", "from 3 to 18"):
        draft().do(creation.set_attribute, "INT", 19)
    with refused("level-range", "3D6"):
        draft().do(creation.roll_attribute, "INT", [7, 1, 1])
    with refused("unknown"):
        draft().do(creation.set_attribute, "Luck", 9)
    assert str(creation.attribute_dice(draft().sheet, "INT")) == "3D6"
    typed_over = draft().do(creation.roll_attribute, "INT", [1, 2, 3])
    typed_over = typed_over.do(creation.set_attribute, "INT", 15)
    assert creation.attribute_dice(typed_over.sheet, "INT") is None
    assert typed_over.do(creation.roll_attribute, "INT", [6, 6, 6]).sheet.attributes["INT"] == 6


def test_a_roll_outside_a_narrower_range_moves_to_its_edge():
    rolled = draft(attribute_range=(8, 16)).do(creation.roll_attribute, "STR", [1, 1, 1])
    assert rolled.sheet.attributes["STR"] == 8


def test_a_native_language_is_free_at_3():
    both = draft().do(creation.set_native, "swedish").do(creation.set_native, "SWEDISH")
    assert both.sheet.native_languages == ["English", "Swedish"]
    assert (both.value("Language: Swedish"), both.sheet.initial.spent) == (3, 0)
    assert both.do(creation.set_native, "Swedish", native=False).build == draft().build


def test_a_language_is_not_made_native_into_a_problem():
    with refused("level-range"):
        draft({"Language: Welsh": 3}).do(creation.set_native, "Welsh")
    with refused("xp-overspent", "4 xp more"):
        draft({"Language: Welsh": 1}, initial_xp=5).do(creation.set_native, "Welsh")


def test_finishing_fixes_the_account_and_closes_the_draft():
    later = veteran().under(initial_xp=10, attribute_range=(10, 18))
    assert (later.sheet.initial.given, later.sheet.initial.left, later.codes) == (100, 72, [])
    assert [notice.subject for notice in later.sheet.notices] == ["STR"]
    with refused("finished"):
        later.take_back("Swim", 1)
    with refused("xp-overspent"):
        later.raised("Swim")
    assert creation.as_draft(later.book, later.build) == draft(JOANNE).build


def test_what_a_target_would_cost():
    sheet = draft({"Electronics": 4}).sheet
    assert str(forecast_cost(sheet, ref("Electronics"), 60)) == "60% is about 5 raises, 10 xp"
    assert str(forecast_cost(sheet, ref("Electronics"), 30)) == "30% is already reached"
    assert str(forecast_cost(sheet, ref("Swim"), 3)) == "Level 3 is 3 raises, 8 xp"
    assert forecast_cost(sheet, ref("Electronics"), 61).past_training
    with refused("level-range"):
        forecast_cost(sheet, ref("Electronics"), 101)


@pytest.mark.parametrize(("span", "score"), [((12, 20), 12), ((1, 6), 6)])
def test_a_blank_sheet_is_within_the_campaigns_range(span, score):
    book = rulebook(attribute_range=span)
    blank = Character(book, creation.blank_build(book))
    assert (set(blank.sheet.attributes.values()), blank.codes) == ({score}, [])


def test_a_third_native_language_is_warned_of_and_an_eleventh_refused():
    c = draft().do(creation.set_native, "French")
    assert c.sheet.warnings == []
    c = c.do(creation.set_native, "German")
    assert ([each.code for each in c.sheet.warnings], c.codes) == (["many-native-languages"], [])
    for number in range(7):
        c = c.do(creation.set_native, f"Dialect {number}")
    with refused("level-range", "10 native languages at most"):
        c.do(creation.set_native, "Swedish")
