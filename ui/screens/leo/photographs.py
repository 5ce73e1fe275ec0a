"""What a finished game leaves in the album."""

from __future__ import annotations

from tada.sim.leo import View
from tada.sim.leo.parts import SHOP
from tada.sim.room.client import GameState
from tada.ui.home.album import Album
from tada.ui.home.album_file import Photo
from tada.ui.locale import tr
from tada.ui.screens.leo.endings import close_up
from tada.ui.screens.leo.screen import LeoScreen
from tada.ui.screens.table.names import remember_newcomers
from tada.ui.screens.table.photographs import put_in_album, take_photograph

_SKIP_S = 0.5


class AlbumKeeper:
    """The result is noted at once, and a win is photographed when Leo has had his haircut."""

    def __init__(self, screen: LeoScreen) -> None:
        self._screen = screen
        self._to_take: Photo | None = None

    def note_result(self, turn: GameState[View]) -> None:
        """The window that hosts keeps everyone's record, and any other its own people's."""
        screen = self._screen
        seats = [seat for number, seat in enumerate(screen.seats) if number in turn.views or screen.client.invitation]
        people = [seat for seat in seats if seat.bot is None]
        if not people:
            return
        remember_newcomers(people)
        names = [seat.name for seat in people]
        view = turn.view
        album = Album()
        if not album.note_leo(names, (view.day, view.clock) if view.phase == "won" else None):
            screen.app.notify(tr(album.trouble), warning=True)
        elif view.phase == "won":
            self._to_take = Photo(subject="leo", team=names, day=view.day)

    def update(self) -> None:
        app = self._screen.app
        if self._to_take and self._screen.ended:
            put_in_album(app, take_photograph(app, close_up(SHOP, 230)), self._to_take)
            self._to_take = None

    def close(self) -> None:
        """Whoever leaves during the haircut gets the photograph too: the rest of it is run through in silence."""
        if self._to_take is None:
            return
        sound = self._screen.app.sound
        was_muted = sound.muted
        sound.muted = True
        while self._screen.director.busy:
            self._screen.director.update(_SKIP_S)
        sound.muted = was_muted
        self.update()
