"""The moment while the host starts."""

from __future__ import annotations

from pathlib import Path

from tada.models.base.errors import BadInput
from tada.sim.circus.box.box import STANDARD, Box
from tada.ui.app import App
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Question
from tada.ui.locale import _, tr
from tada.ui.screens.games import GAME_UIS, make_web_asset
from tada.ui.screens.table.screens import following
from tada.ui.screens.together.backdrop import Backdrop
from tada.ui.screens.together.last_lobby import last_choices
from tada.ui.server import clients
from tada.ui.server.hosting import Hosting


class OpeningScreen(Backdrop):
    def __init__(self, app: App, box: Box = STANDARD, save: Path | None = None) -> None:
        """For a new game of any kind, or for the one in `save`."""
        super().__init__(app)
        setups = {name: game.hosted_setup(box) for name, game in GAME_UIS.items()}
        hosting = Hosting(next(iter(setups)), setups, save=save, choices=last_choices(app))
        self._opening: clients.HostProcess | None = clients.HostProcess(hosting, make_web_asset)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        try:
            if self._opening and (client := self._opening.client()):
                self._opening = None  # the client now stops the host
                self.app.show(following(client))
        except BadInput as error:
            self.app.show(self.app.home)
            self.app.ask(Question(_("The game could not be opened"), tr(error)))

    def draw(self, ui: Canvas) -> None:
        self.draw_title(ui, _("Play together"))
        self.draw_wait(ui, _("Opening the doors…"))

    def close(self) -> None:
        if self._opening:
            self._opening.close()
