"""A model or a drawing, made into a shape. Unless told otherwise, its origin is the middle of its box's bottom."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.spatial import ConvexHull

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.drawing import Drawing
from tada.models.geometry.pose import Array, Vec, vec
from tada.models.geometry.shape import MAX_SIZE_MM, Shape
from tada.models.importing import bodies, solids, stl_obj_ply
from tada.models.importing.line_roles import LineRoles
from tada.models.importing.request import DRAWING_KEYS, DRAWING_SUFFIXES, SUFFIXES, Hints, Remarks, export_first, report
from tada.models.importing.sizing import scale_of, with_warnings
from tada.models.importing.surface import Surface, check_corners

THICKNESS_MM = 10.0  # of a drawing, unless told: an acrobat's
_MISFIT = 0.15  # of the volume: a collision shape that differs by more is warned of
_PROJECTS = {
    ".lbrn": ("LightBurn", "SVG"),
    ".lbrn2": ("LightBurn", "SVG"),
    ".xcs": ("xTool Creative Space", "SVG"),
    ".ai": ("Illustrator", "SVG"),
    ".cdr": ("CorelDRAW", "SVG"),
    ".afdesign": ("Affinity Designer", "SVG"),
    ".dwg": ("AutoCAD", "DXF"),
    ".scad": ("OpenSCAD", "STL"),
    ".fcstd": ("FreeCAD", "STL"),
    ".f3d": ("Fusion", "STL"),
    ".blend": ("Blender", "STL"),
}


def import_shape(path: Path, hints: Hints) -> tuple[Shape, Remarks]:
    """Anything wrong with the file raises `BadInput`."""
    remarks = Remarks(files=[path])
    suffix = path.suffix.lower()
    try:
        if suffix in _PROJECTS:
            raise BadInput(export_first(*_PROJECTS[suffix]))
        if suffix not in SUFFIXES:
            raise BadInput(say("this kind of file cannot be imported; use one of {suffixes}", suffixes=SUFFIXES))
        if hints.units and hints.height_mm:
            cause = say("this cannot go with {other}", other=hints.spelled("units"))
            raise BadInput(cause, place=hints.spelled("height_mm"))
        report(say("Reading the file"), 0.0)
        shape = (_drawing if suffix in DRAWING_SUFFIXES else _model)(path, hints, remarks)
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


def line_roles_of(path: Path, hints: Hints) -> LineRoles | None:
    """What each line of a drawing is taken for, even if no piece comes of them. None if it cannot be read at all."""
    remarks = Remarks()
    if path.suffix.lower() in DRAWING_SUFFIXES:
        with suppress(BadInput):  # `import_shape` reports it
            _read_drawing(path, hints, remarks)
    return remarks.lines


def _read_drawing(path: Path, hints: Hints, remarks: Remarks) -> Drawing:
    from tada.models.importing.drawings.piece import piece_of

    with _parsing(path):
        if path.suffix.lower() == ".dxf":
            from tada.models.importing.drawings.dxf import read_dxf

            sheet = read_dxf(path, hints, remarks)
        else:
            from tada.models.importing.drawings.svg import read_svg

            sheet = read_svg(path, remarks)
        return piece_of(sheet, hints, remarks)


def _drawing(path: Path, hints: Hints, remarks: Remarks) -> Shape:
    if hints.up:
        raise BadInput(say("a drawing always stands as it is drawn"), place=hints.spelled("up"))
    drawing = _read_drawing(path, hints, remarks)
    if not hints.thickness_mm:
        flag = hints.spelled("thickness_mm")
        remarks.assumed.append(say("it was made {mm:g} mm thick; {flag} changes that", mm=THICKNESS_MM, flag=flag))
    shape = replace(solids.shape_of_outline(drawing.outline, hints.thickness_mm or THICKNESS_MM), drawing=drawing)
    across, up = _origin(drawing.to_file, hints, remarks)
    return _about(shape, (across, 0.0, up), hints)


def _origin(to_file: Array, hints: Hints, remarks: Remarks) -> list[float]:
    """Where the origin is to be, in the frame of the piece as it was read. `to_file` is affine, from that frame."""
    usual = to_file[:, -1]
    remarks.origin = hints.origin_mm or tuple(usual.tolist())
    if len(remarks.origin) != len(usual):
        cause = say("a drawing's origin is [x, y], and a model's is [x, y, z]")
        raise BadInput(cause, place=hints.spelled("origin_mm"))
    point: list[float] = np.linalg.solve(to_file[:, :-1], remarks.origin - usual).tolist()
    return point


def _about(shape: Shape, origin: Vec, hints: Hints) -> Shape:
    if not any(origin):
        return shape
    if not max(*(shape.bounds[0] - origin), *(origin - shape.bounds[1])) <= MAX_SIZE_MM:
        cause = say("the origin must lie within {most:g} mm of the piece", most=MAX_SIZE_MM)
        raise BadInput(cause, place=hints.spelled("origin_mm"))
    return shape.shifted(vec(np.negative(origin)))


def _surface(path: Path, remarks: Remarks) -> Surface:
    suffix = path.suffix.lower()
    with _parsing(path):
        if suffix in (".gltf", ".glb"):
            from tada.models.importing.gltf import read_gltf

            surface = read_gltf(path, remarks)
        elif suffix == ".3mf":
            from tada.models.importing.threemf import read_3mf

            surface = read_3mf(path, remarks)
        else:
            readers = {".stl": stl_obj_ply.read_stl, ".obj": stl_obj_ply.read_obj, ".ply": stl_obj_ply.read_ply}
            surface = readers[suffix](path)
        check_corners(surface.faces, len(surface.vertices))
    if not len(surface.faces):
        raise BadInput(say("the file has no surface; export the model as faces, not as points or lines"))
    return surface


def _model(path: Path, hints: Hints, remarks: Remarks) -> Shape:
    for key in DRAWING_KEYS:
        if getattr(hints, key) is not None:
            raise BadInput(say("this is only for a drawing, in SVG or DXF"), place=hints.spelled(key))
    surface = _surface(path, remarks)
    if not hints.up:
        remarks.assumed.append(
            say("{axis} was taken to be up; {flag} changes that", axis=surface.up, flag=hints.spelled("up"))
        )
    report(say("Mending the surface"), 0.15)
    # It is mended at a standard size, so that a refusal of its size can tell of its bodies and holes too.
    solid, to_file = bodies.solid_of(surface, hints, remarks)
    longest = float(abs(to_file[:, :3]).max())  # the file's units in one of the solid's
    if solid.volume() < 1e-9:
        raise BadInput(say("the model is flat, and has no volume; give it a thickness, or export it as SVG"))
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    guess = None if surface.unit_mm else say("the file names no unit, so it was read in millimetres")
    try:
        scale = longest * scale_of((high - low) * longest, surface.unit_mm or 1.0, guess, hints, remarks)
    except BadInput as error:
        raise with_warnings(error, remarks) from None
    origin = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]]
    shape = solids.shape_of_solid(solid.translate(-np.array(origin)).scale((scale, scale, scale)))
    piece_to_file = np.column_stack([to_file[:, :3] / scale, to_file @ [*origin, 1]])
    return _about(shape, vec(_origin(piece_to_file, hints, remarks)), hints)
