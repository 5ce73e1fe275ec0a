"""Meeple Circus, as the rest of the window and the page find it."""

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


class CircusUi(GameUi):
    title = say("Meeple Circus")
    about = say("Three acts to music, for 1 to 5 players")

    def draw_door(self, ui: Canvas, rect: Rect) -> None:
        from tada.ui.pictures.scenes import scene_picture

        ui.picture("circus door", rect, lambda width, height: scene_picture("pyramid", width, height))

    def setup_screen(self, app: App, box: Box) -> Screen:
        from tada.ui.screens.circus.setup import CircusSetup

        return CircusSetup(app, box)

    def game_screen(self, app: App, client: Client[Any]) -> Screen:
        from tada.ui.screens.circus.play import CircusPlay

        return CircusPlay(app, client)

    def hosted_setup(self, box: Box) -> Json:
        from tada.sim.circus.game.rules import make_setup

        return make_setup(box)

    def bots(self) -> Mapping[str, Described]:
        from tada.ui.screens.circus.options import BOT_KINDS

        return BOT_KINDS

    def draw_options(
        self, app: App, rect: Rect, options: Mapping[str, Json], change: ChangeOptions | None, bots: bool
    ) -> None:
        from tada.ui.screens.circus.options import draw_modes

        draw_modes(app.canvas, rect, options, change or (lambda _keys: None))

    def save_thumbnail(self, save: SavedGame, width: int, height: int) -> Image.Image:
        from tada.ui.screens.circus.save_thumbnail import save_thumbnail

        return save_thumbnail(save, width, height)

    def album_records(self, finder: RecordFinder) -> list[AlbumRecord]:
        from tada.ui.home.album import show_record
        from tada.ui.locale import _
        from tada.ui.pictures import theme
        from tada.ui.pictures.album import AlbumRecord

        kept = {record for player in finder.players for record in player.most}
        shows = {
            show_record(timed=True): ("up", theme.RED, _("Best show")),
            show_record(timed=True, dare=True): ("tilt", theme.RED, _("Best show with the dare")),
            show_record(timed=False): ("up", theme.GREEN, _("Best untimed show")),
            show_record(timed=False, dare=True): ("tilt", theme.GREEN, _("Untimed, with the dare")),
        }
        played = [record for record in shows if record in kept] or [show_record(timed=True)]

        def best_show(record: str) -> AlbumRecord:
            icon, colour, label = shows[record]
            return AlbumRecord(icon, colour, *finder.highest(label, lambda player: player.most.get(record)))

        return [
            *map(best_show, played),
            AlbumRecord("person", theme.PURPLE, *finder.highest(_("Best act"), lambda player: player.most.get("act"))),
            AlbumRecord("heart", theme.BLUE, *finder.wins(_("Circus wins"), "circus")),
        ]

    def web_lobby(self) -> Json:
        from tada.ui.screens.circus.web_assets import lobby

        return lobby() | {"title": self.title}

    def web_asset(self, path: list[str], setup: Json) -> Asset:
        from tada.ui.screens.circus.web_assets import asset

        return asset(path, setup)
