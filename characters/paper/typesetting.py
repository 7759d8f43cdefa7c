"""Running typst. Data goes in as JSON and never as source, so that text stays text."""

import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

import typst
from django.conf import settings
from django.db.models import TextChoices
from pypdf import PdfReader

from rulesapp.text.names import without_controls

# These are control codes, lone surrogates, and marks that would reverse the rest of a line.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
SOURCES = settings.BASE_DIR / "templates" / "paper"
MISSING_NAMED = 6
PROBED_AT_A_TIME = 500


class Size(TextChoices):
    LETTER = "letter", "Letter"
    A4 = "a4", "A4"


@dataclass(frozen=True, slots=True)
class Document:
    pdf: bytes
    # This machine has no font for these characters. The PDF carries a warning of its own.
    missing: str = ""


def typeset(source: str, size: str, data: dict[str, Any]) -> Document:
    """`source` names a file in templates/paper."""
    data = _printable_data(data)
    missing = missing_from_fonts(json.dumps(data, ensure_ascii=False))
    warning = font_warning(missing) if missing else ""
    return Document(_compile_pdf(source, {**data, "size": size, "font_warning": warning}), missing)


def font_warning(missing: str) -> str:
    """Characters are named by number, since they may not show where this is read either."""
    numbers = ", ".join(f"U+{ord(each):04X}" for each in missing[:MISSING_NAMED])
    more = f" and {len(missing) - MISSING_NAMED} more" if len(missing) > MISSING_NAMED else ""
    return (
        f"The computer that runs Hitchpost has no font for {numbers}{more}, so a box stands for "
        "each. Install a font that has them, restart Hitchpost and print again. On Debian or "
        "Ubuntu, fonts-noto-core has most scripts, fonts-noto-cjk has Korean and the rarest "
        "Chinese, and fonts-noto-color-emoji has emoji."
    )


def missing_from_fonts(text: str) -> str:
    unusual = "".join(sorted(each for each in set(text) if not each.isascii()))
    starts = range(0, len(unusual), PROBED_AT_A_TIME)
    return "".join(_without_a_glyph(unusual[at : at + PROBED_AT_A_TIME]) for at in starts)


@lru_cache(maxsize=256)
def _without_a_glyph(characters: str) -> str:
    """typst prints a box without a word of warning, but a box reads back from the PDF as NUL."""
    [page] = PdfReader(BytesIO(_compile_pdf("font_probe", {"characters": list(characters)}))).pages
    return "".join(characters[int(n)] for n in re.findall(r"(\d+):\s*\x00", page.extract_text()))


@cache
def fonts() -> typst.Fonts:
    """The layouts name typst's fonts and ours. The system's fill in for letters that those lack."""
    return typst.Fonts(include_system_fonts=True, font_paths=[SOURCES / "fonts"])


def _compile_pdf(source: str, data: dict[str, Any]) -> bytes:
    compiler = typst.Compiler(SOURCES / f"{source}.typ", root=SOURCES, font_paths=fonts())
    pdf = compiler.compile(sys_inputs={"data": json.dumps(data)}, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def _printable_data(value: Any) -> Any:
    match value:
        case str():
            return UNPRINTABLE.sub("", without_controls(value).replace("\t", " "))
        case dict():
            return {key: _printable_data(each) for key, each in value.items()}
        case list() | tuple():
            return [_printable_data(each) for each in value]
    return value
