"""Watching others perform: on the shared stage, in a replay, or when this device has nothing left to do."""

from __future__ import annotations

from functools import partial

from tada.sim.circus.box.cues import MUSIC_S
from tada.sim.circus.live.sight import Sight
from tada.sim.room.requests import Hurry
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.screens.circus import hud, music
from tada.ui.screens.circus.table import Part, Table

_FASTER, _AT_ONCE = 3.0, 1e4


class Onlooking(Part):
    def __init__(self, table: Table) -> None:
        self._table, self._alone = table, table.view.act == 3 or len(table.view.players) == 1
        self._heard_s = self._sight.time_s
        table.top.bring_forward(self._seat if self._alone else table.top.front)

    @property
    def _seat(self) -> int:
        """Whom the timer is for: the one who has been at it longest."""
        sights = self._table.client.sights
        return max(self._table.view.acting, key=lambda seat: sights[seat].time_s if seat in sights else -1)

    @property
    def _sight(self) -> Sight:
        return self._table.client.sights.get(self._seat, Sight())

    def update(self, seconds: float) -> None:
        table, sight = self._table, self._sight
        if self._alone:
            table.top.visit(self._seat, gloom=0.72 if table.view.act == 3 else 0.4, least_mm=90)
        elif table.top.side_by_side:
            table.top.look_at_every_act()
        else:
            table.top.visit(table.view.acting[0], gloom=0.4, least_mm=90)
        hurried = table.client.table.speed > 1 or bool(table.playback and table.playback.speed > 1)
        playing = seconds and not hurried and sight.state == "building"
        table.stage.sound.music(music.galop if playing else None, sight.time_s + MUSIC_S - (sight.limit_s or MUSIC_S))
        if playing:
            hud.sound_cue(table.stage.sound, sight, self._heard_s)
        self._heard_s = sight.time_s

    def draw(self, ui: Canvas) -> None:
        table, sight = self._table, self._sight
        hud.draw_rival_signs(table, None)
        if self._alone or not table.top.side_by_side:
            table.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472))
            hud.draw_reminder(table, self._seat, sight.sheet if sight.is_read and table.view.act == 3 else None)
        else:
            table.draw_demands_in_a_row(ui, Rect.around(ui.whole.w / 2, ui.whole.bottom - 62, 440, 108))
        sights = table.client.sights
        if waiting := [seat for seat in table.view.acting if seat in sights and sights[seat].state == "curtain"]:
            names = ", ".join(table.short_name(seat) for seat in waiting)
            table.draw_banner(ui, _("Waiting for {name}", name=ui.shortened(names, 16, 300)), waiting[0])
        else:
            hud.draw_timer(table, self._seat if self._alone else None, sight.left_s, sight.limit_s)
        if sight.cue and self._alone:
            hud.draw_cue(ui, sight.cue, sight.time_s)
        client = table.client
        if (
            all(map(table.is_automatic, table.view.acting))
            and not table.playback
            and (client.table.is_host or client.table.mine)
        ):
            faster, skip = Rect(ui.whole.right - hud.RIGHT - 10, ui.whole.bottom - 126, hud.RIGHT, 116).rows(2)
            hurried = client.table.speed > 1
            toggle = partial(client.send, Hurry(1.0 if hurried else _FASTER))
            widgets.button(ui, "faster", faster, _("Faster"), toggle, icon="play", on=hurried, size=18)
            at_once = partial(client.send, Hurry(_AT_ONCE))
            widgets.button(ui, "skip", skip, _("Skip"), at_once, icon="next", colour=theme.GREEN, size=18)
