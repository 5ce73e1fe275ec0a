"""Rolling and rocking in the simulation, against mechanics."""

import math
from dataclasses import replace

import numpy as np
import pytest

from support.building import block, prism, scene
from support.stepping import furthest_mm, poses_by_tick, stepped
from support.structures import layout, roller
from tada.models.geometry.pose import matrix, to_degrees
from tada.scenes import FOLDER, scene_files
from tada.sim import load_scene, parse_scene
from tada.sim.physics import constants as k
from tada.sim.physics.initial_poses import lay_out, world_of
from tada.sim.physics.rest_monitor import RestMonitor
from tada.sim.ring.ring import Ring
from tada.sim.state.layout import InitialMotion

G = 9810


def height_worth_mm(world, name):
    """A piece's whole energy, as a height."""
    kind, pose, (velocity, spin) = world.bodies[name].kind, world.pose(name), world.velocity(name)
    spin = np.array(spin) @ matrix(pose.turn)
    motion = np.dot(velocity, velocity) + spin @ kind.inertia_g_mm2 @ spin / kind.mass_g
    return pose.point(kind.centre_of_mass_mm)[2] + motion / (2 * G)


def on_its_edge(width, height, degrees):
    """A block that is tipped towards +x."""
    return layout((block(width, height, 40), (0, 0, width / 2 * math.sin(math.radians(degrees))), (0, degrees, 0)))


@pytest.mark.parametrize(("width", "height"), [(10, 100), (5, 72), (10, 40), (20, 100)])
@pytest.mark.parametrize("share", [0.4, 0.6, 0.8])
def test_a_block_that_rocks_on_its_edges_swings_back_to_housners_angle(width, height, share):
    """Angular momentum about the new edge is kept, so the spin is cut to 1 - 1.5 sin² of the block's slenderness."""
    slenderness = math.atan(width / height)
    kept = (1 - 1.5 * math.sin(slenderness) ** 2) ** 2
    energy = kept * (math.cos(slenderness * (1 - share)) - math.cos(slenderness))
    back = slenderness - math.acos(math.cos(slenderness) + energy)
    start = on_its_edge(width, height, math.degrees(share * slenderness))
    leans = [to_degrees(poses["a"].turn)[1] for poses in poses_by_tick(start, 0.6)]
    assert -min(leans) == pytest.approx(math.degrees(back), rel=0.1)


@pytest.mark.parametrize(("energy", "falls"), [(0.85, False), (1.15, True)])
def test_a_kicked_beam_goes_over_if_it_has_the_energy(energy, falls):
    reach = math.hypot(2.5, 36)
    spin = math.sqrt(energy * G * (reach - 36) / (2 / 3 * reach**2))
    kicked = replace(on_its_edge(5, 72, 0), motion=InitialMotion({"a": ((36 * spin, 0, 2.5 * spin), (0, spin, 0))}))
    assert (furthest_mm(kicked, 1) > 20) == falls


@pytest.mark.parametrize("factor", [0, 1, 3])
def test_rolling_resistance_slows_a_roller_by_its_arm_over_its_radius(factor):
    """A solid roller loses speed at 2/3 g c / R, and the arm c is 1.5% of R. Its facets take a little more."""
    drum = roller(240, 0)
    rolling = InitialMotion({"a": ((200, 0, 0), (0, 10, 0))})
    drum = replace(drum, motion=rolling, surroundings=replace(drum.surroundings, rolling_resistance=factor))
    expected = 200 * 0.5 - factor * 2 / 3 * G * 0.015 * 0.5**2 / 2
    assert stepped(drum, 0.5)["a"].at[0] == pytest.approx(expected, abs=5)


def test_a_yoke_that_swings_on_a_knife_edge_comes_to_rest():
    knife = prism([(-10, 0), (10, 0), (0, 60)], 40)
    yoke = prism([(-30, -40), (-22, -40), (-22, 0), (22, 0), (22, -40), (30, -40), (30, 4), (-30, 4)])
    *_, before, _, _, after = poses_by_tick(layout((knife, (0, 0, 0)), (yoke, (0, 0, 60), (0, 8, 0)), fixed="a"), 6)
    assert [to_degrees(poses["b"].turn)[1] for poses in (before, after)] == pytest.approx([0, 0], abs=0.2)


@pytest.mark.parametrize(
    ("facets", "turn"), [(64, [80, 3, 10]), (64, [60, 20, 0]), (32, [95, 40, 70]), (48, [45, 0, 0])]
)
def test_a_dropped_dowel_gains_no_energy_and_stops_inside_150_mm(facets, turn):
    text = f"format = 1\n[props.d]\nprofile_mm = [[9, 0], [9, 24]]\nfacets = {facets}\n"
    with world_of(
        lay_out(parse_scene(text + f'[[pieces]]\nkind = "d"\nat_mm = [0, 0, 21]\nturn_deg = {turn}'))
    ) as world:
        monitor, heights = RestMonitor(world), []
        while not monitor.at_rest and monitor.ticks < 10 * k.TICKS_PER_S:
            world.tick()
            monitor.observe(contacts=False)
            heights.append(height_worth_mm(world, "d1"))
        assert monitor.at_rest
        assert math.hypot(*world.pose("d1").at[:2]) < 150
    gains = heights - np.minimum.accumulate(heights)
    assert gains.max() < 0.2  # a landing presses it in a little, and it is eased out again
    assert (heights[30:] - np.minimum.accumulate(heights[30:])).max() < 0.02


@pytest.mark.parametrize(("radius", "turn"), [(20, 60), (60, 20)])
def test_rocking_dies_away(radius, turn):
    with world_of(roller(120, radius / 3, radius, turn)) as world:
        monitor = RestMonitor(world)
        while not monitor.at_rest and monitor.ticks < 10 * k.TICKS_PER_S:
            world.tick()
            monitor.observe(contacts=False)
    assert monitor.at_rest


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
        with world_of(pieces) as world:
            monitor = RestMonitor(world)
            for _ in range(round(1.5 * k.TICKS_PER_S)):
                world.tick()
                monitor.observe(contacts=False)
        assert monitor.at_rest
