"""A game of Meeple Circus shown again. A save holds each act as it ended, so its pieces appear from the ground up."""

from __future__ import annotations

from tada.sim.circus.game.performance import read_performance
from tada.sim.circus.game.rules import CircusMatch
from tada.sim.turns import Action
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.locale import _
from tada.ui.screens.circus.draft import Draft, Replacing
from tada.ui.screens.circus.finale import Finale
from tada.ui.screens.circus.show import Show, draw_standings
from tada.ui.screens.circus.table import Part, Table
from tada.ui.screens.table.playback import Playback
from tada.ui.stage import Stage

_PIECE_S, _ADMIRE_S = 0.35, 1.4


class _Act(Part):
    def __init__(self, table: CircusWatch, seat: int, action: Action, time_s: float) -> None:
        self._table, self._seat, self._time_s = table, seat, 0.0
        reading = read_performance(action, table.view.players[seat].kinds(table.box), time_s, called=False).reading
        self._pieces = sorted(table.placed(seat, reading).items(), key=lambda item: reading[item[0]].top_mm)
        table.top.views[seat].show(dict(self._pieces))
        table.top.visit(seat)
        table.top.views[seat].show({})

    def update(self, seconds: float) -> None:
        self._time_s += seconds
        view, shown = self._table.top.views[self._seat], self._pieces[: int(self._time_s / _PIECE_S)]
        if len(shown) > len(view.pieces):
            view.show(dict(shown))
            self._table.stage.sound.play(synth.clack, 0.3)
        if self._time_s > len(self._pieces) * _PIECE_S + _ADMIRE_S:
            self._table.advance()

    def draw(self, ui: Canvas) -> None:
        self._table.draw_banner(ui, _("{name} performs", name=self._table.short_name(self._seat)), self._seat)


class _End(Part):
    def __init__(self, table: Table) -> None:
        self._table = table
        table.top.look_at_all()

    def draw(self, ui: Canvas) -> None:
        self._table.draw_banner(ui, _("The saved game goes no further"))
        draw_standings(self._table, ui.whole.centre)


class CircusWatch(Table):
    def __init__(self, stage: Stage, saved: CircusMatch) -> None:
        self._saved, self.playback = saved, Playback(saved)
        super().__init__(stage, self.playback.match)
        self._ended_s = 0.0
        self.set_part(self._next_part)

    def advance(self, *_move: object) -> None:
        if self.playback.next_move is None:
            self.set_part(lambda: _End(self))
            return
        self.playback.advance()
        self._ended_s = 0.0
        self.set_part(self._next_part)

    def _next_part(self) -> Part:
        phase, move = self.view.phase, self.playback.next_move
        if phase == "over":
            return Finale(self, (_("Watch it again"), self._restart))
        if phase == "score":
            return Show(self, self.advance)
        if move is None:
            return _End(self)
        if phase == "perform":
            return _Act(self, *move)
        return (Draft if phase == "draft" else Replacing)(self, self.advance, move.action)

    def _restart(self) -> None:
        self.stage.show(lambda stage: CircusWatch(stage, self._saved))

    def update(self, seconds: float) -> None:
        running = self.playback.due or self.playback.next_move is None
        super().update(seconds * self.playback.speed * running)
        if isinstance(self.part, Show) and self.part.beat is None and self.playback.due:
            self._ended_s += seconds * self.playback.speed
            if self._ended_s > 2 * _ADMIRE_S:
                self.advance()

    def handle(self, event: Event) -> bool:
        if event != Event("key", "space"):
            return super().handle(event)
        self.playback.toggle()
        return True

    def draw(self, ui: Canvas) -> None:
        super().draw(ui)
        if not isinstance(self.part, Finale):
            self.playback.draw(ui, Rect(ui.whole.right - 182, ui.whole.bottom - 114, 172, 40), self._restart)
