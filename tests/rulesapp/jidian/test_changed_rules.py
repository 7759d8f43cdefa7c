"""Withdrawn entries, exceptions and refunds."""

from dataclasses import replace

import pytest

from rulesapp.engine import waivers
from rulesapp.jidian.game import ENGINE
from rulesapp.jidian.purchases.reversals import undoable_entry
from tests.rulesapp.jidian.characters import draft, parse_entry, veteran
from tests.rulesapp.standins import refused

WITHDRAWN = {"withdrawn": True}


def priced(*cp):
    return {"levels": [{"cp": each} for each in cp]}


def owed(character):
    return [(refund.words, refund.amount) for refund in ENGINE.refunds.refunds_due(character.sheet)]


def notices(character):
    return [notice.message for notice in character.sheet.notices]


@pytest.mark.parametrize(
    ("kind", "key", "wanted"),
    [
        ("skill", "dodge", parse_entry("Dodge")),
        ("boon", "voice", parse_entry("Voice")),
        ("hitch", "curious", parse_entry("Curious")),
        ("sphere", "underworld", parse_entry("Influence: Underworld")),
    ],
)
def test_nobody_takes_what_is_withdrawn_without_an_exception(kind, key, wanted):
    new, old = (each.brewed(**{kind: {key: WITHDRAWN}}) for each in (draft(), veteran()))
    for path in (new.take, old.buy, old.grant, old.wish):
        with refused("withdrawn"):
            path(wanted)
    assert old.waive(f"withdrawn:{kind}:{key}").buy(wanted).level(wanted) == 1
    assert new.waive(f"withdrawn:{kind}:{key}").take(wanted).codes == []


def test_nor_is_it_picked_hidden_or_approved():
    with refused("withdrawn", "Surgery"):
        draft().brewed(skill={"surgery": WITHDRAWN}).take(parse_entry("Natural Healer", "Surgery"))
    with refused("withdrawn"):
        veteran("Amnesia").brewed(hitch={"curious": WITHDRAWN}).hide("Curious")
    asked = veteran(reviewed=True).buy("Ally: Bo").brewed(boon={"ally": WITHDRAWN})
    with refused("withdrawn", "Decline this"):
        asked.approve("Ally: Bo")


def test_a_draft_lists_what_is_withdrawn_and_can_lower_or_drop_it():
    holder = draft("Dodge 2").brewed(skill={"dodge": WITHDRAWN})
    assert holder.codes == holder.take("Dodge 1").codes == ["withdrawn"]
    assert holder.take("Dodge 0").codes == []


def test_an_approved_character_keeps_it_and_can_buy_it_off():
    holder = veteran("Dodge 2", "Curious")
    holder = holder.brewed(skill={"dodge": WITHDRAWN}, hitch={"curious": WITHDRAWN})
    assert notices(holder.buy("Curious 0")) == [
        "Dodge has been withdrawn. It stays, and can't be raised."
    ]
    with refused("withdrawn"):
        holder.buy("Dodge 3")


def test_a_new_exclusion_takes_neither_boon_away():
    pair = {"voice": {"family": "gifts"}, "toughness": {"family": "gifts"}}
    both = veteran("Voice").buy("Toughness").brewed(boon=pair)
    assert (both.level("Voice"), both.level("Toughness")) == (1, 1)
    assert notices(both) == ["Toughness and Voice don't go together. Keep one."]


def test_a_boon_that_was_traded_in_does_not_come_back_when_its_family_goes():
    hero = veteran("Big Hero").buy("Big Damn Hero").brewed(boon={"big-hero": {"family": ""}})
    assert (hero.level("Big Hero"), hero.stat("hero_points")) == (0, 5)


def test_what_can_no_longer_be_taken_twice_is_kept_twice():
    holder = veteran("Secret: A", "Secret: B").buy("Secret: C")
    holder = holder.brewed(hitch={"secret": {"repeatable": False}})
    assert [held.entry.detail for held in holder.sheet.hitches] == ["A", "B", "C"]
    for left in (["B", "C"], ["C"], []):
        holder = holder.buy(replace(holder.sheet.hitches[0].entry, level=0, replaces=None, id=None))
        assert [held.entry.detail for held in holder.sheet.hitches] == left


@pytest.mark.parametrize(
    ("rule", "held", "wanted", "code"),
    [
        ("prerequisite:skill:computer-hacking", [], "Computer Hacking", "prerequisite"),
        ("prerequisite:boon:alternate-identity", [], "Alternate Identity: Jo", "prerequisite"),
        ("exclusive:wealth", ["Poor"], "Wealthy", "exclusive"),
        (
            "forbidden-skill:skill:piloting",
            ["Acceleration Weakness"],
            "Piloting: Glider",
            "forbidden-skill",
        ),
    ],
)
def test_an_exception_lifts_one_rule_and_what_it_allowed_stays(rule, held, wanted, code):
    with refused(code):
        veteran(*held).waive("talent-after-creation").buy(wanted)
    assert draft(*held).waive(rule).take(wanted).finish().sheet.notices == []
    bought = veteran(*held).waive(rule).buy(wanted)
    ended = bought.saved(waivers.end_waivers(bought.build, waivers.waivers_in_force(bought.build)))
    assert ended.level(wanted) == 1
    assert [notice.rule for notice in ended.sheet.notices] == [rule]
    assert code in [
        problem.code for problem in ENGINE.recheck.problems_under(bought.build, bought.book)
    ]


def test_with_an_exclusion_waived_a_second_boon_is_bought_whole_and_both_are_kept():
    both = veteran("Big Hero").waive("exclusive:hero").buy("Big Damn Hero")
    assert (both.last.paid, both.level("Big Hero")) == (10, 1)


def test_with_the_cap_waived_hitches_give_all_their_cp_for_good():
    nine = draft("Absent Minded", "Combat Paralysis").waive("hitch-cap").take("One Eye").finish()
    ended = nine.saved(waivers.end_waivers(nine.build, waivers.waivers_in_force(nine.build)))
    assert ended.sheet.cp.from_hitches == 9


def test_waiving_the_cap_after_creation_gives_no_cp():
    nine = draft("Absent Minded", "Combat Paralysis").take_for_the_story("One Eye").finish()
    late = waivers.add_waiver(
        nine.build, waivers.WaivableRule("hitch-cap", "", ""), reason="In a file"
    )
    assert nine.saved(late).sheet.cp.from_hitches == 8


def test_by_an_exception_a_talent_group_is_bought_in_play_but_not_changed():
    healer = veteran(xp_per_cp=2).waive("talent-after-creation")
    healer = healer.buy(parse_entry("Natural Healer", "Surgery"))
    assert healer.last.paid == 2 * healer.book.catalogue.talents["natural-healer"].cp
    assert healer.line("Surgery").bonus == 1
    with refused("talent-after-creation"):
        healer.buy(parse_entry("Natural Healer", "Veterinary"))


def test_a_cp_paid_at_creation_comes_back_at_the_xp_rate_and_only_once():
    cheaper = veteran("Big Hero", xp=0, xp_per_cp=2).brewed(boon={"big-hero": priced(3)})
    assert owed(cheaper) == [("Big Hero, which cost 5 CP and is now 3", 4)]
    repaid = cheaper.refund()
    assert (repaid.sheet.xp.unspent, repaid.sheet.xp.spent, owed(repaid)) == (4, 0, [])
    assert repaid.sheet.xp.balance.value == 4
    assert owed(repaid.under(xp_per_cp=5).brewed(boon={"big-hero": priced(3)})) == []
    assert owed(repaid.brewed(boon={"big-hero": priced(2)})) == [
        ("Big Hero, which cost 5 CP and is now 2, with 2 already refunded", 2)
    ]


def test_a_refund_meets_the_cap_and_what_was_lost_is_not_owed_again():
    repaid = veteran("Big Hero", xp=29).brewed(boon={"big-hero": priced(2)}).refund()
    assert (repaid.sheet.xp.unspent, repaid.sheet.xp.forfeited, owed(repaid)) == (30, 2, [])


def test_an_upgrade_after_a_refund_is_not_refunded_too():
    hero = veteran("Big Hero", xp=10).brewed(boon={"big-hero": priced(3)}).refund()
    hero = hero.buy("Big Damn Hero")
    assert (hero.last.paid, hero.sheet.xp.unspent) == (7, 5)
    assert owed(hero) == owed(hero.brewed()) == []


def test_a_cheaper_step_on_the_way_to_the_same_total_refunds_nothing():
    hero = veteran("Big Hero").buy("Big Damn Hero")
    assert owed(hero.brewed(boon={"big-hero": priced(3)})) == []
    assert owed(hero.brewed(boon={"big-hero": priced(3), "big-damn-hero": priced(9)})) == [
        ("Big Damn Hero, which cost 10 XP in all and is now 9", 1)
    ]


def test_a_refunded_purchase_is_reversed_only_after_its_refund():
    bought = veteran(xp=10).buy("Big Hero")
    repaid = bought.brewed(boon={"big-hero": priced(3)}).refund()
    assert undoable_entry(repaid.build) is None
    with refused("depended-on", "Refunded 2 XP for Big Hero"):
        repaid.reverse(bought.last)
    assert repaid.reverse(repaid.last).reverse(bought.last).sheet.xp.unspent == 10


def test_a_level_that_has_no_price_any_more_is_not_owed_for():
    holder = veteran("Dodge 3", "Toughness 2").buy("Dodge 4")
    shorter = holder.under(skill_cp=(1, 1), skill_xp=(1, 2))
    assert owed(shorter.brewed(boon={"toughness": priced(2)})) == []


def test_a_change_to_a_sphere_touches_only_those_with_influence_in_it():
    sphere = ("sphere", "underworld")
    assert sphere in ENGINE.digest(draft("Influence: Underworld").sheet).holds
    assert sphere not in ENGINE.digest(draft("Contacts: Underworld").sheet).holds
