"""Checking a file's keys and types, and putting the first fault in plain words."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from characters.jidian.files import shape
from characters.jidian.files.errors import Place, Unreadable, quoted, suggestion
from rulesapp.jidian.rulebook import GAME
from rulesapp.names import fold, listed

EXPECTED = {
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "date_type": "a date such as “2025-03-29”",
    "datetime_type": "a time such as “2025-03-29T21:30:00Z”",
    "enum": "{expected}",
    "list_type": "a list, in [ ]",
    "tuple_type": "a list, in [ ]",
    "dict_type": "an object, in { }",
    "model_type": "an object, in { }",
    "literal_error": "{expected}",
}
FAULTS = {
    "missing": "This is required, but missing.",
    "greater_than_equal": "This can't be less than {ge:,}.",
    "less_than_equal": "This can't be more than {le:,}.",
    "string_too_long": "This can't be longer than {max_length:,} characters.",
    "string_pattern_mismatch": "This can't be blank.",
    "too_long": "This can't hold more than {max_length:,} items.",
    "too_short": "This needs at least {min_length}.",
}


def validate(values: Mapping[str, Any]) -> shape.Document:
    _check_heading(values)
    try:
        return shape.Document.model_validate(values)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
    # A misspelled key explains the missing one.
    error = next((e for e in errors if e["type"] == "extra_forbidden"), errors[0])
    place = tuple(p for p in error["loc"] if p != "[key]" and not str(p).startswith(shape.TAG))
    raise Unreadable.at(place, _in_words(error))


def _check_heading(values: Mapping[str, Any]) -> None:
    """Another format or game has other keys, which are beside the point."""
    number, game = values.get("format"), values.get("game")
    if type(number) is int and number != shape.FORMAT:
        raise Unreadable.at(("format",), f"This Hitchpost reads format {shape.FORMAT} only.")
    if not isinstance(game, str) or fold(game[:100]) == fold(GAME):
        return
    if fold(game[:100]) == "percentile":
        raise Unreadable.at(("game",), "Characters of the percentile game can't be read yet.")
    raise Unreadable.at(("game",), f"{quoted(game)} isn't a game here. Did you mean “{GAME}”?")


def _in_words(error: ErrorDetails) -> str:
    kind, place, context = error["type"], error["loc"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return _unknown_key(str(place[-1]), _keys_at(place[:-1]))
    if kind == "union_tag_not_found":
        return _not_a_step(error["input"], shape.WISHES if place[0] == "wishes" else shape.STEPS)
    if kind in EXPECTED:
        expected = EXPECTED[kind].format_map(context) if context.get("expected") else EXPECTED[kind]
        return f"This should be {expected}, not {_shown(error['input'])}."
    return FAULTS[kind].format_map(context) if kind in FAULTS else f"{error['msg']}."


def _unknown_key(key: str, known: list[str]) -> str:
    hint = suggestion(key, known) or f" The keys here are {listed(known)}."
    return f"{quoted(key)} isn't a key here.{hint}"


def _not_a_step(step: object, kinds: Mapping[str, object]) -> str:
    if not isinstance(step, dict):
        return f"This should be {EXPECTED['dict_type']}, not {_shown(step)}."
    if len(named := [key for key in step if key in kinds]) > 1:
        return f"A step does one thing, but this has {listed(named)}. Split it."
    needs = f"A step needs one of {listed(kinds, 'or')}."
    known = {key for kind in shape.STEPS.values() for key in _keys(kind)}
    stray = next((key for key in step if key not in known), None)
    return f"{quoted(stray)} isn't a step.{suggestion(stray, kinds)} {needs}" if stray else needs


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return str(value).lower()


def _keys(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _keys_at(place: Place) -> list[str]:
    model: type[BaseModel] = shape.Document
    parts = iter(place)
    for part in parts:
        if isinstance(part, str) and part.startswith(shape.TAG):
            model = shape.STEPS[part.removeprefix(shape.TAG)]
        elif isinstance(part, str):
            if model is shape.Records:
                next(parts, None)  # the name of an attribute or skill
            annotation = _keys(model)[part]
            model = next(filter(_is_model, (annotation, *get_args(annotation))), model)
    return list(_keys(model))


def _is_model(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)
