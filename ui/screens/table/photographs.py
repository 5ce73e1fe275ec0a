"""Taking a photograph for the album."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from PIL import Image

from tada.sim.state.layout import Placed
from tada.ui.app import App
from tada.ui.engine.camera import Shot
from tada.ui.home.album import PHOTO_SIZE, Album
from tada.ui.home.album_file import Photo
from tada.ui.locale import _, tr

PHOTO_ASPECT = PHOTO_SIZE[0] / PHOTO_SIZE[1]


def take_photograph(app: App, shot: Shot) -> Image.Image | None:
    """The scene from `shot`, with no interface. The window's camera is left as it was."""
    camera = app.camera
    before = (camera.shot, camera.goal, camera.shift)
    camera.shift = (0.0, 0.0)
    camera.go(shot, at_once=True)
    camera.update(0, PHOTO_ASPECT)
    image = app.viewport.photograph(PHOTO_SIZE, app.lighting.backdrop)
    camera.shot, camera.goal, camera.shift = before
    camera.update(0, app.display.size[0] / app.display.size[1])
    return image


def photograph_pieces(app: App, pieces: Iterable[Placed]) -> Image.Image | None:
    """From the front, and close enough for them to fill the picture."""
    points = np.vstack([piece.pose.points(piece.kind.shape.corners) for piece in pieces])
    shift = app.camera.shift
    app.camera.shift = (0.0, 0.0)
    shot = app.camera.framing(points, (0.1, 0.1, 0.9, 0.82), PHOTO_ASPECT, 11, points.mean(axis=0), 190)
    app.camera.shift = shift
    return take_photograph(app, shot)


def put_in_album(app: App, image: Image.Image | None, photo: Photo) -> None:
    """Or say why it is not there."""
    album = Album()
    if image is None:
        app.notify(_("This display could not take a photograph for the album."), warning=True)
    elif not album.add_photo(image, photo):
        app.notify(tr(album.trouble), warning=True)
