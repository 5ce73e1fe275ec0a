"""A live act: one seat's ring, clock, cues and handicap. People and bots perform in the same one."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Self, assert_never

from tada.models.base.text import say
from tada.models.geometry.ray import Ray
from tada.sim.circus.box.box import Box
from tada.sim.circus.game.performance import MAX_DEEDS, perform
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.live import film, pick_ups
from tada.sim.circus.live.act_state import ActState, State
from tada.sim.circus.live.checkpoint import Checkpoint
from tada.sim.circus.live.commands import ActCommand, Answer, DareTilt, PutBack, TaDa, TakeFromTray
from tada.sim.circus.live.dare import BOWING_S, LiveDare
from tada.sim.circus.live.running_score import RunningScore
from tada.sim.circus.live.waiting import is_empty, waiting_backstage
from tada.sim.circus.scoring.cue_sheet import Deed, Doing
from tada.sim.circus.scoring.dare import Dare
from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.physics.settle import final_reading
from tada.sim.ring.backstage import backstage
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c
from tada.sim.state.layout import Layout
from tada.sim.state.snapshot import Impact
from tada.sim.turns import Action, IllegalAction

TREMOR_MM = 2.2  # of the shaky hand
_DEEDS_TO_END = 6  # room that is kept in the log, so that an act can always be ended
_TICKS_PER_FRAME = TICKS_PER_S // film.FRAMES_PER_S


class LiveAct:
    """Call `begin`, then `tick` until it is "done", and then `hand_in`. Nothing else makes a `perform` action."""

    def __init__(self, box: Box, view: CircusView, limit_s: float | None, resumed: Checkpoint | None = None) -> None:
        """The act of the seat whose view this is."""
        if view.seat is None or view.phase != "perform":
            raise IllegalAction(say("this seat has nothing to perform now"))
        self._view = view
        self.seat = view.seat
        self.limit_s = limit_s
        player = view.players[self.seat]
        self.handicap = box.challenges[player.challenge].handicap if player.challenge else None
        self.homes = backstage(player.kinds(box)).pieces
        start = resumed or Checkpoint(Layout(self.homes))
        self.state: State = "curtain"
        self.ring = Ring(replace(start.layout, surroundings=box.surroundings))
        self.log = view.cue_sheet(box, self.seat, start.log)
        self.camera = film.Camera(self.homes, start.frames)
        self.ticks = 0  # since the curtain rose, or rose again
        self._began_s = start.time_s
        if start.ended and start.frames:  # its film has run on past its clock
            self._began_s = max(start.time_s, start.frames[-1].time_s)
        self._live_dare: LiveDare | None = None
        self._before_dare = start if start.dare else None  # what is saved from the moment that a dare is answered
        self._ended_s = start.time_s if start.ended else None
        self._filmed_tick = -1  # of the ring
        self._filmed_changes = -1
        self._score = RunningScore(box, view, self.seat, self.ring, self.camera.gauges)
        self._picked_up = pick_ups.PickUp((0, 0, 0), is_from_the_act=False)  # the latest
        self._kinds = player.kinds(box)
        self._fetch_strays()
        self._film()

    def close(self) -> None:
        self.ring.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def running_s(self) -> float:
        """The time since the music began. It runs on after the act has ended, while the ring settles."""
        return self._began_s + self.ticks / TICKS_PER_S

    @property
    def time_s(self) -> float:
        """The seat's clock."""
        return self.running_s if self._ended_s is None else self._ended_s

    @property
    def spent(self) -> tuple[str, ...]:
        """The pieces that may not be picked up again."""
        return tuple(self.log.pick_ups()) if self.handicap == "no_second_grab" else ()

    @property
    def dare(self) -> Dare | None:
        return self._live_dare.dare if self._live_dare else None

    def begin(self) -> None:
        self.state = "building" if self._ended_s is None else "letting go"

    def send(self, command: ActCommand) -> None:
        """What comes after the end does nothing. What the handicap forbids raises `IllegalAction`."""
        if isinstance(command, DareTilt):
            self._answer_dare(command.tilt_deg)
            return
        if self.state != "building":
            return
        match command:
            case c.Grab():
                self._grab(command)
            case TakeFromTray(name):
                self._take_from_tray(name)
            case c.Release() | c.SetDown():
                self._let_go(command)
            case PutBack():
                self._put_back()
            case Answer(gesture):
                self._check_room_in_log()
                self._record(gesture)
            case TaDa():
                self._let_go(c.SetDown())
                self._end(self.time_s)
                self._record("ta_da")
            case c.Point(ray) | c.Depth(_, ray) if ray and self.handicap == "mirrored":
                (x, y, z), (dx, dy, dz) = ray
                self.ring.send(replace(command, ray=Ray((-x, y, z), (-dx, dy, dz))))
            case c.Point() | c.Depth() | c.Aim() | c.Lift() | c.Turn() | c.Orient():
                self.ring.send(command)
            case _:
                assert_never(command)

    def _may_grab(self, name: str) -> bool:
        if name in self.spent:
            raise IllegalAction(say("That piece has had its one pick-up."))
        self._check_room_in_log()
        return name in self.ring.world.bodies

    def _grab(self, command: c.Grab) -> None:
        if self._may_grab(command.name):
            self._let_go(c.Release())
            self._picked_up = pick_ups.pick_up(self.ring, command.name)
            self._record("grab", command.name)
            self.ring.send(command)

    def _take_from_tray(self, name: str) -> None:
        if name == self.ring.held or not self._may_grab(name) or not pick_ups.is_backstage(self.ring, name):
            return
        if self._picked_up.is_from_the_act:
            self._let_go(c.SetDown())
        else:
            self._put_back()
        self.ring.send(c.Take(name))
        self._fetch_strays()
        self._grab(c.Grab(name, self.ring.world.pose(name).point(self._kinds[name].centre_of_mass_mm)))

    def _put_back(self) -> None:
        if held := self.ring.held:
            self._let_go(c.Take(held))
            self.log.log += self._put_back_deeds(held)
            self._fetch_strays()

    def _let_go(self, how: c.Release | c.SetDown | c.Take) -> None:
        if self.ring.held:
            self._record("release", self.ring.held)
            self.ring.send(how)

    def _put_back_deeds(self, name: str) -> list[Deed]:
        """A piece that goes back without having been set down in the ring keeps its single pick-up."""
        return [Deed(self.time_s, "put_back", name)] if self.handicap == "no_second_grab" else []

    def _check_room_in_log(self) -> None:
        if len(self.log.log) > MAX_DEEDS - _DEEDS_TO_END:
            raise IllegalAction(say("an act can have at most {limit:,} moves; call Ta-da!", limit=MAX_DEEDS))

    def _record(self, did: Doing, piece: str | None = None) -> None:
        self.log.record(self.time_s, did, piece)

    def _end(self, time_s: float) -> None:
        """A piece that was only lifted is set down again. Any other in the hand goes without touching anything."""
        self.state = "letting go"
        self._ended_s = time_s
        if pick_ups.is_only_lifted(self.ring, self._picked_up):
            self._let_go(c.SetDown())
        else:
            self._put_back()

    def _offer_dare(self) -> None:
        """Only with that house rule, and if Ta-da! was called in time. A resumed act runs its chosen dare again."""
        if not self._view.dare or self.time_s == self.limit_s:
            self.state = "done"
            return
        if self.running_s < self.time_s + BOWING_S:
            return
        self._live_dare = LiveDare(self.ring, self.running_s, timed=self._view.timed)
        if self._before_dare and self._before_dare.dare:
            self._answer_dare(self._before_dare.dare.tilt_deg)

    def _answer_dare(self, tilt_deg: int) -> None:
        if self._live_dare and self._live_dare.state == "choosing":
            before = self.checkpoint()
            self._live_dare.choose(tilt_deg, self.running_s)
            self._before_dare = before._replace(dare=self.dare)

    def _fetch_strays(self) -> None:
        """A piece that is not on the table returns backstage, unless the act has ended."""
        if self._ended_s is not None:
            return
        for name, home in self.homes.items():
            if name not in self.ring.world.bodies:
                self.ring.send(c.Bring(name, home.kind, home.pose))

    def tick(self, *, clock: bool = True) -> None:
        """Without the `clock`, the ring only finishes setting down what has been let go."""
        if clock:
            self.ticks += 1
        if self.handicap == "shaky_hand":
            t = self.time_s
            self.ring.tremor_mm = TREMOR_MM * (0.6 * math.sin(7.3 * t) + 0.4 * math.sin(11.9 * t + 1))
        self.ring.tick()
        if self.handicap == "no_second_grab" and self.state == "building":
            for name in self.ring.news(since=self.ring.ticks - 1).set_down:
                if pick_ups.is_backstage(self.ring, name):
                    self.log.log += self._put_back_deeds(name)
        self._fetch_strays()
        if self.state == "building" and self.limit_s is not None and self.time_s >= self.limit_s - 1e-6:
            self._end(self.limit_s)
        if self.state == "letting go" and self.ring.settled:
            self._offer_dare()
        if self._live_dare and self.state != "done":
            self._live_dare.tick(self.running_s)
            self.state = self._live_dare.state
        if self.state == "done" or not clock or self.ticks % _TICKS_PER_FRAME == 0:
            self._film()

    def give_back(self, seconds: float) -> None:
        """Put the clock back, though not to before the player's latest deed, nor to before the curtain rose."""
        if self.state == "building":
            since_deed_s = self.time_s - (self.log.log[-1].time_s if self.log.log else 0.0)
            self.ticks -= min(self.ticks, math.floor(min(seconds, since_deed_s) * TICKS_PER_S))
            self.camera.turn_back(self.running_s)

    def _film(self) -> None:
        ring = self.ring
        frames = self.camera.frames
        if ring.changes != self._filmed_changes or self._score.gauges != self.camera.gauges:
            time_s = max(self.running_s, frames[-1].time_s if frames else 0.0)
            self.camera.film(time_s, ring.snapshot(self._filmed_tick, landing=False), self._score.gauges)
        self._filmed_tick = ring.ticks
        self._filmed_changes = ring.changes

    def checkpoint(self) -> Checkpoint:
        """The act as it stands. A piece that is in the hand is treated as at the end of the music."""
        if self._before_dare:
            return self._before_dare
        pieces = dict(self.ring.layout().pieces)
        log = list(self.log.log)
        held = self.ring.held
        if held and not pick_ups.is_only_lifted(self.ring, self._picked_up):
            del pieces[held]
            log += [Deed(self.time_s, "release", held), *self._put_back_deeds(held)]
        ended = self._ended_s is not None
        return Checkpoint(Layout(pieces), tuple(log), self.time_s, ended, tuple(self.camera.frames))

    def hand_in(self) -> Action:
        if self.state != "done":
            raise IllegalAction(say("the act has not come to rest yet"))
        return perform(final_reading(self.ring.layout()), self.log.log, self.camera.rows.pack(), self.dare)

    def impacts(self, since: int) -> tuple[Impact, ...]:
        """Those after a tick of the ring."""
        return self.ring.news(since).impacts

    def act_state(self) -> ActState:
        """The act is judged only while it is looked at, and its film has the gauges only then."""
        log = self.log
        now_s = self.time_s
        self._score.update(log, now_s, self.dare)
        snapshot = self.ring.snapshot(self.ring.ticks, landing=self.handicap != "no_ghost")
        waiting = waiting_backstage(self._kinds, snapshot.poses, snapshot.held, self._score.structure)
        return ActState(
            state=self.state,
            time_s=now_s,
            limit_s=self.limit_s,
            poses=snapshot.poses,
            held=snapshot.held,
            deed=log.latest_gesture(now_s),
            handicap=self.handicap,
            gestures=log.gestures,
            cue=log.current(now_s),
            cues=log.statuses(now_s),
            too_early=log.too_early(now_s),
            lost=log.lost(now_s),
            dare=self._live_dare.shown(self.running_s) if self._live_dare else None,
            landing=snapshot.landing,
            spent=self.spent,
            backstage=waiting,
            is_empty=is_empty(snapshot.poses, snapshot.held, waiting),
            is_read=self._score.is_read,
            sheet=self._score.sheet,
            lines=self._score.lines,
            **self._score.gauges._asdict(),
        )
