"""Flat pictures of pieces and of whole acts, seen from the front and drawn from the real shapes and paint."""

from __future__ import annotations

from collections.abc import Collection, Mapping

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tada.models.kind import Kind
from tada.models.pose import Array, Pose, Y, about, matrix
from tada.sim.physics.settle import Placed
from tada.ui.stage import painting, theme

_OVERSAMPLE = 2
_LARGEST_MM = 30.0  # a small act is not blown up beyond this much to the picture's shorter side


def act_picture(pieces: Mapping[str, Placed], width: int, height: int, grey: Collection[str] = ()) -> Image.Image:
    """The act standing at the bottom middle of a clear picture. `grey` pieces stand for any acrobat."""
    size = (width * _OVERSAMPLE, height * _OVERSAMPLE)
    image = Image.new("RGBA", size, theme.INK + "00")
    if pieces:
        points = np.vstack([piece.pose.points(piece.kind.shape.corners) for piece in pieces.values()])[:, ::2]
        low, high = points.min(axis=0), points.max(axis=0)
        rim = 2 * _OVERSAMPLE
        scale = min(*((np.array(size) - 2 * rim) / (high - low)), min(size) / _LARGEST_MM)
        origin = np.array([size[0] / 2 - scale * (low[0] + high[0]) / 2, size[1] - rim + scale * low[1]])
        for name, piece in sorted(
            pieces.items(), key=lambda item: (-round(item[1].pose.at[1] / 4), item[1].pose.at[2])
        ):
            _draw(image, piece, float(scale), origin, name in grey)
    return image.reduce(_OVERSAMPLE)


def kind_picture(kind: Kind, width: int, height: int) -> Image.Image:
    """One piece, trimmed to its own size. A long one is slanted, to make the most of the room."""
    slant = -40 if kind.shape.size[0] > 5 * kind.shape.size[2] and width < 2 * height else 0
    image = act_picture({"": Placed(kind, Pose((0, 0, 0), about(Y, slant)))}, width, height)
    return image.crop(image.getbbox())


def _draw(image: Image.Image, piece: Placed, scale: float, origin: Array, grey: bool) -> None:
    kind, pose = piece.kind, piece.pose
    flip = np.array([scale, -scale])
    parts = [pose.points(part)[:, ::2] * flip + origin for part in kind.shape.parts]
    corner = np.maximum(0, np.vstack(parts).min(axis=0).astype(int) - 3)
    width, height = (int(side) + 4 for side in np.vstack(parts).max(axis=0) - corner)
    mask = Image.new("L", (width, height))
    for part in parts:
        hull = shapely.get_coordinates(shapely.MultiPoint(part - corner).convex_hull)
        ImageDraw.Draw(mask).polygon(hull.ravel().tolist(), fill=255)
    in_view = matrix(pose.turn)[::2, ::2]  # what its own x and z become in the picture
    if abs(np.linalg.det(in_view)) > 0.5:
        texture, (low, high) = painting.texture(kind), painting.frame(kind)
        texture = texture.resize([max(2, round(side * scale)) for side in high - low], Image.Resampling.LANCZOS)
        per_mm = np.array([texture.width, -texture.height]) / (high - low)
        linear = per_mm[:, None] * np.linalg.inv(flip[:, None] * in_view)
        offset = linear @ (corner - origin - np.array(pose.at[::2]) * flip) - per_mm * (low[0], high[1])
        terms = np.column_stack([linear, offset]).ravel().tolist()
        face = texture.transform(
            mask.size, Image.Transform.AFFINE, terms, Image.Resampling.BILINEAR, fillcolor=kind.colour
        )
    else:  # edge on or end on
        face = Image.new("RGB", mask.size, theme.mix(kind.colour, theme.INK, 0.12))
        inner = (width * 0.22, height * 0.22, width * 0.78, height * 0.78)
        if not kind.stance.flat:
            ImageDraw.Draw(face).ellipse(
                inner, kind.colour, theme.mix(kind.colour, theme.INK, 0.5), max(1, round(scale))
            )
    if grey:
        face = ImageOps.colorize(face.convert("L"), "#3c3c44", "#f4f4f6", "#aeaeb4", midpoint=110)
    at = (int(corner[0]), int(corner[1]))
    image.paste(theme.INK, at, mask.filter(ImageFilter.MaxFilter(3)))
    image.paste(face.convert("RGBA"), at, mask)
