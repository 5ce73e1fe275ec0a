"""Paint and engraving stay on the piece, wherever the piece goes."""

import json
import math
import shutil
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from support.designs import drawing, opened
from tada.models import BadInput
from tada.models.base.documents import Document
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.paint import BARE_WOOD
from tada.models.pieces.props import PropTable, build_kind, portable
from tada.sim import load_scene
from tada.sim.circus.box import packing
from tada.sim.circus.box.reader import load_box
from tada.sim.scene.writer import save_scene
from tada.ui.pictures import painting

DESIGNS = Path(__file__).parent / "designs"
GIRAFFE, YELLOW, BROWN = DESIGNS / "giraffe.svg", "#e8b030", "#7a4a1a"
SQUARE = 'x="10" y="10" width="20" height="20"'


def built(table):
    document = Document(json.loads(json.dumps(table)))
    return build_kind("prop", document.parse(PropTable), BUILT_IN, document)


def colour_at(kind, x, z):
    image, (low, high) = painting.texture(kind), painting.frame(kind)
    across, up = ((x, z) - low) / (high - low)
    return image.getpixel((int(across * image.width), int((1 - up) * image.height)))


def levels(colour):
    return approx(tuple(bytes.fromhex(colour[1:])), abs=16)  # the grain darkens it a little


def assert_is_the_giraffe(kind, scale=1):
    """Its page has it from x = 60 to 114 and y = 82 to 150, with an eye at 103, 87."""
    spots, eye = kind.patches
    assert (kind.colour, spots.colour, eye.colour) == (YELLOW, BROWN, "#000000")
    assert spots.area.area == approx(scale**2 * math.pi * (2.5**2 + 4 + 4), 5e-3)
    assert eye.area.centroid.coords[0] == approx((16 * scale, 63 * scale), abs=0.01)
    assert kind.shape.drawing.in_file(eye.area.centroid.coords[0]) == approx((103, 87), abs=0.01)
    assert (*kind.shape.drawing.unit_mm, *kind.shape.drawing.page) == approx((scale, scale, 0, 0, 210, 297))
    assert kind.shape.exact_outline.area == approx(994 * scale**2)


def test_the_giraffe_keeps_its_spots_at_any_scale():
    assert_is_the_giraffe(opened(GIRAFFE))
    assert_is_the_giraffe(opened(opened(GIRAFFE), scale=0.5), 0.5)


def test_the_texture_shows_it_and_the_edges_are_not_blackened_by_its_outline():
    kind = opened(GIRAFFE)
    assert colour_at(kind, -21, 22) == levels(BROWN) and colour_at(kind, -27, 10) == levels(YELLOW)


def test_paint_at_the_edge_wraps_round_it_and_a_ring_is_hollow(tmp_path):
    ring = '<circle cx="20" cy="24" r="3" fill="none" stroke="#00f"/>'
    art = f'<g id="paint"><rect width="40" height="15" fill="#f00"/>{ring}</g>'
    kind = opened(drawing(tmp_path, f'<rect {SQUARE} fill="#ff0"/>{art}'))
    assert [colour_at(kind, *at) for at in ((10.2, 18), (3, 6), (0, 6))] == [
        *map(levels, ("#ff0000", "#0000ff", "#ffff00"))
    ]


def test_engraving_shows_as_a_dark_line():
    kind = opened(DESIGNS / "engraved-giraffe.svg")
    assert colour_at(kind, -21, 22) == levels(BARE_WOOD) and sum(colour_at(kind, -21, 25.5)) < 400


@pytest.mark.parametrize(
    ("body", "colour", "paint"),
    [
        (f"<rect {SQUARE}/>", BARE_WOOD, []),
        (f'<rect {SQUARE}/><circle cx="20" cy="20" r="2" fill="#fff" opacity=".5"/>', "#000000", [("#ffffff", 0.5)]),
        (
            f'<rect {SQUARE} fill="red"/><path d="M12 20H28" stroke="#000" stroke-width=".5"/>',
            "#ff0000",
            [("#000000", 1)],
        ),
        (f'<rect {SQUARE} fill="none" stroke="red"/><circle cx="20" cy="20" r="2"/>', BARE_WOOD, [("#000000", 1)]),
        (
            '<linearGradient id="a"><stop stop-color="#c80000"/><stop stop-color="#0000c8"/></linearGradient>'
            f'<linearGradient id="b" href="#a"/><rect {SQUARE} fill="url(#b)"/>',
            "#640064",
            [],
        ),
    ],
)
def test_colours(tmp_path, body, colour, paint):
    kind = opened(drawing(tmp_path, body))
    assert (kind.colour, [(patch.colour, patch.opacity) for patch in kind.patches]) == (colour, paint)


def test_what_is_typed_replaces_what_was_drawn():
    assert len((kind := built({"mesh": str(GIRAFFE), "colour": "#112233"})).patches) == 2 and kind.colour == "#112233"
    assert built({"mesh": str(GIRAFFE), "paint": []}).patches == ()


def test_art_travels_in_a_scene_and_in_a_saved_games_box(tmp_path):
    folder = shutil.copytree(DESIGNS, tmp_path / "box")
    (folder / "giraffe.toml").write_text('format = 1\nmesh = "giraffe.svg"\n')
    (folder / "lined.toml").write_text('format = 1\nmesh = "engraved-giraffe.svg"\n')
    (folder / "moon.toml").write_text('format = 1\nmesh = "sheet.svg"\npart = 2\n')
    (tmp_path / "a.toml").write_text('format = 1\nprops.g.mesh = "box/giraffe.svg"\n')
    save_scene(load_scene(tmp_path / "a.toml"), tmp_path / "away" / "a.toml")
    packed = json.dumps(packing.pack(load_box(folder)))
    shutil.rmtree(folder)
    assert_is_the_giraffe(load_scene(tmp_path / "away" / "a.toml").props["g"])
    kinds = packing.unpack(json.loads(packed)).kinds
    assert_is_the_giraffe(kinds["giraffe"])
    assert kinds["lined"].engraving.length == approx(2 * math.pi * 6.5, 2e-3)
    assert (kinds["moon"].colour, kinds["moon"].shape.size[0]) == ("#eeee00", approx(60))


def test_crowded_art_is_thinned_to_fit_a_scene(tmp_path):
    places = np.random.default_rng(0).uniform(3, 97, (700, 2))
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="1.5" fill="#{i:03}"/>' for i, (x, y) in enumerate(places))
    table = portable(opened(drawing(tmp_path, f'<rect width="100" height="100" rx="5" fill="tan"/>{dots}')))
    assert len(json.dumps(table)) < 100_000
    assert [patch.area.area for patch in built(table).patches] == approx([math.pi * 1.5**2] * 700, 0.15)


def test_damaged_packed_art_is_bad_input():
    packed = portable(opened(GIRAFFE))["packed"]
    for damaged in (packed["drawing"][:-20], packed["data"]):
        with pytest.raises(BadInput, match="damaged"):
            built({"packed": packed | {"drawing": damaged}})
