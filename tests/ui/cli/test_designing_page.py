"""The manual's tour, followed as it is written. What opens a window is tested with the sandbox."""

import re
import shlex
import shutil
from pathlib import Path

import pypdfium2

from tada.sim.circus.bots import Finished, perform_act
from tada.sim.circus.game.performance import perform

DOCS = Path(__file__).parents[3] / "docs"
# The lab's trials and pages, and the bots' later acts, have tests of their own, and are slow.
SHORTER = {
    "lab": ["--quick"],
    "trial": ["--runs", 2, "--jobs", 1],
    "check": ["--jobs", 1],
    "box card": ["--jobs", 1],
    "simulate": ["--games", 1, "--players", 1, "--bot", "skilled", "--jobs", 1],
}


def first_act_only(box, view, *more):
    return perform_act(box, view, *more) if view.act == 1 else [Finished(perform({}, []), 9.0, 0, 0)]


def test_the_tour_works(tada, tmp_path, monkeypatch):
    monkeypatch.setattr("tada.sim.lab.pricing.RUNS", 4)
    monkeypatch.setattr("tada.sim.lab.focus.PICTURE_RUNS", 2)
    monkeypatch.setattr("tada.sim.circus.simulation.games.perform_act", first_act_only)
    monkeypatch.setattr("tada.ui.cli.lab._page", lambda *_: "<!DOCTYPE html>")
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DOCS / "examples", "zoo")
    shutil.move("zoo/stacks", "stacks")
    page = (DOCS / "designing.md").read_text(encoding="utf-8")
    printed = ""
    for line in re.findall(r"^tada (?!sandbox|play)(.*)", page, re.MULTILINE):
        shorter = [word for start, words in SHORTER.items() if line.startswith(start) for word in words]
        ran = tada(*shlex.split(line), *shorter)
        assert (ran.status, ran.err) == (0, ""), line
        printed += ran.out.replace("\\", "/")
    for shown in re.findall(r"```text\n(.*?)\n```", page, re.DOTALL):
        assert shown in printed
    assert "night-ride: stands" in printed and "It scored in 1 of 3 chances" in printed
    assert re.findall(r'id="(\w+)-2"', Path("kit/cut-1.svg").read_text(encoding="utf-8")) == [
        "giraffe",
        "bear",
        "owl",
        "stool",
    ]
    booklet = " ".join(each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument("kit/print-and-play.pdf"))
    booklet = " ".join(booklet.split())
    for words in ("The night zoo", "Night ride", "Stands on the stool.", "Lookout", "bear: counts as the horse"):
        assert words in booklet
    assert "Rings" not in booklet
