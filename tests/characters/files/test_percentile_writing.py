from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from characters.files import read_character, write_character
from characters.files.report import json_report
from rulesapp.percentile.wording import describe_entry
from tests.characters.files.random_percentile_histories import RandomCharacter
from tests.characters.files.test_writing import STORY, without_ids


def comparable(build):
    return without_ids(build), build.created_under


def skill_numbers(sheet):
    lines = (line for line in sheet.skills if line.total.value or line.xp.total)
    return {line.ref: (line.total.value, line.xp, line.next_raise.kept) for line in lines}


@cache
def sheets_of_life(seed):
    return list(RandomCharacter(seed).sheets_by_stage())


@pytest.mark.parametrize("seed", [*range(10), 169])
def test_a_character_reads_back_the_same_at_every_stage_of_its_life(seed):
    for sheet in sheets_of_life(seed):
        text = write_character(STORY, sheet)
        again = read_character(text.encode())
        assert Counter(again.problems) == Counter(sheet.problems)
        assert (again.story, again.sheet.book.rules) == (STORY, sheet.book.rules)
        assert comparable(again.sheet.build) == comparable(sheet.build)
        assert skill_numbers(again.sheet) == skill_numbers(sheet)
        assert json_report(again)["xp"] == json_report(replace(again, sheet=sheet))["xp"]
        assert write_character(again.story, again.sheet) == text


def test_those_lives_do_everything():
    sheets = [sheets_of_life(seed)[-1] for seed in range(10)]
    said = " ".join(
        describe_entry(s.book, e) for s in sheets for e in s.build.creation + s.build.history
    )
    for words in (
        *("on 3D6", "Took back", "Opening pool", "Carried over", "with a fine coach", "perfect"),
        *("fumble", "rolled unseen", "for zero-G", "in a combat suit", "Converted", "Undid"),
        *("Reversed", "Refunded", "Exception made", "Exception ended", "may be rolled again"),
    ):
        assert words in said
