"""A live ring holds what the judge calls sound, and is no glue."""

import pytest

from support.building import holds_live, scene
from support.structures import arch
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.settle import stands
from tada.sim.ring import building
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c


def tower(over_mm):
    """Ten acrobats stand on one, with their weight `over_mm` behind its middle. Its back edge is at 5 mm."""
    return lay_out(scene(("blue", (0, 0)), *[("blue", (0, over_mm))] * 10))


def test_a_tall_tower_stands_a_tenth_of_a_millimetre_from_tipping_and_falls_beyond():
    assert holds_live(tower(4.9), 1)
    assert not holds_live(tower(5.1), 1)


def test_its_reading_tells_who_carries_whom():
    ring = Ring(tower(4.9))
    building.run(ring, building.wait_for_rest(ring))
    assert [piece.carries for piece in ring.reading().values()] == [*((name,) for name in "bcdefghijk"), ()]
    assert ring.reading()["a"].on_ground


@pytest.mark.parametrize(
    "commands",
    [
        [c.Take("a")],
        [c.Tilt((-1, 0))],
        [c.Grab("a"), c.Aim(0, -60)],
        [c.Bring("meeple", BUILT_IN["elephant"], Pose((0, 9, 280)))],
    ],
)
def test_it_falls_when_it_should(commands):
    ring = Ring(tower(4.9))
    for command in commands:
        ring.send(command)
    assert any(ring.tick() or ring.world.pose("k").at[2] < 225 for _ in range(90))


@pytest.mark.parametrize(("stones", "thickness"), [(9, 0.104), (15, 0.12), (15, 0.2), (30, 0.11), (81, 0.15)])
def test_an_arch_that_the_judge_passes_is_held(stones, thickness):
    assert stands(arch(stones, thickness)) and holds_live(arch(stones, thickness), 0.7)


@pytest.mark.parametrize(("stones", "thickness"), [(9, 0.11), (15, 0.125), (24, 0.15)])
def test_an_arch_is_held_awake_while_a_piece_is_set_down_against_it(stones, thickness):
    built = arch(stones, thickness)

    def furthest_mm():
        stones = [(built.pieces[name], pose) for name, pose in ring.world.poses().items() if name in built.pieces]
        return max(moved_mm(stone.kind, stone.pose, pose) for stone, pose in stones)

    with Ring(built) as ring:
        ring.send(c.Bring("z", BUILT_IN["blue"], Pose((50, 26, 1))))
        for _ in range(60):
            ring.tick()
        assert furthest_mm() < 1
        ring.send(c.Take("a"))
        assert any(ring.tick() or furthest_mm() > 10 for _ in range(30))
