import pytest

from characters.paper.documents import Imprint, typeset_character
from characters.paper.formatting import LONGEST_PARAGRAPH, formatted_data
from characters.story import Story
from tests.characters.files.samples import read_ji_dian_file
from tests.characters.paper.reading import pdf_reader, text, without_spaces


def printed(background):
    story = Story("Ada", background=background)
    return typeset_character(story, read_ji_dian_file().sheet, Imprint(), "sheet", "a4").pdf


def words(paragraph):
    return "".join(span["text"] for span in paragraph["spans"])


def test_lists_quotations_and_headings_keep_their_shape():
    found = formatted_data("# Youth\n\n3. one\n   - two\n\n   more\n4.\n\n> said\n> twice")
    assert [(it["marker"], it["lists"], it["quotes"], words(it).strip()) for it in found] == [
        ("", 0, 0, "Youth"),
        ("3.", 1, 0, "one"),
        ("•", 2, 0, "two"),
        ("", 1, 0, "more"),
        ("4.", 1, 0, ""),
        ("", 0, 1, "said\ntwice"),
    ]
    assert [it["heading"] for it in found[:2]] == [True, False]


def test_emphasis_is_printed_and_a_link_says_where_it_leads():
    faces = {}
    [page] = pdf_reader(printed("**heavy** *slanted* [a map](https://example.org/m)")).pages
    page.extract_text(
        visitor_text=lambda said, _, __, font, ___: faces.update({said.strip(): font})
    )
    assert "Bold" in faces["heavy"]["/BaseFont"]
    assert "Italic" in faces["slanted"]["/BaseFont"]
    assert "a map (https://example.org/m)" in faces


def test_typsts_own_markup_stays_text():
    markup = '#panic("x") $x^2$ <a> @r `c` // ] = -- #image("/etc/hostname")'
    assert without_spaces(markup) in without_spaces(text(printed(f"- **{markup}**")))


@pytest.mark.parametrize("piece", ["aЖ龙שעक", "Long ago. ", "a\n", "*b* ", "\u0301"])
def test_a_huge_paragraph_is_cut_up_and_loses_nothing(piece):
    whole = piece * (8_000 // len(piece))
    parts = [words(it) for it in formatted_data(whole)]
    assert max(map(len, parts)) <= LONGEST_PARAGRAPH
    assert without_spaces("".join(parts)) == without_spaces(whole.replace("*", ""))


def test_it_is_cut_after_a_sentence():
    parts = [words(it) for it in formatted_data("It was a long time ago. " * 200)]
    assert len(parts) == 2
    assert all(part.startswith("It was") and part.endswith("ago.") for part in parts)
