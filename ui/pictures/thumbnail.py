"""Flat pictures of pieces and of whole acts, seen from the front and drawn from the real shapes and paint."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter

from tada.models.geometry.pose import Array, Pose, Y, about, compose, from_degrees, matrix, rotate
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import ACROBATS, Kind
from tada.sim.state.layout import Placed
from tada.ui.pictures import painting, theme

_OVERSAMPLE = 2
_OBLIQUE = compose(from_degrees((26, 0, 0)), from_degrees((0, 0, -38)))
_LARGEST_MM = 30.0  # a small act is not blown up beyond this much to the picture's shorter side


def act_picture(pieces: Mapping[str, Placed], width: int, height: int, grey: Collection[str] = ()) -> Image.Image:
    """The act standing at the bottom middle of a clear picture. `grey` pieces stand for any acrobat.

    It is seen square on, unless that would show a flat piece only by its edge.
    """
    size = (width * _OVERSAMPLE, height * _OVERSAMPLE)
    image = Image.new("RGBA", size, theme.INK + "00")
    order = sorted(pieces, key=lambda name: (-round(pieces[name].pose.at[1] / 20), _height(pieces[name])))
    if any(p.kind.shape.outline is not None and abs(rotate(p.pose.turn, Y)[1]) < 0.5 for p in pieces.values()):
        seen = {name: Pose(rotate(_OBLIQUE, p.pose.at), compose(_OBLIQUE, p.pose.turn)) for name, p in pieces.items()}
        pieces = {name: Placed(pieces[name].kind, pose) for name, pose in seen.items()}
    if pieces:
        points = np.vstack([piece.pose.points(piece.kind.shape.corners) for piece in pieces.values()])[:, ::2]
        low = points.min(axis=0)
        high = points.max(axis=0)
        rim = 2 * _OVERSAMPLE
        scale = min(*(np.maximum(np.array(size) - 2 * rim, 1) / (high - low)), min(size) / _LARGEST_MM)
        origin = np.array([size[0] / 2 - scale * (low[0] + high[0]) / 2, size[1] - rim + scale * low[1]])
        for name in order:
            draw_piece(
                image,
                _grey(pieces[name].kind) if name in grey else pieces[name].kind,
                pieces[name].pose,
                float(scale),
                origin,
            )
    return image.reduce(_OVERSAMPLE)


def _height(piece: Placed) -> float:
    return piece.pose.point(piece.kind.centre_of_mass_mm)[2]


@lru_cache(maxsize=16)
def _grey(kind: Kind) -> Kind:
    """Grey, with the face that all acrobats share and none of their symbols."""
    shared = [stroke for stroke in kind.paint if all(stroke in BUILT_IN[name].paint for name in ACROBATS)]
    return replace(kind, colour="#aeaeb6", paint=tuple(shared))


def kind_picture(kind: Kind, width: int, height: int) -> Image.Image:
    """One piece, trimmed to its own size. A long one is slanted, to make the most of the room."""
    slant = -40 if kind.shape.size[0] > 5 * kind.shape.size[2] and width < 2 * height else 0
    image = act_picture({"": Placed(kind, Pose((0, 0, 0), about(Y, slant)))}, width, height)
    return image.crop(image.getbbox())


def draw_piece(image: Image.Image, kind: Kind, pose: Pose, scale: float, origin: Array) -> None:
    flip = np.array([scale, -scale])
    shape = kind.shape
    corners = pose.points(shape.corners)[:, ::2] * flip + origin
    corner = np.maximum(0, corners.min(axis=0).astype(int) - 3)
    width, height = (int(side) + 4 for side in corners.max(axis=0) - corner)

    def silhouette(parts: Iterable[Array]) -> Image.Image:
        mask = Image.new("L", (width, height))
        for part in parts:
            hull = shapely.MultiPoint(pose.points(part)[:, ::2] * flip + origin - corner).convex_hull
            if hull.area:
                ImageDraw.Draw(mask).polygon(shapely.get_coordinates(hull).ravel().tolist(), fill=255)
        return mask

    mask = face_mask = silhouette(shape.parts)
    at = (int(corner[0]), int(corner[1]))
    rotation = matrix(pose.turn)
    near = 0.0
    in_view = rotation[::2, ::2]  # what its own x and z become in the picture
    if shape.outline is not None:
        near = shape.bounds[int(rotation[1, 1] < 0), 1]
        face_mask = silhouette(part[np.isclose(part[:, 1], near)] for part in shape.parts)
    elif not kind.stance.flat:  # a round piece looks the same from every side
        in_view = np.array([[rotation[2, 2], rotation[0, 2]], [-rotation[0, 2], rotation[2, 2]]])
    image.paste(theme.INK, at, mask.filter(ImageFilter.MaxFilter(3)))
    image.paste(theme.mix(kind.colour, theme.INK, 0.22), at, mask)
    if abs(np.linalg.det(in_view)) > 0.25:
        texture = painting.texture(kind)
        low, high = painting.frame(kind)
        texture = texture.resize([max(2, round(side * scale)) for side in high - low], Image.Resampling.LANCZOS)
        per_mm = np.array([texture.width, -texture.height]) / (high - low)
        linear = per_mm[:, None] * np.linalg.inv(flip[:, None] * in_view)
        middle = np.array(pose.point((0.0, near, 0.0))[::2]) * flip + origin
        terms = np.column_stack([linear, linear @ (corner - middle) - per_mm * (low[0], high[1])]).ravel().tolist()
        face = texture.transform(
            mask.size, Image.Transform.AFFINE, terms, Image.Resampling.BILINEAR, fillcolor=kind.colour
        )
        image.paste(face.convert("RGBA"), at, face_mask)
    elif shape.outline is None:  # end on
        lid = (at[0] + width * 0.2, at[1] + height * 0.2, at[0] + width * 0.8, at[1] + height * 0.8)
        ImageDraw.Draw(image).ellipse(lid, kind.colour, theme.mix(kind.colour, theme.INK, 0.5), max(1, round(scale)))
