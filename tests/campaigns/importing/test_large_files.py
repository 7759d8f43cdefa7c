"""The work on a file grows no faster than the file, and stops once it has too many characters."""

from unittest.mock import patch

import pytest

from benchmarks.parts import worst_inputs
from campaigns.importing import limits
from campaigns.importing.layouts import character_rows, sheets, tabs
from campaigns.tables.tabs import Unreadable
from tests.campaigns.importing.reading import HEADINGS, cast_of, doubts, plan_of
from tests.campaigns.nights.steps import workbook_bytes

SHEET = "Name: Ivo {}\nMT 2, AG 3, SM 3, VG 2, RS 3\n\n"


def counting(owner, name):
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))


def test_a_tab_is_laid_out_once_even_if_it_is_given_a_second_chance(campaign):
    notes = [["Buy tea", "Book the hall"]]
    with counting(tabs, "read_sheets") as read:
        assert doubts(plan_of(campaign, workbook_bytes(March=notes, April=notes)))
    assert read.call_count == 2


def test_the_limit_on_a_sheet_is_for_each_and_not_for_their_tab(campaign, monkeypatch):
    monkeypatch.setattr(limits, "CELLS_OF_A_SHEET", 3)
    assert len(cast_of(plan_of(campaign, "".join(map(SHEET.format, "ABC"))))) == 3
    with counting(sheets.CellReader, "read") as read:
        plan_of(campaign, SHEET.format("A") + "Dodge 1\nJudo 2")
    assert not read.called


def test_reading_stops_at_the_first_character_too_many(campaign, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    table = HEADINGS + "".join(f"\nIvo {letter},2,3,3,2,3" for letter in "ABCDEFGH")
    with counting(character_rows, "Record") as made, pytest.raises(Unreadable, match="over 3 char"):
        plan_of(campaign, table)
    assert made.call_count == 4


@pytest.mark.parametrize("make", [worst_inputs.workbook_of_tabs, worst_inputs.workbook_of_rows])
def test_the_benchmarks_workbooks_hold_characters(campaign, make):
    assert len(cast_of(plan_of(campaign, make(3 / limits.CHARACTERS)))) == 3
