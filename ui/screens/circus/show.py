"""The scoring show: the camera visits each ring, and acts out the room's beats on its pieces."""

from __future__ import annotations

import math

from tada.sim.circus.game.beats import ScoringBeat
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.room.requests import Hurry
from tada.sim.state.layout import Layout
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import sheet
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.view import DIMMED, LIT
from tada.ui.screens.circus import hud
from tada.ui.screens.circus.big_top import outline
from tada.ui.screens.circus.screen import CircusScreen, PhaseView
from tada.ui.screens.circus.sounds import SOUNDS
from tada.ui.screens.circus.standings import draw_standings, standings_height

_PANEL = 224.0
_AT_FAULT = (1.3, 0.8, 0.75, 1)
_RULER_RISES_S = 0.6
_CAPTION_COLOURS = {"fault": theme.RED, "shortfall": theme.RED, "award": theme.GREEN}


class ScoringShow(PhaseView):
    """Each device keeps its own pace. The last beat, the standings, stays until the game goes on."""

    lesson = "applause"

    def __init__(self, screen: CircusScreen) -> None:
        view = screen.view
        self._screen = screen
        self._app = screen.app
        self._sheets = [result.sheet for result in view.results[-1]]
        self._beats = screen.notes.show
        screen.top.show({seat: screen.placed(seat, view.act) for seat in view.order})
        was_lined_up = screen.top.side_by_side
        screen.top.bring_forward(view.order[0] if was_lined_up else screen.top.front)
        self._before = [total - earned.total for total, earned in zip(view.scores, self._sheets, strict=True)]
        self.scores = [float(total) for total in self._before]  # where the markers are
        self.ruler: Ruler | None = None
        self.is_unfinished = True
        self._start(0)
        if was_lined_up:  # the rings have changed places, so the picture is cut
            self._app.camera.go(self._app.camera.goal, at_once=True)

    @property
    def beat(self) -> ScoringBeat:
        return self._beats[self._number]

    def close(self) -> None:
        if self.ruler:
            self.ruler.root.remove_node()
        self.ruler = None

    def _start(self, number: int) -> None:
        self._number = number
        self._time_s = 0.0
        top = self._screen.top
        beat = self.beat
        self.close()
        for ring in top.views:
            ring.tint({})
        top.present(beat.seat if self._screen.view.is_last_act else None)
        if beat.seat is None:
            top.line_up()
            self._frame_all()
            self._app.camera.go(self._app.camera.goal, at_once=True)
            return
        ring = top.views[beat.seat]
        top.visit(beat.seat)
        if beat.sound:
            self._app.sound.play(SOUNDS[beat.sound.name], beat.sound.volume, beat.sound.pitch)
        if beat.pieces:
            tint = _AT_FAULT if beat.subject == "fault" else LIT
            ring.tint(dict.fromkeys(ring.pieces, DIMMED) | dict.fromkeys(beat.pieces, tint))
        if beat.ruler_marks:
            x, y, _z = ring.centre_of(beat.pieces[0])
            self.ruler = Ruler(ring.root, x - 21, y - 9, reach_x=x + 14)
            self.ruler.post.set_sz(0.01)
        if beat.cheer:
            top.theatre.cheer(beat.cheer)
        if top.performer and beat.subject in ("arrival", "applause"):
            top.performer.make("wave" if beat.subject == "arrival" else "bow")

    def _frame_all(self) -> None:
        """Every act, whole, between the banner and the standings."""
        top = self._screen.top
        whole = self._app.canvas.whole
        self._app.camera.shift = (0.0, 0.0)
        outlines = {seat: outline(Layout({}), ring.top_mm - 36) for seat, ring in enumerate(top.views)}
        room = Rect(16, 62, whole.w - 32, whole.h - standings_height(self._screen) - 78)
        self._app.camera.go(top.shot(outlines, room, 14, 500))
        top.light(outlines, 0.0, 0.2)

    @property
    def _has_gone_on(self) -> bool:
        """Whether another device has moved the game on already."""
        return self._screen.client.turn.view.phase != "score"

    @property
    def _may_go_on(self) -> bool:
        screen = self._screen
        may_hurry = screen.is_automatic(screen.view.acting[0]) and screen.client.status.is_host
        return self._has_gone_on or bool(screen.choices) or may_hurry

    def _go_on(self) -> None:
        self.is_unfinished = False
        if self._has_gone_on or not self._may_go_on:
            return
        if choices := self._screen.choices:
            self._screen.client.act(choices[0])
        else:
            self._screen.client.send(Hurry(TUNING.skip))

    def next(self) -> None:
        if self.beat.seat is not None:
            self._start(self._number + 1)

    def skip(self) -> None:
        """The rest of this seat's applause, and nobody else's."""
        seat = self.beat.seat
        if seat is not None:
            self._start(1 + max(number for number, beat in enumerate(self._beats) if beat.seat == seat))

    def handle(self, event: Event) -> bool:
        is_key = event.kind == "key" and event.name in ("space", "enter")
        if is_key and self.beat.seat is None:
            self._go_on()
        elif is_key or event == Event("press", "left"):
            self.next()
        else:
            return False
        return True

    def _shown(self, seat: int) -> ScoreSheet:
        """As much of a seat's sheet as has been pointed out."""
        past = [beat for beat in self._beats[: self._number + 1] if beat.seat == seat]
        return past[-1].shown_of(self._sheets[seat]) if past else ScoreSheet()

    def update(self, seconds: float) -> None:
        self._time_s += seconds
        whole = self._app.canvas.whole
        if self.beat.seat is None:
            self._frame_all()
        else:
            self._app.camera.shift = ((hud.LEFT - _PANEL) / 2 / whole.w, self._screen.track_height / 2 / whole.h)
        for seat, before in enumerate(self._before):
            gap = before + self._shown(seat).total - self.scores[seat]
            self.scores[seat] += gap if abs(gap) < 0.05 else gap * min(1.0, 7 * seconds)
        if self.ruler:
            risen = min(1.0, self._time_s / _RULER_RISES_S)
            self.ruler.post.set_sz(max(0.01, risen * (2 - risen)))
            self.ruler.show_lines(self.beat.ruler_marks if risen == 1 else 0)
        if self._time_s > self.beat.seconds:
            if self.beat.seat is None:
                self.is_unfinished = False
            self.next()

    def draw(self, ui: Canvas) -> None:
        screen = self._screen
        beat = self.beat
        track = Rect(
            hud.LEFT + 22,
            ui.whole.bottom - screen.track_height - 10,
            ui.whole.w - hud.LEFT - _PANEL - 42,
            screen.track_height,
        )
        corner = Rect(ui.whole.right - _PANEL - 10, ui.whole.bottom - 66, _PANEL, 56)
        if beat.seat is None:
            self._draw_standings(ui, corner)
        else:
            self._draw_beat(ui, beat.seat, track)
            following, skip = corner.columns(2)
            widgets.button(ui, "next", following, _("Next"), self.next, icon="next", size=17, colour=theme.GREEN)
            widgets.button(ui, "skip", skip, _("Skip"), self.skip, icon="skip", size=17, colour=theme.PAPER)
            screen.draw_track(ui, track, self.scores, max(screen.view.scores))

    def _draw_standings(self, ui: Canvas, corner: Rect) -> None:
        screen = self._screen
        screen.draw_banner(ui, tr(self.beat.sentence or ""))
        draw_standings(screen, (ui.whole.w / 2 - 20, ui.whole.bottom - 10 - standings_height(screen) / 2))
        if self._may_go_on:
            label = _("The finale") if screen.view.is_last_act else _("Next act")
            widgets.button(ui, "continue", corner, label, self._go_on, icon="play", colour=theme.GREEN, size=20)
        else:
            waiting = _("Waiting for {name}", name=screen.short_name(screen.view.acting[0]))
            ui.text(waiting, corner, 17, theme.CREAM, edge=theme.NIGHT)

    def _draw_beat(self, ui: Canvas, seat: int, track: Rect) -> None:
        screen = self._screen
        beat = self.beat
        ring = screen.top.views[seat]
        shown = self._shown(seat)
        sheet.draw_tokens(self._app, ring, shown)
        if beat.subject == "fault":
            sheet.draw_fault_picture(self._app, ring, shown.faults[-1])
        elif beat.subject == "award":
            self._draw_points(ui, seat, (track.centre[0], 200))
        elif beat.subject == "applause":
            place = Rect.around(track.centre[0], 130, 400, 110)
            ui.text(f"+{beat.points}", place, 84, theme.GOLD, weight="ExtraBold", edge=theme.WINE)
        if beat.sentence:
            words = f"+{beat.points}  {tr(beat.sentence)}" if beat.subject == "award" else tr(beat.sentence)
            colour = _CAPTION_COLOURS.get(beat.subject, theme.NIGHT)
            widgets.bubble(ui, track.centre[0], track.y - 10, words, colour, 19, 560)
        screen.draw_banner(ui, _("Applause for {name}", name=screen.short_name(seat)), seat)
        screen.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472), shown.times_scored)
        lines = sheet.sheet_lines(shown, ring)
        height = min(ui.whole.h - 150, 72 + sum(sheet.line_height(ui, words, _PANEL - 16) for _points, words in lines))
        panel = Rect(ui.whole.right - _PANEL - 10, 66, _PANEL, height)
        widgets.panel(ui, panel)
        sheet.draw_total(ui, Rect(panel.x + 8, panel.y + 8, panel.w - 16, 52), shown.total)
        sheet.draw_lines(ui, Rect(panel.x + 8, panel.y + 65, panel.w - 16, panel.h - 72), lines)

    def _draw_points(self, ui: Canvas, seat: int, elsewhere: tuple[float, float]) -> None:
        """They rise from the pieces that earned them, or from `elsewhere` if none did."""
        ring = self._screen.top.views[seat]
        spots = [self._app.on_canvas(ring.centre_of(n), ring.root) for n in self.beat.pieces if n in ring.pieces]
        x, y = (sum(values) / len(spots) for values in zip(*spots, strict=True)) if spots else elsewhere
        rise = 34 * (1 - math.exp(-5 * self._time_s))
        widgets.badge(ui, x + 46, y - rise, f"+{self.beat.points}", theme.GOLD, 46)
