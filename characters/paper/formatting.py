"""A formatted text as plain data for `formatted` in common.typ, so that none of it is markup."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from urllib.parse import unquote

from markdown_it.token import Token

from characters.formatting import parse_formatted
from characters.paper.games import Data

# typst's time grows with the square of a paragraph's length, so a longer one is set as several.
LONGEST_PARAGRAPH = 3_000
# It is cut after the last of these that it has, in this order of choice.
PLACES_TO_CUT = ("\n", ". ", "。", " ")


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    spans: list[Span] = field(default_factory=list)
    heading: bool = False
    # It stands inside so many lists and quotations.
    lists: int = 0
    quotes: int = 0
    # The first paragraph of a list's item has its bullet or number.
    marker: str = ""
    # It follows the one before with no gap.
    close: bool = False


def formatted_data(text: str) -> list[Data]:
    whole = _whole_paragraphs(parse_formatted(text))
    return [asdict(part) for paragraph in whole for part in _cut(paragraph)]


def plain_data(text: str) -> list[Data]:
    return [asdict(part) for part in _cut(Paragraph([Span(text)]))]


def _whole_paragraphs(tokens: Iterable[Token]) -> Iterator[Paragraph]:
    lists, quotes, marker, heading = 0, 0, "", False
    for token in tokens:
        if marker and token.type in ("list_item_open", "list_item_close"):
            yield Paragraph([Span("\N{NO-BREAK SPACE}")], False, lists, quotes, marker, close=True)
            marker = ""
        match token.type:
            case "list_item_open":
                lists, marker = lists + 1, f"{token.info}." if token.info else "•"
            case "list_item_close":
                lists -= 1
            case "blockquote_open" | "blockquote_close":
                quotes += token.nesting
            case "heading_open" | "heading_close":
                heading = token.nesting > 0
            case "inline":
                spans = list(_spans(token.children or [], bold=heading))
                yield Paragraph(spans, heading, lists, quotes, marker, close=lists > 0)
                marker = ""


def _spans(tokens: Iterable[Token], *, bold: int) -> Iterator[Span]:
    italic, address = 0, ""
    for token in tokens:
        text = token.content
        match token.type:
            case "strong_open" | "strong_close":
                bold += token.nesting
            case "em_open" | "em_close":
                italic += token.nesting
            case "softbreak" | "hardbreak":
                text = "\n"
            case "link_open":
                address = "" if token.markup == "autolink" else str(token.attrGet("href"))
            case "link_close" if address:
                # Paper cannot be tapped, so it says where a link leads.
                text = f" ({unquote(address)})"
        if text:
            yield Span(text, bool(bold), bool(italic))


def _cut(paragraph: Paragraph) -> Iterator[Paragraph]:
    part, room = replace(paragraph, spans=[]), LONGEST_PARAGRAPH
    for span in paragraph.spans:
        rest = span.text
        while len(rest) > room:
            at = _place_to_cut(rest[:room], may_be_empty=bool(part.spans))
            part.spans.append(replace(span, text=rest[:at].rstrip()))
            yield part
            part = replace(paragraph, spans=[], marker="", close=True)
            rest, room = rest[at:].removeprefix("\n"), LONGEST_PARAGRAPH
        part.spans.append(replace(span, text=rest))
        room -= len(rest)
    yield part


def _place_to_cut(text: str, *, may_be_empty: bool) -> int:
    ends = (text.rindex(mark) + len(mark) for mark in PLACES_TO_CUT if mark in text)
    return next(ends, 0 if may_be_empty else len(text))
