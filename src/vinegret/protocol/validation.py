"""JSON into the protocol's dataclasses. Pydantic would do it, but is too heavy for a phone."""

import json
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from enum import Enum
from math import isfinite
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from ..rules.errors import Refusal

T = TypeVar("T")
_WORDS = {"true": True, "1": True, "false": False, "0": False}
_NAMES = {str: "a text", int: "a whole number", float: "a number", bool: "true or false"}
_NAMES |= {list: "a list", dict: "an object", date: "a date", NoneType: "null"}


def from_json(kind: type[T], text: str | bytes) -> T:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise _malformed("body", "JSON") from None
    return from_value(kind, value)


def from_value(kind: type[T], value: object) -> T:
    return cast(T, _fitted(kind, value, "body"))


def from_word(kind: Any, word: str, place: str) -> Any:
    """A part of an address, where a number or a date is a text like any other."""
    with suppress(Refusal):
        return _fitted(kind, _WORDS.get(word.lower()) if kind is bool else word, place)
    with suppress(ValueError):
        word = cast(Any, int(word))
    return _fitted(kind, word, place)


def _fitted(kind: Any, value: Any, place: str) -> Any:
    if kind is type(value) is int:  # as in every move
        return value
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        value, (low, high) = _fitted(parts[0], value, place), (parts[1].low, parts[1].high)
        if low <= (value if (number := isinstance(value, int | float)) else len(value)) <= high:
            return value
        raise _malformed(place, f"from {low} to {high}" + ("" if number else " long"))
    if origin in (Union, UnionType):
        return _one_of(parts, value, place)
    if origin is Literal:
        return _chosen({part: part for part in parts}, value, place)
    if is_dataclass(kind):
        return _built(kind, _fitted(dict, value, place))
    if origin is None and issubclass(kind, Enum):
        return _chosen({member.value: member for member in kind}, value, place)
    if origin is list:
        return [_fitted(parts[0], each, place) for each in _fitted(list, value, place)]
    with suppress(ValueError, TypeError, OverflowError):
        if kind is date:
            return date.fromisoformat(value)
        if kind is float and type(value) in (int, float) and isfinite(value):
            return value
        if kind is not float and (kind is object or type(value) is (origin or kind)):
            if kind is str:
                value.encode()  # JSON can spell half of a character
            return value
    raise _malformed(place, _NAMES[origin or kind])


def _one_of(kinds: tuple[Any, ...], value: Any, place: str) -> Any:
    if all(hasattr(kind, "action") for kind in kinds):
        action = _fitted(dict, value, place).get("action")
        return _built(_chosen({kind.action: kind for kind in kinds}, action, "action"), value)
    for kind in kinds[1:]:
        with suppress(Refusal):
            return _fitted(kind, value, place)
    return _fitted(kinds[0], value, place)  # the usual one says what is wrong


def _chosen(choices: dict[object, T], value: object, place: str) -> T:
    if type(value) in (str, int) and value in choices:
        return choices[value]
    raise _malformed(place, f"one of {', '.join(map(str, choices))}")


def _built(kind: Any, given: dict[str, object]) -> Any:
    found = {}
    for field in fields(kind):
        if field.name in given:
            found[field.name] = _fitted(field.type, given[field.name], field.name)
        elif field.default is field.default_factory is MISSING:
            raise _malformed(field.name, "given")
    return kind(**found)


def _malformed(place: str, wanted: str) -> Refusal:
    return Refusal("malformed", field=f"{place}: must be {wanted}")
