import math
import pickle

import pytest

from support.building import block, scene
from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Pose, Y, Z, from_degrees, rotate
from tada.models.geometry.ray import Ray
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER
from tada.sim import load_scene
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.placing import bottom_mm
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.ring import building
from tada.sim.ring.posture import angle_deg
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c
from tada.sim.state.layout import Layout

TOWER = [("blue", (0, 0))] * 4  # a, b, c and d; the next piece is e


def ring_of(*pieces, **settings):
    ring = Ring(lay_out(scene(*pieces, **settings)))
    rest(ring)
    return ring


def rest(ring):
    building.run(ring, building.wait_for_rest(ring))


def wait(ring, seconds):
    """The poses after each tick."""
    poses = []
    for _ in range(round(seconds * 60)):
        ring.tick()
        poses.append(ring.world.poses())
    return poses


def do(ring, *commands, seconds=1.0):
    for command in commands:
        ring.send(command)
    return wait(ring, seconds)


def disturbance(ring, before, names):
    return max(moved_mm(ring.kind(name), before[name], ring.world.pose(name)) for name in names)


def bottom(ring, name):
    return bottom_mm(ring.kind(name), ring.world.pose(name))


def test_a_grabbed_piece_rises_straight_up_and_hovers():
    ring = ring_of(("horse", (20, -30)))
    for poses in do(ring, c.Grab("a")):
        assert poses["a"].at[:2] == pytest.approx((20, -30), abs=0.05)
    assert bottom(ring, "a") == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize("kind", ["red", "beam", "elephant"])
def test_crossing_the_ring_at_full_speed_topples_nothing(kind):
    ring = ring_of(*TOWER, (kind, (-120, 0)))
    before = ring.world.poses()
    do(ring, c.Grab("e"), c.Aim(120, 0), seconds=1.5)
    assert ring.hand.centre[0] == pytest.approx(120, abs=0.1)
    assert bottom(ring, "e") == pytest.approx(3, abs=0.1)
    assert disturbance(ring, before, "abcd") < 0.05


def test_it_rides_just_above_a_tower_and_the_wheel_changes_that():
    ring = ring_of(*TOWER, ("red", (-60, 0)))
    do(ring, c.Grab("e"), c.Aim(0, 0))
    assert bottom(ring, "e") == pytest.approx(96 + 3, abs=0.1)
    do(ring, c.Lift(20))
    assert bottom(ring, "e") == pytest.approx(96 + 23, abs=0.1)


def test_the_ghost_shows_where_it_will_touch():
    ring = ring_of(("horse", (0, 0)), ("red", (-70, 0)))
    do(ring, c.Grab("b"), c.Aim(-3, 0, 24), seconds=0.05)
    ghost = ring.snapshot().landing
    assert (ghost.on, ghost.pose.at) == ("a", pytest.approx((-3, 0, 24), abs=0.02))
    ring.send(c.Release())
    rest(ring)
    assert moved_mm(ring.kind("b"), ghost.pose, ring.world.pose("b")) < 0.15


def test_letting_go_from_high_up_sets_it_down_gently():
    ring = ring_of(*TOWER, ("red", (-60, 0)))
    before = ring.world.poses()
    do(ring, c.Grab("e"), c.Aim(0, 0), c.Lift(80))
    heights = [poses["e"].at[2] for poses in do(ring, c.Release(), seconds=1.5)]
    touch = next(tick for tick, height in enumerate(heights) if height < 96.05)
    assert (heights[touch - 1] - heights[touch]) * 60 < 30  # mm/s: as if dropped from 0.05 mm
    assert disturbance(ring, before, "abcd") < 0.1
    assert ring.reading()["d"].carries == ("e",)


def test_a_release_in_mid_flight_never_throws():
    ring = ring_of(("red", (-150, 0)))
    do(ring, c.Grab("a"), c.Aim(100, 0), seconds=0.25)
    assert ring.world.velocity("a")[0][0] > 400
    path = do(ring, c.Release(), seconds=2)
    assert max(poses["a"].at[0] for poses in path) < 100.2
    assert path[-1]["a"].at == pytest.approx((100, 0, 0), abs=0.2)


def test_pressing_down_on_a_tower_does_not_shake_it():
    ring = ring_of(*TOWER, ("elephant", (-70, 0)))
    before = ring.world.poses()
    do(ring, c.Grab("e"), c.Aim(0, 0))
    do(ring, c.Lift(-60))
    assert bottom(ring, "e") == pytest.approx(96, abs=0.3)
    assert disturbance(ring, before, "abcd") < 0.2


def test_held_low_it_knocks_a_tower_over_but_launches_nothing():
    ring = ring_of(*TOWER, ("elephant", (0, -40)))
    path = do(ring, c.Grab("e"), c.Lift(-60), c.Aim(0, 60), seconds=2.5)
    assert ring.world.pose("d").at[2] < 40
    assert max(poses["d"].point(BUILT_IN["blue"].centre_of_mass_mm)[2] for poses in path) < 72 + 12 + 3


def test_it_cannot_tunnel_through_a_thin_heavy_wall():
    ring = ring_of((block(2, 20, 200, density_g_cm3=25, friction=3), (0, 0)), (block(4, 4, 4), (-30, 0)))
    do(ring, c.Grab("b"), c.Lift(-90), c.Aim(200, 0), seconds=2)
    assert ring.world.pose("b").at[0] == pytest.approx(-3, abs=0.2)


def test_lifting_the_bottom_of_a_tower_tosses_nothing():
    ring = ring_of(*TOWER)
    path = do(ring, c.Grab("a"), seconds=1)
    assert max(poses["d"].at[2] for poses in path) < 72 + 4


@pytest.mark.parametrize("kind", ["blue", "balloon", "horse"])
@pytest.mark.parametrize("turn", [(90, 0, 37), (-90, 0, 200)])
def test_a_lying_piece_comes_upright_and_square_to_the_act(kind, turn):
    ring = ring_of((kind, (0, 0), turn))
    do(ring, c.Grab("a"))
    now = ring.world.pose("a").turn
    assert (rotate(now, Z)[2], abs(rotate(now, Y)[1])) == pytest.approx((1, 1), abs=1e-3)


@pytest.mark.parametrize(("kind", "turn"), [("beam", (0, 0, 30)), ("barrel", (0, 90, 0)), ("blue", (0, 180, 45))])
def test_beams_barrels_and_handstands_stay_as_they_were(kind, turn):
    ring = ring_of((kind, (0, 0), turn))
    do(ring, c.Grab("a"))
    assert angle_deg(ring.world.pose("a").turn, from_degrees(turn)) < 0.5


@pytest.mark.parametrize(("kind", "degrees"), [("red", 180), ("beam", 90), ("horse", 180)])
def test_flipping_over_a_tower_makes_room_first(kind, degrees):
    ring = ring_of(*TOWER, (kind, (-70, 0)))
    before = ring.world.poses()
    do(ring, c.Grab("e"), c.Aim(0, 0))
    do(ring, c.Turn(Y, degrees), seconds=1.2)
    assert angle_deg(ring.world.pose("e").turn, from_degrees((0, degrees, 0))) < 0.5
    assert disturbance(ring, before, "abcd") < 0.05


def test_aimed_low_it_nestles_beside_a_neighbour_and_aimed_high_it_climbs():
    ring = ring_of(("blue", (0, 0)), ("blue", (70, 0)))
    do(ring, c.Grab("b"), c.Aim(21.5, 0, 12))
    assert (ring.hand.centre[0], bottom(ring, "b")) == pytest.approx((24.25, 3), abs=0.2)
    do(ring, c.Aim(21.5, 0, 24))
    assert (ring.hand.centre[0], bottom(ring, "b")) == pytest.approx((21.5, 27), abs=0.2)


def test_it_slides_under_an_overhang_and_backs_out_to_get_on_top():
    ring = ring_of((block(16, 40), (0, 0)), ("beam", (0, 0)), ("balloon", (90, 0)))
    before = ring.world.poses()
    do(ring, c.Grab("c"), c.Aim(24, 0, 9))
    assert (ring.hand.centre[0], bottom(ring, "c")) == pytest.approx((24, 3), abs=0.2)
    do(ring, c.Aim(24, 0, 45), seconds=1.5)
    assert (*ring.hand.centre[:2], bottom(ring, "c")) == pytest.approx((24, 0, 48), abs=0.2)
    assert disturbance(ring, before, "ab") < 0.05


def test_the_next_piece_can_be_picked_up_while_the_last_is_set_down():
    ring = ring_of(("blue", (0, 0)), ("yellow", (-60, 0)), ("red", (60, 0)))
    do(ring, c.Grab("b"), c.Aim(0, 0, 24), c.Release(), seconds=0.3)
    do(ring, c.Grab("c"), c.Aim(0, 0, 48), c.Release())
    rest(ring)
    assert [piece.carries for piece in ring.reading().values()] == [("b",), ("c",), ()]


def test_the_held_piece_is_not_judged():
    ring = ring_of(("blue", (0, 0)), ("red", (0, 0)))
    do(ring, c.Grab("b"))
    assert {name: piece.carries for name, piece in ring.reading().items()} == {"a": ()}


def test_a_piece_that_slides_off_the_table_is_reported_and_gone():
    ring = ring_of(("beam", (0, 0)))
    do(ring, c.Tilt((0, 25.6)))
    assert ring.at_rest
    do(ring, c.Tilt((0, 27.6)), seconds=4)
    snapshot = ring.snapshot()
    assert (snapshot.fell_off, snapshot.poses) == (("a",), {})


@pytest.mark.parametrize("drop", [2, 50])
def test_an_impact_has_the_speed_of_the_fall(drop):
    ring = Ring()
    do(ring, c.Bring("a", BUILT_IN["beam"], Pose((0, 0, drop))))
    speed = max(impact.speed_mm_s for impact in ring.snapshot().impacts)
    assert speed == pytest.approx(math.sqrt(2 * 9810 * drop), abs=9810 / 60)


def test_a_ring_at_rest_is_not_stepped():
    ring = ring_of(*TOWER)
    steps = ring.steps
    wait(ring, 1)
    assert ring.steps == steps


def test_commands_and_snapshots_are_plain_data():
    ring = Ring()
    for command in pickle.loads(pickle.dumps([c.Bring("a", BUILT_IN["red"], Pose((0, 0, -5))), c.Grab("a")])):
        ring.send(command)
    wait(ring, 0.5)
    assert pickle.loads(pickle.dumps(ring.snapshot())).landing.pose.at == pytest.approx((0, 0, 0), abs=0.01)


@pytest.mark.parametrize("name", ["grand-finale", "pyramid", "upside-down", "on-its-edge", "beam-on-horses"])
def test_the_hand_can_build_the_scenes(name):
    goal = lay_out(load_scene(FOLDER / f"{name}.toml"))
    with Ring(Layout({})) as ring:
        for piece, placed in goal.pieces.items():
            ring.send(c.Bring(piece, placed.kind, Pose((-130, -80, 0))))
            building.run(ring, building.carry(ring, piece, placed.pose))
        rest(ring)
        assert disturbance(ring, {piece: placed.pose for piece, placed in goal.pieces.items()}, goal.pieces) < 0.3


def test_taking_a_snapshot_changes_nothing():
    ring = ring_of(("blue", (0, 0)))
    do(ring, c.Grab("a"), c.Aim(30, 0), c.Release())
    first = ring.snapshot()
    assert first.set_down == ("a",) and first.impacts
    assert ring.snapshot() == first
    assert ring.snapshot(since=first.tick).impacts == ()


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 1e300])
@pytest.mark.parametrize(
    "command",
    [
        lambda x: c.Orient((0, 0, x, 1)),
        lambda x: c.Aim(0, x),
        lambda x: c.Lift(x),
        lambda x: c.Turn(Z, x),
        lambda x: c.Grab("a", (0, 0, x)),
        lambda x: c.Point(Ray((x, 0, 0), Y)),
        lambda x: c.Tilt((x, 0)),
        lambda x: c.Bring("a", BUILT_IN["red"], Pose((x, 0, 0))),
    ],
)
def test_a_number_that_the_physics_cannot_use_is_refused(command, bad):
    with pytest.raises(BadInput, match="expected a number"):
        command(bad)


def test_a_turn_or_a_direction_of_no_length_is_refused():
    for command in (lambda: c.Orient((0, 0, 0, 0)), lambda: c.Turn((0, 0, 0), 5), lambda: c.Point(Ray(Z, (0, 0, 0)))):
        with pytest.raises(BadInput, match="length of 1"):
            command()
