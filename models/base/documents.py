"""TOML and JSON documents, checked against pydantic models, with errors that name the file, the line and the key."""

from __future__ import annotations

import json
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    PlainValidator,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema, ErrorDetails

from tada.models.base import bounds
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.files import MAX_TEXT_BYTES, read_text
from tada.models.base.text import Text, Words, say

Key = str | int
MAX_NAME_LENGTH = 80
MAX_WORDING_LENGTH = 400
MAX_PATH_LENGTH = 4000
_ODD_SPACE = re.compile("[\u00a0\u3000]")


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def fold(name: str) -> str:
    """The form in which kinds and other keywords are compared: letter case, width and stray spaces do not count."""
    return unicodedata.normalize("NFKC", name).strip().lower()


def folded(value: object) -> object:
    """`fold` as a `BeforeValidator`, for fields whose type is a `Literal`."""
    return fold(value) if isinstance(value, str) else value


def _name(text: str) -> str:
    text = _composed(text.strip())
    if not text or len(text) > MAX_NAME_LENGTH or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise BadInput(say("a name needs 1 to {limit} characters, on one line", limit=MAX_NAME_LENGTH))
    return text


def _file_name(value: object) -> str:
    """pydantic's own `str` refuses a name that is not UTF-8."""
    if not isinstance(value, str):
        raise BadInput(say("expected text in quotes, not {value}", value=quoted(value)))
    if not value:
        raise BadInput(say("this is too short: {n}, and it needs {limit}", n=0, limit=1))
    if len(value) > MAX_PATH_LENGTH:
        raise BadInput(say("this is too long: {n}, and the limit is {limit}", n=len(value), limit=MAX_PATH_LENGTH))
    return value


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Count = Annotated[int, Field(strict=True, ge=0), BeforeValidator(_whole)]
Flag = Annotated[bool, Field(strict=True)]
Name = Annotated[str, AfterValidator(_name)]
Keyword = Annotated[Name, AfterValidator(fold)]
FileName = Annotated[str, PlainValidator(_file_name)]
Sentence = Annotated[str, Field(max_length=MAX_WORDING_LENGTH), AfterValidator(_composed)]


def _fail_fast(schema: object) -> None:
    """Only the first error is shown, and one for each item of a long list of junk would take a gigabyte."""
    if isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple", "dict"):
            schema["fail_fast"] = True
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        _fail_fast(part)


class Schema(BaseModel):
    """What a table in a user's file may hold. An unknown key is refused, with the nearest known one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        _fail_fast(schema)
        return schema

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if isinstance(data, dict):
            known = {field.alias or name for name, field in cls.model_fields.items()}
            for key in data:
                if key not in known:
                    raise BadInput(unknown(say("key"), str(key), known), place=str(key))
        return data


class Wording(Schema):
    """`"text"`, or `{ en = "text", ko = "글" }`."""

    en: Sentence
    ko: Sentence | None = None

    @model_validator(mode="before")
    @classmethod
    def _plain(cls, data: object) -> object:
        return {"en": data} if isinstance(data, str) else data

    @property
    def words(self) -> Words:
        return Words(self.en, self.ko or None)


Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Document:
    """Parsed data, and where it came from."""

    data: Any
    file: Path | None = None
    text: str = ""  # TOML source, in which errors look up their line

    def error(self, cause: Text, *keys: Key) -> BadInput:
        """An error at the value that `keys` lead to."""
        path = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key[:MAX_NAME_LENGTH]}" for key in keys)[1:]
        line = _line_of(self.text, keys)
        return BadInput(cause, self.file, say("line {line}, {key}", line=line, key=path) if line else path)

    def format_number(self, newest: int) -> int:
        """The document's format number. This is read first, since a newer file may have keys that we do not know."""
        if not isinstance(self.data, dict) or "format" not in self.data:
            raise self.error(say("the format number is missing; the newest is {newest}", newest=newest), "format")
        number = _whole(self.data["format"])
        if isinstance(number, str):
            raise self.error(say("expected a whole number, not {value}", value=quoted(number)), "format")
        if type(number) is not int or number < 1:
            raise self.error(say("{value} is not a format number", value=quoted(number)), "format")
        if number > newest:
            cause = say(
                "format {number} is newer than this Tada reads (up to {newest}); update Tada",
                number=number,
                newest=newest,
            )
            raise self.error(cause, "format")
        return number

    def parse(self, model: type[Model]) -> Model:
        """The data as `model`. A validator may raise `BadInput`, with a key below its own as the `place`."""
        try:
            return model.model_validate(self.data)
        except ValidationError as errors:
            first = errors.errors(include_url=False)[0]
            keys = [key for key in first["loc"] if key != "[key]"]
            ours = first.get("ctx", {}).get("error")
            if isinstance(ours, BadInput):
                raise self.error(ours.cause, *keys, *([str(ours.place)] if ours.place else [])) from None
            raise self.error(_cause(first), *keys) from None


def read_toml(path: Path) -> Document:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, file: Path | None = None) -> Document:
    try:
        bounds.check_toml(text)
        return Document(tomllib.loads(text), file, text)
    except BadInput as error:
        raise error.within(file) from None
    except ValueError as error:
        if _ODD_SPACE.search(text):  # as pasted from a web page or typed with an Asian input method
            return parse_toml(_ODD_SPACE.sub(" ", text), file)
        cause = say("this is not valid TOML ({reason})", reason=str(error)[:200])
        found = re.search(r"at line (\d+)", str(error))
        if not found:
            raise BadInput(cause, file) from None
        source = text.split("\n")[int(found[1]) - 1].strip()
        if "\\" in source and re.match(r"Unescaped|Invalid hex|Escaped char", str(error)):
            cause = say("between double quotes a backslash begins an escape; write / instead, or use single quotes")
        raise BadInput(cause, file, say("line {line}, {key}", line=found[1], key=quoted(source))) from None


def read_json(path: Path, limit: int = MAX_TEXT_BYTES) -> Document:
    text = read_text(path, limit)
    if bounds.too_heavy(text):
        raise BadInput(
            say("the file holds more values than the limit of {limit:,}", limit=bounds.MAX_JSON_WEIGHT), path
        )
    try:
        return Document(json.loads(text), path)
    except (ValueError, RecursionError) as error:
        raise BadInput(say("the file is damaged or is not JSON ({reason})", reason=str(error)[:200]), path) from None


def _cause(error: ErrorDetails) -> Text:
    context = error.get("ctx", {})
    value = quoted(error["input"])
    match error["type"]:
        case "missing":
            return say("this is missing")
        case "finite_number":
            return say("{value} is not a finite number", value=value)
        case "float_type" | "float_parsing":
            return say("expected a number, not {value}", value=value)
        case "int_type" | "int_parsing" | "int_from_float":
            return say("expected a whole number, not {value}", value=value)
        case "bool_type" | "bool_parsing":
            return say("expected true or false, not {value}", value=value)
        case "string_type":
            return say("expected text in quotes, not {value}", value=value)
        case "list_type" | "tuple_type":
            return say("expected a list, not {value}", value=value)
        case "dict_type" | "model_type":
            return say("expected a table, not {value}", value=value)
        case "literal_error" | "enum":
            return say("expected {choices}, not {value}", choices=context["expected"], value=value)
        case "greater_than":
            return say("{value} is too small; it must be more than {limit:g}", value=value, limit=context["gt"])
        case "greater_than_equal":
            return say("{value} is too small; the least allowed is {limit:g}", value=value, limit=context["ge"])
        case "less_than_equal":
            return say("{value} is too large; the limit is {limit:g}", value=value, limit=context["le"])
        case "too_long" | "string_too_long":
            return say(
                "this is too long: {n}, and the limit is {limit}", n=len(error["input"]), limit=context["max_length"]
            )
        case "too_short" | "string_too_short":
            return say(
                "this is too short: {n}, and it needs {limit}", n=len(error["input"]), limit=context["min_length"]
            )
    return say("{value} cannot be used here ({reason})", value=value, reason=error["msg"])


_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=,]+)\]\]?\s*(#.*)?$")
_ASSIGNMENT = re.compile(r"""\s*["']?([\w-]+)["']?\s*=""")


def _line_of(text: str, keys: Sequence[Key]) -> int | None:
    """The line of the deepest header or assignment on the way to `keys`. tomllib keeps no positions."""
    table: tuple[Key, ...] = ()
    latest: dict[tuple[Key, ...], int] = {}  # for each array of tables, the index of its latest table
    best = None
    best_depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line):
            table = ()
            names = [name.strip().strip("\"'") for name in header[2].split(".")]
            for depth, name in enumerate(names, 1):
                table += (name,)
                if header[1] == "[[" and depth == len(names):
                    latest[table] = latest.get(table, -1) + 1
                if table in latest:
                    table += (latest[table],)
            here = table
        elif assignment := _ASSIGNMENT.match(line):
            here = (*table, assignment[1])
        else:
            continue
        if len(here) > best_depth and here == tuple(keys[: len(here)]):
            best = number
            best_depth = len(here)
    return best
