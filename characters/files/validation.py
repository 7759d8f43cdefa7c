"""Checking a file's keys and types, and putting the first fault in plain words."""

from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, Tag, ValidationError
from pydantic_core import ErrorDetails

from characters.files.errors import Unreadable
from characters.files.shape import TAG
from rulesapp.catalogue.entries import Place
from rulesapp.text.json_errors import AN_OBJECT, cause_of, quoted, should_be, suggestion
from rulesapp.text.names import listed

M = TypeVar("M", bound=BaseModel)

CAUSES = {"string_pattern_mismatch": "This can't be blank."}


def validate(model: type[M], values: Mapping[str, Any]) -> M:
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
        return _unknown_key(str(place[-1]), list(_keys(_type_at(model, place[:-1]))))
    if kind == "union_tag_not_found":
        return _not_a_step(error["input"], dict(_branches(_type_at(model, place))))
    return cause_of(error, CAUSES, found=_shown(error["input"]))


def _unknown_key(key: str, known: list[str]) -> str:
    hint = suggestion(key, known) or f" The keys here are {listed(known)}."
    return f"{quoted(key)} isn't a key here.{hint}"


def _not_a_step(step: object, kinds: Mapping[str, object]) -> str:
    if not isinstance(step, dict):
        return should_be(AN_OBJECT, _shown(step))
    if len(named := [key for key in step if key in kinds]) > 1:
        return f"A step does one thing, but this has {listed(named)}. Split it."
    needs = f"A step needs one of {listed(kinds, 'or')}."
    known = {key for kind in kinds.values() for key in _keys(kind)}
    stray = next((key for key in step if key not in known), None)
    return f"{quoted(stray)} isn't a step.{suggestion(stray, kinds)} {needs}" if stray else needs


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return str(value).lower()


def _keys(annotation: object) -> dict[str, Any]:
    models = (each for _, each in _branches(annotation) if _is_model(each))
    return {f.alias or name: f.annotation for m in models for name, f in m.model_fields.items()}


def _type_at(annotation: object, place: Place) -> object:
    for part in place:
        branches = dict(_branches(annotation))
        if isinstance(part, str) and part.startswith(TAG):
            annotation = branches[part.removeprefix(TAG)]
        elif keys := _keys(annotation):
            annotation = keys[str(part)]
        else:
            annotation = get_args(branches[""])[-1]  # of a list's items or an object's values
    return annotation


def _branches(annotation: object, tag: str = "") -> Iterator[tuple[str, Any]]:
    """The types that it allows, bare, each with its tag."""
    if get_origin(annotation) is Annotated:
        inner, *notes = get_args(annotation)
        tags = (note.tag.removeprefix(TAG) for note in notes if isinstance(note, Tag))
        yield from _branches(inner, next(tags, tag))
    elif get_origin(annotation) in (Union, UnionType):
        for inner in get_args(annotation):
            yield from _branches(inner, tag)
    elif annotation is not type(None):
        yield tag, annotation


def _is_model(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)
