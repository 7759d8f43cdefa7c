"""Reading a PDF back."""

from io import BytesIO

from pypdf import PdfReader

# No character has this number, so no machine has a font for it.
NO_FONT_HAS = "\U0002fffd"


def reader(pdf):
    return PdfReader(BytesIO(getattr(pdf, "content", pdf)))


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in reader(pdf).pages]


def text(pdf):
    return " ".join(pages(pdf))


def squeezed(words):
    return "".join(words.split())
