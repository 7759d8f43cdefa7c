"""History in plain words."""

import pytest

from rulesapp.jidian.wording import describe_entry, entry_title, level_label
from tests.rulesapp.jidian.characters import BOOK, draft, parse_entry, veteran


def lines(character):
    return [describe_entry(BOOK, entry) for entry in character.build.history]


@pytest.mark.parametrize(
    ("shop", "change", "line"),
    [
        ("buy", "Agility 3", "Raised Agility to 3"),
        ("buy", "Guns: Rifle", "Raised Guns: Rifle to 1"),
        ("buy", "Toughness 2", "Bought Toughness 2"),
        ("buy", "Contacts: A clerk", "Bought Contacts (A clerk)"),
        ("buy", "Curious 0", "Bought off Curious"),
        ("buy", "One Eye", "Gained One Eye"),
        ("buy", parse_entry("Ally: Bo", was="Jo"), "Changed “Jo” to Ally (Bo)"),
        ("grant", "Voice", "Granted Voice"),
        ("grant", "Might 1", "Set Might to 1"),
        ("grant", "Ally: Jo 0", "Revoked Ally (Jo)"),
    ],
)
def test_a_change(shop, change, line):
    assert lines(getattr(veteran("Curious", "Ally: Jo"), shop)(change))[-1] == line


def test_taking_back():
    character = veteran("Curious", xp=3).buy("Curious 0").undo().grant("Dodge 2")
    character = character.reverse(character.last).reverse(character.build.history[0])
    assert lines(character) == [
        "Awarded 3 XP",
        "Bought off Curious",
        "Undid buying off Curious",
        "Set Dodge to 2",
        "Reversed Dodge 2",
        "Award reversed, taking back 3 XP",
    ]


def test_an_opening_pool():
    assert lines(draft().opening_pool(50).opening_pool(40).finish()) == [
        "Opening pool raised by 50 XP",
        "Opening pool lowered by 10 XP",
        "Carried over the rest of the opening pool",
    ]


def test_a_revealed_secret():
    assert lines(veteran("Amnesia").hide("Poor").reveal("Poor"))[-1] == "Remembered Poor"


def test_a_title_has_the_level_and_the_detail_or_picks():
    assert entry_title(BOOK, parse_entry("Secret: Debts 2")) == "Secret 2 (Debts)"
    assert entry_title(BOOK, parse_entry("Natural Healer", "Surgery")) == "Natural Healer (Surgery)"
    assert level_label(BOOK, parse_entry("Military Rank 2")) == "Officer"
