"""Choosing which of pydantic's errors in a homebrew entry to report."""

from collections.abc import Collection

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rulesapp.catalogue.entries import Place
from rulesapp.text.json_errors import cause_of, did_you_mean, quoted_text
from rulesapp.text.names import list_in_words

CAUSES = {
    "string_pattern_mismatch": "A key is small letters and digits, with hyphens between words.",
    "union_tag_not_found": "This needs a “type”.",
}


def clearest_error(invalid: ValidationError) -> tuple[Place, str]:
    error = max(invalid.errors(include_url=False), key=_clarity)
    return _error_place(error), _error_cause(error)


def spelling_hint(name: str, known: Collection[str]) -> str:
    return did_you_mean(name, known) or f" Use {list_in_words(known, 'or')}."


def _clarity(error: ErrorDetails) -> tuple[bool, int, bool]:
    """A misspelled key explains a missing one, and a bad item explains a list that is too short.

    Of the shapes that a value may take, the one that it has says most.
    """
    kind = error["type"]
    return kind == "extra_forbidden", len(_error_place(error)), not kind.endswith("_type")


def _error_place(error: ErrorDetails) -> Place:
    """Leave out the names that pydantic gives to the members of a union."""
    loc = error["loc"]
    tagged = loc[:1] == ("effects",)
    legs = (leg for index, leg in enumerate(loc) if not (tagged and index == 2))
    return tuple(leg for leg in legs if not str(leg).endswith(("]", "constrained-int")))


def _error_cause(error: ErrorDetails) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "union_tag_invalid":
        types = context["expected_tags"].replace("'", "").split(", ")
        tag = context["tag"]
        return f"{quoted_text(tag)} isn't a type of effect.{spelling_hint(tag, types)}"
    return cause_of(error, CAUSES)
