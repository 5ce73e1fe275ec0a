"""Which stars an act takes. Only where the pieces rest is looked at, so any solution counts."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.text import Text, say, say_n
from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics.settle import final_reading
from tada.sim.puzzles.puzzle import Puzzle, Star
from tada.sim.state.layout import Layout
from tada.sim.state.reading import PieceReading, Reading

STAR_MM = 4.0  # a star's radius
STAR_DEPTH_MM = 8.0  # it reaches this far before and behind the line, since depth is hard to see


FoulCode = Literal["outside_ring", "water", "feet"]


class Foul(NamedTuple):
    code: FoulCode
    reason: Text
    culprits: tuple[str, ...]


class StarResult(NamedTuple):
    touched: frozenset[int] = frozenset()  # stars, by their index
    foul: Foul | None = None  # why they do not count
    eclipsed: tuple[int, ...] = ()  # stars that a piece misses only by being before or behind them

    @property
    def stars(self) -> int:
        return 0 if self.foul else len(self.touched)


def front_view(kind: Kind, pose: Pose, depth_mm: float) -> BaseGeometry:
    """What a piece covers in x and z, with those of its parts that come within `depth_mm` of the line y = 0."""
    parts = [pose.points(part) for part in kind.shape.parts]
    near = [part for part in parts if part[:, 1].min() < depth_mm and part[:, 1].max() > -depth_mm]
    return shapely.union_all([shapely.MultiPoint(part[:, ::2]).convex_hull for part in near])


def _touches(star: Star, kind: Kind, pose: Pose, depth_mm: float) -> bool:
    return star.by in (None, kind) and front_view(kind, pose, depth_mm).dwithin(shapely.Point(star.x, star.z), STAR_MM)


def _is_wet(puzzle: Puzzle, piece: PieceReading) -> bool:
    spans = [(min(patch)[0], max(patch)[0]) for patch in piece.footprints]
    return any(left < end and start < right for left, right in spans for start, end in puzzle.water_mm)


def _structure(puzzle: Puzzle, reading: Reading) -> Structure:
    """Of the player's pieces alone."""
    own = {name: piece for name, piece in reading.items() if name in puzzle.kinds}
    return Structure({n: replace(p, carries=tuple(o for o in p.carries if o in own)) for n, p in own.items()})


def act_of(puzzle: Puzzle, reading: Reading) -> dict[str, PieceReading]:
    """The player's pieces that do not wait backstage."""
    backstage = _structure(puzzle, reading).backstage
    return {name: piece for name, piece in reading.items() if name in puzzle.kinds and name not in backstage}


def result_of(puzzle: Puzzle, reading: Reading) -> StarResult:
    """Of the Circus's building rules only the first holds: stay inside the ring."""
    structure = _structure(puzzle, reading)
    act = act_of(puzzle, reading)

    def is_reached(star: Star, depth_mm: float) -> bool:
        return any(_touches(star, puzzle.kinds[name], piece.pose, depth_mm) for name, piece in act.items())

    touched = frozenset(index for index, star in enumerate(puzzle.stars) if is_reached(star, STAR_DEPTH_MM))
    if outside := tuple(name for name, fault in structure.faults.items() if fault.code == "outside_ring"):
        reason = say("Stay inside the ring, or go right back behind its border.")
        return StarResult(touched, Foul("outside_ring", reason, outside))
    if wet := tuple(name for name, piece in act.items() if _is_wet(puzzle, piece)):
        return StarResult(touched, Foul("water", say("Splash! Nothing may stand in the water."), wet))
    feet = tuple(name for name, piece in act.items() if piece.footprints)
    if puzzle.feet is not None and len(feet) > puzzle.feet:
        return StarResult(touched, Foul("feet", feet_rule(puzzle.feet), feet))
    missed = ((index, star) for index, star in enumerate(puzzle.stars) if index not in touched)
    return StarResult(touched, eclipsed=tuple(index for index, star in missed if is_reached(star, math.inf)))


def feet_rule(feet: int) -> Text:
    return say_n("Only {n} piece may touch the floor.", "Only {n} pieces may touch the floor.", feet)


def judged(puzzle: Puzzle, layout: Layout) -> StarResult:
    """With every hand off, and by the one judge."""
    return result_of(puzzle, final_reading(layout))
