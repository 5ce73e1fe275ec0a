"""The one rule that every output keeps: Tada replaces only what it wrote and nobody has changed."""

import errno
import os
import re
import shutil
import time
from pathlib import Path

import pytest

from tada.models import BadInput
from tada.models.base.outputs import CHECKSUMS, write_document, write_output, write_outputs
from tada.sim import load_scene, save_scene

ROOT = Path(__file__).parents[3]
SCENE = 'format = 1\n[[pieces]]\nkind = "blue"\nat_mm = [0, 0]\n[expect]\nstable = true\n'
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="9mm"><rect width="70" height="30"/></svg>'
PERCH = 'format = 1\n[props.step]\nmesh = "made.svg"\n[[pieces]]\nkind = "step"\nat_mm = [0, 0]\n'
SAVE = "saves/leo-4p-forgetful-seed0-00001.json"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file() and path.name != CHECKSUMS}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("judge a.toml --view front --picture {}", "photo.png"),
        ("judge a.toml --record {}", "table.csv"),
        ("check a.toml --junit {}", "pom.xml"),
        ("lab horse --export {}", "plot.svg"),
        ("lab horse --export {}", "model.stl"),
        ("lab beam --quick --html {}", "index.html"),
        ("simulate leo --games 1 --save saves", SAVE),
    ],
)
def test_a_persons_file_needs_force_and_tadas_own_does_not(tada, line, name):
    words = line.format(name).split()
    Path("a.toml").write_text(SCENE)
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text("mine")
    ran = tada(*words)
    assert (ran.status, "--force" in ran.err, path.read_text()) == (2, True, "mine")
    assert tada(*words, "--force").status == 0
    assert tada(*words).status == 0
    path.write_bytes(changed := path.read_bytes() + b" ")
    assert (tada(*words).status, path.read_bytes()) == (2, changed)


@pytest.mark.parametrize(
    "line", ["lab horse --export a.svg --html ./a.svg", "trial a.toml --sweep error=1,2 --csv a.svg --plot a.svg"]
)
def test_one_output_of_a_command_does_not_replace_another(tada, line):
    Path("a.toml").write_text(SCENE)
    ran = tada(*line.split())
    assert (ran.status, "used twice" in ran.err, list(files())) == (2, True, ["a.toml"])


def test_a_read_only_file_is_not_deleted_as_obsolete():
    write_output(Path("old.svg"), "old")
    Path("old.svg").chmod(0o444)
    with pytest.raises(BadInput, match="read-only"):
        write_outputs({Path("new.svg"): "new"}, obsolete=[Path("old.svg")])
    assert files() == {"old.svg": b"old"}


def test_a_save_stays_one_file(tada):
    tada("simulate", "leo", "--games", 1, "--save", "saves")
    assert list(Path("saves").iterdir()) == [Path(SAVE)]


@pytest.mark.parametrize(
    "line",
    [
        "check --junit a.toml a.toml",
        "check --junit a.toml .",
        "lab made.svg --export link.svg",
        "trial perch.toml --sweep error=1,2 --plot made.svg",
    ],
)
def test_not_even_force_replaces_an_input(tada, line):
    Path("a.toml").write_text(SCENE)
    Path("perch.toml").write_text(PERCH)
    write_output(Path("made.svg"), DRAWING)
    Path("link.svg").symlink_to("made.svg")
    before = files()
    ran = tada(*line.split(), "--force")
    assert (ran.status, "being read" in ran.err, files()) == (2, True, before)


def test_an_output_is_known_on_another_machine_whatever_its_line_endings(tmp_path):
    write_output(Path("table.csv"), "a,b\n1,2\n")
    assert Path("table.csv").read_bytes() == b"a,b\n1,2\n"
    copy = shutil.copytree(".", tmp_path / "copy")
    for path in copy.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    write_output(copy / "table.csv", "a,b\n3,4\n")
    assert (copy / "table.csv").read_text() == "a,b\n3,4\n"


def test_a_copy_is_kept_unless_nothing_would_change():
    write_output(Path("out.csv"), "first")
    shutil.copy("out.csv", "best.csv")
    with pytest.raises(BadInput, match="outside Tada"):
        write_output(Path("best.csv"), "second")
    write_output(Path("best.csv"), "first")


def test_a_document_is_no_output():
    write_document(Path("stack.toml"), SCENE)
    with pytest.raises(BadInput, match="outside Tada"):
        write_output(Path("stack.toml"), "<testsuites/>")


def test_a_program_may_save_a_scene_again_and_again():
    Path("a.toml").write_text(SCENE)
    scene = load_scene("a.toml")
    Path("b.toml").write_text("# mine")
    with pytest.raises(BadInput, match="outside Tada"):
        save_scene(scene, "b.toml")
    save_scene(scene, "b.toml", force=True)
    save_scene(scene, "b.toml")
    assert load_scene("b.toml") == scene


@pytest.mark.parametrize("line", ["check --update a.toml", "judge b.toml --record a.csv --force"])
def test_a_read_only_file_is_left_alone(tada, line):
    Path("b.toml").write_text(SCENE)
    for path in (Path("a.toml"), Path("a.csv")):
        path.write_text(SCENE.replace("true", "false"))
        path.chmod(0o444)
    before = files()
    ran = tada(*line.split())
    assert (ran.status, "read-only" in ran.err, files()) == (2, True, before)


@pytest.mark.parametrize(("step", "failing"), [*(("fsync", n) for n in (1, 3)), *(("replace", n) for n in range(1, 7))])
def test_several_files_appear_together_or_not_at_all(monkeypatch, step, failing):
    a, b, c, gone = map(Path, ("a", "b", "c", "gone"))
    write_outputs({a: "old", b: "old", gone: "old"})
    Path("notes").write_text("mine")
    before = files()
    owner = os if step == "fsync" else Path
    real = getattr(owner, step)
    calls = []

    def full_disk(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, step, full_disk)
    with pytest.raises(BadInput, match="No space"):
        write_outputs({a: "new", b: "new", c: "new"}, obsolete=[gone])
    assert files() == before
    write_outputs({a: "new", b: "new", c: "new"}, obsolete=[gone])
    assert files() == {"a": b"new", "b": b"new", "c": b"new", "notes": b"mine"}


def test_only_tadas_own_day_old_drafts_are_cleared_away():
    ages_h = {".0123456789ab.part": 25, ".ba9876543210.part": 23, "film.part": 99, ".download.part": 99}
    for name, hours in ages_h.items():
        Path(name).write_text("half")
        os.utime(name, (time.time() - hours * 3600,) * 2)
    write_output(Path("out.csv"), "a")
    assert files().keys() == {"out.csv", *ages_h} - {".0123456789ab.part"}


def test_no_code_writes_a_file_past_the_guard():
    writing = re.compile(r"\.write_(text|bytes)\(|\.open\(\"[wxa]|\bopen\([^)]*path[^)]*, \"[wxa]|\.saveas\(")
    files = [path for folder in ("models", "sim", "ui") for path in (ROOT / folder).rglob("*.py")]
    writers = {path.relative_to(ROOT).as_posix() for path in files if writing.search(path.read_text(encoding="utf-8"))}
    writers.discard("models/importing/drawings/amending.py")  # only in a temporary folder
    assert writers == {"models/base/files.py", "models/base/outputs.py", "models/base/quiet.py"}
