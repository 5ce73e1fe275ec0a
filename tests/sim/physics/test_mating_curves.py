"""Curved faces that mate overlap by their convex parts, and are not refused for it."""

import numpy as np
import pytest
import trimesh

from tada.models import BadInput
from tada.sim import judge, make_scene

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="300mm" height="300mm" viewBox="0 0 300 300">{}</svg>'


def on_each_other(folder, suffix, z):
    props = {name: {"mesh": folder / f"{name}.{suffix}"} for name in ("lower", "upper")}
    return make_scene([{"kind": "lower", "at_mm": [0, 0, 0]}, {"kind": "upper", "at_mm": [0, 0, z]}], props)


def test_a_disc_lies_in_a_cradle_of_its_own_radius(tmp_path):
    (tmp_path / "lower.svg").write_text(SVG.format('<path d="M20 100 H50 A100 100 0 0 0 250 100 H280 V220 H20 Z"/>'))
    (tmp_path / "upper.svg").write_text(SVG.format('<circle cx="150" cy="150" r="100"/>'))
    verdict = judge(on_each_other(tmp_path, "svg", 20))
    assert verdict.stable and verdict.pieces["lower1"].carries == ("upper1",)
    assert verdict.height_mm == pytest.approx(220, abs=0.3)
    with pytest.raises(BadInput, match="overlap"):
        judge(on_each_other(tmp_path, "svg", 19.5))


def test_a_ball_lies_in_a_bowl_of_its_own_radius(tmp_path):
    ball = trimesh.creation.icosphere(3, radius=20)
    block = trimesh.creation.box(bounds=np.array([[-25, -25, -25], [25, 25, -8]]))
    ball.export(tmp_path / "upper.stl")
    block.difference(ball).export(tmp_path / "lower.stl")
    verdict = judge(on_each_other(tmp_path, "stl", 5))
    assert verdict.stable
    assert verdict.height_mm == pytest.approx(45, abs=0.3)
    with pytest.raises(BadInput, match="overlap"):
        judge(on_each_other(tmp_path, "stl", 4.5))
