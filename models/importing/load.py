"""A mesh file or an SVG drawing, made into a shape that stands on z = 0 with the middle of its box over the origin."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import shapely
from scipy.spatial import ConvexHull

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.shape import Shape
from tada.models.importing import flat, plain, repair, solids
from tada.models.importing.request import SUFFIXES, Hints, Remarks, report
from tada.models.importing.sizing import scale_of
from tada.models.importing.surface import Surface

THICKNESS_MM = 10.0  # of a drawing, unless told: an acrobat's
_SPECK = 1e-4  # of a drawing's area: a body this small is a slip of the mouse
_MISFIT = 0.15  # of the volume: a collision shape that differs by more is warned of


def import_shape(path: Path, hints: Hints) -> tuple[Shape, Remarks]:
    """Anything wrong with the file raises `BadInput`."""
    remarks = Remarks(files=[path])
    suffix = path.suffix.lower()
    try:
        if suffix not in SUFFIXES:
            raise BadInput(say("this kind of file cannot be imported; use one of {suffixes}", suffixes=SUFFIXES))
        if hints.units and hints.height_mm:
            cause = say("this cannot go with {other}", other=hints.spelled("units"))
            raise BadInput(cause, place=hints.spelled("height_mm"))
        report(say("Reading the file"), 0.0)
        shape = (_drawing if suffix == ".svg" else _model)(path, hints, remarks)
    except BadInput as error:
        raise error.within(path) from None
    misfit = sum(ConvexHull(part, qhull_options="QJ").volume for part in shape.parts) / shape.volume - 1
    if misfit > _MISFIT:
        remarks.warnings.append(
            say("its collision shape fills in hollows, and takes up {share:.0%} more room than it does", share=misfit)
        )
    report(say("Finding the collision shape"), 1.0)
    return shape, remarks


@contextmanager
def _parsing(path: Path) -> Iterator[None]:
    """Parsers fail on damaged files in every way there is, and each is the same news to a designer."""
    try:
        with np.errstate(all="ignore"):
            yield
    except BadInput:
        raise
    except Exception as error:
        reason = str(error)[:200] or type(error).__name__
        cause = say("the file is damaged or is not {form} ({reason})", form=path.suffix[1:].upper(), reason=reason)
        raise BadInput(cause) from None


def _drawing(path: Path, hints: Hints, remarks: Remarks) -> Shape:
    from tada.models.importing.svg import read_svg

    if hints.up:
        raise BadInput(say("a drawing always stands as it is drawn"), place=hints.spelled("up"))
    with _parsing(path):
        drawing = read_svg(path, remarks)
    bodies = [body for body in flat.polygons(drawing.area) if body.area > _SPECK * drawing.area.area]
    area = shapely.MultiPolygon(bodies or flat.polygons(drawing.area))
    low, high = np.reshape(area.bounds, (2, 2))
    scale = scale_of(high - low, drawing.unit_mm, drawing.assumed, hints, remarks)
    placed = shapely.transform(area, lambda xy: (xy - [(low[0] + high[0]) / 2, low[1]]) * scale)
    # Shapes that were drawn edge to edge differ in their last digits, and a hair of air would part them.
    mended = placed.buffer(1e-3, join_style="mitre").buffer(-1e-3, join_style="mitre")
    tidy = shapely.set_precision(mended, 1e-6).simplify(2e-6)
    if len(flat.polygons(tidy)) > 1:
        remarks.warnings.append(repair.several_bodies(len(flat.polygons(tidy))))
    if not hints.thickness_mm:
        flag = hints.spelled("thickness_mm")
        remarks.assumed.append(say("it was made {mm:g} mm thick; {flag} changes that", mm=THICKNESS_MM, flag=flag))
    return solids.shape_of_outline(tidy, hints.thickness_mm or THICKNESS_MM)


def _surface(path: Path, remarks: Remarks) -> Surface:
    suffix = path.suffix.lower()
    with _parsing(path):
        if suffix in (".gltf", ".glb"):
            from tada.models.importing.gltf import read_gltf

            surface = read_gltf(path, remarks)
        elif suffix == ".3mf":
            from tada.models.importing.threemf import read_3mf

            surface = read_3mf(path)
        else:
            surface = {".stl": plain.read_stl, ".obj": plain.read_obj, ".ply": plain.read_ply}[suffix](path)
        if len(surface.faces) and not 0 <= surface.faces.min() <= surface.faces.max() < len(surface.vertices):
            raise ValueError("a face names a corner that is not there")
    if not len(surface.faces):
        raise BadInput(say("the file has no surface; export the model as faces, not as points or lines"))
    return surface


def _model(path: Path, hints: Hints, remarks: Remarks) -> Shape:
    if hints.thickness_mm:
        raise BadInput(say("only an SVG drawing takes a thickness"), place=hints.spelled("thickness_mm"))
    surface = _surface(path, remarks)
    used, faces = np.unique(surface.faces, return_inverse=True)
    vertices = surface.vertices[used]
    if not (abs(vertices) < 1e30).all():
        raise BadInput(say("a corner of the model is not a finite number"))
    if (hints.up or surface.up) == "y":
        vertices = vertices[:, [0, 2, 1]] * [1, -1, 1]
    if not hints.up:
        remarks.assumed.append(
            say("{axis} was taken to be up; {flag} changes that", axis=surface.up, flag=hints.spelled("up"))
        )
    longest = float(np.ptp(vertices, axis=0).max())
    report(say("Mending the surface"), 0.15)
    # It is mended at a standard size, so that a refusal of its size can tell of its bodies and holes too.
    solid = repair.repaired((vertices - vertices.min(axis=0)) / (longest or 1) + 0.0, faces.reshape(-1, 3), remarks)
    if solid.volume() < 1e-9:
        raise BadInput(say("the model is flat, and has no volume; give it a thickness, or export it as SVG"))
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    guess = None if surface.unit_mm else say("the file names no unit, so it was read in millimetres")
    try:
        scale = longest * scale_of((high - low) * longest, surface.unit_mm or 1.0, guess, hints, remarks)
    except BadInput as error:
        if not remarks.warnings:
            raise
        raise BadInput(say("{cause} (also: {warnings})", cause=error.cause, warnings=remarks.warnings)) from None
    origin = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]]
    return solids.shape_of_solid(solid.translate(-np.array(origin)).scale((scale, scale, scale)))
