"""`pytest --tada PATH`. Every pytest beside Tada loads this file, so it imports the rest only once it is asked to."""

from __future__ import annotations

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tada")
    group.addoption("--tada", action="store_true", help="Collect each scene file with an [expect] table as a test.")
    group.addoption("--tada-box", type=Path, metavar="DIR", help="A folder of your own props, tiles and cards.")
    group.addoption("--tada-pictures", type=Path, metavar="DIR", help="Where the pictures of failures go.")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("tada"):
        from tada.ui.cli.pytest_scenes import Scenes

        config.pluginmanager.register(Scenes(config), "tada-scenes")
