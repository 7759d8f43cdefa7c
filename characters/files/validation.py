"""Checking a file's keys and types, and putting the first fault in plain words."""

from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, Tag, ValidationError
from pydantic_core import ErrorDetails

from characters.files.errors import Unreadable
from characters.files.shape import TAG
from rulesapp.catalogue.entries import Place
from rulesapp.text.json_errors import AN_OBJECT, cause_of, did_you_mean, quoted_text, should_be
from rulesapp.text.names import list_in_words

M = TypeVar("M", bound=BaseModel)

CAUSES = {"string_pattern_mismatch": "This can't be blank."}


def validate_values(model: type[M], values: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
    # A misspelled key explains the missing one.
    error = next((e for e in errors if e["type"] == "extra_forbidden"), errors[0])
    place = tuple(p for p in error["loc"] if p != "[key]" and not str(p).startswith(TAG))
    raise Unreadable.at(place, _in_words(model, error))


def _in_words(model: type[BaseModel], error: ErrorDetails) -> str:
    kind, place = error["type"], error["loc"]
    if kind == "extra_forbidden":
        return _unknown_key(str(place[-1]), list(_keys_of(_type_at(model, place[:-1]))))
    if kind == "union_tag_not_found":
        return _not_a_step(error["input"], dict(_union_members(_type_at(model, place))))
    return cause_of(error, CAUSES, found=_value_in_words(error["input"]))


def _unknown_key(key: str, known: list[str]) -> str:
    hint = did_you_mean(key, known) or f" The keys here are {list_in_words(known)}."
    return f"{quoted_text(key)} isn't a key here.{hint}"


def _not_a_step(step: object, kinds: Mapping[str, object]) -> str:
    if not isinstance(step, dict):
        return should_be(AN_OBJECT, _value_in_words(step))
    if len(named := [key for key in step if key in kinds]) > 1:
        return f"A step does one thing, but this has {list_in_words(named)}. Split it."
    needs = f"A step needs one of {list_in_words(kinds, 'or')}."
    known = {key for kind in kinds.values() for key in _keys_of(kind)}
    stray = next((key for key in step if key not in known), None)
    return (
        f"{quoted_text(stray)} isn't a step.{did_you_mean(stray, kinds)} {needs}"
        if stray
        else needs
    )


def _value_in_words(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted_text(value)}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return str(value).lower()


def _keys_of(annotation: object) -> dict[str, Any]:
    models = (each for _, each in _union_members(annotation) if _is_model(each))
    return {f.alias or name: f.annotation for m in models for name, f in m.model_fields.items()}


def _type_at(annotation: object, place: Place) -> object:
    for part in place:
        branches = dict(_union_members(annotation))
        if isinstance(part, str) and part.startswith(TAG):
            annotation = branches[part.removeprefix(TAG)]
        elif keys := _keys_of(annotation):
            annotation = keys[str(part)]
        else:
            annotation = get_args(branches[""])[-1]  # of a list's items or an object's values
    return annotation


def _union_members(annotation: object, tag: str = "") -> Iterator[tuple[str, Any]]:
    """The types that it allows, bare, each with its tag."""
    if get_origin(annotation) is Annotated:
        inner, *notes = get_args(annotation)
        tags = (note.tag.removeprefix(TAG) for note in notes if isinstance(note, Tag))
        yield from _union_members(inner, next(tags, tag))
    elif get_origin(annotation) in (Union, UnionType):
        for inner in get_args(annotation):
            yield from _union_members(inner, tag)
    elif annotation is not type(None):
        yield tag, annotation


def _is_model(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)
