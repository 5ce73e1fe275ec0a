"""SVG path data as points, and the area that a stroke along them paints."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from tada.models.geometry.pose import Array

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_OPERAND = rf"[\s,]*+((?>{NUMBER}))"
_FLAG = r"[\s,]*+([01])"
_OPERANDS = {
    letter: re.compile(_OPERAND * count) for letter, count in zip("mlhvcsqtz", (2, 2, 1, 1, 6, 4, 4, 2, 0), strict=True)
} | {"a": re.compile(_OPERAND * 3 + _FLAG * 2 + _OPERAND * 2)}
_COMMAND = re.compile(r"[\s,]*+([MmLlHhVvCcSsQqTtAaZz]?)")
_FACET_DEG = 1.0  # curves are followed this closely, so that a round foot is found to roll
_COARSEST_DEG = 10.0
_LEAST_FACET = 1 / 300  # of a shape: finer facets would change no tipping angle
_ROUGH = np.linspace(0, 1, 17)
_SMOOTH = math.cos(math.radians(_COARSEST_DEG + 1))
_MAX_CORNERS = 200  # in a line with more, they are too small to tell from round ones, and too slow to join
_MAX_DASHES = 500

Curve = Callable[[Array], Array]  # points, as complex numbers, at shares of the way along


@dataclass
class Subpath:
    start: complex
    steps: list[tuple[Curve | None, complex]] = field(default_factory=list)  # each way, if it is curved, and its end
    has_z: bool = False


@dataclass(frozen=True)
class Run:
    """The points along one subpath."""

    points: Array
    has_z: bool  # it was closed by a command, so its ends make a corner and get no caps

    @property
    def is_closed(self) -> bool:
        gap = math.dist(self.points[0], self.points[-1])
        return len(self.points) > 3 and gap <= np.ptp(self.points, axis=0).max() / 2000


def parse_path(data: str) -> tuple[list[Subpath], bool]:
    """The subpaths before any mistake, which is what a browser draws, and whether there was none."""
    subpaths: list[Subpath] = []
    at = 0
    letter = ""
    here = 0j
    control = 0j
    last = ""
    while (command := _COMMAND.match(data, at)) and (command[1] or command.end() < len(data)):
        letter = command[1] or {"M": "L", "m": "l", "Z": "", "z": ""}.get(letter, letter)
        kind = letter.lower()
        operands = _OPERANDS[kind].match(data, command.end()) if kind else None
        numbers = [float(number) for number in operands.groups()] if operands else []
        if not operands or not math.isfinite(sum(numbers)):
            return subpaths, False
        at = operands.end()
        origin = here if letter.islower() else 0j
        pairs = numbers[-2:] if kind == "a" else numbers
        points = [origin + complex(x, y) for x, y in zip(pairs[::2], pairs[1::2], strict=False)]
        if kind == "m":
            subpaths.append(Subpath(here := points[0]))
        else:
            if not subpaths or subpaths[-1].has_z:
                subpaths.append(Subpath(here))
            if kind in "st":  # the first control point mirrors the last, if that was of the same sort of curve
                points.insert(0, 2 * here - control if last in {"s": ("c", "s"), "t": ("q", "t")}[kind] else here)
            elif kind == "h":
                points = [complex(origin.real + numbers[0], here.imag)]
            elif kind == "v":
                points = [complex(here.real, origin.imag + numbers[0])]
            elif kind == "z":
                points = [subpaths[-1].start]
                subpaths[-1].has_z = True
            curve = _arc(here, points[0], *numbers[:5]) if kind == "a" else _bezier([here, *points])
            subpaths[-1].steps.append((curve, points[-1]))
            control, here = [here, *points][-2:]
        last = kind
    return subpaths, True


def _bezier(controls: list[complex]) -> Curve | None:
    def at(t: Array) -> Array:
        level: list[Array] = [a + (b - a) * t for a, b in pairwise(controls)]
        while len(level) > 1:
            level = [a + (b - a) * t for a, b in pairwise(level)]
        return level[0]

    return at if len(controls) > 2 else None


def _arc(start: complex, end: complex, rx: float, ry: float, deg: float, large: float, sweep: float) -> Curve | None:
    """The ellipse is squashed to a circle of radius 1, where its centre is easy to find."""
    rx = abs(rx)
    ry = abs(ry)
    turn = cmath.rect(1, math.radians(deg))
    if not rx or not ry or start == end:
        return None
    half = (start - end) / 2 / turn
    half = complex(half.real / rx, half.imag / ry)
    if (growth := abs(half)) > 1:
        rx = rx * growth
        ry = ry * growth
        half = half / growth
    centre = half * (1j if large == sweep else -1j) * math.sqrt(max(0.0, 1 / abs(half) ** 2 - 1))
    angle = cmath.phase((-half - centre) / (half - centre)) % math.tau - (0 if sweep else math.tau)

    def at(t: Array) -> Array:
        round_ = centre + (half - centre) * np.exp(1j * angle * t)
        points: Array = (start + end) / 2 + turn * (rx * round_.real + 1j * ry * round_.imag)
        return points

    return at


def flattened(subpaths: Sequence[Subpath], finest: float) -> list[Run]:
    """`finest` is a length of facet that nobody could see on this page."""
    drawn = [subpath for subpath in subpaths if subpath.steps]
    ends = np.array([end for subpath in drawn for _, end in subpath.steps] + [subpath.start for subpath in drawn])
    shortest = max(finest, _LEAST_FACET * max(np.ptp(ends.real), np.ptp(ends.imag))) if drawn else 0.0
    runs = []
    for subpath in drawn:
        points = [subpath.start]
        for curve, end in subpath.steps:
            points += [*curve(_shares(curve, shortest)).tolist(), end] if curve else [end]
        runs.append(Run(np.array(points, dtype=complex).view(float).reshape(-1, 2), subpath.has_z))
    return runs


def _shares(curve: Curve, shortest: float) -> Array:
    rough = np.diff(curve(_ROUGH))
    rough = rough[rough != 0]
    turn = math.degrees(abs(np.angle(rough[1:] / rough[:-1])).sum())
    facets = turn / _FACET_DEG
    if shortest:
        facets = max(turn / _COARSEST_DEG, min(facets, abs(rough).sum() / shortest))
    count = 4 * math.ceil(facets / 4 + 0.01)
    return np.arange(1, count) / count


@dataclass(frozen=True)
class Pen:
    width: float
    cap: str = "butt"
    join: str = "miter"
    miter_limit: float = 4.0
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0.0

    def band(self, run: Run) -> BaseGeometry:
        line = shapely.LineString(run.points)
        period = sum(self.dashes)
        if period <= 0 or min(self.dashes) < 0 or len(self.dashes) * line.length / period > 2 * _MAX_DASHES:
            return self._solid(run.points, run.has_z)
        return shapely.union_all([self._solid(dash, False) for dash in self._dashed(line)])

    def _dashed(self, line: shapely.LineString) -> Iterator[Array]:
        at = -(self.dash_offset % (sum(self.dashes) * (1 + len(self.dashes) % 2)))
        for length, is_drawn in zip(cycle(self.dashes), cycle((True, False))):
            if at >= line.length:
                return
            if is_drawn and at + length >= 0:
                yield shapely.get_coordinates(substring(line, max(at, 0), at + length))
            at += length

    def _solid(self, points: Array, has_z: bool) -> BaseGeometry:
        points = points[np.append(True, abs(np.diff(points, axis=0)).max(axis=1) > 1e-9 * self.width)]
        half = self.width / 2
        is_ring = has_z and len(points) > 2
        if len(points) == 1:
            dot = shapely.Point(points[0])
            return dot.buffer(
                0 if self.cap == "butt" else half, 45, cap_style="square" if self.cap == "square" else "round"
            )
        if is_ring:
            points = np.vstack([points[:-1], points[:2]])
        steps = np.diff(points, axis=0)
        ways = steps / np.hypot(*steps.T)[:, None]
        cosines = (ways[:-1] * ways[1:]).sum(axis=1)
        if (is_sharp := cosines < _SMOOTH).sum() > _MAX_CORNERS:
            return shapely.LineString(points).buffer(half, 8, cap_style="flat" if self.cap == "butt" else "round")
        # A band is the sum of its stretches, corners and caps: a buffer would clip the mitres that SVG bevels.
        across = ways[:, ::-1] * [-half, half]
        starts = points[:-1].copy()
        ends = points[1:].copy()
        if self.cap == "square" and not is_ring:
            starts[0] = starts[0] - half * ways[0]
            ends[-1] = ends[-1] + half * ways[-1]
        stretches = np.stack([starts + across, ends + across, ends - across, starts - across], axis=1)
        corners = points[1:-1]
        outward = -np.sign((across[:-1] * ways[1:]).sum(axis=1))[:, None]
        before = outward * across[:-1]
        after = outward * across[1:]
        is_mitred = (self.join not in ("round", "bevel")) & ((1 + cosines) * self.miter_limit**2 >= 2)
        tips = (before + after) / np.where(is_mitred, 1 + cosines, 2)[:, None]
        wedges = corners[:, None] + np.stack([-1e-6 * tips, before, tips, after], axis=1)
        rounds = [*corners[is_sharp]] if self.join == "round" else []
        rounds += [points[0], points[-1]] if self.cap == "round" and not is_ring else []
        discs = [shapely.Point(centre).buffer(half, 45) for centre in rounds]
        # The middle of a long smooth run has no corners to get wrong, and is far quicker to buffer.
        is_kept = np.ones(len(ways), dtype=bool)
        curves = []
        for first, last in pairwise([0, *np.flatnonzero(is_sharp) + 1, len(ways)]):
            if last - first > 8:
                is_kept[first + 3 : last - 3] = False
                curves.append(shapely.LineString(points[first + 1 : last]).buffer(half, 45, cap_style="flat"))
        quads = np.vstack([stretches[is_kept], wedges[is_kept[1:] & is_kept[:-1]]])
        hulls = np.asarray(shapely.convex_hull(shapely.multipoints(quads)))
        whole = shapely.union_all([*hulls[shapely.area(hulls) > 0], *discs, *curves])
        return whole.buffer(1e-5 * half, join_style="mitre").simplify(1e-4 * half)
