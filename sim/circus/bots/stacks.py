"""A planned stack, in two dimensions and with no engine: where a piece would land, and how near it is to falling."""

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
from tada.sim.circus.bots.profiles import COLUMN_MM, Profile
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import Layout, Placed, Surroundings
from tada.sim.state.reading import Reading

FLOOR = -1
_MIDDLE = 520  # the column at x = 0. Nothing that fits the ring reaches further
_TOUCH_MM = 0.06
_LEAST_MARGIN_MM = 0.7
_ROOMY_MM = 4.0  # a piece with this much play is no risk to place
_STOREY_RISK = 0.002  # of a knock, for each piece that is under the one being placed
_IN_RING = (((0.0, 0.0),),)


class Support(NamedTuple):
    """The stretch, in millimetres, over which a piece touches one of its supports."""

    on: int  # a piece's index, or FLOOR
    left: float
    right: float


class PlannedPiece(NamedTuple):
    profile: Profile
    column: int  # of its centre of mass
    z: float  # of its lowest point
    supports: tuple[Support, ...]
    clearance_mm: float  # how far off it can be put, and still land the same way
    storey: int
    y: float = 0.0

    @property
    def x(self) -> float:
        return self.column * COLUMN_MM

    @property
    def pose(self) -> Pose:
        return self.profile.read.pose.shifted(self.x, self.y, self.z)

    @property
    def under(self) -> list[int]:
        return [support.on for support in self.supports if support.on != FLOOR]


class Ledge(NamedTuple):
    """A run of columns from which a piece lands level, at one height and on the same supports."""

    first: int
    last: int
    z: float
    on: int  # the support, or the left one of several
    bridges: bool


class Load(NamedTuple):
    """A piece with all that it bears."""

    margin_mm: float  # from their centre of mass to the nearer end of the piece's supports
    height_mm: float  # of that centre, above the piece's lowest point


class Stack:
    """Pieces in the order of building. It is immutable, and caches the stacks that `add` has made from it."""

    def __init__(
        self, pieces: tuple[PlannedPiece, ...] = (), parent: Stack | None = None, *, sealed: bool = False
    ) -> None:
        """A `sealed` stack was copied whole from a scene. It is trusted to stand, and nothing is added to it."""
        self.pieces = pieces
        self.sealed = sealed
        self._parent = parent
        self._grown: dict[tuple[Profile, int], Stack | None] = {}
        self._ledges: dict[Profile, list[Ledge]] = {}
        self.loads = _loads(pieces)
        # For each piece, the nearest that its load comes to the edge of its support at any stage of the building.
        self.margins = [_ROOMY_MM if sealed else load.margin_mm for load in self.loads]
        if parent:
            self.margins[:-1] = map(min, self.margins, parent.margins)

    def is_proved_to_fall(self, surroundings: Surroundings) -> bool:
        """The plan sees pieces only from the front. The judge's statics sees them whole, and needs no simulation."""
        pieces = {str(n): Placed(piece.profile.kind, piece.pose) for n, piece in enumerate(self.pieces)}
        return Statics(Layout(pieces, surroundings=surroundings)).stands is False

    @cached_property
    def _skyline(self) -> tuple[Array, NDArray[np.int16]]:
        """For each column, the highest point and whose it is."""
        if self._parent is None:
            return np.zeros(2 * _MIDDLE), np.full(2 * _MIDDLE, FLOOR, dtype=np.int16)
        heights = self._parent._skyline[0].copy()
        owners = self._parent._skyline[1].copy()
        piece = self.pieces[-1]
        span = _window(piece.profile, piece.column)
        tops = piece.profile.top + piece.z
        owners[span][tops > heights[span]] = len(self.pieces) - 1
        heights[span] = np.maximum(heights[span], tops)
        return heights, owners

    @cached_property
    def span(self) -> tuple[int, int]:
        """The leftmost and the rightmost column."""
        return min(b.column + b.profile.first for b in self.pieces), max(b.column + b.profile.last for b in self.pieces)

    @cached_property
    def kinds(self) -> Counter[str]:
        return Counter(piece.profile.kind.name for piece in self.pieces)

    @cached_property
    def feet(self) -> int:
        return sum(not piece.under for piece in self.pieces)

    def ledges(self, profile: Profile) -> list[Ledge]:
        """Everywhere off the floor that the profile can be set down."""
        if profile not in self._ledges:
            self._ledges[profile] = self._find_ledges(profile) if self.pieces and not self.sealed else []
        return self._ledges[profile]

    def _find_ledges(self, profile: Profile) -> list[Ledge]:
        heights, owners = self._skyline
        low, high = self.span
        start = _MIDDLE + low + profile.first
        width = len(profile.bottom)
        if start < 0 or start + high - low + width > len(heights):
            return []
        rises = sliding_window_view(heights[start : start + high - low + width], width) - profile.bottom
        z = rises.max(axis=1)
        touches = rises > z[:, None] - _TOUCH_MM
        left = touches.argmax(axis=1)
        right = width - 1 - touches[:, ::-1].argmax(axis=1)
        starts = start + np.arange(len(z))
        level = (left < -profile.first) & (right > -profile.first) & (owners[starts + left] != FLOOR)
        landings = zip(
            level.tolist(),
            z.round(2).tolist(),
            owners[starts + left].tolist(),
            owners[starts + right].tolist(),
            strict=True,
        )
        ledges = []
        column = low
        for (is_level, height, on, other), run in groupby(landings):
            count = len(list(run))
            if is_level and other != FLOOR and count > 2:
                ledges.append(Ledge(column, column + count - 1, height, on, on != other))
            column += count
        return ledges

    def add(self, profile: Profile, column: int) -> Stack | None:
        """The stack with one more piece lowered onto it, or beside it. None if something would fall."""
        if (profile, column) not in self._grown:
            piece = None if self.sealed else self._land(profile, column)
            grown = Stack((*self.pieces, piece), self) if piece else None
            self._grown[profile, column] = grown if grown and min(grown.margins) >= _LEAST_MARGIN_MM else None
        return self._grown[profile, column]

    def _land(self, profile: Profile, column: int) -> PlannedPiece | None:
        heights, owners = self._skyline
        span = _window(profile, column)
        if span.start < 1 or span.stop >= len(heights):
            return None
        if not heights[span.start - 1 : span.stop + 1].any():
            z = 0.0
            clearance_mm = _ROOMY_MM
        elif ledge := next((each for each in self.ledges(profile) if each.first <= column <= each.last), None):
            z = ledge.z
            clearance_mm = (min(column - ledge.first, ledge.last - column) + 0.5) * COLUMN_MM
        else:
            return None
        rises = heights[span] - profile.bottom
        touching = np.flatnonzero(rises > rises.max() - _TOUCH_MM)
        found: dict[int, list[float]] = {}
        for index, owner in zip(touching.tolist(), owners[span][touching].tolist(), strict=True):
            found.setdefault(owner, []).append((column + profile.first + index) * COLUMN_MM)
        supports = tuple(Support(on, xs[0], xs[-1]) for on, xs in found.items())
        storey = 1 + max((self.pieces[on].storey for on in found if on != FLOOR), default=0)
        return PlannedPiece(profile, column, z, supports, clearance_mm, storey)

    def chance(self, error_mm: float) -> float:
        """Roughly how likely a hand with this error is to build it at the first try."""
        top = max(piece.storey for piece in self.pieces)
        chance = 1.0
        for piece, margin in zip(self.pieces, self.margins, strict=True):
            above = top - piece.storey  # each is placed by eye on the one below, so their slips add up
            spread = error_mm * math.sqrt(2 * (bool(piece.under) + above / 3))
            tips = math.erfc(margin / spread) if spread else 0.0
            misses = (
                math.erfc(piece.clearance_mm / (error_mm * math.sqrt(2))) if piece.clearance_mm < _ROOMY_MM else 0.0
            )
            chance *= (1 - max(tips, misses)) * (1 - _STOREY_RISK * (piece.storey - 1))
        return chance

    def reading(self) -> Reading:
        """What the judge should see if it stands. Pieces are named by their index."""
        return {
            str(index): replace(
                piece.profile.read,
                pose=piece.pose,
                top_mm=piece.z + piece.profile.height_mm,
                on_ground=not piece.under,
                footprints=() if piece.under else _IN_RING,
                carries=tuple(
                    str(n) for n, other in enumerate(self.pieces) if any(r.on == index for r in other.supports)
                ),
            )
            for index, piece in enumerate(self.pieces)
        }


def _window(profile: Profile, column: int) -> slice:
    return slice(_MIDDLE + column + profile.first, _MIDDLE + column + profile.last + 1)


def _loads(pieces: tuple[PlannedPiece, ...]) -> list[Load]:
    """Pass each piece's load down to its supports by the law of the lever."""
    masses = [piece.profile.kind.mass_g for piece in pieces]
    moments = [mass * piece.x for mass, piece in zip(masses, pieces, strict=True)]
    height_moments = [
        mass * (piece.z + piece.profile.centre_height_mm) for mass, piece in zip(masses, pieces, strict=True)
    ]
    loads = []
    for index in reversed(range(len(pieces))):
        mass = masses[index]
        supports = pieces[index].supports
        centre = moments[index] / mass
        left = supports[0]
        right = supports[-1]
        margin_mm = min(centre - left.left, right.right - centre)
        loads.append(Load(margin_mm, height_moments[index] / mass - pieces[index].z))
        shares = [(left.on, 1.0, centre)]
        if len(supports) > 1 and margin_mm > 0:
            a = (left.left + left.right) / 2
            b = (right.left + right.right) / 2
            a, b = (a, b) if a < centre < b else (left.left, right.right)
            shares = [(left.on, (b - centre) / (b - a), a), (right.on, (centre - a) / (b - a), b)]
        for on, share, x in shares:
            if on != FLOOR:
                masses[on] += mass * share
                moments[on] += mass * share * x
                height_moments[on] += height_moments[index] * share
    return loads[::-1]
