import math

import pytest

from support import stackers
from support.building import scene
from support.pointing import pixels_between, ray_to
from tada.models.geometry.pose import Y, Z, rotate
from tada.sim.circus.box.box import STANDARD
from tada.sim.physics.initial_poses import lay_out
from tada.sim.ring import building
from tada.sim.ring.constants import PINCH_MM
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c

TOWER = [("blue", (0, 0))] * 3


def ring_of(*pieces, style="free"):
    return Ring(lay_out(scene(*pieces)), style)


def do(ring, *commands, seconds=0.8):
    for command in commands:
        ring.send(command)
    building.run(ring, range(round(seconds * 60)))


@pytest.mark.parametrize(("style", "stands"), [("gentle", True), ("free", False)])
def test_a_horse_swept_through_a_tower_knocks_it_over_only_in_the_free_hand(style, stands):
    ring = ring_of(*TOWER, ("horse", (-100, 0)), style=style)
    do(ring, c.Grab("d", (-98, -5, 18)), c.Point(ray_to((-98, -5, 40))), seconds=0.3)
    do(ring, c.Point(ray_to((100, -5, 40))), seconds=1.2)
    assert (ring.world.pose("c").at[2] > 47) == stands


def test_the_place_that_was_taken_stays_under_the_pointer_and_is_not_centred():
    ring = ring_of(*TOWER, ("red", (-100, -80)))
    do(ring, c.Grab("d", (-97, -85, 20)))
    for target in ((-60, -50, 20), (-60, -5, 100), (5, -5, 93)):
        do(ring, c.Point(ray_to(target)))
        assert pixels_between(ray_to(target), ring.world.pose("d").point((3, -5, 20))) < 3
    assert ring.snapshot().landing.pose.at == pytest.approx((2, 0, 72), abs=0.3)


@pytest.mark.parametrize("along", [0, 4, 10, 30])
def test_a_beam_hangs_until_its_weight_is_within_the_pinch(along):
    ring = ring_of(("beam", (0, 0)))
    do(ring, c.Grab("a", (along, -5, 2.5)), c.Point(ray_to((along, -5, 90))), seconds=1.5)
    droop = math.degrees(math.acos(rotate(ring.world.pose("a").turn, Z)[2]))
    assert droop == pytest.approx(math.degrees(math.acos(min(1, PINCH_MM / (along or 1)))), abs=1.5)


def test_a_piece_that_is_held_by_its_head_can_still_be_flipped():
    ring = ring_of(("red", (0, 0)))
    do(ring, c.Grab("a", (0, -5, 20)), c.Point(ray_to((0, -5, 60))), c.Turn(Y, 180), seconds=1.5)
    assert rotate(ring.world.pose("a").turn, Z)[2] == pytest.approx(-1, abs=0.001)


def test_letting_go_early_drops_it_as_gravity_says():
    ring = ring_of(("red", (0, 0)))
    do(ring, c.Grab("a", (0, -5, 12)), c.Point(ray_to((0, -5, 62))))
    ring.send(c.Release())
    speed = max(-ring.world.velocity("a")[0][2] for _ in range(30) if not ring.tick())
    assert speed == pytest.approx(math.sqrt(2 * 9810 * 50), abs=9810 / 60 + 30)


@pytest.mark.parametrize("flipped", [False, True])
def test_setting_down_from_high_up_lands_softly_on_the_ghost(flipped):
    ring = ring_of(*TOWER, ("red", (-100, 0)))
    do(ring, c.Grab("d"), c.Aim(-100, 0, 180), seconds=0.5)
    do(ring, c.Aim(0, 0, 180), seconds=1)
    ring.send(c.Turn(Y, 180 * flipped))
    do(ring, c.SetDown(), seconds=2.5)
    assert ring.world.pose("d").at == pytest.approx((0, 0, 72 + 24 * flipped), abs=0.5)
    assert max(impact.speed_mm_s for impact in ring.snapshot().impacts) < math.sqrt(2 * 9810 * 0.5)  # a half-mm drop


def test_letting_go_at_full_speed_does_not_throw_it():
    ring = ring_of(("red", (-150, 0)))
    do(ring, c.Grab("a"), c.Aim(200, 0, 14), seconds=0.25)
    x, speed = ring.world.pose("a").at[0], ring.world.velocity("a")[0][0]
    do(ring, c.Release(), seconds=1.5)
    assert speed > 600
    assert ring.world.pose("a").at[0] - x == pytest.approx(speed**2 / (2 * 1.6 * 9810), abs=3)  # it brakes at 1.6 g


def test_it_steps_over_the_pieces_that_wait_backstage():
    ring = ring_of(("elephant", (0, -90)), ("red", (0, -115)))
    do(ring, c.Grab("b", (0, -120, 12)), c.Point(ray_to((0, -5, 12))), seconds=1.2)
    assert ring.world.pose("a").at == pytest.approx((0, -90, 0), abs=0.05)
    assert ring.world.pose("b").at == pytest.approx((0, 0, 0), abs=0.7)


@pytest.mark.parametrize("card", ["three-high", "topsy-turvy", "one-foot"])
def test_care_builds_a_card_and_haste_costs_it_only_with_the_free_hand(card):
    def scores(style, manner):
        return stackers.performs(STANDARD, card, style, manner)[0]

    assert scores("free", stackers.CAREFUL)
    assert not scores("free", stackers.HASTY)
    assert scores("gentle", stackers.HASTY)


def test_there_is_no_luck_in_it():
    act = lay_out(scene(*TOWER))
    first, second = (stackers.build(act, "free", stackers.HASTY)[0] for _ in range(2))
    assert first == second
