"""3MF: a zip of XML. Objects may be made of others, in the same part of the archive or, as slicers do it, another.

Slicers also keep shapes in it that are not to be printed, and say which in a file of settings.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

import numpy as np

from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing import parts
from tada.models.importing.lattice import solid_of_lattice
from tada.models.importing.markup import Markup, attribute, parse_xml, xml_text
from tada.models.importing.repair import arrays
from tada.models.importing.request import Remarks
from tada.models.importing.surface import (
    MAX_BYTES,
    Indices,
    Object,
    Surface,
    check_extension,
    check_faces,
    check_instances,
    joined,
)

MAX_GROWTH = 100  # a real model unpacks to 5 to 20 times its size
_ANY_GROWTH_BYTES = 8_000_000
_UNIT_MM = {"micron": 0.001, "millimeter": 1.0, "centimeter": 10.0, "inch": 25.4, "foot": 304.8, "meter": 1000.0}
_UNDERSTOOD = re.compile(r".*/(core|production|material|trianglesets|beamlattice)(/balls)?(/[\d/]*)?")
_ROWS = {"vertex": ("x", "y", "z"), "triangle": ("v1", "v2", "v3")} | dict.fromkeys(
    ("color", "tex2coord", "multi", "composite", "ref", "segment", "disp2dcoord", "normvector"), ()
)
_BAMBU = "metadata/model_settings.config"
_PRUSA = "metadata/slic3r_pe_model.config"
_SOLID = ("normal_part", "ModelPart")
_NEGATIVE = ("negative_part", "NegativeVolume")

Placed = tuple[Array, Indices, Array, Object]


def read_3mf(path: Path, remarks: Remarks) -> Surface:
    with zipfile.ZipFile(io.BytesIO(read_bytes(path, MAX_BYTES))) as archive:
        package = _Package(archive, remarks)
        return joined(package.placed(), _UNIT_MM[package.model(package.main).root.get("unit", "millimeter")])


def _part_name(name: str) -> str:
    return unquote(name).replace("\\", "/").lstrip("/").lower()


class _Package:
    def __init__(self, archive: zipfile.ZipFile, remarks: Remarks) -> None:
        self._archive = archive
        self._remarks = remarks
        self._members = {_part_name(item.filename): item for item in archive.infolist()}
        self._packed = 0
        self._unpacked = 0
        self._faces = 0
        self.model = cache(self._read_model)
        self._objects = cache(self._find_objects)
        links = parse_xml(self._text("_rels/.rels")).root if "_rels/.rels" in self._members else ()
        targets = [link.attrib["Target"] for link in links if link.get("Type", "").endswith("/3dmodel")]
        self.main = _part_name(targets[0]) if targets else "3d/3dmodel.model"
        self._settings = self._read_settings(_PRUSA) | self._read_settings(_BAMBU)

    def _text(self, name: str) -> str:
        member = self._members[name]
        self._packed += member.compress_size
        self._unpacked += member.file_size
        limit = min(MAX_BYTES, max(_ANY_GROWTH_BYTES, MAX_GROWTH * min(self._packed, self._archive.start_dir)))
        if self._unpacked > limit:
            cause = say(
                "it unpacks to {size:,} bytes, and the limit for a file of its size is {limit:,}",
                size=self._unpacked,
                limit=limit,
            )
            raise BadInput(cause)
        with self._archive.open(member) as stream:
            data = stream.read(member.file_size)  # and no more, whatever it really holds
        return xml_text(data)

    def _read_model(self, name: str) -> Markup:
        text = self._text(name)
        self._faces += text.count("triangle ")
        check_faces(self._faces)
        model = parse_xml(text, _ROWS)
        for prefix in model.root.get("requiredextensions", "").split():
            space = model.namespaces.get(prefix, prefix)
            title = found[1] if (found := re.search(r"([^/]+?)[/\d]*$", space[-200:])) else space
            check_extension(title, is_understood=bool(_UNDERSTOOD.fullmatch(space)))
        return model

    def _find_objects(self, name: str) -> dict[str | None, Element]:
        return {item.get("id"): item for item in self.model(name).root.iter("object")}

    def _read_settings(self, name: str) -> dict[str | None, Element]:
        try:
            objects = parse_xml(self._text(name)).root.findall("object") if name in self._members else []
        except ExpatError:
            self._remarks.warnings.append(say("the slicer's settings are damaged, so negative parts may be missed"))
            return {}
        return {item.get("id"): item for item in objects}

    def placed(self) -> list[Placed]:
        """Every mesh of the build, found breadth first. Supports count only where there is nothing else."""
        copies = dict[str, int]()
        blank = Element("object")
        build = self.model(self.main).root.findall("build/item")
        waiting = [(self.main, item, np.eye(4), Object((), number), blank) for number, item in enumerate(build)]
        lattices = cache(lambda beams, *mesh: arrays(solid_of_lattice(beams, self._mesh(*mesh)[0])))
        solid: list[Placed] = []
        supports: list[Placed] = []
        for part, reference, outer, owner, as_part in waiting:  # the list grows as components are found
            check_instances(len(waiting))
            home = _part_name(attribute(reference, "path") or part)
            item = self._objects(home)[reference.get("objectid")]
            settings = self._settings.get(item.get("id"), blank) if reference.tag == "item" else as_part
            matrix = outer @ _matrix(reference)
            use = _use(settings)
            owner = _named(owner, _setting(settings, "name") or item.get("name"), use, copies)
            if use not in (None, *_SOLID, *_NEGATIVE):
                continue
            is_support = (
                use is None and not owner.is_negative and item.get("type", "model").endswith(("support", "other"))
            )
            if (mesh := item.find("mesh")) is not None:
                vertices, faces = self._mesh(home, mesh)
                found = supports if is_support else solid
                for volume_faces, volume in _volumes(faces, settings, owner, copies):
                    found.append((vertices, volume_faces, matrix, volume))
                if (beams := mesh.find("{*}beamlattice")) is not None and not is_support:
                    solid.append((*lattices(beams, home, mesh), matrix, owner))
            waiting += [(home, component, matrix, owner, own) for component, own in _components(item, settings)]
        return solid or supports

    def _mesh(self, home: str, mesh: Element) -> tuple[Array, Indices]:
        return self._rows(home, mesh, "vertices"), self._rows(home, mesh, "triangles").astype(np.int64)

    def _rows(self, home: str, mesh: Element, tag: str) -> Array:
        element = mesh.find(tag)
        rows = self.model(home).rows.get(mesh if element is None else element, ())
        return np.asarray(rows, dtype=float).reshape(-1, 3)


def _components(item: Element, settings: Element) -> list[tuple[Element, Element]]:
    """An object's components, each with the slicer's settings for it: matched by order if the ids agree, or by id."""
    components = item.findall("components/component")
    listed = settings.findall("part")
    if [each.get("objectid") for each in components] != [each.get("id") for each in listed]:
        by_id = {each.get("id"): each for each in listed}
        listed = [by_id.get(each.get("objectid"), Element("object")) for each in components]
    return list(zip(components, listed, strict=True))


def _setting(element: Element, key: str) -> str | None:
    return next((each.get("value") for each in element.findall("metadata") if each.get("key") == key), None)


def _use(settings: Element) -> str | None:
    """What a slicer says that a part or a volume is for."""
    older = "modifier" if _setting(settings, "modifier") == "1" else None
    return settings.get("subtype") or _setting(settings, "volume_type") or older


def _named(owner: Object, name: str | None, use: str | None, copies: dict[str, int]) -> Object:
    is_new = name and name not in owner.names and use in (None, *_SOLID)
    names = (*owner.names[-20:], parts.copy_name(name, copies)) if name and is_new else owner.names
    return replace(owner, names=names, is_negative=owner.is_negative or use in _NEGATIVE)


def _volumes(
    faces: Indices, settings: Element, owner: Object, copies: dict[str, int]
) -> Iterator[tuple[Indices, Object]]:
    """PrusaSlicer keeps all of an object's parts in one mesh, and lists the faces of each."""
    volumes = settings.findall("volume")
    check_instances(len(volumes))
    if not volumes:
        yield faces, owner
    for volume in volumes:
        if (use := _use(volume)) in (None, *_SOLID, *_NEGATIVE):
            own = faces[int(volume.attrib["firstid"]) : int(volume.attrib["lastid"]) + 1]
            yield own, _named(owner, _setting(volume, "name"), use, copies)


def _matrix(reference: Element) -> Array:
    matrix = np.eye(4)
    if numbers := reference.get("transform", "").split():
        matrix[:3] = np.array(numbers, dtype=float).reshape(4, 3).T
    return matrix
