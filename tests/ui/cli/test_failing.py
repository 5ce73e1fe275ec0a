"""What the system refuses is one line and status 2, and Ctrl-C keeps what was done."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

SCENE = 'format = 1\n[[pieces]]\nkind = "blue"\nat_mm = [0, 0]\n[expect]\nstable = true\n'
LINES = [
    "check {}",
    "check a.toml --junit {}",
    "check a.toml --box {}",
    "judge {}",
    "lab {}.svg --quick",
    "lab blue --export {}.svg",
    "trial {}",
    "trial a.toml --sweep error=1,2 --csv {}",
    "replay {}",
    "simulate leo --games 1 --save {}",
    "simulate circus --html {}",
]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.toml").write_text(SCENE)


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("path", ["x" * 300, "loop/a", "a.toml/a"], ids=["long", "loop", "under a file"])
def test_a_path_that_cannot_be_is_one_line(tada, line, path):
    Path("loop").symlink_to("loop")
    ran = tada(*line.format(path).split())
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert path in ran.err


def test_an_unreadable_folder_is_never_passed_over(tada, monkeypatch):
    def scandir(path, real=os.scandir):  # permissions do not bind root
        if Path(path).name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return real(path)

    Path("suite/locked").mkdir(parents=True)
    monkeypatch.setattr(os, "scandir", scandir)
    ran = tada("check", "suite", "a.toml", "--junit", "report.xml")
    assert (ran.status, "1 passed" in ran.out) == (2, True)
    assert "locked: the folder cannot be read (Permission denied)" in ran.err
    assert "Permission denied" in ElementTree.parse("report.xml").find(".//error").text


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_a_full_standard_output_is_one_line():
    command = [sys.executable, "-c", "from tada.ui.cli.main import main; main()", "simulate", "leo", "--games", "1"]
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, ran.stderr) == (2, "tada: the output cannot be written (No space left on device)\n")


def test_ctrl_c_reports_the_games_of_leo_that_had_finished(tada, monkeypatch):
    from tada.sim.leo import simulate

    def three_games(bots, setup, _games, seed, real=simulate.play_games):
        yield from real(bots, setup, 3, seed)
        raise KeyboardInterrupt

    monkeypatch.setattr(simulate, "play_games", three_games)
    ran = tada("simulate", "leo", "--json", "--save", "saves")
    report = json.loads(ran.out)
    assert (ran.status, report["games"], report["finished"], len(list(Path("saves").iterdir()))) == (130, 3, False, 3)
    assert "stopped after 3 of 1000 games" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
def test_a_files_name_need_not_be_utf_8(tada):
    bear = os.fsdecode("곰".encode("cp949"))
    Path(f"{bear}.toml").write_text(SCENE)
    Path(f"{bear}.svg").write_text('<svg width="9mm" height="9mm" viewBox="0 0 9 9"><path d="M0 0H9V9H0z"/></svg>')
    for line in ("check {}.toml --junit {}.xml", "judge {}.toml", "lab {}.svg --quick --html {}.html"):
        ran = tada(*line.replace("{}", bear).split())
        assert (ran.status, ran.err, "\ufffd" in ran.out) == (0, "", True)
    assert tada("trial", f"{bear}.toml", "--sweep", "error=1,2", "--runs", 1).status == 0
    assert ElementTree.parse(f"{bear}.xml").find(".//testcase").get("name") == "\ufffd\ufffd.toml"
