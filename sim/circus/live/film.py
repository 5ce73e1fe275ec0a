"""A performance as it looked, frame by frame, and packed small enough for a save."""

from __future__ import annotations

import base64
import binascii
import math
import zlib
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Pose
from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.state.snapshot import Impact, Snapshot

FRAMES_PER_S = 30
MAX_ROWS = 60_000  # a longer film loses the frames in its middle
_UNSEEN_MM = 0.01  # a smaller change of pose is not filmed
_UNSEEN_TURN = 1e-4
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


class FilmFrame(NamedTuple):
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
    def __init__(self, names: Collection[str], earlier: Sequence[FilmFrame] = ()) -> None:
        """`names` are the seat's pieces, in order."""
        self.frames = list(earlier)
        self.rows = FilmRows(names, earlier)
        self.shown: dict[str, Pose] = {}
        self.gauges = _latest_gauges(earlier) or Gauges()
        for frame in earlier:
            show(frame, self.shown)

    def film(self, time_s: float, snapshot: Snapshot, gauges: Gauges) -> None:
        gone = tuple(name for name in self.shown if name not in snapshot.poses)
        fresh = None if gauges == self.gauges else gauges
        self.gauges = gauges
        frame = FilmFrame(time_s, moved(snapshot.poses, self.shown), gone, snapshot.impacts, fresh)
        if any(frame[1:]):
            self.frames.append(frame)
            self.rows.add(frame)
            show(frame, self.shown)

    def turn_back(self, time_s: float) -> None:
        """The clock has been put back, so what was filmed after this time counts as filmed at it."""
        later = []
        while self.frames and self.frames[-1].time_s > time_s:
            later.append(self.frames.pop()._replace(time_s=time_s))
        self.frames += reversed(later)
        self.rows.turn_back(time_s)


def _latest_gauges(frames: Sequence[FilmFrame]) -> Gauges | None:
    return next((frame.gauges for frame in reversed(frames) if frame.gauges), None)


def show(frame: FilmFrame, poses: dict[str, Pose]) -> None:
    """Move `poses` on by one frame."""
    poses.update(frame.poses)
    for name in frame.gone:
        poses.pop(name, None)


class FilmRows:
    """A film as rows of whole numbers. They are added frame by frame, so that packing it takes no loop in Python."""

    def __init__(self, names: Collection[str], frames: Iterable[FilmFrame] = ()) -> None:
        self._index = {name: number for number, name in enumerate(names)}
        self._numbers = array("i")
        for frame in frames:
            self.add(frame)

    def _table(self) -> NDArray[np.intc]:
        return np.frombuffer(self._numbers, np.intc).reshape(-1, _COLUMNS)

    def add(self, frame: FilmFrame) -> None:
        tick = frame.time_s * TICKS_PER_S
        for name, (at, turn) in frame.poses.items():
            self._add_row(tick, _POSE, self._index[name], *(x * _PER_MM for x in at), *(x * _PER_TURN for x in turn))
        for name in frame.gone:
            self._add_row(tick, _GONE, self._index[name])
        for name, speed, mass_g in frame.impacts:
            self._add_row(tick, _IMPACT, self._index[name], speed, mass_g * 10)
        if frame.gauges:
            self._add_row(tick, _GAUGES, 0, *(10 * value for value in frame.gauges))
        if len(self._numbers) > MAX_ROWS * _COLUMNS:
            self._numbers = array("i", _without_its_middle(self._table()).tobytes())

    def _add_row(self, *values: float) -> None:
        self._numbers.extend([round(value) for value in values] + [0] * (_COLUMNS - len(values)))

    def turn_back(self, time_s: float) -> None:
        ticks = self._table()[:, 0]
        np.minimum(ticks, round(time_s * TICKS_PER_S), out=ticks)

    def copy(self) -> FilmRows:
        twin = FilmRows(self._index)
        twin._numbers = self._numbers[:]
        return twin

    def pack(self) -> str:
        """As differences down each column, deflated in haste. Other threads can run meanwhile."""
        steps = np.diff(self._table(), axis=0, prepend=0).astype("<i4")
        return base64.b64encode(zlib.compress(steps.T.tobytes(), zlib.Z_BEST_SPEED)).decode()


def _without_its_middle(table: NDArray[np.intc]) -> NDArray[np.intc]:
    """Of the middle third, only the latest row for each piece and for the gauges is kept, at the third's end."""
    start = len(table) // 3
    end = len(table) * 2 // 3 + 1
    backwards = table[start:end][::-1]
    backwards = backwards[backwards[:, 1] != _IMPACT]
    subjects = np.where(backwards[:, 1] == _GAUGES, -1, backwards[:, 2])
    latest = backwards[np.unique(subjects, return_index=True)[1]]
    latest[:, 0] = table[end - 1, 0]
    return np.concatenate([table[:start], latest, table[end:]])


def pack(frames: Iterable[FilmFrame], names: Collection[str]) -> str:
    """`names` are the seat's pieces, in order."""
    return FilmRows(names, frames).pack()


def unpack(text: str, names: Collection[str]) -> list[FilmFrame]:
    damaged = BadInput(say("the recording is damaged"), place="film")
    try:
        inflater = zlib.decompressobj()
        data = inflater.decompress(base64.b64decode(text, validate=True), MAX_ROWS * _COLUMNS * 4 + 1)
        table = np.frombuffer(data, "<i4").reshape(_COLUMNS, -1).T.cumsum(axis=0)
    except (binascii.Error, zlib.error, ValueError):
        raise damaged from None
    ticks, whats, pieces = table[:, :3].T
    turns = np.linalg.norm(table[whats == _POSE, 6:], axis=1) / _PER_TURN
    is_valid = (pieces >= 0) & (pieces < len(names)) & (np.diff(ticks, prepend=0) >= 0)
    if not (inflater.eof and is_valid.all() and (abs(turns - 1) < 0.01).all()):
        raise damaged
    order = list(names)
    frames = []
    for tick, rows in groupby(table.tolist(), key=lambda row: row[0]):
        poses = {}
        gone: list[str] = []
        impacts = []
        gauges = None
        for _, what, piece, x, y, z, *turn in rows:
            if what == _POSE:
                a, b, c, d = (part / math.hypot(*turn) for part in turn)
                poses[order[piece]] = Pose((x / _PER_MM, y / _PER_MM, z / _PER_MM), (a, b, c, d))
                gone = [name for name in gone if name != order[piece]]
            elif what == _GONE:
                gone.append(order[piece])
            elif what == _GAUGES:
                gauges = Gauges(max(0, x // 10), min(_HIGHEST_MM, max(0.0, y / 10)), min(1.0, max(0.0, z / 10)))
            else:
                impacts.append(Impact(order[piece], float(abs(x)), max(0.1, y / 10)))
        frames.append(FilmFrame(tick / TICKS_PER_S, poses, tuple(gone), tuple(impacts), gauges))
    return frames
