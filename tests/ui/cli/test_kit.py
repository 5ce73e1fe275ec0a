"""`tada kit`, with a designer's box that has few cards, since drawing them takes most of the time."""

import csv
import json
from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import trimesh
from pytest import approx

from support.designs import drawing, opened
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.supply import contents

LEFT_OUT = ["demands", *list(STANDARD.guests)[6:], *[name for name, card in STANDARD.challenges.items() if card.scene]]
BOX = f"""format = 1
without = {json.dumps(LEFT_OUT)}
[props."../peg"]
name = {{ en = "=peg <b>", ko = "말뚝" }}
profile_mm = [[5, 0], [5, 30]]
[props.slab]
outline_mm = [[-20, 0], [20, 0], [20, 10], [-20, 10]]
thickness_mm = 6
[tiles.slabs]
deck = "component"
pieces = ["slab", "slab"]
[demands.perch]
name = {{ en = "<b>Perch</b>", ko = "횃대" }}
colour = "acrobats"
points = 7
pattern = {{ base = {{ kind = "blue" }}, top = {{ kind = "yellow", on = ["base"] }} }}
scene.pieces = [{{ id = "base", kind = "blue", at_mm = [0, 0] }}, {{ id = "top", kind = "yellow", at_mm = [0, 0] }}]
"""


@pytest.fixture
def box(tmp_path):
    (tmp_path / "box").mkdir()
    (tmp_path / "box" / "box.toml").write_text(BOX, encoding="utf-8")
    return tmp_path / "box"


def longest_run_mm(pixels, colour, per_mm):
    """From the first pixel of a colour to the last, across and down."""
    rows, columns = np.nonzero(abs(pixels.astype(int) - colour).max(axis=2) < 6)
    return (np.ptp(columns) + 1) / per_mm, (np.ptp(rows) + 1) / per_mm


def test_the_standard_box_holds_what_the_rules_list():
    counts = {kind.name: count for kind, count in contents(STANDARD).items()}
    listed = {"blue": 12, "yellow": 13, "red": 7, "beam": 7, "balloon": 6, "barrel": 9, "horse": 6, "elephant": 4}
    assert counts == listed | dict.fromkeys(STANDARD.guests, 1)


def test_a_designers_box_in_korean_on_letter_paper(tada, box, tmp_path):
    out = tmp_path / "kit"
    out.mkdir()
    (out / "cut-9.svg").touch()
    ran = tada(
        "kit", "--box", box, "--out", out, "--paper", "letter", "--sheet-mm", "600x400", "--lang", "ko", "--json"
    )
    found = json.loads(ran.out)
    assert (ran.status, "cut-9.svg" in ran.err) == (0, True)
    assert {path.name for path in out.iterdir()} == {*found["files"], "cut-9.svg", ".tada-outputs"}
    assert {sheet["thickness_mm"] for sheet in found["sheets"]} == {6, 10, 12}

    parts = {row["kind"]: row for row in csv.DictReader((out / "parts.csv").read_text("utf-8-sig").splitlines())}
    slab, peg = parts["slab"], parts["../peg"]
    assert (slab["count"], float(slab["mass_g"]), float(slab["total_mass_g"])) == ("2", 1.56, 3.12)
    assert (peg["name"], peg["count"], peg["files"], "camel" in parts) == ("말뚝", "1", "peg.stl", False)
    assert trimesh.load(out / "peg.stl").extents == approx([10, 10, 30])
    cut = Counter(name.rpartition("-")[0] for sheet in found["sheets"] for name in sheet["pieces"])
    assert cut == {kind: int(row["count"]) for kind, row in parts.items() if not row["files"].endswith(".stl")}
    assert opened(out / f"{slab['files']}.svg", part="slab-2").shape.size == approx((40, 10, 10), abs=0.01)

    pages = list(pypdfium2.PdfDocument(out / "print-and-play.pdf"))
    texts = [page.get_textpage().get_text_range() for page in pages]
    assert all(page.get_size() == approx((792, 612)) for page in pages)
    assert all("100 mm여야" in text for text in texts) and any("횃대" in text for text in texts)

    def seen(words):
        page = next(page for page, text in zip(pages, texts, strict=True) if words in text)
        return page.render(scale=4 * 25.4 / 72, rev_byteorder=True).to_numpy()[..., :3]

    ring = seen("180 × 130")
    assert longest_run_mm(ring[: 4 * 190], (0xF6, 0xE6, 0xC4), 4) == approx((180, 130), abs=0.7)
    assert np.ptp(np.flatnonzero(ring[4 * 196].min(axis=1)[: 4 * 150] < 230)) / 4 == approx(100, abs=0.5)
    reds = np.flatnonzero(abs(seen("점선대로")[4 * 16].astype(int) - (0xD2, 0x3A, 0x30)).max(axis=1) < 6) / 4
    assert reds[np.diff(reds, prepend=0) > 5][:4] - (279.4 - 252) / 2 == approx([36, 84, 132, 180], abs=0.6)


def test_a_name_stays_text_in_the_parts_list(box):
    from tada.models.making.kit import make_kit
    from tada.sim.circus.box.reader import load_box
    from tada.ui.reports.kit.parts import parts_csv

    assert b"'=peg <b>" in parts_csv(make_kit({load_box(box).kinds["../peg"]: 1}))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sheet-mm", "big"], "--sheet-mm: expected a size"),
        (["--sheet-mm", "0x200"], "--sheet-mm: expected 20 to"),
        (["--sheet-mm", "30x30"], "'blue' needs a sheet of at least 3"),
        (["--paper", "a3"], "--paper: unknown paper"),
        (["--kerf-mm", "-1"], "--kerf-mm: "),
    ],
)
def test_bad_input_writes_nothing(tada, tmp_path, arguments, cause):
    ran = tada("kit", "--out", tmp_path / "kit", *arguments)
    assert (ran.status, cause in ran.err, (tmp_path / "kit").exists()) == (2, True, False)


SMALL = """format = 1
title = "Slabs 𓂀"
material.thickness_mm = 6
supply.red = 8
props.slab = { outline_mm = [[-20, 0], [20, 0], [20, 20], [-20, 20]], mass_g = 3, role = "beam" }
props.brick = { outline_mm = [[-10, 0], [10, 0], [10, 10], [-10, 10]], density_g_cm3 = 0.9 }
props.peg = { profile_mm = [[5, 0], [5, 30]] }
tiles.new = { deck = "component", pieces = ["slab", "slab", "brick"] }
[demands.bed]
name = "Bed"
colour = "acrobats"
points = 2
pattern = { a = { kind = "slab" }, b = { kind = "brick", on = ["a"] } }
scene.pieces = [
    { id = "a", kind = "slab", at_mm = [0, 10, 3], turn_deg = [90, 0, 0] },
    { id = "b", kind = "brick", at_mm = [0, 0, 6] },
]
"""


@pytest.fixture
def expansion(box, tada, tmp_path):
    (box / "box.toml").write_text(SMALL, encoding="utf-8")
    return lambda *flags: tada("kit", "--box", box, "--expansion", "--out", tmp_path / "kit", "--json", *flags)


def test_an_expansion_has_only_what_is_new_from_one_stock_with_its_cards_set_down_again(expansion, tmp_path):
    ran = expansion("--thickness-mm", 9, "--spares", 1)
    found = json.loads(ran.out)
    parts = {part["kind"]: part for part in found["parts"]}
    assert {kind: part["count"] for kind, part in parts.items()} == {"red": 2, "slab": 3, "brick": 2, "peg": 2}
    assert (parts["slab"]["mass_g"], parts["peg"]["thickness_mm"]) == (approx(3 * 9 / 6), approx(10, abs=0.5))
    assert [sheet["thickness_mm"] for sheet in found["sheets"]] == [9]
    pages = pypdfium2.PdfDocument(tmp_path / "kit/print-and-play.pdf")
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert (len(pages), "Slabs □" in text, "𓂀" in ran.err) == (5, True, True)


def test_a_card_that_needs_its_thickness_stops_the_kit(expansion, box, tmp_path):
    behind = SMALL.replace("[0, 10, 3], turn_deg = [90, 0, 0]", "[0, 0, 0]").replace("[0, 0, 6]", "[0, 2.5, 20]")
    (box / "box.toml").write_text(behind, encoding="utf-8")
    ran = expansion("--thickness-mm", 3)
    assert (ran.status, "at 3 mm thick: bed" in ran.err, (tmp_path / "kit").exists()) == (1, True, False)


def test_a_kit_replaces_an_earlier_one_whole_and_nothing_else(expansion, box, tmp_path, monkeypatch):
    monkeypatch.setattr("tada.ui.reports.kit.booklet.booklet", lambda *_: (b"%PDF-", []))
    out = tmp_path / "kit"
    assert [sheet["thickness_mm"] for sheet in json.loads(expansion().out)["sheets"]] == [10, 6]
    (out / "notes.txt").write_text("mine")
    (out / "parts.csv").write_text("mine")
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    assert expansion("--kerf-mm", 0.2).status == 2
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before
    assert expansion("--force").status == 0
    (box / "box.toml").write_text(SMALL.replace("props.peg", "# props.peg"), encoding="utf-8")
    assert expansion("--thickness-mm", 6).status == 0
    left = {path.name for path in out.glob("[!.]*")}
    assert left == {"cut-1.dxf", "cut-1.svg", "parts.csv", "print-and-play.pdf", "notes.txt"}


def test_engraving_does_not_take_away_the_lines_to_paint_by(tmp_path):
    from tada.models.making.kit import make_kit

    art = """<rect width="40" height="20" fill="red"/><circle cx="10" cy="10" r="5" fill="white"/>
    <g id="engrave"><path d="M 25,10 H 35" fill="none" stroke="black" stroke-width="0.2"/></g>"""
    [sheet] = make_kit({opened(drawing(tmp_path, art)): 1}).sheets
    assert sorted(path.closed for cut in sheet.cuts.values() for path in cut.engrave) == [False, True]


def test_an_old_pictures_copies_give_way_to_the_pieces_that_are_cut():
    from tada.sim.circus.box.pictures import picture
    from tada.sim.circus.box.reader import load_box
    from tada.sim.design.kit_contents import kit_contents

    box = kit_contents(load_box(Path(__file__).parents[2] / "releases/2/box"), expansion=True, thickness_mm=6).box
    assert [piece.kind.shape.size[1] for piece in picture(box, "seal-of-approval").arrangement.pieces] == approx([6, 6])
