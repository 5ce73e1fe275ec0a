"""How many times the usual steps a tick needs: its fineness.

A step that is too long lets a thin piece pass through things. It also makes contacts soft. A piece that bears r times
its weight sinks by about r g h² in steps of h, because the solver stops short. So the fineness grows as √r.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tada.sim.physics import constants as k
from tada.sim.physics.bodies import EngineBody
from tada.sim.physics.boxes import BoxIndex
from tada.sim.physics.contact_pairs import ContactPair
from tada.sim.state.layout import Layout


def fineness_for(layout: Layout) -> int:
    """The least for a verdict. A tall stack sways on soft contacts, and strong gravity presses into them."""
    loose = (piece for piece in layout.pieces.values() if not piece.fixed)
    height = max((piece.pose.point(piece.kind.centre_of_mass_mm)[2] for piece in loose), default=0.0)
    heaviness = max(1, round(math.sqrt(layout.surroundings.gravity_mm_s2 / k.GRAVITY_MM_S2)))
    return heaviness * (1 + sum(height > limit for limit in k.TALL_MM))


class Substeps:
    """For one set of pieces."""

    def __init__(self, bodies: Mapping[str, EngineBody], gravity_mm_s2: float) -> None:
        self._gravity = gravity_mm_s2
        self._masses = {name: body.kind.mass_g for name, body in bodies.items() if not body.fixed}
        self._sizes = {name: min(body.kind.shape.size) for name, body in bodies.items()}
        self._thinnest = min(self._sizes.values(), default=math.inf)
        heaviest = max(self._masses.values(), default=0.0)
        self._light = {name for name, mass in self._masses.items() if mass * k.UNLIKE_WEIGHTS < heaviest}
        self._firmness: dict[str, int] = {}  # for each light piece that a heavier one touches
        self._burden = 0.0  # the greatest load on a piece in the last tick, in its own weights
        self._lasting_burden = 0.0
        self._expected_burden = 0.0
        self._ticks = 0

    def fineness(
        self, boxes: BoxIndex, pairs: Sequence[ContactPair], speeds: Mapping[str, float], *, pushed: bool
    ) -> int:
        """For the next tick. `speeds` has the pieces that are awake."""
        gain = self._gravity / k.TICKS_PER_S * (k.SIDE_FORCE if pushed else 1)  # the speed that this tick can add
        # When a falling beam lands on one end, its other end slaps down twice as fast.
        needs = [_for_stride(2 * (speed + gain), self._sizes[name]) for name, speed in speeds.items()]
        needs += [self._for_loads(pairs, speeds), self._for_loads_to_come(boxes, speeds)]
        if self._thinnest < k.THIN_MM or self._light:
            needs.append(_for_stride(max(speeds.values(), default=0.0) + gain, self._thinnest))
        if self._light:
            needs += [self._for_squeezes(pairs), *self._for_heavy_neighbours(boxes, speeds)]
        return min(k.FINEST, math.ceil(max(needs)))

    def _for_loads(self, pairs: Sequence[ContactPair], speeds: Mapping[str, float]) -> float:
        """For the foot of a tower or an arch. A load counts once it has lasted two ticks, as a knock does not."""
        loads: dict[str | None, float] = defaultdict(float)
        for pair in pairs:
            loads[pair.first] = max(loads[pair.first], pair.load)
            loads[pair.second] = max(loads[pair.second], pair.load)
        burden = max((loads[name] / self._masses[name] for name in speeds), default=0.0) / self._gravity
        self._lasting_burden = max(min(burden, self._burden), k.BURDEN_MEMORY * self._lasting_burden)
        self._burden = burden
        return _for_burden(self._lasting_burden)

    def _for_loads_to_come(self, boxes: BoxIndex, speeds: Mapping[str, float]) -> float:
        """Until loads have been felt, each piece is taken to bear all those that are partly over it."""
        if not self._ticks and speeds:
            low, high = np.array([boxes.box(name) for name in speeds]).transpose(1, 0, 2)
            masses = np.array([self._masses[name] for name in speeds])
            meet = (low[:, None, :2] + k.LEANING_MM < high[:, :2]) & (low[:, :2] < high[:, None, :2] - k.LEANING_MM)
            over = meet.all(axis=2) & (low[:, None, 2] <= low[:, 2])
            self._expected_burden = float((over @ masses / masses).max())
        self._ticks += 1
        return _for_burden(self._expected_burden) if self._ticks <= k.LOADING_TICKS else 1.0

    def _for_squeezes(self, pairs: Sequence[ContactPair]) -> int:
        """The steps double for as long as a light piece is squeezed, and stay so until its load is taken off."""
        depths_mm: dict[str, float] = defaultdict(float)
        pressed = set()
        for pair in pairs:
            for name in self._light.intersection(pair.names):
                depths_mm[name] = max(depths_mm[name], pair.depth_mm)
                if any(self._masses.get(other, 0.0) > self._masses[name] for other in pair.names):
                    pressed.add(name)
        before = self._firmness
        self._firmness = {
            name: min(k.FINEST, before.get(name, 1) * (2 if depths_mm[name] > k.SQUEEZE_MM else 1)) for name in pressed
        }
        return max(self._firmness.values(), default=1)

    def _for_heavy_neighbours(self, boxes: BoxIndex, speeds: Mapping[str, float]) -> Iterator[float]:
        """For each light piece that a heavy one may lean on or strike in this tick, what it takes to stop that one."""
        lightest = min(self._masses[name] for name in self._light)
        for heavy in (name for name in speeds if self._masses[name] > lightest * k.UNLIKE_WEIGHTS):
            box = boxes.box(heavy)
            reach = speeds[heavy] / k.TICKS_PER_S + k.LEANING_MM
            for light in self._light.intersection(boxes.near(box, reach)):
                ratio = self._masses[heavy] / self._masses[light]
                yield _for_stride(speeds[heavy] * ratio / k.STRIKING_WEIGHTS, self._sizes[light])
                if boxes.box(light)[0][2] < box[1][2] - reach:  # it is not simply standing on the heavy one
                    yield _for_burden(ratio)


def _for_stride(speed_mm_s: float, size_mm: float) -> float:
    return speed_mm_s / k.STEPS_PER_S / (k.STRIDE * size_mm)


def _for_burden(weights: float) -> float:
    return k.LOADED_FINENESS * math.sqrt(weights) if weights > k.UNLIKE_WEIGHTS else 1.0
