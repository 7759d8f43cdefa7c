from functools import partial
from uuid import uuid4

import pytest
from django.db import IntegrityError

from campaigns.nights import awarding
from tests.campaigns.nights.steps import check_in, confirm, preview_award, preview_list, unspent
from tests.visitors import Visitor, ok, redirect_target, run_concurrently, words


def test_attendance_and_bonus_are_previewed_then_awarded(spinner, game, ada, wen):
    check_in(spinner, game, ada, wen)
    page = preview_award(spinner, game, {ada: 2, wen: ""})
    assert "Ada Quill 1 +5 6 Wen Tallow 1 +3 4" in words(page)
    assert unspent(ada, wen) == [1, 1]
    key = uuid4()
    assert redirect_target(confirm(spinner, page, key)) == redirect_target(
        confirm(spinner, page, key)
    )
    assert unspent(ada, wen) == [6, 4]
    entry = spinner.load(ada).build.history[-1]
    assert (entry.reason, entry.dated) == ("Lights out", game.day)


def test_a_loss_that_the_preview_did_not_show_is_shown_first(campaign, spinner, game, ada):
    check_in(spinner, game, ada)
    page = preview_award(spinner, game, {ada: ""})
    spinner.award(campaign, 28, ada)
    page = confirm(spinner, page)
    assert "Ada Quill has 29, and would lose 2 of 3" in words(page)
    assert unspent(ada) == [29]
    confirm(spinner, page)
    assert unspent(ada) == [30]


def test_a_latecomer_is_awarded_afterwards_and_nobody_twice(spinner, game, ada, wen):
    check_in(spinner, game, ada)
    page = preview_award(spinner, game, {ada: ""})
    check_in(spinner, game, wen)
    confirm(spinner, page)
    assert unspent(ada, wen) == [4, 1]
    assert "Ada Quill" not in spinner.read(game, "xp/")
    page = preview_list(spinner, game, "Character\nAda Quill\nWen Tallow")
    assert "Ada Quill Already awarded for this game" in words(page)
    confirm(spinner, page)
    assert unspent(ada, wen) == [4, 4]


def test_someone_checked_out_since_the_preview_stops_it(spinner, game, ada, wen):
    check_in(spinner, game, ada, wen)
    page = preview_award(spinner, game, {ada: 2, wen: ""})
    ok(spinner.post(game, "check-in/", character=wen.pk))
    assert "no longer checked in" in words(confirm(spinner, page))
    assert unspent(ada, wen) == [1, 1]


def test_a_form_with_bonuses_for_5000_characters_is_read(spinner, game):
    bonuses = {f"bonus-{uuid4()}": "" for _ in range(5_000)}
    page = spinner.post(game, "xp/", attendance=3, **bonuses)
    assert "no longer checked in" in words(page)


@pytest.mark.parametrize("bonus", ["-1", "1.5", "lots", "1000"])
def test_an_impossible_bonus_is_refused(spinner, game, ada, bonus):
    check_in(spinner, game, ada)
    assert preview_award(spinner, game, {ada: bonus}, confirmed="").context["form"].errors
    assert unspent(ada) == [1]


@pytest.mark.parametrize(("whole", "after"), [(True, [6, 6]), (False, [6, 4])])
def test_a_reversed_award_can_be_given_again(campaign, spinner, game, ada, wen, whole, after):
    first = preview_list(spinner, game, "Character\nAda Quill\nWen Tallow")
    key = uuid4()
    confirm(spinner, first, key)
    if whole:
        ok(spinner.post(campaign, f"xp/{game.awards.get().pk}/reverse/", reason="Wrong"))
    else:
        entry = spinner.load(ada).build.history[-1]
        ok(spinner.post(ada, f"history/{entry.id}/reverse/", reason="Wrong"))
    assert ("reversed See it" if whole else "or reverse it") in spinner.read(game, "xp/")
    confirm(spinner, first, key)
    assert unspent(ada) == [1], "the old page, sent again, is still the old award"
    confirm(spinner, preview_award(spinner, game, {ada: 2, wen: 2}))
    assert unspent(ada, wen) == after


@pytest.mark.django_db(transaction=True)
def test_four_desks_at_once_award_once(campaign, spinner, game, ada, wen):
    check_in(spinner, game, ada, wen)
    pages = [preview_award(spinner, game, {ada: "", wen: ""}) for _ in range(2)]
    pages.append(preview_list(spinner, game, "Player\nsam\nkit"))
    desks = [partial(confirm, Visitor(campaign.spinner), page) for page in pages]
    amounts = {ada.pk: 3, wen.pk: 3}
    run_concurrently(*desks, lambda: awarding.award_game(game, amounts, by=None))
    assert unspent(ada, wen) == [4, 4]


def test_the_database_refuses_a_second_award(game, ada, monkeypatch):
    give = partial(awarding.award_game, game, {ada.pk: 3}, by=None)
    give()
    monkeypatch.setattr(awarding, "_passed_over", lambda game, amounts: [])
    with pytest.raises(IntegrityError):
        give()
    assert unspent(ada) == [4]


def test_an_awarded_game_keeps_the_date_that_its_award_has(spinner, game, ada):
    awarding.award_game(game, {ada.pk: 3}, by=None)
    based_on = spinner.get(game, "edit/").context["form"]["based_on"].value()
    moved = spinner.post(game, "edit/", day="2020-01-01", based_on=based_on)
    assert moved.context["form"].has_error("day", "awarded")
    assert spinner.post(game, "edit/", day=game.day, based_on=based_on).status_code == 302
