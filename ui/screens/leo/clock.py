"""The jungle's clock: a 12-hour dial whose one hand goes from 8 round to 8."""

from __future__ import annotations

import math
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from tada.models.geometry.outline import Point
from tada.sim.leo.parts import DAY_HOURS, OPENING_HOUR
from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import glowing, scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import lettering, theme
from tada.ui.screens.leo import layout

_RADIUS = 44.0
_INNER = 27.0  # the disc that shows the day being used up
_UPRIGHT = (90, 0, 0)


def _on_dial(hour: float, radius: float) -> Point:
    return radius * math.sin(math.tau * hour / 12), radius * math.cos(math.tau * hour / 12)


@cache
def _dial(side: int = 512) -> Image.Image:
    image = Image.new("RGB", (side, side), theme.CREAM)
    unit = side / 2 / _RADIUS
    pen = ImageDraw.Draw(image)
    for hour in range(1, 13):
        x, y = _on_dial(hour, 35.3 * unit)
        at = (side / 2 + x, side / 2 - y)
        marked = hour == OPENING_HOUR
        if marked:
            pen.circle(at, 7.8 * unit, fill=theme.RED)
        pen.text(
            at, str(hour), theme.WHITE if marked else theme.INK, lettering.font(round(12.5 * unit), "ExtraBold"), "mm"
        )
    return image


@lru_cache(maxsize=4 * DAY_HOURS)
def _slice(first_hour: float, last_hour: float) -> m.Part:
    edge = [_on_dial(hour, _INNER) for hour in np.linspace(first_hour, last_hour, 4)]
    return m.patch([(0, 0), *edge]).moved((0, -0.6, 0), _UPRIGHT)


class Clock:
    def __init__(self, parent: Node) -> None:
        self.root = root = parent.attach_new_node("clock")
        root.set_pos(layout.CLOCK)
        scenery(root)
        stump = m.lathe([(27, 0), (19, 6), (17, 18), (17, 18), (0, 18)], 12)
        Model().add(stump, "#8b5c36").attach(root)
        self.face = root.attach_new_node("face")
        self.face.set_pos_hpr((0, 8, 54), (10, -layout.LEAN_DEG, 0))
        rim = [(0, -12), (_RADIUS + 5, -12), (_RADIUS + 6, 0), (_RADIUS + 3.5, 3), (_RADIUS, 2), (_RADIUS - 0.6, -1)]
        case = Model().add(m.lathe(rim, 40).moved(turn_deg=_UPRIGHT), "#e2582f")
        bell = m.lathe([(14, 0), (13, 5), (8, 10), (2, 12), (2, 15), (0, 16)], 14)
        for side in (-1, 1):
            x, z = _on_dial(side * 1.25, _RADIUS + 5)
            case.add(bell.moved((x, 5, z), (0, side * 37, 0)), theme.GOLD)
        case.attach(self.face)
        disc = m.patch([_on_dial(step / 4, _RADIUS) for step in range(48)]).moved(turn_deg=_UPRIGHT)
        glowing(Model().add(disc.mapped((-_RADIUS,) * 2, (_RADIUS,) * 2)).attach(self.face, _dial()))
        arrow = [(-2.2, -6), (2.2, -6), (1.8, 18), (5.6, 17), (0, 30), (-5.6, 17), (-1.8, 18)]
        hand = Model().add(m.slab(arrow, 1.6).moved((0, -2.4, 0)), theme.RED)
        self.hand = hand.add(m.ball(4, 10).moved((0, -2.4, 0)), theme.WINE).attach(self.face)
        glowing(self.hand)
        self._slices = self.face.attach_new_node("slices")
        self.hour = math.nan
        self.set_hour(OPENING_HOUR)

    def set_hour(self, hour: float) -> None:
        """A golden slice for each hour that is left, and a dark one for each that is gone."""
        if hour == self.hour:
            return
        self.hour = hour
        self.hand.set_r(30 * hour)
        model = Model()
        for start in range(OPENING_HOUR, OPENING_HOUR + DAY_HOURS):
            now = min(start + 1, max(start, hour))
            spans = ((start, now, ("#39457f", "#46549a")), (now, start + 1, ("#ffd84d", "#ffe98f")))
            for first, last, colours in spans:
                if last > first:
                    model.add(_slice(first, last), colours[start % 2])
        self._slices.remove_node()
        self._slices = model.attach(self.face)
        glowing(self._slices)

    def shake(self, strength: float, time_s: float) -> None:
        self.face.set_r(6 * strength * math.sin(time_s * 45))
