"""Named tuples that pydantic reads and writes as JSON objects. Left to itself it makes them lists."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler
    from pydantic_core import CoreSchema

_Kind = TypeVar("_Kind", bound=type[tuple[Any, ...]])


def json_object(kind: _Kind) -> _Kind:
    """A decorator for a named tuple that is part of a message."""
    kind.__get_pydantic_core_schema__ = classmethod(_object_schema)  # type: ignore[attr-defined]
    return kind


def _object_schema(kind: Any, _source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    from pydantic_core import core_schema

    fields = {
        name: core_schema.typed_dict_field(handler.generate_schema(hint), required=name not in kind._field_defaults)
        for name, hint in get_type_hints(kind).items()
    }
    as_object = core_schema.typed_dict_schema(fields, config={"strict": True, "allow_inf_nan": False})
    return core_schema.no_info_after_validator_function(
        lambda values: kind(**values),
        as_object,
        ref=f"{kind.__module__}.{kind.__name__}",
        serialization=core_schema.plain_serializer_function_ser_schema(kind._asdict, return_schema=as_object),
    )
