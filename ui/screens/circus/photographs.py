"""What a finished game leaves in the album."""

from __future__ import annotations

import numpy as np
from PIL import Image

from tada.sim.state.layout import Layout
from tada.ui.home.album import PHOTO_SIZE, Album, Showing
from tada.ui.home.album_file import Photo
from tada.ui.locale import tr
from tada.ui.screens.circus.big_top import outline
from tada.ui.screens.circus.screen import CircusScreen
from tada.ui.screens.table.names import remember_newcomers
from tada.ui.screens.table.photographs import PHOTO_ASPECT, put_in_album


def photograph(screen: CircusScreen, seat: int, act: int) -> Image.Image | None:
    """The act in its ring, with its performer. It leaves the stage to be set again."""
    app = screen.app
    top = screen.top
    top.bring_forward(seat)
    top.show({seat: screen.placed(seat, act)})
    top.present(seat)
    assert top.performer is not None
    top.performer.make("ta_da")
    height = top.views[seat].top_mm
    place = np.array(top.places[seat])
    points = outline(Layout({}), height - 30, performer=True) + place
    app.camera.go(app.camera.framing(points, (0.04, 0.04, 0.96, 0.86), PHOTO_ASPECT, 11, place, 300), at_once=True)
    app.camera.update(0, PHOTO_ASPECT)
    top.light([seat], height, 0.25)
    top.theatre.cheer(1.0)
    top.update(0.5)
    return app.viewport.photograph(PHOTO_SIZE, app.lighting.backdrop)


def keep_in_album(screen: CircusScreen) -> None:
    """Each person's result, and a photograph of their best act. A phone has no album, so a host keeps everyone's."""
    view = screen.view
    seats = range(len(view.players)) if screen.client.invitation else screen.client.status.mine
    people = [seat for seat in seats if not screen.is_automatic(seat)]
    if not people:
        return
    remember_newcomers(screen.seats[seat] for seat in people)
    album = Album()
    best = {seat: max((acts[seat].sheet.total, act) for act, acts in enumerate(view.results, 1)) for seat in people}
    winners = view.winners if len(view.players) > 1 else ()
    showings = [Showing(screen.name(seat), view.scores[seat], seat in winners, best[seat][0]) for seat in people]
    if not album.note_circus(showings, timed=view.timed, dare=view.dare):
        screen.app.notify(tr(album.trouble), warning=True)
        return
    for seat, (points, act) in best.items():
        if points:
            photo = Photo(name=screen.name(seat), points=points, act=act)
            put_in_album(screen.app, photograph(screen, seat, act), photo)
