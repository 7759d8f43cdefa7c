"""A tap skips the rows that it cannot reach, and must send what it would without skipping."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.jidian.builder.rows import Rows
from characters.loading import LoadedCharacter
from characters.models import Character
from rulesapp.engine.problems import Refused
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.purchases.reach import unaffected_entries
from rulesapp.models import Ruleset
from tests.rulesapp.jidian.characters import draft, parse_entry, veteran
from tests.rulesapp.jidian.strategies import choices


def shop_of(character):
    return (Levelling if character.build.finished else Creation)(character.sheet)


def rows_of(character, keys):
    loaded = LoadedCharacter(Character(ruleset=Ruleset()), None, False, character.build)
    rows, specs = Rows(loaded, shop_of(character)), character.book.catalogue.by_kind
    return {key: rows.of(specs[kind][key]) for kind, key in keys}


def check(before, after):
    skipped = unaffected_entries(shop_of(before), shop_of(after))
    assert rows_of(before, skipped) == rows_of(after, skipped)
    return {key for _, key in skipped}


def changed(character, wanted):
    return character.buy(wanted) if character.build.finished else character.take(wanted)


@settings(max_examples=40)
@given(st.integers(1, 14), st.booleans(), st.booleans(), st.lists(choices, min_size=4, max_size=8))
def test_what_is_out_of_reach_stands_as_it_did(funds, finished, reviewed, taps):
    rules = {"reviewed": reviewed, "skill_cp": (1, 2, 2, 3, 4)}
    character = veteran(xp=funds, **rules) if finished else draft(starting_cp=50 + funds, **rules)
    for tap in taps:
        with suppress(Refused):
            before, character = character, changed(character, replace(tap, level=min(tap.level, 2)))
            check(before, character)


@pytest.mark.parametrize(
    ("held", "funds", "bought", "reached"),
    [
        ((), 20, "Computer Operations", "computer-programming"),
        ((), 1, "Dodge", "stealth"),
        (("Stealth 3",), 4, "Dodge", "stealth"),
        ((), 20, "Comfortable", "wealthy"),
        (("Charisma 2",), 20, "Cultural Adaptability", "charisma"),
        ((), 5, "Voice", "big-hero"),
    ],
)
@pytest.mark.parametrize("finished", [False, True])
def test_a_purchase_reaches(held, funds, bought, reached, finished):
    prices = {"skill_cp": (1, 2, 3, 4, 5)}
    spent = draft(*held, **prices).sheet.cp.spent
    before = (
        veteran(*held, xp=funds, **prices)
        if finished
        else draft(*held, starting_cp=spent + funds, **prices)
    )
    assert reached not in check(before, changed(before, parse_entry(bought)))


@pytest.mark.parametrize("finished", [False, True])
def test_a_boon_reaches_the_prices_that_follow_from_what_is_held(finished):
    held = ("Toughness", "Comfortable", "Big Hero", "Charisma 2", "Contacts: A clerk")
    spent = draft(*held).sheet.cp.spent
    for funds in range(1, 11):
        before = veteran(*held, xp=funds) if finished else draft(*held, starting_cp=spent + funds)
        assert check(before, changed(before, parse_entry("Voice")))


def test_the_purchase_before_loses_its_undo_button():
    before = veteran().buy("Stealth")
    assert "stealth" not in check(before, before.buy("Dodge"))


def test_a_skill_leaves_nearly_all_the_others_alone():
    before = draft("Stealth 2")
    assert len(before.book.catalogue.skills) - len(check(before, before.take("Dodge"))) < 5
