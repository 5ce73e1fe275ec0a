"""A recording as a table."""

from __future__ import annotations

import math
from collections.abc import Iterator

from tada.sim.physics.recording import Recording
from tada.ui.reports.spreadsheet import as_text, spreadsheet

COLUMNS = ("time_s", "piece", "x_mm", "y_mm", "z_mm", "qw", "qx", "qy", "qz")


def trajectory_csv(recording: Recording) -> bytes:
    """A piece's rows end when it leaves the table."""

    def rows() -> Iterator[tuple[object, ...]]:
        yield COLUMNS
        for tick, time_s in enumerate(recording.time_s.tolist()):
            for name, centres in recording.centre_mm.items():
                if not math.isnan(centres[tick, 0]):
                    place = centres[tick].round(4) + 0.0
                    turn = recording.turn[name][tick].round(7) + 0.0
                    yield (round(time_s, 6), as_text(name), *place.tolist(), *turn.tolist())

    return spreadsheet(rows())
