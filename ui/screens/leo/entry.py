"""Leo, as the rest of the window and the page find it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tada.models.base.text import say
from tada.ui.screens.table.entry import GameUi

if TYPE_CHECKING:
    from collections.abc import Mapping

    from PIL import Image

    from tada.sim.circus.box.box import Box
    from tada.sim.room.client import Client
    from tada.sim.state.presentation import Described
    from tada.sim.turns import Json, SavedGame
    from tada.ui.app import App, Screen
    from tada.ui.interface.canvas import Canvas
    from tada.ui.pictures.album import AlbumRecord
    from tada.ui.pictures.rect import Rect
    from tada.ui.screens.table.entry import ChangeOptions
    from tada.ui.screens.table.records import RecordFinder
    from tada.ui.web_assets.files import Asset


class LeoUi(GameUi):
    title = say("Leo")
    about = say("Help a lion reach the barber, together")

    def draw_door(self, ui: Canvas, rect: Rect) -> None:
        from tada.ui.screens.leo import pictures

        pictures.leo(ui, 2, rect)

    def setup_screen(self, app: App, box: Box) -> Screen:
        from tada.ui.screens.leo.setup import LeoSetup

        return LeoSetup(app)

    def game_screen(self, app: App, client: Client[Any]) -> Screen:
        from tada.ui.screens.leo.play import LeoPlay
        from tada.ui.screens.leo.watch import LeoWatch

        return LeoWatch(app, client) if client.status.replay else LeoPlay(app, client)

    def hosted_setup(self, box: Box) -> Json:
        from tada.sim.leo.hosted import LeoOptions

        return LeoOptions().usual()

    def bots(self) -> Mapping[str, Described]:
        from tada.ui.screens.leo.options import BOT_KINDS

        return BOT_KINDS

    def draw_options(
        self, app: App, rect: Rect, options: Mapping[str, Json], change: ChangeOptions | None, bots: bool
    ) -> None:
        from tada.ui.screens.leo.options import draw_extras, draw_levels

        draw_levels(app.canvas, rect._replace(w=rect.w - 170), options, change, bots)
        draw_extras(app, rect._replace(x=rect.right - 160, w=160), options, change, bots)

    def save_thumbnail(self, save: SavedGame, width: int, height: int) -> Image.Image:
        from tada.ui.pictures.leo.chart import chart

        view = save.match.view()
        return chart(view.setup.trail, width, height, (view.place, view.mane))

    def album_records(self, finder: RecordFinder) -> list[AlbumRecord]:
        from tada.ui.locale import _
        from tada.ui.pictures import theme
        from tada.ui.pictures.album import AlbumRecord
        from tada.ui.pictures.leo import parts

        quickest = finder.best(lambda player: player.least.get("leo_hours"), least=True)
        value = quickest.shown
        label = _("Quickest haircut")
        if quickest.value is not None:
            days, clock = divmod(quickest.value, 24)
            value = _("Day {day}", day=days + 1)
            if not finder.naming:
                label = _("Haircut at {clock}:00", clock=clock)
        return [
            AlbumRecord(parts.PAW, theme.GREEN, *finder.wins(_("Leo wins"), "leo")),
            AlbumRecord(parts.SCISSORS, parts.LEAF, value, label, quickest.holders),
        ]

    def web_lobby(self) -> Json:
        from tada.ui.screens.leo.web_assets import lobby

        return lobby() | {"title": self.title}

    def web_asset(self, path: list[str], setup: Json) -> Asset:
        from tada.ui.screens.leo.web_assets import asset

        return asset(path, setup)
