"""Files that imitate real programs' exports. `samples/expected.json` has the true size and volume of each."""

import json
from pathlib import Path

import pytest
from pytest import approx

from support.designs import opened

FOLDER = Path(__file__).parent / "samples"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_has_its_size_and_volume(name):
    shape, expected = opened(FOLDER / name).shape, EXPECTED[name]
    assert (*shape.size[::2], shape.volume) == approx([expected[key] for key in ("x_mm", "z_mm", "volume_mm3")], 0.01)
