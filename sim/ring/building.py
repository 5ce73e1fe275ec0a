"""Building with the hand by script, with the same commands and the same limits as a player."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat

from tada.models.geometry.pose import Pose
from tada.sim.physics import constants as k
from tada.sim.ring import constants as h
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c
from tada.sim.state.layout import Layout

Script = Iterator[None]  # it yields once for each tick that it wants the ring to take


def carry(ring: Ring, name: str, goal: Pose, pointing_mm: float = h.HIGHEST_MM) -> Script:
    """Pick a piece up, and set it down over `goal` on whatever is there and no higher than `pointing_mm`."""
    x, y, _ = goal.point(ring.kind(name).centre_of_mass_mm)
    for command in (c.Grab(name), c.Orient(goal.turn), c.Aim(x, y, pointing_mm), c.Release()):
        ring.send(command)
    while not ring.hands_off:
        yield


def wait_for_rest(ring: Ring) -> Script:
    while not ring.settled:
        yield


def build(ring: Ring, act: Layout, pause_s: float = 0.0) -> Script:
    """Carry each of the ring's pieces to its place in `act`, in order, and wait for rest."""
    for name, piece in act.pieces.items():
        yield from repeat(None, round(pause_s * k.TICKS_PER_S))
        if name in ring.world.bodies:  # it may have slid off a tilted table
            yield from carry(ring, name, piece.pose)
    yield from wait_for_rest(ring)


def run(ring: Ring, script: Script) -> None:
    for _ in script:
        ring.tick()
