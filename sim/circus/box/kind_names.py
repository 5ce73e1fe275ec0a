"""A designer may call a kind by any of its names. The box keeps only ids."""

from __future__ import annotations

from collections.abc import Mapping

from tada.models.base.documents import Document
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.pieces.kind import Kind
from tada.models.pieces.names import kind_id
from tada.sim.circus.box.box import Entry
from tada.sim.circus.box.patterns import ANY_ACROBAT, ANY_ANIMAL, ANY_PIECE, WILDCARDS

_KOREAN_WILDCARDS = {"곡예사": ANY_ACROBAT, "동물": ANY_ANIMAL, "아무거나": ANY_PIECE}


def with_ids(section: str, entries: Mapping[str, Entry], kinds: Mapping[str, Kind]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for name, entry in entries.items():
        key = kind_id(name, kinds) if section in ("supply", "guests") else name
        if key in found:
            raise entry.error(say("{name} is used twice", name=quoted(key)))
        found[key] = _respelled(entry, kinds) if section in ("tiles", "demands", "guests") else entry
    return found


def _respelled(entry: Entry, kinds: Mapping[str, Kind]) -> Entry:
    data = entry.table.model_dump(exclude_unset=True)
    if "pieces" in data:
        data["pieces"] = tuple(kind_id(name, kinds) for name in data["pieces"])
    for slot in data.get("pattern", {}).values():
        if slot["kind"] not in WILDCARDS:
            key = kind_id(slot["kind"], kinds)
            slot["kind"] = key if key in kinds else _KOREAN_WILDCARDS.get(key, key)
    if data == entry.table.model_dump(exclude_unset=True):
        return entry
    try:  # what a card may ask depends on the kind
        return entry._replace(table=Document(data).parse(type(entry.table)))
    except BadInput as error:
        raise entry.error(error.cause, *filter(None, str(error.place or "").split("."))) from None
