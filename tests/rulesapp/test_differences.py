from dataclasses import replace

import pytest

from rulesapp.homebrew.checking import checked_homebrew, homebrew_kinds
from rulesapp.homebrew.differences import Difference, from_the_standard, rulebook_differences
from rulesapp.jidian.house_rules import HouseRules
from tests.rulesapp.jidian.characters import BOOK
from tests.rulesapp.percentile.characters import rulebook

PERCENTILE = rulebook()
LUCKY = {"name": "Lucky", "summary": "Things go your way.", "levels": [{"cp": 3}]}


def brewed(book=BOOK, **homebrew):
    checked = checked_homebrew(book.catalogue, homebrew)
    return replace(book, catalogue=book.catalogue.with_homebrew(checked))


def test_the_same_rules_have_no_differences():
    assert from_the_standard(BOOK) == from_the_standard(PERCENTILE) == []


def test_house_rules_of_either_game():
    mine = replace(BOOK, rules=HouseRules(skill_cp=(1, 2)))
    line = ("Skill prices in CP", "1, 1, 1, 1, 1", "1, 2")
    assert rulebook_differences(BOOK, mine) == [
        Difference("house rule", "skill_cp", line[0], "changed", (line,))
    ]
    [found] = from_the_standard(rulebook(weapon_base_counts=False))
    assert found.lines[0][1:] == ("yes", "no")


def test_added_and_removed_mirror_each_other():
    mine = brewed(boon={"x-lucky": LUCKY})
    lines = (("Summary", "", "Things go your way."), ("Price", "", "3 CP"))
    assert rulebook_differences(BOOK, mine) == [
        Difference("boon", "x-lucky", "Lucky", "added", lines)
    ]
    [removed] = rulebook_differences(mine, BOOK)
    assert (removed.what, removed.lines[1]) == ("removed", ("Price", "3 CP", ""))


def test_withdrawn_and_restored_keep_their_other_changes():
    mine = brewed(boon={"voice": {"withdrawn": True, "levels": [{"cp": 2}]}})
    assert rulebook_differences(BOOK, mine) == [
        Difference("boon", "voice", "Voice", "withdrawn", (("Price", "1 CP", "2 CP"),))
    ]
    assert [each.what for each in rulebook_differences(mine, BOOK)] == ["restored"]


def initiative(amount):
    return {"type": "stat_bonus", "stat": "initiative", "amount": amount}


DEFENSES = {"type": "stat_bonus", "stat": "defenses", "amount": 1}


@pytest.mark.parametrize(
    ("kind", "key", "fields", "line"),
    [
        ("boon", "voice", {"name": "Lilt"}, ("Name", "Voice", "Lilt")),
        ("boon", "voice", {"needs_approval": True}, ("Staff approve", "no", "yes")),
        (
            "boon",
            "combat-reflexes",
            {"effects": [DEFENSES, initiative(2)]},
            ("Effect", "Always: +1 to Initiative.", "Always: +2 to Initiative."),
        ),
        (
            "boon",
            "combat-reflexes",
            {"effects": [initiative(1), DEFENSES, {"type": "requires", "boons": ["voice"]}]},
            ("Prerequisite", "none", "Needs: Voice"),
        ),
        ("skill", "stealth", {"requires": ["dodge"]}, ("Needs a level of", "none", "Dodge")),
        ("sphere", "lower-decks", {"needs_approval": False}, ("Staff approve", "yes", "no")),
    ],
)
def test_one_change_gives_one_line(kind, key, fields, line):
    [found] = from_the_standard(brewed(**{kind: {key: fields}}))
    assert (found.kind, found.key, found.what, found.lines) == (kind, key, "changed", (line,))


def test_a_percentile_skill():
    [found] = from_the_standard(brewed(PERCENTILE, skill={"climb": {"cost": 2, "base": 10}}))
    assert found.lines == (("Cost", "1 xp", "2 xp"), ("Base", "The average of AGL and STR", "10%"))


@pytest.mark.parametrize("book", [BOOK, PERCENTILE], ids=lambda book: book.game)
def test_every_field_that_homebrew_can_set_is_told(book):
    """An entry is given each field of another in turn."""
    for kind, spec in homebrew_kinds(book.catalogue).items():
        entries = list(book.catalogue.by_kind[kind].values())
        for field in spec.model_fields.keys() - {"key", "ours", "withdrawn", "name", "aliases"}:
            first = entries[0]
            others = [e for e in entries if getattr(e, field) != getattr(first, field)]
            for other in others[:2]:
                change = {first.key: other.model_dump(mode="json", include={field})}
                mine = replace(book, catalogue=book.catalogue.with_homebrew({kind: change}))
                assert [bool(each.lines) for each in from_the_standard(mine)] == [True], field
