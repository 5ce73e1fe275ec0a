"""Models as their formats define them, and as sloppy programs write them."""

import base64
import json
import math
import struct
import zipfile

import DracoPy
import numpy as np
import pytest
import trimesh
from pytest import approx

from support.designs import box, mesh_of, object_3mf, opened, saved, warnings_of, write_3mf
from tada.models import BadInput

CUBE = mesh_of(box(10, 10, 10))
BRICK = mesh_of(box(10, 20, 30))


class Gltf:
    """A brick in millimetres, to which a test adds."""

    def __init__(self, path):
        self.path, self.data = path, b""
        self.tree = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "nodes": [{"mesh": 0}]}
        self.primitive = {"attributes": {"POSITION": self.add(BRICK.vertices)}}
        self.primitive["indices"] = self.add(BRICK.faces.reshape(-1, 1), "<u2")
        self.tree["meshes"] = [{"primitives": [self.primitive]}]

    def view(self, data):
        self.tree["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return len(self.tree["bufferViews"]) - 1

    def add(self, rows, form="<f4", **more):
        rows = np.array(rows, form)
        kind = {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")
        accessor = {"count": len(rows), "type": kind, "componentType": {"<f4": 5126, "<u2": 5123, "u1": 5121}[form]}
        self.tree["accessors"].append(accessor | more | {"bufferView": self.view(rows.tobytes())})
        return len(self.tree["accessors"]) - 1

    def opened(self, **changes):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        self.path.write_text(json.dumps(self.tree | {"buffers": [{"uri": uri, "byteLength": len(self.data)}]}))
        return opened(self.path, units="mm", up="z", **changes)


@pytest.fixture
def gltf(tmp_path):
    return Gltf(tmp_path / "a.gltf")


def test_joints_blend_and_the_skinned_nodes_own_transform_is_ignored(gltf):
    top = BRICK.vertices[:, 2:] > 0
    gltf.primitive["attributes"] |= {
        "JOINTS_0": gltf.add([[0, 1, 0, 0]] * 8, "u1"),
        "WEIGHTS_0": gltf.add(np.where(top, [51, 204, 0, 0], [255, 0, 0, 0]), "u1", normalized=True),
    }
    bind = trimesh.transformations.translation_matrix([0, 0, -30]).T.ravel()
    gltf.tree["skins"] = [{"joints": [1, 2], "inverseBindMatrices": gltf.add([np.eye(4).ravel(), bind])}]
    gltf.tree["nodes"] = [{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"children": [2]}, {"translation": [0, 0, 40]}]
    assert gltf.opened().shape.size == approx((10, 20, 30 + 0.8 * 10))


def test_a_nodes_morph_weights_beat_its_meshs_and_a_target_may_be_sparse(gltf):
    top = np.flatnonzero(BRICK.vertices[:, 2] > 0).astype("u1")
    values = {"bufferView": gltf.view(np.array([[0, 0, 20]] * 4, "<f4").tobytes())}
    sparse = {"count": 4, "indices": {"bufferView": gltf.view(top.tobytes()), "componentType": 5121}, "values": values}
    gltf.tree["accessors"].append({"count": 8, "type": "VEC3", "componentType": 5126, "sparse": sparse})
    gltf.primitive["targets"], gltf.tree["meshes"][0]["weights"] = [{"POSITION": 2}], [1]
    gltf.tree["nodes"][0]["weights"] = [0.25]
    assert gltf.opened().shape.size == approx((10, 20, 35))


def test_a_strip(gltf):
    gltf.primitive["attributes"]["POSITION"] = gltf.add(np.vstack([np.zeros(3), 30 * np.eye(3)]))
    gltf.primitive |= {"mode": 5, "indices": gltf.add([[0], [1], [2], [3], [0], [1]], "u1")}
    assert ((kind := gltf.opened()).shape.volume, kind.warnings) == (approx(30**3 / 6), ())


def test_draco(gltf):
    packed = DracoPy.encode(np.array(BRICK.vertices), np.array(BRICK.faces), quantization_bits=20)
    for accessor in gltf.tree["accessors"]:
        del accessor["bufferView"]
    draco = {"bufferView": gltf.view(packed), "attributes": {"POSITION": 0}}
    gltf.primitive["extensions"] = {"KHR_draco_mesh_compression": draco}
    gltf.tree["extensionsRequired"] = ["KHR_draco_mesh_compression", "KHR_texture_transform", "KHR_materials_unlit"]
    assert gltf.opened().shape.volume == approx(6000, 1e-4)


def test_only_the_default_scene_is_read_and_a_node_can_be_picked(gltf):
    gltf.tree["nodes"] = [
        {"mesh": 0, "name": "small"},
        {"mesh": 0, "name": "large", "translation": [50, 0, 0], "scale": [2, 1, -1]},
        {"mesh": 0, "scale": [9, 9, 9]},
    ]
    gltf.tree |= {"scene": 1, "scenes": [{"nodes": [2]}, {"nodes": [0, 1]}]}
    assert (kind := gltf.opened()).shape.volume == approx(18_000) and "one of small, large" in warnings_of(kind)
    assert (kind := gltf.opened(part="Large")).shape.volume == approx(12_000) and not kind.warnings
    with pytest.raises(BadInput, match="no part 'huge'; it has small, large"):
        gltf.opened(part="huge")


def with_member(path, name, text):
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(name, text)
    return path


def test_prusas_volumes(tmp_path):
    uses = ("ModelPart", "NegativeVolume", "ParameterModifier", "SupportBlocker", "SupportEnforcer")
    boxes = [box(20, 20, 20), box(10, 10, 10, (15, 5, 5)), *[box(40, 5, 5)] * 3]
    volumes = "".join(
        f'<volume firstid="{12 * i}" lastid="{12 * i + 11}"><metadata key="volume_type" value="{use}"/></volume>'
        for i, use in enumerate(uses)
    )
    mesh = trimesh.util.concatenate([mesh_of(each) for each in boxes])
    path = write_3mf(tmp_path / "a.3mf", object_3mf(1, mesh), '<item objectid="1"/>')
    kind = opened(
        with_member(path, "Metadata/Slic3r_PE_model.config", f'<config><object id="1">{volumes}</object></config>')
    )
    assert (kind.shape.volume, kind.shape.size, kind.warnings) == (approx(7500), approx((20, 20, 20)), ())


def test_bambus_negative_part_cuts_only_its_own_object(tmp_path):
    uses = ("normal_part", "negative_part", "support_blocker")
    places = ("2 0 0 0 2 0 0 0 2 0 0 0", "4 0 0 0 1 0 0 0 1 15 0 0", "9 0 0 0 9 0 0 0 9 0 0 0")
    components = "".join(f'<component p:path="/3D/cube.model" objectid="1" transform="{each}"/>' for each in places)
    resources = f'<object id="2"><components>{components}</components></object>' + object_3mf(
        3, box(9, 9, 9, (30, 0, 0))
    )
    path = write_3mf(
        tmp_path / "a.3mf", resources, '<item objectid="2"/><item objectid="3"/>', cube=object_3mf(1, CUBE)
    )
    listed = '<metadata key="name" value="곰"/>' + "".join(f'<part id="1" subtype="{use}"/>' for use in uses)
    with_member(path, "Metadata/model_settings.config", f'<config><object id="2">{listed}</object></config>')
    assert (kind := opened(path)).shape.volume == approx(7500 + 729) and "one of 곰, 2" in warnings_of(kind)
    assert [opened(path, part=part).shape.volume for part in ("곰", "2")] == approx([7500, 729])


def test_3mf_supports_add_nothing(tmp_path):
    support = object_3mf(2, box(30, 5, 5)).replace("<object", '<object type="support"')
    path = write_3mf(tmp_path / "a.3mf", object_3mf(1, CUBE) + support, '<item objectid="1"/><item objectid="2"/>')
    assert opened(path).shape.volume == approx(1000)


def test_a_3mf_extension_that_is_needed_and_not_understood_is_named(tmp_path):
    def needing(prefixes):
        more = (
            f'requiredextensions="{prefixes}" xmlns:z="http://schemas.3mf.io/3dmanufacturing/booleanoperations/2023/07"'
        )
        return write_3mf(tmp_path / "a.3mf", object_3mf(1, CUBE), '<item objectid="1"/>', more=more)

    assert opened(needing("p")).shape.volume == approx(1000)
    with pytest.raises(BadInput, match="extension 'booleanoperations'"):
        opened(needing("p z"))


@pytest.mark.parametrize(
    ("cap", "ends"), [("butt", 0), ("sphere", 4 / 3 * math.pi * 27), ("hemisphere", 4 / 3 * math.pi * 27)]
)
def test_a_beam_of_a_lattice(tmp_path, cap, ends):
    beams = f'<b:beamlattice radius="9" minlength="1" cap="{cap}"><b:beams><b:beam v1="0" v2="1" r1="3"/></b:beams>'
    points = '<vertices><vertex x="0" y="0" z="0"/><vertex x="12" y="0" z="16"/></vertices><triangles/>'
    more = 'requiredextensions="b" xmlns:b="http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02"'
    lattice = f'<object id="1"><mesh>{points}{beams}</b:beamlattice></mesh></object>'
    kind = opened(write_3mf(tmp_path / "a.3mf", lattice, '<item objectid="1"/>', more=more))
    assert (kind.shape.volume, kind.warnings) == (approx(math.pi * 9 * 20 + ends, 0.01), ())


BINARY, TEXT = BRICK.export(file_type="stl"), BRICK.export(file_type="stl_ascii")
PLY = BRICK.export(file_type="ply", encoding="ascii").decode()
HEAD, _, ROWS = PLY.partition("end_header\n")


def counted(count):
    return BINARY[:80] + struct.pack("<I", count) + BINARY[84:]


@pytest.mark.parametrize(
    ("form", "content"),
    [
        *(("stl", counted(count)) for count in (5, 36, 2**32 - 1)),
        ("stl", BINARY + bytes(100)),
        ("stl", BINARY + b"made by a script\n" * 300),
        ("stl", TEXT.partition("endsolid")[0]),
        ("stl", " ".join(TEXT.split())),
        ("stl", TEXT.replace("solid", "solid vertex of a solid").replace("\n", "\r") + "\x1a"),
        ("stl", TEXT.replace("endloop", "end loop").replace("endfacet", "end facet")),
        ("ply", PLY.upper()),
        ("ply", HEAD + "comment end_header is next\nend_header\n" + ROWS + "\0"),
        ("ply", HEAD + "end_header\n" + ROWS.replace("\n", " 255 0 0\n\n")),
        ("ply", HEAD + "end_header\n" + " ".join(ROWS.split())),
        ("ply", PLY.replace("vertex_indices", "corners")),
    ],
    ids=lambda value: value if len(value) == 3 else "",
)
def test_sloppy_files(tmp_path, form, content):
    (path := tmp_path / f"a.{form}").write_bytes(content.encode() if isinstance(content, str) else content)
    assert ((kind := opened(path)).shape.volume, kind.warnings) == (approx(6000), ())


@pytest.mark.parametrize(
    ("second", "volume"),
    [
        ((30, 10, 10), 8000 + 1000),  # they share a corner
        ((30, 10, 20), 8000 + 2000),  # an edge
        ((30, 20, 20), 12_000),  # a face
        ((10, 10, 10), 8000),
        ((20, 20, 20, (20, 20, 0)), 16_000),  # they only touch, along an edge
    ],
)
def test_overlaps_count_once_whatever_the_bodies_share(tmp_path, second, volume):
    kind = opened(saved(tmp_path, mesh_of(box(20, 20, 20)) + mesh_of(box(*second))))
    assert kind.shape.volume == approx(volume) and "open" not in warnings_of(kind)


def test_a_ball_in_a_hollow_counts(tmp_path):
    rattle = box(30, 30, 30) - box(20, 20, 20, (5, 5, 5)) + box(10, 10, 10, (10, 10, 10))
    assert opened(saved(tmp_path, rattle)).shape.volume == approx(27_000 - 8000 + 1000)


@pytest.mark.parametrize(("form", "kind"), [("obj", "obj"), ("stl", "stl_ascii")])
def test_named_objects_in_text_files(tmp_path, form, kind):
    scene = trimesh.Scene({"cube": CUBE, "brick": BRICK.copy().apply_translation((-50, 0, 0))})
    solids = (mesh.export(file_type=kind).replace("solid", f"solid {name}", 1) for name, mesh in scene.geometry.items())
    (path := tmp_path / f"a.{form}").write_text(scene.export(file_type=kind) if form == "obj" else "".join(solids))
    assert "--part picks one of brick, cube" in warnings_of(opened(path))
    assert [opened(path, part=part).shape.volume for part in ("cube", "1")] == approx([1000, 6000])
