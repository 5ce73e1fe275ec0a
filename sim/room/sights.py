"""Live acts on the wire: only what has changed is sent."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tada.models.geometry.pose import Pose
from tada.sim.circus.live.film import moved
from tada.sim.circus.live.sight import Sight
from tada.sim.state.snapshot import Impact, Landing
from tada.sim.state.wire import fields_of, from_json, to_json

_CLOCK_STEP_S = 0.1  # the clock is sent no more finely, unless something else is
_MOST_IMPACTS = 3


def _numbers(pose: Pose) -> list[float]:
    return [*(round(x, 2) for x in pose.at), *(round(x, 5) for x in pose.turn)]


def _pose(numbers: Any) -> Pose:
    x, y, z, a, b, c, d = from_json(tuple[float, float, float, float, float, float, float], numbers)
    return Pose((x, y, z), (a, b, c, d))


def _landing(landing: Landing | None) -> dict[str, Any] | None:
    return {"pose": _numbers(landing.pose), "on": landing.on} if landing else None


def changes(sent: Sight | None, now: Sight, impacts: list[Impact]) -> tuple[dict[str, Any], Sight]:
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
    if loudest := sorted(impacts, key=lambda impact: -impact.speed_mm_s)[:_MOST_IMPACTS]:
        news["impacts"] = [to_json(Impact(name, round(speed), round(mass, 2) or mass)) for name, speed, mass in loudest]
    if sent and not news and abs(now.time_s - sent.time_s) < _CLOCK_STEP_S:
        return {}, sent
    news["time_s"] = round(now.time_s, 3)
    return news, replace(now, poses={name: fresh.get(name) or before[name] for name in now.poses})


def changed(sight: Sight | None, news: dict[str, Any]) -> tuple[Sight, tuple[Impact, ...]]:
    """The other end of `changes`."""
    sight = sight or Sight()
    fields = fields_of(Sight)
    values = {
        k: from_json(fields[k][0], v, k) for k, v in news.items() if k in fields and k not in ("poses", "landing")
    }
    if "landing" in news:
        values["landing"] = news["landing"] and Landing(_pose(news["landing"]["pose"]), news["landing"]["on"])
    if "poses" in news:
        poses = {**sight.poses, **{name: pose and _pose(pose) for name, pose in news["poses"].items()}}
        values["poses"] = {name: pose for name, pose in poses.items() if pose}
    return replace(sight, **values), from_json(tuple[Impact, ...], news.get("impacts", []))
