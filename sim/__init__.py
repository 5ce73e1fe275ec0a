"""What happens: physics, judging and the games. Nothing here opens a window or prints.

The names in `__all__` are the public API, and keep working in every later release.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tada.sim.lab.experiments import balance
    from tada.sim.lab.trial import trial
    from tada.sim.physics.recording import Recording
    from tada.sim.scene.expect import Mismatch, check
    from tada.sim.scene.findings import Findings, explain
    from tada.sim.scene.making import Piece, Prop, make_scene
    from tada.sim.scene.reader import load_scene, parse_scene
    from tada.sim.scene.scene import Scene
    from tada.sim.scene.verdict import Unsure, Verdict, judge, record, stands
    from tada.sim.scene.writer import save_scene

__all__ = [
    "Findings",
    "Mismatch",
    "Piece",
    "Prop",
    "Recording",
    "Scene",
    "Unsure",
    "Verdict",
    "balance",
    "check",
    "explain",
    "judge",
    "load_scene",
    "make_scene",
    "parse_scene",
    "record",
    "save_scene",
    "stands",
    "trial",
]

_HOMES = {
    "lab.experiments": ("balance",),
    "lab.trial": ("trial",),
    "physics.recording": ("Recording",),
    "scene.expect": ("Mismatch", "check"),
    "scene.findings": ("Findings", "explain"),
    "scene.making": ("Piece", "Prop", "make_scene"),
    "scene.reader": ("load_scene", "parse_scene"),
    "scene.scene": ("Scene",),
    "scene.verdict": ("Unsure", "Verdict", "judge", "record", "stands"),
    "scene.writer": ("save_scene",),
}


def __getattr__(name: str) -> object:
    """Import the physics on first use, since Leo needs none of it."""
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
