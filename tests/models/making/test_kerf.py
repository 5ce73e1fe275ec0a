import io

import ezdxf
import pytest
import shapely

from support.designs import plank
from tada.models.making.export import export
from tada.models.making.kerf import uncut_waste

BLOCK = shapely.box(-15, 0, 15, 20)
BRIDGED = BLOCK - shapely.Point(0, 12).buffer(6) - shapely.box(-1.25, 12, 1.25, 20)  # a cavity with a narrow mouth


@pytest.mark.parametrize(
    ("outline", "kerf_mm", "lost"),
    [
        (BLOCK - shapely.box(0, 10, 0.1, 20), 0.15, 1),
        (BLOCK - shapely.box(0, 10, 0.2, 20), 0.15, 0),
        (BLOCK - shapely.box(0, 19, 1, 20), 3.2, 1),
        (BLOCK - shapely.Point(0, 10).buffer(0.2), 0.5, 1),
        (BLOCK - shapely.box(0, 10, 15, 20), 3.2, 0),
        (BLOCK - shapely.Polygon([(-5, 20), (0, 10), (5, 20)]), 1, 0),
        (BRIDGED, 3.2, 1),
    ],
    ids=["slot", "wider slot", "shallow slot", "hole", "corner", "notch", "mouth"],
)
def test_what_a_kerf_cannot_enter_is_found(outline, kerf_mm, lost):
    assert len(uncut_waste(outline, kerf_mm)) == lost


def test_an_export_names_the_slot_that_it_cannot_cut(tmp_path):
    [warning] = export(plank(BLOCK - shapely.box(2, 10, 2.4, 20)), tmp_path / "out.dxf", 0.5)
    assert "is 0.40 mm wide, which is narrower than the kerf of 0.5 mm" in str(warning)


def test_a_dxf_has_the_extents_of_its_cut(tmp_path):
    export(plank(BLOCK), tmp_path / "out.dxf", 0.2)
    header = ezdxf.read(io.StringIO((tmp_path / "out.dxf").read_text())).header
    assert [*header["$EXTMIN"], *header["$EXTMAX"]] == pytest.approx([1, 1, 0, 31.2, 21.2, 0], abs=0.01)
