"""Scene files as pytest's tests."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from tada.models.base.documents import read_toml
from tada.models.base.errors import BadInput
from tada.models.base.files import read_text
from tada.ui.cli.box import open_box
from tada.ui.cli.output import plain

_LIKE_A_SCENE = re.compile(r"^\s*(\[\s*expect|\[\[\s*pieces)", re.MULTILINE)


class Scenes:
    def __init__(self, config: pytest.Config) -> None:
        folders = (config.getoption(name) for name in ("tada_box", "tada_pictures"))
        box, self.pictures = (folder and config.invocation_params.dir / folder for folder in folders)
        try:
            self.box = open_box(box)
        except BadInput as error:
            raise pytest.UsageError(plain(str(error))) from None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.suffix.lower() == ".toml" and not file_path.name.startswith("."):
            return SceneFile.from_parent(parent, path=file_path)
        return None


class SceneFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        if _is_a_test(self.path):
            yield SceneTest.from_parent(self, name=self.path.stem)


def _is_a_test(path: Path) -> bool:
    """A broken scene is a test, and fails: left out, it would pass in silence. Others' broken files are not ours."""
    try:
        return "expect" in read_toml(path).data
    except BadInput:
        try:
            return bool(_LIKE_A_SCENE.search(read_text(path)))
        except BadInput:
            return True


class SceneTest(pytest.Item):
    def runtest(self) -> None:
        if failure := self._failure():
            pytest.fail(plain(failure), pytrace=False)

    def _failure(self) -> str:
        from tada.sim import explain

        scenes: Any = self.config.pluginmanager.get_plugin("tada-scenes")
        try:
            findings = explain(self.path, box=scenes.box)
        except BadInput as error:
            return str(error.within(self.path))
        if findings.passed:
            return ""
        from tada.ui.reports.failure import account, save_failure_picture

        return "\n".join(account(findings, save_failure_picture(findings, self.path, scenes.pictures)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"scene {self.name}"
