"""A character that is carried over as it stands, rules broken and all, and its life afterwards."""

import json
from dataclasses import replace

import pytest

from campaigns.importing.carrying import (
    CarriedCharacter,
    preview_carried,
    untouched_ids,
)
from campaigns.members import moves
from campaigns.slips.making import issue_codes
from characters.files import Unreadable, read_character
from characters.jidian.play.actors import Actor
from characters.jidian.play.marking import with_marks_and_kit
from characters.lifecycle.changes import create_copy
from characters.loading import editing_character
from characters.saving import save_character
from characters.story import Story
from rulesapp.engine.carried import CarriedSheet, CarriedTrait
from rulesapp.engine.problems import Refused
from rulesapp.percentile.purchases.experience import allot_bonus_xp
from rulesapp.percentile.purchases.raising import raise_skill
from rulesapp.percentile.terms import SkillRef
from rulesapp.registry import JI_DIAN, PACKAGES, PERCENTILE
from rulesapp.rulebooks import rulebook_for
from tests.campaigns.carrying import carry, save_carried
from tests.campaigns.purses.steps import staff_pay
from tests.campaigns.purses.test_income import ago, months_paid, pay_due
from tests.factories import CampaignFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal

ELECTRONICS = SkillRef("electronics")
VETERANS = {
    JI_DIAN: CarriedSheet(
        {"Might": 4, "Agility": 4, "Smarts": 4, "Vigor": 4, "Resolve": 4},
        (
            CarriedTrait("skill", "dodge", level=3),
            CarriedTrait("skill", "languages", "Chinese", 2),
            CarriedTrait("boon", "voice"),
            CarriedTrait("hitch", "amnesia"),
            CarriedTrait("skill", "physician", level=5),
            CarriedTrait("skill", "stealth", level=5),
        ),
        unspent_xp=34,
        earned_xp=60,
        secret_hitches=(CarriedTrait("hitch", "enemy", "Marshal Okoro"),),
    ),
    PERCENTILE: CarriedSheet(
        {"INT": 12, "PCN": 14, "PER": 11, "AGL": 12, "STR": 9},
        (
            CarriedTrait("skill", "electronics", level=97, xp=2),
            CarriedTrait("skill", "point-swords", "Epée", 88),
            CarriedTrait("skill", "first-aid", level=99),
            CarriedTrait("skill", "language", "Dutch", 3),
        ),
        unspent_xp=34,
        native_languages=("English",),
    ),
}
BROKEN = {
    JI_DIAN: (
        {"Might": 7, "Resolve": 0},
        CarriedTrait("skill", "guns", level=12),
        CarriedTrait("skill", "brawl", "Elbows", 2),
        CarriedTrait("boon", "contacts"),
        CarriedTrait("boon", "influence", "The Moon", 9),
        CarriedTrait("boon", "big-hero"),
        CarriedTrait("boon", "big-damn-hero", level=2),
        CarriedTrait("hitch", "code-of-honor", "Pirates"),
        CarriedTrait("hitch", "code-of-honor", "Doctors"),
        CarriedTrait("talent", "natural-healer", "since birth"),
    ),
    PERCENTILE: (
        {"STR": 25, "PER": 0},
        CarriedTrait("skill", "language", level=8),
        CarriedTrait("skill", "zero-g-maneuvering", level=7),
        CarriedTrait("skill", "dodge", level=0),
    ),
}


def broken_veteran(game):
    sheet, (attributes, *traits) = VETERANS[game], BROKEN[game]
    return replace(sheet, attributes=sheet.attributes | attributes, traits=(*sheet.traits, *traits))


@pytest.fixture(params=PACKAGES)
def any_campaign(db, request):
    return CampaignFactory(game=request.param)


def claimed(campaign, sheet=None, **rest):
    character = carry(campaign, sheet=sheet or VETERANS[campaign.ruleset.game], **rest)
    player = Visitor(MemberFactory(campaign=campaign).user)
    issue_codes(campaign, [character.pk])
    moves.claim_character(campaign, character, by=player.user)
    return player, character


def facts_of(loaded):
    return loaded.engine.digest(loaded.sheet), loaded.sheet.xp, loaded.build.carried_over


def read_back(player, character):
    text = ok(player.get(character, "export/")).getvalue()
    return read_character(text, lambda game: player.load(character).book.catalogue)


def test_it_is_approved_with_one_line_of_history_and_all_its_xp(any_campaign):
    player, character = claimed(any_campaign)
    loaded = player.load(character)
    assert (loaded.character.state, len(loaded.build.history)) == ("approved", 1)
    assert (loaded.sheet.xp.unspent, loaded.sheet.creation_balance.value) == (34, 0)
    assert "Carried over as it stood" in player.read(character, "history/")


def test_past_the_cap_it_keeps_what_it_has_and_loses_awards(campaign, spinner):
    player, character = claimed(campaign)
    xp = player.sheet(character).xp
    assert (xp.awarded, xp.spent, xp.unspent, xp.forfeit_on(3)) == (60, 26, 34, 3)


@pytest.mark.parametrize("money", [1120, 0, -40])
def test_it_has_its_money(campaign, spinner, money):
    [played] = with_marks_and_kit([spinner.load(carry(campaign, money=money))])
    assert Actor(played).tally.purse == money


def test_its_pages_open_with_rules_broken_and_the_player_sees_nothing_of_staffs(any_campaign):
    sheet = broken_veteran(any_campaign.ruleset.game)
    player, character = claimed(any_campaign, sheet, staff_notes=("Okoro wants her",))
    for path in ("", "history/", "play/", "build/skills/", "export/", "sheet.pdf"):
        shown = ok(player.get(character, path)).getvalue()
        for word in (b"Okoro", b"over budget", b"Costs at least"):
            assert word not in shown, path
    staff_page = Visitor(any_campaign.spinner).read(character, "staff/")
    assert "Costs at least" in staff_page
    assert "Okoro wants her" in staff_page


@pytest.mark.parametrize("is_broken", [False, True])
def test_its_file_reads_back_to_the_same_character(any_campaign, is_broken):
    game = any_campaign.ruleset.game
    player, character = claimed(any_campaign, broken_veteran(game) if is_broken else None)
    if game == JI_DIAN:
        player.take(character, "Dodge 4", "Languages: Chinese 3")
    else:
        with editing_character(character.pk, player.user) as loaded:
            build = allot_bonus_xp(loaded.sheet, ELECTRONICS, 5)
            sheet = loaded.engine.evaluate(loaded.book, build)
            save_character(loaded, build=raise_skill(sheet, ELECTRONICS, None, ()))
        assert player.sheet(character).line(ELECTRONICS).value.value == 98
    loaded, again = player.load(character), read_back(player, character)
    assert again.problems == []
    assert facts_of(replace(loaded, build=again.sheet.build)) == facts_of(loaded)
    assert bool(again.sheet.notices) == is_broken


@pytest.mark.parametrize(
    "history", [[{"award": 1}, {"carried_over": 1}], [{"carried_over": 1}, {"opening_pool": 5}]]
)
def test_a_file_is_carried_over_from_the_start_or_not_at_all(campaign, history):
    document = {"format": 1, "game": JI_DIAN, "name": "Juno", "history": history}
    document["attributes"] = VETERANS[JI_DIAN].attributes
    with pytest.raises(Unreadable, match="carried"):
        read_character(
            json.dumps(document).encode(), lambda _: rulebook_for(campaign.ruleset).catalogue
        )


def test_staff_can_take_back_the_xp_that_it_came_with(any_campaign):
    player, character = claimed(any_campaign)
    [line] = player.load(character).build.history
    ok(Visitor(any_campaign.spinner).post(character, f"history/{line.id}/reverse/", reason="Typo"))
    loaded = player.load(character)
    assert (loaded.sheet.xp.unspent, loaded.sheet.creation_balance.value) == (0, 0)
    assert read_back(player, character).sheet.xp == loaded.sheet.xp
    assert moves.has_a_past(loaded.build)


def test_an_opening_pool_cannot_turn_it_back_into_a_draft(campaign, spinner):
    sent = spinner.post(carry(campaign), "staff/opening-pool/", amount=5, reason="A veteran")
    assert "It was carried over" in refusal(sent)


def test_missing_picks_can_be_made_once_and_for_nothing(campaign):
    player, character = claimed(campaign, broken_veteran(JI_DIAN))
    at = "build/talents/"
    assert "can't fill" in refusal(player.tap(character, "Natural Healer", "Dodge", at=at))
    ok(player.tap(character, "Natural Healer", "Surgery", at=at))
    sheet = player.sheet(character)
    assert (sheet.talents[0].picks, sheet.xp.unspent) == (("surgery",), 34)
    assert read_back(player, character).sheet.talents[0].picks == ("surgery",)
    player.tap(character, "Natural Healer", "Veterinary", at=at)
    assert player.sheet(character).talents[0].picks == ("surgery",)


def test_a_copy_is_a_legal_draft(any_campaign):
    player, character = claimed(any_campaign)
    copy = player.load(create_copy(player.load(character), owner=player.user))
    assert not copy.build.finished
    assert copy.sheet.problems == []


def test_a_rebuild_is_a_legal_draft_with_the_xp_to_buy_the_rest_again(any_campaign):
    player, character = claimed(any_campaign)
    old, spinner = player.load(character), Visitor(any_campaign.spinner)
    ok(spinner.post(character, "staff/rebuild/", reason="New rules"))
    new = player.load(character.rebuilds.get())
    assert new.sheet.problems == []
    assert old.build.xp_spent_elsewhere > 0
    assert new.sheet.xp.opening >= old.build.xp_spent_elsewhere + 34


def test_only_a_price_that_falls_afterwards_is_refunded(campaign):
    player, character = claimed(campaign)
    loaded = player.load(character)
    cheaper = loaded.book.rules.model_copy(update={"skill_cp": (1, 1, 1, 1, 0)})
    sheet = loaded.engine.evaluate(replace(loaded.book, rules=cheaper), loaded.build)
    assert loaded.engine.refunds.refunds_due(loaded.sheet) == []
    assert [refund.amount for refund in loaded.engine.refunds.refunds_due(sheet)] == [1, 1]


def test_it_moves_to_another_campaign_and_only_meaner_rules_find_it_short(any_campaign):
    game = any_campaign.ruleset.game
    player, character = claimed(any_campaign, replace(VETERANS[game], unspent_xp=4, earned_xp=None))
    ok(player.post(character, "campaign/leave/"))
    loaded = player.load(character)
    same = CampaignFactory(game=game)
    mean = CampaignFactory(
        game=game, house_rules={"starting_cp" if game == JI_DIAN else "initial_xp": 10}
    )
    assert moves.problems_on_joining(loaded, same) == []
    assert loaded.engine.recheck.price_differences(loaded.build, loaded.book) == []
    assert [problem.code for problem in moves.problems_on_joining(loaded, mean)] == ["xp-overspent"]
    MemberFactory(campaign=same, user=player.user)
    ok(player.post(character, f"campaign/join/{same.slug}/"))
    ok(Visitor(same.spinner).verdict(character))
    assert facts_of(player.load(character)) == facts_of(loaded)


def test_it_is_untouched_until_something_happens_to_it(campaign, spinner):
    awarded, noted, wounded, left_alone = (carry(campaign, money=5) for _ in range(4))
    claimed(campaign)
    ok(spinner.award(campaign, 3, awarded))
    ok(spinner.post(noted, "staff/notes/", text="A spy"))
    ok(spinner.post(wounded, "play/mark/", kind="wound", amount=1))
    issue_codes(campaign, [left_alone.pk])
    assert untouched_ids(campaign.characters) == {left_alone.pk}


def test_many_are_saved_in_a_few_queries(campaign, django_assert_max_num_queries):
    carried = CarriedCharacter(Story("Juno"), VETERANS[JI_DIAN], "Dana", 5, ("A spy",))
    previews = [preview_carried(campaign, carried) for _ in range(20)]
    with django_assert_max_num_queries(35):
        save_carried(campaign, previews, None)
    assert campaign.approved_characters.count() == 20


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"unspent_xp": -1}, "Unspent XP can't be -1"),
        ({"traits": (CarriedTrait("skill", "dodge", level=40_000),)}, "Dodge can't be 40,000"),
        ({"traits": (CarriedTrait("skill", "guns", "x" * 61),)}, "detail of Guns has 61"),
    ],
)
def test_what_cannot_be_stored_is_refused_by_name(campaign, change, words):
    with pytest.raises(Refused, match=words):
        carry(campaign, sheet=replace(VETERANS[JI_DIAN], **change))


def test_income_leaves_it_untouched_but_a_payment_does_not(campaign, spinner):
    paid, counted, uncounted = (carry(campaign, money=money) for money in (5, 5, None))
    pay_due(paid, counted, uncounted, since=ago(months=1))
    assert months_paid(counted) == months_paid(uncounted) != []
    ok(staff_pay(spinner, campaign, 1, paid))
    assert untouched_ids(campaign.characters) == {counted.pk, uncounted.pk}
