import json
from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

from characters.files import read_character, write_character
from characters.files.checked import Maker
from characters.files.report import json_report
from characters.files.schema import json_schema
from characters.story import Story
from tests.characters.files.random_histories import RandomCharacter
from tests.characters.files.samples import ADA, TEA, read_ji_dian_file, typed

STORY = Story("林美", "A pilot", "Born aboard.\r\n\r\nLeft early.", "left", "<b>Owes</b>", "A rope")


def without_ids(build):
    """A file groups the choices of creation by kind, and their order means nothing."""
    positions = {entry.id: index for index, entry in enumerate(build.history)}

    def bare(entries):
        return [replace(e, id=None, reverses=e.reverses and positions[e.reverses]) for e in entries]

    return Counter(bare(build.creation)), bare(build.history), bare(build.wishes)


def assert_reads_back(sheet):
    text = write_character(STORY, sheet)
    again = read_character(text.encode())
    assert again.problems == sheet.problems
    assert (again.story, again.sheet.book.rules) == (STORY, sheet.book.rules)
    assert again.sheet.build.created_under == sheet.build.created_under
    assert without_ids(again.sheet.build) == without_ids(sheet.build)
    assert json_report(again) == json_report(replace(again, sheet=sheet))
    assert write_character(again.story, again.sheet) == text


@pytest.mark.parametrize("seed", [*range(20), 101, 103, 104, 105, 107])
def test_a_character_reads_back_the_same_at_every_stage_of_its_life(seed):
    for sheet in RandomCharacter(seed).sheets_by_stage():
        assert_reads_back(sheet)


def test_the_file_has_names_plain_levels_and_letters_as_typed():
    text = write_character(STORY, read_ji_dian_file(**ADA).sheet)
    assert '"name": "林美"' in text
    assert '{"raise": "Agility", "to": 4, "paid": 20}' in text
    assert json.loads(text)["skills"] == ADA["skills"]


def test_who_made_an_entry_and_when_is_written_beside_it():
    sheet = read_ji_dian_file(**ADA).sheet
    text = write_character(
        STORY, sheet, {sheet.build.history[1].id: Maker("Wen", date(2025, 3, 29))}
    )
    assert '{"award": 3, "forfeited": 1, "made_by": "Wen", "made_on": "2025-03-29"}' in text


def test_a_recorded_price_for_a_skill_is_kept():
    sheet = read_ji_dian_file(**ADA, records={"skills": {"dodge": {"paid": 9}}}).sheet
    assert sheet.cp.spent == 97
    assert json.loads(write_character(STORY, sheet))["records"] == {
        "skills": {"Dodge": {"paid": 9}}
    }


def test_the_published_schema_is_current(pytestconfig):
    published = (pytestconfig.rootpath / "docs/character.schema.json").read_text(encoding="utf-8")
    remedy = "python -m characters.files.schema > docs/character.schema.json"
    assert published == json_schema(), remedy


def test_every_whole_file_in_the_docs_is_legal(pytestconfig):
    page = (pytestconfig.rootpath / "docs/character-file.md").read_text(encoding="utf-8")
    blocks = [part.partition("```")[0] for part in page.split("```json")[1:]]
    files = [read_character(block.encode()) for block in blocks if '"format"' in block]
    assert [file.problems for file in files] == [[]] * 4


def test_homebrew_that_only_a_refund_names_is_written_too():
    refund = {"refund": 1, "for": "Tea Ceremony", "kind": "skill"}
    bo = read_character(typed(homebrew={"skill": {"x-tea-ceremony": TEA}}, history=[refund]))
    assert read_character(write_character(STORY, bo.sheet).encode()).sheet.xp.refunded == 1
