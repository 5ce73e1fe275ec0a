"""Reading a scene file, and holding its names against each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from tada.models.base.documents import Document, Key, parse_toml, read_toml
from tada.models.base.errors import quoted, unknown
from tada.models.base.text import say
from tada.sim.circus.box.box import Box, BoxOrPath
from tada.sim.circus.box.reader import as_box
from tada.sim.scene.scene import Scene
from tada.sim.scene.tables import Expectations, SceneTable
from tada.sim.state.arrangement import FORMAT, ArrangedPiece, arrangement_of


def load_scene(path: str | PathLike[str], *, box: BoxOrPath = None) -> Scene:
    """Read a scene file. `box` is a folder of a designer's own props and cards. Anything wrong raises `BadInput`."""
    return scene_of(read_toml(Path(path)), as_box(box))


def parse_scene(text: str, *, box: BoxOrPath = None) -> Scene:
    """Read a scene from the text of a scene file."""
    return scene_of(parse_toml(text), as_box(box))


def scene_of(document: Document, box: Box) -> Scene:
    document.format_number(FORMAT)
    table = document.parse(SceneTable)
    arrangement = arrangement_of(document, table, box.kinds)
    pieces = arrangement.pieces
    ids = {piece.id for piece in pieces}
    for name, keys in _pieces_named(table.expect):
        if name not in ids:
            raise document.error(unknown(say("piece"), name, ids), "expect", *keys)
    _check_cards(document, table, pieces, box)
    return Scene(
        **vars(arrangement),
        act=table.act,
        demands=table.demands,
        challenge=table.challenge,
        speed_token=table.speed_token,
        expect=table.expect,
        box=box,
    )


def _pieces_named(expect: Expectations) -> Iterator[tuple[str, tuple[Key, ...]]]:
    for key in ("on_ground", "backstage", "carries", "faults", "at_mm", "turn_deg"):
        yield from ((name, (key,)) for name in getattr(expect, key) or ())
    for carrier, carried in (expect.carries or {}).items():
        yield from ((name, ("carries", carrier)) for name in carried)


def _check_cards(document: Document, table: SceneTable, pieces: Sequence[ArrangedPiece], box: Box) -> None:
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
