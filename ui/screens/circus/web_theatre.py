"""The tent, the rings and the ruler as meshes for the page."""

from __future__ import annotations

import panda3d.core as p3
from PIL import Image

from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.state.codec import Json
from tada.ui.engine.modelling import Node
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.theatre import Theatre, ring_floor, ring_shadow
from tada.ui.screens.circus.dare import table_edge
from tada.ui.web_assets.meshes import node_meshes

_RADIUS_MM = 250.0  # smaller than the window's, so that a narrow screen sees the crowd
_RULER_X_MM = -91.0


def _ruler() -> Ruler:
    return Ruler(p3.NodePath("ruler"), x=_RULER_X_MM, reach_x=90)


def ruler_face() -> Image.Image:
    texture = _ruler().post.find_texture("*")
    size = (texture.get_x_size(), texture.get_y_size())
    return Image.frombytes("RGBA", size, bytes(texture.get_ram_image()), "raw", "BGRA", 0, -1)


def theatre() -> Json:
    """The floor comes first. The stands behind every camera are left out."""
    root: Node = p3.NodePath("theatre")
    Theatre(root, _RADIUS_MM)
    for stand in root.find_all_matches("**/stand"):
        middle = stand.get_bounds().get_approx_center()  # type: ignore[attr-defined]
        if middle.x > 0 > middle.y:
            stand.remove_node()
    for number, group in enumerate(root.find_all_matches("**/crowd"), 1):
        group.set_tag("crowd", str(number))
        group.unstash_all()
    edge: Node = p3.NodePath("edge")
    table_edge().attach(edge)
    shadow: Node = p3.NodePath("shadow")
    ring_shadow(shadow)
    ruler = _ruler()
    post = p3.NodePath("post")
    ruler.post.reparent_to(post)
    return {
        "scenery": sorted(node_meshes(root), key=lambda mesh: not mesh["onFloor"]),
        "rings": {name: _ring(ring.colour) for name, ring in RING_COLOURS.items()},
        "tableShadow": node_meshes(shadow),
        "tableEdge": node_meshes(edge),
        "ruler": node_meshes(post),
        "marks": node_meshes(ruler.root),
    }


def _ring(colour: str) -> list[Json]:
    root: Node = p3.NodePath("ring")
    ring_floor(root, colour)
    return node_meshes(root)
