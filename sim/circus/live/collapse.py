"""Finding where things came down in a film."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.circus.live import film
from tada.sim.circus.scoring.cue_sheet import CueSheet

CRASH_MM_S = 200.0  # an impact after a fall of 2 mm. A hand sets a piece down at a fifth of it
_APART_S = 1.0  # crashes with less than this between them are one collapse
_BEFORE_S = 0.8
_AFTER_S = 0.3
_FALL_MM = 8.0


class ActCollapse(NamedTuple):
    drop_mm: float  # of all the pieces' centres together
    pieces: int
    from_s: float
    to_s: float


def collapses(frames: Sequence[film.FilmFrame], log: CueSheet, owned: Mapping[str, Kind]) -> Iterator[ActCollapse]:
    """In order. A piece that comes down in the hand has not fallen."""
    poses: dict[str, Pose] = {}
    shown = 0

    def heights(time_s: float) -> dict[str, float]:
        nonlocal shown
        while shown < len(frames) and frames[shown].time_s <= time_s:
            film.show(frames[shown], poses)
            shown += 1
        return {name: pose.point(owned[name].centre_of_mass_mm)[2] for name, pose in poses.items()}

    for first_s, last_s in _crashes(frames):
        from_s = max(frames[0].time_s, first_s - _BEFORE_S)
        to_s = last_s + _AFTER_S
        before = heights(from_s)
        after = heights(to_s)
        handled = {log.held(first_s), *(d.piece for d in log.log if d.did == "grab" and first_s < d.time_s <= to_s)}
        drops = [before[name] - after.get(name, 0.0) for name in before if name not in handled]
        if falls := [drop for drop in drops if drop > _FALL_MM]:
            yield ActCollapse(sum(falls), len(falls), from_s, to_s)


def _crashes(frames: Sequence[film.FilmFrame]) -> list[tuple[float, float]]:
    """The times of the first and the last crash of each run of them."""
    spells: list[tuple[float, float]] = []
    for frame in frames:
        if any(impact.speed_mm_s > CRASH_MM_S for impact in frame.impacts):
            if spells and frame.time_s - spells[-1][1] < _APART_S:
                spells[-1] = (spells[-1][0], frame.time_s)
            else:
                spells.append((frame.time_s, frame.time_s))
    return spells
