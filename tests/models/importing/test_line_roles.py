"""What each line of a cutter's file is taken for. Areas are known by construction."""

import math
from pathlib import Path

import ezdxf
import pytest
from pytest import approx

from support.designs import drawing, opened, warnings_of
from tada.models import BadInput

SAMPLES = Path(__file__).parent / "samples"
SQUARE = [(0, 0), (40, 0), (40, 40), (0, 40)]
HOUSE = [(20, 20), (60, 20), (60, 50), (40, 65), (20, 50)]  # 1500 mm²
OUTER, INNER = "M10 10H50V50H10Z", "M20 20H30V30H20Z"
LINE = 'fill="none" stroke="black" stroke-width=".1"'
SHAPER = 'xmlns:shaper="http://www.shapertools.com/namespaces/shaper"'


@pytest.fixture
def document():
    return ezdxf.new(units=4, setup=["linetypes"])


@pytest.fixture
def space(document):
    return document.modelspace()


@pytest.fixture
def read(document, tmp_path):
    def saved_and_opened(**changes):
        document.saveas(tmp_path / "a.dxf")
        return opened(tmp_path / "a.dxf", **changes)

    return saved_and_opened


def area(kind):
    return kind.shape.volume / 10


def notes(kind):
    return " | ".join(map(str, (*kind.warnings, *kind.assumed)))


def reasons(kind):
    return {group.reason.name: group.total for group in kind.lines.groups}


def rectangle(space, width, height, at=(0, 0), **attributes):
    x, y = at
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    return space.add_lwpolyline(corners, close=True, dxfattribs=attributes)


@pytest.mark.parametrize(
    "layer",
    ["Guides", "part_guides", "CONSTRUCTION", "CenterLines", "do-not-cut", "REF", "BoundingBox", "Regmarks", "보조선"],
)
def test_a_layer_of_guides_is_left_out_until_it_is_listed(space, read, layer):
    rectangle(space, 40, 40)
    space.add_circle((20, 20), 30, {"layer": layer})
    assert (area(kind := read()), reasons(kind)) == (approx(1600), {"CLOSED": 1, "GUIDE": 1})
    assert "--cut" in notes(kind) and area(read(cut=layer)) == approx(900 * math.pi - 1600, 1e-3)


@pytest.mark.parametrize("layer", ["guide dog", "belt_guide", "construction worker", "guide holes"])
def test_a_name_that_only_mentions_a_guide_is_cut(space, read, layer):
    rectangle(space, 40, 40)
    rectangle(space, 10, 10, (5, 5), layer=layer)
    assert area(read()) == approx(1500)


def test_line_types_come_from_the_entity_its_layer_or_its_block(document, space, read):
    document.layers.add("behind", linetype="DASHED")
    document.linetypes.add("Unbroken", [0.0])
    document.blocks.new("ring").add_circle((0, 0), 2, {"linetype": "BYBLOCK"})
    rectangle(space, 40, 40, linetype="Unbroken")
    space.add_circle((10, 10), 2, {"layer": "behind"})
    space.add_circle((10, 30), 2, {"linetype": "NotInTheTable"})
    space.add_blockref("ring", (30, 10), {"linetype": "CENTER"})
    space.add_circle((30, 30), 2, {"layer": "behind", "linetype": "Continuous"})
    hole = 4 * math.pi
    assert area(kind := read()) == approx(1600 - hole, 1e-4) and "--cut dashed" in warnings_of(kind)
    assert [area(read(cut=told)) for told in ("center", "dashed")] == approx([1600 - 2 * hole, 1600 - 4 * hole], 1e-4)
    assert not read(ignore="dashed").warnings


def test_a_layer_that_does_not_plot_is_left_out_unless_it_is_named_for_cuts(document, space, read):
    for name in ("scratch", "CutContour"):
        document.layers.add(name, plot=False)
    document.layers.add("old").off()
    rectangle(space, 40, 40, layer="CutContour")
    rectangle(space, 10, 10, (5, 5), layer="scratch")
    rectangle(space, 5, 5, (25, 25), layer="old")
    assert (area(kind := read()), reasons(kind)) == (approx(1600), {"CUT_LAYER": 1, "NO_PLOT": 1, "HIDDEN": 1})
    assert area(read(cut="scratch,old")) == approx(1475)


@pytest.mark.parametrize("attributes", [{"layer": "Construction"}, {"linetype": "DASHED"}])
def test_a_drawing_of_nothing_but_guides_is_the_piece(space, read, attributes):
    rectangle(space, 40, 40, **attributes)
    assert area(read()) == approx(1600)


def test_a_figure_with_a_hole_of_its_own_is_the_piece_whatever_is_round_it(space, read):
    rectangle(space, 83, 77)
    space.add_lwpolyline(HOUSE, close=True)
    rectangle(space, 10, 10, (30, 30))
    assert area(read()) == approx(1500 - 100)
    assert area(read(background="keep")) == approx(83 * 77 - 1500 + 100)


def test_a_board_that_is_too_large_for_a_piece_is_the_stock_of_a_plain_disc(space, read):
    rectangle(space, 600, 400)
    space.add_circle((30, 30), 15)
    assert area(read()) == approx(math.pi * 15**2, rel=0.005)


@pytest.mark.parametrize(
    ("size", "layer", "is_stock"),
    [
        ((297, 210), "0", True),
        ((304.8, 508), "0", True),
        ((730, 410), "0", True),
        ((80, 80), "Stock", True),
        ((130, 110), "0", False),
    ],
)
def test_the_border_of_the_stock(space, read, size, layer, is_stock):
    rectangle(space, *size, layer=layer)
    space.add_lwpolyline(HOUSE, close=True)
    kind = read()
    assert area(kind) == approx(1500 if is_stock else math.prod(size) - 1500)
    assert f"--background {'keep' if is_stock else 'drop'}" in warnings_of(kind)
    assert area(read(background="drop", height_mm=90)) == approx(6000)
    if max(size) < 400:
        assert area(read(background="keep")) == approx(math.prod(size) - 1500)


def test_paper_with_a_margin_round_two_pieces(space, read):
    rectangle(space, 210, 297)
    rectangle(space, 190, 277, (10, 10))
    space.add_lwpolyline(HOUSE, close=True)
    space.add_circle((40, 35), 5)
    space.add_circle((120, 120), 20)
    assert area(read(part="1")) == approx(1500 - 25 * math.pi, 1e-4)


@pytest.mark.parametrize("size", [(120, 110), (210, 297)])
def test_a_plate_with_drilled_holes_is_no_stock(space, read, size):
    rectangle(space, *size)
    for x in (10, 100):
        space.add_circle((x, 10), 3)
    assert (area(kind := read()), kind.warnings) == (approx(math.prod(size) - 18 * math.pi, 1e-5), ())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f'<path d="{OUTER}"/><g id="Holes"><path fill="gold" d="{INNER}"/></g>', 1500),
        (f'<path d="{OUTER}"/><path id="hole" fill="#fff" d="M12 12H48V48H12Z"/>', 1600 - 36**2),
        (f'<g id="Laser cut"><path d="{OUTER}"/><path fill="#fff" d="{INNER}"/></g>', 1500),
        (f'<g id="Laser cut"><path fill="gold" d="{OUTER}"/><path fill="brown" d="{INNER}"/></g>', 1600),
        (f'<g id="cut" {LINE}><path d="{OUTER}"/><path stroke="blue" d="{INNER}"/></g>', 1500),
        (f'<g id="cut and engrave" {LINE}><path d="{OUTER}"/><path stroke="blue" d="{INNER}"/></g>', 1600),
        (f'<path d="{INNER}"/><g fill="none" stroke="blue"><path d="M10 10H50V50"/><path d="M10 10V50H50"/></g>', 1600),
        (f'<path d="M10 10H50V50H15Z"/><g fill="none" stroke="blue"><path d="{OUTER}"/><path d="{INNER}"/></g>', 1500),
        (f'<g {SHAPER} shaper:cutType="outside" stroke="#000" stroke-width="3"><path d="{OUTER}"/></g>', 1600),
        (f'<path d="{OUTER}"/><path {SHAPER} shaper:pathType="interior" fill="#fff" d="{INNER}"/>', 1500),
        (f'<path d="{OUTER}"/><path {SHAPER} shaper:cutType="pocket" {LINE} d="{INNER}"/>', 1600),
        (f'<path d="{INNER}"/><path {SHAPER} shaper:cutType="guide" fill="#0068ff" d="{OUTER}"/>', 100),
        (f'<path class="a outside-cut" d="{OUTER}"/><path class="inside-cut" fill="#fff" d="{INNER}"/>', 1500),
        (f'<g {LINE}><path d="{OUTER}"/><path stroke-dasharray="1 0" d="{INNER}"/></g>', 1500),
        (f'<path d="{OUTER}"/><path {LINE} stroke-dasharray="1" d="{INNER}"/>', 1600),
    ],
)
def test_what_a_file_says_is_a_cut(tmp_path, body, expected):
    assert (area(kind := opened(drawing(tmp_path, body))), kind.warnings) == (approx(expected), ())


def test_stitching_stays_as_paint_and_white_can_be_listed_as_a_hole(tmp_path):
    body = f'<path fill="tan" d="{OUTER}"/><path {LINE} stroke-dasharray="1" d="M15 40H45"/>'
    path = drawing(tmp_path, body + f'<path fill="#fff" d="{INNER}"/><path d="M0 0H9V9Z" display="none"/>')
    assert reasons(kind := opened(path)) == {"FILLED": 1, "PAINT": 1, "OPEN_ON_PIECE": 1, "HIDDEN": 1}
    assert [patch.colour for patch in kind.patches] == ["#000000", "#ffffff"]
    assert area(opened(path, cut="white")) == approx(1500)
    with pytest.raises(BadInput, match=r"--ignore: .*'pink'; give one of .*#d2b48c.*dashed"):
        opened(path, ignore="pink")


def ring(x, y, side, width=0.2):
    half = width / 2
    return "".join(f"M{x - by} {y - by}h{side + 2 * by}v{side + 2 * by}h{-side - 2 * by}z" for by in (half, -half))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f'<path d="{ring(10, 10, 40)}{ring(20, 20, 10)}"/>', 1500),
        (f'<rect width="100" height="100" fill="#fff"/><path d="{ring(10, 10, 40)}"/><path d="{INNER}"/>', 1600),
        (f'<path fill="tan" d="{OUTER}"/><path d="{ring(20, 20, 10)}"/>', 1600),
        (f'<path d="{ring(10, 10, 40, 1)}"/>', 160),
    ],
)
def test_a_hairline_that_was_turned_into_a_ring(tmp_path, body, expected):
    assert area(opened(drawing(tmp_path, f'<g fill-rule="evenodd">{body}</g>'))) == approx(expected, 1e-3)


@pytest.mark.parametrize(
    ("inner", "expected"),
    [
        ("M20 20H30V30H20V20.4", 1500),
        ("M20.2 20H29.8M30 20.2V29.8M29.8 30H20.2M20 29.8V20.2", 1500),
        ("M18 20H30V30M30 30H20V20.4", 1500),  # it stops short of the middle of another line
        ("M20 20H30M20 20.4H30", 1600),  # two whiskers
    ],
)
def test_a_small_gap_is_closed(tmp_path, inner, expected):
    kind = opened(drawing(tmp_path, f'<g {LINE}><path d="{OUTER}"/><path d="{inner}"/></g>'))
    assert (area(kind), kind.warnings) == (approx(expected, abs=0.2), ())
    assert ("closed" in notes(kind)) == (expected == 1500)


@pytest.mark.parametrize(
    ("lines", "expected"), [("M20 20H30V29.7M29.7 30H20V20.3", 1600), ("M20 20H30V30H20V20.3", 1500)]
)
def test_on_a_colour_only_a_line_that_comes_back_to_its_start_has_a_gap(tmp_path, lines, expected):
    assert area(opened(drawing(tmp_path, f'<path fill="tan" d="{OUTER}"/><path {LINE} d="{lines}"/>'))) == approx(
        expected
    )


def test_a_wider_gap_is_named_with_its_place_and_the_flag_that_closes_it(tmp_path):
    path = drawing(tmp_path, f'<g {LINE}><path d="{OUTER}"/><path d="M20 20H30V30H20V22.5"/></g>')
    assert area(kind := opened(path)) == approx(1600) and kind.lines.gaps == (approx((20, 21.25)),)
    assert "2.5 mm apart at [20, 21.2]; join them, or give --close-mm 2.5" in warnings_of(kind)
    assert area(opened(path, close_mm=2.5)) == approx(1500)


@pytest.mark.parametrize(("outline", "gap"), [("M10 10H50V50H10V11", "1 mm"), ("M10 10H50V50H10", "40 mm")])
def test_the_hole_of_an_open_outline_does_not_become_the_piece(tmp_path, outline, gap):
    with pytest.raises(BadInput, match=f"{gap} apart at \\[10, "):
        opened(drawing(tmp_path, f'<g {LINE}><path d="{outline}"/><path d="{INNER}"/></g>'))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("M25 50V35H35V50", 1450),  # a door
        ("M30 10V50M30 20H40V30H30", 1500),
        ("M30 10V50", 1600),
        ("M23 10V50M37 10V50M10 23H50M10 37H50", 1600),  # nine tiles: the middle one is no window
    ],
)
def test_a_window_that_shares_a_cut(tmp_path, lines, expected):
    path = drawing(tmp_path, f'<g {LINE}><path d="{OUTER}"/><path d="{lines}"/></g>')
    assert area(kind := opened(path)) == approx(expected, 1e-3) and "share" in notes(kind)


@pytest.mark.parametrize(
    ("name", "flags", "old_mm2"),
    [
        ("blue-holes-layer.dxf", {"engrave": "HOLES"}, 1500),
        ("blue-outline-round-art.svg", {"engrave": "blue"}, 1200),
        ("outline-with-gap.dxf", {"close_mm": 0.1}, 25 * math.pi),
        ("window-on-shared-cut.dxf", {"ignore": "windows"}, 1800),
        ("openscad-inches.svg", {"cut": "black"}, 4804.1),
        ("imperial-r14.dxf", {"units": "mm"}, 23.4375),
        ("shaper-inside-cut.svg", {"ignore": "white"}, 1500),
        ("outline-as-thin-ring.svg", {"cut": "black"}, 20 + 98 * math.pi),
    ],
)
def test_the_changelogs_flags_give_release_2s_golden_readings(name, flags, old_mm2):
    assert area(opened(SAMPLES / name, **flags)) == approx(old_mm2, 1e-3)


def test_a_sheet_that_is_too_large_is_told_of_part():
    with pytest.raises(BadInput, match=r"6 bodies.*--part picks one of 1, 2, 3, 4, 5, 6"):
        opened(SAMPLES / "wide-sheet-of-pieces.dxf")
    kind = opened(SAMPLES / "wide-sheet-of-pieces.dxf", part="4")
    assert (area(kind), reasons(kind)) == (approx(1500), {"CLOSED": 1, "OTHER_PART": 5})
    assert [body.at[0] // 100 for body in kind.lines.bodies] == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("name", ["a.lbrn2", "a.LBRN", "renamed.svg"])
def test_a_lightburn_project_is_told_to_export_svg(tmp_path, name):
    (tmp_path / name).write_text('<?xml version="1.0"?><LightBurnProject AppVersion="1.4"/>')
    with pytest.raises(BadInput, match="LightBurn; export it from there as SVG"):
        opened(tmp_path / name)


@pytest.mark.parametrize(
    ("declared", "encoding"), [("EUC-KR", "cp949"), ("UTF-16", "utf-16"), ("utf-16", "utf-8"), ("UTF-8", "utf-8-sig")]
)
def test_xml_says_its_own_encoding(tmp_path, declared, encoding):
    prolog = f'<?xml version="1.0" encoding="{declared}"?>'
    path = drawing(tmp_path, f'<path d="{OUTER}"/><g id="각인"><path {LINE} d="{INNER}"/></g>', prolog=prolog)
    path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))
    assert (area(kind := opened(path)), kind.warnings) == (approx(1600), ())


def test_bytes_that_are_not_utf8_matter_only_in_a_name(tmp_path):
    path = drawing(tmp_path, f'<!-- 그림 --><path id="NAME" d="{OUTER}"/>')
    text = path.read_text(encoding="utf-8")
    path.write_bytes(text.encode("cp949"))
    assert not opened(path).warnings
    path.write_bytes(text.replace("NAME", "각인").encode("cp949"))
    assert "save as UTF-8" in warnings_of(opened(path))
