"""The toy theatre: a wooden stage, a striped tent, bunting and a crowd."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import panda3d.core as p3
import shapely

from tada.models.geometry.pose import Array, Pose, Vec, from_degrees
from tada.sim.physics.constants import TABLE_RADIUS_MM
from tada.sim.state import arena
from tada.ui.engine import modelling as m
from tada.ui.engine.detail import is_fine
from tada.ui.engine.flushing import BULKY_SCENERY
from tada.ui.engine.lighting import Lighting, casts_no_shadow, glowing, scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.engine.pieces import place
from tada.ui.pictures import painting, theme
from tada.ui.pictures.theme import Colour
from tada.ui.ring.crowd import COATS, Crowd, seat_crowd

_BOARD_MM = (20.0, 120.0)
_PATCH_MM = 320.0  # the floor and the tent are in parts, so that those out of sight cost nothing
_SPOTLIT_MM = 275.0  # a spotlight's reach, and half a board
_SECTORS = 12
_TIERS = 3
_TIER_MM = (24.0, 15.0)  # deep and high
_FENCE_MM = 17.0


def _polar(radius: float, degrees: float, z: float = 0.0) -> tuple[float, float, float]:
    return (radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)), z)


@cache
def _floor(radius: float, middles: Sequence[tuple[float, float]], spotlit: bool, shadows: bool) -> Node:
    """Boards in vertex colours, which software GL fills far faster than a texture. Shadows fall near the rings."""
    random = np.random.default_rng(3)
    disc = shapely.Point(0, 0).buffer(radius, quad_segs=18)
    near = Model()
    far = defaultdict[object, Model](Model)
    parent = p3.NodePath("floor")
    wide, long = _BOARD_MM
    shaded_middles = middles if shadows else ()
    painted = arena.ring_edge(arena.BORDER_MM - 1)
    covered = shapely.union_all([shapely.Polygon(np.add(painted, middle)) for middle in middles])
    for y in np.arange(-radius, radius, wide):
        for x in np.arange(-radius - random.uniform(0, long), radius, long):
            shade = np.array(theme.rgba(theme.mix("#96582f", "#b47442", random.random())))
            # Light is worked out at the corners, so a board that the edge of a spotlight may cross is in four cells.
            is_near = any(math.dist((x + long / 2, y), middle) < _SPOTLIT_MM for middle in middles)
            cell_mm = long / 4 if is_near else long
            for left in np.arange(x, x + long - 1, cell_mm):
                cell = disc.intersection(shapely.box(left, y, left + cell_mm, y + wide))
                if isinstance(cell, shapely.Polygon) and cell.area and not covered.contains(cell):
                    part = m.patch(cell)
                    tone = 0.95 + 0.1 * (part.points[:, 1] - y) / wide + 0.05 * (part.points[:, 0] - x) / long
                    if spotlit:
                        apart = (part.points[:, None, :2] - middles + (0, 22)) / (1.0, 0.88)
                        tone *= np.interp(np.linalg.norm(apart, axis=2).min(axis=1), (105, 135, 175), (1.22, 0.9, 0.6))
                    shaded = any(abs(left + 15 - mx) < 150 and -125 < y - my < 110 for mx, my in shaded_middles)
                    model = near if shaded else far[left // _PATCH_MM, y // _PATCH_MM]
                    model.add(part, shade * np.insert(np.outer(tone, [1, 1, 1]), 3, 1, axis=1))
    _as_floor(near.attach(parent), 1)
    beyond = parent.attach_new_node("far")
    for model in far.values():
        model.attach(beyond)
    _as_floor(beyond, 1)
    scenery(beyond)
    return parent


def ring_floor(parent: Node, colour: Colour = theme.RED) -> Node:
    """Sawdust inside a coloured border, painted flush on the floor at the size that the judge uses."""

    def band(*edges: Array) -> m.Part:
        return m.sheet(np.array([np.insert(edge, 2, 0, axis=1) for edge in edges]), np.array([0.0, 0.0, 1.0]))

    def ellipse(beyond: float) -> Array:
        edge = arena.ring_edge(beyond, 64 if is_fine() else 48)
        return np.array([*edge, edge[0]])

    model = Model().add(m.patch(arena.ring_edge(1, 32)), "#e6c68c")
    model.add(band(ellipse(arena.BORDER_MM), ellipse(0)), theme.mix(colour, theme.INK, 0.55))
    model.add(band(ellipse(8.8), ellipse(0.9)), colour)
    model.add(band(ellipse(-9), ellipse(-10.2)), "#d6ae6c")
    model.add(m.patch(painting.star(0, 0, 30, 8, 0.5)).moved(scale=(1.35, 1, 1)), "#dcb674")
    model.add(m.patch(painting.star(0, 0, 15, 8, 0.5)).moved(scale=(1.35, 1, 1)), "#edd39f")
    track = shapely.LineString(ellipse(arena.BORDER_MM / 2))
    for step in range(32):
        spot = track.interpolate(step / 32, normalized=True)
        stud = painting.star(spot.x, spot.y, 3.4) if step % 2 else spot.buffer(1.4, quad_segs=2)
        model.add(m.patch(stud), theme.CREAM)
    node = model.attach(parent)
    _as_floor(node, 3)
    return node


def distant_ring_floor(parent: Node, colour: Colour) -> Node:
    """The same from far off, in a tenth of the triangles."""
    border, sawdust = (m.patch(arena.ring_edge(beyond, 32)) for beyond in (arena.BORDER_MM, 0))
    star = m.patch(painting.star(0, 0, 30, 8, 0.5)).moved(scale=(1.35, 1, 1))
    node = Model().add(border, colour).add(sawdust, "#e6c68c").add(star, "#dcb674").attach(parent)
    _as_floor(node, 3)
    scenery(node)
    return node


def ring_shadow(parent: Node) -> Node:
    """For under a ring that has been raised, where the floor has no boards."""
    node = Model().add(m.patch(arena.ring_edge(arena.BORDER_MM, 48)), "#6b3d20").attach(parent)
    _as_floor(node, 2)
    return node


def _as_floor(node: Node, layer: int) -> None:
    """Paint on the floor is drawn first and in order, so it needs no height of its own to be seen."""
    casts_no_shadow(node)
    node.set_bin("background", layer)
    node.set_depth_test(False)


def _tent(table_mm: float, *, fine: bool) -> list[Model]:
    models = [Model() for _ in range(_SECTORS)]
    stripes = round(table_mm / 9) * 2
    radius = table_mm + _TIERS * _TIER_MM[0] + 16
    profile = np.array([(1, 40), (1, 110), (1, 300), (0.8, 380), (0.45, 470), (0, 620)]) * (radius, 1)
    across = np.linspace(0, 1, 5 if fine else 3)
    for stripe in range(stripes):
        angles = -math.tau * (stripe + across) / stripes
        reach = np.outer(profile[:, 0], 1 + 0.012 * np.sin(math.pi * across))
        grid = np.dstack([reach * np.cos(angles), reach * np.sin(angles), np.outer(profile[:, 1], across * 0 + 1)])
        light = np.outer([0.7, 1.0, 0.95, 0.8, 0.65, 0.5], 0.8 + 0.2 * np.sin(math.pi * across))
        colours = np.array(theme.rgba("#ee4336" if stripe % 2 else "#ffe9c4")) * np.ones((*light.shape, 1))
        colours[..., :3] *= light[..., None]
        models[stripe * len(models) // stripes].add(m.sheet(grid, np.array([0.0, -0.5, 0.86])), colours)
    return models


def _sector(parent: Node, table_mm: float, start: float, random: np.random.Generator, *, fine: bool) -> None:
    """A wedge of the stands, which is hidden when it would come between the camera and the ring."""
    node = parent.attach_new_node("stand")
    span = 360 / _SECTORS
    stand = Model()
    lamps = Model()
    places = []
    deep, high = _TIER_MM

    def band(angles: Sequence[float], inner: tuple[float, float], outer: tuple[float, float]) -> m.Part:
        """Between two arcs, each given by how far it is beyond the table and how high."""
        return m.sheet(np.array([[_polar(table_mm + r, angle, z) for angle in angles] for r, z in (inner, outer)]))

    posts = np.linspace(start + span, start, 2 * round(table_mm / 70) + 1).tolist()
    for panel, ends in enumerate(pairwise(posts)):
        stand.add(band(ends, (-2, -2), (-2, _FENCE_MM)), "#f3dfb6" if panel % 2 else "#2c5f9e")
    stand.add(band(posts[::2], (-3, _FENCE_MM - 3), (-3, _FENCE_MM)), theme.GOLD)
    stand.add(band(posts[::2], (-3, _FENCE_MM), (3, _FENCE_MM)), theme.GOLD)
    joints = np.linspace(start + span, start, 4).tolist()
    for tier in range(_TIERS):
        near = 3 + deep * tier
        level = 6 + high * tier
        stand.add(band(joints, (near, level), (near + deep + 4, level)), "#6d2f2c")
        stand.add(band(joints, (near + deep, level), (near + deep, level + high)), "#51202a")
    for tier in range(_TIERS):
        seats = round(table_mm / (48 if fine else 58))
        for seat in range(seats):
            angle = start + span * (seat + 0.25 + 0.5 * (tier % 2) + random.uniform(-0.12, 0.12)) / seats
            places.append((_polar(table_mm + 3 + deep * (tier + 0.55), angle, 6 + high * tier), angle))
    _bunting(table_mm, stand, lamps, start, span)
    stand.attach(node)
    lit = lamps.attach(node)
    glowing(lit)
    lit.set_color_scale_off()
    seat_crowd(node, places, random, fine=fine)


def _bunting(table_mm: float, flags: Model, lamps: Model, start: float, span: float) -> None:
    radius = table_mm + _TIERS * _TIER_MM[0] + 6
    count = 2 * round(table_mm / 58)
    bulb = m.patch(shapely.Point(0, 0).buffer(3, quad_segs=2))
    flags.add(m.rod(_polar(radius, start, 40), _polar(radius, start, 300), 3), theme.GOLD)
    for top, sag, is_flags in ((112, 22, True), (165, 30, False)):
        string = [
            _polar(radius, start + span * step / count, top - sag * math.sin(math.pi * step / count))
            for step in range(count + 1)
        ]
        cord = np.array([string[::-1]] * 2) + np.array([[[0, 0, -0.5]], [[0, 0, 0.5]]])
        flags.add(m.sheet(cord), theme.INK)
        for step, (b, a) in enumerate(pairwise(string)):
            if is_flags:
                tip = np.add(a, b) / 2 - (0, 0, 15)
                flags.add(m.sheet(np.array([[tip, tip], [a, b]]), np.array([0, -0.6, 0.8])), COATS[step % 8])
            else:
                facing_the_ring = (90, 0, start + span * (step + 1) / count - 90)
                lamps.add(bulb.moved((a[0], a[1], a[2] - 3), facing_the_ring), "#fff0b0")


@cache
def _house(radius: float, *, fine: bool) -> Node:
    root = p3.NodePath("theatre")
    random = np.random.default_rng(11)
    scenery(root)
    root.set_bin("background", BULKY_SCENERY)
    for cloth in _tent(radius, fine=fine):
        cloth.attach(root)
    for index in range(_SECTORS):
        _sector(root, radius, 360 * index / _SECTORS, random, fine=fine)
    return root


class Theatre:
    """`table` holds the floor, and may be tilted. The rest is scenery that no piece can touch."""

    def __init__(
        self, parent: Node, radius: float = TABLE_RADIUS_MM, rings: Sequence[tuple[float, float]] = ((0, 0),)
    ) -> None:
        self._radius = radius
        self._root = _house(radius, fine=is_fine()).copy_to(parent)
        stands = (node for node in self._root.get_children() if node.name == "stand")
        self._stands = [(stand, [node for node in stand.get_children() if node.name == "crowd"]) for stand in stands]
        self.table = parent.attach_new_node("table")
        self._floor = self.table.attach_new_node("boards")
        self.lay_floor(rings)
        self.crowd = Crowd()
        for index, (_stand, groups) in enumerate(self._stands):
            self.crowd.pose(groups, index)

    def lay_floor(self, rings: Sequence[tuple[float, float]], *, spotlit: bool = False, shadows: bool = True) -> None:
        """For rings at these places. `spotlit` dims the house, and paints a pool of light round each ring."""
        self._root.set_color_scale((0.52, 0.45, 0.54, 1) if spotlit else (1, 1, 1, 1))
        self._floor.get_children().detach()
        _floor(self._radius, rings, spotlit, shadows).copy_to(self._floor)

    def tilt(self, degrees: tuple[float, float]) -> None:
        place(self.table, Pose((0, 0, 0), from_degrees((*degrees, 0))))

    def light(self, lighting: Lighting, at: Vec = (0, 0, 0), height_mm: float = 100, gloom: float = 0.4) -> None:
        """Put the spotlight on a ring."""
        lighting.set_pool((at[0], at[1], height_mm / 4), 185, gloom)
        lighting.aim_sun(centre=(at[0], at[1] - 10, height_mm * 0.4), reach=max(175, height_mm * 0.7))

    @property
    def is_cheering(self) -> bool:
        return self.crowd.excitement > 0

    def cheer(self, strength: float) -> None:
        """Set the crowd bouncing: 1 is an ovation."""
        self.crowd.excitement = max(self.crowd.excitement, min(1.0, strength))

    def update(self, seconds: float, camera: Node) -> None:
        self.crowd.update(seconds)
        eye = camera.get_pos(self._root)
        for index, (stand, groups) in enumerate(self._stands):
            x, y, _ = _polar(1, 360 * (index + 0.5) / _SECTORS)
            if eye.x * x + eye.y * y > self._radius * 0.8:
                stand.hide()
            else:
                stand.show()
                self.crowd.pose(groups, index)
