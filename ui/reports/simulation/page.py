"""The report as one HTML page that needs no other file and no network."""

from __future__ import annotations

from itertools import accumulate
from pathlib import Path

from tada.models.geometry.pose import UPRIGHT
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.pictures import picture
from tada.sim.circus.simulation.tally import Tally
from tada.sim.lab.balance import on_table
from tada.sim.lab.focus import Focus
from tada.sim.physics.initial_poses import lay_out
from tada.sim.state.layout import Placed
from tada.ui.locale import _, tr
from tada.ui.pictures.thumbnail import act_picture
from tada.ui.reports.frame import embedded_image, render
from tada.ui.reports.simulation import tables

_PICTURE, _TILE_PICTURE = (160, 120), (320, 120)  # twice the size that they are shown at
_GAP_MM = 3.0


def _picture(box: Box, name: str, *, as_tile: bool) -> str | None:
    """A tile's pieces in a row, or a card's scene."""
    if as_tile:
        kinds = [box.kinds[kind] for kind in box.tiles[name].pieces]
        lefts = accumulate((kind.shape.size[0] + _GAP_MM for kind in kinds), initial=0.0)
        row = {
            str(index): Placed(kind, on_table(kind, UPRIGHT).shifted(left + kind.shape.size[0] / 2))
            for index, (kind, left) in enumerate(zip(kinds, lefts, strict=False))
        }
        return embedded_image(act_picture(row, *_TILE_PICTURE))
    if box.card(name).scene is None:
        return None
    drawn = picture(box, name)
    return embedded_image(act_picture(lay_out(drawn.arrangement).pieces, *_PICTURE, drawn.grey))


def page(tally: Tally, seed: int, focus: Focus | None = None) -> str:
    best = max(1, *(sum(seat.by_source.values()) for seat in tally.seats))
    return render(
        Path(__file__).with_name("page.html"),
        name=_("Meeple Circus"),
        kicker=_("Simulation report"),
        heading=tables.heading(tally, seed),
        findings=list(tables.findings(tally)),
        focus=focus
        and {
            "name": tables.name_of(tally.box, focus.id),
            "picture": _picture(tally.box, focus.id, as_tile=focus.id not in tally.box.card_ids()),
            "lines": list(tables.focus_lines(focus)),
            "misses": [(miss.count, miss.count / focus.misses[0].count, tr(miss.reason)) for miss in focus.misses],
        },
        sources=tables.source_names(tally),
        bars=[
            (
                tables.seat_name(tally, seat),
                f"{tally.applause([seat]).value:.1f}",
                [(source, points / best, points / tally.games) for source, points in mine.by_source.items() if points],
            )
            for seat, mine in enumerate(tally.seats)
        ],
        tables=[
            (table, [row.id and _picture(tally.box, row.id, as_tile=table.of_tiles) for row in table.rows])
            for table in ([] if focus else tables.tables(tally))
        ],
        flagged={*tally.never_scored, *tally.too_strong},
        footer=tables.caveat(),
    )
