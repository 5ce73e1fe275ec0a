"""What Windows does differently, with stand-ins."""

import sys
import tempfile
from pathlib import Path

import pytest

from tada.models import BadInput
from tada.models.base.outputs import write_output
from tada.sim import judge, parse_scene
from tada.sim.physics import engine, temp_folder
from tada.ui.cli import main


def test_bullet_is_given_no_name_that_narrow_fopen_cannot_open(tmp_path, monkeypatch):
    def create(*arguments, real=engine.bullet.createCollisionShape, **options):
        opened.append(options.get("fileName", ""))
        return real(*arguments, **options)

    opened = []
    (tmp_path / "민지").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "민지"))
    monkeypatch.setattr(engine, "ascii_temp_folder", temp_folder.ascii_temp_folder.__wrapped__)
    monkeypatch.setattr(engine.bullet, "createCollisionShape", create)
    assert judge(parse_scene('format = 1\npieces = [{ kind = "horse", at_mm = [0, 0] }]'), 0.1).stable
    assert any(opened) and all(name.isascii() for name in opened)


def test_a_file_that_is_open_elsewhere_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    def replace(draft, path, real=Path.replace):
        if next(busy):
            raise PermissionError(13, "Access is denied")
        return real(draft, path)

    path, busy = tmp_path / "a.json", iter([True, True, False, *[True] * 9])
    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr("time.sleep", id)
    write_output(path, '{"a": 1}')
    with pytest.raises(BadInput, match="Access is denied"):
        write_output(path, '{"a": 2}')
    assert (path.read_text(), list(tmp_path.glob("*.part"))) == ('{"a": 1}', [])


def test_names_that_windows_would_take_for_something_else_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    for name in ("con.toml", "NUL", "aux/a.toml", "com1.a.toml", "act 1: bears.toml", "what?.toml", "end.", "end "):
        with pytest.raises(BadInput, match="Windows does not allow"):
            write_output(tmp_path / name, "format = 1")
    for name in ("console.toml", "../a.toml", "탑 (2).toml"):
        write_output(tmp_path / "stacks" / name, "format = 1")


def test_patterns_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b [1].toml", "a.toml"):
        Path(name).touch()
    words = main._expanded(["check", "*.toml", "b [1].t?ml", "*.svg", "--x=*"])
    assert words == ["check", "a.toml", "b [1].toml", "b [1].toml", "*.svg", "--x=*"]
