"""Pieces as painted wood in the scene."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

import numpy as np
import panda3d.core as p3

from tada.models.geometry.pose import Pose
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.ui.engine import modelling
from tada.ui.engine.detail import is_fine
from tada.ui.engine.lighting import EYE_PASS, casts_no_shadow, scenery
from tada.ui.engine.modelling import Model, Node, Part
from tada.ui.pictures import painting

# Only a near piece is sanded, and casts and takes shadows. A distant ring also has a plainer floor.
Detail = Literal["near", "middling", "distant"]
_SMOOTH = 0.97  # a face this nearly in line with its neighbours is part of a curve


@lru_cache(maxsize=64)
def surface(shape: Shape, *, soft_corners: bool = True) -> Part:
    """The shape with its edges sanded by a fraction of a millimetre. Mass and collision use the unsanded one."""
    if shape.outline is not None:
        return modelling.slab(shape.outline, shape.size[1], min(0.55, min(shape.size) / 9), soft_corners=soft_corners)
    return _as_sawn(shape)


def _as_sawn(shape: Shape) -> Part:
    mesh = shape.mesh
    faces = np.array(mesh.faces)
    flat = np.repeat(np.array(mesh.face_normals), 3, axis=0)
    round_ = np.array(mesh.vertex_normals)[faces.ravel()]
    curved = (flat * round_).sum(axis=1, keepdims=True) > _SMOOTH
    normals = np.where(curved, round_, flat + 0.35 * round_)
    return Part(np.array(mesh.vertices)[faces.ravel()], normals, np.arange(faces.size).reshape(-1, 3))


@lru_cache(maxsize=128)
def _painted(kind: Kind, detail: Detail) -> Node:
    """The unsanded shape has a quarter of the triangles, and serves for shadows and for pieces that are far off."""
    root = p3.NodePath("piece")
    sawn = _as_sawn(kind.shape)
    part = (surface(kind.shape, soft_corners=is_fine()) if detail == "near" else sawn).mapped(*painting.frame(kind))
    seen = Model().add(part).attach(root, painting.texture(kind))
    if detail == "near":
        casts_no_shadow(seen)
        Model().add(sawn).attach(root).hide(EYE_PASS)
    else:
        scenery(seen)
    return root


def piece_node(kind: Kind, parent: Node, detail: Detail = "near") -> Node:
    """A new node that shares its geometry and paint with the others of its kind."""
    return _painted(kind, detail).copy_to(parent)


def place(node: Node, pose: Pose) -> None:
    x, y, z, w = pose.turn
    node.set_pos_quat(pose.at, p3.LQuaternion(w, x, y, z))
