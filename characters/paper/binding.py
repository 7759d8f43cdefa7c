"""Putting typeset pages together."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import pairwise

from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.generic import Destination

# A card's front, two inner panels and back are each turned by so many degrees, then moved across
# and up by so many panels. The inner two come right when the top half is folded back.
PANELS = ((0, 1, 0), (180, 2, 2), (180, 1, 2), (0, 0, 0))

Pages = Sequence[PageObject]


def pages_of(pdf: bytes) -> Pages:
    return PdfReader(BytesIO(pdf)).pages


def split_at_bookmarks(pdf: bytes) -> list[Pages]:
    reader = PdfReader(BytesIO(pdf))
    marks = [each for each in reader.outline if isinstance(each, Destination)]
    starts = [*map(reader.get_destination_page_number, marks), len(reader.pages)]
    return [reader.pages[start:end] for start, end in pairwise(starts)]


def bind_pages(parts: Iterable[tuple[str, Pages]], *, title: str, two_sided: bool = True) -> bytes:
    """Join the parts into one PDF. Each gets a bookmark and starts on a new leaf."""
    writer, count, source = PdfWriter(), 0, None
    for bookmark, pages in parts:
        if pages[0].pdf is not source:
            # The writer would otherwise keep every PDF that it has copied from in memory.
            writer.reset_translation()
            source = pages[0].pdf
        if two_sided and count % 2:
            writer.add_blank_page()
            count += 1
        added = [writer.add_page(page) for page in pages]
        writer.add_outline_item(title=bookmark, page_number=added[0])
        count += len(added)
    return _pdf_bytes(writer, title)


def impose_for_folding(panels: bytes, *, title: str) -> bytes:
    """Lay quarter-size pages four to a side, to be folded twice."""
    writer = PdfWriter()
    for number, panel in enumerate(PdfReader(BytesIO(panels)).pages):
        width, height = panel.mediabox.width, panel.mediabox.height
        place = number % len(PANELS)
        if place == 0:
            leaf = writer.add_blank_page(2 * width, 2 * height)
        turn, across, up = PANELS[place]
        move = Transformation().rotate(turn).translate(across * width, up * height)
        leaf.merge_transformed_page(panel, move)
    for leaf in writer.pages:
        leaf.compress_content_streams()
    return _pdf_bytes(writer, title)


def _pdf_bytes(writer: PdfWriter, title: str) -> bytes:
    writer.pdf_header = "%PDF-1.7"
    writer.add_metadata({"/Title": title})
    writer.write(file := BytesIO())
    return file.getvalue()
