"""The seams between a piece's convex parts are not its surface."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import shapely

from support.building import block, prism
from support.structures import layout
from tada.models.geometry.pose import Pose, from_degrees
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.physics.contact_points import between
from tada.sim.physics.solids import Solid
from tada.sim.physics.statics import Statics

SUNK_MM = 0.006  # as a piece that has come to rest in the engine is


def is_notch(outline, x, z):
    disc = shapely.Point(x, z).buffer(0.1)
    return outline.intersection(disc).area > 0.55 * disc.area


@pytest.mark.parametrize("kind", ["tightrope-walker", "camel"])
def test_a_flat_side_that_lies_across_a_ridge_is_pushed_only_straight_up(kind):
    """Each notch of its outline is put just beside the crest, where a part's corner is nearer to the ridge's flank."""
    ridge = Solid(prism([(-30, 0), (30, 0), (0, 10)], 300), Pose((0, 0, 0), from_degrees((0, 0, 0))))
    shape = BUILT_IN[kind].shape
    flat = Pose((0, 0, 0), from_degrees((90, 0, 17)))
    height = 10 - SUNK_MM - flat.points(shape.corners)[:, 2].min()
    notches = [(x, 0, z) for x, z in shape.outline.exterior.coords if is_notch(shape.outline, x, z)]
    assert len(notches) > 4
    for notch, aside_mm in product(notches, (-0.05, 0.05)):
        piece = Solid(BUILT_IN[kind], flat.shifted(x=aside_mm - flat.point(notch)[0], z=height))
        near = np.array([point for point in between(piece, ridge) if point[6] < 0.04])
        assert near[np.hypot(near[:, 0], near[:, 1] - flat.point(notch)[1]) < 0.2, 5] == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("aside_mm", [-0.004, 0, 0.004])
def test_a_point_in_a_wide_notch_is_held_by_both_its_sides(aside_mm):
    notched = prism([(-20, 0), (20, 0), (20, 14), (0, 10), (-20, 14)], 30)
    spike = prism([(0, 0), (3, 20), (-3, 20)], 10)
    pieces = layout((notched, (0, 0, 0)), (spike, (aside_mm, 0, 10 - SUNK_MM)))
    host, guest = Statics(pieces).solids
    assert {round(point[3], 2) for point in between(guest, host)} == {-0.2, 0.2}


def test_a_brick_beside_the_top_of_a_hollow_piece_does_not_rest_on_its_rim():
    arch = prism([(-20, 0), (-12, 0), (-12, 14), (12, 14), (12, 0), (20, 0), (20, 20), (-20, 20)])
    assert Statics(layout((arch, (0, 0, 0)), (block(10, 10), (25, 0, 20)), fixed="a")).stands is False


def test_a_diamond_that_fills_a_v_touches_only_its_two_sides():
    v = prism([(-30, 0), (30, 0), (30, 30), (20, 30), (0, 10), (-20, 30), (-30, 30)], 40)
    host, guest = Statics(layout((v, (0, 0, 0)), (prism([(0, 0), (10, 10), (0, 20), (-10, 10)]), (0, 0, 10)))).solids
    assert {(round(abs(point[3]), 3), round(point[6], 6)) for point in between(guest, host)} == {(0.707, 0)}


@pytest.mark.parametrize("x", [-14, 9])
def test_a_face_that_another_part_covers_in_the_middle_still_bears_at_its_ends(x):
    slab, stem = (block(*size).shape.parts[0] for size in ((40, 5), (8, 20)))
    tee = block(40, 25)
    tee = replace(tee, shape=replace(tee.shape, parts=(slab, np.add(stem, (0, 0, 5)))))
    host, guest = Statics(layout((tee, (0, 0, 0)), (block(10, 10), (x, 0, 5)))).solids
    lifting = [point for point in between(guest, host) if point[5] > 0.5]
    assert len(lifting) >= 4 and [point[6] for point in lifting] == pytest.approx([0] * len(lifting))
