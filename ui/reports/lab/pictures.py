"""Shaded pictures of pieces, drawn with no display and no graphics driver."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tada.models.geometry.pose import Array, Pose, X, Z, about, compose, matrix
from tada.models.pieces.kind import Kind
from tada.ui.pictures.painting import frame, texture

_VIEW = matrix(compose(about(X, 22), about(Z, -24)))  # after it x runs across, z up and y away from the eye
_LIGHT = np.array([-0.3, -0.76, 0.58])
_SLANT = np.array([0.35, 0.3])  # of the shadow: how far it falls for each unit of height
_OVERSAMPLE = 2


def picture(pieces: Sequence[tuple[Kind, Pose]], pixels: int, span_mm: float | None = None) -> Image.Image:
    """A square picture on a clear background. Pictures with the same `span_mm` share a scale."""
    side = pixels * _OVERSAMPLE
    placed = [pose.points(np.array(kind.shape.mesh.vertices)) for kind, pose in pieces]
    seen = np.vstack(placed) @ _VIEW.T
    middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
    scale = 0.76 * side / (span_mm or np.ptp(seen[:, ::2], axis=0).max())

    def on_screen(points: Array) -> Array:
        x, depth, z = ((points @ _VIEW.T - middle) * scale).T
        return np.column_stack([side / 2 + x, side / 2 - z, depth])

    shadow = Image.new("L", (side, side))
    pen = ImageDraw.Draw(shadow)
    colours = np.zeros((side, side, 4), dtype=np.uint8)
    depths = np.full((side, side), np.inf)
    grounded = min(points[:, 2].min() for points in placed) < 1  # what hangs has no floor to shade
    for (kind, _), points in zip(pieces, placed, strict=True):
        faces = np.array(kind.shape.mesh.faces)
        cast = np.column_stack([points[:, :2] + points[:, 2:] * _SLANT, np.zeros(len(points))])
        for triangle in on_screen(cast)[faces, :2] if grounded else ():
            pen.polygon(triangle.ravel().tolist(), fill=60)
        _paint(kind, points, on_screen(points), colours, depths)
    rim = np.minimum(np.arange(side), np.arange(side)[::-1]) / (0.1 * side)  # the shadow fades out at the border
    fade = np.clip(np.minimum.outer(rim, rim), 0, 1)
    image = Image.new("RGBA", (side, side), "#4a2c14")
    image.putalpha(Image.fromarray((shadow.filter(ImageFilter.GaussianBlur(side / 70)) * fade).astype(np.uint8)))
    image.alpha_composite(Image.fromarray(colours))
    return image.resize((pixels, pixels), Image.Resampling.LANCZOS)


def _paint(kind: Kind, points: Array, screen: Array, colours: np.typing.NDArray[np.uint8], depths: Array) -> None:
    """Fill the triangles that face the eye, nearest first at each pixel."""
    faces = np.array(kind.shape.mesh.faces)
    a, b, c = (points @ _VIEW.T)[faces].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    light = 0.68 + 0.44 * np.clip(normals @ _LIGHT, -0.3, 1)
    paint = np.array(texture(kind).convert("RGB"))
    low, high = frame(kind)
    last = np.array(paint.shape[1::-1]) - 1
    places = (np.array(kind.shape.mesh.vertices)[:, ::2] - low) / (high - low) * last
    for face in np.flatnonzero(normals[:, 1] < -1e-4):
        corners = screen[faces[face]]
        left, top = np.maximum(corners[:, :2].min(axis=0), 0).astype(int)
        right, bottom = np.minimum(corners[:, :2].max(axis=0) + 1, len(depths)).astype(int)
        basis = np.column_stack([corners[:, :2], np.ones(3)])
        if right <= left or bottom <= top or abs(np.linalg.det(basis)) < 1e-6:
            continue
        across, down, start = np.linalg.inv(basis)
        rows, columns = np.ogrid[top:bottom, left:right]
        weights = (columns[..., None] + 0.5) * across + (rows[..., None] + 0.5) * down + start
        depth = weights @ corners[:, 2]
        window = np.s_[top:bottom, left:right]
        shown = (weights.min(axis=2) > -1e-9) & (depth < depths[window])
        x, z = np.clip(weights[shown] @ places[faces[face]], 0, last).astype(int).T
        depths[window][shown] = depth[shown]
        colours[window][shown, :3] = np.minimum(paint[-1 - z, x] * light[face], 255)
        colours[window][shown, 3] = 255
