"""A camera that orbits a point and glides to wherever it is sent."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np
import panda3d.core as p3

from tada.models.geometry.pose import Array, Vec
from tada.models.geometry.ray import Ray
from tada.ui.engine.lighting import EYE_PASS

FIELD_DEG = 30.0  # top to bottom, in a window of 16:10 or wider


@dataclass(frozen=True)
class Shot:
    target: Vec = (0.0, 0.0, 40.0)
    distance: float = 400.0
    pitch_deg: float = 18.0  # looking down
    yaw_deg: float = 0.0  # 0 looks along +y


def _film_height(aspect: float) -> float:
    return 2 * math.tan(math.radians(FIELD_DEG / 2)) * max(1.0, 1.6 / aspect)


class OrbitCamera:
    def __init__(self, root: p3.NodePath[p3.PandaNode]) -> None:
        self._root = root
        self._lens = p3.PerspectiveLens()
        self.node = root.attach_new_node(p3.Camera("eye", self._lens))
        self.node.node().set_camera_mask(EYE_PASS)
        self.reset()

    def reset(self) -> None:
        self.shot = Shot()  # where it is
        self.goal = self.shot
        self.pace = 9.0  # how quickly it closes on its goal, a second
        self.distances = (110.0, 1100.0)
        self.reach = 260.0  # how far from the origin it can be panned
        self.shift = (0.0, 0.0)  # moves the picture right and up, as a share of the window, to clear the panels

    def go(self, shot: Shot, *, at_once: bool = False) -> None:
        short_way = (shot.yaw_deg - self.shot.yaw_deg + 180) % 360 - 180
        self.shot = replace(self.shot, yaw_deg=shot.yaw_deg - short_way)
        self.goal = shot
        if at_once:
            self.shot = shot

    def framing(
        self, points: Array, window: tuple[float, ...], aspect: float, pitch_deg: float, pivot: Array, nearest: float
    ) -> Shot:
        """The closest shot along +y that has all the points in a part of the picture, resting on its lower edge.

        `window` is that part's left, top, right and bottom, as shares of the picture. The shot orbits at the depth of
        `pivot`, and comes no closer to it than `nearest`.
        """
        sin = math.sin(math.radians(pitch_deg))
        cos = math.cos(math.radians(pitch_deg))
        height = _film_height(aspect)
        axes = np.array([(1, 0, 0), (0, cos, -sin), (0, sin, cos)])  # to the right, ahead and up
        across, ahead, up = axes @ points.T
        left, right = (height * aspect * (share - 0.5 - self.shift[0]) for share in window[::2])
        top, bottom = (height * (0.5 - share - self.shift[1]) for share in window[1::2])
        # Each edge of the window is a plane through the eye, which is slid up to the points.
        lefts = (across - left * ahead).min()
        rights = (across - right * ahead).max()
        bottoms = (up - bottom * ahead).min()
        tops = (up - top * ahead).max()
        depth = float(axes[1] @ pivot)
        eye = min((lefts - rights) / (right - left), (bottoms - tops) / (top - bottom), depth - nearest)
        middle = min(lefts + left * eye, max(rights + right * eye, pivot[0]))
        x, y, z = (np.array([middle, depth, bottoms + bottom * eye]) @ axes).tolist()
        return Shot((x, y, z), float(depth - eye), pitch_deg)

    def orbit(self, yaw_deg: float, pitch_deg: float) -> None:
        pitch = min(89.0, max(1.0, self.goal.pitch_deg + pitch_deg))
        self.goal = replace(self.goal, yaw_deg=self.goal.yaw_deg + yaw_deg, pitch_deg=pitch)

    def zoom(self, notches: float) -> None:
        near, far = self.distances
        self.goal = replace(self.goal, distance=min(far, max(near, self.goal.distance * 0.88**notches)))

    def pan(self, right: float, up: float) -> None:
        """Slide across the picture, by shares of its height."""
        turn = self.node.get_quat()
        step = self.goal.distance * 2 * math.tan(math.radians(FIELD_DEG / 2))
        x, y, z = p3.LVector3(*self.goal.target) + (turn.get_right() * right + turn.get_up() * up) * step
        x, y, z = (min(self.reach, max(-self.reach, value)) for value in (x, y, z))
        self.goal = replace(self.goal, target=(x, y, max(0.0, z)))

    def update(self, seconds: float, aspect: float) -> None:
        share = 1 - math.exp(-self.pace * seconds)

        def eased(now: float, goal: float) -> float:
            return goal if abs(goal - now) < 0.005 else now + (goal - now) * share

        now = self.shot
        goal = self.goal
        x, y, z = map(eased, now.target, goal.target)
        pitch_deg = eased(now.pitch_deg, goal.pitch_deg)
        yaw_deg = eased(now.yaw_deg, goal.yaw_deg)
        self.shot = Shot((x, y, z), eased(now.distance, goal.distance), pitch_deg, yaw_deg)
        self.node.set_hpr(self.shot.yaw_deg, -self.shot.pitch_deg, 0)
        self.node.set_pos(p3.LPoint3(x, y, z) - self.node.get_quat().get_forward() * self.shot.distance)
        height = _film_height(aspect)
        self._lens.set_film_size(height * aspect, height)
        self._lens.set_focal_length(1)
        self._lens.set_film_offset(-self.shift[0] * height * aspect, -self.shift[1] * height)
        self._lens.set_near_far(self.shot.distance / 12, self.shot.distance * 4 + 2500)

    def ray(self, across: float, down: float, frame: p3.NodePath[p3.PandaNode] | None = None) -> Ray:
        """Through a point of the window, given as shares from its top left, in the coordinates of `frame`."""
        near = p3.LPoint3()
        far = p3.LPoint3()
        self._lens.extrude(p3.LPoint2(2 * across - 1, 1 - 2 * down), near, far)
        frame = self._root if frame is None else frame
        start = frame.get_relative_point(self.node, near)
        way = (frame.get_relative_point(self.node, far) - start).normalized()
        return Ray((start.x, start.y, start.z), (way.x, way.y, way.z))

    def project(self, point: Vec, frame: p3.NodePath[p3.PandaNode] | None = None) -> tuple[float, float]:
        """The inverse of `ray`. A point behind the camera lands far off the window."""
        seen = self.node.get_relative_point(self._root if frame is None else frame, point)
        flat = p3.LPoint2()
        self._lens.project(seen, flat)
        return ((flat.x + 1) / 2, (1 - flat.y) / 2) if seen.y > 0 else (-10.0, -10.0)
