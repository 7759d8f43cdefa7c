"""Where some JSON doesn't fit its model, and why, in plain words."""

from collections.abc import Iterable, Mapping

from pydantic_core import ErrorDetails

from rulesapp.catalogue.entries import Place
from rulesapp.text.names import nearest_name

LONGEST_QUOTE = 80
AN_OBJECT = "an object, in { }"
# The keys are the first word of pydantic's type of error.
EXPECTED = {
    "int": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "date": "a date such as “2025-03-29”",
    "datetime": "a time such as “2025-03-29T21:30:00Z”",
    "list": "a list, in [ ]",
    "tuple": "a list, in [ ]",
    "dict": AN_OBJECT,
    "model": AN_OBJECT,
}
CAUSES = {
    "missing": "This is required, but missing.",
    "extra_forbidden": "There is no such key.",
    "greater_than_equal": "This can't be less than {ge:,}.",
    "less_than_equal": "This can't be more than {le:,}.",
    "string_too_long": "This can't be longer than {max_length:,} characters.",
    "too_long": "This can't hold more than {max_length:,} items.",
    "too_short": "This needs at least {min_length}.",
    "value_error": "{error}",
}


def cause_of(error: ErrorDetails, own_words: Mapping[str, str], *, found: str = "") -> str:
    """`own_words` adds to CAUSES, or replaces some. `found` describes a value of the wrong type."""
    kind, context = error["type"], error.get("ctx", {})
    if words := own_words.get(kind, CAUSES.get(kind)):
        return words.format_map(context)
    if expected := context.get("expected", EXPECTED.get(kind.partition("_")[0])):
        return should_be(expected, found)
    return f"{error['msg']}."


def should_be(expected: str, found: str = "") -> str:
    return f"This should be {expected}, not {found}." if found else f"This should be {expected}."


def place_in_words(place: Place) -> str:
    """Return a path such as `boons[2].name` or `skills["Guns: Pistol"]`."""
    return "".join(map(_path_part, place)).removeprefix(".")


def _path_part(part: str | int) -> str:
    if isinstance(part, int):
        return f"[{part}]"
    return f".{_safe_excerpt(part)}" if part.isidentifier() else f'["{_safe_excerpt(part)}"]'


def quoted_text(text: str) -> str:
    return f"“{_safe_excerpt(text)}”"


def _safe_excerpt(text: str) -> str:
    """Make the text short, and safe to print or store whatever it held."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:LONGEST_QUOTE])
    return shown + "…" * (len(text) > LONGEST_QUOTE)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    near = nearest_name(name, known)
    return f" Did you mean {quoted_text(near)}?" if near else ""
