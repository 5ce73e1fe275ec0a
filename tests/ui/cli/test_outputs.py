"""The guard that every output passes."""

import io
import re
from pathlib import Path

import pytest
import trimesh

from tada.models import BadInput
from tada.models.base.files import editing, guarding_inputs, read_bytes, write_output

ROOT = Path(__file__).parents[3]
SCENE = 'format = 1\n[[pieces]]\nkind = "blue"\nat_mm = [0, 0]\n[expect]\nstable = true\n'
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="9mm"><rect width="70" height="30"/></svg>'
PERCH = 'format = 1\n[props.step]\nmesh = "made.svg"\n[[pieces]]\nkind = "step"\nat_mm = [0, 0]\n'
BOX = trimesh.creation.box((20, 10, 10))
OUTPUTS = {
    ".png": b"\x89PNG\r\n\x1a\n",
    ".gif": b"GIF89a",
    ".pdf": b"%PDF-1.4\n",
    ".csv": b"time_s,piece,x_mm\n0,a,1\n",
    ".dxf": b"  0\nSECTION\n  2\nHEADER\n",
    ".html": b"<!doctype html>\n<html>",
    ".xml": b"<?xml version='1.0'?>\n<testsuites/>",
    ".json": b'{"format": 1}',
    ".toml": SCENE.encode(),
    ".svg": DRAWING.encode(),
    ".stl": BOX.export(file_type="stl"),
    ".glb": BOX.export(file_type="glb"),
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        "check --junit a.toml b.toml",
        "check --junit a.toml .",
        "check --junit pom.xml a.toml",
        "lab --quick --html a.svg b.svg",
        "lab --export a.svg b.svg",
        "lab --export a.stl b.svg",
        "lab made.svg --export link.svg",
        "trial perch.toml --sweep error=1,2 --plot made.svg",
        "trial --sweep error=1,2 --csv a.toml b.toml",
        "simulate circus --html a.toml",
        "judge b.toml --picture drawing.png",
    ],
)
def test_a_command_replaces_neither_an_input_nor_a_file_of_another_kind(tada, tmp_path, line):
    texts = {"a.toml": SCENE, "b.toml": SCENE, "perch.toml": PERCH, "pom.xml": "<project/>"}
    for name, text in (texts | dict.fromkeys(["a.svg", "b.svg", "drawing.png"], DRAWING)).items():
        Path(name).write_text(text)
    BOX.export("a.stl")
    write_output(Path("made.svg"), DRAWING)
    Path("link.svg").symlink_to("made.svg")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    ran = tada(*line.split())
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert "will not be overwritten" in ran.err
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == before


@pytest.mark.parametrize("kind", OUTPUTS)
def test_whatever_its_name_an_output_replaces_only_its_own_kind(kind):
    path = Path("out")
    path.touch()
    write_output(path, OUTPUTS[kind])
    write_output(path, OUTPUTS[kind])
    kept = path.read_bytes()
    for other in OUTPUTS.keys() - {kind}:
        with pytest.raises(BadInput, match="another kind"):
            write_output(path, OUTPUTS[other])
    assert path.read_bytes() == kept


@pytest.mark.parametrize("name", ["out.svg", "out.stl"])
def test_an_export_is_replaced_until_someone_has_worked_on_it(tada, name):
    for scale in (1, 2):
        assert tada("lab", "horse", "--scale", scale, "--export", name).status == 0
    data = Path(name).read_bytes()
    Path(name).write_bytes(data.replace(b"<path", b"<circle r='3'/><path") if "svg" in name else b"CAD " + data[4:])
    assert "changed outside Tada" in tada("lab", "horse", "--export", name).err


def test_a_marked_model_is_the_same_model():
    write_output(Path("box.glb"), OUTPUTS[".glb"])
    assert trimesh.load_mesh(io.BytesIO(Path("box.glb").read_bytes()), "glb").volume == pytest.approx(2000)


def test_only_an_explicit_edit_rewrites_what_was_read():
    path = Path("a.toml")
    path.write_text(SCENE)
    with guarding_inputs():
        read_bytes(path, 1000)
        with pytest.raises(BadInput, match="being read"):
            write_output(path, SCENE + "score = 1\n")
        with editing(path):
            write_output(path, SCENE + "score = 2\n")
    assert path.read_text().endswith("score = 2\n")


def test_no_code_writes_a_file_past_the_guard():
    writing = re.compile(r"\.write_(text|bytes)\(|\.open\(\"[wxa]|\bopen\([^)]*path[^)]*, \"[wxa]|\.saveas\(")
    files = [path for folder in ("models", "sim", "ui") for path in (ROOT / folder).rglob("*.py")]
    writers = {path.relative_to(ROOT).as_posix() for path in files if writing.search(path.read_text(encoding="utf-8"))}
    assert writers == {"models/base/files.py", "models/base/quiet.py"}
