"""Flat figures as painted wooden boards."""

from __future__ import annotations

from functools import cache

import numpy as np
import panda3d.core as p3
import shapely
from PIL import Image

from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import glowing
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme
from tada.ui.pictures.leo import animals, drawing, landmarks
from tada.ui.pictures.leo.drawing import Figure
from tada.ui.pictures.theme import Colour


def sawn(outline: shapely.Polygon, thickness: float) -> m.Part:
    """An outline in x and z as a board. Its edges are not sanded, so it takes a fifth of a slab's triangles."""
    ring = shapely.get_coordinates(shapely.orient_polygons(outline).exterior)
    edge = m.sheet(np.array([np.insert(ring, 1, y, axis=1) for y in (thickness / 2, -thickness / 2)]))
    front = m.patch(outline, thickness / 2).moved(turn_deg=(90, 0, 0))
    back = m.Part(front.points * (1, -1, 1), -front.normals, front.triangles[:, ::-1])
    return m.joined([front, back, edge])


@cache
def _board(figure: Figure, rim: float) -> m.Part:
    outline = drawing.silhouette(figure, rim).simplify(0.7)
    assert isinstance(outline, shapely.Polygon)
    return sawn(outline, 7).mapped(drawing.LOW, drawing.HIGH).moved((0, 0, 4))


@cache
def _painted(figure: Figure, rim: float, border: Colour, pixels: int) -> Node:
    image = Image.new("RGBA", (pixels, pixels), border)
    image.alpha_composite(drawing.painted(figure, pixels))
    node = Model().add(_board(figure, rim)).attach(p3.NodePath("cut-out"), image)
    glowing(node)  # so that colours are true at any hour
    return node


def standee(parent: Node, kind: str, border: Colour = theme.CREAM, pixels: int = 512) -> Node:
    """An animal about 100 tall that faces right."""
    return _painted(animals.figure(kind), 4.5, border, pixels).copy_to(parent)


def landmark(parent: Node, kind: str) -> Node:
    """About 100 tall. It has no coloured border, so that it is not taken for an animal."""
    return _painted(landmarks.figure(kind), 1.5, theme.INK, 256).copy_to(parent)
