"""The free hand: two fingers that go where they are sent, and hold the piece only where it was taken."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from tada.models.geometry.pose import Array, Pose, Vec, inverse, rotate, vec
from tada.models.geometry.ray import Ray
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.ring.aiming import Aiming, Pieces, centre_of
from tada.sim.ring.hand import Hand, capped
from tada.sim.ring.posture import angle_deg
from tada.sim.ring.route import Route, part_boxes
from tada.sim.state import arena
from tada.sim.state.commands import Aim
from tada.sim.state.layout import Placed
from tada.sim.state.snapshot import Landing


def pinch_of(piece: Placed, at: Vec | None) -> Vec:
    """From a piece's centre of mass to the point between a finger `at` its surface and a thumb behind it, in the
    piece's own frame."""
    if at is None:
        return (0.0, 0.0, 0.0)
    stance = piece.kind.stance
    kind = piece.kind
    local = np.clip(rotate(inverse(piece.pose.turn), vec(np.subtract(at, piece.pose.at))), *kind.shape.bounds)
    arm = local - kind.centre_of_mass_mm
    if not stance.flat:
        return vec(np.multiply(stance.axis, arm @ stance.axis))
    if kind.role == "beam":
        return vec(np.multiply(stance.length, arm @ stance.length))
    return vec(arm - np.multiply(stance.axis, arm @ stance.axis))


def _backstage(boxes: Array) -> Array:
    x, y, _ = boxes.mean(axis=1).T
    across, deep = (half + arena.BORDER_MM for half in arena.RING_HALF_MM)
    waiting: Array = boxes[(np.hypot(x / across, y / deep) > 1) & (y < -h.BACKSTAGE_MM)]
    return waiting


class FreeHand(Hand):
    """It takes the pinch straight to the aim, at the height `pointing_mm`, whatever is in the way.

    The pinch bears only so much twist, so a piece that is taken far from its middle swings down and hangs.
    """

    def __init__(self, world: World, name: str, at: Vec | None) -> None:
        super().__init__(world, name)
        self._pinch = pinch_of(Placed(self.kind, world.pose(name)), at)
        self._arm = rotate(world.pose(name).turn, self._pinch)
        x, y, self.pointing_mm = np.add(self.centre, self._arm).tolist()
        self.aim = (x, y)
        self._turned = world.pose(name).turn  # the latest turn that the fingers have brought it to
        self._turning_ticks = 0

    def landing(self) -> Landing:
        return placing.landing(self.world, self.name, self.world.pose(self.name))

    def _steer(self, pose: Pose, centre: Vec, standing: Array, velocity: Vec) -> None:
        self._arm = rotate(pose.turn, self._pinch)
        if self.turn != self._turned:
            self._turned = self.turn
            self._turning_ticks = h.TURNING_TICKS
        self._turning_ticks = max(0, self._turning_ticks - 1) if angle_deg(pose.turn, self.turn) > 2 else 0
        if self.phase == "carrying":
            self._carry(pose, centre, standing, velocity)
        elif self.phase == "lowering":
            self._lower(pose, centre)
        else:
            self._stop(centre, velocity)

    def _stop(self, centre: Vec, velocity: Vec) -> None:
        """It stops before it opens, and so never throws."""
        self._velocity = (0.0, 0.0, 0.0)
        has_stopped = math.hypot(*velocity) < h.TOUCH_DOWN_MM_S or self._released_ticks >= h.PATIENCE_TICKS
        if has_stopped and not self._sets_down:
            self.phase = "letting go"
        elif has_stopped and not self._turning_ticks:
            self._start_lowering(centre[:2])

    def _carry(self, pose: Pose, centre: Vec, standing: Array, velocity: Vec) -> None:
        held = part_boxes(self.kind.shape, [self._about((0, 0, 0), pose.turn)])
        goal = np.subtract((*self.aim, self.pointing_mm + self.lift_mm), self._arm).tolist()
        # Waiting pieces are no part of the act, and are stepped over.
        route = Route(held, _backstage(standing), centre, h.HIGHEST_MM)
        (x, y, _), ride = route.leg((goal[0], goal[1]), 0.0)
        lowest = ride if ride > route.floor_mm + h.HOVER_MM + 0.01 else route.floor_mm + h.SLACK_MM
        rise = min(h.HIGHEST_MM, max(lowest, goal[2])) - centre[2]
        vx, vy, vz = (mm * h.PURSUIT_PER_S for mm in (x - centre[0], y - centre[1], rise))
        vx, vy, vz = capped(vx, vy, vz, h.CARRY_MM_S)
        self._velocity = (vx, vy, min(vz, math.sqrt(k.GRAVITY_MM_S2 * abs(rise))))
        spin = math.hypot(*self.world.velocity(self.name)[1])
        steady = spin * self._body.hulls.radius_mm < h.TOUCH_DOWN_MM_S and not self._turning_ticks
        self.flying = steady and self._is_clear(Route(held, standing, centre, 0.0), velocity)

    def _twist(self, wanted: Vec, force: Vec, spin: Vec) -> Vec:
        if self._turning_ticks:
            return super()._twist(wanted, force, spin)
        (x, y, z) = self._arm
        (fx, fy, fz) = force
        lever = (y * fz - z * fy, z * fx - x * fz, x * fy - y * fx)
        most = h.PINCH_MM * self.kind.mass_g * k.GRAVITY_MM_S2 * self._grip
        held = capped(wanted[0] - lever[0], wanted[1] - lever[1], wanted[2] - lever[2], most)
        drag = self._times_inertia(spin, h.SWING_LOSS_PER_S)
        return (lever[0] + held[0] - drag[0], lever[1] + held[1] - drag[1], lever[2] + held[2] - drag[2])


class FreeAiming(Aiming):
    """The place by which the piece was taken stays under the pointer: in its row, or in front of that, on the floor."""

    def __init__(self, piece: Placed, grabbed_at: Vec) -> None:
        super().__init__(piece, grabbed_at)
        pinch = np.add(self._start, rotate(piece.pose.turn, pinch_of(piece, grabbed_at)))
        self._to_pinch = vec(pinch - grabbed_at)
        self._to_centre = vec(np.subtract(self._start, grabbed_at))
        self._row = self._start if self._from_the_act else (0.0, 0.0, 0.0)
        self._chosen = False  # the row was chosen with Depth
        self._pointer = grabbed_at
        self.aim = Aim(*pinch.tolist())

    def set_depth(self, on: bool, ray: Ray | None) -> None:
        if on:
            self._level_mm = self._pointer[2]
        elif self._level_mm is not None:
            self._level_mm = None
            self._chosen = True
            self._row = vec(np.add(self._pointer, self._to_centre))

    def follow(self, ray: Ray, others: Pieces, route: Callable[[], Route]) -> Aim:
        deep = self._axes(ray)[1]
        floor_mm = route().floor_mm - self._to_centre[2]
        if self._level_mm is not None or ray.way[2] < -h.FROM_ABOVE:
            point = ray.meets(2, max(floor_mm, self._pointer[2]))
        else:
            under = None if self._chosen else next(self._under(ray, others, self._to_centre), None)
            point = ray.meets(deep, (centre_of(under[1]) if under else self._row)[deep] - self._to_centre[deep])
            if point is None or point[2] < floor_mm - h.GRIP_SLACK_MM:
                point = ray.meets(2, floor_mm)
        if point:
            self.aim = Aim(*np.add(point, self._to_pinch).tolist())
            self._pointer = point
        return self.aim
