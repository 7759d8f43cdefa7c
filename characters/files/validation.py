"""Saying in plain words where a file can't be read, and why."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from characters.files.shape import TAG, step_key
from rulesapp.catalogue.entries import Place
from rulesapp.text import json_errors
from rulesapp.text.json_errors import did_you_mean, place_in_words, quoted_text
from rulesapp.text.names import list_in_words

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
M = TypeVar("M", bound=BaseModel)

CAUSES = {"string_pattern_mismatch": "This can't be blank."}


class Unreadable(Exception):
    @classmethod
    def at(cls, place: Place, message: str) -> "Unreadable":
        return cls(f"{place_in_words(place)}: {message}" if place else message)


def read_each_once(
    place: Place, values: Mapping[str, V], find: Callable[[Place, str], tuple[K, str]]
) -> dict[K, V]:
    """The values by what each name means. `find` gives that meaning and its proper spelling."""
    found: dict[K, V] = {}
    first_spelling: dict[K, str] = {}
    for name, value in values.items():
        meaning, proper = find((*place, name), name)
        if (first := first_spelling.setdefault(meaning, name)) != name:
            message = f"{quoted_text(proper)} is listed twice, first as {quoted_text(first)}."
            raise Unreadable.at((*place, name), message)
        found[meaning] = value
    return found


def check_all_attributes_given(attributes: Iterable[str], given: Container[str]) -> None:
    if missing := [name for name in attributes if name not in given]:
        message = f"All five are required. Add {list_in_words(missing)}."
        raise Unreadable.at(("attributes",), message)


def validate_values(model: type[M], values: Mapping[str, Any]) -> M:
    """Checks the keys and the types of their values, and reports only one fault."""
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
    # A misspelled key explains the missing one.
    error = next((e for e in errors if e["type"] == "extra_forbidden"), errors[0])
    place = tuple(p for p in error["loc"] if p != "[key]" and not str(p).startswith(TAG))
    raise Unreadable.at(place, _error_in_words(model, error))


def _error_in_words(model: type[BaseModel], error: ErrorDetails) -> str:
    kind, place = error["type"], error["loc"]
    if kind == "extra_forbidden":
        key, known = str(place[-1]), _fields_by_key(_models_at(model, place[:-1]))
        hint = did_you_mean(key, known) or f" The keys here are {list_in_words(known)}."
        return f"{quoted_text(key)} isn't a key here.{hint}"
    if kind == "union_tag_not_found":
        return _why_not_a_step(error["input"], _models_at(model, place))
    return json_errors.cause_of(error, CAUSES, found=_value_in_words(error["input"]))


def _why_not_a_step(step: object, models: list[type[BaseModel]]) -> str:
    if not isinstance(step, dict):
        return json_errors.should_be(json_errors.AN_OBJECT, _value_in_words(step))
    kinds, known = list(map(step_key, models)), _fields_by_key(models)
    if len(named := [key for key in step if key in kinds]) > 1:
        return f"A step does one thing, but this has {list_in_words(named)}. Split it."
    needs = f"A step needs one of {list_in_words(kinds, 'or')}."
    if stray := next((key for key in step if key not in known), None):
        return f"{quoted_text(stray)} isn't a step.{did_you_mean(stray, kinds)} {needs}"
    return needs


def _value_in_words(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted_text(value)}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return str(value).lower()


def _fields_by_key(models: list[type[BaseModel]]) -> dict[str, FieldInfo]:
    return {f.alias or name: f for model in models for name, f in model.model_fields.items()}


def _models_at(document: type[BaseModel], place: Place) -> list[type[BaseModel]]:
    """The model of the object at that place. A step has several, until its tag picks one."""
    models = [document]
    for part in map(str, place):
        if len(models) > 1:
            models = [model for model in models if TAG + step_key(model) == part] or models
        elif field := _fields_by_key(models).get(part):
            models = _models_in(field.annotation) or models
    return models


def _models_in(annotation: object) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for inner in get_args(annotation) for model in _models_in(inner)]
