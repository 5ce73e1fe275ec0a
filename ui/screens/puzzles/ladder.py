"""The ladder: every puzzle as a card, with the stars and medals that its player has."""

from __future__ import annotations

from functools import partial

from tada.models.base.errors import BadInput
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.puzzles.ladder import ladder
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.state.hands import HandStyle
from tada.sim.turns import Seat
from tada.ui.app import App, Screen
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.home.album import Album
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.screens.puzzles import cards
from tada.ui.screens.puzzles.play import PuzzlePlay
from tada.ui.screens.puzzles.progress import Progress
from tada.ui.screens.table.names import remembered
from tada.ui.screens.table.naming import PlayerDialog

_COLUMNS = 6
_ROWS = 2


class Ladder(Screen):
    """No puzzle is locked, so nobody is stuck. It opens at the puzzle `at`, or at the first that has stars left."""

    free_camera = False

    def __init__(
        self,
        app: App,
        box: Box = STANDARD,
        hand: HandStyle = "gentle",
        at: str | None = None,
        player: str | None = None,
    ) -> None:
        """With no `player` it asks who is playing."""
        super().__init__(app)
        try:
            self.puzzles = ladder(box)
        except BadInput as error:
            app.notify(tr(error), warning=True)
            box = STANDARD
            self.puzzles = ladder()
        self._box = box
        self._hand = hand
        self._pages = widgets.Pages(_COLUMNS * _ROWS)
        self._show_progress(player or Album().player, at)
        if player is None:
            self._ask_who()
        self._theatre = Theatre(self.root)
        self._theatre.light(app.lighting)
        RingView(self._theatre.table)
        app.camera.go(Shot((0, 0, 70), 520, 8), at_once=True)

    def _show_progress(self, player: str, at: str | None = None) -> None:
        self._progress = Progress(player, self.puzzles)
        self._next = self._progress.next_puzzle
        at = at or (self._next.id if self._next else None)
        shown = next((number for number, puzzle in enumerate(self.puzzles) if puzzle.id == at), 0)
        self._pages.number = shown // self._pages.size

    def _ask_who(self) -> None:
        self.app.ask(PlayerDialog(self._change_player))

    def _change_player(self, seat: Seat) -> None:
        remembered([seat])
        self._show_progress(seat.name)

    @property
    def is_still(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        self._theatre.update(seconds, self.app.camera.node)

    def handle(self, event: Event) -> bool:
        if event.kind == "key" and event.name in ("arrow_left", "arrow_right"):
            self._pages.turn(1 if event.name == "arrow_right" else -1)
            return True
        return self._pages.take(event)

    def draw(self, ui: Canvas) -> None:
        app = self.app
        app.home_button(ui)
        corner = app.corner_buttons(ui)
        ui.text(_("Puzzles"), Rect(64, 4, 300, 54), 38, theme.GOLD, "left", weight="ExtraBold", edge=theme.WINE)
        total = Rect(corner.x - 150, 10, 140, 40)
        ui.plate(total, theme.WINE, 20, theme.GOLD)
        cards.draw_star(ui, Rect(total.x + 8, total.y + 5, 30, 30), lit=True)
        earned = self._progress.total
        most = sum(len(puzzle.stars) for puzzle in self.puzzles)
        ui.text(f"{earned} / {most}", Rect(total.x + 40, total.y, 92, 40), 19, theme.CREAM, weight="ExtraBold")
        cards.draw_player_button(ui, Rect(total.x - 220, 6, 210, 50), self._progress, self._ask_who)
        board = Rect.around(ui.whole.w / 2, ui.whole.h / 2 + 26, min(ui.whole.w - 20, 1120), 566)
        widgets.panel(ui, board, theme.WINE, theme.GOLD, 20)
        grid = Rect(board.x + 14, board.y + 14, board.w - 28, board.h - 76)
        cells = [cell for row in grid.rows(_ROWS, 10) for cell in row.columns(_COLUMNS, 10)]
        for (number, puzzle), cell in zip(self._pages.of(list(enumerate(self.puzzles, 1))), cells, strict=False):
            self._draw_card(ui, cell, number, puzzle)
        pages = Rect.around(board.centre[0], board.bottom - 32, 260, 42)
        ui.plate(pages.inset(-4), theme.CREAM, 14)
        self._pages.draw(ui, pages)

    def _draw_card(self, ui: Canvas, rect: Rect, number: int, puzzle: Puzzle) -> None:
        opener = partial(
            PuzzlePlay, puzzle=puzzle, box=self._box, hand=self._hand, back=Ladder, player=self._progress.player
        )
        hovered = ui.add(Area(f"puzzle-{puzzle.id}", rect, partial(self.app.show, opener)))
        earned = self._progress.stars(puzzle)
        is_next = puzzle is self._next
        if is_next:
            ui.plate(rect.inset(-4), theme.GOLD, 16)
        ui.plate(rect, theme.WHITE if hovered else theme.CREAM, 12, theme.GOLD if hovered else theme.BRASS, 2)
        art = Rect(rect.x + 6, rect.y + 6, rect.w - 12, rect.h - 134)
        cards.draw_goal(ui, art, puzzle, solved=earned == len(puzzle.stars))
        widgets.badge(ui, rect.x + 18, rect.y + 18, str(number), theme.GREEN if is_next else theme.RED, 28)
        cards.draw_pieces(ui, Rect(art.x, art.bottom + 4, art.w, 26), puzzle)
        title = ui.shortened(tr(puzzle.title), 12, 1.7 * art.w)
        ui.text(title, Rect(art.x, art.bottom + 32, art.w, 36), 14, weight="ExtraBold")
        cards.draw_stars(ui, Rect(art.x, rect.bottom - 62, art.w, 28), earned, len(puzzle.stars))
        cards.draw_medals(ui, Rect(art.x, rect.bottom - 32, art.w, 26), puzzle, self._progress.medals(puzzle))
