"""Making a stack a puzzle: the stack is its known solution, and the stars hang where only such a stack reaches."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import shapely
import tomlkit
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.base.toml_editing import toml_entries, toml_value
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.design.editor import BoxEditor, checked_id, in_use, reworded, title_from
from tada.sim.design.pieces import adopt_kinds
from tada.sim.design.stacks import StandingStack, standing_stack
from tada.sim.puzzles.judging import STAR_DEPTH_MM, STAR_MM, front_view
from tada.sim.puzzles.ladder import ladder, read_puzzle
from tada.sim.puzzles.puzzle import MAX_PIECES, MAX_STARS, Star, puzzle_id
from tada.sim.scene.review import Unsound, review_puzzle
from tada.sim.scene.scene import Scene
from tada.sim.scene.writer import piece_table, wording
from tada.sim.state.arrangement import FORMAT, ArrangedPiece

_STARS_APART_MM = 3 * STAR_MM


@dataclass(frozen=True)
class MadePuzzle:
    id: str
    stars: tuple[Star, ...]
    file: Path
    notes: tuple[Text, ...]  # what else was changed in the box


def make_puzzle(folder: Path, scene: Scene, name: str, title: str | None = None, *, force: bool = False) -> MadePuzzle:
    """Add the stack to the box as the puzzle with the id `name`. Its backstage pieces become its spares.

    A stack that falls, or that the gentle hand cannot build, raises `Unsound`, and then nothing is written.
    """
    name = checked_id(name)
    editor = BoxEditor(folder)
    adopted = adopt_kinds(editor, [piece.kind for piece in scene.pieces])
    box = editor.box(loose=editor.is_new)
    path = _file_for(box, folder, name, force=force)
    old = [read_puzzle(each, box).title for each in box.puzzles if each.file == path]
    words = reworded(old[0] if old else scene.title or title_from(name), title)
    stack = standing_stack(scene, box, name, words)
    if len(stack.pieces) > MAX_PIECES:
        raise BadInput(say("a puzzle's solution needs 1 to {limit} pieces", limit=MAX_PIECES))
    depth_mm = _depth_of_top(stack)
    stars = _stars(stack, depth_mm)

    document = tomlkit.document()
    document.update(toml_entries({"format": FORMAT, "title": wording(words)}))
    if any(scene.tilt_deg):
        document["tilt_deg"] = toml_value(scene.tilt_deg)
    if stack.backstage:
        document["spare"] = [piece.kind.name for piece in stack.backstage]
    document["pieces"] = toml_value([piece_table(_moved(piece, -depth_mm)) for piece in stack.pieces]).multiline(True)
    document["goal"] = toml_entries({"stars": [{"at_mm": (star.x, star.z)} for star in stars]})
    editor.put_file(path, tomlkit.dumps(document))

    box = editor.box()
    [written] = [each for each in box.puzzles if each.file == path]
    if not (review := review_puzzle(box, read_puzzle(written, box))).passed:
        raise Unsound(review)
    editor.save()
    notes = (say("Added to the box, each on a tile: {kinds}.", kinds=adopted),) if adopted else ()
    return MadePuzzle(name, stars, path, notes)


def _file_for(box: Box, folder: Path, name: str, *, force: bool) -> Path:
    own = [document.file for document in box.puzzles if document.file and puzzle_id(document) == name]
    path = own[0] if own else folder / "puzzles" / f"{name}.toml"
    if not force and (path.exists() or any(puzzle.id == name for puzzle in ladder(STANDARD))):
        raise in_use(name)
    return path


def _depth_of_top(stack: StandingStack) -> float:
    """Stars hang over the line y = 0, so the stack is moved until the middle of its highest piece is over that."""
    top = max(stack.pieces, key=lambda piece: stack.reading[piece.id].top_mm)
    return round(stack.reading[top.id].pose.point(top.kind.centre_of_mass_mm)[1], 2)


def _moved(piece: ArrangedPiece, y_mm: float) -> ArrangedPiece:
    x, y, *height = piece.at_mm
    return replace(piece, at_mm=(x, round(y + y_mm, 2) + 0.0, *height))


def _stars(stack: StandingStack, depth_mm: float) -> tuple[Star, ...]:
    """One at the very top, and one for each of the next highest pieces, where it is furthest from all the others."""
    views: dict[str, BaseGeometry] = {}
    for piece in sorted(stack.pieces, key=lambda piece: -stack.reading[piece.id].top_mm):
        view = front_view(piece.kind, stack.reading[piece.id].pose.shifted(y=-depth_mm), STAR_DEPTH_MM / 2)
        if not view.is_empty:
            views[piece.id] = view
    stars: list[Star] = []
    for name, view in views.items():
        others = shapely.union_all([other for key, other in views.items() if key != name])
        place = _furthest(view, others, stars) if stars else _summit(view)
        if place and len(stars) < MAX_STARS:
            stars.append(Star(round(place[0], 1) + 0.0, round(place[1], 1)))
    return tuple(stars)


def _summit(view: BaseGeometry) -> tuple[float, float]:
    """The highest point of an outline, or the middle one of a level top."""
    points = shapely.get_coordinates(view.boundary.segmentize(1))
    highest = points[points[:, 1] > points[:, 1].max() - 0.1]
    x, z = highest[np.argmin(abs(highest[:, 0] - highest[:, 0].mean()))].tolist()
    return x, z


def _furthest(view: BaseGeometry, others: BaseGeometry, stars: Sequence[Star]) -> tuple[float, float] | None:
    """The point of an outline that is furthest from the other pieces and the floor, and not beside a star."""
    points = [
        (x, z)
        for x, z in shapely.get_coordinates(view.boundary.segmentize(1)).tolist()
        if all(math.dist((x, z), (star.x, star.z)) > _STARS_APART_MM for star in stars)
    ]
    room = {point: min(point[1], others.distance(shapely.Point(point))) for point in points}
    best = max(room, key=room.__getitem__, default=None)
    return best if best and room[best] > STAR_MM else None
