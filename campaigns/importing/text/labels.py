"""What a heading or a label says, if it isn't the name of a trait."""

import re
from enum import StrEnum
from functools import lru_cache

from campaigns.importing.text.levels import ends_in_a_level
from rulesapp.text.words import split_words

# This joins a heading to the one above it, such as "Dodge" to "Skills".
UNDER = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "
STAFF_ONLY = "Staff only"
LONGEST_LABEL = 60


class Field(StrEnum):
    NAME = "name"
    PLAYER = "player"
    CONCEPT = "concept"
    BACKGROUND = "background"
    GEAR = "gear"
    STATUS = "status"
    TRAIT = "trait"
    TRAITS = "traits"
    ATTRIBUTES = "attribute"
    SKILLS = "skill"
    BOONS = "boon"
    HITCHES = "hitch"
    TALENTS = "talent"
    SECRET_HITCHES = "secret-hitch"  # noqa: S105
    NATIVE = "native"
    XP = "xp"
    EARNED = "earned"
    SPENT = "spent"
    UNSPENT = "unspent"
    MONEY = "money"
    NOTE = "note"
    STAFF_NOTE = "staff-note"
    # A wish list or a log names traits that the character may not have.
    NOT_HELD = "not-held"
    # The sheet works these out afresh.
    DERIVED = "unused"


class Role(StrEnum):
    """What a column says of the trait beside it."""

    LEVEL = "level"
    POINTS = "points"
    RAISES = "raises"
    DETAIL = "detail"
    KIND = "kind"
    SECRET = "secret"  # noqa: S105
    XP = "xp"
    DERIVED = "derived"


# A level is handed on with these words, if its column says what it counts.
UNIT_WORDS = {Role.LEVEL: "", Role.RAISES: " raises", Role.POINTS: " points"}
LISTS = (
    *(Field.TRAITS, Field.ATTRIBUTES, Field.SKILLS, Field.BOONS, Field.HITCHES, Field.TALENTS),
    *(Field.SECRET_HITCHES, Field.NATIVE),
)
FOR_STAFF = (Field.STAFF_NOTE, Field.SECRET_HITCHES)
OTHER_DEFENSES = {"block", "parry"}
AMOUNTS = (Field.XP, Field.EARNED, Field.SPENT, Field.UNSPENT, Field.MONEY)
PROSE = (Field.BACKGROUND, Field.GEAR, Field.NOTE, Field.STAFF_NOTE)

_XP = r"(?:(?:bonus )?xps?|exp|experience(?: points?)?)"
_HITCHES = r"(?:hitch(?:es)?|flaws?|disads?|disadvantages?|complications?|hindrances?|drawbacks?)"
_BOONS = r"(?:boons?|advantages?|merits?|perks?|assets?|edges?)"
_LISTED = rf"(?:{_HITCHES}|{_BOONS}|skills?|traits?|talents?|purchases?|buys?|spends?)"
_STAFF = r"(?:staff|gms?|dms?|sts?|ys|(?:yarn )?spinners?|refs?|referees?|storytellers?|admin|orga)"
_EARNED = r"(?:earned|total|tot|lifetime|awarded|gained|career|accrued|received|to date)"
_UNSPENT = (
    r"(?:unspent|left|remaining|rem|banked|bank|available|avail|current|unused|free|saved|spare"
    r"|balance|held|to spend|in hand|left ?over)"
)
_FOR_STAFF = re.compile(
    rf"\b(?:{_STAFF}|secrets?|secretly|hidden|private|confidential|internal|spoilers?|plots?|hooks?"
    r"|eyes only|(?:do not|dont|not to|never) (?:share|show|tell|reveal|print|read)"
    r"|not (?:for|shown to|known to) (?:the )?players?|(?:doesnt|does not) know|unknown to"
    r"|e ?mail|phone|mobile|emergency|address)\b"
)
_STAFF_LABEL = re.compile(
    rf"(?:(?:{_FOR_STAFF.pattern}|{_HITCHES}|notes?|comments?|only|for|use|info|stuff|section|and"
    r"|ideas?|remarks?|eyes) ?)+"
)
# These say of a trait that the character no longer has it, or doesn't have it yet.
NOT_HELD = (
    r"(?:bought[ -]off|paid off|removed|refunded|pending|requested|planned|declined|denied"
    r"|not (?:yet )?approved|unapproved|awaiting approval)"
)
# A form asks in whole sentences: "How much XP do you have left?"
_WORDS_OF_A_QUESTION = re.compile(
    r"\b(?:please|list|pick|choose|enter|what|whats|which|how much|how many|is|are|do|does|did"
    r"|you|your|have|has|take|got|the|any|all|their)\b"
)
_FIELDS = {
    Field.NAME: r"(?:(?:player )?characters?|char|pcs?|ic)(?: name)?|(?:full )?names?|who"
    r"|name of (?:your |the )?character|(?:whats |what is )?your characters? name|characters name",
    Field.PLAYER: r"(?:players?|ooc|real)(?: name)?|played by|owner|name of player"
    r"|(?:whats |what is )?your (?:real )?name|players name",
    Field.CONCEPT: r"(?:character )?concept|archetype|occupation|profession|role|job|class",
    Field.BACKGROUND: r"(?:character )?(?:background|back ?story|bio|biography|history)",
    Field.GEAR: r"gear|equipment|inventory|possessions|items|kit|belongings",
    Field.STATUS: r"(?:character )?(?:status|state)",
    Field.ATTRIBUTES: r"(?:primary |base )?(?:attributes?|attribs?|attrs?|stats|characteristics)",
    Field.SKILLS: r"(?:(?:other|combat|social|knowledge|general|physical|mental|trained|weapon"
    r"|technical|might|agility|smarts|vigor|resolve|\w+ based) )?skills?"
    r"(?: (?:and )?(?:levels|values|raises|list|name))?",
    Field.BOONS: rf"{_BOONS}(?: name)?",
    Field.HITCHES: rf"{_HITCHES}(?: name)?",
    Field.TALENTS: r"talents?(?: groups?)?",
    Field.TRAITS: r"(?:other )?traits?(?: name)?|abilit(?:y|ies)|stat"
    rf"|{_BOONS} (?:and )?{_HITCHES}",
    Field.NATIVE: r"native(?: languages?| tongues?)?|mother tongues?|first language",
    Field.UNSPENT: rf"(?:total )?{_UNSPENT} {_XP}|{_XP} {_UNSPENT}(?: {_EARNED})?|unspent|banked"
    r"|remaining|left|bonus xp",
    Field.SPENT: rf"(?:total )?(?:spent|used) {_XP}|(?:total )?{_XP} (?:spent|used)|spent"
    rf"|{_XP} (?:spent|used) {_EARNED}|{_XP} {_EARNED} (?:spent|used)",
    Field.EARNED: rf"(?:total )?{_EARNED} {_XP}(?: {_EARNED})?|{_XP} {_EARNED}|earned",
    Field.XP: rf"{_XP}(?:(?: (?:{_EARNED}|{_UNSPENT}|spent|used)){{2,3}})?",
    Field.MONEY: r"(?:current )?(?:money|credits?|creds|cr|cash|funds|purse|savings|coin|wealth)"
    r"(?: on hand| left| balance)?|bank(?: balance)?",
    Field.NOTE: r"(?:player |other |public )?(?:notes?|comments?|remarks?)",
    Field.DERIVED: r"init|initiative|(?:max(?:imum)? )?(?:hits|subdual|hp|hit points|health)"
    r"|hero (?:points|pts)|character points(?: \w+)?"
    r"|block|parry|(?:\w+ )?(?:defen[cs]es?|def)|(?:secondary|derived)(?: attributes| stats)?"
    r"|(?:monthly )?income|starting wealth|(?:total )?cp(?: \w+)?|timestamp"
    r"|xp lost to the cap",
    Field.NOT_HELD: rf"(?:(?:{_LISTED}|{_XP}) )?(?:{NOT_HELD}|wish ?list|to buy|requests)"
    rf"|(?:{NOT_HELD}|former|old|past|previous|next|future|desired|wanted)"
    rf" {_LISTED}|(?:{_XP} )?spent on|(?:{_XP} |recent |last )?(?:purchases?|spends)"
    rf"|(?:{_XP}|advancement|purchase|spend|spending|change) ?(?:log|history|ledger|plans?)",
}
_SIGNS = {"$": Field.MONEY, "₡": Field.MONEY, "#": Field.DERIVED}
_ROLES = {
    Role.LEVEL: r"levels?|lvl|lv|ranks?|rating|dots|values?|score|percent|percentage|amount"
    r"|current|now|bought|chance",
    Role.POINTS: r"points?|pts|cp|cost",
    Role.RAISES: r"raises",
    Role.DETAIL: r"special(?:i?ty|ties|i[sz]ation)|spec|details?|sphere|description|focus|picks?",
    Role.KIND: r"type|kind|category|section|group",
    Role.SECRET: r"(?:is )?secret|hidden|(?:staff|gm) only|visibility",
    Role.DERIVED: r"total|bonus|roll|pool|attr|attribute|base|mod|modifier",
}
_FIELD_PATTERNS = {field: re.compile(pattern) for field, pattern in _FIELDS.items()}
_ROLE_PATTERNS = {
    role: re.compile(rf"(?:(?P<of>.+) )?(?:{pattern})") for role, pattern in _ROLES.items()
}
_AT_CREATION = re.compile(
    rf"(?:start|starting|initial|original|(?:at )?creation)(?: (?:{_ROLES[Role.LEVEL]}))?"
)
# A number under one of these is no level, however small it is.
_NEVER_A_TRAIT = re.compile(
    r"(?:no|nr|num|number|id|row|age|height|weight|year|season|table|team|cabin|deck|room|paid|dues"
    r"|version|page|level|rank|total|date|approved|printed|checked|npc|retired|dead|alive)"
    r"|.*\b(?:games?|sessions?|events?|attended|attendance|played|updated)\b.*|"
)
_NOT_A_CHARACTER = re.compile(
    r"(?:\w+ ?)?totals?|(?:totals?|averages?)(?: (?:of|for|per) .*| \w+s)?"
    r"|sum|avg|median|maximum|minimum|(?:cp |xp )?(?:costs?|prices?)(?: per \w+)?"
    r"|(?:.* )?(?:template|example|sample)(?: character| sheet| row)?|blank(?: sheet)?"
    r"|(?:eg|e g|example) .*|(?:your |character )?name here|new character"
)
_ENDED = re.compile(r"\b(?:retired|dead|deceased|died|killed|kia|archived?|graveyard)\b")


@lru_cache(maxsize=8192)
def _plain_words(label: str) -> str:
    """Numbers are left out, so that "Skill 2" reads as "Skill"."""
    words = (re.sub(r"\d+$", "", word) for word in split_words(label[: LONGEST_LABEL * 2]))
    return " ".join(filter(None, words))


@lru_cache(maxsize=8192)
def field_of(label: str) -> Field | None:
    """An aside in brackets counts only if it changes the meaning, as in "XP (left)"."""
    if label.strip() in _SIGNS:
        return _SIGNS[label.strip()]
    if is_for_staff(label):
        return Field.SECRET_HITCHES if re.search(_HITCHES, label.casefold()) else Field.STAFF_NOTE
    words, without_aside = _plain_words(label), _plain_words(re.sub(r"[(\[].*", "", label))
    field = _matching_field(words) or _matching_field(without_aside)
    asked_for = _matching_field(" ".join(_WORDS_OF_A_QUESTION.sub("", without_aside).split()))
    return field or (asked_for if asked_for in (*LISTS, *AMOUNTS) else None)


@lru_cache(maxsize=8192)
def field_named(cell: str) -> Field | None:
    """Like `field_of`, for a cell that may as well be a value: a sentence is no label."""
    is_short = len(cell.split()) <= 5 and ":" not in cell.rstrip(": ")
    field = field_of(cell) if is_short else None
    if field in FOR_STAFF and not cell.endswith(":"):
        is_label = _STAFF_LABEL.fullmatch(_plain_words(cell)) and not ends_in_a_level(cell)
        return field if is_label else None
    return None if says_not_held(cell) and not cell.endswith(":") else field


@lru_cache(maxsize=8192)
def role_of(label: str) -> tuple[Role, str] | None:
    """Return the role, and any words that say whose it is: "Skill 1 level" gives "skill"."""
    if label.strip() == "%":
        return Role.LEVEL, ""
    words = _plain_words(label).removeprefix("current ")
    if _AT_CREATION.fullmatch(words):
        return Role.DERIVED, ""
    for role, pattern in _ROLE_PATTERNS.items():
        if found := pattern.fullmatch(words):
            return role, found["of"] or ""
    return None


def bare_role_of(label: str) -> Role | None:
    role, of = role_of(label) or (None, "")
    return None if of else role


def is_section(label: str) -> bool:
    """Say whether the label, with nothing beside it, heads those that follow."""
    field, words = field_named(label), _plain_words(label)
    if field in FOR_STAFF:
        return not re.search(rf"notes?|comments?|{_HITCHES}|mail|phone", words)
    return field in LISTS or (
        field == Field.DERIVED and bool(re.search("defen|second|deriv", words))
    )


def own_heading(heading: str) -> str:
    """Return the heading without any that stand above it."""
    return heading.rpartition(UNDER)[2]


def is_for_staff(label: str) -> bool:
    return bool(_FOR_STAFF.search(_plain_words(label)))


def could_be_a_trait(label: str) -> bool:
    return len(label) <= LONGEST_LABEL and not _NEVER_A_TRAIT.fullmatch(_plain_words(label))


def is_no_character(name: str) -> bool:
    """Say whether this names a row of totals, or a sheet that is there to be copied."""
    return bool(_NOT_A_CHARACTER.fullmatch(_plain_words(name)))


def may_be_a_statistic(name: str) -> bool:
    """These are also names, so they count only beside a row of totals."""
    return _plain_words(name) in ("max", "min", "count", "mean")


def says_ended(status: str) -> bool:
    words = _plain_words(status)
    return bool(_ENDED.search(words)) and len(words.split()) <= 4 and "not" not in words.split()


def says_not_held(text: str) -> bool:
    return bool(re.fullmatch(NOT_HELD, _plain_words(text)))


def mentions_xp(label: str) -> bool:
    return bool(re.search(rf"\b{_XP}\b", _plain_words(label)))


def is_xp_of_a_skill(label: str) -> bool:
    return bool(re.fullmatch(rf"{_XP} (?:on|in) (?:the )?skill|skill {_XP}", _plain_words(label)))


def says_npc(text: str) -> bool:
    return bool(re.fullmatch(r"(?:\w+ )?npcs?", _plain_words(text)))


def _matching_field(words: str) -> Field | None:
    return next((f for f, pattern in _FIELD_PATTERNS.items() if pattern.fullmatch(words)), None)
