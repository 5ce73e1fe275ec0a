import math
from pathlib import Path

import ezdxf
import pytest
import shapely
from pytest import approx
from shapely import affinity

from support.designs import box, drawing, opened, plank, saved
from tada.models.making.export import export
from tada.sim.lab.experiments import quick_report
from tada.sim.lab.fix_file import fixed_drawing
from tada.sim.lab.standing import standing_of

GIRAFFE = Path(__file__).parents[3] / "docs/examples/giraffe.svg"
LEANING = shapely.Polygon([(0, 0), (8, 0), (28, 30), (20, 30)])


def reopened(fix, folder, name="fixed.svg"):
    export(fix.piece, folder / name, in_place=True)
    return opened(folder / name, **({"thickness_mm": fix.thickness_mm} if name.endswith("svg") else {}))


def test_the_giraffe_is_told_why_it_falls_and_three_ways_to_stand(tmp_path):
    report = quick_report(opened(GIRAFFE))
    # By the shoelace formula its centroid is 23.55 mm from its tail and 36.12 mm up. Its toe is at 20 mm.
    assert report.support_margin_mm == approx(-3.55, abs=0.005)
    assert report.centre_of_mass_in_drawing == approx((60 + 23.55, 150 - 36.12), abs=0.01)
    foot, pin, hollow = report.fixes
    assert (foot.change, pin.change, hollow.change) == ("foot", "pin", "hollow")
    assert foot.in_drawing == approx((80, 150)) and "[80, 150]" in foot.what
    assert foot.size_mm == approx(3.55 + 36.12 * math.tan(math.radians(5)), abs=0.2)

    steel_g = math.pi * pin.size_mm**2 / 4 * 10 * (7.85 - 0.65) / 1000
    x, z = (
        (6.461 * own + steel_g * at) / (6.461 + steel_g) for own, at in ((-3.45, pin.at_mm[0]), (36.12, pin.at_mm[2]))
    )
    assert pin.tip_deg == approx(math.degrees(math.atan((-7 - x) / z)), abs=0.02) and pin.tip_deg >= 5

    again = reopened(foot, tmp_path)
    before, after = (kind.shape.drawing.in_file(kind.shape.exact_outline) for kind in (report.piece, again))
    assert (before - after).area < 0.01 and (after - before).area < 0.02 * before.area
    assert again.colour == "#e8b030"
    spots = sum(patch.area.area for patch in again.patches)
    assert spots == approx(math.pi * (2.5**2 + 2**2 + 2**2 + 1), rel=0.02)


@pytest.mark.parametrize(
    ("outline", "thickness", "change"),
    [
        (LEANING, 10, "foot"),
        (affinity.scale(LEANING, -1, 1), 10, "foot"),
        (shapely.Polygon([(0, 0), (20, 30), (-20, 30)]), 10, "foot"),
        (shapely.Point(0, 15).buffer(15, quad_segs=30), 10, "foot"),
        (shapely.box(0, 10, 60, 20) | shapely.box(0, 0, 5, 10) | shapely.box(54, 4, 58, 10), 10, "leg"),
        (shapely.box(0, 0, 40, 36), 3, "hollow"),
        (shapely.box(0, 0, 12, 100), 3, "plank"),
        (affinity.scale(LEANING, 2, 2, origin=(0, 0)), 2, "foot"),
    ],
    ids=["leaning", "leaning left", "on its point", "disc", "short leg", "thin", "thin and tall", "thin and leaning"],
)
def test_the_least_change_is_steady_when_it_is_read_back(tmp_path, outline, thickness, change):
    fixes = quick_report(plank(outline, thickness)).fixes
    assert fixes[0].change == change
    for fix in (fix for fix in fixes if fix.change != "pin"):
        assert standing_of(reopened(fix, tmp_path)).tip_deg == approx(fix.tip_deg, abs=0.05)
    assert fixes[0].tip_deg >= 5


CUT = 'fill="none" stroke="red" stroke-width=".1"'
LEANS = "M10 40H18Q22 20 38 10H30Z"


@pytest.mark.parametrize(
    ("body", "flags", "encoding"),
    [
        (f'<path id="body" d="{LEANS}"/>', {}, "utf-8"),
        (f'<g id="cut" {CUT}><path d="{LEANS}"/></g><circle cx="21" cy="25" r="1"/>', {"scale": 0.8}, "utf-16"),
        ('<circle cx="30" cy="30" r="15" fill="gold"/><rect x="60" width="9" height="9"/>', {"part": "1"}, "utf-8-sig"),
    ],
)
def test_a_fix_is_a_layer_on_the_untouched_drawing_and_reaches_its_aim(tmp_path, body, flags, encoding):
    path = drawing(tmp_path, body)
    text = path.read_text(encoding="utf-8")
    path.write_bytes(text.encode(encoding))
    kind = opened(path, **flags)
    fixes = [fix for fix in quick_report(kind, fix_deg=12).fixes if fix.is_steady and fix.change != "pin"]
    assert fixes
    for fix in fixes:
        (tmp_path / "fixed.svg").write_bytes(written := fixed_drawing(kind, fix, ".svg"))
        before, layer = written.decode(encoding).split('<g id="tada-')
        assert before + "</svg>" == text and (fix.change == "hollow" or layer.count(",") < 40)
        again = opened(tmp_path / "fixed.svg", **flags)
        assert 12 <= standing_of(again).tip_deg < 13.5 and (again.colour, again.warnings) == (kind.colour, ())


@pytest.mark.parametrize(("version", "units", "unit_mm"), [("R2013", 1, 25.4), ("R12", 0, 1)])
def test_a_fix_is_a_layer_on_a_dxf_too_which_keeps_its_entities_and_its_size(tmp_path, version, units, unit_mm):
    document = ezdxf.new(version, units=units)
    space = document.modelspace()
    space.add_polyline2d([(x / unit_mm, y / unit_mm) for x, y in LEANING.exterior.coords[:-1]], close=True)
    space.add_circle((21 / unit_mm, 25 / unit_mm), 1.5 / unit_mm, dxfattribs={"layer": "각인"})
    document.saveas(tmp_path / "leaning.dxf")
    kind = opened(tmp_path / "leaning.dxf")
    (tmp_path / "fixed.dxf").write_bytes(fixed_drawing(kind, quick_report(kind).fixes[0], ".dxf"))

    *kept, added = ezdxf.readfile(tmp_path / "fixed.dxf").modelspace()
    assert [(each.dxftype(), each.dxf.handle) for each in kept] == [(each.dxftype(), each.dxf.handle) for each in space]
    again = opened(tmp_path / "fixed.dxf")
    assert (added.dxf.layer, again.shape.size, again.colour) == ("tada-add", approx((28, 10, 30)), kind.colour)
    assert again.shape.drawing.engraving.length == approx(3 * math.pi, rel=0.01)
    assert 5 <= standing_of(again).tip_deg < 6.5


def test_a_layer_that_the_page_would_move_is_not_written(tmp_path):
    page = 'width="100mm" viewBox="0 0 100 100" transform="translate(30)"'
    kind = opened(drawing(tmp_path, f'<path d="{LEANS}"/>', page))
    assert fixed_drawing(kind, quick_report(kind).fixes[0], ".svg") is None


def test_a_thin_piece_is_offered_the_thinnest_usual_plank_that_will_do():
    (fix,) = [fix for fix in quick_report(plank(shapely.box(0, 0, 40, 60), 3)).fixes if fix.change == "plank"]
    assert (fix.thickness_mm, fix.tip_deg) == (6, approx(math.degrees(math.atan(3 / 30))))  # 5 mm gives 4.8°


def test_a_toe_adds_nothing_behind_the_foot():
    arch = shapely.box(0, 0, 20, 12) - shapely.Polygon([(4, 0), (16, 0), (16, 3), (10, 6), (4, 3)])
    foot = quick_report(plank(arch | shapely.box(15, 12, 70, 30))).fixes[0]
    assert foot.change == "foot" and foot.changed.bounds[0] == approx(20, abs=0.01)


def test_a_point_can_be_sawn_off():
    """Sawn d mm up, the sole reaches 2d/3 mm each way, and the weight is about 20 - d mm above it."""
    (sole,) = [
        f for f in quick_report(plank(shapely.Polygon([(0, 0), (20, 30), (-20, 30)]))).fixes if f.change == "sole"
    ]
    slope = math.tan(math.radians(5))
    assert sole.size_mm == approx(20 * slope / (2 / 3 + slope), abs=0.3) and sole.tip_deg >= 5


def test_a_steady_piece_is_offered_nothing():
    assert quick_report(plank(shapely.box(0, 0, 20, 30))).fixes == ()


def test_a_model_is_offered_a_base(tmp_path):
    gallows = box(6, 6, 40) + box(30, 10, 8, (0, -2, 40))
    (fix,) = quick_report(opened(saved(tmp_path, gallows))).fixes
    again = reopened(fix, tmp_path, "fixed.stl")
    assert (fix.change, again.warnings) == ("base", ())
    assert standing_of(again).tip_deg == approx(fix.tip_deg, abs=0.2) and fix.tip_deg >= 5


def test_no_fix_is_offered_that_the_judge_has_not_passed(monkeypatch):
    monkeypatch.setattr("tada.sim.physics.settle.stands", lambda layout: False)
    assert quick_report(plank(LEANING)).fixes == ()


@pytest.mark.parametrize(("margin", "stands"), [(0.08, False), (0.6, True)])
def test_whether_it_stands_when_it_is_cut_a_little_off(margin, stands):
    """A parallelogram's centre is half its lean past the middle of its 20 mm foot."""
    lean = 2 * (10 - margin)
    report = quick_report(plank(shapely.Polygon([(0, 0), (20, 0), (20 + lean, 40), (lean, 40)])))
    assert (report.stands, report.support_margin_mm, report.miscut.stands) == (True, approx(margin), stands)
