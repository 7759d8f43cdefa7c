"""The hitches that staff choose for a character with Amnesia."""

import pytest

from rulesapp.jidian.sheet.secrets import (
    check_nothing_hidden,
    secret_allowance,
    secret_clashes,
    with_secrets,
)
from tests.rulesapp.jidian.characters import parse_entry, veteran
from tests.rulesapp.standins import refused


def room(character):
    return secret_allowance(character.sheet, character.hidden).left


def test_staff_choose_5_cp_and_no_more():
    character = veteran("Amnesia").hide("Programmed")
    assert room(character) == 2
    assert room(character.hide("Enemy: A marshal")) == 0
    with refused("hitch-cap", "One Eye is 3 CP, and 2 of 5 are left"):
        character.hide("One Eye")


def test_without_amnesia_there_is_no_allowance():
    with refused("hitch-cap"):
        veteran().hide("Gluttony")


def test_choosing_a_secret_again_replaces_it():
    assert room(veteran("Amnesia").hide("Phobias: Cats 4", "Phobias: Cats 2")) == 3


def test_only_the_sheet_with_secrets_shows_them_and_they_give_no_cp():
    character = veteran("Amnesia").hide("Poor")
    for_staff = with_secrets(character.sheet, character.hidden)
    assert (character.stat("monthly_income"), for_staff.stats.monthly_income.value) == (75, 15)
    assert (for_staff.cp, for_staff.xp) == (character.sheet.cp, character.sheet.xp)


@pytest.mark.parametrize(
    ("secret", "code"),
    [
        ("Amnesia", "duplicate"),
        ("Innumerate", "forbidden-skill"),
        ("Ugly", "exclusive"),
        ("Enemy", "detail-missing"),
    ],
)
def test_a_secret_must_fit_the_character(secret, code):
    character = veteran("Amnesia", "Physics", "Attractive")
    with refused(code):
        character.hide(secret)


@pytest.mark.parametrize(
    ("secret", "purchase", "code"),
    [
        ("Innumerate", "Physics", "forbidden-skill"),
        ("Poor", "Wealthy", "exclusive"),
        ("Curious", "Curious", "duplicate"),
    ],
)
def test_a_later_clash_stops_the_reveal_and_not_the_player(secret, purchase, code):
    character = veteran("Amnesia", reviewed=True).hide(secret).buy(purchase)
    assert [clash.code for clash in secret_clashes(character.sheet, character.hidden)] == [code]
    assert character.sheet.notices == []
    with refused(code, "Settle the clash first"):
        character.reveal(secret)


def test_a_revealed_hitch_applies_and_still_uses_the_allowance():
    character = veteran("Amnesia").hide("Poor").reveal("Poor")
    assert (character.stat("monthly_income"), room(character)) == (15, 2)
    assert (character.sheet.cp.from_hitches, character.sheet.xp.unspent) == (8, 30)
    assert character.buy("Poor 0").last.paid == 3


def test_amnesia_is_bought_off_for_3_once_nothing_is_hidden():
    character = veteran("Amnesia").hide("Poor")
    with refused("prerequisite", "Reveal the secret hitches"):
        check_nothing_hidden(character.sheet, character.hidden, parse_entry("Amnesia 0"))
    character = character.reveal("Poor")
    check_nothing_hidden(character.sheet, character.hidden, parse_entry("Amnesia 0"))
    assert character.buy("Amnesia 0").sheet.xp.spent == 3
