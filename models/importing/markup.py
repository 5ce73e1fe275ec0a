"""Parsing XML from strangers."""

from __future__ import annotations

import re
from contextlib import suppress
from xml.etree import ElementTree
from xml.parsers import expat

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say

_MAX_ENTITY_LENGTH = 500
_MAX_GROWTH = 20_000_000  # characters that entities may add to a document


class _PastProlog(Exception):
    pass


def parse_xml(text: str) -> ElementTree.Element:
    """The root, with namespaces taken off every tag.

    Illustrator names its namespaces and styles with entities, so short plain ones are allowed. None may refer to
    another, or to a file. expat itself never fetches a DTD.
    """
    text = re.sub(r"\A\s*<\?xml[^>]*\?>", "", text)

    def entity(name: str, _parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) > _MAX_ENTITY_LENGTH or len(value) * uses > _MAX_GROWTH:
            raise BadInput(say("the XML entity {name} is not plain, short text", name=quoted(name)))

    def stop(*_: object) -> None:
        raise _PastProlog

    uses = text.count("&")
    prolog = expat.ParserCreate()
    prolog.EntityDeclHandler, prolog.StartElementHandler = entity, stop
    with suppress(_PastProlog):
        prolog.Parse(text, True)
    root = ElementTree.fromstring(text)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def attribute(element: ElementTree.Element, name: str) -> str | None:
    """An attribute in any namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), None)
