"""The piece goes where the player points."""

import numpy as np
import pytest

from support.building import block, scene
from support.pointing import FRONT, eye, pixels_between, ray_to
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.ring import building
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c

STACK = [("elephant", (0, 0)), ("blue", (0, 0)), ("yellow", (0, 0))]


def holding(*pieces, origin=FRONT):
    """The last piece is taken from backstage by its chest, and brought to the ring."""
    ring = Ring(lay_out(scene(*pieces, ("red", (-120, -60)))))
    ring.send(c.Grab(list(ring.world.bodies)[-1], (-120, -65, 12)))
    for x in (-110, -80, -50):
        point(ring, (x, -40, 0), origin)
    return ring


def point(ring, at, origin=FRONT):
    ring.send(c.Point(ray_to(at, origin)))
    ring.tick()
    return ring.snapshot().landing


def set_down(ring):
    """Where the piece ends. Nothing else may move."""
    name, before = ring.held, ring.world.poses()
    ring.send(c.Release())
    building.run(ring, building.wait_for_rest(ring))
    assert all(moved_mm(ring.kind(n), before[n], ring.world.pose(n)) < 0.1 for n in before if n != name)
    return ring.world.pose(name).at


@pytest.mark.parametrize("at", [(0, -20, 0), (0, -45, 0), (55, -30, 0), (-20, -110, 0)])
def test_pointing_at_bare_floor_in_front_of_an_elephant_puts_the_piece_there(at):
    ring = holding(*STACK)
    point(ring, (0, 0, 80))
    building.run(ring, range(40))
    assert point(ring, at).on is None
    assert set_down(ring) == pytest.approx(at, abs=5.1)  # it was held by its front face, 5 mm before its middle


def test_at_the_elephants_very_feet_it_stands_just_in_front():
    ring = holding(*STACK)
    point(ring, (0, -7, 0))
    assert set_down(ring) == pytest.approx((0, -6 - 5, 0), abs=0.5)


@pytest.mark.parametrize("origin", [FRONT, eye(35, 30), eye(12, 90), eye(20, 180), eye(89)])
def test_wherever_bare_floor_is_pointed_at_the_ghost_is_on_the_floor_under_the_pointer(origin):
    ring = holding(*STACK, origin=origin)
    near = np.array([origin[0], origin[1]]) / np.hypot(*origin[:2])
    spots = [(x, y, 0) for x in range(-75, 76, 15) for y in range(-52, 53, 13) if np.hypot(x / 80, y / 55) < 1]
    stack = np.vstack([p.pose.points(p.kind.shape.corners)[:, :2] for p in list(ring.layout().pieces.values())[:3]])
    side = np.array([near[1], -near[0]])
    for at in spots:
        if np.dot(at[:2], near) > (stack @ near).max() or abs(np.dot(at[:2], side)) > abs(stack @ side).max() + 16:
            landing = point(ring, at, origin)
            assert landing.on is None, at
            assert pixels_between(ray_to(at, origin), landing.pose.point((0, 0, 6))) < 50, at  # it is 72 pixels wide


def test_the_floor_behind_the_line_can_be_reached_without_depth():
    ring = holding(*STACK)
    assert point(ring, (55, 20, 12)).pose.at == pytest.approx((55, 25, 0), abs=0.1)


@pytest.mark.parametrize("height", [0, 6, 12])
@pytest.mark.parametrize("row", [0, -35])
def test_pointing_beside_a_piece_joins_its_row_so_that_a_beam_can_span_the_two(row, height):
    ring = holding(("blue", (0, row)))
    assert point(ring, (45, row - 5, height)).pose.at == pytest.approx((45, row, 0), abs=0.01)


def test_pointing_just_above_a_stack_or_at_the_sky_over_it_means_its_top():
    ring = holding(*STACK)
    for height in (84, 150):
        landing = point(ring, (3, -5, height))
        assert (landing.on, landing.pose.at) == ("c", pytest.approx((3, 0, 80), abs=0.05))


def test_a_beam_that_runs_away_from_the_eye_is_stood_on_where_it_is_pointed_at():
    ring = holding(("beam", (0, 0), (0, 0, 90)))
    landing = point(ring, (0, 22, 5))
    assert (landing.on, landing.pose.at) == ("a", pytest.approx((0, 22, 5), abs=0.05))


def test_from_on_top_of_a_bridge_it_goes_round_and_under():
    ring = holding((block(10, 40), (-28, 0)), (block(10, 40), (28, 0)), ("beam", (0, 0)))
    point(ring, (0, -5, 50))
    building.run(ring, range(60))
    assert point(ring, (0, -5, 10)).on is None
    assert set_down(ring) == pytest.approx((0, 0, 0), abs=0.2)
