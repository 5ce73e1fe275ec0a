"""A room's own state, and the game that is in it: starting it, saving it, showing it again and putting it away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tada.models.base.text import Text, say
from tada.sim.room.driver import GameDriver
from tada.sim.room.lobby import Lobby
from tada.sim.room.reports import Refusal
from tada.sim.room.seating import Seating
from tada.sim.room.states import ROOM_TRANSITIONS, RoomEvent, RoomState
from tada.sim.turns import Autosaver, Match, Move


class Play:
    def __init__(
        self, lobby: Lobby, seating: Seating, folder: Path, on_action: Callable[[Sequence[object]], object]
    ) -> None:
        """New games are saved in `folder`. `on_action` is given the events of every action."""
        self.state = RoomState.LOBBY
        self.driver: GameDriver[Any, Any] | None = None  # in every state but the two before a game
        self.saver: Autosaver | None = None
        self.starts_itself = False  # once every seat is taken
        self.is_local = False  # it is all at one screen
        self.serial = 0  # it rises with each game, and each replay, that starts
        self.trouble: Text | None = None  # why the game cannot start, or has stopped
        self.lost: Text | None = None  # why a game that has been put away was not saved to its end
        self.replay_speed = 1.0
        self.step_to = -1  # a paused replay goes on until there have been this many actions
        self._save_wait_s: float | None = None
        self._lobby = lobby
        self._seating = seating
        self._folder = folder
        self._on_action = on_action
        self._replayed: Match[Any, Any] | None = None

    @property
    def current(self) -> GameDriver[Any, Any]:
        if self.driver is None:
            raise Refusal("not_now", say("the game has not started"))
        return self.driver

    def allows(self, event: RoomEvent) -> bool:
        return event in ROOM_TRANSITIONS[self.state]

    def _after(self, event: RoomEvent) -> RoomState:
        if not self.allows(event):
            raise self.current.not_now()
        return ROOM_TRANSITIONS[self.state][event]

    @property
    def may_start(self) -> bool:
        is_ready = self.state is RoomState.RESUMING or self._lobby.may_start(self._seating)
        return self.allows(RoomEvent.START) and is_ready

    def start(self) -> None:
        """A set-up that the rules refuse raises `BadInput`, and the lobby stays open."""
        if not self.may_start:
            raise Refusal("not_now", say("the game cannot start until its seats are filled"))
        if self.saver is None:
            self.saver = Autosaver(self._lobby.new_match(self._seating), self._folder)
        self.saver.wait_s = self._save_wait_s
        self._begin(RoomEvent.START, self.saver.match, None)

    def watch(self, match: Match[Any, Any] | None = None) -> None:
        """Show a match from its start: by default, the one that has just been played or shown."""
        self._after(RoomEvent.WATCH)
        self._replayed = match or self._replayed or self.current.match
        self.close()
        self.saver = None
        self.replay_speed = 1.0
        for seat in self._seating.seats:
            if seat.person:
                self._seating.free(seat)
        self._begin(RoomEvent.WATCH, self._replayed.restarted(), self._replayed.record.moves)

    def _begin(self, event: RoomEvent, match: Match[Any, Any], script: Sequence[Move] | None) -> None:
        self.driver = self._lobby.entry.driver(match, self._seating, self._save_soon, script)
        self.state = self._after(event)
        self.serial += 1
        self.starts_itself = False
        self.trouble = None
        self.step_to = -1
        match.listen(self._happened)
        self._check_for_the_end()

    def _happened(self, events: Sequence[object]) -> None:
        self.current.happened(events)
        self._check_for_the_end()
        self._on_action(events)

    def _check_for_the_end(self) -> None:
        if self.current.match.over:
            self.state = self._after(RoomEvent.END)

    def back_to_the_lobby(self) -> None:
        state = self._after(RoomEvent.PLAY_AGAIN)
        self.close()
        self.state = state
        self.driver = None
        self.saver = None
        self._seating.clear_for_the_next_game()
        self._lobby.pass_the_start(len(self._seating.seats))

    # Saving.

    @property
    def unsaved(self) -> Text | None:
        """Why the latest save failed."""
        return self.saver.warning if self.saver else None

    def limit_waiting_for_saves(self, seconds: float) -> None:
        """For a room that others are waiting on: a save that takes longer is finished in the background."""
        self._save_wait_s = seconds
        if self.saver:
            self.saver.wait_s = seconds

    def _save_soon(self) -> None:
        if self.saver:
            self.saver.save_soon()

    def save(self) -> None:
        if self.driver and self.saver:
            self.driver.keep()
            self.saver.save()

    def store_seats(self) -> None:
        """Put a new name, face or hand into the save."""
        if self.saver:
            self.saver.match.change_seats(seat.seat for seat in self._seating.seats)
            self.saver.save()

    def close(self) -> None:
        self.save()
        if self.saver:
            self.saver.finish()
            self.lost = self.saver.problem or self.lost
        if self.driver:
            self.driver.close()
        for session in self._seating.people.sessions:
            session.end_stream()
