"""Splitting a cell such as "Dodge 3, Guns (Pistol) 2; Fast-Talk x2" into its items."""

import re
from collections.abc import Iterator

from campaigns.importing import limits
from campaigns.importing.text.levels import LEVEL, ends_in_a_level, is_no, parse_level
from campaigns.importing.text.vocabulary import Takes, Term, Vocabulary

# No cell of a file holds a tab, so the layouts use one to keep a label apart from its value.
PAIR = "\t"
ENCLOSED = re.compile(r"“[^“”]{0,400}”|\((?:[^()]|\([^()]{0,200}\)){0,400}\)|\[[^\[\]]{0,400}\]")
STRAIGHT_QUOTES = str.maketrans("“”", '""')
BULLET = re.compile(r"^(?:[-–—•*·▪◦>]\s+(?=[^\W\d_])|\d\d?[.)]\s+(?=\D)|[-•](?=[^\W\d_]))")
SEPARATOR = re.compile(r"[;|；，、]|,(?!0\b)|(?<!\d),")
JOINER = re.compile(r" (?:and|&|/|\+|[•·]) |\. (?=[A-Z])")
# Items may follow one another with nothing but a level between them.
AFTER_A_LEVEL = re.compile(
    rf"(?<=\S)\ ?{LEVEL}(?P<gap>\.?\ (?:(?:and|[-&/+•·])\ )?|/)(?=[^\W\d_])",
    re.VERBOSE | re.IGNORECASE,
)


def split_outside_brackets(text: str, separator: re.Pattern[str] = SEPARATOR) -> list[str]:
    spans = [found.span() for found in separator.finditer(_masked(text))]
    return _between(text, spans)


def split_items(line: str, vocabulary: Vocabulary) -> list[str]:
    items: list[str] = []
    for piece in split_outside_brackets(BULLET.sub("", line)):
        if len(piece) > limits.LETTERS_OF_AN_ITEM:
            items.append(piece)
        elif items and _continues(items[-1], piece, vocabulary):
            items[-1] += f", {piece}"
        elif not is_no(piece):
            items += _run_on_items(re.sub(r"^(?:and |\+ ?(?=[^\W\d]))", "", piece), vocabulary)
    return items


def written_item(vocabulary: Vocabulary, term: Term, detail: str, level: str) -> str:
    """Write an item so that it reads back the same. Quotes keep a detail from being interpreted."""
    if detail and not vocabulary.terms_with_detail(detail, term):
        detail = f"“{detail.translate(STRAIGHT_QUOTES)}”"
        return " ".join(filter(None, (term.name, detail, level)))
    return " ".join(filter(None, (term.name, detail and f"({detail})", level)))


def _continues(item: str, piece: str, vocabulary: Vocabulary) -> bool:
    """A comma may be part of a name, or of words that follow a colon."""
    if parse_level(piece):
        return not ends_in_a_level(item)
    terms, rest = vocabulary.leading_terms(item)
    if not rest and len(vocabulary.leading_terms(f"{item}, {piece}")[1]) < len(piece):
        return True
    in_words = bool(terms) and terms[0].takes == Takes.WORDS and not rest.endswith((")", "”"))
    is_described = in_words and bool(re.search(r"[:–—]|- ", rest))
    return is_described and piece[0].islower() and not _is_a_trait(piece, vocabulary)


def _is_a_trait(piece: str, vocabulary: Vocabulary) -> bool:
    terms, rest = vocabulary.leading_terms(piece)
    return bool(terms) and not rest[1:2].isalpha()


def _run_on_items(piece: str, vocabulary: Vocabulary) -> Iterator[str]:
    masked, gaps = _masked(piece), []
    for found in AFTER_A_LEVEL.finditer(masked):
        before, after = piece[: found.start("gap")], piece[found.end() :]
        is_described = re.search(r"[:–—]|- ", before) and _takes_words(before, vocabulary)
        has_own_level = ends_in_a_level(after) and not parse_level(after)
        if (_is_a_trait(after, vocabulary) or has_own_level) and not is_described:
            gaps.append(found.span("gap"))
    for part in _between(piece, gaps):
        joined = split_outside_brackets(part, JOINER)
        is_one_name = len(vocabulary.leading_terms(part)[1]) < len(part) - len(joined[0])
        are_several = all(_is_a_trait(each, vocabulary) for each in joined) and ":" not in joined[0]
        yield from joined if are_several and not is_one_name else [part]


def _takes_words(item: str, vocabulary: Vocabulary) -> bool:
    return any(term.takes == Takes.WORDS for term in vocabulary.leading_terms(item)[0])


def _masked(text: str) -> str:
    """Blank out whatever is in brackets or quotes, keeping its length."""
    return ENCLOSED.sub(lambda found: f"({'_' * (len(found[0]) - 2)})", text)


def _between(text: str, gaps: list[tuple[int, int]]) -> list[str]:
    edges = [0, *(edge for gap in gaps for edge in gap), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece]
