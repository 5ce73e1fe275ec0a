"""A live ring holds what the judge calls sound, and is no glue."""

import pytest

from support.building import holds_live, scene
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.physics.initial_poses import lay_out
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
        [c.Bring("z", BUILT_IN["elephant"], Pose((0, 9, 280)))],
    ],
)
def test_it_falls_when_it_should(commands):
    ring = Ring(tower(4.9))
    for command in commands:
        ring.send(command)
    assert any(ring.tick() or ring.world.pose("k").at[2] < 225 for _ in range(90))
