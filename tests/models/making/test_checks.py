from dataclasses import replace

import pytest
import shapely
import trimesh
from pytest import approx
from shapely import affinity, box

from support.building import block
from support.designs import opened, plank, saved
from tada.models.making.checks import CUTTERS, LASER, problems_of
from tada.models.making.small_parts import is_small_part

SLAB = box(0, 0, 80, 40)
NOTCH = shapely.Polygon([(35, 40), (40, 20.3), (45, 40)])
ENDS = box(0, 0, 30, 40) | box(50, 0, 80, 40)


def disc(x, z, across):
    return shapely.Point(x, z).buffer(across / 2, quad_segs=45)


def found(outline, limits=LASER):
    return [(p.problem, *p.at_mm[::2], p.size_mm) for p in problems_of(plank(outline).shape, limits)]


@pytest.mark.parametrize(
    ("outline", "problem", "x", "z", "size"),
    [
        (ENDS | box(30, 10, 50, 10.8), "thin_neck", 40, 10.4, 0.8),
        (SLAB - NOTCH - affinity.scale(NOTCH, 1, -1, origin=(0, 20)), "thin_neck", 40, 20, 0.6),
        (SLAB - disc(40, 34.5, 10), "thin_neck", 40, 39.75, 0.5),
        (SLAB | box(60, 40, 60.6, 50), "thin_feature", 60.3, 45, 0.6),
        (SLAB - disc(25, 15, 0.7), "small_hole", 25, 15, 0.7),
        (SLAB - box(30, 30, 30.4, 40), "narrow_gap", 30.2, 35, 0.4),
        (SLAB | box(90, 0, 96, 8), "loose_part", 93, 4, 10),
    ],
    ids=["bridge", "waist", "wall", "fin", "hole", "slot", "loose"],
)
def test_each_problem_is_found_where_it_is_with_its_size(outline, problem, x, z, size):
    ((code, *at, mm),) = found(outline)
    assert (code, at, mm) == (problem, approx([x, z], abs=1.1), approx(size, abs=0.02))


@pytest.mark.parametrize(
    "outline",
    [
        affinity.rotate(SLAB, 20),
        ENDS | box(30, 10, 50, 12),
        SLAB - disc(25, 15, 1),
        SLAB - shapely.Polygon([(38, 40), (40, 28), (42, 40)]),
        shapely.Polygon([(0, 0), (80, 0), (0, 55)]),
    ],
    ids=["slab", "neck at the limit", "hole at the limit", "notch", "corners"],
)
def test_a_sound_outline_has_none(outline):
    assert found(outline) == []


def test_a_router_needs_wide_holes_and_round_inner_corners():
    step = SLAB - box(40, 20, 90, 50)
    router = CUTTERS["router"]
    assert found(step - disc(10, 10, 3) - disc(20, 10, 3.2), router) == [
        ("small_hole", approx(10, abs=0.05), approx(10, abs=0.05), approx(3, abs=0.02)),
        ("tight_corner", 40, 20, 0),
    ]
    assert found(step.buffer(1.6).buffer(-1.6), router) == []
    assert found(step.buffer(0.8).buffer(-0.8), router)[0][3] == approx(0.8, abs=0.05)


def test_limits_can_be_changed_and_a_kerf_is_one():
    assert found(SLAB - disc(25, 15, 0.7), replace(LASER, hole_mm=0.5)) == []
    assert found(SLAB - disc(25, 15, 2), replace(LASER, kerf_mm=3))[0][0] == "small_hole"


@pytest.mark.parametrize(("across", "fits"), [(31, True), (32.4, False)])
def test_a_ball_is_a_small_part_if_it_is_narrower_than_the_cylinder(tmp_path, across, fits):
    assert is_small_part(opened(saved(tmp_path, trimesh.creation.icosphere(2, across / 2))).shape) == fits


@pytest.mark.parametrize(
    ("size", "fits"),
    [
        ((62, 1, 1), True),  # from the deepest point to the far rim is 65.3 mm
        ((66, 1, 1), False),
        ((22, 25, 22), True),  # 31.1 mm across its corners, and no taller than the shallow side
        ((24, 24, 24), False),
        ((34, 34, 2), False),
    ],
)
def test_a_block_is_a_small_part_if_it_fits_any_way_round(size, fits):
    assert is_small_part(block(*size).shape) == fits
