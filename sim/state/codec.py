"""Plain data as JSON and back again, by its type annotations.

Dataclasses and named tuples become objects, and a sentence keeps its template, so that each reader has it in their own
language. Reading is strict about the keys that it knows, and passes over any that it does not.
"""

from __future__ import annotations

import dataclasses
import inspect
import re
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from tada.models.base.documents import Document
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import Text, Words, say

Json = Any
_LARGEST = 2**63 - 1


def to_json(value: Any) -> Json:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        names = getattr(value, "_fields", None)
        return dict(zip(names, map(to_json, value), strict=True)) if names else [to_json(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, Text):
        return {"template": value.template, "values": to_json(dict(value.values)), "plural": value.plural}
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return str(value)  # such as a path in a sentence


def tag_of(kind: type) -> str:
    """A class's own `tag`, or else its name: `NightFell` is `night_fell`."""
    return vars(kind).get("tag") or _snake_case(kind.__name__)


@cache
def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def tagged(value: object, key: str = "type") -> dict[str, Json]:
    """One of several kinds of thing, with its kind under `key`."""
    return {key: tag_of(type(value)), **to_json(value)}


@cache
def _kinds(union: Any) -> dict[str, type]:
    return {tag_of(kind): kind for kind in (union if isinstance(union, tuple) else get_args(union))}


@cache
def _parts(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(hint) or hint, get_args(hint)


def from_tagged(union: Any, data: Json, key: str = "type") -> Any:
    kinds = _kinds(union)
    tag = from_json(str, (data if type(data) is dict else from_json(dict, data)).get(key), key)
    if tag not in kinds:
        raise BadInput(unknown(say("kind"), tag, kinds), place=key)
    return from_json(kinds[tag], data)


@cache
def fields_of(kind: type) -> dict[str, tuple[Any, bool]]:
    """The annotation of each field, and whether it must be given."""
    hints = get_type_hints(kind)
    return {name: (hints[name], p.default is p.empty) for name, p in inspect.signature(kind).parameters.items()}


def from_json(hint: Any, data: Json, place: str = "") -> Any:
    """`data` as the type `hint`, or `BadInput` with the place in it that does not fit."""
    if hint is Any or (hint is float and type(data) is float and abs(data) <= _LARGEST):  # most of what is read
        return data
    origin, inner = _parts(hint)

    def expect(fits: bool, cause: str) -> None:
        if not fits:
            raise BadInput(say("expected {choices}, not {value}", choices=cause, value=quoted(data)), place=place)

    def below(key: object) -> str:
        return f"{place}.{key}".lstrip(".")

    if origin in (Union, UnionType):
        return None if data is None and NoneType in inner else from_json(inner[0], data, place)
    if origin is Literal:
        expect(data in inner, ", ".join(inner))
    elif hint is float:
        expect(type(data) in (int, float) and abs(data) <= _LARGEST, "number")
        return float(data)
    elif hint in (str, int, bool):
        expect(type(data) is hint and (hint is not int or abs(data) <= _LARGEST), hint.__name__)
    elif origin is tuple:
        expect(type(data) is list and (inner[-1] is ... or len(data) == len(inner)), "list")
        hints = inner[:1] * len(data) if inner[-1] is ... else inner
        return tuple(from_json(each, item, place) for each, item in zip(hints, data, strict=True))
    else:
        expect(type(data) is dict, "object")
        if origin in (dict, Mapping):
            key, item = inner or (str, Any)
            return {key(name): from_json(item, value, below(name)) for name, value in data.items()}
        if hint is Text:
            return _wording(data)
        if issubclass(hint, BaseModel):
            return Document(data).parse(hint)
        fields = fields_of(hint)
        for name in [name for name, (_, needed) in fields.items() if needed and name not in data]:
            raise BadInput(say("this is missing"), place=below(name))
        return hint(**{name: from_json(fields[name][0], data[name], below(name)) for name in fields if name in data})
    return data


def _wording(data: Json) -> Any:
    if isinstance(data, list):
        return [_wording(item) for item in data]
    if isinstance(data, dict) and "template" in data:
        return Text(data["template"], tuple((name, _wording(v)) for name, v in data["values"].items()), data["plural"])
    return Words(data["en"], data["ko"]) if isinstance(data, dict) else data
