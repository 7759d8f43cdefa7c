import pytest

from rulesapp.percentile.game import ENGINE
from rulesapp.percentile.play.training import plan_course, training_dice
from rulesapp.percentile.purchases import experience, reversals
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.terms import Regime
from tests.rulesapp.percentile.characters import EPEE, HER_CLASS, ref, veteran
from tests.rulesapp.standins import refused


def test_joannes_class_ends_at_37_with_1_xp():
    trained = veteran().train("Electronics", HER_CLASS)
    assert (trained.xp("Electronics"), len(training_dice(8))) == (5, len(HER_CLASS))
    assert "in a class for 8 weeks at 24%, rolling 69, 15, 83," in trained.said
    once = trained.raised("Electronics", 2, 1, 4)
    assert once.said == "Raised Electronics from 24% to 31%, rolling 2 + 1 + 4 = 7 on 3D4"
    assert str(once.line("Electronics").next_raise.dice) == "D10"
    twice = once.raised("Electronics", 6)
    assert (twice.value("Electronics"), twice.xp("Electronics")) == (37, 1)
    with refused("xp-overspent", "costs 2 xp, and it has 1"):
        twice.raised("Electronics", 6)


@pytest.mark.parametrize(
    ("name", "chances"),
    [
        ("Electronics", [14, 24, 36]),
        ("Demolition", [7, 12, 18]),
        ("Swim", [29, 48, 72]),
        (EPEE, [18, 30, 45]),
    ],
)
def test_training_alone_in_a_class_and_with_a_coach(name, chances):
    assert [plan_course(veteran().sheet, ref(name), each).chance for each in Regime] == chances


def test_training_has_no_perfects_and_fails_from_95():
    character = veteran(scores={"AGL": 18}).train("Swim", [1, 94, 95, 100], Regime.COACH)
    assert character.line("Swim").xp == Purse(training=2)
    with refused("level-range", "101"):
        character.train("Swim", [5, 101])
    with refused("level-range"):
        training_dice(0)


def test_a_raise_in_play_needs_its_roll_below_96():
    with refused("roll-missing", "3D4"):
        veteran().bonus("Electronics", 2).raised("Electronics")
    master = veteran({"Electronics": 22}).bonus("Electronics", 4)
    assert master.raised("Electronics").raised("Electronics", 1).value("Electronics") == 98


def test_the_training_limit_clamps_only_what_training_paid_for():
    character = veteran({"Electronics": 8}).train("Electronics", [9] * 4)
    clamped = character.raised("Electronics", 8)
    assert clamped.said.endswith("to 60%, rolling 8 on D8 and stopping at the training limit")
    assert plan_course(clamped.sheet, ref("Electronics")).warning
    with refused("level-range", "no higher than 60%"):
        clamped.raised("Electronics", 8)
    beyond = clamped.check("Electronics", 9).bonus("Electronics", 1).raised("Electronics", 8)
    assert (beyond.value("Electronics"), beyond.line("Electronics").xp) == (68, Purse(training=2))
    spared = character.bonus("Electronics", 2).raised("Electronics", 8, spare_training=True)
    assert spared.value("Electronics") == 63


def test_knowledge_rises_by_training_and_bonus_xp_whatever_the_attribute():
    character = veteran(scores={"AGL": 3}).train("Swim", [9] * 7).bonus("Swim", 3)
    character = character.raised("Swim").raised("Swim")
    assert (character.said, character.xp("Swim")) == ("Raised Swim from level 4 to level 5", 0)


def test_bonus_xp_is_held_until_put_on_a_skill():
    character = (
        veteran()
        .do(experience.award_bonus_xp, 3)
        .do(experience.allot_bonus_xp, ref("Language: Welsh"), 2)
    )
    assert (character.sheet.bonus_xp, character.line("Language: Welsh").xp) == (1, Purse(bonus=2))
    with refused("xp-overspent", "you have 1"):
        character.do(experience.allot_bonus_xp, ref("Hide"), 2)
    with refused("level-range"):
        character.do(experience.allot_bonus_xp, ref("Hide"), -1)
    with refused("xp-overspent"):
        character.do(experience.award_bonus_xp, -1)


def test_one_award_gives_1000_xp_at_most():
    assert veteran().do(experience.award_bonus_xp, 1000).sheet.bonus_xp == 1000
    with refused("level-range", "1000 xp at most"):
        veteran().do(experience.award_bonus_xp, 1001)


def test_the_guide_lines_only_warn():
    assert experience.award_warnings({"Jo": 3, "Al": 3}) == []
    one, table = experience.award_warnings({"Jo": 4, "Al": 3})
    assert ("Jo gets 4" in one.message, "makes 7" in table.message) == (True, True)
    assert veteran().do(experience.award_bonus_xp, 9).sheet.bonus_xp == 9


def test_conversion_is_two_for_one_one_way_and_keeps_training_xp_as_such():
    character = veteran().train(EPEE, [9]).check(EPEE, 1, 1, 3)
    assert experience.convertible_xp(character.sheet, ref(EPEE)) == 2
    converted = character.do(experience.convert_to_group, ref(EPEE), 2)
    assert (converted.xp(EPEE), converted.line("Point swords").xp) == (1, Purse(1, 1, 0))
    with refused("xp-overspent"):
        converted.do(experience.convert_to_group, ref(EPEE))
    with refused("prerequisite"):
        converted.do(experience.convert_to_group, ref("Point swords"))
    undone = converted.undo()
    assert (undone.line(EPEE).xp, undone.xp("Point swords")) == (Purse(1, 4, 0), 0)


def test_a_raise_sent_twice_is_charged_once():
    once = veteran().train("Electronics", HER_CLASS).raised("Electronics", 7, number=4)
    assert once.raised("Electronics", 9, number=4).build == once.build


def test_undoing_a_raise_gives_back_the_xp_and_keeps_the_roll():
    undone = veteran().train("Electronics", HER_CLASS).raised("Electronics", 3).undo()
    assert (undone.value("Electronics"), undone.line("Electronics").xp) == (24, Purse(training=5))
    assert undone.said == "Undid Electronics, raise 4; its roll of 3 is kept"
    again = undone.raised("Electronics", 12)
    assert again.value("Electronics") == 27
    assert again.reverse(-1).raised("Electronics", 12).value("Electronics") == 27
    assert again.reverse(-1, free_dice=True).raised("Electronics", 12).value("Electronics") == 36


def test_a_player_undoes_purchases_in_turn_and_never_dice():
    character = veteran().bonus("Hide", 1).raised("Hide", 7)
    back = character.undo().undo()
    assert (back.sheet.bonus_xp, back.xp("Hide"), reversals.undoable_entry(back.build)) == (
        1,
        0,
        None,
    )
    for later in (character.check("Hide", 99, 99), character.train("Hide", [99, 99])):
        with refused("not-latest"):
            later.do(ENGINE.reversals.undo, later.last)
        with refused("not-latest"):
            later.do(ENGINE.reversals.undo, character.last)


def test_staff_reverse_what_depends_on_an_entry_first():
    character = veteran().bonus("Hide", 2).raised("Hide", 7).raised("Hide", 8)
    with refused("xp-overspent", "“Put 2 bonus xp on Hide”"):
        character.reverse(0)
    with refused("xp-overspent", "Raised Hide from 14% to 21%"):
        character.reverse(1)
    with refused("depended-on", "Raised Hide from 21% to 29%"):
        character.reverse(3)
    cleared = character.reverse(4).reverse(3).reverse(1).reverse(0)
    assert (cleared.build.standing, cleared.value("Hide"), cleared.sheet.bonus_xp) == ((), 14, 0)
    with refused("settled"):
        cleared.reverse(0)


def test_spent_training_xp_is_not_covered_by_xp_of_another_kind():
    with refused("xp-overspent"):
        veteran().train("Hide", [9]).raised("Hide", 7).check("Hide", 9).reverse(0)


def test_reversing_a_check_frees_the_days_xp():
    assert veteran().check("Hide", 9).reverse(0).check("Hide", 9).xp("Hide") == 1
