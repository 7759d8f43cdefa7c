"""Reducing English words, so that different ways of writing one word come out alike."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

_APOSTROPHES_AND_ACCENTS = re.compile("['\u2019\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Both what is typed and what is searched go through these, so a false hit does no harm.
_BRITISH_TO_AMERICAN = (
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"(?<=\w{3})([iy])s(?=e|ing|ation)"), r"\1z"),
    (re.compile(r"(?<=\w[bt])re(?=s?$)"), "er"),
    (re.compile(r"(?<=def|off|lic)ence"), "ense"),
    (re.compile(r"(?<=\w{3}e)ll(?=er|ing|ed)"), "l"),
    (re.compile(r"oeuvre?"), "euver"),
    (re.compile(r"aeroplane"), "airplane"),
)


def split_words(text: str) -> list[str]:
    """The words in lower case, without accents, apostrophes or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return _WORD.findall(_APOSTROPHES_AND_ACCENTS.sub("", letters))


@lru_cache(maxsize=16384)
def stem_of(word: str) -> str:
    """The word in American spelling and without its ending: "armours" gives "armor"."""
    for british, american in _BRITISH_TO_AMERICAN:
        word = british.sub(american, word)
    # A stemmer keeps the word that it is working on, so threads cannot share one.
    stem = snowballstemmer.stemmer("english").stemWord(word)
    # It gives "bluf" for "bluffing" but leaves "bluff" alone.
    return re.sub(r"ff$", "f", stem)
