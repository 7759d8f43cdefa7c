import pytest

from characters.loading import LoadedCharacter
from characters.paper import documents
from characters.paper.codes import paper_code
from characters.paper.documents import typeset_character
from characters.percentile.starting import starting_points
from characters.story import Story
from rulesapp.models import Ruleset
from rulesapp.percentile.rulebook import GAME, Rulebook
from tests.characters.paper.reading import pdf_reader, text, without_spaces
from tests.characters.paper.test_typesetting import FULL_IMPRINT, LAYOUTS, MARKUP
from tests.factories import PercentileCharacterFactory
from tests.rulesapp.percentile.characters import (
    HER_CLASS,
    JOANNE,
    Character,
    draft,
    rulebook,
    veteran,
)

STORY = Story("Joanne", "Fencer", background="A line of her past. " * 12, gear="Epée\nToolkit")


def printed(character, layout="sheet", size="letter", story=STORY):
    return typeset_character(story, character.sheet, FULL_IMPRINT, layout, size).pdf


def assert_says(pdf, *sayings):
    whole = without_spaces(text(pdf))
    for words in sayings:
        assert without_spaces(words) in whole


@pytest.mark.parametrize("size", ["letter", "a4"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_side_has_totals_costs_xp_and_derived_chances(layout, size):
    trained = veteran().train("Electronics", HER_CLASS)
    pdf = printed(trained.raised("Electronics", 7).raised("Electronics", 6), layout, size)
    assert len(pdf_reader(pdf).pages) == 1
    assert_says(
        pdf,
        "PCN 14",
        "Electronics 37% 2 1 First aid 14%",
        "Point swords 30% 3 Epée 30 + 30 60% 2",
        "Language: English native 3 8",
        "Library usage: with INT 12%",
        "Swim: with AGL 36%, with STR 27%",
        "Point swords 5%, Epée 20%",
        "Stripping or cleaning: Clubs 12%",
        "Hard ×0.6 6 12 18 24 30 36 42 48 54 60",
        "95–00",
        "34679C",
    )


@pytest.mark.parametrize("start", starting_points(rulebook()), ids=lambda start: start.key)
def test_a_usual_character_takes_one_side(start):
    character = Character(rulebook(), start.build)
    assert [len(pdf_reader(printed(character, layout)).pages) for layout in LAYOUTS] == [1, 1]


def test_house_rules_reach_the_paper():
    character = draft(JOANNE, difficulty=(300, 150, 100, 45, 25), weapon_base_counts=False)
    assert_says(printed(character), "Hard ×0.45 5 9 14", "Epée 30 + 16 46%", "Initial xp 72")


def test_homebrew_is_printed_and_a_withdrawn_skill_only_for_those_who_have_it():
    joanne = veteran(JOANNE | {"Knives: Dagger": 1})
    added = {"name": MARKUP, "summary": "Ours.", "attributes": ["INT"], "base": 7, "cost": 2}
    gone = {"withdrawn": True}
    homebrew = {"skill": {"x-odd": added, "electronics": gone, "demolition": gone, "knives": gone}}
    book = Rulebook(joanne.book.catalogue.with_homebrew(homebrew))
    pdf = printed(Character(book, joanne.build))
    assert_says(pdf, f"{MARKUP} 7%", "Electronics 24%", "Knives: Dagger 12 + 20")
    assert "Demolition" not in text(pdf)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_long_text_flows_on_and_markup_stays_text(layout):
    weapons = {f"Rifles: Mark {number} {'W' * 45}": 1 for number in range(40)}
    gear = " ".join(f"item{number}" for number in range(900))
    character = veteran(weapons | {f"Knives: {MARKUP}": 1})
    pdf = printed(character, layout, story=Story(MARKUP, gear=gear))
    assert len(pdf_reader(pdf).pages) > 1
    assert_says(pdf, f"{MARKUP} 12 + 20", *(name.removeprefix("Rifles: ") for name in weapons))
    assert set(gear.split()) <= set(text(pdf).split())


def test_the_code_follows_values_and_not_xp(db):
    stored = PercentileCharacterFactory(finished=True)

    def code(character):
        return paper_code(LoadedCharacter(stored, None, False, character.build))

    joanne = veteran()
    richer = joanne.train("Electronics", HER_CLASS).bonus("Hide", 3).check("Knives: Dagger", 9)
    assert_says(printed(richer), "Dagger 12 + 12 24% 2 1", "Hide 14% 1 3")
    assert code(richer) == code(joanne)
    assert code(richer.raised("Electronics", 7)) != code(joanne)


@pytest.mark.parametrize("size", ["letter", "a4"])
def test_the_blank_is_one_side_of_bases_and_costs(db, size):
    pdf = documents.typeset_blank(Ruleset.standard_one(GAME), size).pdf
    assert len(pdf_reader(pdf).pages) == 1
    assert_says(pdf, "Climb base AGL/STR 1", "Combat suit base 5 4", "D10 at 26–45")
    assert "%" not in text(pdf)
