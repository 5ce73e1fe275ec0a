"""A short seeded part of tests/benchmarks/differential.py, and the hardest heaps that it has found."""

from pathlib import Path

import pytest

from support.differential import examine, on_record
from tada.sim import load_scene
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.settle import decide

HEAPS = Path(__file__).parent / "heaps"


@pytest.mark.parametrize("seed", [1, 14, 20, 31, 10208, 10565, 70561])
def test_a_heaps_verdict_is_that_of_mujoco_of_its_disguise_of_its_record_and_of_its_margin(seed):
    found = examine(seed)
    assert found.sure and not found.is_wrong and found.margin_agrees is not False, found


@pytest.mark.parametrize("path", sorted(HEAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_hard_heap_and_its_record_do_what_mujoco_does_with_fine_steps(path):
    """Each file's `stable` is from MuJoCo at 4 times its usual steps."""
    scene = load_scene(path)
    layout = lay_out(scene)
    decision = decide(layout)
    assert (decision.stable, decision.sure) == (scene.expect.stable, True)
    stays, _ = on_record(layout, expected=decision.stable)
    assert stays == decision.stable
