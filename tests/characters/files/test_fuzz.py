"""Whatever is done to a file of either game, it is read or it is clearly refused."""

import copy
import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.files import Unreadable, read_character, write_character
from characters.files.report import json_report, plain_sheet
from characters.files.schema import json_schema
from characters.transfer.arrival import as_imported
from rulesapp.games import engine_of
from tests.characters.files import random_histories, random_percentile_histories
from tests.characters.files.samples import ADA, ADA_WITH_HOMEBREW, JOANNE
from tests.characters.files.test_writing import STORY

SAMPLES = {
    "ada": lambda: ADA,
    "homebrew": lambda: ADA_WITH_HOMEBREW,
    "joanne": lambda: JOANNE,
    "ji-dian export": lambda: exported(random_histories.RandomCharacter(3)),
    "percentile export": lambda: exported(random_percentile_histories.RandomCharacter(1)),
}
KEYS = {
    key
    for part in json.loads(json_schema())["$defs"].values()
    for key in part.get("properties", ())
}
ODD = [None, True, False, "", " ", [], {}, [[]], [{}], 0.5, 1e308, 10**30, "\u202e", "a=b", "D10"]
# This is the default alphabet, which Hypothesis would take seconds to work out from its codec.
SHORT_TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=5)


def exported(life):
    document = json.loads(write_character(STORY, list(life.sheets_by_stage())[-1]))
    return document | {"history": document["history"][:40]}


def places(value):
    """Each list or object, with each of its positions or keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@cache
def sample(name):
    return SAMPLES[name]()


@st.composite
def damaged(draw, name):
    document = copy.deepcopy(sample(name))
    for _ in range(draw(st.integers(1, 4))):
        spots = st.sampled_from(list(places(document)))
        (holder, key), (other, other_key) = draw(spots), draw(spots)
        borrowed = copy.deepcopy(other[other_key])
        match draw(st.integers(0, 6)):
            case 0:
                del holder[key]
            case 1:
                holder[key] = copy.deepcopy(draw(st.sampled_from(ODD) | SHORT_TEXT))
            case 2 if isinstance(holder, dict):
                holder[draw(st.sampled_from(sorted(KEYS)))] = borrowed
            case 2 | 3 if isinstance(holder, list):
                holder.insert(key, copy.deepcopy(draw(st.sampled_from(holder))))
            case _ if type(holder[key]) is int:
                holder[key] = draw(st.integers(-1, 12) | st.sampled_from([99, 100, 101, 10_000]))
            case _:
                kin = [each[k] for each, k in places(document) if k == key]
                holder[key] = copy.deepcopy(draw(st.sampled_from(kin)))
    return json.dumps(document).encode()


def reads_or_refuses(data):
    try:
        checked = read_character(data)
    except Unreadable as refusal:
        str(refusal).encode()
        return
    book, (build, left_out) = checked.sheet.book, as_imported(checked)
    engine = engine_of(book.game)
    json.dumps([json_report(checked), plain_sheet(checked), *left_out])
    assert all(checked.homebrew_lines)
    assert all(engine.wording.describe_entry(book, entry) for entry in build.history)
    assert all(problem.message for problem in engine.recheck.problems_under(build, book))
    stored = engine.evaluate(book, build)
    assert stored.xp.available >= 0
    again = read_character(write_character(checked.story, stored).encode())
    assert again.history_problems == []
    assert again.sheet.xp == stored.xp


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_no_change_of_values_crashes_a_reader(name, data):
    reads_or_refuses(data.draw(damaged(name)))


@given(
    st.sampled_from([ADA, JOANNE]), st.integers(0, 600), st.integers(0, 5), st.binary(max_size=5)
)
def test_no_damaged_bytes_crash_a_reader(document, start, length, junk):
    data = json.dumps(document).encode()
    reads_or_refuses(data[:start] + junk + data[start + length :])
