"""A short seeded part of tests/benchmarks/soak.py."""

import tempfile

import pytest

from support import marathon
from support.building import scene
from support.frantic_player import Bout, casts
from tada.models.geometry.pose import Pose
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.placing import bottom_mm
from tada.sim.physics.world import World
from tada.sim.ring.ring import Ring
from tada.sim.turns import Match


@pytest.mark.parametrize("cast", casts())
def test_frantic_drags_tunnel_launch_and_lose_nothing(cast):
    assert not Bout(cast, seed=2).play(drags=12 if cast == "tiny" else 40).mishaps


def test_a_beam_that_falls_end_first_from_high_up_does_not_slap_through_the_floor():
    """Which tick ends at the deepest moment is chance, so it is dropped from several heights."""
    for height in range(120, 200, 4):
        with Ring(lay_out(scene(("beam", (0, 0, height), (0, 20, 0))))) as ring:
            ring.world.refine(1)
            for _ in range(20):
                ring.tick()
                assert bottom_mm(ring.kind("a"), ring.world.pose("a")) > -2.5  # half its thickness


@pytest.mark.parametrize(
    ("at", "mishap"), [((60, 0, -9), "through the floor"), ((0, 0, 10), "through a"), (None, "lost")]
)
def test_the_referee_sees_a_fault(at, mishap, monkeypatch):
    bout = Bout("standard", seed=0)
    with bout.ring as ring:
        bout.tick()
        monkeypatch.setattr(ring, "tick", lambda: ring.world.put("d", Pose(at)) if at else ring.world.remove("d"))
        bout.tick()
    assert (mishap, "d") in [found[:2] for found in bout.mishaps]


def test_a_finished_game_leaves_no_world_match_or_file_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = marathon.alive(World, Ring, Match)
    for number in range(2):
        marathon.play(number, music_s=16)
    assert marathon.alive(World, Ring, Match) <= before
    assert not list(tmp_path.glob("tada-*"))
