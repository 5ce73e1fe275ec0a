"""The manual's tour, followed as it is written."""

import re
import shlex
import shutil
from pathlib import Path

from tada.sim.circus.box import supply

DOCS = Path(__file__).parents[3] / "docs"


def test_the_tour_works(tada, tmp_path, monkeypatch):
    """Pages and the standard pieces have tests of their own, so here the kit is of the giraffe alone."""
    whole = supply.contents
    monkeypatch.setattr(supply, "contents", lambda box: {k: n for k, n in whole(box).items() if k.name == "giraffe"})
    monkeypatch.setattr("tada.ui.reports.kit.booklet.booklet", lambda *_: b"%PDF-")
    monkeypatch.setattr("tada.ui.cli.lab._page", lambda _: "<!DOCTYPE html>")
    page = (DOCS / "designing.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("mybox").mkdir()
    shutil.copy(DOCS / "examples" / "giraffe.svg", ".")
    for name, text in re.findall(r"as `([\w/]+\.toml)`.*?```toml\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    shortened = {"lab": ["--quick"], "trial": ["--runs", "2"], "check": [], "kit": []}
    printed = ""
    for command, rest in re.findall(r"^tada (lab|trial|check|kit) (.*)", page, re.MULTILINE):
        ran = tada(command, *shlex.split(rest), *shortened[command])
        assert (ran.status, ran.err) == (0, "")
        printed += ran.out
    assert re.search(r"```text\n(.*?)```", page, re.DOTALL)[1] in printed
    assert all(Path(name).is_file() for name in ("horse.svg", "giraffe.dxf", "ride-thickness_mm.csv"))
    assert 'id="giraffe-1"' in Path("kit/cut-1.svg").read_text(encoding="utf-8")
