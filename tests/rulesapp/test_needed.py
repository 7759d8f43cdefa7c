from dataclasses import replace

from rulesapp.engine.builds import Entry
from rulesapp.homebrew.needed import keys_held, needed_homebrew
from tests.rulesapp.jidian import characters as jidian
from tests.rulesapp.percentile import characters as percentile


def entry(name, **fields):
    return {"name": name, "summary": "Made up.", **fields}


BONUS = {"type": "skill_bonus", "amount": 2, "skills": ["x-whittling"]}
HOMEBREW = {
    "skill": {
        "x-whittling": entry("Whittling", attributes=["Agility"], requires=["x-knots"]),
        "x-knots": entry("Knots", attributes=["Agility"]),
        "x-yodelling": entry("Yodelling", attributes=["Vigor"]),
        "dodge": {"name": "Duck"},
        "stealth": {"name": "Dodge"},
    },
    "boon": {
        "x-deft": entry("Deft", levels=[{"cp": 2}], effects=[BONUS]),
        "voice": {"levels": [{"cp": 2}]},
    },
    "sphere": {"x-docks": entry("Docks"), "x-choirs": entry("Choirs")},
}


def brewed(book, homebrew):
    return replace(book, catalogue=book.catalogue.with_homebrew(homebrew))


BOOK = brewed(jidian.BOOK, HOMEBREW)


def keys(homebrew):
    return {key for entries in homebrew.values() for key in entries}


def test_a_character_with_no_homebrew_needs_none():
    assert needed_homebrew(BOOK, jidian.draft("Toughness").build) == {}


def test_what_is_held_brings_what_it_refers_to_and_gives_the_same_sheet():
    held = replace(jidian.draft(), book=BOOK).take(
        Entry("boon", "x-deft"), Entry("boon", "influence", "Docks"), "Voice"
    )
    needed = needed_homebrew(BOOK, held.build)
    assert keys(needed) == {"x-deft", "x-whittling", "x-knots", "x-docks", "voice"}
    alone = replace(held, book=brewed(BOOK, needed)).sheet
    assert (alone.skills, alone.cp, alone.problems) == (held.sheet.skills, held.sheet.cp, [])


def test_wishes_picks_and_undone_purchases_are_held():
    veteran = replace(jidian.veteran(), book=BOOK).buy(Entry("skill", "x-yodelling")).undo()
    build = veteran.wish(Entry("boon", "x-deft")).build
    build = build.then(Entry("talent", "green-thumb", picks=("x-knots",)))
    assert keys_held(BOOK, build) == {
        ("skill", "x-yodelling"),
        ("boon", "x-deft"),
        ("talent", "green-thumb"),
        ("skill", "x-knots"),
    }


def test_a_name_taken_from_another_entry_brings_that_ones_new_name():
    needed = needed_homebrew(BOOK, jidian.draft("Stealth").build)
    assert keys(needed) == {"stealth", "dodge"}
    assert brewed(BOOK, needed).catalogue.find("skill", "Dodge").key == "stealth"


def test_a_percentile_character_needs_what_it_raised_and_what_moves_a_base():
    skills = {
        "electronics": {"cost": 9},
        "swim": {"cost": 9},
        "climb": {"base": 33},
        "x-juggle": entry("Juggle", attributes=["AGL"], cost=1),
        "x-haggle": entry("Haggle", attributes=["PER"], base=["PER"], cost=1),
    }
    book = brewed(percentile.rulebook(), {"skill": skills})
    build = percentile.veteran({"Electronics": 1}).build
    assert keys(needed_homebrew(book, build)) == {"electronics", "climb", "x-haggle"}
    assert keys_held(book, build) == {("skill", "electronics"), ("skill", "language")}
