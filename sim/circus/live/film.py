"""A performance as it looked, frame by frame, and packed small enough for a save."""

from __future__ import annotations

import base64
import binascii
import math
import zlib
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Pose
from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.state.snapshot import Impact, Snapshot

FRAMES_PER_S = 30
MAX_ROWS = 60_000  # a longer film loses the frames in its middle
_UNSEEN_MM, _UNSEEN_TURN = 0.01, 1e-4  # a smaller change of pose is not filmed
_PER_MM = 50
_PER_TURN = 4000
_HIGHEST_MM = 2000.0
_POSE, _GONE, _IMPACT, _GAUGES = range(4)
_COLUMNS = 10  # tick, what, piece, and seven numbers


class Gauges(NamedTuple):
    """What the judge made of the act when it last stood still."""

    score: int = 0
    height_mm: float = 0.0
    peril: float = 0.0


class Frame(NamedTuple):
    """What has changed since the frame before. The first frame has every pose."""

    time_s: float  # it runs on past the end of the act while the ring settles
    poses: Mapping[str, Pose]
    gone: tuple[str, ...] = ()
    impacts: tuple[Impact, ...] = ()
    gauges: Gauges | None = None


def moved(poses: Mapping[str, Pose], shown: Mapping[str, Pose]) -> dict[str, Pose]:
    """The poses that can be seen to differ from those shown."""
    return {
        name: pose
        for name, pose in poses.items()
        if (old := shown.get(name)) is None
        or math.dist(pose.at, old.at) > _UNSEEN_MM
        or math.dist(pose.turn, old.turn) > _UNSEEN_TURN
    }


class Camera:
    def __init__(self, earlier: Sequence[Frame] = ()) -> None:
        self.frames = list(earlier)
        self._shown: dict[str, Pose] = {}
        self.gauges = _latest_gauges(earlier) or Gauges()
        for frame in earlier:
            show(frame, self._shown)

    def film(self, time_s: float, snapshot: Snapshot, gauges: Gauges) -> None:
        gone = tuple(name for name in self._shown if name not in snapshot.poses)
        fresh = None if gauges == self.gauges else gauges
        self.gauges = gauges
        frame = Frame(time_s, moved(snapshot.poses, self._shown), gone, snapshot.impacts, fresh)
        if any(frame[1:]):
            self.frames.append(frame)
            show(frame, self._shown)


def _latest_gauges(frames: Sequence[Frame]) -> Gauges | None:
    return next((frame.gauges for frame in reversed(frames) if frame.gauges), None)


def show(frame: Frame, poses: dict[str, Pose]) -> None:
    """Move `poses` on by one frame."""
    poses.update(frame.poses)
    for name in frame.gone:
        poses.pop(name, None)


def pack(frames: Sequence[Frame], names: Collection[str]) -> str:
    """Rows of whole numbers, as differences down each column, deflated. `names` are the seat's pieces, in order."""
    index = {name: number for number, name in enumerate(names)}
    rows: list[tuple[float, ...]] = []
    for time_s, poses, gone, impacts, gauges in _within_limit(frames):
        tick = time_s * TICKS_PER_S
        for name, (at, turn) in poses.items():
            rows.append((tick, _POSE, index[name], *(x * _PER_MM for x in at), *(x * _PER_TURN for x in turn)))
        rows += [(tick, _GONE, index[name], *[0] * 7) for name in gone]
        rows += [(tick, _IMPACT, index[name], speed, mass_g * 10, *[0] * 5) for name, speed, mass_g in impacts]
        rows += [(tick, _GAUGES, 0, *(10 * value for value in gauges), *[0] * 4)] if gauges else []
    table = np.array(rows).reshape(-1, _COLUMNS).round().astype("<i4")
    steps = np.diff(table, axis=0, prepend=0).astype("<i4")
    return base64.b64encode(zlib.compress(steps.T.tobytes())).decode()


def _rows(frame: Frame) -> int:
    return len(frame.poses) + len(frame.gone) + len(frame.impacts) + bool(frame.gauges)


def _within_limit(frames: Sequence[Frame]) -> Sequence[Frame]:
    while len(frames) > 2 and sum(map(_rows, frames)) > MAX_ROWS:
        start = len(frames) // 3
        end = len(frames) * 2 // 3 + 1
        poses: dict[str, Pose] = {}
        for frame in frames[:end]:
            show(frame, poses)
        gone = {name for frame in frames[start:end] for name in frame.gone} - poses.keys()
        middle = Frame(frames[end - 1].time_s, poses, tuple(sorted(gone)), (), _latest_gauges(frames[:end]))
        frames = [*frames[:start], middle, *frames[end:]]
    return frames


def unpack(text: str, names: Collection[str]) -> list[Frame]:
    damaged = BadInput(say("the recording is damaged"), place="film")
    try:
        inflater = zlib.decompressobj()
        data = inflater.decompress(base64.b64decode(text, validate=True), MAX_ROWS * _COLUMNS * 4 + 1)
        table = np.frombuffer(data, "<i4").reshape(_COLUMNS, -1).T.cumsum(axis=0)
    except (binascii.Error, zlib.error, ValueError):
        raise damaged from None
    ticks, whats, pieces = table[:, :3].T
    turns = np.linalg.norm(table[whats == _POSE, 6:], axis=1) / _PER_TURN
    sound = (pieces >= 0) & (pieces < len(names)) & (np.diff(ticks, prepend=0) >= 0)
    if not (inflater.eof and sound.all() and (abs(turns - 1) < 0.01).all()):
        raise damaged
    order = list(names)
    frames = []
    for tick, rows in groupby(table.tolist(), key=lambda row: row[0]):
        poses = {}
        gone = []
        impacts = []
        gauges = None
        for _, what, piece, x, y, z, *turn in rows:
            if what == _POSE:
                a, b, c, d = (part / math.hypot(*turn) for part in turn)
                poses[order[piece]] = Pose((x / _PER_MM, y / _PER_MM, z / _PER_MM), (a, b, c, d))
            elif what == _GONE:
                gone.append(order[piece])
            elif what == _GAUGES:
                gauges = Gauges(max(0, x // 10), min(_HIGHEST_MM, max(0.0, y / 10)), min(1.0, max(0.0, z / 10)))
            else:
                impacts.append(Impact(order[piece], float(abs(x)), max(0.1, y / 10)))
        frames.append(Frame(tick / TICKS_PER_S, poses, tuple(gone), tuple(impacts), gauges))
    return frames
