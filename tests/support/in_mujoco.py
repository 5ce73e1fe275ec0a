"""A scene run in MuJoCo, through the export, and judged by Tada's rules of rest and seating."""

from typing import NamedTuple

import mujoco
import numpy as np

from tada.sim.physics import constants as k
from tada.sim.scene.mjcf import body_name, mjcf_of

_LOOK_S = 0.01
_BEDDING_STEPS = 40

mujoco.set_mju_user_warning(lambda _: None)  # or a tumble that blows up leaves a log file


class MujocoResult(NamedTuple):
    stable: bool
    moved_mm: float  # the furthest that any point ended from its place, or had gone when the run was given up
    seated_s: float  # the last time at which every point was within the seating limit


class MujocoRun:
    def __init__(self, layout):
        self.layout = layout
        self.model = mujoco.MjModel.from_xml_string(mjcf_of(layout))
        self.data = mujoco.MjData(self.model)
        if self.model.nkey:
            mujoco.mj_resetDataKeyframe(self.model, self.data, 0)
        self._times = [self.model.numeric(f"push{number + 1}").data for number in range(self.model.nu)]

    def refine(self, times):
        """Take so many times the steps, on contacts that are as much quicker, from a start with no jolt.

        The pieces first sink into their contacts with no momentum, as Tada's do.
        """
        self.model.opt.timestep /= times
        self.model.geom_solref[:, 0] /= times
        speeds = self.data.qvel.copy()
        self.data.ctrl = 0
        for _ in range(_BEDDING_STEPS * times**2):
            self.data.qvel = 0
            mujoco.mj_step(self.model, self.data)
        self.data.qvel = speeds
        self.data.time = 0

    def advance(self, seconds):
        for _ in range(round(seconds / _LOOK_S)):
            self.data.ctrl = [start <= self.data.time + 1e-9 < start + length for start, length in self._times]
            mujoco.mj_step(self.model, self.data, round(_LOOK_S / self.model.opt.timestep))

    def points(self, name, points):
        """Where points of a piece's own frame are now, in millimetres."""
        mujoco.mj_kinematics(self.model, self.data)
        body = self.data.body(body_name(name, self.layout))
        return np.asarray(points) @ body.xmat.reshape(3, 3).T + body.xpos * 1000

    def corners(self):
        return np.vstack([self.points(name, piece.kind.shape.corners) for name, piece in self.layout.pieces.items()])


def judge_in_mujoco(layout, rest_s=0.2, limit_s=3.0, fineness=1):
    """It is given up once a point has gone four times the seating limit, or much further while a push holds it up."""
    run = MujocoRun(layout)
    if fineness > 1:
        run.refine(fineness)
    seating_mm = layout.surroundings.seating_mm
    pushed_s = layout.motion.ends_s if layout.motion else 0.0
    start = anchor = now = run.corners()
    still_since_s = pushed_s
    seated_s = 0.0
    while run.data.time < min(still_since_s + rest_s, pushed_s + limit_s):
        if _furthest(start, now) > seating_mm * (12 if pushed_s and run.data.time < pushed_s + rest_s else 4):
            break
        run.advance(2 * _LOOK_S)
        now = run.corners()
        if _furthest(start, now) <= seating_mm:
            seated_s = run.data.time
        if _furthest(anchor, now) > k.REST_MM:
            anchor = now
            still_since_s = max(pushed_s, run.data.time)
    moved_mm = _furthest(start, now)
    return MujocoResult(bool(moved_mm <= seating_mm), moved_mm, seated_s)


def _furthest(before, after):
    return float(np.square(after - before).sum(axis=1).max() ** 0.5)
