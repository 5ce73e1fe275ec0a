"""Resting pieces are not stepped while others move, and that changes nothing that happens to them."""

from dataclasses import replace

from pytest import approx

from support.building import block
from support.structures import layout
from tada.models.geometry.pose import Pose
from tada.sim.physics import constants as k
from tada.sim.ring import building
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c
from tada.sim.state.layout import InitialMotion, Push

CUBE = block(10, 10, 10)
TOWER = layout((CUBE, (0, 0, 0)), (CUBE, (0, 0, 10)), (CUBE, (80, 0, 0)))


def with_a_piece_dragged_along_the_floor():
    ring = Ring(TOWER)
    for command in (c.Grab("c"), c.Lift(-90), c.Aim(80, 60)):
        ring.send(command)
    building.run(ring, range(40))
    return ring


def test_only_the_dragged_piece_is_stepped_and_the_sleepers_are_still_read():
    with with_a_piece_dragged_along_the_floor() as ring:
        before = ring.steps
        building.run(ring, range(10))
        assert ring.steps - before == 10 * k.STEPS_PER_TICK
        assert (ring.reading()["a"].carries, ring.reading()["a"].on_ground) == (("b",), True)
        floor = sum(contact.force[2] for contact in ring.contacts() if (contact.on, contact.by) == ("a", None))
        assert floor == approx(2 * CUBE.mass_g * k.GRAVITY_MM_S2, rel=0.02)


def test_a_sleeper_drops_when_its_support_is_taken_away():
    with with_a_piece_dragged_along_the_floor() as ring:
        ring.send(c.Take("a"))
        building.run(ring, range(10))
        assert ring.world.pose("b").at[2] == approx(0, abs=0.05)


def test_a_piece_that_lands_on_a_sleepers_overhang_tips_it():
    with with_a_piece_dragged_along_the_floor() as ring:
        ring.send(c.Bring("plank", block(60, 10, 2), Pose((0, 0, 20))))
        building.run(ring, range(40))
        assert ring.world.awake == ["c"]
        ring.send(c.Bring("load", CUBE, Pose((24, 0, 60))))
        building.run(ring, range(30))
        assert ring.world.pose("load").at[2] < 12


def test_a_knock_goes_through_a_row_of_sleepers_on_ice_and_keeps_its_momentum():
    long = block(40, 10, 10)
    row = layout((long, (-80, 0, 0)), (long, (0, 0, 0)), (long, (44, 0, 0)), (long, (88, 0, 0)), floor_friction=0)
    shove = Push("a", (5 * long.mass_g, 0, 0), 0.6, 0.02)
    with Ring(replace(row, motion=InitialMotion(pushes=(shove,)))) as ring:
        building.run(ring, range(35))
        assert ring.world.awake == []
        building.run(ring, range(10))
        speeds = [ring.world.velocity(name)[0][0] for name in "abcd"]
    assert sum(speeds) == approx(5 * k.GRAVITY_MM_S2 * 0.02, rel=0.02)
    assert min(speeds) > 0
