"""The ruler: a painted post with the seven marks, and a faint line from each across the ring."""

from __future__ import annotations

from functools import cache

from PIL import Image, ImageDraw

from tada.sim.state.arena import RULER_MARKS_MM
from tada.ui.engine import modelling
from tada.ui.engine.lighting import scenery
from tada.ui.engine.modelling import Model, Node, set_visible
from tada.ui.pictures import lettering, theme
from tada.ui.ring.view import see_through

_WIDTH_MM = 12.0
HEIGHT_MM = 196.0


@cache
def _face() -> Image.Image:
    """Each number stands in the band that begins at its mark."""
    image = Image.new("RGB", (64, 1024), "#e6bd7f")
    pen = ImageDraw.Draw(image)
    for number, mark in enumerate(RULER_MARKS_MM, 1):
        y = 1024 * (1 - mark / HEIGHT_MM)
        colour = theme.RED if number % 2 else theme.CREAM
        pen.rectangle((0, 0, 64, y), colour)
        pen.rectangle((0, y - 2, 64, y + 2), theme.INK)
        pen.text((32, y - 14), str(number), theme.ink_on(colour), lettering.font(62, "ExtraBold"), "ms")
    return image


class Ruler:
    def __init__(self, parent: Node, x: float = -109.0, y: float = 0.0, reach_x: float = 96.0) -> None:
        self.root = parent.attach_new_node("ruler")
        self.post = self.root.attach_new_node("post")
        self.post.set_pos(x, y, 0)
        half = _WIDTH_MM / 2
        board = modelling.slab([(-half, 0), (half, 0), (half, HEIGHT_MM, 5), (-half, HEIGHT_MM, 5)], 2.5)
        Model().add(board.mapped((-half, 0), (half, HEIGHT_MM))).attach(self.post, _face())
        Model().add(modelling.lathe([(9, 0), (9, 2), (6, 4), (0, 4)]), theme.GOLD).attach(self.post)
        scenery(self.post)
        self._lines = []
        dash = modelling.lathe([(0.25, 0), (0.25, 3.5)], 3)
        for mark in RULER_MARKS_MM:
            dashes = Model()
            for left in range(round(x + half) + 2, round(reach_x), 8):
                dashes.add(dash.moved((left, 0, mark), (0, 90, 0)), theme.faded(theme.CREAM, 0.55))
            self._lines.append(see_through(dashes.attach(self.root)))
        self.show_lines(0)

    def show_lines(self, count: int) -> None:
        for number, line in enumerate(self._lines):
            set_visible(line, number < count)
