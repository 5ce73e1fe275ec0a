"""The whole 3D scene, and how to make it show a view."""

from __future__ import annotations

import math
from dataclasses import replace

from tada.models.geometry.pose import Vec
from tada.sim.leo import View
from tada.sim.leo.parts import BED, SHOP
from tada.sim.leo.trail import SQUASH, TILE_RADIUS, Landmark, Trail
from tada.ui.app import App
from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import glowing
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme
from tada.ui.pictures.theme import Colour
from tada.ui.screens.leo import layout
from tada.ui.screens.leo.buildings import BED_TOP, STOOL_TOP, Shop, build_bed
from tada.ui.screens.leo.clock import Clock
from tada.ui.screens.leo.jungle import LANDMARK_TALL, plant_jungle
from tada.ui.screens.leo.lion import Lion
from tada.ui.screens.leo.sky import NIGHT_HOUR, Sky
from tada.ui.screens.leo.tiles import lay_path

_PAN_REACH = (380.0, 220.0)  # of which the closer view gets the larger share
_MOST_YAW_DEG = 14.0
_PITCHES_DEG = (30.0, 52.0)


class JungleScene:
    def __init__(self, app: App, parent: Node, laid: Trail) -> None:
        self.app = app
        self.root = parent
        self.way = layout.PathLayout(laid)
        plant_jungle(parent, laid)
        build_bed(parent)
        self.sky = Sky(app, parent)
        self.clock = Clock(parent)
        self.shop = Shop(parent)
        self.tiles = lay_path(parent, self.way)
        self.leo = Lion(parent)
        self.leo.root.set_pos(self.spot(BED))
        radius = TILE_RADIUS  # the ring keeps within its tile, since the next may touch it
        ring = Model().add(m.lathe([(radius, 0), (radius - 1.4, 0)], 28), "#ffffff")
        self._ring = ring.add(m.lathe([(radius - 1.4, 0), (radius - 7.5, 0.5)], 28), "#f0f0f0").attach(parent)
        glowing(self._ring)
        self._marked = BED
        self.mark(None)
        app.camera.distances = (300.0, layout.OVERVIEW.distance)
        app.camera.go(layout.OVERVIEW, at_once=True)

    def spot(self, place: int, *, sharing: bool = False) -> Vec:
        """Where Leo stands. When he is `sharing` a tile with its animal, he keeps to the side from which he came."""
        if place in (BED, SHOP):
            return layout.at_end(place, z=(BED_TOP if place == BED else STOOL_TOP) - layout.TILE_TOP)
        return self.way.beside(place, -17 * self.way.heading(place), 13) if sharing else self.way.beside(place)

    def show(self, view: View) -> None:
        """Put everything where it rests in this view."""
        night = view.phase == "night"
        for place, tile in self.tiles.items():
            if tile.tile != view.path[place]:
                tile.lay(view.path[place])
            tile.shared = float(place == view.place)
            tile.turn(tile.tile is not None)
        self.leo.root.set_pos(self.spot(view.place, sharing=True))
        self.leo.size = self.way.scale(view.place)
        self.leo.heading = self.way.heading(view.place)
        self.leo.face = "asleep" if night else "awake"
        if night:
            self.leo.heading = -1  # towards the pillow
        self.leo.set_mane(view.mane)
        self.clock.set_hour(view.clock)
        self.sky.set_hour(NIGHT_HOUR if night else view.clock)
        self.shop.set_shut(night or view.phase == "lost")

    def mark(self, place: int | None, colour: Colour = theme.WHITE) -> None:
        """Ring the place where a card would land, or none."""
        if place is None:
            self._ring.hide()
        else:
            self._ring.show()
            self._ring.set_pos(self.way.beside(place, z=1.0))
            self._marked = place
            self._ring.set_color_scale(theme.rgba(colour))

    def keep_camera_in_front(self) -> None:
        """The players may look about, but not round the back of the scenery."""
        goal = self.app.camera.goal
        x, y, _z = goal.target
        middle = layout.OVERVIEW.target[1]
        closeness = 1 - goal.distance / layout.OVERVIEW.distance
        across, along = (reach * closeness for reach in _PAN_REACH)
        self.app.camera.goal = replace(
            goal,
            target=(min(across, max(-across, x)), min(middle + along, max(middle - along, y)), 0.0),
            yaw_deg=min(_MOST_YAW_DEG, max(-_MOST_YAW_DEG, goal.yaw_deg)),
            pitch_deg=min(_PITCHES_DEG[1], max(_PITCHES_DEG[0], goal.pitch_deg)),
        )

    def place_under_pointer(self) -> int | None:
        point = self.app.ray().meets(2, layout.TILE_TOP + 4) if self.app.pointer_in_scene else None
        if point is None:
            return None
        away, place = min((math.dist(point[:2], at[:2]), place) for place, at in enumerate(self.way.places))
        return place if away < (TILE_RADIUS + 5) * self.way.scale(place) else None

    def landmark_under_pointer(self) -> Landmark | None:
        point = self.app.ray().meets(2, 0.0) if self.app.pointer_in_scene else None
        if point is None:
            return None
        for mark in self.way.trail.landmarks:
            across = point[0] - mark.at[0]
            behind = point[1] - mark.at[1]
            if abs(across) < LANDMARK_TALL / 2 and 0 < behind < LANDMARK_TALL / SQUASH:
                return mark
        return None

    def update(self, seconds: float) -> None:
        for part in (self.sky, self.shop, self.leo):
            part.update(seconds)
        self._ring.set_scale(self.way.scale(self._marked) * (0.96 + 0.04 * math.sin(self.app.time_s * 6)))

    def close(self) -> None:
        self.sky.close()
