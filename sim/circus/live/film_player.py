"""An act that is shown from its film: a bot's, an earlier player's, or one from a save."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Pose
from tada.sim.circus.box.box import Box
from tada.sim.circus.game.performance import Performance, read_performance
from tada.sim.circus.game.view import CircusView, Result
from tada.sim.circus.live import film
from tada.sim.circus.live.act_state import ActState, State
from tada.sim.circus.live.checkpoint import Checkpoint
from tada.sim.circus.live.collapse import ActCollapse, collapses
from tada.sim.circus.live.dare import dare_begins_s, dare_ends_s, dare_state
from tada.sim.circus.live.waiting import is_empty, waiting_backstage
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.cue_sheet import Deed
from tada.sim.circus.scoring.dare import Dare
from tada.sim.circus.scoring.structure import Structure
from tada.sim.ring.backstage import backstage
from tada.sim.state.layout import Layout, Placed
from tada.sim.state.snapshot import Impact
from tada.sim.turns import Action

FILM_DAMAGED = say("The recording of an act is damaged, so it cannot be shown as it was built. No score has changed.")
_ROUNDING_S = 1e-3
_STILL_S = 0.25  # a ring in which nothing moves for this long is at rest
_PIECE_S = 0.35  # between the pieces of an act that was never filmed
_THINKING_S = 1.5  # a hand that has been empty for this long is waiting for an idea
_HEARD_S = 0.1  # an impact that was passed over longer ago than this makes no sound


class FilmPlayer:
    """Frames may still be arriving while it plays. `finish` says that they have all come."""

    def __init__(self, box: Box, view: CircusView, seat: int, limit_s: float | None) -> None:
        self._box = box
        self._view = view
        self._seat = seat
        self._limit_s = limit_s
        self._owned = view.players[seat].kinds(box)
        self._log = view.cue_sheet(box, seat)
        self._frames: list[film.FilmFrame] = []
        self._scores: list[tuple[float, ScoreSheet]] = []
        self.known_s = 0.0  # how far its frames have come
        self.handed_in: tuple[Action, float] | None = None
        self.is_damaged = False  # whether the action's own film could not be read
        self._is_filmed = True
        self._held_at_s = 0.0  # what was done before this time was not the bot's doing
        self._dare: Dare | None = None
        self._structure = Structure({})  # as the act was handed in
        self.rewind()

    def _poses_backstage(self) -> dict[str, Pose]:
        return {name: home.pose for name, home in backstage(self._owned).pieces.items()}

    def rewind(self) -> None:
        self.poses = self._poses_backstage()
        self._shown = 0
        self.time_s = 0.0
        self._gauges = film.Gauges()

    def hold_at(self, time_s: float, poses: Mapping[str, Pose]) -> None:
        """Show this picture, at this time, until the frames have come that far."""
        self._held_at_s = time_s
        self.time_s = time_s
        self.poses = dict(poses)

    @property
    def has_caught_up(self) -> bool:
        return self.handed_in is not None or (bool(self._frames) and self.known_s >= self.time_s)

    @property
    def _ended_s(self) -> float:
        """When the act ends, as far as is known yet."""
        if self.handed_in:
            return self.handed_in[1]
        return next((deed.time_s for deed in self._log.log[-2:] if deed.did == "ta_da"), self._limit_s or math.inf)

    @property
    def clock_s(self) -> float:
        """The seat's clock, which stops when the act ends."""
        return min(self.time_s, self._ended_s)

    def checkpoint(self) -> Checkpoint:
        """For a person to go on from. If a piece is being moved, the ring is as it was before that was picked up."""
        now_s = self.clock_s
        until_s = now_s
        is_moving = any(frame.poses and abs(frame.time_s - now_s) <= _STILL_S for frame in self._frames[1:])
        grabs_s = [deed.time_s for deed in self._log.log if deed.did == "grab" and deed.time_s <= now_s]
        ended = self.handed_in is not None and now_s >= self.handed_in[1]
        if ended:
            until_s = dare_begins_s(self._dare)
        elif grabs_s and (self._log.held(now_s) or is_moving) and grabs_s[-1] > self._held_at_s:
            until_s = grabs_s[-1] - 2 * _ROUNDING_S
        frames = tuple(frame for frame in self._frames if frame.time_s <= until_s + _ROUNDING_S)
        poses = self._poses_backstage()
        for frame in frames:
            film.show(frame, poses)
        layout = Layout({name: Placed(self._owned[name], pose) for name, pose in poses.items()})
        log = tuple(deed for deed in self._log.log if deed.time_s <= until_s)
        dare = self._dare if ended and self._state != "letting go" else None
        return Checkpoint(layout, log, now_s, ended, frames, dare=dare)

    def add(
        self,
        until_s: float,
        frames: Iterable[film.FilmFrame],
        deeds: Iterable[Deed],
        sheet: ScoreSheet | None = None,
        dare: Dare | None = None,
    ) -> None:
        self._dare = dare
        self._frames += frames
        self._log.log += deeds
        if sheet:
            self._scores.append((until_s, sheet))
        self.known_s = until_s

    def take_over(self, camera: film.Camera) -> None:
        """Be the film of a live act, at its latest frame. It takes no longer for a long one."""
        self._frames = camera.frames
        self._shown = len(camera.frames)
        self.poses = dict(camera.shown)
        self._gauges = camera.gauges

    def finish(self, action: Action, at_s: float) -> None:
        """If no frames have come, they are the action's own. An action that breaks the rules raises `BadInput`."""
        performance = read_performance(action, self._owned, at_s, called=at_s != self._limit_s)
        self._take_result(action, self._view.result(self._box, self._seat, performance))

    def recall(self, action: Action, result: Result, act: int) -> None:
        """Be the film of an act that has been scored, when the seat may have owned fewer pieces than now."""
        player = self._view.players[self._seat]
        since = sum(len(self._box.tiles[tile].pieces) for tile in player.tiles[2 * act :])
        self._owned = dict(list(self._owned.items())[: len(self._owned) - since])
        self.rewind()
        self._take_result(action, result)

    def _take_result(self, action: Action, result: Result) -> None:
        performance = result.performance
        at_s = performance.time_s
        self._log.log = list(performance.log)
        self._structure = performance.structure
        if not self._frames and action.get("film"):
            try:
                self._frames = film.unpack(action["film"], self._owned)
            except BadInput:
                self.is_damaged = True
        self._is_filmed = bool(self._frames)
        self._frames = self._frames or list(self._made_up_frames(performance))
        self.known_s = max(self.known_s, at_s if action.get("film") else 0.0, self._frames[-1].time_s)
        self._dare = performance.dare if self._is_filmed else None
        self.known_s = max(self.known_s, dare_ends_s(self._dare))
        self._scores.append((self.known_s, result.sheet))
        self.handed_in = (action, at_s)

    def _made_up_frames(self, performance: Performance) -> Iterator[film.FilmFrame]:
        """For an act that has no film: its pieces appear one by one, lowest first."""
        yield film.FilmFrame(0.0, {}, tuple(self._owned), (), film.Gauges(0, Structure(performance.reading).height_mm))
        for number, (name, piece) in enumerate(sorted(performance.reading.items(), key=lambda item: item[1].top_mm), 1):
            yield film.FilmFrame(
                number * _PIECE_S, {name: piece.pose}, (), (Impact(name, 40, self._owned[name].mass_g),)
            )

    @property
    def moments_s(self) -> list[float]:
        """The times at which anything changes."""
        return [frame.time_s for frame in self._frames]

    def collapses(self) -> Iterator[ActCollapse]:
        return collapses(self._frames, self._log, self._owned)

    @property
    def reach_s(self) -> float:
        """The time up to which it can be played without waiting for frames."""
        return math.inf if self.handed_in else self.known_s

    @property
    def is_done(self) -> bool:
        return self.handed_in is not None and self.time_s >= self.known_s

    def play(self, until_s: float) -> list[Impact]:
        """Move on to a time, or as far as the frames have come."""
        if not self.has_caught_up:
            return []
        self.time_s = max(self.time_s, min(until_s, self.known_s))
        impacts: list[Impact] = []
        while self._shown < len(self._frames) and (frame := self._frames[self._shown]).time_s <= self.time_s:
            film.show(frame, self.poses)
            self._gauges = frame.gauges or self._gauges
            if until_s - frame.time_s < _HEARD_S:
                impacts += frame.impacts
            self._shown += 1
        return impacts

    @property
    def _state(self) -> State:
        if self.is_done:
            return "done"
        if self.time_s < self._ended_s:
            return "building"
        return "daring" if self._dare and self.time_s >= self._dare.from_s else "letting go"

    @property
    def _is_thinking(self) -> bool:
        latest = next((deed for deed in reversed(self._log.log) if deed.time_s <= self.time_s), None)
        if self.is_done or latest is None:
            return not self.is_done
        if latest.did == "ta_da" and not (self._view.dare and self._state == "letting go"):
            return False
        return self._log.held(self.time_s) is None and self.time_s > latest.time_s + _THINKING_S

    def act_state(self) -> ActState:
        ended_s = self._ended_s
        now_s = ended_s if self.is_done else self.clock_s
        challenge = self._view.players[self._seat].challenge
        sheet = next((sheet for time_s, sheet in reversed(self._scores) if time_s <= self.time_s), None)
        gauges = self._gauges._replace(score=sheet.total) if sheet else self._gauges
        held = self._log.held(now_s) if self._is_filmed and now_s < ended_s else None
        waiting = waiting_backstage(self._owned, self.poses, held, self._structure)
        return ActState(
            state=self._state,
            time_s=now_s,
            limit_s=self._limit_s,
            poses=dict(self.poses),
            held=held,
            backstage=waiting,
            is_empty=is_empty(self.poses, held, waiting),
            deed=self._log.latest_gesture(now_s),
            handicap=self._box.challenges[challenge].handicap if challenge else None,
            cue=self._log.current(now_s),
            cues=self._log.statuses(now_s),
            lost=self._log.lost(now_s),
            dare=dare_state(self._dare, self.time_s),
            is_thinking=self._is_thinking,
            is_read=sheet is not None,
            sheet=sheet or ScoreSheet(),
            **gauges._asdict(),
        )
