"""Plain pictures of a layout, from any side: no theatre and no score, and nothing hidden behind anything else."""

from __future__ import annotations

import io
from collections.abc import Sequence

import numpy as np
import shapely
from PIL import Image, ImageColor, ImageDraw

from tada.models.geometry.pose import Array, matrix
from tada.sim.scene.sketch import Figure, Framing, Viewpoint, figures, table_top
from tada.sim.state.layout import Layout
from tada.ui.locale import _
from tada.ui.pictures import lettering, theme

_OVERSAMPLE = 2
_CAPTION = 36  # pixels high
_FLOOR = "#f3f1ed"
_LINE = "#333333"
_FAINT = "#9a9a9a"
_OPACITY = 215  # of 255: what is behind a piece shows through it
_MOST_NAMED = 16  # pieces; among more, only the marked one is named
_MOST_EDGED_FACES = 2000
_SHARP_RAD = 0.7
_FILM_SIZE = (480, 320)


def plain_picture(layout: Layout, view: Viewpoint, caption: str, size: tuple[int, int] = (1280, 720)) -> Image.Image:
    return _panel(layout, view, _frame([layout], view, size), size, caption, named=True)


def before_and_after(start: Layout, end: Layout, view: Viewpoint, marked: str | None = None) -> Image.Image:
    """Side by side at one scale. The `marked` piece has a red outline. Pieces that were never let go are shown once."""
    size = (640, 480)
    frame = _frame([start, end], view, size)
    if start is end:
        return _panel(start, view, frame, size, "", marked, named=True)
    image = Image.new("RGB", (2 * size[0] + 2, size[1]), _FAINT)
    for left, layout, caption in ((0, start, _("before")), (size[0] + 2, end, _("after"))):
        image.paste(_panel(layout, view, frame, size, caption, marked, named=True), (left, 0))
    return image


def film(moments: Sequence[tuple[float, Layout]], view: Viewpoint, frame_ms: int) -> bytes:
    """A GIF that loops, and waits a second on its last frame. Each moment has its time in seconds."""
    frame = _frame([layout for _time, layout in moments], view, _FILM_SIZE)
    stills = (_panel(layout, view, frame, _FILM_SIZE, f"{time_s:.2f} s") for time_s, layout in moments)
    first = next(stills).quantize(128)
    file = io.BytesIO()
    rest = [still.quantize(palette=first, dither=Image.Dither.NONE) for still in stills]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=[*[frame_ms] * len(rest), 1000], loop=0)
    return file.getvalue()


def _frame(layouts: Sequence[Layout], view: Viewpoint, size: tuple[int, int]) -> Framing:
    return Framing.round(layouts, view, (size[0] * _OVERSAMPLE, (size[1] - _CAPTION) * _OVERSAMPLE))


def _panel(
    layout: Layout,
    view: Viewpoint,
    frame: Framing,
    size: tuple[int, int],
    caption: str,
    marked: str | None = None,
    *,
    named: bool = False,
) -> Image.Image:
    large = Image.new("RGB", (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), theme.WHITE)
    pen = ImageDraw.Draw(large)
    eye = matrix(view.turn(layout.tilt_deg))
    shown = figures(layout, view)
    pen.polygon(frame.pixels(table_top(layout, view)).ravel().tolist(), _FLOOR)
    if abs(eye[1, 2]) < 1e-6:  # the floor is seen edge on
        pen.line(frame.pixels(table_top(layout, view)[[0, 2, 1, 3]]).ravel().tolist(), _FAINT, 2 * _OVERSAMPLE)
    for figure in shown:
        _draw(large, figure, frame, eye, marked=figure.name == marked)
    image = large.reduce(_OVERSAMPLE)
    _draw_axes(image, eye)
    for figure in shown:
        if figure.areas and (figure.name == marked or (named and len(shown) <= _MOST_NAMED)):
            x, y = frame.pixels(shapely.get_coordinates(figure.areas[0].point_on_surface())[0]) / _OVERSAMPLE
            _write(image, figure.name, x, y, 13, 160)
    _write(image, caption, size[0] / 2, size[1] - _CAPTION / 2, 17, size[0] - 150)
    return image


def _draw(image: Image.Image, figure: Figure, frame: Framing, eye: Array, *, marked: bool) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    mesh = figure.piece.kind.shape.mesh
    pose = figure.piece.pose
    rings = []
    for area in figure.areas:
        own = [frame.pixels(shapely.get_coordinates(ring)) for ring in shapely.get_rings(area)]
        # Each hole is reached from the outline's first corner and back, which leaves it unpainted.
        keyhole = np.vstack([np.vstack([ring, own[0][:1]]) for ring in own])
        pen.polygon(keyhole.ravel().tolist(), (*ImageColor.getrgb(figure.colour)[:3], _OPACITY))
        rings += own
    if len(mesh.faces) <= _MOST_EDGED_FACES:
        facing = mesh.face_normals @ (eye[1] @ matrix(pose.turn)) < -1e-3
        edges = mesh.face_adjacency_edges[
            (mesh.face_adjacency_angles > _SHARP_RAD) & facing[mesh.face_adjacency].all(1)
        ]
        for ends in frame.pixels(pose.points(mesh.vertices) @ eye[::2].T)[edges]:
            pen.line(ends.ravel().tolist(), _LINE + "88", _OVERSAMPLE)
    for ring in rings:
        pen.line(ring.ravel().tolist(), theme.RED if marked else _LINE, _OVERSAMPLE * (3 if marked else 1), "curve")


def _draw_axes(image: Image.Image, eye: Array) -> None:
    """In a corner, so that a heading can be read off the picture."""
    corner = np.array([40, image.height - 36])
    for name, way in zip("xyz", eye[::2].T * (1, -1), strict=True):
        if np.hypot(*way) > 0.2:
            ImageDraw.Draw(image).line([*corner.tolist(), *(corner + 20 * way).tolist()], _LINE)
            x, y = corner + 20 * way + 8 * way / np.hypot(*way)
            _write(image, name, x, y, 12, 20)


def _write(image: Image.Image, text: str, x: float, y: float, size: int, width: int) -> None:
    setting = lettering.fit(lettering.shortened(text, size, width, False), size, "Bold", width + 4, 2 * size)
    words = lettering.render(setting, "Bold", _LINE, "centre", theme.WHITE)
    image.paste(words, (round(x - words.width / 2), round(y - words.height / 2)), words)
