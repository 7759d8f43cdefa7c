"""Reading a PDF back."""

from functools import cache
from io import BytesIO

from pypdf import PdfReader

# No character has this number, so no machine has a font for it.
NO_FONT_HAS = "\U0002fffd"


def content_of(pdf):
    """Take bytes or a response. A stream can be read only once, so what it held is kept."""
    if getattr(pdf, "streaming", False):
        pdf.streamed = getattr(pdf, "streamed", b"") + pdf.getvalue()
        return pdf.streamed
    return getattr(pdf, "content", pdf)


def pdf_reader(pdf):
    return PdfReader(BytesIO(content_of(pdf)))


def pages(pdf):
    return list(_extract_pages(content_of(pdf)))


@cache
def _extract_pages(content):
    """This takes longer than making the PDF, and many tests read the same bytes again."""
    return tuple(" ".join(page.extract_text().split()) for page in pdf_reader(content).pages)


def text(pdf):
    return " ".join(pages(pdf))


def without_spaces(words):
    return "".join(words.split())
