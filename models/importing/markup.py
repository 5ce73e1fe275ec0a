"""Parsing XML within limits, since the file may come from anywhere."""

from __future__ import annotations

import re
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import webencodings

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say

MAX_ELEMENTS = 200_000
MAX_DEPTH = 1000
_MAX_ROWS = 8_000_000
_MAX_ATTRIBUTES_A_TAG = 1000
_MAX_ENTITY_LENGTH = 500
_MAX_GROWTH = 20_000_000  # characters that entities may add to a document
# A declaration that can be read as ASCII is not in UTF-16, whatever it says.
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf-16))([\w.-]+)""")
_CROWDED_TAG = re.compile(
    rf"""<[\w:.-]++(?:\s++[^\s=<>]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')){{{_MAX_ATTRIBUTES_A_TAG}}}"""
)


@dataclass(frozen=True)
class Markup:
    root: Element  # tags in its namespace have lost it, and any other is spelled `{namespace}tag`
    namespaces: dict[str, str]  # by prefix
    rows: dict[Element, array[float]]


def xml_text(data: bytes) -> str:
    """In the encoding of its byte order mark or its declaration, or else UTF-8. Other bytes become U+FFFD."""
    declared = _DECLARED.match(data)
    encoding = webencodings.lookup(declared[1].decode()) if declared else None
    text: str = webencodings.decode(data.rstrip(b"\x1a"), encoding or "utf-8")[0]
    return text.rstrip("\0")


def parse_xml(text: str, rows: Mapping[str, Sequence[str]] = {}) -> Markup:
    """A document. Tags in `rows` come by the million: they leave only the numbers named there, under their parent.

    Illustrator names its namespaces and styles with entities, so short plain ones are allowed. None may refer to
    another, or to a file. expat itself never fetches a DTD.
    """
    opened = text.count("<") - text.count("</")  # which is quicker than parsing up to the limit
    if opened > MAX_ELEMENTS:
        _check_tags(opened - sum(text.count(tag) for tag in rows), MAX_ELEMENTS)
    if _CROWDED_TAG.search(text):
        raise BadInput(say("a tag has {limit:,} attributes or more", limit=_MAX_ATTRIBUTES_A_TAG))
    builder = _Builder(rows)
    uses = text.count("&")

    def entity(name: str, _parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) > _MAX_ENTITY_LENGTH or len(value) * uses > _MAX_GROWTH:
            raise BadInput(say("the XML entity {name} is not plain, short text", name=quoted(name)))

    namespaces: dict[str, str] = {}
    parser = expat.ParserCreate(namespace_separator="}")
    parser.buffer_text = True
    parser.EntityDeclHandler = entity
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.StartNamespaceDeclHandler = lambda prefix, name: namespaces.setdefault(prefix, name)
    if not rows:
        parser.CharacterDataHandler = builder.tree.data
    parser.Parse(re.sub(r"\A\s*<\?xml[^>]*\?>", "", text), True)
    return Markup(builder.tree.close(), namespaces, builder.rows)


class _Builder:
    def __init__(self, columns: Mapping[str, Sequence[str]]) -> None:
        self.tree = TreeBuilder()
        self.rows: dict[Element, array[float]] = {}
        self._columns = columns
        self._own = ""
        self._open: list[Element | None] = []
        self._elements = self._row_count = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        space, _, tag = name.rpartition("}")
        if not self._open:
            self._own = space
        elif len(self._open) > MAX_DEPTH:
            raise BadInput(say("its tags are nested over {limit:,} deep", limit=MAX_DEPTH))
        elif tag in self._columns and (parent := self._open[-1]) is not None:
            self._row_count += 1
            _check_tags(self._row_count, _MAX_ROWS)
            if space == self._own:
                if parent not in self.rows:
                    self.rows[parent] = array("d")
                self.rows[parent].extend([float(attributes[column]) for column in self._columns[tag]])
            self._open.append(None)
            return
        self._elements += 1
        _check_tags(self._elements, MAX_ELEMENTS)
        named = {"{" + key if "}" in key else key: value for key, value in attributes.items()}
        self._open.append(self.tree.start(tag if space in ("", self._own) else "{" + name, named))

    def end(self, _name: str) -> None:
        if (element := self._open.pop()) is not None:
            self.tree.end(element.tag)


def _check_tags(count: int, limit: int) -> None:
    if count > limit:
        raise BadInput(say("the file has over {limit:,} tags", limit=limit))


def attribute(element: Element, name: str) -> str | None:
    """An attribute in any namespace."""
    found = element.get(name)
    return found or next((value for key, value in element.items() if key.rpartition("}")[2] == name), None)
