"""A prop as the physics has it: its convex parts, its centre of mass and the area that supports it."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import panda3d.core as p3
import shapely
from scipy.spatial import ConvexHull

from tada.models.geometry.shape import Shape
from tada.sim.lab.balance import support
from tada.sim.physics.placing import bottom_mm
from tada.sim.state.reading import Contact
from tada.ui.engine import modelling as m
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme
from tada.ui.ring.overlays import mass_marker, on_top
from tada.ui.ring.view import RingView


@lru_cache(maxsize=4)
def hulls(shape: Shape) -> Node:
    """Each convex part in a colour of its own, never green, a hair larger than it is so that it covers the paint."""
    model = Model()
    for number, part in enumerate(shape.parts):
        hull = ConvexHull(part, qhull_options="QJ")
        normals = hull.equations[:, :3]
        corners = part[hull.simplices]
        backward = (np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) * normals).sum(axis=1) < 0
        corners[backward] = corners[backward, ::-1]
        points = (corners + 0.2 * normals[:, None]).reshape(-1, 3)
        faces = np.arange(corners.size // 3).reshape(-1, 3)
        colour = np.array([*colorsys.hsv_to_rgb((0.55 + 0.62 * (number * 0.382 % 1)) % 1, 0.5, 1.0), 1.0])
        model.add(m.Part(points, np.repeat(normals, 3, axis=0), faces), colour)
    node = model.attach(p3.NodePath("hulls"))
    node.set_texture_off(1)
    return node


def draw_balance(view: RingView, names: Sequence[str], contacts: Sequence[Contact]) -> Node:
    """The support area is green while the centre of mass is over it."""
    model = Model()
    for name in names:
        piece = view.pieces[name]
        centre = view.centre_of(name)
        z = bottom_mm(piece.kind, piece.pose)
        under = [c.point[:2] for c in contacts if c.on == name and c.normal[2] > 0.2]
        area = shapely.MultiPoint(support(piece.kind, piece.pose).area if z < 0.1 else under).convex_hull.buffer(
            0.3, quad_segs=2
        )
        if area.area:
            colour = "#35e07a" if area.contains(shapely.Point(centre[:2])) else "#ff5a4a"
            model.add(m.patch(shapely.Polygon(area.buffer(0.6, quad_segs=2).exterior, [area.exterior]), z), theme.INK)
            model.add(m.patch(area, z), theme.faded(colour, 0.75))
        mass_marker(model, centre, 2.0)
    return on_top(model, view.root)
