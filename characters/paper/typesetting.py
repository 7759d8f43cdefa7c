"""Running typst. Data goes in as JSON and never as source, so that text stays text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import typst
from django.conf import settings
from django.db.models import TextChoices

from characters.paper.games import Data
from rulesapp.text.names import without_controls

# These are control codes, lone surrogates, and marks that would reverse the rest of a line.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
SOURCES = settings.BASE_DIR / "templates" / "paper"
MISSING_NAMED = 6
PROBED_AT_A_TIME = 500
# typst keeps all that it has worked out, until this many more documents have been compiled.
COMPILES_REMEMBERED = 10


class Size(TextChoices):
    LETTER = "letter", "Letter"
    A4 = "a4", "A4"


@dataclass(frozen=True, slots=True)
class Document:
    pdf: bytes
    # These are the first few characters that no font has. The PDF carries a warning of its own.
    missing: str = ""


def typeset(source: str, size: str, data: Data) -> Document:
    """`source` names a file in templates/paper."""
    data = printable(data)
    return Document(compile_pdf(source, size, data), data["missing"])


def printable(data: Data) -> Data:
    """Drop what must not be printed, and add the letters that have no font and their warning."""
    data = _without_unprintable(data)
    missing = missing_from_fonts(json.dumps(data, ensure_ascii=False))
    return data | {"missing": missing, "font_warning": font_warning(missing) if missing else ""}


def compile_pdf(source: str, size: str, data: Data) -> bytes:
    """Users' text must have been through `printable`."""
    return _compile(source, data | {"size": size})


def font_warning(missing: str) -> str:
    """Characters are named by number, since they may not show where this is read either."""
    numbers = ", ".join(f"U+{ord(each):04X}" for each in missing[:MISSING_NAMED])
    more = " and more" if len(missing) > MISSING_NAMED else ""
    return (
        f"The computer that runs Hitchpost has no font for {numbers}{more}, so a box stands for "
        "each. Install a font that has them, restart Hitchpost and print again. On Debian or "
        "Ubuntu, fonts-noto-core has most scripts, fonts-noto-cjk has Korean and the rarest "
        "Chinese, and fonts-noto-color-emoji has emoji."
    )


def missing_from_fonts(text: str) -> str:
    """Stop at one more than a warning names, since each takes a search."""
    unusual = "".join(sorted(each for each in set(text) if not each.isascii()))
    starts = range(0, len(unusual), PROBED_AT_A_TIME)
    missing = (it for at in starts for it in _without_a_glyph(unusual[at : at + PROBED_AT_A_TIME]))
    return "".join(islice(missing, MISSING_NAMED + 1))


def _without_a_glyph(characters: str) -> Iterator[str]:
    if _fonts_have(characters):
        return
    if half := len(characters) // 2:
        yield from _without_a_glyph(characters[:half])
        yield from _without_a_glyph(characters[half:])
    else:
        yield characters


@lru_cache(maxsize=256)
def _fonts_have(characters: str) -> bool:
    """typst prints a box without a word of warning, but refuses to when asked for a PDF/A."""
    try:
        _compile("font_probe", {"characters": list(characters)}, pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True


@cache
def fonts() -> typst.Fonts:
    """The layouts name typst's fonts and ours. The system's fill in for letters that those lack."""
    return typst.Fonts(include_system_fonts=True, font_paths=[SOURCES / "fonts"])


def _compile(source: str, data: Data, **options: Any) -> bytes:
    compiler = typst.Compiler(SOURCES / f"{source}.typ", root=SOURCES, font_paths=fonts())
    try:
        pdf = compiler.compile(sys_inputs={"data": json.dumps(data)}, pdf_tags=False, **options)
    finally:
        _release_memory()
    assert isinstance(pdf, bytes)
    return pdf


def _release_memory() -> None:
    """A page leaves about 3 MB in typst's cache, and compiling is the only way to empty that."""
    empty = typst.Compiler(SOURCES / "empty.typ", root=SOURCES, font_paths=fonts())
    for _ in range(COMPILES_REMEMBERED):
        empty.compile(pdf_tags=False)


def _without_unprintable(value: Any) -> Any:
    match value:
        case str():
            return UNPRINTABLE.sub("", without_controls(value).replace("\t", " "))
        case dict():
            return {key: _without_unprintable(each) for key, each in value.items()}
        case list() | tuple():
            return [_without_unprintable(each) for each in value]
    return value
