"""One random heap's verdict, held against MuJoCo and against Tada itself.

No engine is the truth on a knife's edge. So a disagreement is a fault unless MuJoCo's own verdict turns on a trifle:
a degree of tilt, a tenth of a push, or a millimetre of seating. Such a scene is a close call.

Nor is MuJoCo right where its answer hangs on its step. Its heaps may creep at a steady speed, which shrinks with the
step and which Coulomb's law does not have. So where it disagrees it is run again with finer steps, and its error is
taken as shown if it then agrees, or takes twice as long to fall. A real fall takes the same time at any step.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from tada.models.geometry.pose import Pose, rotate
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.margin import margin_of
from tada.sim.physics.recording import record
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.settle import decide

from .heaps import disguised, random_scene, tilt_towards
from .in_mujoco import judge_in_mujoco

_FINER = 10  # times MuJoCo's usual steps


@dataclass
class Examined:
    seed: int
    family: str
    stable: bool
    sure: bool
    method: str
    disagreements: list[str] = field(default_factory=list)  # with a sure verdict: "mujoco", "disguise" or "record"
    is_close_call: bool = False
    is_mujocos_error: bool = False  # it disagreed only at its usual step
    is_engines_error: bool = False  # its record had to be made by time stepping, and so is no second opinion
    margin_agrees: bool | None = None  # None if it was not asked

    @property
    def is_wrong(self):
        return bool(self.disagreements) and not self.is_close_call


def examine(seed):
    scene, family = random_scene(seed)
    layout = lay_out(scene)
    random = np.random.default_rng([seed, 1])
    verdict = decide(layout)
    found = Examined(seed, family, verdict.stable, verdict.sure, verdict.method)
    if not verdict.sure:
        return found
    again = decide(disguised(layout, random))
    theirs = judge_in_mujoco(layout)
    found.is_mujocos_error = theirs.stable != verdict.stable and _hangs_on_the_step(layout, theirs)
    stays, found.is_engines_error = on_record(layout, expected=verdict.stable)
    others = {
        "mujoco": verdict.stable if found.is_mujocos_error else theirs.stable,
        "disguise": again.stable if again.sure else verdict.stable,
        "record": stays,
    }
    found.disagreements = [name for name, stable in others.items() if stable != verdict.stable]
    found.is_close_call = bool(found.disagreements) and _is_close_call(layout)
    if verdict.stable and family == "level":
        found.margin_agrees = _margin_agrees(layout, random)
    return found


def _hangs_on_the_step(layout, usual):
    fine = judge_in_mujoco(layout, fineness=_FINER)
    return fine.stable != usual.stable or (not fine.stable and fine.seated_s > 2 * usual.seated_s)


def on_record(layout, expected):
    """Whether it stays, and whether the engine had to give way to time stepping for that record.

    A fall shows early as a rule, and its whole tumble would take long.
    """
    if not expected and _recorded_mm(layout, record(layout, 0.35, to_rest=False)) > 4 * layout.surroundings.seating_mm:
        return False, False
    recording = record(layout)
    return _recorded_mm(layout, recording) <= layout.surroundings.seating_mm, bool(recording.warnings)


def _recorded_mm(layout, recording):
    moves = []
    for name, piece in layout.pieces.items():
        w, x, y, z = recording.turn[name][-1].tolist()
        at = recording.centre_mm[name][-1] - rotate((x, y, z, w), piece.kind.centre_of_mass_mm)
        moves.append(moved_mm(piece.kind, piece.pose, Pose(tuple(at), (x, y, z, w))))
    return float(np.nan_to_num(moves, nan=np.inf).max())


def _is_close_call(layout):
    usual = judge_in_mujoco(layout)
    if abs(usual.moved_mm - layout.surroundings.seating_mm) < 1:
        return True
    x, y = layout.tilt_deg
    near = [replace(layout, tilt_deg=(x + p, y + q)) for p, q in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    for factor in (0.9, 1.1) if layout.motion else ():
        pushes = tuple(replace(push, force_g=tuple(factor * g for g in push.force_g)) for push in layout.motion.pushes)
        near.append(replace(layout, motion=replace(layout.motion, pushes=pushes)))
    return any(judge_in_mujoco(each).stable != usual.stable for each in near)


def _margin_agrees(level, random):
    """It stands 1 degree inside its margin, downhill and two other ways, and falls 2 degrees outside, downhill."""
    margin = margin_of(level)
    if margin is None:
        return False

    def stands(towards_deg, tilt_deg):
        return decide(replace(level, tilt_deg=tilt_towards(towards_deg, tilt_deg))).stable

    headings = [margin.downhill_deg, *random.uniform(0, 360, 2)] if margin.tilt_deg > 1 else []
    inside = all(stands(heading, margin.tilt_deg - 1) for heading in headings)
    return inside and not stands(margin.downhill_deg, margin.tilt_deg + 2)
