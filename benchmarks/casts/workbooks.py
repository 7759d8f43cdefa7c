"""Writes xlsx as Excel does, with each text stored once. openpyxl writes it into every cell."""

import io
from collections.abc import Iterable, Mapping, Sequence
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from campaigns.tables.table import column_letters

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def write_workbook(tabs: Mapping[str, Iterable[Sequence[str | int]]]) -> bytes:
    texts: dict[str, int] = {}

    def cell(value: str | int, address: str) -> str:
        if isinstance(value, int):
            return f'<c r="{address}"><v>{value}</v></c>'
        return f'<c r="{address}" t="s"><v>{texts.setdefault(value, len(texts))}</v></c>'

    def row(number: int, values: Sequence[str | int]) -> str:
        cells = (cell(value, f"{column_letters(c)}{number}") for c, value in enumerate(values))
        return f'<row r="{number}">{"".join(cells)}</row>'

    file, sheets, links = io.BytesIO(), "", ""
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        write = archive.writestr
        for n, (title, rows) in enumerate(tabs.items(), 1):
            data = "".join(row(*each) for each in enumerate(rows, 1))
            write(f"xl/{n}.xml", f"<worksheet {MAIN}><sheetData>{data}</sheetData></worksheet>")
            sheets += f'<sheet name={quoteattr(title)} sheetId="{n}" r:id="r{n}"/>'
            links += _link(f"r{n}", "worksheet", f"{n}.xml")
        book = f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{sheets}</sheets></workbook>'
        shared = "".join(f"<si><t>{escape(text)}</t></si>" for text in texts)
        to_the_book = _link("r", "officeDocument", "xl/workbook.xml")
        write("xl/workbook.xml", book)
        write("xl/sharedStrings.xml", f"<sst {MAIN}>{shared}</sst>")
        write("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        write("_rels/.rels", f"<Relationships>{to_the_book}</Relationships>")
    return file.getvalue()


def _link(name: str, kind: str, target: str) -> str:
    return f'<Relationship Id="{name}" Type="{LINKS}/{kind}" Target="{target}"/>'
