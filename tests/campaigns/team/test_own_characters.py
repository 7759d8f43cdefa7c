import pytest

from tests.campaigns.members.test_parting import claim_link, opens
from tests.campaigns.nights.steps import check_in, confirm, preview_award, unspent
from tests.campaigns.rules.changing import brew
from tests.campaigns.team.steps import read_log
from tests.factories import CharacterFactory, MemberFactory
from tests.test_budgets import CHEAP_HERO
from tests.visitors import ok, refusal, words


def own_character(spinner, campaign, **more):
    return CharacterFactory(campaign=campaign, owner=spinner.user, name="Ida Marsh", **more)


def verdict(spinner, campaign):
    spinner.hand_in(own := own_character(spinner, campaign))
    return own, lambda: spinner.verdict(own)


def item(spinner, campaign):
    spinner.take(own := own_character(spinner, campaign, xp=9), "Contacts: A clerk")
    return own, lambda: spinner.decide(own, "Contacts: A clerk")


def grant(spinner, campaign):
    own = own_character(spinner, campaign, xp=1)
    return own, lambda: spinner.tap(own, "Voice", at="adjust/boons/", reason="Earned in play")


def opening_pool(spinner, campaign):
    own = own_character(spinner, campaign)
    return own, lambda: spinner.post(own, "staff/opening-pool/", amount=20)


def reversal(spinner, campaign):
    own = own_character(spinner, campaign, xp=5)
    [entry] = spinner.load(own).build.history
    return own, lambda: spinner.post(own, f"history/{entry.id}/reverse/", reason="A slip")


def one_off_award(spinner, campaign):
    own = own_character(spinner, campaign, xp=1)
    return own, lambda: spinner.award(campaign, 3, own)


def reversal_of_an_award(spinner, campaign):
    ok(spinner.award(campaign, 3, own := own_character(spinner, campaign, xp=1)))
    path = f"xp/{campaign.awards.get().pk}/reverse/"
    return own, lambda: spinner.post(campaign, path, reason="A slip")


def refund(spinner, campaign):
    own = own_character(spinner, campaign, takes=["Big Hero"], xp=1)
    brew(campaign, CHEAP_HERO)
    [owed] = spinner.get(campaign, "refunds/").context["owed"]
    return own, lambda: spinner.post(campaign, "refunds/pay/", refunds=list(owed.refunds))


WAYS = [verdict, item, grant, opening_pool, reversal, one_off_award, reversal_of_an_award, refund]


@pytest.mark.parametrize("way", WAYS)
def test_only_a_lone_yarn_spinner_sees_to_their_own_character(way, campaign, spinner):
    own, attempt = way(spinner, campaign)
    before = spinner.load(own).revision
    colleague = MemberFactory(campaign=campaign, staff=True)
    attempt()
    assert spinner.load(own).revision == before

    campaign.members.filter(pk=colleague.pk).update(role="door")
    campaign.staff_actions.all().delete()
    ok(attempt())
    assert spinner.load(own).revision != before
    assert "own character" in read_log(spinner, campaign)


@pytest.mark.parametrize(
    ("attendance", "own_bonus", "others_came", "gets"),
    [(3, 0, 0, 3), (5, 0, 2, 5), (3, 2, 2, 3), (9, 0, 0, 3)],
)
def test_a_games_award_to_ones_own_character_is_the_ordinary_one(
    campaign, game, spinner, colleague, attendance, own_bonus, others_came, gets
):
    own = own_character(spinner, campaign, finished=True)
    others = CharacterFactory.create_batch(others_came, campaign=campaign, finished=True)
    check_in(spinner, game, own, *others)
    page = preview_award(
        spinner, game, dict.fromkeys(others, 0) | {own: own_bonus}, attendance=attendance
    )
    assert ("is your own character" in words(page)) == (gets < attendance + own_bonus)
    ok(confirm(spinner, page))
    assert unspent(own, *others) == [gets] + [attendance] * others_came


def test_only_a_colleague_gives_a_second_award_for_a_game(campaign, game, spinner, colleague):
    check_in(spinner, game, own := own_character(spinner, campaign, finished=True))
    ok(confirm(spinner, preview_award(spinner, game, {own: 0})))
    assert "your second award" in words(preview_award(spinner, game, {own: 0}, again=own.pk))
    ok(confirm(colleague, preview_award(colleague, game, {own: 0}), again=own.pk))
    assert unspent(own) == [6]


def test_staff_cannot_award_a_character_and_then_claim_it(campaign, spinner, colleague):
    npc = CharacterFactory(campaign=campaign, owner=None, finished=True, name="Ida Marsh")
    ok(spinner.award(campaign, 3, npc))
    assert "must hand it to you" in words(opens(spinner, claim_link(spinner, npc)))
    assert not spinner.user.characters.exists()
    ok(colleague.post(npc, "staff/claim-link/", revoke=1))
    ok(opens(spinner, claim_link(colleague, npc)))
    assert "claimed Ida Marsh own character" in read_log(colleague, campaign)


def test_leaving_the_staff_first_does_not_make_it_theirs_to_claim(campaign, spinner, colleague):
    npc = CharacterFactory(campaign=campaign, owner=None, finished=True)
    ok(colleague.award(campaign, 3, npc))
    link = claim_link(colleague, npc)
    ok(colleague.post(campaign, "leave/"))
    assert "must hand it to you" in words(opens(colleague, link))
    assert not colleague.user.characters.exists()


@pytest.mark.parametrize("way", [grant, reversal, one_off_award, reversal_of_an_award])
def test_an_unclaimed_character_is_their_own_if_its_slip_says_so(way, campaign, spinner):
    own, attempt = way(spinner, campaign)
    campaign.characters.update(owner=None)
    name = spinner.user.memberships.get().name
    campaign.slips.create(character=own, player_name=name.upper())
    MemberFactory(campaign=campaign, staff=True)
    before = spinner.load(own).revision
    attempt()
    assert spinner.load(own).revision == before
    assert "bears your name" in spinner.read(own, "staff/")

    campaign.slips.update(player_name="Someone else")
    ok(attempt())
    assert spinner.load(own).revision != before


def test_a_ready_made_does_not_raise_the_ordinary_award(campaign, game, spinner, colleague):
    own = own_character(spinner, campaign, finished=True)
    spare = CharacterFactory(campaign=campaign, owner=None, finished=True)
    campaign.slips.create(character=spare)
    check_in(spinner, game, own, spare)
    ok(confirm(spinner, preview_award(spinner, game, {own: 0, spare: 0}, attendance=9)))
    assert unspent(own) == [3]


def test_only_a_colleague_takes_back_the_death_of_one_that_has_left(campaign, spinner, colleague):
    own = own_character(spinner, campaign, finished=True)
    ok(colleague.post(own, "campaign/retire/", fate="died"))
    ok(spinner.post(own, "campaign/leave/"))
    path = f"memorial/{campaign.endings.get().pk}/take-back/"
    assert "your own character" in refusal(spinner.post(campaign, path))
    ok(colleague.post(campaign, path))
    assert not campaign.endings.exists()
