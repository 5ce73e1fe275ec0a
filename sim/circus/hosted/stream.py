"""Live acts on the wire: only what has changed is sent."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, get_type_hints

from tada.models.geometry.pose import Pose
from tada.sim.circus.hosted.messages import Acts
from tada.sim.circus.live.act_state import ActState
from tada.sim.circus.live.film import moved
from tada.sim.circus.live.reactions import Reaction
from tada.sim.room.reports import BaseReport
from tada.sim.room.session import Stream
from tada.sim.state.codec import from_json, to_json
from tada.sim.state.presentation import clack, loudest
from tada.sim.state.snapshot import Impact, Landing

_CLOCK_STEP_S = 0.1  # the clock is sent no more finely, unless something else is
_FIELD_TYPES = get_type_hints(ActState)


@dataclass(frozen=True)
class ShownAct:
    """One seat's act, as the room knows it."""

    seat: int
    state: ActState
    impacts: tuple[Impact, ...]
    reactions: tuple[Reaction, ...] = ()  # for its own seat only

    def visible_to(self, seats: tuple[int, ...]) -> ActState:
        """Rivals do not see where a piece will land."""
        if self.seat in seats:
            return self.state
        return replace(self.state, landing=None, spent=())


class ActStream(Stream):
    """One session's view of the acts, and how much of it the session has been sent."""

    def __init__(self) -> None:
        self.heard = 0  # the `seq` of the session's latest hand command
        self._seats: tuple[int, ...] = ()
        self._states: dict[int, ActState] = {}
        self._impacts: dict[int, list[Impact]] = {}
        self._reactions: dict[int, list[Reaction]] = {}
        self._sent: dict[int, ActState] = {}
        self._sent_heard = 0

    def show(self, acts: Collection[ShownAct], seats: tuple[int, ...]) -> None:
        """These are all the acts that there are just now, and the session's seats."""
        self._seats = seats
        self._states = {act.seat: act.visible_to(seats) for act in acts}
        self._impacts = {act.seat: [*self._impacts.get(act.seat, ())[-8:], *act.impacts] for act in acts}
        own = [act for act in acts if act.seat in seats]
        self._reactions = {act.seat: [*self._reactions.get(act.seat, ()), *act.reactions] for act in own}

    @property
    def is_busy(self) -> bool:
        return any(state.held for seat, state in self._states.items() if seat in self._seats)

    def restart(self) -> None:
        self._sent = {}

    def collect(self, *, rivals: bool) -> list[BaseReport]:
        acts: dict[int, dict[str, Any] | None] = dict.fromkeys(self._sent.keys() - self._states.keys())
        self._sent = {seat: state for seat, state in self._sent.items() if seat in self._states}
        for seat, state in self._states.items():
            if rivals or seat in self._seats:
                news, self._sent[seat] = changes(self._sent.get(seat), state, self._impacts.pop(seat, []))
                if reactions := self._reactions.pop(seat, None):
                    news["reactions"] = to_json(reactions)
                if news:
                    acts[seat] = news
        if not acts and self.heard == self._sent_heard:
            return []
        self._sent_heard = self.heard
        return [Acts(acts, self.heard)]

    def end(self) -> list[BaseReport]:
        self.show((), self._seats)
        return self.collect(rivals=True)


def _numbers(pose: Pose) -> list[float]:
    return [*(round(x, 2) for x in pose.at), *(round(x, 5) for x in pose.turn)]


def _pose(numbers: Any) -> Pose:
    x, y, z, a, b, c, d = map(float, numbers)
    return Pose((x, y, z), (a, b, c, d))


def _landing(landing: Landing | None) -> dict[str, Any] | None:
    return {"pose": _numbers(landing.pose), "on": landing.on} if landing else None


def changes(sent: ActState | None, now: ActState, impacts: list[Impact]) -> tuple[dict[str, Any], ActState]:
    """What to send to a client that has `sent`, and what it will then have."""
    before = dict(sent.poses) if sent else {}
    fresh = moved(now.poses, before)
    news = {
        key: _landing(value) if key == "landing" else to_json(value)
        for key, value in vars(now).items()
        if key not in ("poses", "time_s") and (sent is None or value != getattr(sent, key))
    }
    if sent and "landing" in news and news["landing"] == _landing(sent.landing):
        del news["landing"]
    if poses := {name: _numbers(pose) for name, pose in fresh.items()} | dict.fromkeys(
        before.keys() - now.poses.keys()
    ):
        news["poses"] = poses
    if heard := loudest(impacts):
        news["impacts"] = [to_json(Impact(name, round(speed), round(mass, 2) or mass)) for name, speed, mass in heard]
        news["clacks"] = [to_json(clack(impact)) for impact in heard]
    if sent and not news and abs(now.time_s - sent.time_s) < _CLOCK_STEP_S:
        return {}, sent
    news["time_s"] = round(now.time_s, 3)
    return news, replace(now, poses={name: fresh.get(name) or before[name] for name in now.poses})


def changed(state: ActState | None, news: dict[str, Any]) -> tuple[ActState, tuple[Impact, ...]]:
    """The other end of `changes`."""
    state = state or ActState()
    plain = news.keys() & _FIELD_TYPES.keys() - {"poses", "landing"}
    values = {key: from_json(_FIELD_TYPES[key], news[key]) for key in plain}
    if "landing" in news:
        values["landing"] = news["landing"] and Landing(_pose(news["landing"]["pose"]), news["landing"]["on"])
    if "poses" in news:
        poses = {**state.poses, **{name: pose and _pose(pose) for name, pose in news["poses"].items()}}
        values["poses"] = {name: pose for name, pose in poses.items() if pose}
    return replace(state, **values), from_json(tuple[Impact, ...], news.get("impacts", []))
