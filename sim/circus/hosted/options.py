"""Meeple Circus's set-up, as a lobby changes it."""

from __future__ import annotations

from tada.sim.circus.game.rules import make_setup
from tada.sim.room.entry import GameOptions
from tada.sim.turns import Json


class CircusOptions(GameOptions):
    hidden = ("box", "rings")

    def usual(self) -> Json:
        return make_setup()

    def completed(self, setup: Json) -> Json:
        return {"dare": False} | setup

    def for_seats(self, setup: Json, count: int) -> Json:
        """Ring colours that were chosen for another number of players give way to the usual ones."""
        return setup if len(setup.get("rings", ())) == count else setup | {"rings": []}
