"""Spreadsheets as Excel and people save them."""

import re
import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.games.signin import limits
from campaigns.games.signin.cells import Unreadable
from campaigns.games.signin.lines import Line, read_lines
from tests.campaigns.games.steps import workbook

WESTERN = ["Inès", "Åsa", "José Núñez", "Søren Ødegård", "D’Arcy"]
CHINESE = ["李梅", "温", "欧阳娜娜", "刘䶮"]
KNOWN = [*WESTERN, *CHINESE, "Ada Quill"]
SAMPLE = [["Character", "XP"], ["Ada Quill", 5], ["Wen Tallow"]]


def read(data):
    return read_lines(data, is_known=lambda line: line.character in KNOWN)


def with_sheet_xml(change):
    changed = BytesIO()
    with (
        zipfile.ZipFile(BytesIO(workbook(Night=SAMPLE))) as source,
        zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, change(part) if name.endswith("sheet1.xml") else part)
    return changed.getvalue()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", WESTERN),
        ("mac_roman", WESTERN),
        ("cp850", WESTERN[:-1]),
        ("gb18030", CHINESE),
        *((each, WESTERN + CHINESE) for each in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_a_file_of_one_name_is_decoded(encoding, names):
    for name in names:
        assert read(f"Character\r\n{name}\r\n".encode(encoding)) == [Line(2, name, "", "")]


@pytest.mark.parametrize(
    "text",
    [
        "Character,XP\nAda Quill,5\nWen Tallow,",
        "Character;XP\r\nAda Quill;5\r\nWen Tallow\r\n;\r\n",
        "XP\tCharacter\r5\tAda Quill\r\tWen Tallow",
        "sep=;\nCharacter;XP\nAda Quill;5\nWen Tallow;",
        "Sign-in, 7 March, at the hall\n\nCharacter;XP\n\nAda Quill;5\n;\nWen Tallow;",
        "Players,\nCharacter,XP\nAda Quill,5\nCharacter,XP\nWen Tallow,",
        ',Note, CHARACTER name: , xp ,Bonus XP\n1,"a;\nb", "Ada  Quill" , 5 ,9\n2,,Wen Tallow\n3,x',
        "Character,XP\n\u200bAda\u00a0Quill,5\nWen Tallow,\n" + ",\n" * 9000,
    ],
    ids=["plain", "semicolons", "tabs", "sep", "title", "pasted", "untidy", "invisible"],
)
def test_the_form_of_a_csv_makes_no_difference(text):
    assert [line[1:] for line in read(text.encode())] == [
        ("Ada Quill", "", "5"),
        ("Wen Tallow", "", ""),
    ]


def test_in_a_single_column_a_comma_is_part_of_the_name():
    assert read(b"Character\nAda Quill, MD")[0].character == "Ada Quill, MD"


def test_a_workbook_is_read_from_the_sheet_with_the_names():
    data = workbook(Notes=[["Bring cake"]], Night=[["March"], [], *SAMPLE])
    assert read(data) == [Line(4, "Ada Quill", "", "5"), Line(5, "Wen Tallow", "", "")]


@pytest.mark.parametrize(
    ("cell", "xp"),
    [
        (b'<c r="B2"><f>2+2</f><v>4</v></c>', "4"),
        (b'<c r="B2" t="str"><f>IF(1,"",4)</f><v></v></c>', ""),
        (b'<c r="B2"><v>5</v></c><c r="C2"><f>2+2</f></c>', "5"),
    ],
    ids=["a number", "a blank", "in another column"],
)
def test_a_formula_counts_as_the_value_saved_with_it(cell, xp):
    data = with_sheet_xml(lambda xml: re.sub(rb'<c r="B2".*?</c>', cell, xml))
    assert read(data)[0].xp == xp


@pytest.mark.parametrize("claimed", [b"A1:XFD1048576", b"A1"])
def test_the_size_that_a_sheet_claims_is_ignored(claimed):
    assert len(read(with_sheet_xml(lambda xml: xml.replace(b"A1:B3", claimed)))) == 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" \n", "is empty"),
        (lambda: b"Character,XP\n", "no names under"),
        (lambda: b"Character,XP,xp\nAda,1,2", "Row 1 has two columns headed XP"),
        (lambda: b'Character,Notes\nAda,"late\nWen,', "Row 2 opens a quotation mark"),
        (lambda: b"Character\n" + b"a" * 200_000, "far too long"),
        (lambda: b"a" * (limits.BYTES + 1), "over 2 MB"),
        (lambda: b"Character\n" + b"Ada\n" * limits.ROWS, "past 5,000 rows"),
        (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(range(256)), "Save it as .xlsx or CSV"),
        (lambda: workbook(Night=[*SAMPLE, ["Bo", "=1+2"]]), "Row 4 has a formula"),
        (lambda: workbook(Night=[*SAMPLE, ["=Cast!A1"]]), "Row 4 has a formula"),
        (lambda: workbook(Night=SAMPLE)[:-200], "is damaged"),
        (lambda: workbook(March=SAMPLE, April=SAMPLE), "“March” and “April” each hold names"),
        (lambda: with_sheet_xml(lambda xml: xml[:-30]), "is damaged"),
        (lambda: with_sheet_xml(lambda xml: xml + b" " * limits.UNPACKED_BYTES), "unpacks to over"),
        (
            lambda: with_sheet_xml(lambda xml: xml.replace(b'r="3"', b'r="9999999999"')),
            "5,000 rows",
        ),
        (lambda: with_sheet_xml(lambda xml: xml.replace(b'r="B2"', b'r="XFD2"')), "256 columns"),
    ],
)
def test_what_cannot_be_read_says_why(make, message):
    with pytest.raises(Unreadable, match=message):
        read(make())


@given(st.sampled_from([b"", b"Character,XP\n", b"PK\x03\x04", b"\xff\xfe"]), st.binary())
def test_any_bytes_give_lines_or_a_reason(start, rest):
    try:
        outcome = read(start + rest)
    except Unreadable as unreadable:
        outcome = str(unreadable)
    assert outcome
