"""The project as it is shipped."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import tada.models
import tada.sim

ROOT = Path(__file__).parents[1]
FOLDERS = ("models", "sim", "ui", "scenes")


def test_a_wheel_holds_every_file_and_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE.md"):
        shutil.copy(ROOT / name, source)
    wanted = {f"tada/{path.relative_to(source).as_posix()}" for f in FOLDERS for path in (source / f).rglob("*.*")}
    build = f"from setuptools.build_meta import build_wheel; build_wheel({str(tmp_path)!r})"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("tada-*.whl"))) as wheel:
        assert wanted - set(wheel.namelist()) == set()
        assert sum(name.endswith(("/LICENSE", "/NOTICE.md")) for name in wheel.namelist()) == 2
        wheel.extractall(site)
    program = "import tada.sim as s; print(s.__file__); from tada.ui.cli.main import main; main()"
    command = [sys.executable, "-c", program, "judge", "--json", site / "tada/scenes/pyramid.toml"]
    ran = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, capture_output=True, text=True
    )
    module, report = ran.stdout.splitlines()
    assert Path(module).is_relative_to(site)
    assert json.loads(report)["score"]["total"] == 7


def test_every_dependency_has_a_floor_a_tested_version_and_a_notice():
    notices, pins = ((ROOT / name).read_text(encoding="utf-8").lower() for name in ("NOTICE.md", "constraints.txt"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"]["cluster"]:
        name, _floor = requirement.split(">=")
        assert f"`{name}`" in notices and f"\n{name}==" in pins.replace("_", "-")


def test_only_the_physics_package_mentions_pybullet_in_its_code():
    files = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
    users = [
        path for path in files if re.search(r"(import|from) pybullet|\bbullet\.", path.read_text(encoding="utf-8"))
    ]
    assert {path.parent for path in users} == {ROOT / "sim/physics"}


def test_the_promised_names_are_all_there():
    """A name may be added to these lists, and never taken away."""
    assert {"BadInput"} <= set(tada.models.__all__)
    promised = """Findings Mismatch Piece Prop Recording Scene Verdict balance check explain judge load_scene make_scene
        parse_scene record save_scene stands trial"""
    assert set(promised.split()) <= set(tada.sim.__all__)
    assert all(callable(getattr(package, name)) for package in (tada.models, tada.sim) for name in package.__all__)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_the_manual_has_no_broken_link(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("script", sorted((ROOT / "tests/benchmarks").glob("*.py")), ids=lambda script: script.name)
def test_a_benchmark_imports_only_names_that_exist(script):
    """Nothing else here runs the benchmarks, so a name that moved would go unnoticed."""
    imports = [node for node in ast.walk(ast.parse(script.read_bytes())) if isinstance(node, ast.ImportFrom)]
    ours = [node for node in imports if node.module.startswith(("tada", "support"))]
    exec("\n".join(map(ast.unparse, ours)), {})


def test_no_screen_can_reach_a_match():
    """Every screen has a client. Only the files that make rooms, or that picture a save, may name a match."""
    allowed = ("screens.py", "entry.py", "save_thumbnail.py")
    files = [path for path in (ROOT / "ui/screens").rglob("*.py") if path.name not in allowed]
    reaching = re.compile(r"\bmatch\.\w|\b(Circus|Leo)?Match\b|\bRoom\b|\.room\.(room|local|driver)\b|link\.room")
    assert [path.name for path in files if reaching.search(path.read_text(encoding="utf-8"))] == []


def test_the_rings_tuned_numbers_are_all_in_its_constants():
    files = [path for path in (ROOT / "sim/ring").glob("*.py") if path.name != "constants.py"]
    number = re.compile(r"^[A-Z_, ]+ = \(?-?\d", re.M)
    assert [path.name for path in files if number.search(path.read_text(encoding="utf-8"))] == []
