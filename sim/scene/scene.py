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

    @property
    def is_act(self) -> bool:
        """Whether anything in it speaks of the Circus's rules."""
        scored = any(value is not None for value in (self.expect.score, self.expect.demands, self.expect.faults))
        return scored or bool(self.act != 1 or self.demands or self.speed_token)
