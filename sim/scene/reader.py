"""Reading a scene file, and holding its names against each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from tada.models.base.documents import Document, Key, fold, parse_toml, read_toml
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.sim.circus.box.box import STANDARD, Box, BoxOrPath
from tada.sim.circus.box.folder import prop_name
from tada.sim.circus.box.pictures import arrangement_in
from tada.sim.circus.box.reader import as_box, load_box
from tada.sim.scene.scene import Scene
from tada.sim.scene.tables import Expectations, SceneTable
from tada.sim.state.arrangement import FORMAT, ArrangedPiece


def load_scene(path: str | PathLike[str], *, box: BoxOrPath = None) -> Scene:
    """Read a scene file. `box` is a folder of a designer's own props and cards. Anything wrong raises `BadInput`."""
    return scene_of(read_toml(Path(path)), as_box(box))


def parse_scene(text: str, *, box: BoxOrPath = None) -> Scene:
    """Read a scene from the text of a scene file."""
    return scene_of(parse_toml(text), as_box(box))


def scene_of(document: Document, box: Box) -> Scene:
    document.format_number(FORMAT)
    table = document.parse(SceneTable)
    box = _box_for(document, table, box)
    arrangement = arrangement_in(box, document, table)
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


def _box_for(document: Document, table: SceneTable, given: Box) -> Box:
    """The box that was given, or else the scene's own. Its loose drawings join it if the scene uses any."""
    box = given
    if table.box and given is STANDARD:
        try:
            box = load_box(
                (document.file.parent if document.file else Path()) / table.box.replace("\\", "/"), loose=True
            )
        except BadInput as error:
            cause = say("{where}: {cause}; give the box with --box", where=error.file, cause=error.cause)
            raise (error if error.place else document.error(cause, "box")) from None
    lacking = {piece.kind for piece in table.pieces if piece.kind not in box.kinds} - set(map(fold, table.props))
    if box.folder and not lacking.isdisjoint(map(prop_name, box.loose)):
        box = load_box(box.folder, loose=True)
        for unread in box.unread:
            if prop_name(Path(unread.file or "")) in lacking:
                raise unread
    return box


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
