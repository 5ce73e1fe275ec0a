"""Watching the rivals perform, when no person has anything left to do."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from tada.sim.circus.box.cues import MUSIC_S
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.screens.circus import hud, music
from tada.ui.screens.circus.table import Part

if TYPE_CHECKING:
    from tada.ui.screens.circus.play import CircusPlay


class Onlooking(Part):
    def __init__(self, table: CircusPlay) -> None:
        self._table, self._seat = table, table.match.acting[0]
        self._limit_s = table.match.game.round.limit_s
        self._alone = table.view.act == 3 or not table.people
        table.top.bring_forward(self._seat if self._alone else table.top.front)
        self.speed = 1.0 if self._alone else 3.0

    def update(self, seconds: float) -> None:
        table, rivals = self._table, self._table.rivals
        waiting = [rival for rival in rivals.rivals.values() if not rival.is_done]
        reached_s = max((r.frames[-1].time_s if r.frames else r.time_s for r in waiting), default=math.inf)
        if seconds:  # the clock waits for frames that have not come yet
            table.rivals_s = min(table.rivals_s + seconds * self.speed, max(reached_s, table.rivals_s), 1e6)
        if table.sees_rivals:
            table.top.visit(self._seat, gloom=0.72 if table.view.act == 3 else 0.4, least_mm=90)
        playing = self.speed == 1 and seconds and rivals.rivals[self._seat].called_s is None
        table.stage.sound.music(music.galop if playing else None, table.rivals_s + MUSIC_S - (self._limit_s or MUSIC_S))

    def draw(self, ui: Canvas) -> None:
        table, now_s = self._table, self._table.rivals_s
        table.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472))
        hud.draw_reminder(table, self._seat, None)
        if not table.sees_rivals:
            table.draw_banner(ui, _("The rivals are finishing…"))
            return
        hud.draw_timer(table, self._seat, self._limit_s and max(0.0, self._limit_s - now_s), self._limit_s)
        corner = Rect(ui.whole.right - hud.RIGHT - 10, ui.whole.bottom - 126, hud.RIGHT, 116)
        faster, skip = corner.rows(2)
        toggle = partial(setattr, self, "speed", 1.0 if self.speed > 1 else 3.0)
        widgets.button(ui, "faster", faster, _("Faster"), toggle, icon="play", on=self.speed > 1, size=18)
        widgets.button(
            ui, "skip", skip, _("Skip"), partial(setattr, self, "speed", 1e4), icon="next", colour=theme.GREEN, size=18
        )
