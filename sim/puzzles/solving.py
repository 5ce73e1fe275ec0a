"""What the known solution is for: the proof that a hand can build it, its odds, and hints."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Array, Z, rotate
from tada.sim.physics import constants as k
from tada.sim.physics import settle
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.rebuild import set_down
from tada.sim.puzzles.judging import StarResult, judged, result_of
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.ring import building
from tada.sim.ring.aiming import centre_of
from tada.sim.ring.ring import Ring
from tada.sim.state.layout import Placed
from tada.sim.turns.chance import derive_seed

_IN_PLACE_MM = 5.0
_FALL_MM = 5.0  # less than an acrobat's centre drops when it topples on the floor
_SAME_WAY_UP = 0.9  # the cosine of the most by which a piece in its place may be turned


class Hint(NamedTuple):
    piece: str  # to pick up
    place: Placed


@lru_cache(maxsize=8)
def _supports_mm(puzzle: Puzzle) -> dict[str, float]:
    """How high each piece of the solution is held up, which is where a player would point."""
    contacts = settle.settle(puzzle.with_pieces(puzzle.solution)).contacts
    return {
        name: max((c.point[2] for c in contacts if c.on == name and c.normal[2] > k.LEAST_RISE), default=0.0)
        for name in puzzle.solution
    }


def build(ring: Ring, puzzle: Puzzle) -> building.Script:
    for name, piece in puzzle.solution.items():
        if name in ring.world.bodies:
            yield from building.carry(ring, name, piece.pose, _supports_mm(puzzle)[name])
    yield from building.wait_for_rest(ring)


def by_hand(puzzle: Puzzle) -> StarResult:
    """The gentle hand builds the known solution in a live ring, from where the pieces wait."""
    with Ring(puzzle.start) as ring:
        building.run(ring, build(ring, puzzle))
        return judged(puzzle, ring.layout())


def sloppy_run(puzzle: Puzzle, error_mm: float, seed: int, number: int) -> bool:
    """Whether the solution takes every star with each piece a little off in x and y. It must stand at every step."""
    random = np.random.default_rng(derive_seed(seed, f"run {number}"))
    built = dict[str, Placed]()
    with world_of(puzzle.with_pieces({})) as world:
        for name, piece in puzzle.solution.items():
            aimed = piece.pose.shifted(*(random.normal(size=2) * error_mm).tolist())
            world.add(name, piece.kind, aimed)
            built[name] = Placed(piece.kind, set_down(world, name, aimed))
            if len(built) < len(puzzle.solution) and not settle.stands(puzzle.with_pieces(built)):
                return False
    outcome = settle.foresee(puzzle.with_pieces(built))
    return isinstance(outcome, settle.Outcome) and result_of(puzzle, outcome.reading).stars == len(puzzle.stars)


def successes(puzzle: Puzzle, error_mm: float, runs: int, seed: int) -> int:
    return sum(sloppy_run(puzzle, error_mm, seed, number) for number in range(runs))


def measure(puzzle: Puzzle, error_mm: float, runs: int, seed: int) -> tuple[int, int]:
    """The stars that an exact hand takes, and how many sloppy builds take them all."""
    return by_hand(puzzle).stars, successes(puzzle, error_mm, runs, seed)


def hint(puzzle: Puzzle, pieces: Mapping[str, Placed]) -> Hint | None:
    """The first piece of the known solution that is not in its place. Pieces that are alike can change places."""
    free = {name: pieces[name] for name in puzzle.kinds if name in pieces}
    for place in puzzle.solution.values():
        alike = sorted((n for n in free if _alike(puzzle, free[n], place)), key=lambda n: _off_mm(free[n], place))
        if alike and _is_at(free[alike[0]], place):
            del free[alike[0]]
        elif alike:
            later = [n for n in alike if not any(_is_at(free[n], other) for other in puzzle.solution.values())]
            return Hint((later or alike)[0], place)
    return None


def has_fallen(
    puzzle: Puzzle, before: Mapping[str, Placed], aims: Mapping[str, Placed], after: Mapping[str, Placed]
) -> bool:
    """Whether any piece is well below where it stood, or where the hand `aims` to set it down.

    One that rode down on a piece in the hand has not fallen, and nor has one that was put back to wait.
    """

    def way(name: str, pieces: Mapping[str, Placed]) -> Array:
        return np.subtract(centre_of(pieces[name]), centre_of(before[name]))

    carried = [way(name, aims) for name in aims if name in before]
    for name in puzzle.kinds.keys() & before.keys() & after.keys():
        drop_mm = centre_of(aims.get(name, before[name]))[2] - centre_of(after[name])[2]
        rode = any(np.linalg.norm(way(name, after) - other) < _IN_PLACE_MM for other in carried)
        is_waiting = _off_mm(after[name], puzzle.start.pieces[name]) < _IN_PLACE_MM
        if drop_mm > _FALL_MM and not rode and not is_waiting:
            return True
    return False


def _alike(puzzle: Puzzle, piece: Placed, place: Placed) -> bool:
    """Acrobats differ only in colour, which matters only if a star asks for one."""
    asked = any(star.by in (piece.kind, place.kind) for star in puzzle.stars)
    same = np.array_equal(piece.kind.shape.corners, place.kind.shape.corners) and piece.kind.mass_g == place.kind.mass_g
    return piece.kind is place.kind or (same and not asked)


def _off_mm(piece: Placed, place: Placed) -> float:
    return math.dist(centre_of(piece), centre_of(place))


def _is_at(piece: Placed, place: Placed) -> bool:
    level = abs(np.dot(rotate(piece.pose.turn, Z), rotate(place.pose.turn, Z))) > _SAME_WAY_UP
    return bool(level and _off_mm(piece, place) < _IN_PLACE_MM)
