"""A scene: pieces, where they go and what is expected of them."""

from __future__ import annotations

from dataclasses import dataclass, field

from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.scene.tables import Expectations
from tada.sim.state.arrangement import Arrangement


@dataclass(frozen=True)
class Scene(Arrangement):
    """A scene file's contents. `load_scene` reads one, and `judge` and `check` take one."""

    act: int = 1
    demands: tuple[str, ...] = ()
    challenge: str | None = None
    speed_token: int = 0
    expect: Expectations = field(default_factory=Expectations)
    box: Box = field(default=STANDARD, repr=False, compare=False)  # where its cards and guest stars are looked up
