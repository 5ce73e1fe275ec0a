"""What is to be hosted, as plain data, and the room that is made from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.games import ENTRIES, GAMES
from tada.sim.room import requests as r
from tada.sim.room.client import Invitation
from tada.sim.room.lobby import Lobby
from tada.sim.room.room import Room
from tada.sim.state.hands import HandStyle
from tada.sim.turns import Autosaver, Json, Seat
from tada.ui.home.folders import saves_folder

EVERYWHERE = "0.0.0.0"


@dataclass(frozen=True)
class Hosting:
    game: str = ""
    setups: Mapping[str, Json] = field(default_factory=dict)  # a game that has none is offered with its usual one
    seats: tuple[Seat, ...] | None = None  # whoever joins the lobby beyond these is given a new one
    seed: int | None = None
    save: Path | None = None  # to go on with. Then `setups` are for the games that follow it
    bind: str = EVERYWHERE
    port: int | None = None  # None is the one that the save was hosted on, or the usual one, or else any
    staged: bool = True  # whether the host has a window
    hands: tuple[HandStyle, ...] = ()  # for the seats that are added in the lobby
    choices: tuple[r.Configure | r.AddSeat, ...] = ()  # that are made in a new lobby, as if by the host's window

    def room(self) -> Room:
        if self.save:
            room = Room.resuming(Autosaver.resume(self.save, GAMES), ENTRIES, saves_folder(), staged=self.staged)
        else:
            lobby = Lobby(ENTRIES, self.game, self.setups, self.seed)
            room = Room(lobby, self.seats or (), saves_folder(), staged=self.staged)
        room.lobby.offer_every_game(self.setups)
        room.seating.hands = self.hands
        try:
            for choice in () if self.save else self.choices:
                _choose(room, choice)
        except BadInput as error:
            room.warn_the_host(say("Last time's set-up could not all be used: {reason}", reason=error.cause))
        return room


def _choose(room: Room, choice: r.Configure | r.AddSeat) -> None:
    room.lobby.change(choice, room.seating)
    if isinstance(choice, r.AddSeat) and not choice.bot and room.people.stage:
        room.seating.give(room.seating.seats[-1], room.people.stage)


class Opened(NamedTuple):
    """A host that is listening."""

    invitation: Invitation
    own_url: str  # from this machine
    stage_token: str | None
    is_kept_awake: bool = False  # whether the system has agreed not to sleep meanwhile
