"""Laying the tiles along a line that the players have drawn, or along one of our own.

The work is done on the jungle as it is seen, with y squashed. Tiles that are clear of each other there leave room for
the animal on each to stand in front of the next.
"""

from __future__ import annotations

import math
import secrets
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import numpy as np
import shapely

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.sim.leo.parts import SHOP
from tada.sim.leo.trail import BED_AT, CLASSIC, LANDMARKS, SHOP_AT, SMALLEST, SQUASH, Landmark, Trail
from tada.sim.turns.chance import roll

MOST_PATHS = 9999
# Where tiles' middles may lie: each y, and how far left and right they go there. The day's sign is at the back left.
_CLEARING = np.array([(-96, -256, 256), (40, -268, 284), (84, -232, 292), (116, -228, 300)])
_SEEN = np.array([1, SQUASH])
_PITCH = 48.0  # from tile to tile, at size 100
_APART = 1.3  # pitches between two stretches of the path, so that it is plain which tile comes next
_END_ROOM = 34.0  # round the middle of the bed or the shop
_HUT = ((236.0, 128.0), (282.0, 100.0))  # with Bobo beside it
_LANDMARKS = 6
_ROUNDS = 240


def _spread(line: Array, points: int) -> tuple[Array, float]:
    """Points evenly along a line, and its length."""
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
    wanted = np.linspace(0, along[-1], points)
    return np.column_stack([np.interp(wanted, along, line[:, axis]) for axis in (0, 1)]), float(along[-1])


def _within(points: Array) -> Array:
    ys, lefts, rights = (_CLEARING * (SQUASH, 1, 1)).T
    y = np.clip(points[:, 1], ys[0], ys[-1])
    return np.column_stack([np.clip(points[:, 0], np.interp(y, ys, lefts), np.interp(y, ys, rights)), y])


def in_the_clearing(point: Sequence[float]) -> tuple[float, float]:
    """The nearest point at which a tile may lie."""
    x, y = (_within(np.array([point]) * _SEEN)[0] / _SEEN).tolist()
    return x, y


def _gaps(pitch: float) -> Array:
    """The least distance between each two places, and from each to the hut."""
    apart = np.abs(np.subtract.outer(*[np.arange(SHOP + 1)] * 2))
    gaps = np.choose(np.minimum(apart, 3), [0, pitch, pitch * 1.45, pitch * _APART])
    for end in (0, SHOP):
        gaps[end] = gaps[:, end] = np.where(apart[end] > 0, _END_ROOM + pitch * np.where(apart[end] > 1, 0.8, 0.5), 0)
    hut = np.full((SHOP + 1, len(_HUT)), _END_ROOM + pitch / 4)
    hut[SHOP] = 0
    return np.hstack([gaps, hut])


def _relaxed(chain: Array, size: int) -> Array | None:
    """Push places that are too near apart, and pull neighbours together, until all have room. None if they cannot."""
    gaps = _gaps(_PITCH * size / 100)
    places = chain.copy()
    hut = np.array(_HUT) * _SEEN
    links = np.abs(np.subtract.outer(np.arange(len(gaps)), np.arange(gaps.shape[1]))) == 1
    links[:, SHOP + 1 :] = False
    for _round in range(_ROUNDS):
        ways = places[:, None] - np.vstack([places, hut])
        lengths = np.maximum(np.hypot(ways[..., 0], ways[..., 1]), 1e-6)
        short = np.maximum(gaps - lengths, 0) - links * np.maximum(lengths - gaps * 1.1, 0)
        if np.abs(short).max() < 0.8:
            return places
        moves = (ways * (np.clip(short, -6, 6) / lengths)[..., None]).sum(axis=1)
        places[1:-1] = _within(places + 0.5 * moves)[1:-1]
    return None


def _landmarks(places: Array, size: int, seed: int) -> tuple[Landmark, ...]:
    """One beside each stretch of the path, where it hides no tile and no animal hides it."""
    pitch = _PITCH * size / 100
    grid = np.stack(np.meshgrid(np.arange(-320, 320, 5.0), np.arange(-64, 84, 3.0)), axis=-1).reshape(-1, 2)
    grid = grid[(_within(grid) == grid).all(axis=1)]
    # A landmark's middle is above its foot, and so is an animal's.
    away = np.linalg.norm((grid + np.array([0, pitch * 0.15]))[:, None] - places, axis=2)
    ends = np.vstack([places[[0, SHOP]], np.array(_HUT) * _SEEN])
    free = (away.min(axis=1) > pitch * 0.86) & (np.linalg.norm(grid[:, None] - ends, axis=2).min(axis=1) > 58)
    kinds = sorted(LANDMARKS, key=lambda kind: roll(seed, f"landmark/{kind}"))
    found = []
    for kind, place in zip(kinds, np.linspace(4, SHOP - 4, _LANDMARKS).round().astype(int), strict=False):
        cost = np.where(free, away[:, place] + 2 * away.min(axis=1), math.inf)
        if away[best := int(cost.argmin())].min() < pitch * 1.4 and free[best]:
            x, y = (grid[best] / _SEEN).round().astype(int).tolist()
            found.append(Landmark(kind=kind, at=(x, y)))
            free &= np.linalg.norm(grid - grid[best], axis=1) > pitch * 2
    return tuple(found)


def _laid(line: Array, sizes: Sequence[int], seed: int) -> Trail | None:
    """With the first of the sizes that leaves room for landmarks, or else the last that fits."""
    chain, _length = _spread(line, SHOP + 1)
    trail = None
    for size in sizes:
        if (places := _relaxed(chain, size)) is not None and shapely.LineString(places).is_simple:
            tiles = (places[1:-1] / _SEEN).round().astype(int).tolist()
            trail = Trail(tiles=tiles, size=size, landmarks=_landmarks(places, size, seed))
            if len(trail.landmarks) >= _LANDMARKS - 1:
                break
    return trail


def _line(points: Sequence[Sequence[float]] | Array) -> Array:
    return np.vstack([BED_AT * _SEEN, _within(np.reshape(points, (-1, 2)) * _SEEN), SHOP_AT * _SEEN])


def _size_for(line: Array) -> float:
    """Of the tiles that would just fill a line."""
    return 100 * (_spread(line, 2)[1] - 2 * _END_ROOM) / (SHOP - 1) / _PITCH


def _winding(line: Array) -> Array:
    """A line that is too short for the tiles swings from side to side, as little as will do."""
    even, length = _spread(line, 200)
    ahead = np.column_stack([np.convolve(np.gradient(even[:, axis]), np.hanning(41), "same") for axis in (0, 1)])
    side = ahead[:, ::-1] * (1, -1) / np.maximum(np.linalg.norm(ahead, axis=1, keepdims=True), 1e-6)
    swing = side * np.sin(np.linspace(0, math.pi * round(length / 62), len(even)))[:, None]
    for reach in range(0, 120, 4):
        wound = np.vstack([even[:1], _within(even + reach * swing)[1:-1], even[-1:]])
        if _size_for(wound) >= SMALLEST:
            break
    return wound


def _softened(line: Array, reach: int) -> Array:
    """With its hairpins rounded off, over `reach` hundredths of its length each way."""
    padded = np.pad(_spread(line, 100)[0], ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    weights = np.hanning(2 * reach + 1) / reach
    return np.column_stack([np.convolve(padded[:, axis], weights, "valid") for axis in (0, 1)])


def along(points: Sequence[Sequence[float]], seed: int = 0) -> Trail:
    """Tiles from the bed, by way of `points`, to the shop. They keep as near to the line as there is room for."""
    line = _line(points)
    for softer in (line, _softened(line, 8), _softened(line, 16)):
        wound = _winding(softer) if _size_for(softer) < SMALLEST else softer
        largest = int(min(92, max(SMALLEST + 4, _size_for(wound))))
        if trail := _laid(wound, [*range(largest, SMALLEST, -5), SMALLEST], seed):
            return trail
    raise BadInput(say("The tiles do not fit there. Leave more room between the bends!"))


def _wander(seed: int, attempt: int) -> list[tuple[float, float]]:
    """A walk over a coarse grid from the bed's corner to the shop's, which never meets itself."""
    columns, rows = ((6, 3), (7, 3), (8, 3), (7, 2), (5, 3))[int(roll(seed, f"grid/{attempt}") * 5)]
    walk = [(0, 0)]
    rolls = (roll(seed, f"walk/{attempt}/{step}") for step in count())
    while walk[-1] != (columns - 1, rows - 1):
        x, y = walk[-1]
        steps = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if not (steps := [(a, b) for a, b in steps if 0 <= a < columns and 0 <= b < rows and (a, b) not in walk]):
            return []
        walk.append(steps[int(next(rolls) * len(steps))])
    points = []
    for x, y in walk[1:-1]:
        back = y / (rows - 1)
        left = -236
        right = 246 - 12 * back
        points.append((left + (right - left) * (x + 0.4 * next(rolls) - 0.2) / (columns - 1), -96 + 212 * back))
    return points


def any_path() -> int:
    return 1 + secrets.randbelow(MOST_PATHS)


def _generated(number: int, attempt: int) -> Trail | None:
    """None unless the tiles are of a good size, and leave room for every landmark."""
    line = _line(_wander(number, attempt))
    size = int(_size_for(line) * 0.97)
    trail = _laid(line, [size], number) if 74 <= size <= 92 else None
    return trail if trail and len(trail.landmarks) == _LANDMARKS else None


@lru_cache(maxsize=64)
def numbered(number: int) -> Trail:
    """Path 0 is the classic one, and the others are generated."""
    if not 0 <= number <= MOST_PATHS:
        raise BadInput(say("the paths are numbered from 0 to {most}", most=MOST_PATHS))
    if number == 0:
        return CLASSIC
    attempts = (_generated(number, attempt) for attempt in count())
    return next(trail for trail in attempts if trail)
