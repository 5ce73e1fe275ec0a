"""Designers' files for tests, with sizes and volumes that are known by construction."""

import zipfile

import numpy as np
import trimesh
from manifold3d import Manifold

from tada.models.base.text import Words
from tada.models.importing.repair import arrays
from tada.models.importing.solids import shape_of_outline
from tada.models.pieces.kind import Kind
from tada.models.pieces.opening import Changes, open_prop

PAGE = 'width="100mm" height="100mm" viewBox="0 0 100 100"'


def opened(path, **changes):
    return open_prop(path, Changes(**changes), flags=True)


def warnings_of(kind):
    return " | ".join(map(str, kind.warnings))


def box(width, depth, height, at=(0, 0, 0)):
    """A solid box whose least corner is `at`."""
    return Manifold.cube((width, depth, height)).translate(at)


def mesh_of(solid):
    return trimesh.Trimesh(*arrays(solid), process=False)


def saved(folder, solid, name="prop.stl"):
    (mesh_of(solid) if isinstance(solid, Manifold) else solid).export(folder / name)
    return folder / name


def drawing(folder, body, page=PAGE, name="prop.svg", prolog=""):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    (folder / name).write_text(f"{prolog}<svg {namespaces} {page}>{body}</svg>", encoding="utf-8")
    return folder / name


def notched_cube():
    """40 mm a side, less one upper corner of 20: concave, and no extrusion."""
    return box(40, 40, 40) - box(20, 20, 20, (20, 20, 20))


def pawn(segments):
    """A turned piece with a foot of radius 10, 30 mm tall. It has about 2 * segments ** 2 faces."""
    heights = np.linspace(0, 30, segments)
    radii = 7 + 3 * np.cos(heights / 30 * 2.5 * np.pi) * (1 - heights / 60)
    return trimesh.creation.revolve([(0, 0), *zip(radii, heights, strict=True), (0, 30)], sections=segments)


def plank(outline, thickness_mm=10):
    """A kind cut from a shapely outline, with no file."""
    return Kind("plank", Words("plank"), shape_of_outline(outline, thickness_mm, remember=False))


def write_3mf(path, resources, build, unit="millimeter", more="", **other_parts):
    def model(body):
        core, production = (f"http://schemas.microsoft.com/3dmanufacturing/{x}" for x in ("core/2015/02", "production"))
        return f'<?xml version="1.0"?><model unit="{unit}" xmlns="{core}" xmlns:p="{production}" {more}>{body}</model>'

    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("3D/3dmodel.model", model(f"<resources>{resources}</resources><build>{build}</build>"))
        for name, body in other_parts.items():
            archive.writestr(f"3D/{name}.model", model(f"<resources>{body}</resources>"))
    return path


def object_3mf(number, solid):
    mesh = mesh_of(solid) if isinstance(solid, Manifold) else solid
    points = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in mesh.vertices)
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
    return f'<object id="{number}"><mesh><vertices>{points}</vertices><triangles>{faces}</triangles></mesh></object>'
