"""The first screen."""

from __future__ import annotations

from functools import partial

from PIL import Image

from tada.models.base.documents import read_toml
from tada.scenes import FOLDER
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.physics.initial_poses import lay_out
from tada.sim.puzzles.ladder import FOLDER as PUZZLES
from tada.sim.puzzles.ladder import read_puzzle
from tada.sim.scene.reader import load_scene
from tada.sim.turns.saved_games import list_saves
from tada.ui.app import App, Screen
from tada.ui.engine.camera import Shot
from tada.ui.home.folders import saves_folder
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.puzzles import goal_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.scenes import scene_picture
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.screens.album.book import AlbumDialog
from tada.ui.screens.games import GAME_UIS
from tada.ui.screens.resume import ContinueDialog
from tada.ui.screens.table.entry import GameUi
from tada.ui.screens.table.invitation import PHONE


def _puzzle_picture(width: int, height: int) -> Image.Image:
    return goal_picture(read_puzzle(read_toml(PUZZLES / "diving-board.toml")), width, height, solved=True)


class Menu(Screen):
    def __init__(self, app: App, box: Box = STANDARD) -> None:
        super().__init__(app)
        self._box = box
        self._saves = list_saves(saves_folder())
        self._had_dialog = False
        self._theatre = Theatre(self.root)
        self._theatre.light(app.lighting)
        RingView(self._theatre.table).show(lay_out(load_scene(FOLDER / "grand-finale.toml")).pieces)
        app.camera.go(Shot((0, 0, 52), 410, 11, -14), at_once=True)
        app.camera.shift = (0.2, 0.0)

    @property
    def is_still(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        self._theatre.update(seconds, self.app.camera.node)
        if self._had_dialog and not self.app.dialogs:  # it may have deleted some
            self._saves = list_saves(saves_folder())
        self._had_dialog = bool(self.app.dialogs)

    # Each place is imported only when it is chosen, so that the menu opens quickly.

    def _open_game(self, game: GameUi) -> None:
        self.app.show(partial(game.setup_screen, box=self._box))

    def _open_puzzles(self) -> None:
        from tada.ui.screens.puzzles.ladder import Ladder

        self.app.show(partial(Ladder, box=self._box))

    def _open_sandbox(self) -> None:
        from tada.ui.screens.sandbox.screen import Sandbox

        self.app.show(partial(Sandbox, box=self._box, menu=Menu))

    def _open_lesson(self) -> None:
        from tada.ui.screens.circus.lesson import Lesson
        from tada.ui.screens.circus.setup import CircusSetup

        self.app.show(partial(Lesson, then=partial(CircusSetup, box=self._box)))

    def _host(self) -> None:
        from tada.ui.screens.together.opening import OpeningScreen

        self.app.show(partial(OpeningScreen, box=self._box))

    def _join(self) -> None:
        from tada.ui.screens.together.joining import Joining

        self.app.show(Joining)

    def _open_saves(self) -> None:
        self.app.ask(ContinueDialog())

    def _open_album(self) -> None:
        self.app.ask(AlbumDialog())

    def _draw_together(self, ui: Canvas) -> None:
        panel = Rect(ui.whole.right - 474, ui.whole.bottom - 108, 454, 88)
        widgets.panel(ui, panel, theme.WINE, theme.GOLD, 20)
        host = Rect(panel.x + 12, panel.y + 12, 280, 64)
        join = Rect(panel.right - 152, panel.y + 12, 140, 64)
        tip = _("Everyone plays on their own phone or computer")
        widgets.button(
            ui, "together", host, _("Play together"), self._host, icon=PHONE, colour=theme.GOLD, size=24, tip=tip
        )
        tip = _("Join a game on another computer")
        widgets.button(ui, "join", join, _("Join"), self._join, icon="next", colour=theme.PAPER, size=19, tip=tip)

    def draw(self, ui: Canvas) -> None:
        app = self.app
        app.corner_buttons(ui)
        self._draw_together(ui)
        board = Rect(max(24, ui.whole.w * 0.24 - 200), ui.whole.centre[1] - 300, 400, 600)
        widgets.panel(ui, board, theme.WINE, theme.GOLD, 24)
        ui.text(
            _("Ta-da!"), Rect(board.x, board.y + 12, board.w, 92), 70, theme.GOLD, weight="ExtraBold", edge=theme.NIGHT
        )
        for x in (board.x + 26, board.right - 62):
            ui.icon("star", Rect(x, board.y + 42, 36, 36), theme.GOLD)
        inner = Rect(board.x + 18, board.y + 106, board.w - 36, 372)
        *doors, puzzles, sandbox = inner.rows(len(GAME_UIS) + 2, 7)
        for (name, game), door in zip(GAME_UIS.items(), doors, strict=True):
            game.draw_door(ui, _door(ui, door, name, tr(game.title), tr(game.about), partial(self._open_game, game)))
        about = _("Reach the stars, one clever stack at a time")
        art = _door(ui, puzzles, "puzzles", _("Puzzles"), about, self._open_puzzles)
        ui.picture("puzzles door", art, _puzzle_picture)
        about = _("Stack freely, and see what it scores")
        art = _door(ui, sandbox, "sandbox", _("Sandbox"), about, self._open_sandbox)
        ui.picture("sandbox door", art, partial(scene_picture, "on-an-elephant"))
        upper, lower = Rect(inner.x, inner.bottom + 10, inner.w, 98).rows(2)
        fresh = not app.settings.has_seen("stacking")
        album = upper._replace(x=upper.right - 130, w=130)
        upper = upper._replace(w=upper.w - 138)
        widgets.button(ui, "album", album, _("Album"), self._open_album, icon="photo", size=18, colour=theme.PAPER)
        widgets.button(
            ui,
            "lesson",
            upper,
            _("Learn to stack"),
            self._open_lesson,
            icon="help",
            size=18,
            on=fresh,
            colour=theme.PAPER,
        )
        self._draw_saves_and_quit(ui, lower)

    def _draw_saves_and_quit(self, ui: Canvas, rect: Rect) -> None:
        if self._saves:
            place, rect = rect.columns(2)
            if all(save.over for save in self._saves):
                name, label, icon, colour = "finished-games", _("Watch it again"), "eye", theme.PAPER
            else:
                name, label, icon, colour = "continue", _("Continue"), "play", theme.GREEN
            widgets.button(ui, name, place, label, self._open_saves, icon=icon, size=18, colour=colour)
        widgets.button(ui, "quit", rect, _("Quit"), self.app.quit, icon="cross", size=18, colour=theme.PAPER)


def _door(ui: Canvas, rect: Rect, name: str, title: str, about: str, action: Handler) -> Rect:
    """A large button. Returns the room for its picture."""
    hovered = ui.add(Area(name, rect, action))
    ui.plate(rect, theme.WHITE if hovered else theme.CREAM, 16, theme.GOLD if hovered else theme.BRASS, 3)
    ui.text(title, Rect(rect.x + 128, rect.y + 7, rect.w - 138, 34), 25, theme.RED, "left", weight="ExtraBold")
    ui.text(about, Rect(rect.x + 128, rect.y + 41, rect.w - 138, 40), 14, theme.SOFT_INK, "left", top=True)
    return Rect(rect.x + 12, rect.y + (5 if hovered else 8), 104, rect.h - 16)
