import base64
import io
import json
import math
import re
from html.parser import HTMLParser

import pytest
from PIL import Image
from pytest import approx

from support.designs import box, drawing, saved
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.lab import bench, tricks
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
    monkeypatch.setattr(bench, "DROPS", 10)
    monkeypatch.setattr(bench, "ATTEMPTS", 2)
    monkeypatch.setattr(tricks, "_MOST_ACROSS", 5)
    monkeypatch.setattr(tricks, "ERROR_MM", 0.3)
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
        (["step.svg", "--jobs", "0"], "--jobs: "),
        (["step.svg", "--export", "a.png"], ".svg, .stl"),
        (["step.svg", "--export", "step.svg"], "will not be overwritten"),
        (["horse", "--units", "in"], "--units: this only goes with"),
    ],
)
def test_bad_input(tada, step, monkeypatch, arguments, cause):
    monkeypatch.chdir(step.parent)
    before = step.read_bytes()
    ran = tada("lab", *arguments, "--json")
    assert (ran.status, ran.out, step.read_bytes()) == (2, "", before)
    assert cause in ran.err
