"""Matching names the way people type them."""

import difflib
import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import count

_IGNORED = str.maketrans("", "", "-\u2010\u2011\u2013\u2014_'\u2019.,/()*")
# A terminal would obey these, or they would turn the rest of a line around. U+0000 stays, so that
# forms and files can refuse it by name.
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
# Word pastes its bullets as private-use characters of the Symbol and Wingdings fonts.
_WORD_BULLETS = re.compile(
    "[\uf02d\uf06c\uf06e\uf06f\uf071\uf075\uf076\uf0a7\uf0a8\uf0b7\uf0d8\uf0e0\uf0e8\uf0fc]"
)
# U+000B is Word's soft break.
_LINE_BREAKS = re.compile("\r(?!\n)|[\x0b\x0c\x85\u2028\u2029]")


@lru_cache(maxsize=8192)
def fold_name(name: str) -> str:
    """Reduce a name so that letter case, spacing, accents and light punctuation don't count."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_IGNORED)
    return "".join(c for c in letters if not c.isspace() and not "\u0300" <= c <= "\u036f")


def without_controls(text: str) -> str:
    """Return the text as it was meant to be read, with plain line breaks and real bullets."""
    return _CONTROLS.sub("", _WORD_BULLETS.sub("•", _LINE_BREAKS.sub("\n", text)))


def tidy_line(text: str) -> str:
    """Return the text on one line, with single spaces."""
    return " ".join(without_controls(text).split())


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    by_fold = {fold_name(candidate): candidate for candidate in known}
    matches = difflib.get_close_matches(fold_name(name[:200]), by_fold, n=1, cutoff=0.5)
    return by_fold[matches[0]] if matches else None


def unused_name(stem: str, taken: Container[str]) -> str:
    """Return the stem itself, or else "stem-2", "stem-3" and so on."""
    candidates = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in candidates if name not in taken)


def list_in_words(names: Iterable[str], joiner: str = "and") -> str:
    """Join names as a sentence does: "A, B and C"."""
    *most, last = names
    return f"{', '.join(most)} {joiner} {last}" if most else last


def cut_short(names: Sequence[str], most: int) -> list[str]:
    """Keep `most`, and end with a count such as "12 more". One too many is kept all the same."""
    more = len(names) - most
    return [*names[:most], f"{more:,} more"] if more > 1 else list(names)


def first_few_in_words(names: Sequence[str], most: int = 5) -> str:
    """Return words such as "A, B, C and 12 more"."""
    return list_in_words(cut_short(names, most))
