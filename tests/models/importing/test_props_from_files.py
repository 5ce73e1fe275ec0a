import json
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from support.designs import box, drawing, notched_cube, opened, pawn, saved
from tada.models import BadInput
from tada.models.base.documents import Document
from tada.models.importing import solids
from tada.models.importing.cache import cache_folder
from tada.models.making.export import export
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.opening import Changes, open_prop
from tada.models.pieces.props import PropTable, build_kind, portable
from tada.scenes import FOLDER
from tada.sim import judge, load_scene
from tada.sim.scene.writer import save_scene


def same_shape(a, b):
    parts = len(a.parts) == len(b.parts) and all(map(np.array_equal, a.parts, b.parts))
    return parts and (a.volume, a.centroid) == (b.volume, b.centroid) and np.array_equal(a.inertia, b.inertia)


def rebuilt(table):
    document = Document(json.loads(json.dumps(table)))
    return build_kind("prop", document.parse(PropTable), BUILT_IN, document)


@pytest.fixture
def notch(tmp_path):
    """A scene in which a small block sits in the notch of an imported cube."""
    folder = tmp_path / "design"
    (folder / "meshes").mkdir(parents=True)
    saved(folder / "meshes", notched_cube().scale((0.1, 0.1, 0.1)), "cube.stl")
    (folder / "scene.toml").write_text(
        'format = 1\n[props.cube]\nmesh = "meshes/cube.stl"\nunits = "CM"\n'
        "[props.bit]\noutline_mm = [[-4, 0], [4, 0], [4, 8], [-4, 8]]\nthickness_mm = 8\n"
        '[[pieces]]\nkind = "cube"\nat_mm = [0, 0]\n[[pieces]]\nkind = "bit"\nat_mm = [10, 10]\n'
    )
    return folder / "scene.toml"


def test_a_small_piece_sits_in_an_imported_notch(notch):
    verdict = judge(notch)
    assert verdict.stable and verdict.pieces["cube1"].carries == ("bit1",)
    assert verdict.pieces["bit1"].top_mm == approx(28, abs=0.03)


def test_a_scene_names_a_mesh_beside_it_and_carries_any_other(notch, tmp_path):
    scene = load_scene(notch)
    save_scene(scene, tmp_path / "above.toml")
    assert 'mesh = "design/meshes/cube.stl"' in (tmp_path / "above.toml").read_text()
    assert same_shape(load_scene(tmp_path / "above.toml").props["cube"].shape, scene.props["cube"].shape)
    save_scene(scene, tmp_path / "elsewhere" / "copy.toml")
    shutil.rmtree(notch.parent)
    assert same_shape(load_scene(tmp_path / "elsewhere" / "copy.toml").props["cube"].shape, scene.props["cube"].shape)


def test_an_error_names_the_scene_its_key_and_the_mesh(notch):
    notch.write_text(notch.read_text().replace('units = "CM"\n', ""))
    with pytest.raises(BadInput, match=r'scene.toml: line 3, props.cube.mesh: .*cube.stl: .*units = "cm"'):
        load_scene(notch)


def test_a_portable_table_is_small_and_exact(tmp_path):
    path = saved(tmp_path, pawn(80))
    kind = opened(path, scale=1.5, centre_of_mass_mm=(0, 0, 4), friction=0.8, height_mm=20)
    path.unlink()
    again = rebuilt(table := portable(kind))
    assert len(json.dumps(table)) < 60_000
    assert same_shape(again.shape, kind.shape) and again.friction == 0.8
    assert again.centre_of_mass_mm == (0, 0, 6)
    assert portable(again) == table


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: "!", lambda data: "eJwDAAAAAAE="])
def test_a_damaged_packed_shape_is_bad_input(tmp_path, damage):
    packed = portable(opened(saved(tmp_path, notched_cube())))["packed"]
    with pytest.raises(BadInput, match="damaged"):
        rebuilt({"packed": packed | {"data": damage(packed["data"])}})
    with pytest.raises(BadInput, match="format 2 is newer"):
        rebuilt({"packed": packed | {"format": 2}})


def test_the_golden_packed_shape_of_format_1_still_opens():
    """A right triangle 18 mm wide and 30 mm high, 10 mm thick."""
    data = (
        "eNpjYAACiaUODGDAcYABBaiAxR9YMjtCBRrAxLHHDij8TDa88geiPzowAWlGKBYC4gSXT/8VFrKDFcHYB47pMizYzcuALP4g7sd/ZDZMD"
        "UxcAmomE9RCZiBmBWIWKJsFyTcsULWsUDkmKGZGkmdFcicrVB7kXmQ7kd2C7EZ0t8P8hOxXDqg6mBqYPAOSOACMoFEI"
    )
    shape = rebuilt({"packed": {"format": 1, "data": data}}).shape
    assert (*shape.size, shape.volume, *shape.centroid) == approx((18, 10, 30, 2700, -3, 0, 10), abs=1e-4)
    assert (shape.outline.area, shape.mesh.volume) == approx((270, 2700))


def test_any_kind_can_be_given_a_height():
    assert opened(BUILT_IN["beam"], height_mm=10).shape.size == approx((144, 20, 10))


def test_a_solid_is_decomposed_once_and_the_cache_may_fail(tmp_path, monkeypatch, home):
    calls, real = [], solids.convex_parts
    monkeypatch.setattr(solids, "convex_parts", lambda *arguments: calls.append(1) or real(*arguments))
    path = saved(tmp_path, notched_cube())
    first = opened(path).shape
    assert same_shape(opened(path).shape, first) and opened(path, scale=2).shape.volume == approx(8 * 56_000)
    assert len(calls) == 1
    (entry,) = cache_folder().iterdir()
    assert entry.is_relative_to(home)
    good = entry.read_text()
    for count, damaged in enumerate([good[:50], "[]", good[:-30] + "A" * 8 + good[-22:]], 2):
        entry.write_text(damaged)
        assert same_shape(opened(path).shape, first) and len(calls) == count
        assert entry.read_text() == good
    shutil.rmtree(cache_folder())
    cache_folder().write_text("a file is in the way")
    assert same_shape(opened(path).shape, first)


def test_opening_again_sees_the_changed_file_and_reports_progress(tmp_path):
    (tmp_path / "Step.toml").write_text('format = 1\nmesh = "prop.stl"\nscale = 2\ndensity_g_cm3 = 2\nrole = "beam"\n')
    mesh, shares = saved(tmp_path, box(10, 10, 10)), []
    assert open_prop(tmp_path / "Step.toml").mass_g == approx(16)
    saved(tmp_path, notched_cube())
    kind = open_prop(
        tmp_path / "Step.toml", Changes(scale=0.25, density_g_cm3=1), lambda _, share: shares.append(share)
    )
    kind = pickle.loads(pickle.dumps(kind))
    assert (kind.name, kind.role, kind.mass_g) == ("step", "beam", approx(7))
    assert kind.files == (mesh, tmp_path / "Step.toml")
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(shares) > 4


def test_stretching_gives_the_inertia_of_the_stretched_box():
    kind = rebuilt({"like": "beam", "scale": [0.5, 2, 3], "density_g_cm3": 1})
    assert kind.shape.size == approx((36, 20, 15))
    assert np.diag(kind.inertia_g_mm2) == approx(10.8 / 12 * np.array([400 + 225, 1296 + 225, 1296 + 400]))


def test_a_centre_of_mass_outside_the_piece_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"--centre-of-mass: .*inside the piece"):
        opened(saved(tmp_path, box(10, 10, 10)), centre_of_mass_mm=(0, 0, 11))


@pytest.mark.parametrize(
    ("name", "suffix"), [("barrel", "stl"), *((n, s) for n in ("blue", "horse", "balloon") for s in ("stl", "svg"))]
)
def test_an_export_imports_as_the_same_piece(tmp_path, name, suffix):
    original = BUILT_IN[name]
    export(original, tmp_path / f"piece.{suffix}")
    kind = opened(tmp_path / f"piece.{suffix}")
    assert (*kind.shape.size, kind.mass_g) == approx((*original.shape.size, original.mass_g), rel=1e-4)
    assert kind.centre_of_mass_mm == approx(original.centre_of_mass_mm, abs=1e-3)
    assert (kind.stance.flat, kind.stance.axis, kind.warnings) == (original.stance.flat, original.stance.axis, ())
    assert len(kind.shape.parts) <= len(original.shape.parts) + 2


def test_a_drawing_plays_from_a_box(tmp_path):
    folder = tmp_path / "box"
    folder.mkdir()
    drawing(folder, '<rect width="60" height="6"/>', name="plank.svg")
    (folder / "plank.toml").write_text('format = 1\nmesh = "plank.svg"\nthickness_mm = 12\nrole = "beam"\n')
    pieces = "".join(f'[[pieces]]\nkind = "{kind}"\nat_mm = [0, 0]\n' for kind in ("blue", "plank"))
    (tmp_path / "scene.toml").write_text("format = 1\n" + pieces)
    assert judge(tmp_path / "scene.toml", box=folder).height_mm == approx(30, abs=0.05)


def test_judging_imports_none_of_the_labs_libraries():
    code = (
        "import sys; from tada.ui.cli.main import run; run(['judge', '--quick', sys.argv[1]]);"
        "heavy = ('matplotlib', 'joblib', 'jinja2', 'ezdxf', 'tinycss2', 'tada.models.importing.load');"
        "print([name for name in heavy if name in sys.modules])"
    )
    ran = subprocess.run([sys.executable, "-c", code, FOLDER / "on-a-head.toml"], capture_output=True, text=True)
    assert ran.stdout.endswith("stands\n[]\n")
