"""Making the engine's bodies: pieces, in each model of contact, and the floors that they meet."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, Flag, auto
from itertools import product

import numpy as np

from tada.models.geometry.pose import Quat, Vec, inverse, rotate
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.engine import Hulls, bullet, hulls_of, shape_of_parts
from tada.sim.state.layout import STILL


class ContactModel(Flag):
    """Bullet has no one way to treat contacts that is both right and fast. `friction.py` says which is used when."""

    USUAL = 0  # a rigid body, with friction anchors
    CONE = auto()  # a multibody with no links, whose solver has true friction cones
    CLIPPED = auto()  # either, with its contact points found afresh in each step by clipping face against face


class _Group(Enum):
    """Bullet's bits for what collides with what. It gives the first two itself."""

    LOOSE = 1
    FIXED = 2
    FLOOR = 4
    CLIPPED_FLOOR = 8
    CLIPPED = 16


@dataclass
class EngineBody:
    kind: Kind
    hulls: Hulls
    moments_g_mm2: Vec  # about its principal axes
    fixed: bool
    number: int = -1  # the engine's. It changes with the model
    model: ContactModel = ContactModel.USUAL

    @classmethod
    def of(cls, kind: Kind, *, fixed: bool) -> EngineBody:
        hulls = hulls_of(kind.shape)
        x, y, z = (moment * kind.density_g_cm3 / 1000 for moment in hulls.moments_mm5)
        return cls(kind, hulls, (x, y, z), fixed)

    def spin_from(self, impulse: Vec, turn: Quat) -> Vec:
        """The change of spin R I⁻¹ Rᵀ L that an angular impulse L gives, when the principal frame is turned by R."""
        x, y, z = rotate(inverse(turn), impulse)
        p, q, r = self.moments_g_mm2
        return rotate(turn, (x / p, y / q, z / r))


class BodyMaker:
    """For one engine. Removing a body frees no shape, so shapes are shared."""

    def __init__(self, client: int, floor_friction: float) -> None:
        self._client = client
        self._floor_friction = floor_friction
        self._shapes: dict[tuple[Shape, bool], int] = {}
        # A body without a visual shape makes Bullet's own renderer read its mesh file again.
        self._no_look = bullet.createVisualShape(bullet.GEOM_BOX, halfExtents=(1, 1, 1), physicsClientId=client)
        self._add_floor(
            bullet.createCollisionShape(bullet.GEOM_PLANE, physicsClientId=client), _Group.FLOOR, _Group.LOOSE
        )
        self.clipped_floor: int | None = None  # made with the first clipped body

    def shape(self, body: EngineBody, *, clipped: bool = False) -> int:
        key = (body.kind.shape, clipped)
        if key not in self._shapes:
            self._shapes[key] = body.hulls.shape_in(self._client, clipped=clipped)
        return self._shapes[key]

    def create(self, body: EngineBody, centre: Vec, turn: Quat) -> None:
        """Give `body` its number, in its model, with its principal frame at this place in the engine's units."""
        clipped = ContactModel.CLIPPED in body.model
        body.number = bullet.createMultiBody(
            0.0 if body.fixed else body.kind.mass_g,
            self.shape(body, clipped=clipped),
            self._no_look,
            basePosition=centre,
            baseOrientation=turn,
            useMaximalCoordinates=ContactModel.CONE not in body.model,
            physicsClientId=self._client,
        )
        self._set_mass(body, movable=not body.fixed)
        self._change(
            body.number,
            lateralFriction=math.sqrt(body.kind.friction),  # Bullet multiplies a pair's: their geometric mean
            frictionAnchor=int(not clipped and not body.fixed),
            linearDamping=0,
            angularDamping=0,
            maxJointVelocity=k.FASTEST_UNITS_S,
        )
        if clipped:
            self._prepare_for_clipping(body)

    def set_asleep(self, body: EngineBody, *, asleep: bool) -> None:
        """A sleeper is as good as fixed, and the engine keeps its contact points without looking for them again."""
        bullet.resetBaseVelocity(body.number, STILL, STILL, self._client)
        self._set_mass(body, movable=not asleep)
        state = bullet.ACTIVATION_STATE_SLEEP if asleep else bullet.ACTIVATION_STATE_DISABLE_SLEEPING
        self._change(body.number, activationState=state)

    def _set_mass(self, body: EngineBody, *, movable: bool) -> None:
        # Inertia without mass in the same call gives NaN, and a later mass wipes the inertia.
        inertia = [movable * moment / k.MM_PER_UNIT**2 for moment in body.moments_g_mm2]
        self._change(body.number, mass=movable * body.kind.mass_g, localInertiaDiagonal=inertia)

    def soften(self, body: EngineBody, load_g: float) -> None:
        """Make a slider's contacts springs, so that each takes a share of the load.

        Bullet skips the friction of a point whose load has dropped to nothing in an iteration, and so keeps what it
        was before. Among the many rigid points of a piece with several parts, that adds up to 20% to its friction.
        For a step h, a stiffness k and a damping c, a point gives way as a mass of h (h k + c) would, and corrects a
        share h k / (h k + c) of its depth.
        """
        step_s = 1 / k.STEPS_PER_S
        resistance = load_g / (k.SLIDER_SOFTNESS * len(body.hulls.parts)) / step_s
        stiffness = k.SLIDER_ERP * resistance / step_s
        self._change(body.number, contactStiffness=stiffness, contactDamping=(1 - k.SLIDER_ERP) * resistance)

    def _prepare_for_clipping(self, body: EngineBody) -> None:
        if self.clipped_floor is None:  # a plane has no face to clip against
            across = (-k.FLOOR_REACH_MM, k.FLOOR_REACH_MM)
            slab = np.array(list(product(across, across, (-k.FLOOR_REACH_MM, 0.0)))) / k.MM_PER_UNIT
            shape = shape_of_parts(self._client, [slab], bullet.URDF_INITIALIZE_SAT_FEATURES)
            self.clipped_floor = self._add_floor(shape, _Group.CLIPPED_FLOOR, _Group.CLIPPED)
        if not body.fixed:
            self._filter(body.number, _Group.CLIPPED, *(group for group in _Group if group is not _Group.FLOOR))

    def _add_floor(self, shape: int, group: _Group, meets: _Group) -> int:
        floor: int = bullet.createMultiBody(
            0, shape, self._no_look, useMaximalCoordinates=True, physicsClientId=self._client
        )
        self._change(floor, lateralFriction=math.sqrt(self._floor_friction))
        self._filter(floor, group, meets)
        return floor

    def _filter(self, number: int, group: _Group, *meets: _Group) -> None:
        mask = sum(other.value for other in meets)
        bullet.setCollisionFilterGroupMask(number, -1, group.value, mask, self._client)

    def _change(self, number: int, **settings: object) -> None:
        bullet.changeDynamics(number, -1, physicsClientId=self._client, **settings)
