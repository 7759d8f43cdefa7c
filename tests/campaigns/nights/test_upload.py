"""The pages of an upload, and what the campaign remembers of them."""

from datetime import timedelta
from io import BytesIO

import pytest
from openpyxl import load_workbook

from campaigns.models.tables import RememberedMapping
from tests.campaigns.nights.steps import (
    answer_list_questions,
    confirm,
    preview_list,
    send_list,
    unspent,
    workbook_bytes,
)
from tests.factories import CharacterFactory
from tests.visitors import words


def column(page, heading):
    return next(c for c in page.context["form"].mapping.columns if c.column.heading == heading)


@pytest.fixture
def earlier(game):
    return game.campaign.games.create(day=game.day - timedelta(weeks=4))


def test_pasted_rows_are_shown_with_their_samples_before_anything_is_saved(spinner, game, ada, wen):
    page = spinner.post(game, "upload/", pasted="In\tWho\tBonus\r\nx\tAda Quill\t2\r\n\tWen Tallow")
    assert "Who Ada Quill Wen Tallow" in words(page)
    assert [column(page, h).meaning for h in ("In", "Who")] == ["attendance", "character"]
    page = answer_list_questions(spinner, game, page)
    assert "Absent: Wen Tallow" in words(page)
    assert unspent(ada, wen) == [1, 1]
    confirm(spinner, page)
    assert unspent(ada, wen) == [6, 1]


def test_rows_of_other_dates_are_counted_aloud(spinner, game, earlier, ada, wen):
    page = preview_list(
        spinner, game, f"Date,Character\n{earlier.day},Ada Quill\n{game.day},Wen Tallow"
    )
    assert f"Left out: 1 row of other dates ({earlier.day})" in words(page)
    confirm(spinner, page)
    assert unspent(ada, wen) == [1, 4]


def test_answers_are_remembered_for_those_headings(spinner, game, earlier, ada, wen):
    page = send_list(
        spinner, earlier, "Character,Stars,Status\nAda Quill,2,Going\nWen Tallow,,Maybe"
    )
    assert "2 columns to settle" in words(
        answer_list_questions(spinner, earlier, page, {"confirmed": ""})
    )
    going, maybe = column(page, "Status").values.values()
    answers = {column(page, "Stars").key: "bonus", going.key: "came", maybe.key: "absent"}
    page = answer_list_questions(spinner, earlier, page, answers)
    assert not RememberedMapping.objects.exists()
    confirm(spinner, page)
    assert unspent(ada, wen) == [6, 1]

    page = send_list(spinner, game, "status,CHARACTER,Stars\nMAYBE,Ada Quill,\nGoing,Wen Tallow,1")
    assert "as last time" in words(page)
    confirm(spinner, answer_list_questions(spinner, game, page))
    assert unspent(ada, wen) == [6, 5]
    assert "“Waiting” could" in words(
        send_list(spinner, game, "Character,Stars,Status\nsam,,Waiting")
    )
    assert "It holds numbers" in words(send_list(spinner, game, "Character,Stars\nAda Quill,2"))


@pytest.mark.parametrize(
    ("heading", "first", "later"),
    [("In", ("", ""), ("x", "")), ("Date", ("2001-01-01",) * 2, ("{day}", "2001-01-01"))],
)
def test_a_column_that_one_file_lacked_still_counts_in_the_next(
    spinner, game, earlier, ada, wen, heading, first, later
):
    text = f"Character,{heading}\nAda Quill,%s\nWen Tallow,%s"
    page = send_list(spinner, earlier, text % first)
    confirm(
        spinner,
        answer_list_questions(spinner, earlier, page, {column(page, heading).key: "unused"}),
    )
    confirm(spinner, preview_list(spinner, game, (text % later).format(day=game.day)))
    assert unspent(ada, wen) == [7, 4]


def test_staff_choose_among_tabs_and_then_see_how_that_one_is_read(spinner, game, ada, wen):
    data = workbook_bytes(Notes=[["Bring cake"]], March=[["Ada Quill"]], April=[["Wen Tallow"]])
    page = send_list(spinner, game, data)
    assert "Which tab" in words(page)
    page = answer_list_questions(spinner, game, page, {"tab": 2})
    assert "Only the tab “April” is read, and not “Notes” and “March”" in words(page)
    confirm(spinner, answer_list_questions(spinner, game, page))
    assert unspent(ada, wen) == [1, 4]


def test_doubtful_rows_are_settled_without_uploading_again(campaign, spinner, game, ada, wen):
    bo = CharacterFactory(campaign=campaign, name="Bo", xp=1)
    page = send_list(spinner, game, "Character,XP\nAda Quil,5\nWen Tallow,lots\nGuest,9\nBo,")
    assert "No character is called “Ada Quil”. The nearest is Ada Quill" in words(page)
    page = answer_list_questions(
        spinner, game, page, {"who-2": ada.pk, "who-4": "skip", "confirmed": ""}
    )
    assert "1 row to settle" in words(page)
    assert unspent(ada, wen, bo) == [1, 1, 1]
    confirm(
        spinner,
        answer_list_questions(spinner, game, page, {"who-3": wen.pk, "xp-3": "2", "confirmed": []}),
    )
    assert unspent(ada, wen, bo) == [6, 3, 4]
    assert "3 checked in" in spinner.read(game)


def test_settling_onto_a_name_with_other_xp_is_reported(spinner, game, ada):
    page = send_list(spinner, game, "Character,XP\nAda Quill,3\nAda,5")
    page = answer_list_questions(spinner, game, page, {"who-3": ada.pk})
    assert "Ada Quill has 5 XP here, but 3 in row 2" in words(page)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "The file is empty"), ("Character\n" + "Nobody\n" * 101, "Over 100 rows need settling")],
    ids=["empty", "all unknown"],
)
def test_the_wrong_file_is_refused_on_the_page(spinner, game, text, message):
    assert message in words(send_list(spinner, game, text))


def test_a_damaged_or_empty_request_asks_for_the_file(spinner, game):
    assert "Upload the file again" in words(spinner.post(game, "upload/", tabs="x"))
    assert "Choose a file or paste" in words(spinner.post(game, "upload/"))


def test_a_hidden_tab_gives_way_to_a_visible_one_and_is_named(spinner, game, ada, wen):
    book, file = (
        load_workbook(BytesIO(workbook_bytes(Old=[["Ada Quill"]], New=[["kit"]]))),
        BytesIO(),
    )
    book.active, book["Old"].sheet_state = 1, "hidden"
    book.save(file)
    page = preview_list(spinner, game, file.getvalue())
    assert "and not “Old” (hidden)" in words(page)
    confirm(spinner, page)
    assert unspent(ada, wen) == [1, 4]
