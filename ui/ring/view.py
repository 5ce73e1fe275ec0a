"""One ring in the scene: its floor, its pieces, and the ghost of the piece in the hand."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import panda3d.core as p3

from tada.models.geometry.pose import Vec
from tada.models.pieces.kind import Kind
from tada.sim.state.layout import Placed
from tada.ui.engine import modelling
from tada.ui.engine.detail import is_fine
from tada.ui.engine.lighting import glowing, scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.engine.pieces import Detail, piece_node, place, surface
from tada.ui.pictures import theme
from tada.ui.pictures.theme import Colour, Rgba
from tada.ui.ring.theatre import distant_ring_floor, ring_floor

LIT: Rgba = (1.22, 1.2, 1.1, 1)
DIMMED: Rgba = (0.62, 0.58, 0.6, 1)


def see_through(node: Node) -> Node:
    glowing(node)
    node.set_transparency(p3.TransparencyAttrib.M_alpha)
    node.set_depth_write(False)
    return node


def _ghost(kind: Kind, parent: Node) -> Node:
    """Its depth is drawn first and its colour second, so that no face shows through another."""
    root = parent.attach_new_node("ghost")
    colour = see_through(
        Model().add(surface(kind.shape, soft_corners=is_fine()), theme.faded("#fff3b8", 0.55)).attach(root)
    )
    depth = colour.copy_to(root)
    depth.set_depth_write(True)
    depth.set_attrib(p3.ColorWriteAttrib.make(p3.ColorWriteAttrib.C_off))
    depth.set_bin("fixed", 0)
    colour.set_attrib(p3.DepthTestAttrib.make(p3.DepthTestAttrib.M_less_equal))
    colour.set_bin("fixed", 1)
    root.set_scale(0.985, 0.93, 1)  # within the held piece, where the two overlap
    return root


class RingView:
    """`root` is the table's frame, in which the physics speaks."""

    def __init__(self, parent: Node, colour: Colour = theme.RED, at: Vec = (0, 0, 0)) -> None:
        self.root = parent.attach_new_node("ring")
        self.root.set_pos(at)
        self._floor = ring_floor(self.root, colour)
        self._colour = colour
        self._distant_floor: Node | None = None
        self.pieces: dict[str, Placed] = {}
        self.nodes: dict[str, Node] = {}
        self._detail: Detail = "near"
        self._ghost: tuple[Kind, Node] | None = None
        self._tints: Mapping[str, Rgba] = {}
        blot = modelling.lathe([(1.25, 0), (0.85, 0), (0, 0)], 20)
        darkness = np.outer(np.repeat([0.0, 0.42, 0.5], 21), [0.0, 0.0, 0.0, 1.0])
        self._shadow = see_through(Model().add(blot, darkness).attach(self.root))
        self._shadow.hide()

    def set_detail(self, detail: Detail) -> None:
        if detail != self._detail:
            pieces = dict(self.pieces)
            self._detail = detail
            self._distant_floor = self._distant_floor or distant_ring_floor(self.root, self._colour)
            self._floor.hide()
            self._distant_floor.hide()
            floor = self._distant_floor if detail == "distant" else self._floor
            floor.show()
            if detail == "middling":
                scenery(self._floor)
            else:
                self._floor.clear_shader()
            self.show({})
            self.show(pieces)

    def show(self, pieces: Mapping[str, Placed]) -> None:
        for name in [n for n, old in self.pieces.items() if n not in pieces or pieces[n].kind is not old.kind]:
            self.nodes.pop(name).remove_node()
            del self.pieces[name]
        for name, piece in pieces.items():
            if name not in self.nodes:
                self.nodes[name] = piece_node(piece.kind, self.root, self._detail)
                self._tints = {**self._tints, name: (0, 0, 0, 0)}
            if self.pieces.get(name) != piece:
                place(self.nodes[name], piece.pose)
        self.pieces = dict(pieces)

    def tint(self, tints: Mapping[str, Rgba]) -> None:
        """Light or dim some pieces, and put the rest back to their own colours."""
        if tints != self._tints:
            for name, node in self.nodes.items():
                node.set_color_scale(tints.get(name, (1, 1, 1, 1)))
            self._tints = dict(tints)

    def show_ghost(self, landing: Placed | None) -> None:
        """Where the held piece will come down: its outline there, and a shadow straight beneath."""
        if self._ghost and (landing is None or landing.kind is not self._ghost[0]):
            self._ghost[1].remove_node()
            self._ghost = None
            self._shadow.hide()
        if landing is None:
            return
        if self._ghost is None:
            self._ghost = (landing.kind, _ghost(landing.kind, self.root))
        place(self._ghost[1], landing.pose)
        points = landing.pose.points(landing.kind.shape.corners)
        low = points.min(axis=0)
        high = points.max(axis=0)
        x, y, _ = (low + high) / 2
        wide, deep, _ = (high - low) / 2
        self._shadow.set_pos_hpr_scale((x, y, low[2] + 0.08), (0, 0, 0), (wide + 1, deep + 2, 1))
        self._shadow.show()

    def centre_of(self, name: str) -> Vec:
        return self.pieces[name].pose.point(self.pieces[name].kind.centre_of_mass_mm)

    def top_of(self, name: str) -> Vec:
        """The point over a piece's centre of mass that is as high as its top."""
        piece = self.pieces[name]
        x, y, _z = self.centre_of(name)
        return x, y, float(piece.pose.points(piece.kind.shape.corners)[:, 2].max())

    @property
    def top_mm(self) -> float:
        return max((self.top_of(name)[2] for name in self.pieces), default=0.0)
