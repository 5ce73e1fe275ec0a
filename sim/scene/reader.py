"""Reading a scene file, and holding its names against each other."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, cast

from tada.models.catalogue import BUILT_IN
from tada.models.documents import MAX_NAME_LENGTH, Document, Key, fold, parse_toml, read_toml
from tada.models.errors import quoted, unknown
from tada.models.kind import Kind
from tada.models.pose import vec
from tada.models.props import build_kind
from tada.models.text import say
from tada.sim.scene.scene import Piece, Scene
from tada.sim.scene.tables import FORMAT, Expectations, SceneTable


def load_scene(path: str | PathLike[str]) -> Scene:
    """Read a scene file. Anything wrong with it raises `BadInput`."""
    return _scene(read_toml(Path(path)))


def parse_scene(text: str) -> Scene:
    """Read a scene from the text of a scene file."""
    return _scene(parse_toml(text))


def _scene(document: Document) -> Scene:
    document.format_number(FORMAT)
    table = document.parse(SceneTable)
    props = _props(document, table, BUILT_IN)
    # A scene's own prop hides a built-in kind of that name, so a kind added later cannot change an older scene.
    pieces = tuple(_pieces(document, table, ChainMap(props, cast(Any, BUILT_IN))))
    ids = {piece.id for piece in pieces}
    for name, keys in _pieces_named(table.expect):
        if name not in ids:
            raise document.error(unknown(say("piece"), name, ids), "expect", *keys)
    for card, keys in _cards_named(table):
        raise document.error(unknown(say("card"), card, ()), *keys)
    return Scene(
        pieces=pieces,
        title=table.title.words if table.title else None,
        act=table.act,
        demands=table.demands,
        challenge=table.challenge,
        speed_token=table.speed_token,
        tilt_deg=(table.tilt_deg[0], table.tilt_deg[1]),
        props=props,
        expect=table.expect,
        source=document,
    )


def _props(document: Document, table: SceneTable, known: Mapping[str, Kind]) -> dict[str, Kind]:
    props: dict[str, Kind] = {}
    for key, prop in table.props.items():
        name = fold(key)
        if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
            cause = say("a name needs 1 to {limit} characters, on one line", limit=MAX_NAME_LENGTH)
            raise document.error(cause, "props", key)
        if name in props:
            raise document.error(say("{name} is used twice", name=quoted(name)), "props", key)
        props[name] = build_kind(name, prop, known, document, "props", key)
    return props


def _pieces(document: Document, table: SceneTable, kinds: Mapping[str, Kind]) -> Iterator[Piece]:
    counts: Counter[str] = Counter()
    taken = set()
    for index, piece in enumerate(table.pieces):
        if piece.kind not in kinds:
            raise document.error(unknown(say("kind"), piece.kind, kinds), "pieces", index, "kind")
        counts[piece.kind] += 1
        name = piece.id or f"{piece.kind}{counts[piece.kind]}"
        if name in taken:
            raise document.error(say("{name} is used twice", name=quoted(name)), "pieces", index, "id")
        taken.add(name)
        yield Piece(name, kinds[piece.kind], piece.at_mm, vec(piece.turn_deg))


def _pieces_named(expect: Expectations) -> Iterator[tuple[str, tuple[Key, ...]]]:
    for key in ("on_ground", "backstage", "carries", "faults"):
        yield from ((name, (key,)) for name in getattr(expect, key) or ())
    for carrier, carried in (expect.carries or {}).items():
        yield from ((name, ("carries", carrier)) for name in carried)


def _cards_named(table: SceneTable) -> Iterator[tuple[str, tuple[Key, ...]]]:
    yield from ((card, ("demands", index)) for index, card in enumerate(table.demands))
    yield from ((card, ("expect", "demands")) for card in table.expect.demands or ())
    if table.challenge:
        yield table.challenge, ("challenge",)
