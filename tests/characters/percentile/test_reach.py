"""A tap skips the rows that it cannot reach, and must send what it would without skipping."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from characters.percentile.builder.rows import Rows
from rulesapp.engine.problems import Refused
from rulesapp.percentile.purchases import creation, experience
from rulesapp.percentile.purchases.raising import raise_skill
from rulesapp.percentile.purchases.reach import unaffected_entries
from tests.rulesapp.percentile.characters import draft

NAMES = ("Electronics", "Point swords", "Point swords: Epée", "Swim", "Language: French")


def skipped(before, after):
    keys = [key for _, key in unaffected_entries(before.sheet, after.sheet)]
    old, new = Rows(before.sheet), Rows(after.sheet)
    for key in keys:
        skill = after.sheet.book.catalogue.skills[key]
        assert old.of(skill) == new.of(skill)
    return keys


@settings(max_examples=25)
@given(st.integers(1, 20), st.booleans(), st.lists(st.sampled_from(NAMES), min_size=3, max_size=6))
def test_what_is_out_of_reach_stands_as_it_did(xp, finished, names):
    character = draft(initial_xp=xp)
    if finished:
        character = character.do(creation.finish_creation).do(experience.award_bonus_xp, 60)
    for ref in map(character.sheet.book.catalogue.parse, names):
        with suppress(Refused):
            before = character
            character = character.do(experience.allot_bonus_xp, ref, 10) if finished else character
            skipped(before, character)
            dice = character.sheet.line(ref).next_raise.dice
            rolled = (1,) * dice.count if dice else ()
            before, character = character, character.do(raise_skill, ref, None, rolled)
            skipped(before, character)


def test_a_raise_leaves_the_other_skills_alone():
    before = draft()
    catalogue = before.sheet.book.catalogue
    after = before.do(raise_skill, catalogue.parse("Electronics"))
    assert catalogue.skills.keys() - skipped(before, after) == {"electronics"}
