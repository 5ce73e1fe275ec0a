"""One PyBullet world: a table and named pieces, spoken to in millimetres, grams and seconds."""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Self

from tada.models.geometry.pose import Pose, Vec, vec
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.constants import MM_PER_UNIT
from tada.sim.physics.engine import Body, bullet, close_client, hulls_of, open_client
from tada.sim.physics.friction import Rubbing
from tada.sim.physics.substeps import Substeps
from tada.sim.state.layout import ORDINARY, Surroundings, down_on
from tada.sim.state.reading import Contact

Box = tuple[Vec, Vec]  # the least and the greatest corner


class Gap(NamedTuple):
    """The clear distance from a piece to a neighbour's convex part (negative in overlap), and the way out."""

    other: str
    mm: float
    away: Vec


def _speed(body: Body, velocity: Vec, spin: Vec) -> float:
    return math.hypot(*velocity) + math.hypot(*spin) * body.hulls.radius_mm / 2


def _floor(client: int, plane: int, look: int, friction: float) -> int:
    floor = int(bullet.createMultiBody(0, plane, look, useMaximalCoordinates=True, physicsClientId=client))
    bullet.changeDynamics(floor, -1, lateralFriction=math.sqrt(friction), physicsClientId=client)
    return floor


class World:
    """The table's frame never moves: tilting the table turns gravity.

    Plain Coulomb friction lets a tower creep about 0.015 mm a second. `anchored` friction remembers its grip and does
    not creep, but it can hold a piece on a slope that is too steep, so no verdict rests on it.
    """

    def __init__(
        self,
        tilt_deg: tuple[float, float] = (0.0, 0.0),
        *,
        anchored: bool = False,
        surroundings: Surroundings = ORDINARY,
    ) -> None:
        self.surroundings = surroundings
        self.client = open_client()
        self.close = weakref.finalize(self, close_client, self.client)
        self.bodies: dict[str, Body] = {}
        self._anchored = anchored
        self._asleep: dict[str, list[Contact]] = {}
        self._names: dict[int, str] = {}
        self._numbered: dict[int, Body] = {}
        self._boxes: dict[str, Box] = {}  # of the pieces that have not moved since they were asked for
        self._shapes: dict[Shape, int] = {}  # removing a body frees no shape, so they are shared
        bullet.setPhysicsEngineParameter(
            numSolverIterations=k.SOLVER_ITERATIONS,
            warmStartingFactor=k.ANCHORED_WARM_START if anchored else k.WARM_START,
            contactERP=k.CONTACT_ERP,
            contactBreakingThreshold=k.CONTACT_MERGE,
            deterministicOverlappingPairs=1,
            enableFileCaching=0,
            physicsClientId=self.client,
        )
        # A body without a visual shape makes Bullet's own renderer read its mesh file again.
        self._no_look = bullet.createVisualShape(bullet.GEOM_BOX, halfExtents=(1, 1, 1), physicsClientId=self.client)
        plane = bullet.createCollisionShape(bullet.GEOM_PLANE, physicsClientId=self.client)
        new_floor = partial(_floor, self.client, plane, self._no_look, surroundings.floor_friction)
        self._rubbing = Rubbing(self.client, new_floor(), new_floor)
        self._substeps: Substeps | None = None  # made anew when the pieces change
        self.tilt(tilt_deg)
        self.refine(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def tilt(self, tilt_deg: tuple[float, float]) -> None:
        """Tilt the table about x, then y."""
        self.gravity = vec([way * self.surroundings.gravity_mm_s2 for way in down_on(tilt_deg)])
        bullet.setGravity(*(g / MM_PER_UNIT for g in self.gravity), self.client)

    def refine(self, times: int) -> None:
        """Take at least `times` as many steps as usual in each tick."""
        self._fineness = times
        self._set_steps(times)

    def _set_steps(self, times: int) -> None:
        self.steps_per_tick = k.STEPS_PER_TICK * times
        bullet.setTimeStep(1 / (k.STEPS_PER_S * times), self.client)

    def add(self, name: str, kind: Kind, pose: Pose, *, fixed: bool = False) -> None:
        hulls = hulls_of(kind.shape)
        mass = 0.0 if fixed else kind.mass_g
        moments = vec([moment * kind.density_g_cm3 / 1000 for moment in hulls.moments_mm5])
        if kind.shape not in self._shapes:
            self._shapes[kind.shape] = hulls.shape_in(self.client)
        centre, turn = hulls.to_engine(pose)
        number = bullet.createMultiBody(
            mass,
            self._shapes[kind.shape],
            self._no_look,
            basePosition=centre,
            baseOrientation=turn,
            useMaximalCoordinates=True,  # a plain rigid body: twice as fast as a multibody
            physicsClientId=self.client,
        )
        # Inertia without mass in the same call gives NaN, and a later mass wipes the inertia.
        bullet.changeDynamics(
            number,
            -1,
            mass=mass,
            localInertiaDiagonal=[0.0 if fixed else moment / MM_PER_UNIT**2 for moment in moments],
            lateralFriction=math.sqrt(kind.friction),  # Bullet multiplies a pair's, which gives their geometric mean
            frictionAnchor=int(self._anchored),
            linearDamping=0,
            angularDamping=0,
            physicsClientId=self.client,
        )
        self.bodies[name] = self._numbered[number] = Body(kind, hulls, number, moments, fixed)
        self._names[number] = name
        self._substeps = None

    def sleep(self, name: str, contacts: list[Contact]) -> None:
        """Stop stepping a piece that statics has found to be held in balance by these `contacts`."""
        self._asleep[name] = contacts
        self._weigh(self.bodies[name], 0.0)

    def wake(self, name: str) -> None:
        del self._asleep[name]
        self._weigh(self.bodies[name], 1.0)

    def _weigh(self, body: Body, share: float) -> None:
        inertia = [share * moment / MM_PER_UNIT**2 for moment in body.moments_g_mm2]
        bullet.changeDynamics(
            body.number, -1, mass=share * body.kind.mass_g, localInertiaDiagonal=inertia, physicsClientId=self.client
        )

    def remove(self, name: str) -> None:
        number = self.bodies.pop(name).number
        self._boxes.pop(name, None)
        del self._names[number], self._numbered[number]
        self._rubbing.forget(number)
        bullet.removeBody(number, self.client)
        self._substeps = None

    def copy_motion(self, name: str, source: World) -> None:
        """Give a piece the exact place and velocity that it has in another world."""
        self._boxes.pop(name, None)
        theirs = source.bodies[name].number
        ours = self.bodies[name].number
        bullet.resetBasePositionAndOrientation(
            ours, *bullet.getBasePositionAndOrientation(theirs, source.client), self.client
        )
        bullet.resetBaseVelocity(ours, *bullet.getBaseVelocity(theirs, source.client), self.client)

    def launch(self, name: str, velocity: Vec, spin: Vec) -> None:
        """Give a piece its speed at time 0, in mm/s and rad/s."""
        bullet.resetBaseVelocity(self.bodies[name].number, [v / MM_PER_UNIT for v in velocity], spin, self.client)
        self._rubbing.launched.add(self.bodies[name].number)

    def put(self, name: str, pose: Pose) -> None:
        """Move a piece while a scene is being laid out. Once time runs, only forces move pieces."""
        body = self.bodies[name]
        self._boxes.pop(name, None)
        bullet.resetBasePositionAndOrientation(body.number, *body.hulls.to_engine(pose), self.client)

    def tick(self, before_step: Callable[[], None] | None = None) -> None:
        """Advance by one tick. `before_step` may `push` pieces."""
        self._substeps = self._substeps or Substeps(self.bodies, self.surroundings.gravity_mm_s2)
        velocities = {body.number: self.velocity(name) for name, body in self.bodies.items() if not body.fixed}
        speeds = {self._names[n]: _speed(self._numbered[n], *velocity) for n, velocity in velocities.items()}
        self._set_steps(max(self._fineness, self._substeps.fineness(self, speeds, pushed=before_step is not None)))
        self._rubbing.attend(self._numbered, velocities)
        advance = bullet.stepSimulation
        client = self.client
        for _ in range(self.steps_per_tick):
            if before_step:
                before_step()
            if self._rubbing.sliders:
                self._rubbing.follow_sliders()
            advance(client)
            self._boxes.clear()

    def fly(self, steps: int, before_step: Callable[[], None]) -> None:
        """Advance by one tick in so many steps. Where nothing touches anything, a few are as good as many."""
        bullet.setTimeStep(1 / (k.TICKS_PER_S * steps), self.client)
        for _ in range(steps):
            before_step()
            bullet.stepSimulation(self.client)

    def speed(self, name: str) -> float:
        """In mm/s, of a point half-way out from the centre."""
        return _speed(self.bodies[name], *self.velocity(name))

    def pose(self, name: str) -> Pose:
        body = self.bodies[name]
        return body.hulls.from_engine(*bullet.getBasePositionAndOrientation(body.number, self.client))

    def poses(self) -> dict[str, Pose]:
        return {name: self.pose(name) for name in self.bodies}

    def box(self, name: str) -> Box:
        """An upright box that holds the piece, with room to spare if it is turned."""
        if name not in self._boxes:
            low, high = bullet.getAABB(self.bodies[name].number, -1, self.client)
            self._boxes[name] = vec([x * MM_PER_UNIT for x in low]), vec([x * MM_PER_UNIT for x in high])
        return self._boxes[name]

    def velocity(self, name: str) -> tuple[Vec, Vec]:
        """Of the centre of mass in mm/s, and about it in rad/s."""
        (x, y, z), spin = bullet.getBaseVelocity(self.bodies[name].number, self.client)
        return (x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT), spin

    def push(self, name: str, force: Vec, torque: Vec) -> None:
        """For the next step only: g·mm/s² through the centre of mass, and g·mm²/s²."""
        number = self.bodies[name].number
        client = self.client
        centre = bullet.getBasePositionAndOrientation(number, client)[0]
        bullet.applyExternalForce(number, -1, [f / MM_PER_UNIT for f in force], centre, bullet.WORLD_FRAME, client)
        bullet.applyExternalTorque(number, -1, [t / MM_PER_UNIT**2 for t in torque], bullet.WORLD_FRAME, client)

    def contacts(self) -> list[Contact]:
        """The last step's loaded contacts, once for each piece in them. Bullet also lists unloaded ones, across air."""
        result = [contact for contacts in self._asleep.values() for contact in contacts]
        for _, a, b, _, _, _, at, n, _, push, f1, d1, f2, d2 in bullet.getContactPoints(physicsClientId=self.client):
            if push > 0:
                point = (at[0] * MM_PER_UNIT, at[1] * MM_PER_UNIT, at[2] * MM_PER_UNIT)
                x, y, z = ((push * n[i] + f1 * d1[i] + f2 * d2[i]) * MM_PER_UNIT for i in range(3))
                first = self._names.get(a)
                second = self._names.get(b)
                if first is not None:
                    result.append(Contact(first, second, point, n, (x, y, z)))
                if second is not None:
                    result.append(Contact(second, first, point, (-n[0], -n[1], -n[2]), (-x, -y, -z)))
        return result

    def touches(self) -> Iterator[tuple[str | None, str | None, float]]:
        """The two sides of each of the last step's contacts, both ways round, and how deep in mm. None is the floor."""
        for point in bullet.getContactPoints(physicsClientId=self.client):
            first = self._names.get(point[1])
            second = self._names.get(point[2])
            depth = -point[8] * MM_PER_UNIT
            yield from ((first, second, depth), (second, first, depth))

    def gaps(self, name: str, pose: Pose, other: str, within_mm: float) -> list[Gap]:
        """What the gaps to `other` would be with the piece at `pose`, one for each pair of parts. Nothing moves."""
        body = self.bodies[name]
        centre, turn = body.hulls.to_engine(pose)
        points = bullet.getClosestPoints(
            bodyA=-1,
            bodyB=self.bodies[other].number,
            distance=within_mm / MM_PER_UNIT,
            collisionShapeA=self._shapes[body.kind.shape],
            collisionShapePositionA=centre,
            collisionShapeOrientationA=turn,
            physicsClientId=self.client,
        )
        return [Gap(other, point[8] * MM_PER_UNIT, point[7]) for point in points]
