"""`origin_mm` and `box_mm`: where a prop's origin is."""

import numpy as np
import pytest
import trimesh
from pytest import approx

from tada.models import BadInput
from tada.sim import judge, load_scene, make_scene, save_scene

# 40 by 20 mm, at two units to the millimetre. Its left bottom corner is at (20, 100), and y runs down.
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm" viewBox="0 0 200 200">
<rect x="20" y="60" width="80" height="40" fill="#884400"/>
<rect x="30" y="70" width="10" height="10" fill="red"/></svg>"""


def kind_of(**keys):
    return make_scene([], {"p": keys}).props["p"]


@pytest.fixture
def drawing(tmp_path):
    (tmp_path / "slab.svg").write_text(DRAWING)
    return tmp_path / "slab.svg"


@pytest.fixture
def model(tmp_path):
    trimesh.creation.box(bounds=[[1, 2, 3], [5, 4, 4]]).export(tmp_path / "slab.stl")
    return tmp_path / "slab.stl"


def test_a_block_stands_on_the_middle_of_its_bottom():
    kind = kind_of(box_mm=[30, 10, 4])
    assert kind.shape.bounds == approx(np.array([[-15, -5, 0], [15, 5, 4]]))
    assert kind.mass_g == approx(1.2 * 0.65)
    with pytest.raises(BadInput, match="thickness_mm"):
        kind_of(box_mm=[30, 10, 4], thickness_mm=3)


def test_a_drawings_origin_is_in_its_own_coordinates(drawing):
    assert kind_of(mesh=drawing).origin_in_file == approx((60, 100), abs=1e-3)
    kind = kind_of(mesh=drawing, origin_mm=[20, 80])
    assert kind.shape.bounds == approx(np.array([[0, -5, -10], [40, 5, 10]]), abs=1e-3)
    assert kind.centre_of_mass_mm == approx((20, 0, 0), abs=1e-3)
    assert kind.shape.drawing.in_file((0.0, 0.0)) == approx([20, 80])
    assert kind.patches[-1].area.bounds == approx((5, 0, 10, 5), abs=1e-3)


@pytest.mark.parametrize(
    ("up", "usual", "bounds"),
    [("z", (3, 3, 3), [[0, 0, 0], [40, 20, 10]]), ("y", (3, 2, 3.5), [[0, -10, 0], [40, 0, 20]])],
)
def test_a_models_origin_is_in_its_own_axes_and_units(model, up, usual, bounds):
    assert kind_of(mesh=model, units="cm", up=up).origin_in_file == approx(usual)
    assert kind_of(mesh=model, units="cm", up=up, origin_mm=[1, 2, 3]).shape.bounds == approx(
        np.array(bounds), abs=1e-4
    )


def test_an_origin_goes_with_a_scene_that_is_saved_elsewhere(drawing, tmp_path):
    scene = make_scene([{"kind": "p", "at_mm": [0, 0]}], {"p": {"mesh": drawing, "origin_mm": [20, 80]}})
    save_scene(scene, saved := tmp_path / "elsewhere" / "scene.toml")
    assert judge(load_scene(saved)).pieces["p1"].at_mm == approx((0, 0, 10), abs=1e-3)


@pytest.mark.parametrize(("origin", "cause"), [([1, 2, 3], r"\[x, y\]"), ([1e9, 0], "within 400 mm")])
def test_an_origin_that_cannot_be_meant_is_refused(drawing, origin, cause):
    with pytest.raises(BadInput, match=f"origin_mm.*{cause}"):
        kind_of(mesh=drawing, origin_mm=origin)
