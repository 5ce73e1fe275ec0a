"""The window's models as lists of whole numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
import panda3d.core as p3
from numpy.typing import NDArray

from tada.models.geometry.pose import Array
from tada.models.geometry.shape import Shape
from tada.sim.state.codec import Json
from tada.ui.engine import modelling
from tada.ui.engine.modelling import Node, Part
from tada.ui.engine.pieces import surface

_SCENERY_STEP_MM = 0.1
_PIECE_STEP_MM = 0.01
_MOST_TRIANGLES = 12_000  # a piece with more is drawn as the convex parts with which it collides


def _steps(values: NDArray[Any], unit: float) -> list[int]:
    """Column by column, and each as its difference from the one before, which compresses to a third."""
    steps: list[int] = np.diff(np.rint(values.T / unit).astype(int).ravel(), prepend=0).tolist()
    return steps


def _mesh(part: Part, step_mm: float, colours: Array | None = None) -> Json:
    mesh = {
        "step": step_mm,
        "points": _steps(part.points, step_mm),
        "normals": _steps(part.normals, 1 / 20),
        "triangles": _steps(part.triangles, 1),
    }
    mesh |= {} if part.uv is None else {"uv": _steps(part.uv, 1 / 1000)}
    return mesh | ({} if colours is None else {"colours": _steps(colours, 1 / 255)})


def piece_mesh(shape: Shape) -> Json:
    import trimesh

    part = surface(shape)
    if len(part.triangles) > _MOST_TRIANGLES:
        hulls = [trimesh.convex.convex_hull(points) for points in shape.parts]
        part = modelling.joined([Part(np.array(h.vertices), np.array(h.vertex_normals), h.faces) for h in hulls])
    return _mesh(Part(part.points, part.normals, part.triangles), _PIECE_STEP_MM)


def node_meshes(root: Node) -> list[Json]:
    found = []
    for path in root.find_all_matches("**/+GeomNode"):
        node = path.node()
        state = path.get_net_state()
        assert isinstance(node, p3.GeomNode)
        place = np.array(path.get_mat(root))
        for geom in node.get_geoms():
            rows = np.frombuffer(geom.get_vertex_data().get_array(0).get_handle().get_data(), np.float32)
            points, normals, colours, uv = np.hsplit(rows.reshape(-1, 12).astype(float), [3, 6, 10])
            corners = np.frombuffer(geom.get_primitive(0).get_vertices().get_handle().get_data(), np.uint32)
            part = Part(
                points @ place[:3, :3] + place[3, :3],
                normals @ place[:3, :3],
                corners.reshape(-1, 3),
                uv if path.has_texture() else None,
            )
            looks = {
                "glows": state.has_attrib(p3.LightAttrib),
                "crowd": int(path.get_net_tag("crowd") or 0),  # which of the groups that hop apart
                "isArms": path.get_parent().name == "crowd",
                "onFloor": state.has_attrib(p3.DepthTestAttrib),
            }
            found.append(_mesh(part, _SCENERY_STEP_MM, colours) | looks)
    return found
