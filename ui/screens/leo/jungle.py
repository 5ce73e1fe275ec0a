"""The clearing, its trail and all that grows round it. It depends on the path alone, so it hints at no tile."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
import panda3d.core as p3
import shapely

from tada.sim.leo.parts import BED, SHOP
from tada.sim.leo.trail import TILE_RADIUS, Trail
from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme
from tada.ui.pictures.leo.drawing import oval
from tada.ui.screens.leo import layout
from tada.ui.screens.leo.cutouts import landmark
from tada.ui.screens.leo.layout import PathLayout
from tada.ui.screens.leo.plants import GREENS, Garden, graded

LANDMARK_TALL = 27.0  # a taller one would hide the hours of the tile behind it
_BACK = 205.0  # the ground ends here, behind the undergrowth
_WIDE = 760.0
_POND = (20.0, 152.0)


def _on_ground(model: Model, parent: Node, layer: int) -> Node:
    node = model.attach(parent)
    scenery(node)
    node.set_bin("background", layer)
    node.set_depth_test(False)
    return node


def _lawn() -> Model:
    xs = np.array([-1500, -_WIDE, -560, *np.linspace(-440, 440, 11), 560, _WIDE, 1500])
    ys = np.array([-600, -340, *np.linspace(-240, _BACK, 7)])
    x, y = np.meshgrid(xs, ys)
    dapple = np.random.default_rng(2).uniform(-0.09, 0.09, x.shape)
    shade = np.clip(np.hypot(x / 330, (y - 5) / 175) ** 3 * 0.62 + dapple + 0.08, 0, 1)
    part = m.sheet(np.dstack([x, y, x * 0]))
    return Model().add(part, graded(part, "#79bd48", "#1c6238", shade.ravel()))


def _paths(way: PathLayout) -> Model:
    model = Model()
    random = np.random.default_rng(4)
    scale = way.trail.scale

    def lay(shape: shapely.Geometry, colour: str) -> None:
        for part in shapely.get_parts(shapely.simplify(shape, 0.45)):
            # Long slivers are slow to fill, so these triangles are the plump kind.
            triangles = shapely.orient_polygons(shapely.get_parts(shapely.constrained_delaunay_triangles(part)))
            points = np.insert(shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3].reshape(-1, 2), 2, 0, axis=1)
            model.add(m.Part(points, points * 0 + (0, 0, 1), np.arange(len(points)).reshape(-1, 3)), colour)

    ends = [oval(*layout.at_end(BED)[:2], 40, 34), oval(*layout.at_end(SHOP, 8, 10)[:2], 58, 46)]
    rounds = [oval(x, y, scale * (27 + random.uniform(0, 2.5))) for x, y, _z in way.places]
    dirt = shapely.union_all([way.line.buffer(min(17, 21 * scale)), *ends, *rounds])
    dirt = dirt.buffer(8 * scale**6).buffer(-8 * scale**6)  # small tiles lie in tight bends, which must stay green
    lay(dirt, "#b5804a")
    for here, there in pairwise(way.trail.places):  # pebbles, where a gap leaves it unclear which tile is next
        gap = math.dist(here, there) - 2 * TILE_RADIUS * scale
        for pebble in range(count := int(gap // 9)):
            x, y = (
                np.add(here, there) / 2
                + np.subtract(there, here) / math.dist(here, there) * (pebble - (count - 1) / 2) * 8
            )
            model.add(m.patch(shapely.Point(x, y + 3).buffer(2.6, quad_segs=2)), "#f3dfae")
    pond = shapely.union_all([oval(*_POND, 62, 20), oval(_POND[0] + 26, _POND[1] + 16, 40, 24)]).buffer(9).buffer(-9)
    for beyond, colour in ((4, "#d8c483"), (0, "#6fd6dc"), (-6, "#3cb4d4")):
        lay(pond.buffer(beyond), colour)
    for x, y in np.add(_POND, ((-34, -3), (-18, 6), (38, -5))):  # lily pads
        lay(oval(x, y, 7) - oval(x + 5, y - 2, 4, 1.5, -20), GREENS[2])
    shade = m.patch(shapely.Point(0, 0).buffer(TILE_RADIUS * scale + 1.8, quad_segs=5))
    for x, y, _z in way.places[BED + 1 : SHOP]:
        model.add(shade.moved((x + 0.8, y - 1, 0)), "#7d5230")
    return model


def _waterfall(garden: Garden) -> None:
    x, y = _POND[0] + 34, _POND[1] + 44
    for across, back, up, size in (
        (-25, 0, 4, 19),
        (26, 0, 4, 21),
        (-17, 12, 22, 16),
        (19, 12, 24, 17),
        (0, 16, 12, 24),
    ):
        garden.rock((x + across, y + back, up), size)
    profile = ((-16, 0.5), (-11, 8), (-7, 24), (0, 32), (14, 33))
    for stripe, colour in enumerate(("#7fdcec", "#c9f6fa", "#62cbe6", "#b2eff7", "#7fdcec")):
        grid = np.array([[(x - 11 + 4.4 * (stripe + side), y + back, z) for side in (0, 1)] for back, z in profile])
        garden.add(m.sheet(grid, np.array([0, -0.5, 0.86])), colour)
    for across in (-12, -5, 3, 11):
        garden.add(m.ball(4.6, 6).moved((x + across, y - 17 + abs(across) / 4, 1)), theme.WHITE)


def _forest(garden: Garden) -> None:
    """Tall at the sides and low in the middle, where the sky shows."""
    random = garden.random
    for x in np.arange(-_WIDE, _WIDE, 50):
        far = theme.mix("#3f9c7c", "#63b592", random.random())
        garden.bush((x, _BACK + 62, random.uniform(-34, -16) + min(30, abs(x) / 14)), 36, far, 1)
    for x in np.arange(-_WIDE, _WIDE, 46):
        garden.bush((x + random.uniform(-8, 8), _BACK + 8 + random.uniform(0, 12), 3), random.uniform(19, 26))
    for x, y, height in (
        (-318, 176, 84),
        (-390, 110, 96),
        (-112, 216, 56),
        (150, 212, 58),
        (350, 168, 90),
        (405, 80, 92),
    ):
        garden.tree((x, y, 0), height)
    for side in (-1, 1):
        for x, y in ((470, 180), (480, 0), (570, 110), (440, -110), (560, -70), (660, 170)):
            garden.tree((side * x, y, 0), random.uniform(80, 105))
    for x, y, height, lean in (
        (-285, 205, 104, 16), (-72, 196, 70, 16), (116, 186, 80, -14), (318, 200, 112, -18),
        (-338, 10, 84, 14), (342, 20, 80, -10), (-372, 150, 122, 20), (400, 190, 125, -12),
    ):  # fmt: skip
        garden.palm((x, y, 0), height, lean)


def _undergrowth(garden: Garden, way: PathLayout) -> None:
    """A plant is as large as it can be without hiding the trail."""
    random = garden.random
    keep_clear = shapely.union_all(
        [
            way.line.buffer(25 * way.trail.scale),
            *(oval(mark.at[0], mark.at[1] - 4, 22, 26) for mark in way.trail.landmarks),
            oval(*layout.at_end(BED, 0, -24)[:2], 60, 58),
            oval(*layout.at_end(SHOP, 6, 16)[:2], 62, 62),
            oval(*layout.CLOCK[:2], 30, 24),
            oval(_POND[0] + 6, _POND[1] + 8, 68, 30),
        ]
    )
    planted: list[tuple[float, float, float]] = []
    spots = random.uniform((-470, -235), (470, _BACK), (2600, 2))
    rooms = np.minimum(*(shapely.distance(keep_clear, shapely.points(spots + np.array([0, y]))) for y in (0, 5)))
    for (x, y), room in zip(spots.tolist(), rooms.tolist(), strict=True):
        size = min(room * 0.9, random.uniform(24, 40))
        if size < 3.5 or any(math.hypot(x - a, y - b) < (size + other) * 0.56 + 16 for a, b, other in planted):
            continue
        planted.append((x, y, size))
        at = (x, y, 0.0)
        chance = random.random()
        if size > 13:
            grow = garden.fern if chance < 0.36 else garden.broadleaf if chance < 0.82 else garden.bromeliad
            grow(at, size)
        elif chance < 0.45:
            garden.flower(at, min(5.2, size * 0.8))
        elif chance < 0.7:
            garden.grass(at, min(6.0, size))
        elif chance < 0.86:
            garden.broadleaf(at, size)
        else:
            (garden.toadstool if chance < 0.94 else garden.rock)(at, min(6.0, size))


@lru_cache(maxsize=4)
def _grown(laid: Trail) -> Node:
    root: Node = p3.NodePath("jungle")
    way = PathLayout(laid)
    _on_ground(_lawn(), root, 1)
    _on_ground(_paths(way), root, 2)
    garden = Garden(7)
    _undergrowth(garden, way)
    _waterfall(garden)
    _forest(garden)
    garden.attach(root)
    for mark in laid.landmarks:
        size = LANDMARK_TALL / 100
        landmark(root, mark.kind).set_pos_hpr_scale((*mark.at, 0), (0, -layout.LEAN_DEG, 0), (size,) * 3)
    return root


def plant_jungle(parent: Node, laid: Trail) -> None:
    _grown(laid).copy_to(parent)
