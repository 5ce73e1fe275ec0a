"""A whole box as JSON, shapes and pictures included, so that a save needs no other file."""

from __future__ import annotations

import hashlib
import json
from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tada.models.base.documents import Document
from tada.models.base.errors import unknown
from tada.models.base.text import say
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.props import portable
from tada.sim.circus.box.box import CARD_SECTIONS, SECTIONS, Box
from tada.sim.circus.box.cards import FORMAT, MAX_PACKED_ENTRIES
from tada.sim.circus.box.material import read_material
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.circus.box.reader import build_kinds, read_sections
from tada.sim.circus.box.supply import STARTING_PIECES
from tada.sim.circus.box.validation import check_box


def pack(box: Box) -> dict[str, Any]:
    """The contents of a box, in the form of one box file."""
    contents: dict[str, Any] = json.loads(_packed(box))
    return contents


@lru_cache(maxsize=4)
def fingerprint(box: Box) -> str:
    """A name for a box's contents, which nobody who lacks them can guess."""
    return hashlib.sha256(_packed(box).encode()).hexdigest()[:24]


@lru_cache(maxsize=4)
def _packed(box: Box) -> str:
    contents: dict[str, Any] = {"format": FORMAT, "props": _props(box.kinds), "supply": dict(box.supply)}
    if "floor_friction" in box.material:  # its other keys are in each prop's table
        contents["material"] = {"floor_friction": box.material["floor_friction"]}
    for section in ("colours", *CARD_SECTIONS, "tiles"):
        tables = box.entries(section).items()
        contents[section] = {name: entry.table.model_dump(mode="json", exclude_defaults=True) for name, entry in tables}
    for card in pictured_cards(box):
        scene = picture(box, card).arrangement
        pieces = [
            {"id": p.id, "kind": p.kind.name, "at_mm": p.at_mm} | ({"turn_deg": p.turn_deg} if any(p.turn_deg) else {})
            for p in scene.pieces
        ]
        section = str(box.card_entry(card).keys[0])
        props = {name: portable(kind) for name, kind in scene.props.items()}
        contents[section][card]["scene"] = {"pieces": pieces} | ({"props": props} if props else {})
    return json.dumps(contents)


def _props(kinds: Mapping[str, Kind]) -> dict[str, Any]:
    """Every kind's table. A built-in kind that was replaced, but still lends its shape, is kept under another name."""
    tables: dict[str, Any] = {}

    def add(name: str, kind: Kind) -> None:
        tables[name] = dict(portable(kind))
        like = tables[name].get("like")
        standard = like == kind.name or (kind.name in BUILT_IN and kind is BUILT_IN[kind.name])
        if like and standard and kinds[like] is not BUILT_IN[like]:
            tables[name]["like"] = f"standard {like}"
            add(f"standard {like}", BUILT_IN[like])
            del tables[f"standard {like}"]["role"]

    for name, kind in kinds.items():
        add(name, kind)
    return tables


def unpack(contents: object) -> Box:
    """The box that `pack` was given. Nothing is added from the standard box. Damage raises `BadInput`."""
    return _unpacked(json.dumps(contents))


class _Unpacked(Box):
    """A box out of a save. It is pickled as its text, so that a worker builds it only once."""

    text: str

    def __reduce_ex__(self, protocol: Any) -> Any:
        return _unpacked, (self.text,)


@lru_cache(maxsize=4)
def _unpacked(text: str) -> Box:
    document = Document(json.loads(text))
    sections, _ = read_sections([document], MAX_PACKED_ENTRIES)
    # A shape that is still the built-in one is shared with it, and so are its meshes and hulls.
    tables = document.data.get("props", {})
    alike = {name for name, table in tables.items() if name in BUILT_IN and table == portable(BUILT_IN[name])}
    same = {name: BUILT_IN[name] for name in tables if name in alike and tables[name].get("like", name) in alike}
    changed = {name: entry for name, entry in sections["props"].items() if name not in same}
    kinds = build_kinds(changed, same)
    for name in STARTING_PIECES:
        if name not in kinds:
            raise document.error(unknown(say("kind"), name, kinds), "props")
    box = _Unpacked(
        ChainMap(dict(kinds)), {section: sections[section] for section in SECTIONS}, material=read_material([document])
    )
    box.text = text
    check_box(box, list(box.card_ids()))
    return box
