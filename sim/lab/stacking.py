"""Where one piece stands best on another, and how often it does when a sloppy hand sets it there."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.ndimage import find_objects, label

from tada.models.geometry.pose import UPRIGHT, Pose, Vec, Z, about, rotate
from tada.models.pieces.kind import Kind
from tada.sim.lab.fields import Share
from tada.sim.lab.trial import sloppily
from tada.sim.physics import placing, settle
from tada.sim.physics.rebuild import Plan, plan_of
from tada.sim.physics.world import World
from tada.sim.state.layout import Layout, Placed, Surroundings
from tada.sim.turns.chance import derive_seed

ERROR_MM = 2.0  # of the hand: that of a player in a hurry
RUNS = 40
TRYOUT_RUNS = 12  # for each place and turn at which the upper piece might be set
_ENOUGH_ON_A_ROCKER = 8  # of those runs
_NEAR_TIE = 1  # runs: a turned piece must beat a straight one by more
_STEP_MM = 2.0  # between the places that are tried
_MOST_PLACES = 31
_MOST_STRETCHES = 2  # of places at which it stands: the longest are tried out
_HALVINGS = 2  # of a step, to find where a stretch ends
_LOPSIDED_MM = 0.01

Spot = tuple[float, float]


@dataclass(frozen=True)
class StackOdds(Share):
    """`at_mm` and `turn_deg` are the upper piece's in a scene that has the lower one at [0, 0]."""

    stands: bool  # with a perfect hand
    at_mm: Spot | None  # none if the upper piece cannot reach the lower
    turn_deg: Vec
    layout: Layout | None = field(repr=False)


class _Way(NamedTuple):
    turn_deg: float
    layout: Layout | None


def stacked(lower: Kind, upper: Kind, spots: Iterable[Spot], turn_deg: float = 0.0) -> list[Layout | None]:
    """The upper piece with its centre of mass over each spot, or `None` where it would reach the floor first.

    Its origin is at a whole tenth of a millimetre, so that the place which is reported is the one which was tried.
    """
    turn = about(Z, turn_deg)
    x, y, _ = rotate(turn, upper.centre_of_mass_mm)
    height = lower.shape.size[2] + 1 - upper.shape.bounds[0, 2]
    poses = [Pose((round(across - x, 1) + 0.0, round(deep - y, 1) + 0.0, height), turn) for across, deep in spots]
    with World() as world:
        bottom = Placed(lower, placing.lower(world, "lower", lower, Pose((0.0, 0.0, 0.0), UPRIGHT)).pose)
        world.add("upper", upper, Pose((0.0, 0.0, height), turn))
        tops = [placing.landing(world, "upper", pose) for pose in poses]
    table = Surroundings(floor_friction=lower.floor_friction)
    return [
        Layout({"lower": bottom, "upper": Placed(upper, top.pose)}, surroundings=table) if top.on else None
        for top in tops
    ]


def best_stack(lower: Kind, upper: Kind, y_mm: float, seed: int, rocks: bool = False) -> StackOdds:
    """The best place along the line at `y_mm`, and the best turn. The runs that choose them are not those reported.

    Whatever is set on a piece that `rocks` has to be simulated, so there the search ends at a way that is good enough.
    """
    enough = _ENOUGH_ON_A_ROCKER if rocks else TRYOUT_RUNS
    reach_mm = lower.shape.size[0] / 8 if rocks else math.inf  # a load further out rolls it
    tryout = derive_seed(seed, "tryout")
    best = None
    best_score = -1
    for turn_deg, aside_mm in _approaches(lower, upper):
        if aside_mm and best_score > TRYOUT_RUNS / 2:
            break
        for layout in _likely_places(lower, upper, y_mm + aside_mm, turn_deg, reach_mm):
            score = _successes(plan_of(layout), tryout, TRYOUT_RUNS) + (0 if turn_deg else _NEAR_TIE)
            if score > best_score:
                best = _Way(turn_deg, layout)
                best_score = score
            if best_score >= enough:
                return _measured(_Way(turn_deg, layout), seed)
    if best is None:
        return stack_at(lower, upper, (lower.centre_of_mass_mm[0], y_mm), seed)
    return _measured(best, seed)


def stack_at(lower: Kind, upper: Kind, spot: Spot, seed: int) -> StackOdds:
    (layout,) = stacked(lower, upper, [spot])
    return _measured(_Way(0.0, layout), seed)


def no_stack() -> StackOdds:
    return StackOdds(0, RUNS, False, None, (0.0, 0.0, 0.0), None)


def _measured(way: _Way, seed: int) -> StackOdds:
    if way.layout is None:
        return no_stack()
    x, y, _ = way.layout.pieces["upper"].pose.at
    successes = _successes(plan_of(way.layout), seed, RUNS)
    return StackOdds(successes, RUNS, settle.stands(way.layout), (x, y), (0.0, 0.0, way.turn_deg), way.layout)


def _successes(plan: Plan, seed: int, runs: int) -> int:
    """The same runs as `tada trial` makes of the same scene and seed."""
    attempts = (sloppily(plan, ERROR_MM, seed, number) for number in range(runs))
    return sum(not built.missed and settle.stands(built.layout) for built in attempts)


def _approaches(lower: Kind, upper: Kind) -> Iterator[tuple[float, float]]:
    """Each turn about z that makes a different stack, and how far the upper piece is set aside in y.

    The last are for when the others do badly: crosswise, a piece's legs may straddle the lower only off centre.
    """
    yield 0.0, 0.0
    if upper.role != "barrel":
        yield 90.0, 0.0
    if _is_lopsided(lower) and _is_lopsided(upper):
        yield 180.0, 0.0
    if _is_lopsided(upper):
        yield 90.0, _STEP_MM
        yield 90.0, -_STEP_MM


def _is_lopsided(kind: Kind) -> bool:
    return abs(kind.centre_of_mass_mm[0] - float(kind.shape.bounds[:, 0].mean())) > _LOPSIDED_MM


def _likely_places(lower: Kind, upper: Kind, y_mm: float, turn_deg: float, reach_mm: float) -> list[Layout]:
    """The middles of the longest stretches of x, within reach of the lower's weight, where a perfect hand succeeds."""

    def standing(places: Sequence[float]) -> list[Layout | None]:
        layouts = stacked(lower, upper, [(x, y_mm) for x in places], turn_deg)
        return [layout if layout and settle.stands(layout) else None for layout in layouts]

    def end(x: float, step: float) -> float:
        for _ in range(_HALVINGS):
            step /= 2
            x += step if standing([x + step])[0] else 0.0
        return x

    left, right = lower.shape.bounds[:, 0]
    step = max(_STEP_MM, (right - left) / _MOST_PLACES)
    weight = lower.centre_of_mass_mm[0]
    steps = np.arange(np.ceil((left - weight) / step), np.floor((right - weight) / step) + 1)
    places = (weight + step * steps[abs(step * steps) <= reach_mm]).tolist()
    layouts = standing(places)
    stretches = [each for (each,) in find_objects(label([layout is not None for layout in layouts])[0])]
    stretches.sort(key=lambda each: (each.start - each.stop, abs(np.mean(places[each]) - weight)))
    found = []
    for stretch in stretches[:_MOST_STRETCHES]:
        middle = (end(places[stretch.start], -step) + end(places[stretch.stop - 1], step)) / 2
        layout = standing([middle])[0] or layouts[(stretch.start + stretch.stop) // 2]
        found += [layout] if layout else []
    return found
