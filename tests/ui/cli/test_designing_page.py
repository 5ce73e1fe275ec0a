"""The manual's tour, followed as it is written."""

import re
import shlex
import shutil
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def test_the_tour_works(tada, tmp_path, monkeypatch):
    page = (DOCS / "designing.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("mybox").mkdir()
    shutil.copy(DOCS / "examples" / "bear.svg", "mybox")
    for name, text in re.findall(r"as `([\w/]+\.toml)`.*?```toml\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    shortened = {"lab": ["--quick"], "trial": ["--runs", "2"], "check": []}
    printed = ""
    for command, rest in re.findall(r"^tada (lab|trial|check) (.*)", page, re.MULTILINE):
        ran = tada(command, *shlex.split(rest), *shortened[command])
        assert (ran.status, ran.err) == (0, "")
        printed += ran.out
    assert re.search(r"`(bear: .*?)`", page)[1] in printed
    assert all(Path(name).is_file() for name in ("horse.svg", "bear.html", "ride-thickness_mm.csv"))
