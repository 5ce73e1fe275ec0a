"""A card's picture, and a puzzle's solution, as scenes."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from tada.models.base.documents import fold, read_toml
from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import Text, say
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, Demand
from tada.sim.circus.box.folder import is_puzzle
from tada.sim.circus.box.pictures import picture
from tada.sim.puzzles.judging import StarResult, judged
from tada.sim.puzzles.ladder import ladder, read_puzzle
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.scene.reader import scene_of
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.state.layout import Layout


class StarCount(NamedTuple):
    taken: int
    total: int
    reasons: tuple[Text, ...]  # why the others were not


@dataclass(frozen=True)
class PuzzleScene(Scene):
    """A puzzle's known solution, after its scenery as fixed pieces."""

    puzzle: Puzzle = field(kw_only=True, repr=False, compare=False)

    def stars_taken(self, end: Layout) -> StarCount:
        result = judged(self.puzzle, end)
        return StarCount(result.stars, len(self.puzzle.stars), tuple(why_missed(self.puzzle, result)))


def card_scene(box: Box, card: str) -> Scene:
    """A card's picture, with that card alone in play."""
    table = box.card(card)
    scene = Scene(**vars(picture(box, card).arrangement), box=box)
    if isinstance(table, Challenge):
        return replace(scene, act=3, challenge=card)
    return replace(scene, demands=(card,)) if isinstance(table, Demand) else replace(scene, act=2)


def puzzle_scene(box: Box, puzzle: Puzzle) -> PuzzleScene:
    scenery = [
        replace(ArrangedPiece.at_pose(name, placed.kind, placed.pose), fixed=True)
        for name, placed in puzzle.scenery.items()
    ]
    arrangement = replace(puzzle.known, pieces=(*scenery, *puzzle.known.pieces))
    return PuzzleScene(**vars(arrangement), box=box, puzzle=puzzle)


def find_scene(name: str | PathLike[str], box: Box) -> Scene:
    """The scene that a user means: a scene's or a puzzle's file, or else the id of a card or a puzzle."""
    path = Path(name)
    if not os.path.isfile(path):  # noqa: PTH113 (this one never raises)
        wanted = fold(os.fspath(name))
        if wanted in box.card_ids():
            if box.card(wanted).scene is None:
                raise BadInput(say("this challenge has no picture to judge"), place=wanted)
            return card_scene(box, wanted)
        if not path.suffix and len(path.parts) == 1 and not os.path.lexists(path):
            return puzzle_scene(box, _puzzle_called(wanted, box))
    document = read_toml(path)
    return puzzle_scene(box, read_puzzle(document, box)) if is_puzzle(document) else scene_of(document, box)


def _puzzle_called(name: str, box: Box) -> Puzzle:
    puzzles = {puzzle.id: puzzle for puzzle in ladder(box)}
    if name not in puzzles:
        advice = unknown(say("card"), name, [*box.card_ids(), *puzzles])
        raise BadInput(say("there is no such file ({advice})", advice=advice), name)
    return puzzles[name]


def why_missed(puzzle: Puzzle, result: StarResult) -> Iterator[Text]:
    if result.foul:
        yield result.foul.reason
    for index, star in enumerate(puzzle.stars):
        if index not in result.touched:
            piece = star.by.label if star.by else say("piece")
            yield say("no {piece} touches the star at [{x:g}, {z:g}]", piece=piece, x=star.x, z=star.z)
