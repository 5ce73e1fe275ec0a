"""A stack as a bot imagines it, without the engine: where a piece would land, and how near it would be to falling."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tada.models.geometry.pose import Array, Pose
from tada.sim.circus.bots.figures import COLUMN_MM, Figure
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import Layout, Placed
from tada.sim.state.reading import Reading

FLOOR = -1
_MIDDLE = 520  # the column at x = 0. Nothing that fits the ring reaches further
_TOUCH_MM = 0.06
_LEAST_MARGIN_MM = 0.7
_ROOMY_MM = 4.0  # a piece with this much play is no risk to place
_STOREY_RISK = 0.002  # of a knock, for each piece that is under the one being placed
_IN_RING = (((0.0, 0.0),),)


class Rest(NamedTuple):
    """The stretch, in millimetres, over which a piece touches one of its supports."""

    on: int  # a brick's index, or FLOOR
    left: float
    right: float


class Brick(NamedTuple):
    figure: Figure
    column: int  # of its centre of mass
    z: float  # of its lowest point
    rests: tuple[Rest, ...]
    play_mm: float  # how far off it can be put, and still land the same way
    storey: int
    y: float = 0.0

    @property
    def x(self) -> float:
        return self.column * COLUMN_MM

    @property
    def pose(self) -> Pose:
        return self.figure.read.pose.shifted(self.x, self.y, self.z)

    @property
    def under(self) -> list[int]:
        return [rest.on for rest in self.rests if rest.on != FLOOR]


class Ledge(NamedTuple):
    """A run of columns from which a piece lands level, at one height and on the same supports."""

    first: int
    last: int
    z: float
    on: int  # the support, or the left one of several
    bridges: bool


class Stack:
    """Bricks in the order of building. It never changes, and remembers the stacks that have been grown from it."""

    def __init__(self, bricks: tuple[Brick, ...] = (), parent: Stack | None = None, *, sealed: bool = False) -> None:
        """A `sealed` stack was copied whole from a scene. It is trusted to stand, and nothing is added to it."""
        self.bricks = bricks
        self.sealed = sealed
        self._parent = parent
        self._grown: dict[tuple[Figure, int], Stack | None] = {}
        self._ledges: dict[Figure, list[Ledge]] = {}
        # For each brick, the nearest that its load comes to the edge of its support at any stage of the building.
        self.margins: list[float] = [_ROOMY_MM] * len(bricks) if sealed else _margins(bricks)
        if parent:
            self.margins[:-1] = map(min, self.margins, parent.margins)

    def is_proved_to_fall(self) -> bool:
        """The plan sees pieces only from the front. The judge's statics sees them whole, and needs no simulation."""
        layout = Layout({str(n): Placed(brick.figure.kind, brick.pose) for n, brick in enumerate(self.bricks)})
        return Statics(layout).stands is False

    @cached_property
    def _skyline(self) -> tuple[Array, NDArray[np.int16]]:
        """For each column, the highest point and whose it is."""
        if self._parent is None:
            return np.zeros(2 * _MIDDLE), np.full(2 * _MIDDLE, FLOOR, dtype=np.int16)
        heights = self._parent._skyline[0].copy()
        owners = self._parent._skyline[1].copy()
        brick = self.bricks[-1]
        span = _window(brick.figure, brick.column)
        tops = brick.figure.top + brick.z
        owners[span][tops > heights[span]] = len(self.bricks) - 1
        heights[span] = np.maximum(heights[span], tops)
        return heights, owners

    @cached_property
    def span(self) -> tuple[int, int]:
        """The leftmost and the rightmost column."""
        return min(b.column + b.figure.first for b in self.bricks), max(b.column + b.figure.last for b in self.bricks)

    @cached_property
    def kinds(self) -> Counter[str]:
        return Counter(brick.figure.kind.name for brick in self.bricks)

    @cached_property
    def feet(self) -> int:
        return sum(not brick.under for brick in self.bricks)

    def ledges(self, figure: Figure) -> list[Ledge]:
        """Everywhere off the floor that the figure can be set down."""
        if figure not in self._ledges:
            self._ledges[figure] = self._find_ledges(figure) if self.bricks and not self.sealed else []
        return self._ledges[figure]

    def _find_ledges(self, figure: Figure) -> list[Ledge]:
        (heights, owners) = self._skyline
        (low, high) = self.span
        start = _MIDDLE + low + figure.first
        width = len(figure.bottom)
        if start < 0 or start + high - low + width > len(heights):
            return []
        rises = sliding_window_view(heights[start : start + high - low + width], width) - figure.bottom
        z = rises.max(axis=1)
        touches = rises > z[:, None] - _TOUCH_MM
        left = touches.argmax(axis=1)
        right = width - 1 - touches[:, ::-1].argmax(axis=1)
        starts = start + np.arange(len(z))
        level = (left < -figure.first) & (right > -figure.first) & (owners[starts + left] != FLOOR)
        landings = zip(
            level.tolist(),
            z.round(2).tolist(),
            owners[starts + left].tolist(),
            owners[starts + right].tolist(),
            strict=True,
        )
        ledges = []
        column = low
        for (sound, height, on, other), run in groupby(landings):
            count = len(list(run))
            if sound and other != FLOOR and count > 2:
                ledges.append(Ledge(column, column + count - 1, height, on, on != other))
            column += count
        return ledges

    def add(self, figure: Figure, column: int) -> Stack | None:
        """The stack with one more piece lowered onto it, or beside it. None if something would fall."""
        if (figure, column) not in self._grown:
            brick = None if self.sealed else self._land(figure, column)
            grown = Stack((*self.bricks, brick), self) if brick else None
            self._grown[figure, column] = grown if grown and min(grown.margins) >= _LEAST_MARGIN_MM else None
        return self._grown[figure, column]

    def _land(self, figure: Figure, column: int) -> Brick | None:
        (heights, owners) = self._skyline
        span = _window(figure, column)
        if span.start < 1 or span.stop >= len(heights):
            return None
        if not heights[span.start - 1 : span.stop + 1].any():
            z = 0.0
            play_mm = _ROOMY_MM
        elif ledge := next((each for each in self.ledges(figure) if each.first <= column <= each.last), None):
            z = ledge.z
            play_mm = (min(column - ledge.first, ledge.last - column) + 0.5) * COLUMN_MM
        else:
            return None
        rises = heights[span] - figure.bottom
        touching = np.flatnonzero(rises > rises.max() - _TOUCH_MM)
        found: dict[int, list[float]] = {}
        for index, owner in zip(touching.tolist(), owners[span][touching].tolist(), strict=True):
            found.setdefault(owner, []).append((column + figure.first + index) * COLUMN_MM)
        rests = tuple(Rest(on, xs[0], xs[-1]) for on, xs in found.items())
        storey = 1 + max((self.bricks[on].storey for on in found if on != FLOOR), default=0)
        return Brick(figure, column, z, rests, play_mm, storey)

    def chance(self, error_mm: float) -> float:
        """Roughly how likely a hand with this error is to build it at the first try."""
        top = max(brick.storey for brick in self.bricks)
        chance = 1.0
        for brick, margin in zip(self.bricks, self.margins, strict=True):
            above = top - brick.storey  # each is placed by eye on the one below, so their slips add up
            spread = error_mm * math.sqrt(2 * (bool(brick.under) + above / 3))
            tips = math.erfc(margin / spread) if spread else 0.0
            misses = math.erfc(brick.play_mm / (error_mm * math.sqrt(2))) if brick.play_mm < _ROOMY_MM else 0.0
            chance *= (1 - max(tips, misses)) * (1 - _STOREY_RISK * (brick.storey - 1))
        return chance

    def reading(self) -> Reading:
        """What the judge should see if it stands. Pieces are named by their index."""
        return {
            str(index): replace(
                brick.figure.read,
                pose=brick.pose,
                top_mm=brick.z + brick.figure.height_mm,
                on_ground=not brick.under,
                footprints=() if brick.under else _IN_RING,
                carries=tuple(str(n) for n, other in enumerate(self.bricks) if any(r.on == index for r in other.rests)),
            )
            for index, brick in enumerate(self.bricks)
        }


def _window(figure: Figure, column: int) -> slice:
    return slice(_MIDDLE + column + figure.first, _MIDDLE + column + figure.last + 1)


def _margins(bricks: tuple[Brick, ...]) -> list[float]:
    """Pass each brick's load down to its supports by the law of the lever."""
    masses = [brick.figure.kind.mass_g for brick in bricks]
    moments = [mass * brick.x for mass, brick in zip(masses, bricks, strict=True)]
    margins = [0.0] * len(bricks)
    for index in reversed(range(len(bricks))):
        mass = masses[index]
        rests = bricks[index].rests
        centre = moments[index] / mass
        left = rests[0]
        right = rests[-1]
        margins[index] = min(centre - left.left, right.right - centre)
        shares = [(left.on, 1.0, centre)]
        if len(rests) > 1 and margins[index] > 0:
            a = (left.left + left.right) / 2
            b = (right.left + right.right) / 2
            a, b = (a, b) if a < centre < b else (left.left, right.right)
            shares = [(left.on, (b - centre) / (b - a), a), (right.on, (centre - a) / (b - a), b)]
        for on, share, x in shares:
            if on != FLOOR:
                masses[on] += mass * share
                moments[on] += mass * share * x
    return margins
