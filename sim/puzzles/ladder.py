"""The puzzles in order: the standard ones, and those of a designer's box."""

from __future__ import annotations

import math
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from tada.models.base.documents import Document, fold, read_toml
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.puzzles.puzzle import Puzzle, puzzle_of
from tada.sim.state.arrangement import ArrangementTable, arrangement_of

FOLDER = Path(__file__).parent / "standard"


@cache
def _props() -> Mapping[str, Kind]:
    """The pieces that only puzzles have."""
    document = read_toml(FOLDER.with_name("props.toml"))
    return arrangement_of(document, document.parse(ArrangementTable), BUILT_IN).props


def read_puzzle(document: Document, box: Box = STANDARD) -> Puzzle:
    return puzzle_of(document, ChainMap(cast(Any, box.kinds), cast(Any, _props())), box.surroundings)


@cache
def _standard() -> tuple[Puzzle, ...]:
    """They keep the standard pieces, with which they are known to have a solution."""
    return tuple(read_puzzle(read_toml(path)) for path in sorted(FOLDER.glob("*.toml")))


@lru_cache(maxsize=4)
def ladder(box: Box = STANDARD) -> tuple[Puzzle, ...]:
    """By their rungs, and last those that have none. A box's puzzle replaces a standard one of its name."""
    own: dict[str, Puzzle] = {}
    for document in box.puzzles:
        puzzle = read_puzzle(document, box)
        if earlier := own.get(puzzle.id):
            cause = say("{name} is also defined in {file}", name=quoted(puzzle.id), file=earlier.known.source.file)
            raise document.error(cause)
        own[puzzle.id] = puzzle
    puzzles = {puzzle.id: puzzle for puzzle in _standard()} | own
    return tuple(sorted(puzzles.values(), key=lambda puzzle: math.inf if puzzle.rung is None else puzzle.rung))


def find(puzzles: Sequence[Puzzle], name: str) -> Puzzle:
    """By its id, or by its number on the ladder."""
    ids = {puzzle.id: puzzle for puzzle in puzzles}
    found = ({str(number): puzzle for number, puzzle in enumerate(puzzles, 1)} | ids).get(fold(name))
    if found is None:
        raise BadInput(unknown(say("puzzle"), name, ids))
    return found
