"""Sliding, rolling and rocking in the simulation, against mechanics."""

import math

import numpy as np
import pytest

from support.building import scene, tilt
from support.structures import layout, roller
from tada.models.geometry.pose import matrix
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER, scene_files
from tada.sim import load_scene, parse_scene
from tada.sim.physics import constants as k
from tada.sim.physics.initial_poses import lay_out, world_of
from tada.sim.physics.rest_monitor import RestMonitor
from tada.sim.ring.ring import Ring

G = 9810
SLIDE_MM = G * (math.sin(math.radians(30)) - 0.5 * math.cos(math.radians(30))) / 2  # in a second, down 30°


def height_worth_mm(world, name):
    """A piece's whole energy, as a height."""
    kind, pose, (velocity, spin) = world.bodies[name].kind, world.pose(name), world.velocity(name)
    spin = np.array(spin) @ matrix(pose.turn)
    motion = np.dot(velocity, velocity) + spin @ kind.inertia_g_mm2 @ spin / kind.mass_g
    return pose.point(kind.centre_of_mass_mm)[2] + motion / (2 * G)


@pytest.mark.parametrize("towards", [0, 20, 45, 90, 200])
def test_pieces_slide_as_far_as_coulomb_says_in_every_direction(towards):
    pieces = (BUILT_IN["beam"], (0, 0, 0)), (BUILT_IN["blue"], (0, 60, 5), (90, 0, 0))
    with world_of(layout(*pieces, tilt_deg=tilt(30, towards))) as world:
        for _ in range(k.TICKS_PER_S):
            world.tick()
        distances = [math.dist(world.pose(name).at, piece[1]) for name, piece in zip("ab", pieces, strict=True)]
    assert distances == pytest.approx([SLIDE_MM] * 2, rel=0.05)


@pytest.mark.parametrize(
    ("facets", "turn"), [(64, [80, 3, 10]), (64, [60, 20, 0]), (32, [95, 40, 70]), (48, [45, 0, 0])]
)
def test_a_dropped_dowel_gains_no_energy_and_stops_inside_150_mm(facets, turn):
    text = f"format = 1\n[props.d]\nprofile_mm = [[9, 0], [9, 24]]\nfacets = {facets}\n"
    with world_of(
        lay_out(parse_scene(text + f'[[pieces]]\nkind = "d"\nat_mm = [0, 0, 21]\nturn_deg = {turn}'))
    ) as world:
        watch, heights = RestMonitor(world), []
        while not watch.at_rest and watch.ticks < 10 * k.TICKS_PER_S:
            world.tick()
            watch.observe(contacts=False)
            heights.append(height_worth_mm(world, "d1"))
        assert watch.at_rest
        assert math.hypot(*world.pose("d1").at[:2]) < 150
    gains = heights - np.minimum.accumulate(heights)
    assert gains.max() < 0.2  # a landing presses it in a little, and it is eased out again
    assert (heights[30:] - np.minimum.accumulate(heights[30:])).max() < 0.02


@pytest.mark.parametrize(("radius", "turn"), [(20, 60), (60, 20)])
def test_rocking_dies_away(radius, turn):
    with world_of(roller(120, radius / 3, radius, turn)) as world:
        watch = RestMonitor(world)
        while not watch.at_rest and watch.ticks < 10 * k.TICKS_PER_S:
            world.tick()
            watch.observe(contacts=False)
    assert watch.at_rest


def ticks_to_rest(pieces):
    with Ring(pieces) as ring:
        while not ring.at_rest and ring.ticks < 2 * k.TICKS_PER_S:
            ring.tick()
        return ring.ticks


def test_the_shipped_acts_that_stand_are_at_rest_in_a_live_ring_in_about_a_second():
    shipped = {path.stem: load_scene(path) for path in scene_files() if path.parent == FOLDER}
    layouts = {name: lay_out(each) for name, each in shipped.items() if each.expect.stable}
    assert [name for name, pieces in layouts.items() if ticks_to_rest(pieces) > 1.5 * k.TICKS_PER_S] == []


@pytest.mark.parametrize("tower", ["blue balloon blue balloon", "barrel balloon yellow beam red balloon"])
def test_a_mixed_tower_does_not_sway_on_the_live_rings_ordinary_steps(tower):
    random = np.random.default_rng(0)
    for _ in range(3):
        pieces = lay_out(scene(*[(kind, tuple(random.uniform(-0.2, 0.2, 2))) for kind in tower.split()]))
        with world_of(pieces, anchored=True) as world:
            watch = RestMonitor(world)
            for _ in range(round(1.5 * k.TICKS_PER_S)):
                world.tick()
                watch.observe(contacts=False)
        assert watch.at_rest
