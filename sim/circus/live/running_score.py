"""What a live act would score as it stands, how tall it is, and how near it is to falling."""

from __future__ import annotations

from tada.sim.circus.box.box import Box
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.live.film import Gauges
from tada.sim.circus.live.suspense import Suspense
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.cue_sheet import CueSheet
from tada.sim.circus.scoring.dare import Dare
from tada.sim.circus.scoring.lines import ScoreLine, score_lines
from tada.sim.circus.scoring.structure import Structure
from tada.sim.ring.reader import Reader
from tada.sim.ring.ring import Ring


class RunningScore:
    """`structure`, `sheet`, `lines` and `gauges` tell of the act as it last stood still."""

    def __init__(self, box: Box, view: CircusView, seat: int, ring: Ring, gauges: Gauges) -> None:
        self._box = box
        self._view = view
        self._seat = seat
        self._owned = view.players[seat].kinds(box)
        self._suspense = Suspense(self._owned, box.surroundings)
        self._reader = Reader(ring)
        self._scored_inputs: object = None
        self.structure = Structure({})
        self.sheet = ScoreSheet()
        self.lines: tuple[ScoreLine, ...] = ()
        self.gauges = gauges

    @property
    def is_read(self) -> bool:
        """Whether the act has not moved since."""
        return self._reader.is_read

    def update(self, log: CueSheet, now_s: float, dare: Dare | None) -> None:
        """Score the act again if it is still, and anything that the score depends on has changed."""
        self._reader.update()
        reading = self._reader.reading
        half_seconds = int(now_s * 2) if log.cues else 0  # only cues make the time matter
        inputs = (reading, len(log.log), half_seconds, dare)
        if inputs == self._scored_inputs or not self.is_read:
            return
        self._scored_inputs = inputs
        self.structure = Structure(reading)
        self.sheet = self._view.live(self._box, self._seat, reading, log.log, now_s, dare).sheet
        self.lines = score_lines(self.sheet, self._owned)
        self.gauges = Gauges(self.sheet.total, round(self.structure.height_mm, 1), self._suspense.of(self.structure))
