"""What a finished game leaves in the album."""

from __future__ import annotations

import numpy as np
from PIL import Image

from tada.sim.state.layout import Layout
from tada.ui.home.album import Album, Showing
from tada.ui.locale import tr
from tada.ui.screens.circus.big_top import outline
from tada.ui.screens.circus.table import Table

_SIZE = (960, 720)


def photograph(table: Table, seat: int, act: int) -> Image.Image | None:
    """The act in its ring, with its performer. It leaves the stage to be set again."""
    app = table.app
    top = table.top
    aspect = _SIZE[0] / _SIZE[1]
    top.bring_forward(seat)
    top.show({seat: table.placed(seat, table.view.results[act - 1][seat].performance.reading)})
    top.present(seat)
    assert top.performer is not None
    top.performer.make("ta_da")
    height = top.views[seat].top_mm
    place = np.array(top.places[seat])
    points = outline(Layout({}), height - 30, performer=True) + place
    app.camera.go(app.camera.framing(points, (0.04, 0.04, 0.96, 0.86), aspect, 11, place, 300), at_once=True)
    app.camera.update(0, aspect)
    top.light([seat], height, 0.25)
    top.theatre.cheer(1.0)
    top.update(0.5)
    return app.viewport.photograph(_SIZE, app.lighting.backdrop)


def keep_in_album(table: Table) -> None:
    """Each person's result, and a photograph of their best act. A phone has no album, so a host keeps everyone's."""
    view = table.view
    album = Album()
    seats = range(len(view.players)) if table.client.invitation else table.client.status.mine
    people = [seat for seat in seats if not table.is_automatic(seat)]
    best = {seat: max((acts[seat].sheet.total, act) for act, acts in enumerate(view.results, 1)) for seat in people}
    winners = view.winners if len(view.players) > 1 else ()
    showings = [Showing(table.name(seat), view.scores[seat], seat in winners, best[seat][0]) for seat in people]
    kept = not people or album.note_circus(showings, timed=view.timed)
    for seat, (points, act) in best.items():
        if points and (photo := photograph(table, seat, act)):
            kept &= album.add_photo(photo, table.name(seat), points, act)
    if not kept and album.trouble:
        table.app.notify(tr(album.trouble), warning=True)
