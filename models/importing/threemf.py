"""3MF: a zip of XML. Objects may be made of others, in the same part of the archive or, as slicers do it, another."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing.markup import attribute, parse_xml
from tada.models.importing.surface import MAX_BYTES, Indices, Surface, check_faces, check_instances, joined

_UNIT_MM = {"micron": 0.001, "millimeter": 1.0, "centimeter": 10.0, "inch": 25.4, "foot": 304.8, "meter": 1000.0}


def read_3mf(path: Path) -> Surface:
    main, models = _models(path)
    objects = {(part, item.get("id")): item for part, model in models.items() for item in model.iter("object")}
    meshes = {key: _mesh(mesh) for key, item in objects.items() if (mesh := item.find("mesh")) is not None}
    waiting = [(main, item, np.eye(4)) for item in models[main].iterfind("build/item")]
    placed = []
    for count, (part, reference, outer) in enumerate(waiting, 1):  # the list grows as components are found
        key = (_part_name(attribute(reference, "path") or part), reference.get("objectid"))
        matrix = outer @ _matrix(reference)
        if key in meshes:
            placed.append((*meshes[key], matrix))
        waiting += [(key[0], component, matrix) for component in objects[key].iterfind("components/component")]
        check_instances(max(count, len(waiting)))
    return Surface(*joined(placed), unit_mm=_UNIT_MM[models[main].get("unit", "millimeter")])


def _part_name(name: str) -> str:
    return name.lstrip("/").lower()


def _models(path: Path) -> tuple[str, dict[str, Element]]:
    """The name of the main model, and every model by name."""
    with zipfile.ZipFile(io.BytesIO(read_bytes(path, MAX_BYTES))) as archive:
        members = [item for item in archive.infolist() if item.filename.lower().endswith((".model", ".rels"))]
        if (size := sum(item.file_size for item in members)) > MAX_BYTES:
            raise BadInput(say("the file has {size:,} bytes, and the limit is {limit:,}", size=size, limit=MAX_BYTES))
        contents = {_part_name(item.filename): archive.read(item) for item in members}
    check_faces(sum(data.count(b"triangle ") for data in contents.values()))
    models = {name: parse_xml(data.decode("utf-8-sig")) for name, data in contents.items()}
    links = [link for link in models.get("_rels/.rels", ()) if link.get("Type", "").endswith("/3dmodel")]
    return _part_name(links[0].attrib["Target"]) if links else "3d/3dmodel.model", models


def _mesh(mesh: Element) -> tuple[Array, Indices]:
    vertices = [[point.attrib[axis] for axis in "xyz"] for point in mesh.iter("vertex")]
    faces = [[face.attrib[corner] for corner in ("v1", "v2", "v3")] for face in mesh.iter("triangle")]
    return np.array(vertices, dtype=float).reshape(-1, 3), np.array(faces, dtype=np.int64).reshape(-1, 3)


def _matrix(reference: Element) -> Array:
    matrix = np.eye(4)
    if numbers := reference.get("transform", "").split():
        matrix[:3] = np.array(numbers, dtype=float).reshape(4, 3).T
    return matrix
