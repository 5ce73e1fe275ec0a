"""A short seeded part of tests/benchmarks/soak.py."""

import tempfile

import pytest

from support import marathon
from support.frenzy import Bout, casts
from tada.models.pose import Pose
from tada.sim.physics.ring import Ring
from tada.sim.physics.world import World
from tada.sim.turns import Match


@pytest.mark.parametrize("cast", casts())
def test_frantic_drags_tunnel_launch_and_lose_nothing(cast):
    assert not Bout(cast, seed=2).play(drags=12 if cast == "tiny" else 40).mishaps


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
