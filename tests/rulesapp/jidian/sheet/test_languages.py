"""English and Chinese, free at the level of Smarts."""

from rulesapp.jidian.purchases.creation import Creation
from tests.rulesapp.jidian.characters import draft, parse_entry, veteran
from tests.rulesapp.standins import refused

ENGLISH, CHINESE = "Languages: English", "Languages: Chinese"


def test_both_come_free_at_the_level_of_smarts():
    character = draft("Smarts 4")
    assert (character.level(ENGLISH), character.total(CHINESE)) == (4, 8)
    assert character.sheet.cp.left == 40


def test_only_levels_above_the_free_ones_are_paid_for():
    assert draft(f"{CHINESE} 5").sheet.cp.left == 47
    assert draft("Languages: French 5").sheet.cp.left == 45


def test_a_lower_level_still_gets_the_free_ones():
    character = draft(f"{CHINESE} 4", f"{CHINESE} 1")
    assert (character.level(CHINESE), character.sheet.cp.left) == (2, 50)


def test_raising_smarts_refunds_the_level_that_it_makes_free():
    character = draft(f"{CHINESE} 3")
    assert Creation(character.sheet).offer(parse_entry("Smarts 3")).price == 4
    assert character.take("Smarts 3", "Smarts 2").sheet.cp == character.sheet.cp


def test_smarts_0_has_no_language():
    assert draft("Smarts 0").sheet.skills == []


def test_the_free_level_is_fixed_when_creation_ends():
    character = veteran().buy("Smarts 3")
    assert character.level(ENGLISH) == 2
    assert character.buy(f"{ENGLISH} 3").last.paid == 3


def test_only_one_tongue_keeps_the_language_named():
    character = draft("Only One Tongue: Chinese")
    assert (character.level(CHINESE), character.level(ENGLISH)) == (2, 0)
    assert character.take("Languages: French").codes == []
    with refused("forbidden-skill"):
        character.take(ENGLISH)


def test_a_language_that_smarts_caught_up_with_does_not_block_only_one_tongue():
    character = draft(f"{CHINESE} 3", "Smarts 3", "Only One Tongue: English")
    assert (character.codes, character.level(CHINESE), character.sheet.cp.left) == ([], 0, 46)


def test_only_one_tongue_gained_in_play_forbids_even_the_free_levels():
    character = veteran().buy("Only One Tongue: English")
    assert character.level(CHINESE) == 0
    with refused("forbidden-skill"):
        character.buy(CHINESE)
    assert character.buy("Only One Tongue 0").level(CHINESE) == 2


def test_a_language_set_back_to_its_free_level_is_free_again():
    character = veteran(f"{CHINESE} 4").grant(f"{CHINESE} 2", "Only One Tongue: English")
    assert (character.level(CHINESE), character.sheet.notices) == (0, [])


def test_buying_off_only_one_tongue_from_creation_gives_no_free_levels():
    character = veteran("Only One Tongue: English").buy("Only One Tongue 0")
    assert character.level(CHINESE) == 0
    assert character.buy(CHINESE).last.paid == 1


def test_staff_cannot_revoke_free_levels():
    with refused("level-range", "came free at level 2"):
        veteran().grant(f"{ENGLISH} 1")
