"""What happens: physics, judging and the games. Nothing here draws or prints.

The names in `__all__` are the public API, and keep working in every later release.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tada.sim.scene.expect import Mismatch, check
    from tada.sim.scene.reader import load_scene, parse_scene
    from tada.sim.scene.scene import Scene
    from tada.sim.scene.verdict import Verdict, judge, stands

__all__ = ["Mismatch", "Scene", "Verdict", "check", "judge", "load_scene", "parse_scene", "stands"]


def __getattr__(name: str) -> object:
    """Import the physics on first use, since Leo needs none of it."""
    if name in __all__:
        for part in ("scene", "reader", "verdict", "expect"):
            if hasattr(module := import_module(f"{__name__}.scene.{part}"), name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
