"""The hand: a capped force and torque on a real body. It can knock a tower over, but cannot tunnel or throw."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import Literal

import numpy as np

from tada.models.geometry.pose import Array, Pose, Quat, Vec, compose, inverse, matrix, rotate, rotation_vector, vec
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.ring.posture import angle_deg, posture
from tada.sim.ring.route import Route, part_boxes
from tada.sim.state.snapshot import Landing

Phase = Literal["carrying", "arriving", "lowering", "letting go", "done"]
_LONGEST_RELEASE_TICKS = h.LONGEST_RELEASE_S * k.TICKS_PER_S


def capped(x: float, y: float, z: float, limit: float) -> Vec:
    scale = min(1.0, limit / (math.hypot(x, y, z) or 1.0))
    return (x * scale, y * scale, z * scale)


@lru_cache(maxsize=32)
def _room(kind: Kind, turn: Quat) -> Array:
    x, y, z = rotate(turn, kind.centre_of_mass_mm)
    return part_boxes(kind.shape, [Pose((-x, -y, -z), turn)])


class Hand(ABC):
    """`plan` chooses a velocity once a tick, and `push` works towards it before every step."""

    def __init__(self, world: World, name: str) -> None:
        self.world = world
        self.name = name
        self._body = world.bodies[name]
        self.kind = self._body.kind
        self.turn: Quat = posture(self.kind, world.pose(name).turn)
        self.aim = self.centre[:2]
        self.pointing_mm = 0.0
        self.lift_mm = 0.0
        self.phase: Phase = "carrying"
        self.flying = False  # nothing is near enough to be touched in this tick
        self.may_coast = False  # nor in the next, so that this plan would do for that too
        self.loaded = False  # other pieces rest on this one, and a quick rise would toss them
        self._mass = self.kind.mass_g
        self._velocity: Vec = (0.0, 0.0, 0.0)
        self._spin: Vec = (0.0, 0.0, 0.0)
        self._inertia: list[list[float]] = []
        self._grip = 1.0
        self._sets_down = False
        self._last = world.pose(name)
        self._stuck_ticks = 0
        self._released_ticks = 0

    @property
    def centre(self) -> Vec:
        return self.world.pose(self.name).point(self.kind.centre_of_mass_mm)

    def _about(self, centre: Vec, turn: Quat) -> Pose:
        return Pose(vec(np.subtract(centre, rotate(turn, self.kind.centre_of_mass_mm))), turn)

    @abstractmethod
    def landing(self) -> Landing:
        """Where the piece will touch if it is let go now."""

    def release(self, *, set_down: bool) -> None:
        """Begin to let go. With `set_down`, even a hand that would drop the piece lowers it first."""
        self.phase = "arriving"
        self._sets_down = set_down

    def route(self, standing: Array) -> Route:
        """Where the piece would have room, turned as it is meant to be."""
        return Route(self._room_to_turn(self.turn), standing, self.centre, self.pointing_mm)

    def _room_to_turn(self, now: Quat) -> Array:
        """Boxes, about the centre, that hold the piece all the way from its present turn to the one wanted."""
        left = angle_deg(now, self.turn)
        if left <= 1:
            return _room(self.kind, self.turn)
        ends = np.array([now, self.turn]) * [[1], [math.copysign(1, float(np.dot(now, self.turn)))]]
        between = np.linspace(ends[1], ends[0], 2 + int(left / 20))
        turns = [(x, y, z, w) for x, y, z, w in (between / np.linalg.norm(between, axis=1, keepdims=True)).tolist()]
        return part_boxes(self.kind.shape, [self._about((0, 0, 0), turn) for turn in turns])

    def plan(self, standing: Array, velocity: Vec) -> None:
        """`standing` has the boxes of every part that is to be avoided."""
        pose = self.world.pose(self.name)
        centre = self.centre
        progress = math.dist(pose.at, self._last.at) + angle_deg(pose.turn, self._last.turn) / 5
        self._stuck_ticks = self._stuck_ticks + 1 if progress < 0.01 and self.phase != "carrying" else 0
        self._released_ticks += self.phase != "carrying"
        self._last = pose
        rotation = matrix(pose.turn)
        self._inertia = (rotation @ self.kind.inertia_g_mm2 @ rotation.T).tolist()
        x, y, z = (a * h.PURSUIT_PER_S for a in rotation_vector(compose(self.turn, inverse(pose.turn))))
        self._spin = capped(x, y, z, h.TURN_RAD_S)
        self.flying = self.may_coast = False
        if self.phase != "letting go":
            self._steer(pose, centre, standing, velocity)
        else:
            self._grip -= 1 / h.LET_GO_TICKS
            self._velocity = self._spin = (0.0, 0.0, 0.0)
            self.phase = "letting go" if self._grip > 1e-6 else "done"

    @abstractmethod
    def _steer(self, pose: Pose, centre: Vec, standing: Array, velocity: Vec) -> None:
        """Choose the velocity and the phase, until the fingers open."""

    def _start_lowering(self, over: tuple[float, float]) -> None:
        self.phase = "lowering"
        self.aim = over
        self._stuck_ticks = 0

    @property
    def _has_given_up(self) -> bool:
        return self._stuck_ticks >= h.PATIENCE_TICKS or self._released_ticks > _LONGEST_RELEASE_TICKS

    def _lower(self, pose: Pose, centre: Vec) -> None:
        """Sink with the centre of mass over the aim, slowly at the last, and open the fingers at the touch."""
        gap = pose.at[2] - placing.landing(self.world, self.name, pose).pose.at[2]
        sink = min(h.CARRY_MM_S / 2, h.TOUCH_DOWN_MM_S + max(0.0, gap - 0.4) * h.PURSUIT_PER_S * 1.4)
        x, y = ((goal - now) * h.PURSUIT_PER_S for goal, now in zip(self.aim, centre, strict=False))
        self._velocity = (*capped(x, y, 0.0, h.PRESS_MM_S)[:2], -sink)
        # A piece that trembles on something tiny is never stuck, so there is a limit on the time too.
        overdue = self._released_ticks > 2 * _LONGEST_RELEASE_TICKS
        if gap < h.TOUCHING_MM or self._stuck_ticks >= h.PATIENCE_TICKS or overdue:
            self.phase = "letting go"

    def _is_clear(self, route: Route, velocity: Vec) -> bool:
        def clear(ticks: float) -> bool:
            reach = ticks / k.TICKS_PER_S
            return route.is_clear([(x * reach, y * reach, z * reach) for x, y, z in (velocity, self._velocity)])

        self.may_coast = clear(h.COASTING_TICKS)
        return self.may_coast or clear(1.5)

    def push(self, world: World) -> None:
        (vx, vy, vz), (wx, wy, wz) = world.velocity(self.name)
        gx, gy, gz = world.gravity
        want = self._velocity
        spin = self._spin
        g = k.GRAVITY_MM_S2
        ax, ay, _ = capped((want[0] - vx) * h.GRIP_PER_S - gx, (want[1] - vy) * h.GRIP_PER_S - gy, 0, k.SIDE_FORCE * g)
        az = min(h.UP_FORCE * g, max(0.0, (want[2] - vz) * h.GRIP_PER_S - gz))
        mass = self._mass * self._grip
        force = (ax * mass, ay * mass, az * mass)
        wanted = self._times_inertia((spin[0] - wx, spin[1] - wy, spin[2] - wz), h.GRIP_PER_S)
        world.push(self.name, force, self._twist(wanted, force, (wx, wy, wz)))

    def _times_inertia(self, spin: Vec, per_s: float) -> Vec:
        x, y, z = [
            (row[0] * spin[0] + row[1] * spin[1] + row[2] * spin[2]) * per_s * self._grip for row in self._inertia
        ]
        return x, y, z

    def _twist(self, wanted: Vec, force: Vec, spin: Vec) -> Vec:
        """The torque that the piece gets, about its centre of mass."""
        return capped(*wanted, h.TORQUE * self._mass * self._grip * k.GRAVITY_MM_S2 * self._body.hulls.radius_mm)
