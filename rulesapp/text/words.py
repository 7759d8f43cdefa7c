"""Reducing English words, so that different ways of writing one word come out alike."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

# After the apostrophes come the accents of Latin, Greek and Cyrillic, the vowel points of Hebrew
# and Arabic, and the voicing marks of Japanese.
_APOSTROPHES_AND_ACCENTS = re.compile(
    "['\u2019\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u065f\u0670\u3099\u309a]"
)
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
)
# The vowel signs of India's scripts and of Thai belong to their words, though they are no letters.
_WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u0e7f]+")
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
    letters = _APOSTROPHES_AND_ACCENTS.sub("", letters).replace("_", " ")
    return _WORD.findall(letters if letters.isascii() else letters.translate(_PLAIN_LETTERS))


@lru_cache(maxsize=16384)
def stem_of(word: str) -> str:
    """The word in American spelling and without its ending: "armours" gives "armor"."""
    for british, american in _BRITISH_TO_AMERICAN:
        word = british.sub(american, word)
    # A stemmer keeps the word that it is working on, so threads cannot share one.
    stem = snowballstemmer.stemmer("english").stemWord(word)
    # It gives "bluf" for "bluffing" but leaves "bluff" alone.
    return re.sub(r"ff$", "f", stem)
