"""What a rehearsal shows. All of it is plain data that can cross to another process."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tada.models.geometry.pose import Pose
from tada.sim.circus.scoring.cue_sheet import Deed
from tada.sim.state.snapshot import Impact
from tada.sim.turns import Action

FRAMES_PER_S = 30


class Frame(NamedTuple):
    """What has changed since the frame before. The first frame has every pose."""

    time_s: float  # it runs on past the end of the act while the ring settles
    poses: Mapping[str, Pose]
    held: str | None
    impacts: tuple[Impact, ...]
    deeds: tuple[Deed, ...]


class Finished(NamedTuple):
    """The act, for `match.act(seat, action, at_s)`."""

    action: Action
    at_s: float
    falls: int  # how many times something came down
    steps: int  # of physics, for each body
