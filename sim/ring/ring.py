"""A live ring: a world of its own and a hand, driven by commands and read by snapshots."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from typing import Self, assert_never

from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Pose, Quat, Vec, about, compose
from tada.models.geometry.ray import Ray
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.initial_motion import last_tick, launch, pushing
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.rest_monitor import RestMonitor
from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.ring.aiming import Aiming, GentleAiming
from tada.sim.ring.free import FreeAiming, FreeHand
from tada.sim.ring.gentle import GentleHand
from tada.sim.ring.hand import Hand
from tada.sim.ring.news import RingNews
from tada.sim.ring.obstacles import Obstacles
from tada.sim.ring.sleepers import Sleepers
from tada.sim.state import commands as c
from tada.sim.state.hands import HandStyle
from tada.sim.state.layout import InitialMotion, Layout, Placed
from tada.sim.state.reading import Contact, Reading
from tada.sim.state.snapshot import Snapshot

_REACH_MM = k.TABLE_RADIUS_MM - h.EDGE_MM


class Ring:
    """A ring at rest costs nothing. Physics takes fixed ticks, whatever the frame rate."""

    def __init__(self, layout: Layout | None = None, style: HandStyle = "gentle") -> None:
        self.style = style  # of the hand that picks up the next piece
        self.hand: Hand | None = None  # the one that commands steer
        self.ticks = 0
        self.steps = 0  # for each piece that is awake, which measures the work done
        self._hands: dict[str, Hand] = {}  # a released piece is still being set down while the next is picked up
        self._air: World | None = None
        self._planned = (-2, -1)  # the tick of the latest plan, and the count of changes after it
        self.changes = 0  # it rises whenever anything may have moved
        self.tremor_mm = 0.0  # how far along x a shaking hand is from its aim just now
        self._aim = c.Aim(0, 0)
        self._aiming: Aiming | None = None
        self._ray: Ray | None = None  # the latest, if it has not been followed yet
        layout = layout or Layout({})
        self.tilt_deg = layout.tilt_deg
        self.world = world_of(layout)
        self._sleepers = Sleepers(self.world, layout)
        self._monitor = RestMonitor(self.world)
        self._obstacles = Obstacles(self.world)
        self._news = RingNews(self.world)
        self._disturbed_at = 0
        motion = layout.motion or InitialMotion()
        self._pushes = motion.pushes
        self._pushed_ticks = last_tick(motion)
        self._sleepers.wake(motion.pieces)
        launch(self.world, motion)

    def close(self) -> None:
        self.world.close()
        if self._air:
            self._air.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def held(self) -> str | None:
        return self.hand.name if self.hand else None

    @property
    def hands_off(self) -> bool:
        """Whether no piece is being carried or set down."""
        return not self._hands

    @property
    def still_s(self) -> float:
        """For how long all but the carried piece has been still."""
        return self._monitor.still_ticks / k.TICKS_PER_S if len(self._hands) == bool(self.hand) else 0.0

    @property
    def at_rest(self) -> bool:
        return self.hands_off and self._monitor.at_rest

    @property
    def settled(self) -> bool:
        """At rest, or left alone for as long as the judge waits."""
        return self.at_rest or (self.hands_off and self.ticks - self._disturbed_at >= k.LIMIT_TICKS)

    def kind(self, name: str) -> Kind:
        return self.world.bodies[name].kind

    def layout(self) -> Layout:
        """Every piece where it is, or where it will land if it is in the hand."""
        poses = self.world.poses() | {name: hand.landing().pose for name, hand in self._hands.items()}
        pieces = {name: Placed(body.kind, poses[name], body.fixed) for name, body in self.world.bodies.items()}
        return Layout(pieces, self.tilt_deg, self.world.surroundings)

    def reading(self) -> Reading:
        """Of the pieces on the table, less the one being carried."""
        return {name: piece for name, piece in self._monitor.reading(held=self.held).items() if not piece.off_table}

    def contacts(self) -> list[Contact]:
        return self._monitor.samples[-1] if self._monitor.samples else []

    def send(self, command: c.HandCommand | c.StageCommand) -> None:
        """A command for a piece that is not there, or for an empty hand, does nothing."""
        if not isinstance(command, c.Point):
            self._follow()
            self.changes += 1
        hand = self.hand
        match command:
            case c.Bring(name, kind, pose):
                self._bring(name, kind, pose)
            case c.Take(name):
                self._take(name)
            case c.Tilt(degrees):
                self._tilt(degrees)
            case c.Grab(name, at):
                self._grab(name, at)
            case c.Point(ray):
                self._ray = ray  # only the last of a tick's is worked out
            case _ if hand is None:
                pass
            case c.Depth(on, depth_ray):
                if self._aiming:
                    self._aiming.set_depth(on, depth_ray)
            case c.Aim():
                self._aim = command
            case c.Lift(by_mm):
                hand.lift_mm = min(h.LIFT_RANGE_MM[1], max(h.LIFT_RANGE_MM[0], hand.lift_mm + by_mm))
            case c.Turn(axis, degrees):
                hand.turn = _normalised(compose(about(axis, degrees), hand.turn))
            case c.Orient(turn):
                hand.turn = _normalised(turn)
            case c.Release() | c.SetDown():
                hand.release(set_down=isinstance(command, c.SetDown))
                self.hand = None
                self._disturbed_at = self.ticks
            case _:
                assert_never(command)

    def _bring(self, name: str, kind: Kind, pose: Pose) -> None:
        if name in self.world.bodies:
            return
        self.world.add(name, kind, pose)
        while placing.deepest_overlap(self.world, name).mm > k.PARTED_MM:
            pose = pose.shifted(z=h.HOVER_MM)
            self.world.put(name, pose)
        self._sleepers.wake([name])
        self._disturb()

    def _take(self, name: str) -> None:
        if name in self.world.bodies:
            self._sleepers.wake([name])
            self._forget(name)
            self.world.remove(name)
            self._disturb()

    def _grab(self, name: str, at: Vec | None) -> None:
        if name not in self.world.bodies or self.world.bodies[name].fixed:
            return
        self.send(c.Release())
        free = self.style == "free"
        piece = Placed(self.kind(name), self.world.pose(name))
        self._sleepers.wake([name])
        self._hands.pop(name, None)
        self.hand = self._hands[name] = FreeHand(self.world, name, at) if free else GentleHand(self.world, name)
        self._aiming = (FreeAiming if free else GentleAiming)(piece, at) if at else None
        self._aim = self._aiming.aim if self._aiming else c.Aim(*self.hand.aim, self.hand.pointing_mm)
        self._disturb()

    def _follow(self) -> None:
        """Give the hand its aim."""
        hand = self.hand
        ray = self._ray
        self._ray = None
        if hand is None:
            return
        if ray and self._aiming:
            poses = self._monitor.poses
            others = {name: Placed(self.kind(name), poses[name]) for name in self.world.bodies if name != hand.name}
            with suppress(BadInput):  # the ray runs all but parallel to the plane that it should meet
                self._aim = self._aiming.follow(
                    ray, others, lambda: hand.route(self._obstacles.boxes(poses, {hand.name}))
                )
        x = self._aim.x + self.tremor_mm
        y = self._aim.y
        inward = min(1.0, _REACH_MM / (math.hypot(x, y) or 1))
        hand.aim = (x * inward, y * inward)
        hand.pointing_mm = self._aim.pointing_mm

    def _tilt(self, degrees: tuple[float, float]) -> None:
        self.tilt_deg = degrees
        self._sleepers.wake(self.world.bodies)
        self.world.tilt(degrees)
        self._disturb()

    def _disturb(self) -> None:
        self._monitor.disturb()
        self._disturbed_at = self.ticks

    def _forget(self, name: str) -> None:
        self._hands.pop(name, None)
        if self.held == name:
            self.hand = None

    def tick(self) -> None:
        self.ticks += 1
        if self.at_rest:
            return
        hands = list(self._hands.values())
        unprompted = self._ray is None and self._planned == (self.ticks - 1, self.changes)
        self.changes += 1
        only_a_hand_moves = len(hands) == 1 and self._monitor.at_rest
        if not (unprompted and only_a_hand_moves and hands[0].may_coast):
            self._follow()
            for hand in hands:
                self._plan(hand)
            self._planned = (self.ticks, self.changes)
        if only_a_hand_moves and hands[0].flying:
            self._fly(hands[0])
        else:
            self._step(hands)

    def _step(self, hands: list[Hand]) -> None:
        scene_push = pushing(self.world, self._pushes, self._monitor.ticks)

        def push() -> None:
            for hand in hands:
                hand.push(self.world)
            if scene_push:
                scene_push()

        clear = [hand.name for hand in hands if hand.flying]
        pushed = [hand.name for hand in hands if not hand.flying]
        if scene_push:
            pushed += [push.piece for push in self._pushes if push.piece in self.world.bodies]
        self._sleepers.update(self._monitor.poses, pushed, clear)
        self.world.refine(self._sleepers.fineness(self._monitor.poses))
        self.world.tick(push if hands or scene_push else None)
        self.steps += self.world.steps_per_tick * len(self.world.awake)
        self._monitor.observe(held=self.held)
        if self._monitor.ticks <= self._pushed_ticks:  # nothing is at rest while a push is still to come
            self._disturb()
        self._news.listen(self.ticks, self._hands)
        for name in list(self._monitor.fallen):
            del self._monitor.fallen[name]
            self._forget(name)
            self._news.fell_off(self.ticks, name)

    def _plan(self, hand: Hand) -> None:
        riders = self._riders(hand.name)
        hand.loaded = bool(riders)
        # A piece picked up later gives way to this one. If each gave way to the other, they would climb for ever.
        order = list(self._hands)
        ignored = riders.union(order[order.index(hand.name) :])
        before = hand.phase
        hand.plan(self._obstacles.boxes(self._monitor.poses, ignored), self.world.velocity(hand.name)[0])
        if hand.phase == "letting go" and before != "letting go":
            self._news.set_down(self.ticks, hand.name)
        elif hand.phase == "done":
            del self._hands[hand.name]
            self._disturb()

    def _riders(self, name: str) -> set[str]:
        """The pieces that would go up with this one, and so are no obstacle to it."""
        if not any(contact.by == name for contact in self.contacts()):
            return set()
        links = {(contact.by, contact.on) for contact in self.contacts() if contact.normal[2] > 0.3}
        found = {name}
        while fresh := {on for by, on in links if by in found} - found:
            found |= fresh
        return found - {name}

    def _fly(self, hand: Hand) -> None:
        """All else is still and out of reach, so the carried piece is stepped in an empty world of its own."""
        self._air = self._air or World()
        air = self._air
        if [(name, body.kind) for name, body in air.bodies.items()] != [(hand.name, hand.kind)]:
            for name in list(air.bodies):
                air.remove(name)
            air.add(hand.name, hand.kind, self.world.pose(hand.name))
        air.tilt(self.tilt_deg)
        air.copy_motion(hand.name, self.world)
        air.fly(h.FLYING_STEPS, lambda: hand.push(air))
        self.world.copy_motion(hand.name, air)
        self.steps += h.FLYING_STEPS

    def news(self, since: int) -> Snapshot:
        """A snapshot of nothing but what has happened after the tick `since`."""
        return self._news.between(since, self.ticks)

    def snapshot(self, since: int = 0, *, landing: bool = True) -> Snapshot:
        """How things stand, and what has happened after the tick `since`. Taking one changes nothing."""
        ghost = self.hand.landing() if self.hand and landing else None
        # Only a piece in a hand can have moved since the monitor last looked.
        poses = self._monitor.poses | {name: self.world.pose(name) for name in self._hands}
        return replace(self.news(since), poses=poses, held=self.held, landing=ghost, at_rest=self.at_rest)


def _normalised(turn: Quat) -> Quat:
    x, y, z, w = (part / math.hypot(*turn) for part in turn)
    return x, y, z, w
