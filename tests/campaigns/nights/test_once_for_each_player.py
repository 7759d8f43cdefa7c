"""One award for each player and game, by whichever route, unless staff say so for that person."""

from datetime import timedelta
from functools import partial
from itertools import pairwise

import pytest

from campaigns.nights import awarding
from tests.campaigns.nights.steps import check_in, confirm, preview_award, preview_list, unspent
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok, run_concurrently, words


@pytest.fixture
def bo(campaign, ada):
    """The second character of Ada's player."""
    return CharacterFactory(campaign=campaign, name="Bo", owner=ada.owner, xp=1)


def from_the_door(staff, game, *characters):
    check_in(staff, game, *characters)
    return preview_award(staff, game, dict.fromkeys(characters, ""))


def from_a_list(staff, game, *characters):
    return preview_list(staff, game, "\n".join(["Character", *(each.name for each in characters)]))


def from_the_xp_page(staff, game, *characters):
    return staff.award(game.campaign, 3, *characters, game=game.pk, dated=game.day, reason="")


def by_command(staff, game, *characters):
    amounts = {character.pk: 3 for character in characters}
    awarding.award_game(game, amounts, by=None)


PAGES = [from_the_door, from_a_list, from_the_xp_page]
ROUTES = [*PAGES, by_command]


def award(route, staff, game, *characters):
    if page := route(staff, game, *characters):
        ok(confirm(staff, page))


@pytest.mark.parametrize("route", ROUTES)
def test_of_two_characters_the_one_in_play_is_paid(spinner, game, ada, bo, wen, route):
    ok(Visitor(bo.owner).post(bo, "campaign/play/"))
    award(route, spinner, game, ada, bo, wen)
    assert unspent(ada, bo, wen) == [1, 4, 4]


# The routes share only what is stored, so it is enough that each comes first and second.
@pytest.mark.parametrize(("first", "second"), list(pairwise([*ROUTES, ROUTES[0]])))
def test_no_two_routes_pay_one_player_twice(spinner, game, ada, bo, first, second):
    award(first, spinner, game, ada)
    ok(Visitor(bo.owner).post(bo, "campaign/play/"))
    award(second, spinner, game, ada, bo)
    assert unspent(ada, bo) == [4, 1]


@pytest.mark.parametrize("path", ["campaign/leave/", "campaign/retire/"])
def test_an_award_counts_after_its_character_has_gone(spinner, game, ada, bo, path):
    by_command(spinner, game, ada)
    ok(Visitor(ada.owner).post(ada, path))
    page = from_the_door(spinner, game, bo)
    assert "Bo Sam already has this game's award, as Ada Quill" in words(page)
    confirm(spinner, page)
    assert unspent(bo) == [1]


def test_an_award_counts_after_a_rebuild(spinner, game, ada):
    by_command(spinner, game, ada)
    ok(spinner.post(ada, "staff/rebuild/", reason="New rules"))
    new = ada.rebuilds.get()
    Visitor(ada.owner).hand_in(new)
    ok(spinner.verdict(new))
    award(from_the_xp_page, spinner, game, new)
    assert unspent(new) == [4]


def test_characters_without_a_player_are_each_paid(campaign, spinner, game):
    extras = CharacterFactory.create_batch(2, campaign=campaign, owner=None, xp=1)
    by_command(spinner, game, *extras)
    assert [spinner.sheet(each).xp.unspent for each in extras] == [4, 4]


@pytest.mark.parametrize("route", PAGES)
def test_staff_can_say_so_for_one_person(spinner, game, ada, bo, wen, route):
    by_command(spinner, game, wen)
    page = route(spinner, game, ada, bo, wen)
    assert "Bo Sam gets this game's award as Ada Quill" in words(page)
    for _ in range(2):
        confirm(spinner, page, again=bo.pk)
    assert unspent(ada, bo, wen) == [4, 4, 4]


def test_two_desks_cannot_each_add_an_award_unseen(spinner, game, ada):
    by_command(spinner, game, ada)
    mine, theirs = (from_the_xp_page(spinner, game, ada) for _ in range(2))
    confirm(spinner, theirs, again=ada.pk)
    assert "confirm again" in words(confirm(spinner, mine, again=ada.pk))
    assert unspent(ada) == [7]
    assert "+6 XP" in spinner.read(game)


def test_a_switch_since_the_preview_is_shown_first(spinner, game, ada, bo):
    page = from_the_door(spinner, game, ada, bo)
    ok(Visitor(bo.owner).post(bo, "campaign/play/"))
    assert "Ada Quill Sam gets this game's award as Bo" in words(confirm(spinner, page))
    assert unspent(ada, bo) == [1, 1]


def test_a_player_who_is_paid_is_not_waiting_for_xp(campaign, spinner, game, ada, bo):
    page = from_the_door(spinner, game, ada, bo)
    assert "Award XP to 1 character" in spinner.read(campaign, "games/")
    confirm(spinner, page)
    assert "2 checked in, XP awarded" in spinner.read(campaign, "games/")


@pytest.mark.django_db(transaction=True)
def test_two_characters_of_one_player_at_two_desks_at_once(campaign, spinner, game, ada, bo):
    pages = [from_the_xp_page(spinner, game, ada), from_the_door(spinner, game, bo)]
    run_concurrently(*(partial(confirm, Visitor(campaign.spinner), page) for page in pages))
    assert sorted(unspent(ada, bo)) == [1, 4]


@pytest.mark.parametrize(("days_ago", "is_chosen"), [(0, True), (6, True), (7, False)])
def test_the_xp_page_offers_a_recent_game(campaign, spinner, days_ago, is_chosen):
    today = campaign.ruleset.today()
    game = campaign.games.create(day=today - timedelta(days_ago))
    to_come = campaign.games.create(day=today + timedelta(1))
    page = spinner.get(campaign, "xp/").text
    assert f'<option value="{game.pk}"{" selected" * is_chosen}>' in page
    assert str(to_come.pk) not in page


def test_an_award_from_the_xp_page_is_the_games_own(campaign, spinner, game, ada, wen):
    game.day -= timedelta(2)
    game.save()
    check_in(spinner, game, ada)
    give = partial(spinner.award, campaign, 3, ada, wen, game=game.pk, reason="The heist")
    assert "has the game's date" in words(give(dated=game.day - timedelta(1)))
    page = give(dated=campaign.ruleset.today())
    assert "Not checked in at this game: Wen Tallow" in words(page)
    confirm(spinner, page)
    entry = spinner.load(wen).build.history[-1]
    assert (entry.reason, entry.dated) == ("The heist", game.day)
    assert unspent(ada, wen) == [4, 4]


def test_a_preview_flags_who_has_just_been_paid_outside_the_game(campaign, spinner, game, ada, bo):
    page = from_the_door(spinner, game, ada)
    ok(spinner.award(campaign, 3, bo, dated=game.day, reason="Saturday"))
    page = confirm(spinner, page)
    assert "pay them twice. Bo had “Saturday”" in words(page)
    assert unspent(ada) == [1]
    ok(spinner.post(campaign, f"xp/{campaign.awards.get().pk}/reverse/", reason="Twice"))
    assert "Just paid" not in words(from_the_door(spinner, game, ada))


def test_the_xp_page_flags_who_has_just_been_paid_for_a_game(campaign, spinner, game, ada):
    by_command(spinner, game, ada)
    give = partial(spinner.award, campaign, 1, ada, dated=game.day)
    page = give()
    assert "Ada Quill had “Lights out”" in words(page)
    assert unspent(ada) == [4]
    give(confirmed=page.context["form"].confirmation)
    assert unspent(ada) == [5]


def test_the_flag_and_the_cap_are_confirmed_in_turn(campaign, spinner, game, ada):
    by_command(spinner, game, ada)
    give = partial(spinner.award, campaign, 50, ada, dated=game.day)
    warned = give()
    assert "Award it all the same" in words(warned)
    page = give(confirmed=warned.context["form"].confirmation)
    assert "Award it, with these losses" in words(page)
    give(confirmed=page.context["form"].confirmation)
    assert unspent(ada) == [30]


def test_no_xp_is_dated_in_the_future(campaign, spinner, game, ada):
    tomorrow = game.day + timedelta(1)
    assert "still to come" in words(spinner.award(campaign, 3, ada, dated=tomorrow))
    page = from_the_door(spinner, game, ada)
    campaign.games.update(day=tomorrow)
    assert "still to come, so it cannot be awarded" in words(confirm(spinner, page))
    assert "still to come, so it cannot be awarded" in words(from_a_list(spinner, game, ada))
    assert unspent(ada) == [1]


def test_choosing_the_game_after_a_warning_leads_to_a_first_preview(campaign, spinner, game, ada):
    by_command(spinner, game, ada)
    give = partial(spinner.award, campaign, 1, ada, dated=game.day)
    page = words(give(game=game.pk, confirmed=give().context["form"].confirmation))
    assert "Already awarded for this game" in page
    assert "confirm again" not in page
