import math

import numpy as np
import pytest
import shapely
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from support.building import block
from tada.models.geometry import outline, shape
from tada.models.geometry.pose import from_degrees, matrix, to_degrees
from tada.models.geometry.stance import stance_of
from tada.models.pieces.catalogue import BUILT_IN


@pytest.mark.parametrize("name", BUILT_IN)
def test_collision_parts_fill_exactly_the_drawn_solid(name):
    solid = BUILT_IN[name].shape
    assert solid.mesh.is_volume
    assert sum(ConvexHull(part).volume for part in solid.parts) == pytest.approx(solid.mesh.volume)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_origin_is_the_middle_of_the_bottom(name):
    low, high = BUILT_IN[name].shape.bounds
    assert [*(low + high)[:2], low[2]] == pytest.approx([0, 0, 0], abs=1e-6)


@pytest.mark.parametrize("name", ["blue", "yellow", "red"])
def test_an_acrobat_has_its_hands_level_with_its_head_and_fits_a_balloon(name):
    def reach(kind, z):
        corners = BUILT_IN[kind].shape.corners
        return abs(corners[np.isclose(corners[:, 2], z), 0])

    assert BUILT_IN[name].shape.size[1:] == pytest.approx((10, 24))
    assert reach(name, 24).min() < 3 < 10 < reach(name, 24).max()
    assert 2 * reach("balloon", 18).max() >= 2 * reach(name, 0).min() + 3


def test_mass_properties_of_a_box():
    box = block(30, 10, 20)
    assert box.mass_g == pytest.approx(6 * 0.65)
    assert box.centre_of_mass_mm == pytest.approx((0, 0, 5))
    moments = box.mass_g / 12 * np.array([20**2 + 10**2, 30**2 + 10**2, 30**2 + 20**2])
    assert box.inertia_g_mm2 == pytest.approx(np.diag(moments), abs=1e-6)


def test_an_l_with_a_hole_has_the_centroid_of_its_rectangles():
    ell = outline.polygon([[0, 0], [20, 0], [20, 10], [10, 10], [10, 30], [0, 30]], [[[2, 2], [6, 2], [6, 6], [2, 6]]])
    solid = shape.extruded(ell, 5)
    assert solid.volume == pytest.approx(384 * 5)
    assert solid.centroid == pytest.approx(((3000 - 64) / 384, 0, (5000 - 64) / 384))
    assert sum(ConvexHull(part).volume for part in solid.parts) == pytest.approx(384 * 5)


def test_rounded_corners_take_off_a_square_less_a_circle():
    square = outline.rounded([[0, 0, 5], [20, 0, 5], [20, 20, 5], [0, 20, 5]], error_mm=0.001)
    assert shapely.Polygon(square).area == pytest.approx(400 - (100 - math.pi * 25), abs=0.05)


def test_a_waisted_profile_is_cut_at_its_waist():
    solid = shape.turned([[8, 0], [3, 10], [8, 20]], 12)
    assert sum(ConvexHull(part).volume for part in solid.parts) == pytest.approx(solid.volume)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.integers(3, 40), min_size=4, max_size=60))
def test_any_star_shaped_outline_is_cut_into_convex_pieces_that_fill_it(radii):
    angles = np.linspace(0, math.tau, len(radii), endpoint=False)
    star = outline.polygon(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]).tolist())
    pieces = [shapely.Polygon(piece) for piece in outline.convex_pieces(star)]
    assert sum(piece.convex_hull.area for piece in pieces) == pytest.approx(star.area)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=24), st.sampled_from([0, 0.3]))
def test_outlines_on_a_grid_with_holes_and_corners_in_line_are_cut_too(cells, slant):
    union = shapely.union_all([shapely.box(x, z, x + 1.1, z + 1.1) for x, z in cells])
    area = shapely.transform(shapely.get_parts(union)[0], lambda points: points @ [[3, 0], [slant, 3]])
    whole = outline.polygon(area.exterior.coords, [hole.coords for hole in area.interiors])
    assert sum(shapely.Polygon(piece).convex_hull.area for piece in outline.convex_pieces(whole)) == pytest.approx(
        area.area
    )


def test_a_chord_through_a_third_corner_is_not_used():
    whole = outline.polygon([[0, 0], [9.4, 2], [8.6, 5], [13, 11], [7, 14.6], [6.6, 17], [14, 19], [0, 28]])
    assert sum(shapely.Polygon(piece).area for piece in outline.convex_pieces(whole)) == pytest.approx(whole.area)


@pytest.mark.parametrize(
    ("size", "turn", "lying"),
    [
        ((20, 8, 24), (0, 0, 0), False),
        ((20, 8, 24), (44, 0, 0), False),
        ((20, 8, 24), (46, 0, 0), True),
        ((20, 8, 24), (0, 90, 0), False),
        ((20, 8, 24), (180, 0, 0), False),
        ((6, 30, 24), (90, 0, 0), False),  # its broad face is not the face that was drawn
        ((6, 30, 24), (0, 90, 0), True),
        ((10, 10, 30), (0, 46, 0), True),
    ],
)
def test_an_outline_and_a_mesh_of_it_lie_alike(size, turn, lying):
    mesh = trimesh.creation.box(size)
    for solid in (block(size[0], size[2], size[1]).shape, shape.Shape.of(mesh, [np.array(mesh.vertices)])):
        assert stance_of(solid).is_lying(from_degrees(turn)) == lying


def test_a_squat_barrel_lies_when_its_axis_does():
    stance = stance_of(shape.turned([[12, 0], [12, 6]], 12), barrel=True)
    assert (stance.is_lying(from_degrees((0, 0, 0))), stance.is_lying(from_degrees((90, 0, 0)))) == (False, True)


def test_turns_go_about_the_fixed_x_then_y_then_z_axis():
    assert matrix(from_degrees((90, 90, 0))) @ [0, 1, 0] == pytest.approx([1, 0, 0])


@given(st.tuples(*[st.floats(-360, 360) | st.sampled_from([90.0, -90.0])] * 3))
def test_turns_survive_being_written_down(turn):
    rotation = from_degrees(turn)
    assert matrix(from_degrees(to_degrees(rotation))) == pytest.approx(matrix(rotation), abs=1e-6)
