"""The end of the show."""

from __future__ import annotations

from tada.ui.engine import synth
from tada.ui.engine.confetti import Confetti
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler, Rect
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.screens.circus.show import draw_standings
from tada.ui.screens.circus.table import Part, Table


class Finale(Part):
    def __init__(self, table: Table, again: tuple[str, Handler] | None, note: str = "") -> None:
        self._table, self._again, self._note = table, again, note
        winner = table.view.winners[0]
        table.top.show(
            {seat: table.placed(seat, r.performance.reading) for seat, r in enumerate(table.view.results[-1])}
        )
        table.top.visit(winner, gloom=0.4)
        self._confetti = Confetti(table.top.views[winner].root)
        table.stage.sound.play(synth.fanfare)
        table.stage.sound.play(synth.applause, 1.0)

    def update(self, seconds: float) -> None:
        self._table.top.theatre.cheer(0.8)
        self._table.stage.camera.shift = (-0.26, 0.0)
        self._confetti.update(seconds)

    def close(self) -> None:
        self._confetti.root.remove_node()

    def draw(self, ui: Canvas) -> None:
        table = self._table
        words = ui.shortened(tr(table.client.turn.standing.summary), 26, 1500)
        ribbon = Rect.around(
            ui.whole.w / 2, 100, min(980, round(ui.measure(words, 36, weight="ExtraBold")[0]) + 80), 76
        )
        widgets.panel(ui, ribbon, theme.WINE, theme.GOLD, 22)
        ui.text(words, ribbon.inset(20, 3), 36, theme.GOLD, weight="ExtraBold")
        rect = draw_standings(table, (ui.whole.right - 300, ui.whole.h / 2 + 10))
        ui.text(self._note, Rect(rect.x, rect.y - 44, rect.w, 38), 22, theme.CREAM, edge=theme.WINE)
        menu, again = Rect(rect.x + 40, rect.bottom + 14, rect.w - 80, 58).columns(2, 12)
        widgets.button(ui, "menu", menu, _("Back to the menu"), table.stage.go_home, icon="home", size=18)
        if self._again:
            widgets.button(ui, "again", again, *self._again, icon="play", colour=theme.GREEN, size=18)


class Unfinished(Part):
    """Where the replay of an unfinished game ends."""

    def __init__(self, table: Table) -> None:
        self._table = table
        table.top.look_at_all()

    def draw(self, ui: Canvas) -> None:
        self._table.draw_banner(ui, _("The saved game goes no further"))
        draw_standings(self._table, ui.whole.centre)
