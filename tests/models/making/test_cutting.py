"""Cut files are read back by ezdxf and svgelements, and not by the code that wrote them."""

import io
import math
from itertools import combinations

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely
import svgelements
from pytest import approx
from shapely import affinity

from support.designs import drawing, opened, plank
from tada.models import BadInput
from tada.models.making import cutting, nesting
from tada.models.making.export import export
from tada.models.making.kit import make_kit
from tada.models.pieces.catalogue import BUILT_IN

NONE = shapely.MultiLineString()
WASHER = shapely.Point(0, 15).buffer(15, quad_segs=90) - shapely.box(-4, 10, 4, 20)
FLAT = [name for name in BUILT_IN if name not in ("barrel", "yellow", "red")]


def polylines(data, layer="cut"):
    return list(ezdxf.read(io.StringIO(data.decode())).modelspace().query(f'LWPOLYLINE[layer=="{layer}"]'))


def flattened(polyline):
    return [(point.x, point.y) for point in ezdxf.path.make_path(polyline).flattening(0.0005)]


def dxf_area(data):
    return shapely.build_area(shapely.MultiLineString([flattened(line) for line in polylines(data)]))


def svg_area(data, height):
    (path,) = [e for e in svgelements.SVG.parse(io.BytesIO(data), reify=False).elements() if e.id == "it"]
    rings = [
        [
            point
            for step in sub
            if not isinstance(step, svgelements.Move)
            for point in step.npoint(np.linspace(0, 1, 90))
        ]
        for sub in svgelements.Path(path.values["d"]).as_subpaths()
    ]
    return shapely.build_area(shapely.MultiLineString([[(x, height - y) for x, y in (*r, r[0])] for r in rings]))


def apart_mm(one, other):
    """The furthest that either edge strays from the other, once their middles are together."""
    shift = np.subtract(one.centroid.coords[0], other.centroid.coords[0])
    edges = one.boundary, affinity.translate(other, *shift).boundary
    points = [shapely.points(shapely.get_coordinates(edge.segmentize(0.2))) for edge in edges]
    return max(shapely.distance(points[0], edges[1]).max(), shapely.distance(points[1], edges[0]).max())


@pytest.mark.parametrize("name", FLAT)
def test_with_no_kerf_every_piece_reads_back_as_itself(name):
    outline = BUILT_IN[name].shape.outline
    cut = cutting.Cut.of(outline, NONE)
    assert apart_mm(outline, dxf_area(cutting.dxf({"it": cut}, cut.size_mm))) < 0.05


@pytest.mark.parametrize("turned", [False, True])
def test_both_forms_hold_the_same_shape_the_same_way_round(turned):
    outline = BUILT_IN["horse"].shape.outline
    cuts = {"it": cutting.Cut.of(outline, NONE).placed(7, 9, turned=turned)}
    found = dxf_area(cutting.dxf(cuts, (90, 80)))
    assert found.bounds[:2] == approx((7, 9), abs=0.01)
    assert apart_mm(affinity.rotate(outline, 90 * turned), found) < 0.05
    assert (found ^ svg_area(cutting.svg(cuts, (90, 80)), 80)).area < 0.1


def test_a_kerf_moves_the_edge_out_and_the_hole_in_which_is_cut_first():
    data = cutting.dxf({"it": cutting.Cut.of(WASHER, NONE, 0.2)}, (40, 40))
    hole, edge = (shapely.Polygon(flattened(line)) for line in polylines(data))
    assert hole.area == approx(7.8 * 9.8, abs=0.01)
    assert edge.area == approx(math.pi * 15.1**2, rel=5e-4)
    assert all(line.closed for line in polylines(data))


def test_curves_are_a_few_arcs_and_corners_stay_sharp():
    hole, edge = cutting.Cut.of(WASHER, NONE).cut
    assert len(edge.steps) <= 4 and edge.steps[:, 2].all()
    assert len(hole.steps) == 4 and not hole.steps[:, 2].any()


def test_the_facets_of_a_rounded_corner_become_a_curve_with_no_kink():
    """The elephant's rump is a quarter of a circle of 10 mm, which the simulation has in seven facets."""
    cut = cutting.Cut.of(BUILT_IN["elephant"].shape.outline, NONE)
    points = np.array(flattened(polylines(cutting.dxf({"it": cut}, cut.size_mm))[0]))
    rump = points[(points[:, 0] < 9) & (points[:, 1] > 23)]
    ways = np.sort(np.arctan2(*np.diff(rump, axis=0).T[::-1]) % math.pi)
    assert np.degrees(np.diff(ways)).max() < 4 < 90 / 7


@pytest.mark.parametrize("name", ["it.dxf", "it.svg"])
def test_an_exported_cut_file_opens_as_the_piece_with_its_engraving(tmp_path, name):
    body = '<path fill="none" stroke="red" d="M0,0H40V20H0Z M5,5h6v6h-6Z"/>'
    kind = opened(
        drawing(tmp_path, body + '<g id="engrave"><circle cx="25" cy="10" r="4" fill="none" stroke="blue"/></g>')
    )
    export(kind, tmp_path / name, 0.0)
    again = opened(tmp_path / name)
    assert again.shape.volume == approx((800 - 36) * 10, rel=1e-4)
    assert again.engraving.bounds == approx((1, 6, 9, 14), abs=0.02)
    assert again.warnings == ()


@pytest.mark.parametrize("seed", range(3))
def test_parts_are_packed_apart_within_the_margins_and_with_little_waste(seed):
    sizes = np.random.default_rng(seed).uniform(8, 70, (80, 2)).tolist()
    places = nesting.nest(sizes, (300, 200))
    boxes = [
        (place.sheet, shapely.box(place.x, place.y, *np.add(place[1:3], size[:: -1 if place.turned else 1])))
        for place, size in zip(places, sizes, strict=True)
    ]
    assert all(shapely.box(5, 5, 295, 195).buffer(1e-6).covers(box) for _, box in boxes)
    assert min(a.distance(b) for (one, a), (other, b) in combinations(boxes, 2) if one == other) > 2 - 1e-6
    assert max(place.sheet for place in places) <= sum((w + 2) * (h + 2) for w, h in sizes) / (290 * 190) / 0.75


def test_a_kit_has_sheets_for_each_thickness_and_a_model_of_what_is_round():
    counts = {BUILT_IN["beam"]: 3, BUILT_IN["elephant"]: 1, BUILT_IN["barrel"]: 2}
    kit = make_kit(counts, (60, 90), 0.2)  # the beam fits only on end
    files = dict(kit.files())
    assert [(sheet.thickness_mm, len(sheet.cuts)) for sheet in kit.sheets] == [(10, 3), (12, 1)]
    assert sorted(files) == ["barrel.stl", "cut-1.dxf", "cut-1.svg", "cut-2.dxf", "cut-2.svg"]
    beams = shapely.get_parts(dxf_area(files["cut-1.dxf"]))
    assert [np.ptp(np.reshape(beam.bounds, (2, 2)), axis=0).tolist() for beam in beams] == [
        approx([5.2, 72.2], abs=0.01)
    ] * 3
    guides = shapely.MultiLineString([flattened(line) for line in polylines(files["cut-1.dxf"], "engrave")])
    assert guides.length > 100 and shapely.union_all(beams).contains(guides)


def test_what_cannot_be_made_is_refused():
    with pytest.raises(BadInput, match="'plank' needs a sheet of at least 331 × 31 mm"):
        make_kit({plank(shapely.box(0, 0, 320.4, 20.4)): 1})
    with pytest.raises(BadInput, match="at most 2,000"):
        make_kit({BUILT_IN["beam"]: 10**9})
