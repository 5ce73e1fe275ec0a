"""A short seeded part of tests/benchmarks/differential.py."""

import pytest

from support.differential import examine


@pytest.mark.parametrize("seed", [1, 14, 20, 31, 10208, 10565, 70561])
def test_a_heaps_verdict_is_that_of_mujoco_of_its_disguise_of_its_record_and_of_its_margin(seed):
    found = examine(seed)
    assert found.sure and not found.is_wrong and found.margin_agrees is not False, found
