"""Withdrawn skills, exceptions and refunds."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from rulesapp.engine import waivers
from rulesapp.percentile.game import ENGINE
from rulesapp.percentile.purchases import creation
from rulesapp.percentile.wording import describe_entry
from tests.rulesapp.percentile.characters import HER_CLASS, Character, draft, rulebook, veteran
from tests.rulesapp.standins import refused

WITHDRAWN = {"withdrawn": True}


def brewed(character, rules=None, **skills):
    book = rulebook(**rules or {})
    catalogue = book.catalogue.with_homebrew({"skill": skills})
    return Character(replace(book, catalogue=catalogue), character.build)


def waived(character, rule_id):
    (rule,) = [rule for rule in ENGINE.waivable_rules(character.sheet) if rule.id == rule_id]
    return Character(
        character.book, waivers.add_waiver(character.build, rule, reason="For the plot")
    )


def refunded(character):
    for due in ENGINE.refunds.refunds_due(character.sheet):
        character = character.do(ENGINE.refunds.add_refund, due.entry, due.amount)
    return character


def test_a_withdrawn_skill_is_not_raised_trained_or_listed_without_an_exception():
    new, old = (brewed(each, climb=WITHDRAWN) for each in (draft(), veteran()))
    for path in (new.raised, old.raised, lambda name: old.bonus(name, 1)):
        with refused("withdrawn"):
            path("Climb")
    with refused("withdrawn"):
        old.train("Climb", [1, 1])
    assert "Climb" not in [line.name for line in old.sheet.skills]
    assert waived(new, "withdrawn:skill:climb").raised("Climb").codes == []


def test_a_draft_takes_it_back_and_an_approved_character_keeps_it():
    new = brewed(draft({"Swim": 2}), swim=WITHDRAWN)
    assert (new.codes, new.take_back("Swim", 1).codes) == (["withdrawn"], [])
    old = brewed(veteran(), swim=WITHDRAWN)
    assert old.line("Swim") in old.sheet.skills
    assert old.check("Swim", 10).value("Swim") == veteran().value("Swim")


def test_an_exception_lifts_the_range_of_one_attribute():
    strong = waived(draft(), "attribute-range:STR").do(creation.set_attribute, "STR", 22)
    with refused("level-range"):
        strong.do(creation.set_attribute, "AGL", 22)
    finished = strong.do(creation.finish_creation)
    assert (finished.sheet.notices, finished.said) == ([], "Exception made: STR outside the range")
    assert [p.code for p in ENGINE.recheck.problems_under(finished.build, finished.book)] == [
        "level-range"
    ]


def test_an_exception_lifts_the_training_limit_of_one_skill():
    keen = waived(veteran(), "training-limit:skill:electronics")
    assert (keen.line("Electronics").training_limit, keen.line("Swim").training_limit < 100) == (
        100,
        True,
    )


def test_a_fallen_cost_comes_back_once_as_bonus_xp():
    trained = veteran().train("Electronics", HER_CLASS).raised("Electronics", 7)
    paid = 4 * trained.line("Electronics").cost
    repaid = refunded(brewed(trained, electronics={"cost": 1}))
    assert repaid.said == (
        f"Refunded {paid - 4} bonus xp for Electronics, which cost {paid} xp and is now 4"
    )
    assert repaid.sheet.bonus_xp == repaid.sheet.xp.balance.value == paid - 4 > 0
    assert ENGINE.refunds.refunds_due(repaid.sheet) == []
    with refused("depended-on", "Refunded"):
        repaid.reverse(-2)
    assert repaid.reverse(-1).reverse(1).sheet.bonus_xp == 0


def test_a_rebuild_would_have_all_that_was_awarded_and_trained():
    busy = veteran().train("Electronics", [1, 2, 3, 100]).check("Electronics", 10).bonus("Swim", 5)
    assert (
        ENGINE.awards.xp_earned(refunded(brewed(busy, electronics={"cost": 1})).sheet) == 3 + 1 + 5
    )


changes = st.fixed_dictionaries(
    {},
    optional={
        "cost": st.integers(1, 9),
        "base": st.sampled_from([0, 40, 100, ["INT"], ["AGL", "STR"]]),
        "attributes": st.just(["PER"]),
        "withdrawn": st.just(True),
    },
)
house_rules = st.fixed_dictionaries(
    {
        "attribute_range": st.sampled_from([(3, 18), (1, 5), (15, 20)]),
        "initial_xp": st.integers(0, 200),
        "weapon_base_counts": st.booleans(),
    }
)
JOANNE = veteran().train("Electronics", HER_CLASS).raised("Electronics", 7)


@given(
    st.dictionaries(st.sampled_from(["electronics", "point-swords", "first-aid", "swim"]), changes),
    house_rules,
)
def test_under_any_rules_it_keeps_its_gains_and_its_prices_and_plays_on(skills, rules):
    def gains(sheet):
        return {
            s.name: (s.raises, s.xp, [b.gain for b in s.bought]) for s in sheet.skills if s.raises
        }

    after = refunded(brewed(JOANNE, rules, **skills))
    assert gains(after.sheet) == gains(JOANNE.sheet)
    assert (after.sheet.initial, after.codes) == (JOANNE.sheet.initial, [])
    assert all(notice.message for notice in after.sheet.notices)
    assert all(describe_entry(after.book, e) for e in after.build.creation + after.build.history)
    assert all(0 <= line.value.value <= line.skill.top for line in after.sheet.skills)
    assert ENGINE.refunds.refunds_due(after.sheet) == []
    after = after.check("Electronics", 50).bonus("Climb", 9).raised("Climb", 5)
    assert after.value("Climb") == JOANNE.value("Climb") + 5
