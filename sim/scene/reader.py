"""Reading a scene file, and holding its names against each other."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, cast

from tada.models.documents import MAX_NAME_LENGTH, Document, Key, fold, parse_toml, read_toml
from tada.models.errors import quoted, unknown
from tada.models.kind import Kind
from tada.models.pose import vec
from tada.models.props import build_kind
from tada.models.text import say
from tada.sim.circus.boxes import Box, BoxOrPath, as_box
from tada.sim.scene.scene import Piece, Scene
from tada.sim.scene.tables import FORMAT, Expectations, SceneTable


def load_scene(path: str | PathLike[str], *, box: BoxOrPath = None) -> Scene:
    """Read a scene file. `box` is a folder of a designer's own props and cards. Anything wrong raises `BadInput`."""
    return scene_of(read_toml(Path(path)), as_box(box))


def parse_scene(text: str, *, box: BoxOrPath = None) -> Scene:
    """Read a scene from the text of a scene file."""
    return scene_of(parse_toml(text), as_box(box))


def scene_of(document: Document, box: Box) -> Scene:
    document.format_number(FORMAT)
    table = document.parse(SceneTable)
    props = _props(document, table, box.kinds)
    # A scene's own prop hides a built-in kind of that name, so a kind added later cannot change an older scene.
    pieces = tuple(_pieces(document, table, ChainMap(props, cast(Any, box.kinds))))
    ids = {piece.id for piece in pieces}
    for name, keys in _pieces_named(table.expect):
        if name not in ids:
            raise document.error(unknown(say("piece"), name, ids), "expect", *keys)
    _check_cards(document, table, pieces, box)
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
        box=box,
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


def _check_cards(document: Document, table: SceneTable, pieces: Sequence[Piece], box: Box) -> None:
    for index, card in enumerate(table.demands):
        if card not in box.demands:
            raise document.error(unknown(say("card"), card, box.demands), "demands", index)
        if card in table.demands[:index]:
            raise document.error(say("{name} is used twice", name=quoted(card)), "demands", index)
    if table.challenge and table.challenge not in box.challenges:
        raise document.error(unknown(say("card"), table.challenge, box.challenges), "challenge")
    for card in table.expect.demands or ():
        if card in table.demands:
            continue
        if card not in set(box.card_ids()):
            raise document.error(unknown(say("card"), card, box.card_ids()), "expect", "demands")
        guest = card in box.guests and any(piece.kind.role == card for piece in pieces)
        if not guest and not (card == table.challenge and box.challenges[card].family == "structure"):
            raise document.error(say("{card} is not judged in this scene", card=quoted(card)), "expect", "demands")
