"""Opening a room's screen, and making the rooms of games that are played at this screen alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from tada.ui.home.folders import saves_folder

if TYPE_CHECKING:
    from tada.sim.room.client import Client
    from tada.sim.turns import Autosaver, Json, Match, Seat
    from tada.ui.app import App, Screen

    Opener = Callable[[App], Screen]  # what `App.show` takes


def following(client: Client[Any]) -> Opener:
    """The screen for whatever a client's room is doing now."""
    return lambda app: app.room_screen(app, client)


def playing(saver: Autosaver) -> Opener:
    """Go on with a game, with all its people at this screen."""
    from tada.sim.games import ENTRIES
    from tada.sim.room.local import local_client
    from tada.sim.room.room import Room

    return lambda app: following(local_client(Room.at_one_screen(saver, ENTRIES, saves_folder())))(app)


def started(game: str, seats: Iterable[Seat], setup: Json, seed: int | None = None) -> Opener:
    """Begin a game, with all its people at this screen."""
    from tada.sim.games import GAMES
    from tada.sim.turns import Autosaver, Match
    from tada.ui.screens.table.names import remembered

    def begin(app: App) -> Screen:
        match = Match(GAMES[game], remembered(seats), setup, seed)
        return playing(Autosaver(match, saves_folder()))(app)

    return begin


def watching(match: Match[Any, Any]) -> Opener:
    """Show a game again from its start."""
    from tada.sim.games import ENTRIES
    from tada.sim.room.local import local_client
    from tada.sim.room.room import Room

    return lambda app: following(local_client(Room.replaying(match, ENTRIES)))(app)
