"""Spreadsheets as Excel and people save them."""

import re
import zipfile
from datetime import date, datetime
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.tables import limits
from campaigns.tables.reading import read_tabs
from campaigns.tables.tabs import NO_VALUE, Unreadable
from tests.campaigns.nights.steps import workbook_bytes

WESTERN = ["Inès", "Åsa", "José Núñez", "Søren Ødegård", "D’Arcy"]
CHINESE = ["李梅", "欧阳娜娜"]
OTHERS = ["عمر", "ليلى", "Зута", "👩"]
SAMPLE = [["Character", "XP"], ["Ada Quill", 5], ["Wen Tallow"]]
ROWS = [["Character", "XP"], ["Ada Quill", "5"], ["Wen Tallow"]]
CSV = b"Character,XP\nAda Quill,5\nWen Tallow,"


def tabs(data):
    return read_tabs(data, {"Character", "XP", "Ada Quill, MD"}.__contains__)


def read(data):
    [tab] = tabs(data)
    return tab.rows


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def with_sheet_xml(change):
    with zipfile.ZipFile(BytesIO(workbook_bytes(Night=SAMPLE))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    return zipped(parts | {sheet: change(parts[sheet])})


def with_row(xml):
    return with_sheet_xml(lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>"))


def with_one_part_for_two_tabs():
    with zipfile.ZipFile(BytesIO(workbook_bytes(March=SAMPLE, April=SAMPLE))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    links = "xl/_rels/workbook.xml.rels"
    return zipped(parts | {links: parts[links].replace(b"sheet2", b"sheet1")})


def ods(rows, *, repeated="", times=90_000):
    """It ends as LibreOffice ends a coloured sheet, with one row repeated to the very corner."""
    cell = '<table:table-cell office:value-type="string"{}><text:p>{}</text:p></table:table-cell>'
    row = "<table:table-row{}>{}</table:table-row>"
    across = ' table:number-columns-repeated="1024"'
    last = cell.format(across, repeated) if repeated else f"<table:table-cell{across}/>"
    lines = [row.format("", "".join(cell.format("", text) for text in each)) for each in rows]
    lines.append(row.format(f' table:number-rows-repeated="{times}"', last))
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Night">{"".join(lines)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook_bytes(Night=SAMPLE, Blank=[]),
        lambda: ods(ROWS),
        lambda: Path(__file__).with_name("night.xls").read_bytes(),
        lambda: zipped({"a/List.CSV": CSV, "__MACOSX/a/._List.CSV": b"\0\5", "a/photo.png": b"x"}),
        lambda: zipped({"list.xlsx": workbook_bytes(Night=SAMPLE), "~$list.xlsx": b"x"}),
        lambda: with_row(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
        lambda: with_sheet_xml(lambda xml: xml.replace(b"Ada Quill", b"Ada_x000D_\nQuill_x000D_")),
        lambda: with_sheet_xml(lambda xml: xml.replace(b"A1:B3", b"A1:XFD1048576")),
        lambda: with_sheet_xml(lambda xml: xml.replace(b"A1:B3", b"A1")),
    ],
    ids=["xlsx", "ods", "xls", "zip", "zipped xlsx", "coloured", "line break", "far", "near"],
)
def test_the_kind_of_file_makes_no_difference(make):
    assert read(make()) == ROWS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", WESTERN),
        ("gb18030", CHINESE),
        *((each, WESTERN + CHINESE + OTHERS) for each in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_a_file_of_one_name_is_decoded(encoding, names):
    for name in names:
        assert read(f"Character\r\n{name}\r\n".encode(encoding)) == [["Character"], [name]]


@pytest.mark.parametrize(
    "text",
    [
        "Character;XP\r\nAda Quill;5\r\nWen Tallow\r\n;\r\n",
        "Character\tXP\rAda Quill\t5\rWen Tallow",
        "Character|XP\nAda Quill|5\nWen Tallow|",
        "sep=;\nCharacter;XP\nAda Quill;5\nWen Tallow;",
        "```csv\nCharacter,XP\nAda Quill,5\nWen Tallow,\n```\n",
        ' Character , XP ,\n "Ada\n Quill" , 5 \n\nWen Tallow',
        "Character,XP\n\u200bAda\u00a0Quill,5\nWen Tallow\0,\n" + ",\n" * 9000,
    ],
    ids=["semicolons", "tabs", "bars", "sep", "fenced", "untidy", "invisible"],
)
def test_the_form_of_a_csv_makes_no_difference(text):
    assert list(filter(None, read(text.encode()))) == ROWS


def test_in_a_single_column_a_comma_is_part_of_the_name():
    assert read(b"Character\nAda Quill, MD")[1] == ["Ada Quill, MD"]


def test_a_workbook_keeps_its_row_numbers_dates_and_errors():
    row = [None, date(2026, 3, 7), datetime.fromisoformat("2026-03-07 19:30"), 0.1 + 0.2, "#REF!"]
    assert read(workbook_bytes(Night=[[], row])) == [
        [],
        ["", "2026-03-07", "2026-03-07 19:30:00", "0.3", "#REF!"],
    ]


def test_each_file_of_a_zip_is_a_tab():
    data = zipped({"a.csv": CSV, "b.xlsx": workbook_bytes(March=SAMPLE, April=SAMPLE)})
    assert [tab.title for tab in tabs(data)] == ["a.csv", "b.xlsx: March", "b.xlsx: April"]


@pytest.mark.parametrize(
    ("cell", "row"),
    [
        (b'<c r="B2"><f>2+2</f><v>4</v></c>', ["Ada Quill", "4"]),
        (b'<c r="B2" t="str"><f>IF(1,"",4)</f><v></v></c>', ["Ada Quill"]),
        (b'<c r="C2"><f>2+2</f><v/></c>', ["Ada Quill", "", NO_VALUE]),
    ],
    ids=["a number", "a blank", "never worked out"],
)
def test_a_formula_counts_as_the_value_saved_with_it(cell, row):
    assert read(with_sheet_xml(lambda xml: re.sub(rb'<c r="B2".*?</c>', cell, xml)))[1] == row


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" \n", "is empty"),
        (lambda: b'Character,Notes\nAda,"late\nWen,', "Row 2 opens a quotation mark"),
        (lambda: b"Character\n" + b"a" * 200_000, "far too long"),
        (lambda: b"a" * (limits.BYTES + 1), "over 5 MB"),
        (lambda: b"Character\n" + b"Ada\n" * limits.ROWS, "past 100,000 rows"),
        (lambda: b"Character," * (limits.COLUMNS + 1), "256 columns"),
        (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(range(256)), "with no password"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a spreadsheet"),
        (lambda: zipped({"photo.png": b"x"}), "holds no spreadsheet"),
        (lambda: zipped({"list.xlsx": zipped({"list.csv": CSV})}), "is damaged"),
        (lambda: workbook_bytes(Night=SAMPLE)[:-200], "is damaged"),
        (lambda: with_sheet_xml(lambda xml: xml[: xml.index(b"Wen")]), "is damaged"),
        (lambda: with_sheet_xml(lambda xml: xml + b" " * limits.UNPACKED_BYTES), "unpacks to over"),
        (lambda: with_row(b'<row r="100001"><c r="A100001"><v>1</v></c></row>'), "0 rows"),
        (lambda: with_row(b'<row r="6000"><c r="XFD6000"><v>1</v></c></row>'), "256 columns"),
        (lambda: with_row(b'<row r="999999"><c r="XFD999999"><v>1</v></c></row>'), "0 rows"),
        (lambda: ods(ROWS, repeated="x"), "500,000 cells"),
        (lambda: with_row(b'<row r="9000"><c r="IV9000"><f>2+2</f></c></row>'), "500,000 cells"),
        (lambda: ods(ROWS, repeated="x" * 9000, times=2), "10,000,000 letters"),
        (with_one_part_for_two_tabs, "is damaged"),
    ],
)
def test_what_cannot_be_read_says_why(make, message):
    with pytest.raises(Unreadable, match=message):
        read(make())


def test_a_workbook_that_takes_too_much_memory_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LETTERS", 10**9)
    monkeypatch.setattr(limits, "WORKBOOK_MEMORY", 40 * limits.MEGABYTE)
    assert read(ods(ROWS)) == ROWS
    with pytest.raises(Unreadable, match="reaches past"):
        read(ods(ROWS, repeated="x" * 9000, times=8))


def test_the_files_of_a_zip_share_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 10)
    assert read(zipped({"a.csv": CSV})) == ROWS
    with pytest.raises(Unreadable, match="reaches past"):
        tabs(zipped({"a.csv": CSV, "b.csv": CSV, "never opened.csv": b'"'}))


@given(st.sampled_from([b"", b"Character,XP\n", b"PK\x03\x04", b"\xff\xfe"]), st.binary())
def test_any_bytes_give_rows_or_a_reason(start, rest):
    try:
        outcome = read(start + rest)
    except Unreadable as unreadable:
        outcome = str(unreadable)
    assert outcome
