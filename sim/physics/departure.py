"""How a fall begins: which piece first leaves its seat, when, and which way."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from tada.models.geometry.pose import Pose, Vec, compose, inverse, rotate, rotation_vector, vec
from tada.sim.physics import constants as k
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.simulation import Simulation
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for
from tada.sim.physics.touching import FLOOR, survey
from tada.sim.state.layout import Layout


@dataclass(frozen=True)
class Departure:
    piece: str
    time_s: float | None  # when it passed the seating limit. None if only statics sees it go
    how: Literal["tips", "slides", "drops", "moves"]
    towards_deg: float | None  # from +x towards +y, if it tips or slides

    def as_json(self) -> dict[str, Any]:
        time_s = None if self.time_s is None else round(self.time_s, 3)
        return {"piece": self.piece, "time_s": time_s, "how": self.how, "towards_deg": self.towards_deg}


def departure_of(layout: Layout) -> Departure | None:
    """`None` if no piece passes the seating limit."""
    statics = Statics(layout)
    with Simulation(statics, fineness_for(layout)) as simulation:
        while not simulation.over:
            before = simulation.poses()
            simulation.tick()
            if name := simulation.furthest_gone():
                return _departure(layout, name, simulation.monitor.ticks / k.TICKS_PER_S, before | simulation.poses())
    if statics.stands is False:
        return _departure(layout, statics.faller, None, statics.end.poses())
    return None


def _departure(layout: Layout, name: str, time_s: float | None, poses: Mapping[str, Pose]) -> Departure:
    kind = layout.pieces[name].kind
    start = layout.pieces[name].pose
    now = poses[name]
    x, y, z = np.subtract(now.point(kind.centre_of_mass_mm), start.point(kind.centre_of_mass_mm)).tolist()
    about_x, about_y, _ = rotation_vector(compose(now.turn, inverse(start.turn)))
    moved = moved_mm(kind, start, now)
    if min(_slips_mm(layout, name, poses), default=0.0) > moved / 8 and math.hypot(x, y) > moved / 16:
        return Departure(name, time_s, "slides", _heading(x, y))  # as a ladder does, though it turns too
    if math.hypot(about_x, about_y) * math.hypot(*kind.shape.size) > moved / 4:
        return Departure(name, time_s, "tips", _heading(about_y, -about_x))
    if math.hypot(x, y) > moved / 2:
        return Departure(name, time_s, "slides", _heading(x, y))
    return Departure(name, time_s, "drops" if -z > moved / 2 else "moves", None)


def _slips_mm(layout: Layout, name: str, poses: Mapping[str, Pose]) -> Iterator[float]:
    """How far each point at which a piece was touching has gone over what it touched. A pivot goes nowhere."""
    names = list(layout.pieces)

    def carried(index: int, point: Vec) -> Vec:
        if index == FLOOR or names[index] not in poses:
            return point
        at, turn = layout.pieces[names[index]].pose
        return poses[names[index]].point(rotate(inverse(turn), vec(np.subtract(point, at))))

    for touch in survey(layout).touches:
        if names.index(name) in (touch.on, touch.by):
            for point in touch.points:
                yield math.dist(carried(touch.on, vec(point[:3])), carried(touch.by, vec(point[:3])))


def _heading(x: float, y: float) -> float:
    return float(round(math.degrees(math.atan2(y, x))) % 360)
