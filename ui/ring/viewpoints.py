"""Where the camera looks at a ring from: the front, the side or the top."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

from tada.models.base.text import Text, say
from tada.models.geometry.pose import Vec
from tada.ui.engine.camera import FIELD_DEG, OrbitCamera, Shot


class CameraAngle(NamedTuple):
    name: str  # of its icon too
    label: Text
    key: str
    pitch_deg: float
    yaw_deg: float


FRONT = CameraAngle("front", say("Front"), "1", 15.0, 0.0)
SIDE = CameraAngle("side", say("Side"), "2", 12.0, 90.0)
TOP = CameraAngle("top", say("Top"), "3", 89.0, 0.0)
VIEWPOINTS = (FRONT, SIDE, TOP)


def shot_of(height_mm: float, at: Vec = (0, 0, 0)) -> Shot:
    """The ring from the front, with room over an act of this height for one more piece."""
    seen_mm = max(112.0, height_mm + 44)
    distance = max(420.0, seen_mm * 0.74 / math.tan(math.radians(FIELD_DEG / 2)))
    return Shot((at[0], at[1], seen_mm * 0.5 - 17), distance, FRONT.pitch_deg)


def shot_from(viewpoint: CameraAngle, home: Shot) -> Shot:
    """`home` is the screen's own shot from the front."""
    if viewpoint is FRONT:
        return home
    shot = replace(home, pitch_deg=viewpoint.pitch_deg, yaw_deg=viewpoint.yaw_deg)
    if viewpoint is TOP:
        return replace(shot, target=(*home.target[:2], 0.0), distance=home.distance + 90)
    return shot


def keep_in_view(camera: OrbitCamera, height_mm: float, home: Shot) -> None:
    """Step back to `home`, if an act has grown too tall for the picture."""
    goal = camera.goal
    _across, down = camera.project((*home.target[:2], height_mm + 30))
    if goal.pitch_deg < 60 and down < 0.1:
        camera.go(replace(goal, target=home.target, distance=max(goal.distance, home.distance)))
