"""Taking a written trait apart, into its name, its detail, its level and any asides."""

import re
from dataclasses import dataclass, replace

from campaigns.importing.text import labels, lists
from campaigns.importing.text.drafts import Mention
from campaigns.importing.text.labels import Field
from campaigns.importing.text.levels import (
    Level,
    Unit,
    parse_level,
    take_first_level,
    take_last_level,
)
from campaigns.importing.text.vocabulary import Takes, Term

KINDS = (Field.ATTRIBUTES, Field.SKILLS, Field.BOONS, Field.HITCHES, Field.TALENTS)
_HUSH = (
    r"(?:secret(?:ly)?|hidden|(?:staff|gm|st|ys)(?: only| eyes only)?|unknown to (?:the )?player)"
)
MARKED_SECRET = re.compile(
    rf"(?<=\S)\s*(?:[(\[]{_HUSH}!?[)\]]|[-–—,] {_HUSH}$|[,;] {_HUSH}(?=\)))"
    rf"|^\[{_HUSH}\]\s*|^\({_HUSH}\)\s*|^(?:hidden|(?:staff|gm) only|gm): ",
    re.IGNORECASE,
)
MARKED_NATIVE = re.compile(
    r"\s*[(\[,]?\b(?:native|mother tongue)\b(?:\]|\)(?!.*\())?", re.IGNORECASE
)
MARKED_NOT_HELD = re.compile(
    rf"[(\[]{labels.NOT_HELD}(?:,? (?:approval|\d|(?:in|on|for|with) )[^()\[\]]*)?[)\]]\W*\d*$"
    rf"|[-–—:] {labels.NOT_HELD}\W*$|^~~.+~~$",
    re.IGNORECASE,
)
# The book's range of prices says nothing of the level that is held, and nor does its asterisk.
_PRICES = r"(?:-?\d ?(?:cp)? ?(?:/|-|–|to) ?-?\d ?cp|\d ?cp ?(?:/|per) ?level)"
ASIDES = re.compile(
    rf"\s*[(\[](?:free|\d+ ?xp|{_PRICES})[)\]]|\s+free$"
    r"|(?<=[^\W\d_]) ?\*(?=[^*“”]+\d\)?$)",
    re.IGNORECASE,
)
# From such words on, the rest of a cell is for staff, whatever its column is.
STAFF_ASIDE = re.compile(
    r"(?i)(?:^|(?<=[\s(\[]))[(\[]?(?:(?:staff|gm|st|ys|dm|(?:yarn )?spinners?|ref|plot)"
    r"(?: only| eyes only| notes?| secret)?|secrets?|hidden|private)(?::|\]| [-–—] )"
)
END_OF_NAME = re.compile(r"\s*[:(\[“=]|\s[-–—]\s|[–—]")


@dataclass(frozen=True)
class Context:
    """What the place of an item says about it."""

    kind: str = ""
    secret: bool = False
    native: bool = False
    # A heading may say what its numbers are, as "Skills (raises)" does.
    unit: Unit = Unit.PLAIN
    has_own_values: bool = False
    # It stands under or after this trait, and may be just a specialty of it.
    parent: Term | None = None

    def under(self, field: Field | None) -> "Context":
        secret = self.secret or field in labels.FOR_STAFF
        kind = Field.HITCHES if field == Field.SECRET_HITCHES else field if field in KINDS else ""
        return replace(self, kind=str(kind or ""), secret=secret, native=field == Field.NATIVE)


def without_marks(text: str, context: Context) -> tuple[str, Context]:
    """Take out the words that say a trait is secret or native."""
    text, secret = MARKED_SECRET.subn("", text) if "“" not in text else (text, 0)
    native = 0
    if re.search(r"\b(?:native|mother tongue)\W*(?:\d\W*)?$", text, re.IGNORECASE):
        text, native = MARKED_NATIVE.subn("", text)
    marks = {"secret": context.secret or bool(secret), "native": context.native or bool(native)}
    return ASIDES.sub("", text), replace(context, secret=marks["secret"], native=marks["native"])


def name_and_rest(text: str) -> tuple[str, str]:
    """Find where a name ends without knowing the name."""
    end = END_OF_NAME.search(text, 1)
    name = text[: end.start()] if end else text
    name = take_last_level(name)[1].rstrip(" .-–=") or name
    return name, text[len(name) :]


def with_detail_and_level(mention: Mention, rest: str) -> Mention:
    """Read what follows the name, such as " (Pistol) 3", " 2: a debt" or " (Pistol 3)"."""
    term = mention.term
    level, rest = take_first_level(rest)
    if not level:
        level, rest = _take_level_after_detail(term, rest)
    detail = unwrapped(rest)
    is_one = len(lists.split_outside_brackets(detail)) == 1 or term.takes == Takes.WORDS
    if not level and is_one and "“" not in rest and term.kind != Field.TALENTS:
        level, detail = take_first_level(f" {detail}")
        if not level:
            level, detail = _take_level_after_detail(term, detail)
        detail = unwrapped(detail)
    if level and (again := parse_level(detail)) and again.number == level.number:
        detail = ""
    detail = ", ".join(filter(None, [mention.detail, detail]))
    return replace(mention, detail=detail, level=level or mention.level)


def with_number_in_detail(mention: Mention, label: str) -> Mention:
    """The level is in a cell of its own, so the 9 of "Area Knowledge (Deck 9)" is none."""
    whole = re.search(rf"{re.escape(mention.detail)}[ -]?\d+(?=[)\]]?$)", label)
    return replace(mention, detail=whole[0]) if whole and mention.detail else mention


def _take_level_after_detail(term: Term, text: str) -> tuple[Level | None, str]:
    """In "Contacts: Dock 9" the number is part of the words, and in "Guns: Pistol 3" it isn't."""
    level, before = take_last_level(text)
    if not level:
        return None, text
    is_list = len(lists.split_outside_brackets(before.strip(" ,"))) > 1
    if term.takes != Takes.WORDS:
        return (None, text) if is_list else (level, before)
    is_set_off = before.rstrip().endswith((")", "]", "”", ",", "-", "–", ":")) or text[-1] in ")]"
    is_roman = text[-1] in "IV"
    could_be_level = (level.unit != Unit.PLAIN or 1 < term.top >= level.number) and not is_roman
    return (level, before) if is_set_off or could_be_level else (None, text)


def unwrapped(text: str) -> str:
    """Take off the colon, dash, brackets or quotes that set a detail off from its name."""
    text = text.strip(" :：,=/_…").removeprefix("- ").strip(" –—").removesuffix(" -")
    text = text.strip(" :,.") if text.endswith("..") else text.lstrip("-. ")
    for _ in range(2):
        if lists.ENCLOSED.fullmatch(text):
            text, is_quoted = text[1:-1].strip(), text.startswith("“")
            if is_quoted:
                break
    return text.removeprefix("(") if ")" not in text else text
