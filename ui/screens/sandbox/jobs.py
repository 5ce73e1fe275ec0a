"""The sandbox's slow work, each piece of which runs in another process and sends its results to the window.

This file imports nothing of the window's, so that such a process starts quickly.
"""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tada.models.base.documents import Document
from tada.models.base.errors import BadInput
from tada.models.base.files import Stamp, stamp
from tada.models.geometry.pose import Vec, vec
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.opening import Changes, open_prop
from tada.models.pieces.props import PropTable, build_kind
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.folder import box_stamps
from tada.sim.circus.box.reader import load_box
from tada.sim.design.cards import MadeCard, make_card
from tada.sim.design.changing import change_piece, remove_pieces
from tada.sim.design.pieces import add_pieces
from tada.sim.design.puzzles import MadePuzzle, make_puzzle
from tada.sim.jobs.background import Send
from tada.sim.physics.forces import Force, forces_of
from tada.sim.physics.margin import Margin, margin_of
from tada.sim.physics.statics import Statics
from tada.sim.scene.review import Review, review_box
from tada.sim.scene.scene import Scene
from tada.sim.state.layout import Layout

_LOOK_EVERY_S = 0.15


class Forces(NamedTuple):
    forces: tuple[Force, ...]
    margin: Margin | None


def send_forces(send: Send, layout: Layout) -> None:
    send(Forces(forces_of(layout, Statics(layout).end.contacts()), margin_of(layout)))


def send_prop(send: Send, path: Path, changes: Changes, known: Mapping[str, Kind]) -> None:
    """The words and share of each step, and then the kind."""
    send(open_prop(path, changes, lambda *progress: send(progress), known=known))


class BoxUpdate(NamedTuple):
    box: Box
    saved: tuple[str, ...]  # the kinds whose files are new, or have been saved, since the last update
    moved_origins: Mapping[str, Vec]  # by kind, where its origin now is in the frame of its last version


def follow_box(send: Send, folder: Path) -> None:
    """For ever, send a `BoxUpdate` or a `BadInput` whenever a file of the box changes, and one at once."""
    kinds: dict[str, Kind] = {}  # the latest version of each that has been read
    read: dict[Path, Stamp | None] | None = None  # the files as they were for the last update
    tried = read
    while True:
        began_s = time.monotonic()
        stamps = box_stamps(folder) | {file: stamp(file) for kind in kinds.values() for file in kind.files}
        looked_s = time.monotonic() - began_s
        if stamps == tried:
            time.sleep(max(_LOOK_EVERY_S, 5 * looked_s))  # a huge folder must not take a whole core
            continue
        tried = stamps
        try:
            box = load_box(folder, loose=True)
        except BadInput as error:
            send(error)
            continue
        new = box.own_kinds
        saved = [name for name, kind in new.items() if read is not None and _was_saved(kind, read, stamps)]
        send(BoxUpdate(box, tuple(saved), {name: _moved_origin(kinds[name], new[name]) for name in kinds.keys() & new}))
        kinds.update(new)
        read = stamps


def _was_saved(kind: Kind, before: Mapping[Path, Stamp | None], now: Mapping[Path, Stamp | None]) -> bool:
    return any(before.get(file) != now.get(file) for file in kind.files)


def _moved_origin(old: Kind, new: Kind) -> Vec:
    """A drawing that has no `origin_mm` yet has its origin in the middle of its bottom, which a longer tail moves."""
    is_pinned = "origin_mm" in new.definition or not new.files
    if is_pinned or old.origin_in_file == new.origin_in_file or np.allclose(old.shape.size, new.shape.size):
        return (0.0, 0.0, 0.0)
    document = Document(new.definition | {"mesh": str(new.files[0]), "origin_mm": list(old.origin_in_file)})
    try:
        pinned = build_kind(new.name, document.parse(PropTable), BUILT_IN, document)
    except BadInput:  # the old origin is nowhere near it, so this is another drawing altogether
        return (0.0, 0.0, 0.0)
    return vec(pinned.shape.bounds[0] - new.shape.bounds[0])


class Reviews(NamedTuple):
    reviews: list[Review]
    is_whole_box: bool


def send_reviews(send: Send, box: Box, first: Collection[str]) -> None:
    """Those of the cards and puzzles that use the kinds `first`, and then those of all that the box adds or changes."""
    if first:
        send(Reviews(review_box(box, first), is_whole_box=False))
    replaced = [name for name in box.own_kinds if name in BUILT_IN]
    send(Reviews(review_box(box, replaced, all_own=True), is_whole_box=True))


def store_keys(_send: Send, folder: Path, kind: Kind, keys: Mapping[str, object]) -> None:
    change_piece(folder, kind, keys)


def take_out(_send: Send, folder: Path, names: Collection[str], tiles: Collection[str]) -> None:
    remove_pieces(folder, names, tiles)


def copy_in(_send: Send, folder: Path, path: Path) -> None:
    add_pieces(folder, [path])


class Made(NamedTuple):
    thing: MadeCard | MadePuzzle
    box: Box  # with it in


def send_card(send: Send, folder: Path, scene: Scene, card: str, name: str, guest: str | None, force: bool) -> None:
    """Counts of the builds that price it, and then `Made`."""
    made = make_card(folder, scene, card, name, guest, force=force, advance=send)
    send(Made(made, load_box(folder, loose=True)))


def send_puzzle(send: Send, folder: Path, scene: Scene, puzzle: str, name: str, force: bool) -> None:
    made = make_puzzle(folder, scene, puzzle, name, force=force)
    send(Made(made, load_box(folder, loose=True)))
