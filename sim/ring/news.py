"""What has lately happened in a ring: impacts, pieces set down, and pieces that fell off the table."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection
from typing import Any, Literal

from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.state.snapshot import Impact, Snapshot

Topic = Literal["impacts", "set_down", "fell_off"]  # a snapshot's fields


class RingNews:
    def __init__(self, world: World) -> None:
        self._world = world
        self._items: deque[tuple[int, Topic, Impact | str]] = deque(maxlen=h.NEWS_KEPT)
        self._speeds: dict[str, float] = {}

    def listen(self, tick: int, in_hands: Collection[str]) -> None:
        """Call after each tick. An impact is a sudden loss of speed."""
        before = self._speeds
        self._speeds = {name: self._world.speed(name) for name in self._world.bodies if name not in in_hands}
        for name in self._world.bodies:
            was = before.get(name, 0.0)
            loss = was - self._speeds.get(name, 0.0)
            if loss > max(h.QUIETEST_CLACK_MM_S, was / 3):
                self._impact(tick, name, loss)

    def set_down(self, tick: int, name: str) -> None:
        self._impact(tick, name, 2 * h.TOUCH_DOWN_MM_S)
        self._items.append((tick, "set_down", name))

    def fell_off(self, tick: int, name: str) -> None:
        self._items.append((tick, "fell_off", name))

    def between(self, since: int, now: int) -> Snapshot:
        """A snapshot of nothing but what has happened after the tick `since`."""
        fields: dict[str, Any] = {}
        for tick, topic, subject in reversed(self._items):
            if tick <= since:
                break
            fields[topic] = (subject, *fields.get(topic, ()))
        return Snapshot(tick=now, **fields)

    def _impact(self, tick: int, name: str, speed_mm_s: float) -> None:
        self._items.append((tick, "impacts", Impact(name, speed_mm_s, self._world.bodies[name].kind.mass_g)))
