"""The sky and the light, which follow the clock, and the small creatures of the air."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
import shapely

from tada.ui.app import App
from tada.ui.engine import modelling as m
from tada.ui.engine.camera import FIELD_DEG
from tada.ui.engine.lighting import glowing
from tada.ui.engine.modelling import Model, Node, set_visible
from tada.ui.pictures import painting, theme
from tada.ui.pictures.leo.drawing import oval, union
from tada.ui.pictures.theme import Colour
from tada.ui.screens.leo.plants import PETALS

NIGHT_HOUR = 23.0
NIGHT_ENDS = 28.0
NEXT_MORNING = 32.0  # 8 o'clock again
_DISTANCE = 2400.0


class Mood(NamedTuple):
    zenith: Colour
    horizon: Colour
    sun: Colour
    ambient: Colour
    cloud: Colour


_MORNING = Mood("#6fbdf2", "#ffeec4", "#786a4c", "#b8babd", "#fff6ea")
_NIGHT = Mood("#0c1240", "#35418a", "#303c70", "#5068c0", "#3d4884")
_MOODS = {
    8.0: _MORNING,
    12.0: Mood("#2f9df0", "#bdeeff", "#77725e", "#c0c4c4", "#ffffff"),
    15.0: Mood("#459fe4", "#e4f2de", "#7f7050", "#bcbcb8", "#ffffff"),
    17.5: Mood("#6a8ed0", "#ffcf7d", "#94693a", "#b4a5a0", "#ffe6c4"),
    20.0: Mood("#503a8c", "#ff7a4d", "#8c4a30", "#94809e", "#f59a92"),
    NIGHT_HOUR: _NIGHT,
    NIGHT_ENDS: _NIGHT,
    30.5: Mood("#7a86cc", "#ffb3a0", "#80523e", "#a096b0", "#ffd0c4"),
    NEXT_MORNING: _MORNING,
}


def mood_at(hour: float) -> Mood:
    hours = list(_MOODS)
    place = float(np.interp(hour, hours, range(len(hours))))
    before = _MOODS[hours[math.floor(place)]]
    after = _MOODS[hours[math.ceil(place)]]
    return Mood(*(theme.mix(a, b, place % 1) for a, b in zip(before, after, strict=True)))


def _flat(parent: Node, depth: float, *layers: tuple[Colour, shapely.Geometry]) -> Node:
    model = Model()
    for index, (colour, shape) in enumerate(layers):
        for part in shapely.get_parts(shape):
            model.add(m.patch(part).moved((0, depth - 2 * index, 0), (90, 0, 0)), colour)
    return model.attach(parent)


class Sky:
    """A backcloth that goes with the camera. On it the smallest window is 1024 x 640, with the origin at its middle."""

    def __init__(self, app: App, parent: Node) -> None:
        self._lighting = app.lighting
        self._root = root = app.camera.node.attach_new_node("sky")
        unit = _DISTANCE * 2 * math.tan(math.radians(FIELD_DEG / 2)) / 640
        root.set_pos_hpr_scale((0, _DISTANCE, 0), (0, 0, 0), (unit, 1, unit))
        glowing(root)
        random = np.random.default_rng(5)
        stars = [
            painting.star(x, y, random.uniform(2, 5.5), 4, 0.4)
            for x, y in random.uniform((-800, 170), (800, 440), (150, 2))
        ]
        self._stars = _flat(root, 40, ("#fff6cf", shapely.MultiPolygon([shapely.Polygon(star) for star in stars])))
        rays = shapely.Polygon(painting.star(0, 0, 41, 12, 0.7))
        self._sun = _flat(root, 30, ("#ffc63a", rays), ("#ffe773", oval(0, 0, 26)))
        self._moon = _flat(root, 2, ("#fff4c4", oval(0, 0, 28) - oval(13, 8, 24)))
        puffs = union(oval(-30, 4, 22, 14), oval(-4, 12, 24, 21), oval(26, 4, 24, 15)) & shapely.box(-60, -4, 60, 40)
        self._clouds = [_flat(root, 10 - index, (theme.WHITE, puffs.buffer(-3).buffer(3))) for index in range(5)]
        self._cloth = root.attach_new_node("cloth")
        self._fliers = [self._flier(parent, colour) for colour in PETALS]
        self._time = 0.0
        self.hour = math.nan
        self.set_hour(8)

    def _flier(self, parent: Node, colour: Colour) -> tuple[Node, Node]:
        """A butterfly for the day, and the fireflies that take its place at night."""
        wing = m.patch([(0, -1), (3.4, -4, 1.4), (4.4, -0.4), (6.4, 4.6, 2), (0, 1.5)])
        wings = m.joined([wing.moved(turn_deg=(0, -25, 0)), wing.moved(turn_deg=(0, 205, 0))])
        butterfly = Model().add(wings, colour).add(m.rod((0, -3, 0.5), (0, 3, 0.5), 0.6, sides=4), theme.INK)
        sparks = m.joined([m.ball(1.5, 6).moved(at) for at in ((0, 0, 0), (34, 9, 12), (-27, -8, 20))])
        nodes = butterfly.attach(parent), Model().add(sparks, "#f2ff8a").attach(parent)
        for node in nodes:
            glowing(node)
            node.set_two_sided(True)
        return nodes

    def set_hour(self, hour: float) -> None:
        """From 8 through `NIGHT_HOUR` to `NEXT_MORNING`."""
        if hour == self.hour:
            return
        self.hour = hour
        mood = mood_at(hour)
        self._lighting.set_colours(mood.sun, mood.ambient, theme.mix(mood.ambient, "#303820", 0.25), mood.horizon)
        day = (hour - (24 if hour > 26 else 0) - 14) / 6  # from -1 in the morning to 1 at closing time
        self._lighting.aim_sun((0.6 * max(-1, min(1, day)), -0.6, 0.75), (0, 20, 0), 330)
        self._sun.set_pos(190 * day + 70, 0, 286 - 38 * day * day - 400 * max(0, abs(day) - 1))
        self._sun.set_color_scale(theme.rgba(theme.mix(theme.WHITE, "#ffb08a", min(1, max(0, day) ** 3))))
        dark = float(np.interp(hour, (20, NIGHT_HOUR, NIGHT_ENDS, 30.5), (0, 1, 1, 0)))
        self._moon.set_pos(312, 0, 100 + 178 * dark)
        self._stars.set_color_scale(theme.rgba(theme.mix(mood.zenith, theme.WHITE, dark)))
        by_night = [self._moon, self._stars, *(fireflies for _butterfly, fireflies in self._fliers)]
        for node in by_night:
            set_visible(node, dark > 0.2)
        for node in (self._sun, *(butterfly for butterfly, _fireflies in self._fliers)):
            set_visible(node, dark <= 0.4)
        for cloud in self._clouds:
            cloud.set_color_scale(theme.rgba(mood.cloud))
        grid = np.array([[(x, 60, z) for x in (-1600, 1600)] for z in (228, 345, 1200)], dtype=float)
        colours = np.repeat([theme.rgba(colour) for colour in (mood.horizon, mood.zenith, mood.zenith)], 2, axis=0)
        self._cloth.remove_node()
        self._cloth = Model().add(m.sheet(grid), colours).attach(self._root)

    def update(self, seconds: float) -> None:
        self._time += seconds
        self._sun.set_r(self._time * 4)
        for index, cloud in enumerate(self._clouds):
            cloud.set_pos((index * 330 + self._time * (3 + index % 2)) % 1600 - 800, 0, 250 + index * 23 % 50)
            cloud.set_scale(0.7 + index * 0.37 % 0.5)
        for index, (butterfly, fireflies) in enumerate(self._fliers):
            t = self._time * 0.22 + index * 2.4
            at = (110 * (index - 2) + 30 + 55 * math.sin(t), (-170, 150)[index % 2] + 12 * math.sin(2.3 * t), 30)
            butterfly.set_pos_hpr_scale(at, (-60 * math.cos(t), 20, 0), (0.7 + 0.3 * math.sin(t * 55), 1, 1))
            fireflies.set_pos_hpr(at, (t * 50, 0, 0))

    def close(self) -> None:
        self._root.remove_node()
