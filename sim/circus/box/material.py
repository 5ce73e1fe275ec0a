"""A box's `[material]` table: defaults for the keys of all its props, and the friction of its table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import create_model

from tada.models.base.documents import Document, Schema
from tada.models.base.errors import quoted
from tada.models.base.text import say
from tada.models.pieces.props import PropTable, with_defaults
from tada.sim.circus.box.folder import is_prop_file

# What makes a piece itself, and so cannot be shared.
_NOT_SHARED = {"box_mm", "outline_mm", "holes_mm", "profile_mm", "mesh", "like", "packed", "origin_mm", "name", "role"}


@cache
def _schema() -> type[Schema]:
    keys: dict[str, Any] = {
        key: (field.annotation, field) for key, field in PropTable.model_fields.items() if key not in _NOT_SHARED
    }
    material = create_model("Material", __base__=Schema, **keys)
    return create_model("MaterialFile", __base__=Schema, material=(material, ...))


def read_material(documents: Sequence[Document]) -> dict[str, Any]:
    """The keys of the one `[material]` table among these files, if there is one."""
    found = [document for document in documents if "material" in document.data]
    if not found:
        return {}
    if len(found) > 1:
        cause = say("{name} is also defined in {file}", name=quoted("material"), file=found[0].file)
        raise found[1].error(cause, "material")
    material = found[0].data["material"]
    replace(found[0], data={"material": material}).parse(_schema())
    return dict(material)


def with_material(document: Document, material: Mapping[str, Any]) -> Document:
    """The file as if each of its props had the material's keys typed in."""
    data = document.data
    if is_prop_file(document):
        return replace(document, data=with_defaults(data, material))
    if not isinstance(data.get("props"), dict):
        return document
    props = {
        name: with_defaults(table, material) if isinstance(table, dict) else table
        for name, table in data["props"].items()
    }
    return replace(document, data=data | {"props": props})
