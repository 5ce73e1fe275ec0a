"""Shafts of light from the roof of the tent."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import panda3d.core as p3

from tada.models.geometry.pose import Vec
from tada.ui.engine import modelling
from tada.ui.engine.modelling import Model, Node, set_visible
from tada.ui.pictures import theme
from tada.ui.pictures.theme import Colour
from tada.ui.ring.view import see_through

_HEIGHT_MM = 380.0
_SWEEPERS = ((-190, "#ff5a48"), (190, theme.GOLD), (-70, "#58b4ff"), (70, "#ff7ad0"))


def _beam(parent: Node, colour: Colour, foot_mm: float, strength: float, reach: float = 1.0) -> Node:
    """It hangs from its lamp, and fades out by `reach` of the way down.

    One flat sheet that fades at its edges fills half as many pixels as a cone.
    """
    across = np.array([-1, -0.72, 0.72, 1])
    down = np.array([1, 0.86, 0]) * reach
    grid = np.dstack([np.outer(6 + down * foot_mm, across), np.zeros((3, 4)), np.outer(down, across * 0 - _HEIGHT_MM)])
    colours = np.array(theme.rgba(colour)) * np.ones((3, 4, 1))
    colours[..., 3] = strength * np.outer([0, 0.6, 1.6], [0, 1, 1, 0])
    node = see_through(Model().add(modelling.sheet(grid), colours).attach(parent))
    blend = p3.ColorBlendAttrib
    node.set_attrib(blend.make(blend.M_add, blend.O_incoming_alpha, blend.O_one))
    node.set_two_sided(True)
    return node


class Beams:
    def __init__(self, parent: Node) -> None:
        self._still = parent.attach_new_node("spotlights")
        self._sweeping = parent.attach_new_node("searchlights")
        for x, colour in _SWEEPERS:
            _beam(self._sweeping, colour, 40, 0.42).set_pos(x, 95, _HEIGHT_MM - 25)
        self.sweep((0, 0, 0), 0.0, 0.0)

    def shine_on(self, places: Sequence[Vec]) -> None:
        self._still.get_children().detach()
        for x, y, _z in places:
            beam = _beam(self._still, "#ffe6b0", 92, 0.13, reach=0.8)
            beam.set_pos(x * 0.8, y + 10, _HEIGHT_MM)
            beam.set_r(-math.degrees(math.atan2(x * 0.2, _HEIGHT_MM)))

    @property
    def lit(self) -> int:
        """How many searchlights are on."""
        return sum(not beam.is_hidden() for beam in self._sweeping.get_children())

    def sweep(self, behind: Vec, urgency: float, time_s: float) -> None:
        """As `urgency` goes from 0 to 1, coloured lights come on a pair at a time, and swing ever faster."""
        self._sweeping.set_pos(behind)
        for number, beam in enumerate(self._sweeping.get_children()):
            strength = min(1.0, (urgency - 0.45 * (number // 2)) * 8)
            set_visible(beam, strength > 0)
            if strength > 0:
                beam.set_alpha_scale(strength)
                swing = 24 * math.sin(time_s * 1.2 + 11 * urgency**2 + 1.3 * (number // 2))
                beam.set_r((10 + swing) * math.copysign(1, beam.get_x()))
