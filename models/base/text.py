"""Sentences as plain data, so that the rules can explain themselves without knowing the reader's language."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic_core import CoreSchema


@dataclass(frozen=True)
class Text:
    """An English template and its values. `str()` gives English; `tada.ui.locale.tr` gives the reader's language."""

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None

    def __str__(self) -> str:
        one = self.plural is None or dict(self.values)["n"] == 1
        return self.fill(self.template if one else self.plural or "", str)

    def fill(self, template: str, render: Callable[[Text | Words], str]) -> str:
        """Put the values into `template`. Lists are joined with commas, and nested sentences go through `render`."""

        def shown(value: object) -> object:
            if isinstance(value, tuple | list):
                return ", ".join(str(shown(item)) for item in value)
            return render(value) if isinstance(value, Text | Words) else value

        return template.format(**{name: shown(value) for name, value in self.values})

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: object) -> CoreSchema:
        """In a message a sentence is an object with its `template`, `values` and `plural`."""
        from pydantic_core import core_schema as schema

        as_object = schema.typed_dict_schema(
            {
                "template": schema.typed_dict_field(schema.str_schema()),
                "values": schema.typed_dict_field(schema.dict_schema(schema.str_schema())),
                "plural": schema.typed_dict_field(schema.nullable_schema(schema.str_schema())),
            }
        )
        writing = schema.plain_serializer_function_ser_schema(plain_value, return_schema=as_object)
        return schema.no_info_after_validator_function(_read_value, as_object, ref="Text", serialization=writing)


@dataclass(frozen=True)
class Words:
    """Wording from a data file, in English and perhaps Korean. It is never treated as a template."""

    en: str
    ko: str | None = None

    def __str__(self) -> str:
        return self.en


def plain_value(value: object) -> Any:
    """A sentence, or one of its values, as JSON. numpy's numbers stay numbers, and a path becomes text."""
    if isinstance(value, Text):
        values = {name: plain_value(each) for name, each in value.values}
        return {"template": value.template, "values": values, "plural": value.plural}
    if isinstance(value, Words):
        return {"en": value.en, "ko": value.ko}
    if isinstance(value, tuple | list):
        return [plain_value(item) for item in value]
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return str(value)


def _read_value(data: Any) -> Any:
    """The other end of `plain_value`."""
    if isinstance(data, list):
        return [_read_value(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "template" not in data:
        return Words(data["en"], data["ko"])
    values = tuple((name, _read_value(each)) for name, each in data["values"].items())
    return Text(data["template"], values, data["plural"])


def say(template: str, /, **values: object) -> Text:
    """A sentence to translate later. The template must be a literal, so that the catalogue test finds it."""
    return Text(template, tuple(values.items()))


def say_n(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """Like `say`, for a sentence that depends on the count `{n}`."""
    return Text(singular, (("n", n), *values.items()), plural)
