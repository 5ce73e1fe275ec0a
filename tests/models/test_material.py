"""What was measured on a real piece, or set in a slicer."""

import math

import numpy as np
import pytest
from pytest import approx

from support.designs import box, opened, saved
from tada.models import BadInput
from tada.models.base.documents import Document
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.props import PropTable, build_kind, portable, with_defaults
from tada.sim import balance


def built(**table):
    document = Document(table)
    return build_kind("prop", document.parse(PropTable), BUILT_IN, document)


@pytest.mark.parametrize("floor", [0.5, 0.3])
def test_a_mass_and_a_slip_angle_come_back_as_they_went_in(floor):
    kind = built(like="horse", scale=1.5, mass_g=7.25, slip_deg=20, floor_friction=floor)
    report = balance(built(**portable(kind)), quick=True)
    assert (report.mass_g, report.slide_deg) == approx((7.25, 20))
    assert math.sqrt(kind.friction * floor) == approx(math.tan(math.radians(20)))


def test_a_flag_replaces_its_rival_and_a_weighed_piece_grows_heavier_with_scale():
    kind = built(box_mm=[10, 10, 10], mass_g=2, slip_deg=30)
    assert (opened(kind, density_g_cm3=1).mass_g, opened(kind, friction=0.2).friction) == approx((1, 0.2))
    assert opened(kind, scale=2).mass_g == approx(16)


def test_defaults_go_only_where_they_suit():
    defaults = {"thickness_mm": 6, "up": "y", "density_g_cm3": 0.5, "wall_mm": 1, "floor_friction": 0.3}
    assert with_defaults({"mesh": "a.SVG", "mass_g": 2}, defaults).keys() == {
        "mesh",
        "mass_g",
        "thickness_mm",
        "floor_friction",
    }
    assert with_defaults({"mesh": "a.stl", "infill": 0}, defaults).keys() == {"mesh", "infill", *defaults} - {
        "thickness_mm"
    }
    assert with_defaults({"like": "horse"}, defaults).keys() == {"like", "density_g_cm3", "floor_friction"}


def test_a_printed_block_has_the_mass_and_inertia_of_a_box_less_its_core():
    kind = built(box_mm=[20, 30, 40], infill=0.2, wall_mm=1.5, density_g_cm3=1)
    whole, core = np.array([20, 30, 40]), np.array([17, 27, 37])

    def inertia(sides):
        return sides.prod() / 1000 * np.diag((sides**2).sum() - sides**2) / 12

    assert kind.mass_g == approx((whole.prod() - 0.8 * core.prod()) / 1000)
    assert kind.inertia_g_mm2 == approx(inertia(whole) - 0.8 * inertia(core), abs=1e-3)


def test_infill_moves_the_weight_towards_thin_parts(tmp_path):
    path = saved(tmp_path, box(20, 20, 20) + box(2, 2, 30, (9, 9, 20)))  # the mast is all wall
    kind = opened(path, infill=0, wall_mm=1, mass_g=3)
    shell, mast = 8000 - 18**3, 120
    assert kind.centre_of_mass_mm == approx((0, 0, (10 * shell + 35 * mast) / (shell + mast)), abs=0.02)
    assert kind.mass_g == approx(3) and "solid" not in str(kind.assumed)
    assert "taken to be solid" in str(opened(path).assumed)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"mass_g": 2, "density_g_cm3": 1}, "--mass-g: this cannot go with --density"),
        ({"slip_deg": 20, "friction": 1}, "--slip-deg: this cannot go with --friction"),
        ({"mass_g": 5000}, "--mass-g: .* which no material has"),
        ({"slip_deg": 80}, "--slip-deg: .* beyond 65.9°"),
        ({"wall_mm": 1}, "--wall-mm: this only goes with --infill"),
        ({"infill": 15}, "--infill"),
    ],
)
def test_mistakes(changes, cause):
    with pytest.raises(BadInput, match=cause):
        opened(BUILT_IN["horse"], **changes)
