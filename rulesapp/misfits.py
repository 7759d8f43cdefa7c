"""Why some JSON isn't a spec, in plain words."""

from collections.abc import Iterable

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rulesapp.catalogues import Place
from rulesapp.names import listed, nearest

LONGEST_QUOTE = 80
SHOULD_BE = {
    "int": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list, in [ ]",
    "dict": "an object, in { }",
    "model": "an object, in { }",
}
CAUSES = {
    "missing": "This is required, but missing.",
    "extra_forbidden": "There is no such key.",
    "greater_than_equal": "This can't be less than {ge:,}.",
    "less_than_equal": "This can't be more than {le:,}.",
    "string_too_long": "This can't be longer than {max_length:,} characters.",
    "string_pattern_mismatch": "A key is small letters and digits, with hyphens between words.",
    "too_long": "This can't hold more than {max_length:,}.",
    "too_short": "This needs at least {min_length}.",
    "literal_error": "This should be {expected}.",
    "union_tag_not_found": "This needs a “type”.",
    "value_error": "{error}",
}


def first_misfit(invalid: ValidationError) -> tuple[Place, str]:
    error = max(invalid.errors(include_url=False), key=_how_telling)
    return _place(error), _cause(error)


def where(place: Place) -> str:
    """Such as `effects[0].amount`."""
    legs = (f"[{leg}]" if isinstance(leg, int) else f".{quoted(leg)[1:-1]}" for leg in place)
    return "".join(legs).removeprefix(".")


def quoted(text: str) -> str:
    """Short, and safe to print or store whatever it held."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:LONGEST_QUOTE])
    return f"“{shown}{'…' * (len(text) > LONGEST_QUOTE)}”"


def hint(name: str, known: Iterable[str], *, all_of_them: bool = True) -> str:
    if near := nearest(name, known):
        return f" Did you mean “{near}”?"
    return f" Use {listed(known, 'or')}." if all_of_them else ""


def _how_telling(error: ErrorDetails) -> tuple[bool, int, bool]:
    """A misspelled key explains a missing one, and a bad item explains a list that is too short.
    Of the shapes that a value may take, the one that it has says most."""
    kind = error["type"]
    return kind == "extra_forbidden", len(_place(error)), not kind.endswith("_type")


def _place(error: ErrorDetails) -> Place:
    """Without the names that pydantic gives to the members of a union."""
    loc = error["loc"]
    tagged = loc[:1] == ("effects",)
    legs = (leg for index, leg in enumerate(loc) if not (tagged and index == 2))
    return tuple(leg for leg in legs if not str(leg).endswith(("]", "constrained-int")))


def _cause(error: ErrorDetails) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "union_tag_invalid":
        types = context["expected_tags"].replace("'", "").split(", ")
        return f"{quoted(context['tag'])} isn't a type of effect.{hint(context['tag'], types)}"
    if kind in CAUSES:
        return CAUSES[kind].format_map(context)
    if expected := SHOULD_BE.get(kind.partition("_")[0]):
        return f"This should be {expected}."
    return f"{error['msg']}."
