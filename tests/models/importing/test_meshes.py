import json
import math
import struct

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold
from pytest import approx
from scipy.spatial import ConvexHull

from support.designs import box, mesh_of, notched_cube, object_3mf, opened, pawn, saved, warnings_of, write_3mf
from tada.models import BadInput
from tada.models.importing import convex, solids, surface


def refusal(path, **changes):
    with pytest.raises(BadInput) as error:
        opened(path, **changes)
    assert path.name in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("name", "factor", "size"),
    [
        ("a.stl", 1, (10, 20, 30)),
        ("A.STL", 1, (10, 20, 30)),
        ("a.ply", 1, (10, 20, 30)),
        ("a.obj", 1, (10, 30, 20)),  # y is up
        ("a.glb", 0.001, (10, 30, 20)),  # y is up, in metres
    ],
)
def test_each_format_has_its_customary_unit_and_up(tmp_path, name, factor, size):
    kind = opened(saved(tmp_path, box(10, 20, 30, (50, -7, 3)).scale((factor,) * 3), name))
    assert kind.shape.size == approx(size, abs=1e-4)
    assert kind.mass_g == approx(6 * 0.65, rel=1e-5)
    assert kind.centre_of_mass_mm == approx((0, 0, size[2] / 2), abs=1e-4)
    assert (len(kind.shape.parts), kind.warnings) == (1, ())
    assert "--up" in str(kind.assumed[0])


def test_turning_y_up_does_not_mirror(tmp_path):
    # A lump at +x, +y, +z of a y-up model is on the right, on top and towards the viewer, which is our -y.
    path = saved(tmp_path, box(20, 20, 20) + box(8, 8, 8, (16, 16, 16)))
    x, y, _ = opened(path, up="y").shape.corners[opened(path, up="y").shape.corners[:, 2] > 23].mean(axis=0)
    assert (x, y) == approx((8, -8), abs=0.01)


def test_a_size_that_cannot_be_meant_names_the_flag(tmp_path):
    small = saved(tmp_path, box(1, 1, 1.5))
    assert "--units in makes it 38.1 mm" in refusal(small)
    assert opened(small, units="in").shape.size == approx((25.4, 25.4, 38.1))
    large = saved(tmp_path, box(1, 1, 1), "metre.glb")
    assert "--height-mm" in refusal(large)
    assert opened(large, height_mm=20).shape.volume == approx(8000)
    assert "cannot go with" in refusal(small, units="in", height_mm=20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("form", ["stl", "obj", "ply"])
def test_text_files_as_people_save_them(tmp_path, form, encoding):
    mesh = mesh_of(box(10.5, 20, 20))
    text = {
        "stl": lambda: mesh.export(file_type="stl_ascii").replace("solid", "solid 상자", 1).upper(),
        "obj": lambda: "# 상자\nmtllib ../secret.mtl\n" + mesh.export(file_type="obj"),
        "ply": lambda: mesh.export(file_type="ply", encoding="ascii").decode().replace("comment", "comment 상자"),
    }[form]()
    path = tmp_path / f"box.{form}"
    path.write_bytes(text.replace("\n", "\r\n").replace("10.5", "10,5").encode(encoding))
    assert opened(path).shape.volume == approx(4200)


def test_a_binary_stl_may_begin_with_solid(tmp_path):
    path = saved(tmp_path, box(10, 10, 10))
    path.write_bytes(b"solid part" + path.read_bytes()[10:])
    assert opened(path).shape.volume == approx(1000)


L_SHAPE = [(20, 0), (20, 5), (5, 5), (5, 20), (0, 20), (0, 0)]  # a fan from the first corner would leave it
L_POINTS = [(x, y, z) for z in (0, 10) for x, y in L_SHAPE]
L_FACES = [[5, 4, 3, 2, 1, 0], [6, 7, 8, 9, 10, 11], *([i, (i + 1) % 6, (i + 1) % 6 + 6, i + 6] for i in range(6))]


@pytest.mark.parametrize("form", ["obj", "ply"])
def test_concave_polygons_of_mixed_sizes(tmp_path, form):
    """These files are why the readers are our own: trimesh 5.2 refuses this PLY, and fans out concave faces."""
    path = tmp_path / f"l.{form}"
    if form == "obj":
        lines = [f"v {x} {y} {z} 1 0 0" for x, y, z in L_POINTS]
        path.write_text("\n".join(lines + ["f " + " ".join(f"{i - 12}/1/1" for i in face) for face in L_FACES]))
    else:
        header = "ply\nformat binary_big_endian 1.0\nelement vertex 12\n"
        header += "".join(f"property float {axis}\n" for axis in "xyz")
        header += "element face 8\nproperty list uchar int vertex_indices\nproperty uchar red\nend_header\n"
        faces = b"".join(struct.pack(f">B{len(face)}iB", len(face), *face, 7) for face in L_FACES)
        path.write_bytes(header.encode() + np.array(L_POINTS, ">f4").tobytes() + faces)
    shape = opened(path).shape
    assert shape.volume == approx(1750)
    assert shape.mesh.area == approx(2 * 175 + 80 * 10)
    assert sum(ConvexHull(part).volume for part in shape.parts) == approx(1750)


def test_3mf_units_components_and_mirrors(tmp_path):
    assembly = '<object id="2"><components><component p:path="/3D/cube.model" objectid="1"/></components></object>'
    build = '<item objectid="2"/><item objectid="2" transform="-1 0 0 0 1 0 0 0 1 5 0 0"/>'
    kind = opened(write_3mf(tmp_path / "a.3mf", assembly, build, "centimeter", cube=object_3mf(1, box(1, 2, 3))))
    assert (*kind.shape.size, kind.shape.volume) == approx((50, 20, 30, 12_000))
    assert "2 bodies" in warnings_of(kind)


def test_a_3mf_that_contains_itself_is_refused(tmp_path):
    loop = '<object id="1"><components><component objectid="1"/><component objectid="1"/></components></object>'
    assert "inside itself" in refusal(write_3mf(tmp_path / "a.3mf", loop, '<item objectid="1"/>'))


@pytest.fixture
def gltf(tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    for name, data in (
        trimesh.Scene(mesh_of(box(0.01, 0.02, 0.03))).export(file_type="gltf", merge_buffers=True).items()
    ):
        (folder / name).write_bytes(data)
    return folder / "model.gltf"


def edit(path, change):
    tree = json.loads(path.read_text())
    change(tree)
    path.write_text(json.dumps(tree))
    return path


def test_gltf_reads_buffers_only_from_its_folder(gltf, tmp_path):
    kind = opened(gltf)
    assert kind.shape.volume == approx(6000, rel=1e-5)
    buffer = kind.files[1]
    (tmp_path / "outside.bin").write_bytes(buffer.read_bytes())
    (gltf.parent / "link.bin").symlink_to(tmp_path / "outside.bin")
    outside = tmp_path / "outside.bin"
    for uri in ("../outside.bin", "..%2Foutside.bin", str(outside), outside.as_uri(), "link.bin"):
        assert "outside its folder" in refusal(edit(gltf, lambda tree, uri=uri: tree["buffers"][0].update(uri=uri)))
    buffer.rename(gltf.parent / "my data.bin")
    assert opened(edit(gltf, lambda tree: tree["buffers"][0].update(uri="my%20data.bin"))).shape.size[0] == approx(10)


def test_gltf_may_write_whole_numbers_with_a_point(gltf):
    gltf.write_text(json.dumps(json.loads(gltf.read_text(), parse_int=float)))
    assert opened(gltf).shape.volume == approx(6000, rel=1e-5)


def test_gltf_that_is_huge_or_needs_an_extension_is_refused_from_its_header(gltf):
    assert "the limit is 1,000,000" in refusal(edit(gltf, lambda t: [a.update(count=10**10) for a in t["accessors"]]))
    assert "EXT_meshopt" in refusal(edit(gltf, lambda t: t.update(extensionsRequired=["EXT_meshopt_compression"])))


@pytest.mark.parametrize("name", ["a.stl", "a.obj", "a.ply", "a.glb"])
def test_the_face_limit(tmp_path, monkeypatch, name):
    path = saved(tmp_path, box(10, 10, 10), name)
    monkeypatch.setattr(surface, "MAX_FACES", 12)
    assert opened(path, units="mm").shape.volume == approx(1000)
    monkeypatch.setattr(surface, "MAX_FACES", 11)
    assert "12 faces or more" in refusal(path, units="mm")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.stl", b"solid a\nendsolid a\n", "no surface"),
        ("nothing.stl", b"", "no surface"),
        ("short.stl", bytes(80) + struct.pack("<I", 12) + bytes(75), "damaged"),
        ("points.obj", b"v 0 0 0\nv 1 2 3\n", "no surface"),
        ("word.obj", b"v 0 0 0\nv 1 two 3\n", "line 2"),
        ("index.obj", b"v 0 0 0\nf 1 2 3\n", "damaged"),
        ("nan.obj", b"v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "finite"),
        ("sheet.obj", b"v 0 0 0\nv 20 0 0\nv 0 20 0\nf 1 2 3\n", "flat"),
        ("dot.obj", b"v 1 1 1\nf 1 1 1\n", "flat"),
        ("points.ply", b"ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nend_header\n1\n", "no surface"),
        ("junk.glb", b"glTF junk", "damaged"),
        ("junk.3mf", b"junk", "damaged"),
        ("part.step", b"ISO", ".stl, .obj"),
    ],
)
def test_bad_files_name_their_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in refusal(tmp_path / name)


def cube_with(change):
    cube = mesh_of(box(20, 20, 20)).subdivide()
    return trimesh.Trimesh(*change(np.array(cube.vertices), np.array(cube.faces)), process=False)


def jittered(vertices, faces):
    corners = vertices[faces].reshape(-1, 3)
    return corners + np.random.default_rng(0).normal(0, 1e-5, corners.shape), np.arange(len(corners)).reshape(-1, 3)


def with_a_crack(vertices, faces):
    """One face is split at the middle of an edge, and its neighbour is not."""
    (a, b, c), middle = faces[0], len(vertices)
    return np.vstack([vertices, vertices[[a, b]].mean(axis=0)]), np.vstack([faces[1:], (a, middle, c), (middle, b, c)])


@pytest.mark.parametrize(
    "change",
    [
        jittered,
        with_a_crack,
        lambda v, f: (v, f[:, ::-1]),
        lambda v, f: (v, np.vstack([f[::3, ::-1], f[1::3], f[2::3]])),
        lambda v, f: (v, np.vstack([f, f[:5]])),
        lambda v, f: (v, np.vstack([f, f])),
        lambda v, f: (v, np.vstack([f, f[:, ::-1]])),
    ],
    ids=[
        "loose corners",
        "crack",
        "inside out",
        "some faces flipped",
        "some faces twice",
        "all faces twice",
        "two-sided",
    ],
)
def test_what_only_looks_broken_is_mended_quietly(tmp_path, change):
    kind = opened(saved(tmp_path, cube_with(change)))
    assert (kind.shape.volume, kind.warnings) == (approx(8000, rel=1e-4), ())


def test_an_open_mesh_is_patched_with_a_warning(tmp_path):
    kind = opened(saved(tmp_path, cube_with(lambda v, f: (v + 100, f[(v[f, 2] > 0).any(axis=1)]))))
    assert (kind.shape.volume, *kind.centre_of_mass_mm) == approx((8000, 0, 0, 10), abs=1e-3)
    assert "1 hole was patched" in warnings_of(kind)


def test_loose_triangles_are_wrapped_with_a_warning(tmp_path):
    def shrunk(vertices, faces):
        corners = 0.99 * vertices[faces] + 0.01 * vertices[faces].mean(axis=1, keepdims=True)
        return corners.reshape(-1, 3), np.arange(3 * len(faces)).reshape(-1, 3)

    kind = opened(saved(tmp_path, cube_with(shrunk)))
    assert kind.shape.volume == approx(8000, rel=0.01)
    assert "wrapped" in warnings_of(kind)


@pytest.mark.parametrize(
    ("second", "inverted", "volume", "warning"),
    [
        ((10, 10, 10, (30, 0, 0)), False, 9000, "2 bodies"),
        ((10, 10, 10, (30, 0, 0)), True, 9000, "2 bodies"),
        ((10, 10, 10, (15, 5, 5)), False, 8500, "2 bodies"),  # the overlap counts once
        ((10, 10, 10, (5, 5, 5)), True, 7000, ""),  # a sealed hollow
        ((20, 20, 20, (20, 0, 0)), False, 16000, ""),  # they share a face
    ],
)
def test_several_shells(tmp_path, second, inverted, volume, warning):
    other = mesh_of(box(*second))
    if inverted:
        other.invert()
    kind = opened(saved(tmp_path, mesh_of(box(20, 20, 20)) + other))
    assert kind.shape.volume == approx(volume)
    assert warning in warnings_of(kind) if warning else not kind.warnings


def test_a_refusal_of_the_size_tells_of_the_bodies_too(tmp_path):
    assert "2 bodies" in refusal(saved(tmp_path, box(1, 1, 1) + box(1, 1, 1, (2, 0, 0))))


def covers(shape, point):
    return any((ConvexHull(part).equations @ [*point, 1]).max() < 0 for part in shape.parts)


def test_a_notch_is_cut_along_its_faces(tmp_path):
    shape = opened(saved(tmp_path, notched_cube())).shape
    assert len(shape.parts) == 3
    assert covers(shape, (10, 10, 19.99)) and not covers(shape, (0.01, 0.01, 20.01))


def test_a_cup_stays_hollow_within_the_budget(tmp_path):
    cup = Manifold.cylinder(20, 15, 15, 48) - Manifold.cylinder(20, 12, 12, 48).translate((0, 0, 3))
    shape = opened(saved(tmp_path, cup)).shape
    assert len(shape.parts) <= convex.MAX_PARTS and sum(map(len, shape.parts)) <= convex.MAX_CORNERS
    assert covers(shape, (0.1, 0.2, 2.99)) and covers(shape, (13.5, 0.1, 19))
    assert not any(covers(shape, (9 * math.cos(a), 9 * math.sin(a), z)) for a in range(7) for z in (3.5, 10, 19))


def test_a_fine_mesh_keeps_its_mass_and_flat_foot_but_is_drawn_light(tmp_path):
    mesh = pawn(100)
    shape = opened(saved(tmp_path, mesh)).shape
    assert len(shape.mesh.faces) <= solids.MAX_DRAWN_FACES < len(mesh.faces)
    assert (shape.volume, *shape.centroid) == approx((mesh.volume, *mesh.center_mass), rel=1e-5, abs=1e-4)
    assert shape.bounds[:, 2].tolist() == [0, 30]
    assert ConvexHull(shape.corners[shape.corners[:, 2] == 0, :2]).volume > 0.93 * math.pi * 10**2
