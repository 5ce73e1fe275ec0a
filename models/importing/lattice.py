"""The beams and balls of a 3MF lattice, as a solid."""

from __future__ import annotations

from xml.etree.ElementTree import Element

import numpy as np
from manifold3d import Manifold, OpType
from trimesh.geometry import align_vectors

from tada.models.geometry.pose import Array
from tada.models.importing.markup import attribute
from tada.models.importing.surface import check_corners, check_extension

MAX_BEAMS = 200
_FACETS = 48


def solid_of_lattice(lattice: Element, vertices: Array) -> Manifold:
    beams, balls = (lattice.findall(f".//{{*}}{tag}") for tag in ("beam", "ball"))
    is_plain = lattice.get("clippingmode", "none") == "none" and len(beams) + len(balls) <= MAX_BEAMS
    check_extension("beamlattice", is_understood=is_plain)
    solids = []
    joints = set[int]()
    for beam in beams:
        ends = [int(beam.attrib[key]) for key in ("v1", "v2")]
        check_corners(np.array(ends), len(vertices))
        first = float(beam.get("r1", lattice.attrib["radius"]))
        start = vertices[ends[0]]
        way = vertices[ends[1]] - vertices[ends[0]]
        if (length := float(np.linalg.norm(way))) > float(lattice.get("minlength", 0)):
            caps = [beam.get(key, lattice.get("cap", "sphere")) for key in ("cap1", "cap2")]
            upright = _beam(length, (first, float(beam.get("r2", first))), caps)
            solids.append(upright.transform(np.column_stack([align_vectors([0, 0, 1], way)[:3, :3], start])))
            joints.update(ends)
    mode = attribute(lattice, "ballmode") or "none"
    usual = float(attribute(lattice, "ballradius") or 0)
    radii = dict.fromkeys(joints if mode == "all" else (), usual)
    radii |= {int(ball.attrib["vindex"]): float(ball.get("r", usual)) for ball in balls if mode != "none"}
    solids += [Manifold.sphere(radius, _FACETS).translate(vertices[index]) for index, radius in radii.items()]
    return Manifold.batch_boolean(solids, OpType.Add)


def _beam(length: float, radii: tuple[float, float], caps: list[str]) -> Manifold:
    solid = Manifold.cylinder(length, *radii, _FACETS)
    for radius, cap, outward in zip(radii, caps, (-1, 1), strict=True):
        ball = Manifold.sphere(radius, _FACETS)
        if cap != "butt":  # half a ball is sunk a hair into the beam, so that they are one
            end = ball if cap == "sphere" else ball.trim_by_plane((0, 0, outward), -1e-6 * radius)
            solid += end.translate((0, 0, max(0, outward * length)))
    return solid
