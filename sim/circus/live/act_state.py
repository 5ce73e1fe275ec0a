"""How one seat's act looks just now, whether it is live or played from a film."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tada.models.base.text import Text
from tada.models.geometry.pose import Pose
from tada.sim.circus.box.cards import Handicap
from tada.sim.circus.box.cues import Gesture
from tada.sim.circus.live.dare import DareState
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.cue_sheet import CueStatus, Deed
from tada.sim.circus.scoring.lines import ScoreLine
from tada.sim.state.snapshot import Landing

# "waiting" is for the seat before it on the same device; "ready" is for the other devices.
# "choosing" and "daring" come only where the dare is played.
State = Literal["waiting", "curtain", "ready", "building", "letting go", "choosing", "daring", "done"]


@dataclass(frozen=True)
class ActState:
    state: State = "waiting"
    time_s: float = 0.0  # on the seat's clock
    limit_s: float | None = None
    poses: Mapping[str, Pose] = field(default_factory=dict)
    held: str | None = None
    deed: Deed | None = None  # the latest gesture, or the call of Ta-da!
    handicap: Handicap | None = None
    gestures: tuple[Gesture, ...] = ()  # the buttons that its cues call for
    cue: CueStatus | None = None
    cues: tuple[CueStatus, ...] = ()  # all that its challenge has
    too_early: Text | None = None  # why Ta-da! would lose its challenge just now
    lost: Text | None = None  # why its cues can no longer all be met
    landing: Landing | None = None  # of the held piece
    spent: tuple[str, ...] = ()  # the pieces that may not be picked up again
    backstage: tuple[str, ...] = ()  # the pieces that are waiting outside the ring
    is_empty: bool = True  # whether no piece has been set down in the ring
    is_read: bool = False  # whether the rest tell how things stand now, and not how they last stood still
    sheet: ScoreSheet = field(default_factory=ScoreSheet)
    lines: tuple[ScoreLine, ...] = ()  # of the sheet, in a live act
    score: int = 0  # the sheet's total, which a film has even where it has no sheet
    height_mm: float = 0.0
    peril: float = 0.0  # how near the act is to falling, from 0 to 1
    dare: DareState | None = None
    is_thinking: bool = False  # in a film: the hand has been empty for a while

    @property
    def left_s(self) -> float | None:
        return None if self.limit_s is None else max(0.0, self.limit_s - self.time_s)

    @property
    def is_curtain_down(self) -> bool:
        return self.state in ("curtain", "ready")

    @property
    def called_s(self) -> float | None:
        return self.deed.time_s if self.deed and self.deed.did == "ta_da" else None
