"""`run.py`, with stand-ins for its downloads. `.ci/other-python` makes the real ones."""

import ast
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
NO_NETWORK = "WARNING: Retrying after connection broken by 'NewConnectionError: Temporary failure in name resolution'"


@pytest.fixture
def run(tmp_path):
    """A clone on a system with no PyBullet wheel. `steps` lists what was done, and `trouble` what goes wrong next."""
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    names = runpy.run_path(str(tmp_path / "run.py"))["main"].__globals__
    world = SimpleNamespace(steps=[], trouble={}, names=names, home=tmp_path / ".venv", Failed=names["StepFailed"])

    def step(_title, command, **_settings):
        words = " ".join(map(str, command))
        what = "conda" if "fetch_from_conda" in words else "pip" if "--editable" in words else None
        if what == "conda":
            (world.home / "conda-meta").mkdir()
            names["BIN"].mkdir()
            names["python"]().touch()
        if what:
            world.steps.append(what if what == "conda" or "--constraint" in words else "any versions")
        if what in world.trouble:
            raise world.trouble.pop(what)

    def start(*arguments):
        world.steps.clear()
        return names["main"](list(arguments))

    names.update(
        step=step,
        signal=SimpleNamespace(signal=lambda *_: None, SIGINT=2),
        has_pybullet_wheel=lambda: False,
        subprocess=SimpleNamespace(run=lambda *_, **__: SimpleNamespace(returncode=0), call=lambda *_, **__: None),
        os=SimpleNamespace(**vars(names["os"]) | {"execvpe": lambda *_: None, "chdir": id}),
    )
    world.start = start
    return world


def test_it_sets_up_once_and_leaves_condas_packages_to_conda(run):
    run.start()
    assert run.steps == ["conda", "pip"]
    pins = (run.home / "constraints.txt").read_text()
    assert "\nscipy==" in pins and "\npybullet==" not in pins and "\nnumpy==" not in pins
    run.start("judge")
    assert run.steps == []
    run.start("test")
    assert run.steps == ["pip"]


@pytest.mark.parametrize("during", ["conda", "pip"])
def test_an_interrupted_set_up_begins_again(run, during):
    run.trouble[during] = KeyboardInterrupt()
    assert run.start() == 130
    (run.home / "half a package").touch()
    run.start()
    assert (run.steps, (run.home / "half a package").exists()) == (["conda", "pip"], False)


def test_offline_it_says_so_and_keeps_what_works(run, capsys):
    run.start()
    run.trouble["pip"] = run.Failed(NO_NETWORK)
    assert run.start("test", "--lang", "en") == 2
    assert capsys.readouterr().err.endswith("Connect to the internet, and run this again.\n")
    run.start("test")
    assert run.steps == ["pip"]


def test_a_system_that_lacks_a_tested_version_gets_another(run):
    run.trouble["pip"] = run.Failed("ERROR: No matching distribution found for scipy")
    run.start()
    assert run.steps == ["conda", "pip", "any versions"]


def test_a_folder_that_has_moved_is_set_up_anew(run):
    run.start()
    run.names["ROOT"] = run.home.parent / ".venv" / ".."
    run.start()
    assert run.steps == ["conda", "pip"]


def test_a_macs_own_python_can_read_it_and_windows_launcher_searches_no_path():
    source = (ROOT / "run.py").read_text(encoding="utf-8")
    ast.parse(source, feature_version=(3, 9))
    assert source.startswith("#!/usr/bin/python3\n")


def test_a_step_shows_progress_and_keeps_its_output_for_a_failure(capsys):
    names = runpy.run_path(str(ROOT / "run.py"))
    with pytest.raises(names["StepFailed"], match="one\n둘"):
        names["step"]("Title", [sys.executable, "-c", "print('one'); exit('둘')"], PYTHONUNBUFFERED="1")
    assert capsys.readouterr().err == "Title\n..\n"
