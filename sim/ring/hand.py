"""The hand: a capped force and torque on a real body. It can knock a tower over, but cannot tunnel or throw."""

from __future__ import annotations

import math
from typing import Literal

import numpy as np

from tada.models.geometry.pose import Array, Pose, Quat, Vec, compose, inverse, matrix, rotate, rotation_vector, vec
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.ring.posture import angle_deg, posture
from tada.sim.ring.route import Route, part_boxes
from tada.sim.state.snapshot import Landing

Phase = Literal["carrying", "arriving", "lowering", "letting go", "done"]
_LONGEST_RELEASE_TICKS = h.LONGEST_RELEASE_S * k.TICKS_PER_S


def _capped(x: float, y: float, z: float, limit: float) -> Vec:
    scale = min(1.0, limit / (math.hypot(x, y, z) or 1.0))
    return (x * scale, y * scale, z * scale)


class Hand:
    """`plan` chooses a velocity once a tick, and `push` works towards it before every step."""

    def __init__(self, world: World, name: str) -> None:
        self.world, self.name = world, name
        self._body = world.bodies[name]
        self.kind = self._body.kind
        self.turn: Quat = posture(self.kind, world.pose(name).turn)
        self.aim = self.centre[:2]  # for the centre of mass
        self.pointing_mm = 0.0
        self.lift_mm = 0.0
        self.phase: Phase = "carrying"
        self.flying = False  # nothing is near enough to be touched in this tick
        self.loaded = False  # other pieces rest on this one, and a quick rise would toss them
        self._mass = self.kind.mass_g
        self._velocity: Vec = (0.0, 0.0, 0.0)
        self._spin: Vec = (0.0, 0.0, 0.0)
        self._inertia: list[list[float]] = []
        self._grip = 1.0
        self._above_aim: Vec = self.centre
        self._last = world.pose(name)
        self._stuck_ticks = self._released_ticks = 0

    @property
    def centre(self) -> Vec:
        return self.world.pose(self.name).point(self.kind.centre_of_mass_mm)

    def _about(self, centre: Vec, turn: Quat) -> Pose:
        return Pose(vec(np.subtract(centre, rotate(turn, self.kind.centre_of_mass_mm))), turn)

    def landing(self) -> Landing:
        """Where the piece will touch if it is let go now."""
        return placing.landing(self.world, self.name, self._about(self._above_aim, self.turn))

    def route(self, standing: Array) -> Route:
        """Where the piece would have room, turned as it is meant to be."""
        return Route(self._room_to_turn(self.turn), standing, self.centre, self.pointing_mm)

    def _room_to_turn(self, now: Quat) -> Array:
        """Boxes, about the centre, that hold the piece all the way from its present turn to the one wanted."""
        left = angle_deg(now, self.turn)
        ends = np.array([now, self.turn]) * [[1], [math.copysign(1, float(np.dot(now, self.turn)))]]
        between = np.linspace(ends[1], ends[0], 2 + int(left / 20) if left > 1 else 1)
        turns = [(x, y, z, w) for x, y, z, w in (between / np.linalg.norm(between, axis=1, keepdims=True)).tolist()]
        return part_boxes(self.kind.shape, [self._about((0, 0, 0), turn) for turn in turns])

    def plan(self, standing: Array, velocity: Vec) -> None:
        """`standing` has the boxes of every part that is to be avoided."""
        pose, centre = self.world.pose(self.name), self.centre
        progress = math.dist(pose.at, self._last.at) + angle_deg(pose.turn, self._last.turn) / 5
        self._stuck_ticks = self._stuck_ticks + 1 if progress < 0.01 and self.phase != "carrying" else 0
        self._released_ticks += self.phase != "carrying"
        self._last = pose
        rotation = matrix(pose.turn)
        self._inertia = (rotation @ self.kind.inertia_g_mm2 @ rotation.T).tolist()
        x, y, z = (a * h.PURSUIT_PER_S for a in rotation_vector(compose(self.turn, inverse(pose.turn))))
        self._spin = _capped(x, y, z, h.TURN_RAD_S)
        self.flying = False
        if self.phase in ("carrying", "arriving"):
            self._carry(pose, centre, standing, velocity)
        elif self.phase == "lowering":
            self._lower(pose, centre)
        else:
            self._grip -= 1 / h.LET_GO_TICKS
            self._velocity = self._spin = (0.0, 0.0, 0.0)
            self.phase = "letting go" if self._grip > 1e-6 else "done"

    def _carry(self, pose: Pose, centre: Vec, standing: Array, velocity: Vec) -> None:
        route = Route(self._room_to_turn(pose.turn), standing, centre, self.pointing_mm)
        aim = route.nestled(self.aim)
        (x, y, z), ride = route.leg(aim, self.lift_mm)
        self._above_aim = (*aim, centre[2] if self.lift_mm < -h.HOVER_MM else route.ride_at(aim))
        off_deg = angle_deg(pose.turn, self.turn)
        if off_deg > 10 and centre[2] < min(z, ride) - h.HOVER_MM - 0.5:
            self._spin = (0.0, 0.0, 0.0)  # there is no room to turn yet
        speed = h.PRESS_MM_S if self.loaded or self.lift_mm <= -h.HOVER_MM else h.CARRY_MM_S
        vx, vy, _ = _capped((x - centre[0]) * h.PURSUIT_PER_S, (y - centre[1]) * h.PURSUIT_PER_S, 0.0, speed)
        # Without pushing down, only gravity can end a rise; so it rises no faster than gravity can stop in time.
        rise = z - centre[2]
        fastest = min(speed, math.sqrt(k.GRAVITY_MM_S2 * abs(rise)))
        self._velocity = (vx, vy, math.copysign(min(fastest, abs(rise) * h.PURSUIT_PER_S * 1.4), rise))
        reach = 1.5 / k.TICKS_PER_S
        self.flying = off_deg < 1 and all(
            route.is_clear(vec(np.multiply(v, reach))) for v in (velocity, self._velocity)
        )
        arrived = math.dist(aim, centre[:2]) < h.ARRIVED_MM and off_deg < h.ARRIVED_DEG
        if self.phase == "arriving" and (arrived or self._has_given_up):
            self.phase, self._stuck_ticks = "lowering", 0
            self.aim = aim if arrived else centre[:2]

    @property
    def _has_given_up(self) -> bool:
        return self._stuck_ticks >= h.PATIENCE_TICKS or self._released_ticks > _LONGEST_RELEASE_TICKS

    def _lower(self, pose: Pose, centre: Vec) -> None:
        gap = pose.at[2] - placing.landing(self.world, self.name, pose).pose.at[2]
        self._above_aim = centre
        sink = min(h.CARRY_MM_S / 2, h.TOUCH_DOWN_MM_S + max(0.0, gap - 0.4) * h.PURSUIT_PER_S * 1.4)
        x, y = ((goal - now) * h.PURSUIT_PER_S for goal, now in zip(self.aim, centre, strict=False))
        self._velocity = (*_capped(x, y, 0.0, h.PRESS_MM_S)[:2], -sink)
        # A piece that trembles on something tiny is never stuck, so there is a limit on the time too.
        overdue = self._released_ticks > 2 * _LONGEST_RELEASE_TICKS
        if gap < h.TOUCHING_MM or self._stuck_ticks >= h.PATIENCE_TICKS or overdue:
            self.phase = "letting go"

    def push(self, world: World) -> None:
        (vx, vy, vz), (wx, wy, wz) = world.velocity(self.name)
        gx, gy, gz = world.gravity
        want, spin, g = self._velocity, self._spin, k.GRAVITY_MM_S2
        ax, ay, _ = _capped((want[0] - vx) * h.GRIP_PER_S - gx, (want[1] - vy) * h.GRIP_PER_S - gy, 0, k.SIDE_FORCE * g)
        az = min(h.UP_FORCE * g, max(0.0, (want[2] - vz) * h.GRIP_PER_S - gz))
        dx, dy, dz = (spin[0] - wx) * h.GRIP_PER_S, (spin[1] - wy) * h.GRIP_PER_S, (spin[2] - wz) * h.GRIP_PER_S
        tx, ty, tz = [(row[0] * dx + row[1] * dy + row[2] * dz) * self._grip for row in self._inertia]
        mass = self._mass * self._grip
        torque = _capped(tx, ty, tz, h.TORQUE * mass * g * self._body.hulls.radius_mm)
        world.push(self.name, (ax * mass, ay * mass, az * mass), torque)
