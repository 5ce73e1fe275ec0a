"""One PyBullet world: a table and named pieces, spoken to in millimetres, grams and seconds."""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Self

from tada.models.geometry.pose import Pose, Vec, vec
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.bodies import BodyMaker, ContactModel, EngineBody
from tada.sim.physics.boxes import Box, BoxIndex
from tada.sim.physics.constants import MM_PER_UNIT
from tada.sim.physics.contact_pairs import BodyState, ContactPair, EnginePoint, contact_pairs, loaded_contacts
from tada.sim.physics.engine import bullet, close_client, open_client
from tada.sim.physics.friction import Friction, States
from tada.sim.physics.rolling import resisted_spins
from tada.sim.physics.steering import steer
from tada.sim.physics.stepper import Stepper
from tada.sim.physics.substeps import Substeps
from tada.sim.state.layout import ORDINARY, STILL, Surroundings, down_on
from tada.sim.state.reading import Contact


class Clearance(NamedTuple):
    """The clear distance from a piece to a neighbour's convex part (negative in overlap), and the way out."""

    other: str
    mm: float
    away: Vec


def _speed(body: EngineBody, velocity: Vec, spin: Vec) -> float:
    return math.hypot(*velocity) + math.hypot(*spin) * body.hulls.radius_mm / 2


class World:
    """The table's frame never moves: tilting the table turns gravity."""

    def __init__(self, tilt_deg: tuple[float, float] = (0.0, 0.0), *, surroundings: Surroundings = ORDINARY) -> None:
        self.surroundings = surroundings
        self.client = open_client()
        self.close = weakref.finalize(self, close_client, self.client)
        self.bodies: dict[str, EngineBody] = {}
        self.steps_per_tick = k.STEPS_PER_TICK  # in the latest tick
        self._asleep: dict[str, list[Contact]] = {}
        self._names: dict[int, str] = {}
        self._stepper = Stepper(self.client)
        self._maker = BodyMaker(self.client, surroundings.floor_friction)
        self._boxes = BoxIndex(self.client, self.bodies)
        self._friction = Friction(self.bodies, surroundings.floor_friction, surroundings.gravity_mm_s2)
        self._substeps: Substeps | None = None  # made anew when the pieces change, or one wakes
        self._fineness = 1
        self._fresh: set[str] = set()  # added since the last tick
        self._has_woken = False  # any piece, since the last tick
        self.tilt(tilt_deg)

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

    def do_without_cones(self) -> None:
        """For pieces that are known to stick. The solver with cones may let a contact slip short of its limit."""
        self._friction.uses_cones = False

    @property
    def step_s(self) -> float:
        """The length of the step that is about to be taken, while `tick` or `fly` is calling `before_step`."""
        return self._stepper.step_s

    def add(self, name: str, kind: Kind, pose: Pose, *, fixed: bool = False) -> None:
        body = self.bodies[name] = EngineBody.of(kind, fixed=fixed)
        self._maker.create(body, *body.hulls.to_engine(pose))
        self._names[body.number] = name
        self._boxes.moved(name)
        self._substeps = None
        self._fresh.add(name)

    def remove(self, name: str) -> None:
        number = self.bodies.pop(name).number
        del self._names[number]
        bullet.removeBody(number, self.client)
        self._fresh.discard(name)
        self._boxes.reset()
        self._substeps = None

    @property
    def awake(self) -> list[str]:
        """The pieces that are stepped."""
        return [name for name, body in self.bodies.items() if not body.fixed and name not in self._asleep]

    def sleep(self, names: Iterable[str], contacts: Sequence[Contact]) -> None:
        """Stop stepping pieces that these `contacts` hold in balance. Nothing can move them until they are woken."""
        for name in names:
            self._asleep[name] = [contact for contact in contacts if contact.on == name]
            if self.bodies[name].model is not ContactModel.USUAL:
                self._remake(name, ContactModel.USUAL)
            self._maker.set_asleep(self.bodies[name], asleep=True)

    def wake(self, name: str) -> None:
        if name in self._asleep:
            del self._asleep[name]
            self._maker.set_asleep(self.bodies[name], asleep=False)
            self._has_woken = True
            self._substeps = None

    def copy_motion(self, name: str, source: World) -> None:
        """Give a piece the exact place and velocity that it has in another world."""
        self._fresh.discard(name)
        self._boxes.moved(name)
        theirs = source.bodies[name].number
        ours = self.bodies[name].number
        bullet.resetBasePositionAndOrientation(
            ours, *bullet.getBasePositionAndOrientation(theirs, source.client), self.client
        )
        bullet.resetBaseVelocity(ours, *bullet.getBaseVelocity(theirs, source.client), self.client)

    def launch(self, name: str, velocity: Vec, spin: Vec) -> None:
        """Give a piece its speed at time 0, in mm/s and rad/s."""
        self._start()
        bullet.resetBaseVelocity(self.bodies[name].number, [v / MM_PER_UNIT for v in velocity], spin, self.client)

    def put(self, name: str, pose: Pose) -> None:
        """Move a piece while a scene is being laid out. Once time runs, only forces move pieces."""
        body = self.bodies[name]
        self._boxes.moved(name)
        bullet.resetBasePositionAndOrientation(body.number, *body.hulls.to_engine(pose), self.client)

    def tick(self, before_step: Callable[[], None] | None = None) -> None:
        """Advance by one tick. `before_step` may `push` pieces."""
        self._start()
        awake = self.awake
        states: States = {name: self._state(name) for name in awake}
        pairs = contact_pairs(self._contact_points(), self._names)
        speeds = {name: _speed(self.bodies[name], states[name].velocity, states[name].spin) for name in awake}
        self._substeps = self._substeps or Substeps(self.bodies, self.surroundings.gravity_mm_s2)
        needed = self._substeps.fineness(self._boxes, pairs, speeds, pushed=before_step is not None)
        steps = self.steps_per_tick = k.STEPS_PER_TICK * max(self._fineness, needed)
        step_s = 1 / (k.TICKS_PER_S * steps)
        for name, spin in resisted_spins(self.bodies, states, pairs, self.surroundings.rolling_resistance).items():
            bullet.resetBaseVelocity(self.bodies[name].number, angularVelocity=spin, physicsClientId=self.client)
        remade = self._choose_models(pairs, states, pushed=before_step is not None)
        if self._friction.steered:
            before_step = partial(self._steer, before_step)
        is_still = max(speeds.values(), default=0.0) < k.SLIDE_MM_S
        if self._has_woken or (remade and is_still and not self._fresh):
            self._let_go_again(awake, step_s)
        elif self._fresh:
            steps -= self._let_go(step_s, before_step)
        elif remade:
            steps -= self._stepper.bed_in(step_s, before_step)
        self._stepper.run(steps, step_s, before_step)
        self._boxes.reset()

    def fly(self, steps: int, before_step: Callable[[], None]) -> None:
        """Advance by one tick in so many steps. Where nothing touches anything, a few are as good as many."""
        self._stepper.run(steps, 1 / (k.TICKS_PER_S * steps), before_step)

    def _start(self) -> None:
        """The pieces take up their loads before time starts."""
        if not self.step_s:
            self._let_go(1 / k.STEPS_PER_S)

    def _let_go(self, step_s: float, before_step: Callable[[], None] | None = None) -> int:
        """Let fresh pieces sink into their contacts with no momentum, which is dynamic relaxation.

        They go a few hundredths of a millimetre at most. A drop of a tenth of that would bring down a thin arch.
        """
        numbers = [body.number for name, body in self.bodies.items() if name in self._fresh and not body.fixed]
        self._fresh.clear()

        def stop() -> None:
            if before_step:
                before_step()
            for number in numbers:
                bullet.resetBaseVelocity(number, STILL, STILL, self.client)

        steps = self._stepper.bed_in(step_s, stop, k.LETTING_GO_ROUNDS)
        for number in numbers:
            bullet.resetBaseVelocity(number, STILL, STILL, self.client)
        return steps

    def _let_go_again(self, names: Sequence[str], step_s: float) -> None:
        """The pieces take up their loads between two ticks, and then go on as they were. No push or knock is lost."""
        self._has_woken = False
        motions = [bullet.getBaseVelocity(self.bodies[name].number, self.client) for name in names]
        self._fresh.update(names)
        self._let_go(step_s)
        for name, motion in zip(names, motions, strict=True):
            bullet.resetBaseVelocity(self.bodies[name].number, *motion, self.client)

    def _steer(self, then: Callable[[], None] | None) -> None:
        for slider, support in self._friction.steered:
            under = self._maker.clipped_floor if support is None else self.bodies[support].number
            if self.bodies[slider].model is ContactModel.CLIPPED and under is not None:
                steer(self.client, self.bodies[slider], under, self.step_s)
        if then:
            then()

    def _state(self, name: str) -> BodyState:
        (x, y, z), turn = bullet.getBasePositionAndOrientation(self.bodies[name].number, self.client)
        return BodyState((x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT), turn, *self.velocity(name))

    def _choose_models(self, pairs: Sequence[ContactPair], states: States, *, pushed: bool) -> bool:
        """Says whether any body had to be made anew."""
        chosen = self._friction.choose_models(pairs, states, self._ahead_of, pushed=pushed)
        models = {name: chosen.get(name, ContactModel.USUAL) for name in self.bodies if name not in self._asleep}
        changed = [name for name, model in models.items() if model is not self.bodies[name].model]
        for name in changed:
            self._remake(name, models[name])
        for name, load_g in self._friction.slider_loads_g.items():
            self._maker.soften(self.bodies[name], load_g)
        return bool(changed)

    def _ahead_of(self, slider: str) -> Iterator[str]:
        """The scenery, and the lower pieces, that a slider could reach in the next tick."""
        box = self.box(slider)
        for name in self.near(box, 2 * self.speed(slider) / k.TICKS_PER_S):
            if self.bodies[name].fixed or self.box(name)[0][2] < box[0][2] - k.RESTS_ON_MM:
                yield name

    def _remake(self, name: str, model: ContactModel) -> None:
        """The engine cannot change a body's model, so another takes its exact place and velocity."""
        body = self.bodies[name]
        place = bullet.getBasePositionAndOrientation(body.number, self.client)
        motion = bullet.getBaseVelocity(body.number, self.client)
        bullet.removeBody(body.number, self.client)
        del self._names[body.number]
        body.model = model
        self._maker.create(body, *place)
        self._names[body.number] = name
        bullet.resetBaseVelocity(body.number, *motion, self.client)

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
        return self._boxes.box(name)

    def near(self, box: Box, within_mm: float = 0.0) -> list[str]:
        """The pieces whose boxes are so near to this one."""
        return self._boxes.near(box, within_mm)

    def velocity(self, name: str) -> tuple[Vec, Vec]:
        """Of the centre of mass in mm/s, and about it in rad/s."""
        (x, y, z), spin = bullet.getBaseVelocity(self.bodies[name].number, self.client)
        return (x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT), spin

    def push(self, name: str, force: Vec, torque: Vec) -> None:
        """For the next step only: g·mm/s² through the centre of mass, and g·mm²/s².

        The torque is given as a change of spin. Bullet leaves an applied torque out of its friction (see
        `setupFrictionConstraint`), so a piece that was pushed off its centre would walk backwards.
        """
        body = self.bodies[name]
        client = self.client
        centre, turn = bullet.getBasePositionAndOrientation(body.number, client)
        bullet.applyExternalForce(body.number, -1, [f / MM_PER_UNIT for f in force], centre, bullet.WORLD_FRAME, client)
        if any(torque):
            step_s = self._stepper.step_s
            x, y, z = bullet.getBaseVelocity(body.number, client)[1]
            p, q, r = body.spin_from(torque, turn)
            spin = (x + p * step_s, y + q * step_s, z + r * step_s)
            bullet.resetBaseVelocity(body.number, angularVelocity=spin, physicsClientId=client)

    def contacts(self) -> list[Contact]:
        """The last step's loaded contacts, once for each piece in them."""
        asleep = [contact for contacts in self._asleep.values() for contact in contacts]
        return asleep + loaded_contacts(self._contact_points(), self._names)

    def _contact_points(self) -> Sequence[EnginePoint]:
        """The engine also keeps the last points of pieces that are asleep, which are left out."""
        points: Sequence[EnginePoint] = bullet.getContactPoints(physicsClientId=self.client)
        if not self._asleep:
            return points
        awake = {self.bodies[name].number for name in self.awake}
        return [point for point in points if point[1] in awake or point[2] in awake]

    def gaps(self, name: str, pose: Pose, other: str, within_mm: float) -> list[Clearance]:
        """What the gaps to `other` would be with the piece at `pose`, one for each pair of parts. Nothing moves."""
        body = self.bodies[name]
        centre, turn = body.hulls.to_engine(pose)
        points = bullet.getClosestPoints(
            bodyA=-1,
            bodyB=self.bodies[other].number,
            distance=within_mm / MM_PER_UNIT,
            collisionShapeA=self._maker.shape(body),
            collisionShapePositionA=centre,
            collisionShapeOrientationA=turn,
            physicsClientId=self.client,
        )
        return [Clearance(other, point[8] * MM_PER_UNIT, point[7]) for point in points]
