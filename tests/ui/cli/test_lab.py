import base64
import io
import json
import math
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from PIL import Image
from pytest import approx

from support.designs import box, drawing, saved
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.lab import acrobat_map, experiments, stacking
from tada.ui.reports.lab.pictures import picture


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for key, value in attributes if key in ("src", "href") or key.startswith("on")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def step(tmp_path):
    return drawing(tmp_path, '<rect width="40" height="20"/>', name="step.svg")


def test_quick_json(tada, step):
    ran = tada("lab", step, "--quick", "--json", "--thickness-mm", 16, "--density", 1.2, "--friction", 2)
    found = json.loads(ran.out)
    assert (ran.status, ran.err, found["stands"], found["warnings"]) == (0, "", True, [])
    assert (found["size_mm"], found["centre_of_mass_mm"]) == ([40, 16, 20], [0, 0, 10])
    assert (found["volume_mm3"], found["mass_g"], found["slide_deg"]) == approx((12_800, 15.36, 45))
    assert found["tip_deg"] == approx(math.degrees(math.atan(0.8)), abs=0.01)
    assert sum(pose["probability"] for pose in found["poses"]) == approx(1, abs=1e-3)
    assert (found["acrobat_map"], found["tricks"]) == (None, [])


def test_a_full_report_and_its_page(tada, step, tmp_path, monkeypatch):
    monkeypatch.setattr(experiments, "DROPS", 10)
    monkeypatch.setattr(stacking, "RUNS", 2)
    monkeypatch.setattr(acrobat_map, "_MOST_ACROSS", 5)
    monkeypatch.setattr(stacking, "ERROR_MM", 0.3)
    ran = tada("lab", step, "--json", "--jobs", 1, "--html", tmp_path / "out.html")
    found = json.loads(ran.out)
    # The map is 14 mm deep, so its outer rows are 0.6 mm beyond the step's edges.
    assert found["acrobat_map"]["rows"] == ["xxxxx", "ooooo", "ooooo", "ooooo", "xxxxx"]
    assert found["acrobat_map"]["best_mm"] == [0, 0]
    assert [(trick["stands"], trick["rate"]) for trick in found["tricks"]] == [(True, 1)] * 7
    assert sum(pose["drops"]["rate"] for pose in found["poses"]) == approx(1)
    page = Page(tmp_path / "out.html")
    assert "Where an acrobat can stand" in page.text and "26.6°" in page.text
    assert len(page.links) > 20 and all(link.startswith("data:image/") for link in page.links)
    assert Image.open(io.BytesIO(base64.b64decode(page.links[0].partition(",")[2]))).size == (520, 520)


def test_a_piece_that_falls_is_fixed_and_its_versions_are_compared(tada, tmp_path):
    first = drawing(tmp_path, '<polygon points="0,30 8,30 28,0 20,0"/>', name="lean.svg")
    fixed, page = tmp_path / "next" / "lean.svg", tmp_path / "out.html"
    ran = tada("lab", first, "--quick", "--fix", fixed, "--html", page)
    assert "at [14, 15], is 6.00 mm past the edge of its feet" in ran.out and "the foot at [8, 30]" in ran.out
    assert all(
        words in Page(page).text
        for words in ("Why it falls", "How its lines were read", "How to fix it", "small-parts cylinder")
    )
    before, after = map(json.loads, tada("lab", first, fixed, "--quick", "--json").out.splitlines())
    assert (before["prop"], before["support_margin_mm"], after["fixes"]) == (str(first), -6, [])
    assert after["tip_deg"] == approx(before["fixes"][0]["tip_deg"], abs=0.01) and after["tip_deg"] >= 5
    ran = tada("lab", first, fixed, "--quick", "--html", page)
    assert re.search(r"stands +no +yes", ran.out) and str(fixed) in Page(page).text


def test_pairs_can_be_typed_into_a_scene_and_their_odds_are_a_trials(tada, tmp_path, monkeypatch):
    for module, name, value in ((experiments, "DROPS", 1), (stacking, "RUNS", 12), (acrobat_map, "_MOST_ACROSS", 5)):
        monkeypatch.setattr(module, name, value)
    monkeypatch.setattr(experiments, "RIDERS", ("yellow",))
    # The chair's only ledge that is wide enough is 10 to 30 mm right of its middle. The wedge has none.
    chair = drawing(tmp_path, '<path d="M0 40H60V20H40V30Z"/>', name="chair.svg")
    wedge = drawing(tmp_path, '<path d="M0 30H18L0 0Z"/>', name="wedge.svg")
    ran = tada("lab", chair, wedge, "--json", "--jobs", 1, "--seed", 3, "--html", tmp_path / "out.html")
    (pair,), (other,) = (json.loads(line)["pairs"] for line in ran.out.splitlines())
    assert (pair["lower"], pair["upper"], other["lower"], other["rate"]) == ("chair", "wedge", "wedge", 0)
    assert pair["at_mm"] == approx([20 + 3, 0], abs=1)  # the wedge's weight is 3 mm left of its origin
    assert f"at_mm = [{pair['at_mm'][0]:g}, 0]" in Page(tmp_path / "out.html").text
    (tmp_path / "pair.toml").write_text(
        'format = 1\nprops = { chair = { mesh = "chair.svg" }, wedge = { mesh = "wedge.svg" } }\n'
        f'pieces = [{{ kind = "chair", at_mm = [0, 0] }}, {{ kind = "wedge", at_mm = {pair["at_mm"]} }}]'
    )
    trial = tada("trial", tmp_path / "pair.toml", "--json", "--jobs", 1, "--seed", 3, "--runs", 12, "--error-mm", 2)
    assert json.loads(trial.out)["interval"] == pair["interval"]


def test_no_winner_is_marked_for_a_difference_that_is_noise(tada, tmp_path):
    def marks(*heights):
        files = [drawing(tmp_path, f'<rect width="40" height="{mm}"/>', name=f"{mm}.svg") for mm in heights]
        return tada("lab", *files, "--quick").out.count("▲")

    assert (marks(40, 40.5), marks(40, 60)) == (0, 4)


def test_a_wheel_is_told_that_it_rolls_and_of_no_false_neck(tada):
    draft = Path(__file__).parents[2] / "sim/lab/drawings/unicyclist.svg"
    found = json.loads(tada("lab", draft, "--quick", "--json").out)
    assert found["axle"]["in_drawing"] == approx([60, 101], abs=0.02) and found["axle"]["radius_mm"] == approx(9, 0.01)
    assert [flaw["problem"] for flaw in found["making"]] == ["small_part"]
    out = tada("lab", draft, "--quick").out
    assert "It rolls over" in out and "its feet" not in out


def test_a_fix_says_what_an_outline_cannot_hold_and_writes_nothing_false(tada, tmp_path, monkeypatch):
    tall = drawing(tmp_path, '<rect width="12" height="100"/>')
    ran = tada("lab", tall, "--quick", "--thickness-mm", 3, "--fix", tmp_path / "a.svg")
    assert (ran.status, "--thickness-mm 9" in ran.err) == (0, True)  # 50 mm up, 5° needs 8.75 mm
    monkeypatch.setattr(experiments, "fixes_of", lambda *_: ())
    ran = tada("lab", tall, "--quick", "--thickness-mm", 3, "--fix", tmp_path / "b.svg")
    assert (ran.status, (tmp_path / "b.svg").exists()) == (1, False)


def test_one_part_of_a_sheet_is_checked_for_a_router_and_cut_with_a_kerf(tada, tmp_path):
    sheet = drawing(tmp_path, '<path id="ell" d="M0,0H10V40H70V50H0Z"/><rect id="tile" x="80" width="9" height="9"/>')
    ran = tada(
        "lab", sheet, "--part", "ell", "--cutter", "router", "--export", tmp_path / "a.dxf", "--kerf-mm", 3, "--json"
    )
    (corner,) = json.loads(ran.out)["making"]
    assert (corner["problem"], corner["at_mm"], corner["in_drawing"]) == ("tight_corner", [-25, 0, 10], [10, 40])
    assert json.loads(tada("lab", tmp_path / "a.dxf", "--quick", "--json").out)["size_mm"] == approx(
        [73, 10, 53], abs=0.01
    )


def test_names_stay_text_on_a_korean_page(tada, tmp_path):
    name = '<script>alert(1)</script>" onload="{{7*7}} $\\bad$ [red]'
    (tmp_path / "odd.toml").write_text(f"format = 1\nlike = 'beam'\nname = '{name}'\n")
    ran = tada("lab", tmp_path / "odd.toml", "--quick", "--html", tmp_path / "out.html", "--lang", "ko")
    page = Page(tmp_path / "out.html")
    assert name in ran.out and name in page.text and "균형 보고서" in page.text
    assert "script" not in page.tags and all(link.startswith("data:image/") for link in page.links)


def test_the_table_tells_what_was_assumed_and_warns(tada, tmp_path):
    out = tada("lab", saved(tmp_path, box(10, 10, 20) + box(10, 10, 20, (20, 0, 0))), "--quick").out
    assert "topples at a tilt of 26.6°" in out and re.search(r"mass +2.6 g", out)
    assert "assumed: the file names no unit" in out and "warning: the file has 2 bodies" in out


def test_a_drawing_that_is_refused_still_gets_its_page(tada, tmp_path):
    sheet = drawing(
        tmp_path,
        '<rect width="9" height="9"/><rect x="500" width="9" height="9"/>',
        'width="600mm" viewBox="0 0 600 20"',
    )
    ran = tada("lab", sheet, "--html", tmp_path / "out.html")
    assert ran.status == 2 and "--part picks one of 1, 2" in ran.err and "cut 2" in Page(tmp_path / "out.html").text


def test_a_picture_shows_the_paint_where_it_is():
    beam = BUILT_IN["beam"]
    image = picture([(beam, Pose((0, 0, 0)))], 200)
    ends, wood = image.getpixel((32, 92)), image.getpixel((72, 98))
    assert ends[0] > 2 * ends[1] and wood[0] < 1.5 * wood[1] and (ends[3], wood[3]) == (255, 255)
    assert image.getpixel((100, 5))[3] == 0


def test_export_and_a_kind_from_a_box(tada, step, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "stair.toml").write_text('format = 1\nmesh = "../step.svg"\n')
    assert tada("lab", "Stair", "--box", tmp_path / "mine", "--scale", 2, "--export", tmp_path / "big.stl").status == 0
    assert json.loads(tada("lab", tmp_path / "big.stl", "--quick", "--json").out)["size_mm"] == [80, 20, 40]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hors"], "nearest known one is 'horse'"),
        (["gone.stl"], "gone.stl: there is no such file"),
        (["step.svg", "--units", "furlongs"], "--units: expected"),
        (["step.svg", "--density", "nan"], "--density: "),
        (["step.svg", "--height-mm", "-3"], "--height-mm: "),
        (["step.svg", "--scale", "50"], "--scale: the piece measures"),
        (["step.svg", "--centre-of-mass", "1,2"], "--centre-of-mass: expected three"),
        (["step.svg", "--up", "y"], "--up: a drawing"),
        (["step.svg", "--fix-deg", "nan"], "--fix-deg: expected an angle"),
        (["step.svg", "--jobs", "0"], "--jobs: "),
        (["step.svg", "--export", "a.png"], ".svg, .stl"),
        (["step.svg", "--export", "step.svg"], "will not be overwritten"),
        (["step.svg", "--export", "a.stl", "--kerf-mm", "0.2"], "a kerf needs a cut file"),
        (["step.svg", "--kerf-mm", "nan"], "--kerf-mm: "),
        (["step.svg", "--cutter", "lazer"], "nearest known one is 'laser'"),
        (["step.svg", "--fix", "step.svg"], "will not be overwritten"),
        (["step.svg", "--fix", "a.svg", "--export", "a.svg"], "used twice"),
        (["step.svg", "horse", "--fix", "a.svg"], "--fix: this writes one piece"),
        (["barrel", "--fix", "a.svg"], "name an .stl file"),
        (["horse", "--units", "in"], "--units: this only goes with"),
    ],
)
def test_bad_input(tada, step, monkeypatch, arguments, cause):
    monkeypatch.chdir(step.parent)
    before = step.read_bytes()
    ran = tada("lab", *arguments, "--json")
    assert (ran.status, ran.out, step.read_bytes()) == (2, "", before)
    assert cause in ran.err
