"""How fine the steps must be for fast pieces, for thin ones, and for light ones among heavy ones."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Protocol

from tada.models.geometry.pose import Vec
from tada.sim.physics import constants as k
from tada.sim.physics.engine import Body
from tada.sim.state.layout import Layout


def fineness_for(layout: Layout) -> int:
    """A tall stack sways on its soft contacts, and twice the steps make them four times as stiff. They also make
    up for four times the gravity."""
    loose = (piece for piece in layout.pieces.values() if not piece.fixed)
    height = max((piece.pose.point(piece.kind.centre_of_mass_mm)[2] for piece in loose), default=0.0)
    heaviness = max(1, round(math.sqrt(layout.surroundings.gravity_mm_s2 / k.GRAVITY_MM_S2)))
    return heaviness * (1 + sum(height > limit for limit in k.TALL_MM))


class Motion(Protocol):
    """What a world tells of its pieces."""

    def box(self, name: str) -> tuple[Vec, Vec]: ...

    def touches(self) -> Iterator[tuple[str | None, str | None, float]]: ...


class Substeps:
    """A step that is too long lets a thin piece pass through things, and a heavy one sink into a light one."""

    def __init__(self, bodies: Mapping[str, Body], gravity_mm_s2: float) -> None:
        self._gravity = gravity_mm_s2
        self._masses = {name: body.kind.mass_g for name, body in bodies.items() if not body.fixed}
        self._sizes = {name: min(body.kind.shape.size) for name, body in bodies.items()}
        self._thinnest = min(self._sizes.values(), default=math.inf)
        heaviest = max(self._masses.values(), default=0.0)
        self._light = [name for name, mass in self._masses.items() if mass * k.UNLIKE_WEIGHTS < heaviest]
        self._firmness: dict[str, int] = {}  # for each light piece that a heavier one touches

    def fineness(self, world: Motion, speeds: Mapping[str, float], *, pushed: bool) -> int:
        """How many times the usual steps the next tick needs."""
        gain = self._gravity / k.TICKS_PER_S * (k.SIDE_FORCE if pushed else 1)  # what this tick can add
        # When a falling beam lands on one end, its other end slaps down twice as fast.
        needs = [1.0, *(_for_stride(2 * (speed + gain), self._sizes[name]) for name, speed in speeds.items())]
        if self._thinnest < k.THIN_MM or self._light:
            needs += [_for_stride(max(speeds.values(), default=0.0) + gain, self._thinnest), self._firm_up(world)]
        return min(k.FINEST, math.ceil(max([*needs, *self._for_weights(world, speeds)])))

    def _firm_up(self, world: Motion) -> int:
        """The steps double for as long as a light piece is squeezed, and stay so until its load is taken off."""
        before = self._firmness
        self._firmness = {}
        touches = list(world.touches()) if self._light else []
        for name in self._light:
            ours = [(other, mm) for one, other, mm in touches if one == name]
            if any(other is not None and self._masses.get(other, 0.0) > self._masses[name] for other, _ in ours):
                squeezed = max(mm for _, mm in ours) > k.SQUEEZE_MM
                self._firmness[name] = min(k.FINEST, before.get(name, 1) * (2 if squeezed else 1))
        return max(self._firmness.values(), default=1)

    def _for_weights(self, world: Motion, speeds: Mapping[str, float]) -> Iterator[float]:
        """For each light piece that a heavy one may lean on or strike in this tick, what it takes to stop that one."""
        boxes = {name: world.box(name) for name in self._masses} if self._light else {}
        for light, heavy in product(self._light, boxes):
            if (ratio := self._masses[heavy] / self._masses[light] / k.UNLIKE_WEIGHTS) > 1:
                (low, high) = boxes[heavy]
                (least, most) = boxes[light]
                reach = speeds[heavy] / k.TICKS_PER_S + k.LEANING_MM
                if all(least[i] < high[i] + reach and low[i] < most[i] + reach for i in range(3)):
                    yield _for_stride(speeds[heavy] * ratio, self._sizes[light])
                    if least[2] < high[2] - reach:  # it is not simply standing on the heavy one
                        yield k.LOADED_FINENESS * math.sqrt(ratio)


def _for_stride(speed_mm_s: float, size_mm: float) -> float:
    return speed_mm_s / k.STEPS_PER_S / (k.STRIDE * size_mm)
