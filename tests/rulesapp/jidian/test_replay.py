from dataclasses import replace
from uuid import uuid4

from rulesapp.engine.builds import Entry
from rulesapp.engine.replaying import Action, Step
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.creation import blank_build
from rulesapp.jidian.replay.recheck import price_differences, problems_under
from rulesapp.jidian.replay.replaying import Replay
from rulesapp.jidian.replay.steps import Aim
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.experience import within_cap
from rulesapp.jidian.terms import Kind


def book(**rules):
    return Rulebook(built_in(), HouseRules(**rules))


def awarded(amount):
    return Step(Action.AWARD, Entry(Kind.AWARD, id=uuid4()), amount)


def raised(key, **fields):
    return Step(Aim.RAISE, Entry(Kind.SKILL, key, id=uuid4(), **fields), label=key)


def played(*steps, dodge=2, **rules):
    choices = (*blank_build().creation, Entry(Kind.SKILL, "dodge", level=dodge))
    return Replay(book(**rules), choices, steps, created_under=HouseRules(**rules)).run()


def codes(problems):
    return [problem.code for problem in problems]


def test_a_refused_step_is_named_and_the_next_is_still_taken():
    result = played(awarded(2), raised("dodge"), raised("stealth"))
    assert codes(result.problems) == ["xp-overspent"]
    assert result.problems[0].message.startswith("dodge: ")
    assert (result.sheet.xp.spent, result.sheet.xp.unspent) == (1, 1)


def test_a_recorded_price_is_kept():
    assert played(awarded(9), raised("dodge", paid=7)).sheet.xp.unspent == 2


def test_only_a_recorded_step_may_pass_todays_highest_level():
    assert codes(played(awarded(9), raised("dodge"), dodge=5).problems) == ["level-range"]
    result = played(awarded(9), raised("dodge", paid=6), dodge=5)
    assert (result.problems, codes(result.sheet.notices)) == ([], ["level-range"])


def test_each_price_that_differs_is_told():
    sheet = played(awarded(9), raised("dodge"), raised("stealth")).sheet
    assert price_differences(sheet.build, book()) == []
    assert price_differences(sheet.build, book(skill_cp=(1, 2, 3), skill_xp=(1, 4, 8))) == [
        "Dodge 2 cost 2 CP, and is 3 CP in these rules.",
        "Dodge 3 cost 3 XP, and is 8 XP in these rules.",
    ]


def test_a_recheck_prices_creation_afresh_and_keeps_the_prices_of_play():
    build = played(awarded(9), raised("dodge")).sheet.build
    assert problems_under(build, book(skill_xp=(20, 20, 20))) == []
    assert codes(problems_under(build, book(attribute_cp=(10,) * 5))) == ["cp-overspent"]
    assert codes(problems_under(build, book(skill_cp=(1, 1)))) == ["level-range"]
    assert codes(problems_under(build, book(xp_cap=5))) == ["xp-cap"]


def test_a_recheck_passes_over_a_purchase_that_was_taken_back():
    purchase = raised("dodge")
    undo = Step(Action.REVERSE, Entry(Kind.SKILL, reverses=purchase.entry.id))
    assert (
        problems_under(played(awarded(9), purchase, undo).sheet.build, book(skill_cp=(1, 1))) == []
    )


def test_a_recheck_names_what_the_other_rules_lack():
    build = played().sheet.build
    build = replace(build, creation=(*build.creation, Entry(Kind.BOON, "lucky", paid=2)))
    assert codes(problems_under(build, book())) == ["unknown"]
    assert price_differences(build, book()) == []


def test_a_recheck_accepts_what_an_earlier_campaigns_cap_took():
    capped = book(xp_cap=5)
    build = within_cap(capped.rules, played(awarded(9)).sheet.build)
    assert (build.history[-1].forfeited, problems_under(build, capped)) == (4, [])
