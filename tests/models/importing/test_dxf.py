import math

import ezdxf
import pytest
from pytest import approx

from support.designs import opened, warnings_of
from tada.models import BadInput

SQUARE, HOLE = [(0, 0), (40, 0), (40, 40), (0, 40)], [(10, 10), (20, 10), (20, 20), (10, 20)]
ROOT_HALF = math.sqrt(0.5)


@pytest.fixture
def document():
    return ezdxf.new(units=4)


@pytest.fixture
def space(document):
    return document.modelspace()


@pytest.fixture
def read(document, tmp_path):
    def saved_and_opened(form="asc", **changes):
        document.saveas(tmp_path / "a.dxf", fmt=form)
        return opened(tmp_path / "a.dxf", **changes)

    return saved_and_opened


def area(kind):
    return kind.shape.volume / 10


def rational_circle(space):
    corners = [(10, 0), (10, 10), (0, 10), (-10, 10), (-10, 0), (-10, -10), (0, -10), (10, -10), (10, 0)]
    space.add_rational_spline(corners, [1, ROOT_HALF] * 4 + [1], 2, [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4])


def hatch(space):
    paths = space.add_hatch().paths
    paths.add_polyline_path(SQUARE)
    paths.add_edge_path().add_arc((20, 20), 5)


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda s: (s.add_lwpolyline(SQUARE, close=True), s.add_circle((20, 20), 5)), 1600 - 25 * math.pi),
        (lambda s: (s.add_arc((0, 0), 10, 270, 90), s.add_line((0, 10), (0, -10))), 50 * math.pi),
        (
            lambda s: s.add_lwpolyline([(0, 0, 0), (20, 0, 1), (20, 20, 0), (0, 20, -0.0)], "xyb", close=True),
            400 + 50 * math.pi,
        ),
        (
            lambda s: s.add_polyline2d([(0, 0, 0), (30, 0, -1), (30, 20, 0), (0, 20, 0)], "xyb", close=True),
            600 - 50 * math.pi,
        ),
        (lambda s: s.add_lwpolyline([(0, 0, 1), (20, 0, 1)], "xyb", close=True), 100 * math.pi),
        (lambda s: s.add_polyline3d([(x, y, 5) for x, y in SQUARE], close=True), 1600),
        (lambda s: s.add_ellipse((0, 0), (12, 16), 0.5), 200 * math.pi),
        (lambda s: (s.add_open_spline([(0, 0), (15, 40), (30, 0)], 2), s.add_line((0, 0), (30, 0))), 2 / 3 * 30 * 20),
        (rational_circle, 100 * math.pi),
        (hatch, 1600 - 25 * math.pi),
        (lambda s: s.add_solid([(0, 0), (40, 0), (0, 10), (40, 10)]), 400),
        (lambda s: s.add_lwpolyline([(0, 0), (30, 0)], dxfattribs={"const_width": 4}), 120),
        # CAD programs mirror an arc by turning its plane over.
        (
            lambda s: (
                s.add_arc((-20, 0), 10, 0, 180, dxfattribs={"extrusion": (0, 0, -1)}),
                s.add_line((10, 0), (30, 0)),
            ),
            50 * math.pi,
        ),
    ],
)
def test_entities(space, read, draw, expected):
    draw(space)
    assert (area(kind := read()), kind.warnings) == (approx(expected, rel=4e-4), ())


def test_it_stands_with_y_up_and_maps_back(space, read):
    space.add_lwpolyline([(100, 50), (130, 50), (100, 80)], close=True)
    kind = read("bin")
    assert kind.centre_of_mass_mm == approx((-5, 0, 10))
    assert kind.shape.drawing.in_file((-5, 10)) == approx((110, 60)) and not kind.shape.drawing.y_down


@pytest.mark.parametrize(("code", "told", "side"), [(1, None, 50.8), (5, None, 20), (0, "in", 50.8), (6, "cm", 20)])
def test_units(document, space, read, code, told, side):
    document.units = code
    space.add_circle((0, 0), 1)
    assert read(units=told).shape.size[0] == approx(side)


def test_blocks_nest_stretch_and_repeat_and_each_copy_can_be_picked(document, space, read):
    document.blocks.new("eye").add_circle((0, 0), 1)
    tile = document.blocks.new("tile", base_point=(40, 0))
    tile.add_lwpolyline(SQUARE, close=True)
    tile.add_blockref("eye", (20, 20), {"xscale": 2, "yscale": 5, "rotation": 30})
    space.add_blockref("tile", (0, 0)).grid((1, 2), (0, 50))
    space.add_blockref("tile", (100, 0), {"xscale": -0.5})
    one = 1600 - 10 * math.pi
    assert area(kind := read()) == approx(2.5 * one, 1e-5) and "one of tile, tile-2, tile-3" in warnings_of(kind)
    assert area(read(part="TILE-3")) == approx(one / 2, 1e-5)


def test_layers(document, space, read):
    document.layers.add("outline", color=1)
    document.layers.add("detail", color=5)
    document.layers.add("frozen").freeze()
    document.layers.add("off").off()
    document.blocks.new("mark").add_circle((0, 0), 2)
    space.add_lwpolyline(SQUARE, close=True, dxfattribs={"layer": "outline"})
    space.add_lwpolyline(HOLE, close=True, dxfattribs={"layer": "detail"})
    space.add_blockref("mark", (30, 30), {"layer": "ENGRAVE"})
    for layer in ("frozen", "off", "Defpoints"):
        space.add_circle((30, 10), 3, {"layer": layer})
    space.add_linear_dim((0, -9), (0, 0), (40, 0)).render()
    document.paperspace().add_circle((0, 0), 90)
    assert (area(kind := read()), kind.engraving.length) == approx((1600, 40 + 4 * math.pi), 1e-3) and not kind.warnings
    assert area(read(engrave="none")) == approx(1500 - 4 * math.pi, 1e-5)
    assert area(read(part="detail")) == approx(100)
    space.add_text("Leo")
    assert "text" in warnings_of(read())


BARE = "0\nSECTION\n2\nENTITIES\n0\nCIRCLE\n8\n절단\n10\n0\n20\n0\n40\n10.5\n0\nENDSEC\n0\nEOF\n"


@pytest.mark.parametrize(
    "data",
    [
        BARE.encode(),
        BARE.replace("\n", "\r\n").encode(),
        BARE.encode("utf-16"),
        BARE.encode("utf-8-sig"),
        BARE.replace(".", ",").encode(),
        BARE.removesuffix("0\nEOF\n").encode(),
        BARE.replace("\n", "  \t\r\n").encode(),
    ],
    ids=["plain", "crlf", "utf-16", "mark", "commas", "no end", "padded"],
)
def test_a_file_with_no_header_is_in_millimetres(tmp_path, data):
    (tmp_path / "a.DXF").write_bytes(data)
    assert (kind := opened(tmp_path / "a.DXF", part="절단")).shape.size[0] == approx(21)
    assert "names no unit" in str(kind.assumed[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("junk", "damaged or is not DXF"),
        (BARE[:40], "cut short"),
        ("AC1032 and so on", "DWG"),
        (BARE.replace("10.5", "nan"), "finite"),
        (BARE.replace("10.5", "900"), "--height-mm"),
        (BARE.replace("CIRCLE", "POINT"), "no closed or filled shape"),
    ],
)
def test_refusals(tmp_path, text, cause):
    (tmp_path / "a.dxf").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=cause):
        opened(tmp_path / "a.dxf")


def test_blocks_that_multiply_without_end_are_refused(document, space, read):
    document.blocks.new("ring").add_circle((0, 0), 1)
    reference = space.add_blockref("ring", (0, 0)).grid((30_000, 30_000), (3, 3))
    with pytest.raises(BadInput, match="over 10,000 objects"):
        read()
    reference.grid((1, 1))
    document.blocks["ring"].add_blockref("ring", (1, 0))
    with pytest.raises(BadInput, match="inside itself"):
        read()


# A closed uniform cubic B-spline on the corners of a 30 by 40 rectangle encloses 61/90 of it.
FRAME = [(0, 0), (30, 0), (30, 40), (0, 40)]


@pytest.mark.parametrize("in_hatch", [False, True])
@pytest.mark.parametrize(
    ("controls", "knots"),
    [(FRAME + FRAME[:3], range(-3, 8)), (FRAME + FRAME[:3], range(5)), (FRAME, range(5)), (FRAME, range(8))],
    ids=["repeated", "repeated, one period", "one period", "not repeated"],
)
def test_a_periodic_spline_however_it_is_written(space, tmp_path, document, controls, knots, in_hatch):
    if in_hatch:
        edge = space.add_hatch().paths.add_edge_path().add_spline(control_points=controls, periodic=1)
        edge.knot_values = list(knots)
    else:
        spline = space.add_spline(dxfattribs={"flags": 3})
        spline.control_points = controls
        spline.knots = knots
    document.saveas(tmp_path / "a.dxf")
    assert area(opened(tmp_path / "a.dxf")) == approx(1200 * 61 / 90, 5e-4)


def test_a_closed_spline_through_fit_points_is_smooth_at_its_seam(space, read):
    turns = [math.tau * step / 12 for step in range(12)]
    space.add_spline([(20 * math.cos(a), 20 * math.sin(a)) for a in turns]).closed = True
    assert area(read()) == approx(400 * math.pi, 1e-3)


@pytest.mark.parametrize("across", [(1, 0), (0, 1), (0.8, 0.6)])
def test_a_sketch_on_an_upright_plane_is_seen_face_on(space, read, across):
    corners = [(7 + x * across[0], 9 + x * across[1], z) for x, z in ((0, 0), (30, 0), (0, 60))]
    space.add_polyline3d(corners, close=True)
    assert read().centre_of_mass_mm == approx((-5, 0, 20), abs=1e-4)


def test_a_layout_is_read_only_if_the_model_space_is_empty(document, space, read):
    document.layouts.new("Cut sheet").add_lwpolyline(SQUARE, close=True)
    assert area(kind := read()) == approx(1600) and "Cut sheet" in str(kind.assumed)
    space.add_lwpolyline(HOLE, close=True)
    assert area(read()) == approx(100)


@pytest.mark.parametrize("draw", [hatch, rational_circle, lambda s: s.add_lwpolyline(SQUARE, close=True)])
def test_newer_entities_under_an_old_header(tmp_path, space, read, draw):
    draw(space)
    expected = area(read())
    text = (tmp_path / "a.dxf").read_text(encoding="utf-8")
    (tmp_path / "old.dxf").write_text(text.replace("AC1027", "AC1009"), encoding="utf-8")
    assert "AC1027" in text and area(opened(tmp_path / "old.dxf")) == approx(expected)


@pytest.mark.parametrize(("radius", "side_mm", "flag"), [(1, 50.8, "--units mm"), (20, 40, "--units in")])
def test_imperial_with_no_unit_is_inches_where_a_piece_comes_of_it(document, space, read, radius, side_mm, flag):
    document.header["$INSUNITS"] = document.header["$MEASUREMENT"] = 0
    space.add_circle((0, 0), radius)
    assert (kind := read()).shape.size[0] == approx(side_mm) and flag in str(kind.assumed[0])


@pytest.mark.parametrize(("code_page", "encoding"), [("ANSI_949", "cp949"), ("ANSI_1252", "utf-8")])
def test_names_are_in_the_files_code_page_or_in_utf8(tmp_path, code_page, encoding):
    header = f"0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$DWGCODEPAGE\n3\n{code_page}\n0\nENDSEC\n"
    (tmp_path / "a.dxf").write_bytes((header + BARE).encode(encoding))
    assert opened(tmp_path / "a.dxf", part="절단").shape.size[0] == approx(21)
    (tmp_path / "a.dxf").write_bytes(BARE.encode("cp949"))
    assert "save as UTF-8" in warnings_of(opened(tmp_path / "a.dxf"))
