"""The simulation against closed-form mechanics and an independent statics oracle."""

import math
import subprocess
import sys

import numpy as np
import pytest
import shapely

from support.building import block, block_scene, scene, simulation_only, sloppy_tower, tilt
from support.statics import Block, balances, near_tipping
from tada.models.geometry.pose import Pose
from tada.models.geometry.shape import extruded
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER
from tada.sim import judge, stands
from tada.sim.physics.world import World

G = 9810


@pytest.mark.parametrize("towards", [0, 45, 90, 200])
@pytest.mark.parametrize("friction", [0.125, 0.5, 1.2])
def test_sliding_begins_within_a_tenth_of_a_degree_of_theory(friction, towards):
    angle = math.degrees(math.atan(math.sqrt(friction * 0.5)))  # the geometric mean with the floor's 0.5
    slab = (block(30, 4, 30, friction=friction), (0, 0))
    assert stands(scene(slab, tilt_deg=tilt(angle - 0.1, towards)))
    assert not stands(scene(slab, tilt_deg=tilt(angle + 0.1, towards)))


def test_friction_between_pieces_is_their_geometric_mean():
    pieces = (block(80, 4, 60, friction=2), (0, 0)), (block(20, 4, friction=0.02), (0, 0))
    angle = math.degrees(math.atan(0.2))
    assert stands(scene(*pieces, tilt_deg=(0, angle - 0.1)))
    assert not stands(scene(*pieces, tilt_deg=(0, angle + 0.1)))


@pytest.mark.parametrize(("width", "height"), [(10, 28), (8, 60), (20, 50)])
def test_tipping_begins_within_a_tenth_of_a_degree_of_theory(width, height):
    angle = math.degrees(math.atan(width / height))
    assert stands(scene((block(width, height), (0, 0)), tilt_deg=(0, angle - 0.1)))
    assert not stands(scene((block(width, height), (0, 0)), tilt_deg=(0, angle + 0.1)))


@pytest.mark.parametrize("kind", ["blue", "horse", "elephant"])
def test_a_meeple_tips_over_its_flat_side_when_its_centre_of_mass_passes_the_edge(kind):
    angle = math.degrees(math.atan(BUILT_IN[kind].shape.size[1] / 2 / BUILT_IN[kind].centre_of_mass_mm[2]))
    assert stands(scene((kind, (0, 0)), tilt_deg=(angle - 0.1, 0)))
    assert not stands(scene((kind, (0, 0)), tilt_deg=(angle + 0.1, 0)))


def test_a_long_thin_wall_stands_on_its_edge():
    assert judge(scene((block(2, 20, 200), (0, 0)))).stable


def test_free_fall_and_spin_follow_newton_and_euler():
    horse = BUILT_IN["horse"]  # its principal axes are askew
    torque = np.array([300.0, -500.0, 200.0])
    with World() as world:
        world.add("horse", horse, Pose((0, 0, 200)))
        world.tick(lambda: world.push("horse", (0, 0, 0), tuple(torque)))
        velocity, spin = world.velocity("horse")
    assert velocity == pytest.approx((0, 0, -G / 60))
    assert spin == pytest.approx(np.linalg.solve(horse.inertia_g_mm2, torque) / 60, rel=1e-3)


@pytest.mark.parametrize(("share", "stable"), [(0.97, True), (1.02, False)])
@pytest.mark.parametrize(("length", "height"), [(40, 8), (60, 4)])
def test_harmonic_overhang(length, height, share, stable):
    steps = np.cumsum([0, *(share * length / (2 * n) for n in (4, 3, 2, 1))])
    overhang = scene(*[(block(length, height), (x, 0)) for x in steps])
    assert stands(overhang) == stable
    with simulation_only():
        assert stands(overhang) == stable


def test_a_sloppy_tower_of_ten_stands_for_30_s_and_measures_240_mm():
    verdict = judge(sloppy_tower(np.random.default_rng(0), 10), hold_s=30)
    assert verdict.stable
    assert verdict.height_mm == pytest.approx(240, abs=0.3)
    assert verdict.drift_mm < 0.1


def test_a_sloppy_tower_of_fourteen_neither_sinks_nor_sways():
    verdict = judge(sloppy_tower(np.random.default_rng(14), 14, error_mm=0.4), hold_s=2)
    assert verdict.stable
    assert verdict.height_mm == pytest.approx(336, abs=0.2)
    assert verdict.drift_mm < 0.1


def test_a_thin_piece_dropped_from_high_up_goes_through_nothing():
    with World() as world:
        world.add("sheet", block(40, 0.5, 40), Pose((0, 0, 0)))
        world.add("chip", block(6, 0.5, 6), Pose((0, 0, 300)))
        for _ in range(30):
            world.tick()
            height = world.pose("chip").point((0, 0, 0.25))[2]
            assert height > 0.5
        assert height == pytest.approx(0.75, abs=0.05)


@pytest.mark.parametrize("times", [100, 300])
def test_a_small_piece_holds_up_many_times_its_weight(times):
    verdict = judge(scene((block(3, 3, 3), (0, 0)), (block(20, 5, density_g_cm3=0.65 * 27 * times / 2000), (0, 0))))
    assert verdict.stable
    assert verdict.height_mm == pytest.approx(8, abs=0.1)


@pytest.mark.parametrize("way", [1, -1])
def test_a_convex_outline_has_the_mass_of_its_mesh(way):
    shape = extruded(shapely.Polygon([(3, 1), (20, 4), (26, 15), (9, 22), (-2, 9)][::way]), 7)
    assert shape.mesh.is_volume
    assert (shape.volume, *shape.centroid) == pytest.approx((shape.mesh.volume, *shape.mesh.center_mass))
    assert shape.inertia == pytest.approx(shape.mesh.moment_inertia, abs=1e-6)


def test_the_oracle_knows_a_two_block_overhang():
    assert balances([Block(0, 0, 20, 5), Block(9.9, 5, 20, 5)])
    assert not balances([Block(0, 0, 20, 5), Block(10.1, 5, 20, 5)])
    assert not balances([Block(0, 0, 20, 5), Block(9.9, 5, 20, 5)], inset=0.3)


def test_near_tipping_verdicts_agree_with_statics():
    random = np.random.default_rng(2026)
    cases = [(near_tipping(random, sound), sound) for sound in (True, False) * 20]
    assert all(stands(block_scene(blocks)) == sound for blocks, sound in cases)
    with simulation_only():
        assert all(stands(block_scene(blocks)) == sound for blocks, sound in cases[:12])


def test_the_same_scene_gives_the_same_bits_whatever_ran_before():
    collapse = FOLDER / "seesaw-falls.toml"
    first = judge(collapse)
    judge(FOLDER / "grand-finale.toml")
    assert judge(collapse) == first
    program = "import sys; from tada.sim import judge; print(judge(sys.argv[1]))"
    fresh = subprocess.run([sys.executable, "-c", program, collapse], capture_output=True, text=True, check=True)
    assert (fresh.stdout, fresh.stderr) == (f"{first}\n", "")


def test_what_never_rests_is_judged_as_it_lies():
    verdict = judge(scene((block(20, 4, friction=0), (0, 0)), tilt_deg=(0, 0.02)))
    assert not verdict.settled
    assert not verdict.stable
    assert verdict.pieces["a"].on_ground
    assert verdict.pieces["a"].moved_mm == pytest.approx(G * math.sin(math.radians(0.02)) * 10**2 / 2, rel=0.02)


@pytest.mark.parametrize(("drop", "stable"), [(2.5, True), (3.5, False)])
def test_pieces_may_seat_themselves_by_3_mm(drop, stable):
    verdict = judge(scene((block(20, 10), (0, 0, drop))))
    assert (verdict.settled, verdict.stable) == (True, stable)
    assert verdict.pieces["a"].moved_mm == pytest.approx(drop, abs=0.2)
