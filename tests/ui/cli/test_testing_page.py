"""The manual's tour of regression testing, followed as it is written."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

PAGE = (Path(__file__).parents[3] / "docs/testing.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"(?:this\sas\s`(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def run_pytest(arguments):
    """Through the installed entry point, as a user's pytest finds it."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    ran = subprocess.run([sys.executable, "-m", "pytest", *arguments], env=env, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout


def test_the_tour_works(tada, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    printed = ""
    for name, language, text in BLOCK.findall(PAGE):
        if name:
            Path(name).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, {})
        elif language == "text":
            assert re.match(re.sub(r"…|\d+", r"\\w+", re.escape(text)), printed.replace(os.sep, "/"))
        else:
            for program, rest in re.findall(r"^(?: +- )?(tada|pytest) (.*)", text, re.MULTILINE):
                if program == "pytest":
                    run_pytest(shlex.split(rest))
                    continue
                ran = tada(*shlex.split(rest, comments=True))
                assert (ran.status, ran.err) == (int("exits with 1" in rest), "")
                printed = ran.out

    x, _, z = tomllib.loads(Path("scenes/steep.toml").read_text(encoding="utf-8"))["expect"]["at_mm"]["ladder"]
    assert (round(x), round(z)) == (15, 26)  # 30 mm up a slope of 60°
    assert all(Path(name).stat().st_size for name in ("side.png", "fall.gif"))
    cases = [case.get("name") for case in ElementTree.parse("report.xml").iter("testcase")]
    assert len(cases) == 3 and "steep" in cases
