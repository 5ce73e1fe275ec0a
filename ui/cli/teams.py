"""`--bot` and `--players`: the bots of a simulated game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import say
from tada.ui.cli.experiments import check_range

if TYPE_CHECKING:
    from tada.sim.turns.game import AnyGame


def team(game: type[AnyGame], listed: str, players: int | None, usual: int) -> list[str]:
    """The bot of each seat. With one bot listed and no count given, the `usual` number play."""
    from tada.models.base.documents import fold

    names = [fold(name) for name in listed.split(",")]
    for name in names:
        if name not in game.bots:
            raise BadInput(unknown(say("bot"), name, game.bots), place="--bot")
    seats = (len(names) if len(names) > 1 else usual) if players is None else players
    check_range("--bot" if players is None else "--players", seats, game.seat_counts[0], game.seat_counts[-1])
    if len(names) not in (1, seats):
        cause = say("{count} bots are listed for {players} players", count=len(names), players=seats)
        raise BadInput(cause, place="--bot")
    return names * seats if len(names) == 1 else names
