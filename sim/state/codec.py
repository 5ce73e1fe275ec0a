"""Messages as JSON and back again, by pydantic, from their type annotations.

Reading is strict about the keys that it knows, and passes over any that it does not. A named tuple that is a
`json_object` travels as an object, and a sentence as its template and values, so that each reader has it in their
own language.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any, Generic, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, RootModel, TypeAdapter, ValidationError

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import plain_value, say

Json = Any
_Value = TypeVar("_Value")


class _Strict(RootModel[_Value], Generic[_Value]):
    """Dataclasses take their pydantic settings from the model that holds them."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)


@cache
def _reader(hint: Any) -> type[_Strict[Any]]:
    return _Strict[hint]


@cache
def _writer(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: Any) -> Json:
    """Annotated data, or a list or a dictionary of it."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return to_json(value._asdict()) if hasattr(value, "_asdict") else [to_json(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if not (is_dataclass(value) or isinstance(value, BaseModel)):
        return plain_value(value)
    kind: type = type(value)
    return _writer(kind).dump_python(value, mode="json", warnings=False, fallback=plain_value)


def from_json(hint: Any, data: Json) -> Any:
    """`data` as the type `hint`, or `BadInput` with the place in it that does not fit."""
    try:
        # Only pydantic's strict reading of JSON text takes a list for a tuple, and yet not "3" for a number.
        return _reader(hint).model_validate_json(json.dumps(data)).root
    except ValidationError as errors:
        first = errors.errors(include_url=False, include_input=False)[0]
        cause = say("this is not what was expected ({reason})", reason=first["msg"])
        raise BadInput(cause, place=".".join(map(str, first["loc"]))) from None


@cache
def tag_of(kind: type) -> str:
    """A class's own `tag`, or else its name: `NightFell` is `night_fell`."""
    return vars(kind).get("tag") or re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


def tagged(value: object, key: str = "type") -> dict[str, Json]:
    """One of several kinds of thing, with its kind under `key`."""
    kind: type = type(value)
    return {key: tag_of(kind), **to_json(value)}


@cache
def _by_tag(kinds: Any) -> dict[str, type]:
    return {tag_of(kind): kind for kind in (kinds if isinstance(kinds, tuple) else get_args(kinds))}


def from_tagged(kinds: Any, data: Json, key: str = "type") -> Any:
    """The other end of `tagged`. `kinds` is a union of classes, or a tuple of them."""
    by_tag = _by_tag(kinds)
    if not isinstance(data, dict):
        raise BadInput(say("expected {choices}, not {value}", choices="object", value=quoted(data)))
    tag = data.get(key)
    if not isinstance(tag, str):
        raise BadInput(say("this is missing"), place=key)
    if tag not in by_tag:
        raise BadInput(unknown(say("kind"), tag, by_tag), place=key)
    return from_json(by_tag[tag], data)
