"""The end of the show."""

from __future__ import annotations

from functools import partial

from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.hosted.messages import Encore, EncoreStatus, Highlight, Showpiece
from tada.sim.circus.live.act_state import ActState
from tada.sim.state.codec import from_json
from tada.sim.state.layout import Layout
from tada.ui.engine import synth
from tada.ui.engine.confetti import Confetti
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.circus.atmosphere import Atmosphere
from tada.ui.screens.circus.big_top import outline
from tada.ui.screens.circus.screen import CircusScreen, PhaseView
from tada.ui.screens.circus.standings import draw_standings

_BOWS_APART_S = 3.2


def _title(what: str) -> str:
    return _("The best act") if what == "act" else _("The best collapse")


class Finale(PhaseView):
    """The winner's bow and the standings, and whichever of the game's highlights the room is showing again."""

    lesson = "applause"

    def __init__(self, screen: CircusScreen, again: Handler | None, note: str = "") -> None:
        self._screen = screen
        self._again = again
        self._note = note
        self._confetti = Confetti(screen.top.views[screen.view.winners[0]].root)
        self._atmosphere = Atmosphere(screen)
        self._next_bow_in_s = 0.0
        self._exits_appear_s = screen.app.time_s + TUNING.finale_stay_s
        self._set_stage()
        screen.app.sound.play(synth.fanfare)
        screen.app.sound.play(synth.applause, 1.0)

    @property
    def _status(self) -> EncoreStatus:
        status: EncoreStatus = from_json(EncoreStatus, self._screen.client.status.games_own)
        return status

    @property
    def _wanted(self) -> Highlight | None:
        status = self._status
        return next((highlight for highlight in status.highlights if highlight.what == status.encore), None)

    def _set_stage(self) -> None:
        screen = self._screen
        top = screen.top
        view = screen.view
        camera = screen.app.camera
        encore = self.encore = self._wanted
        seat = encore.seat if encore else view.winners[0]
        self._height_mm = -1.0
        top.bring_forward(seat)
        top.present(seat)
        top.theatre.crowd.peril = 0.0
        if encore:
            top.show({})
            self._confetti.root.hide()
            camera.shift = (0.0, 0.0)
            self._frame(encore)
        else:
            top.show({seat: screen.placed(seat, view.act) for seat in range(len(view.players))})
            self._confetti.root.show()
            whole = screen.app.canvas.whole
            height = top.views[seat].top_mm
            room = Rect(16, 150, whole.w - 600, whole.h - 270)
            camera.go(top.shot({seat: outline(Layout({}), height - 30, performer=True)}, room, 13, 440))
            top.light([seat], height, 0.4)
        camera.go(camera.goal, at_once=True)

    def _frame(self, encore: Highlight) -> None:
        """The whole of the finished act, or of what stood before it fell."""
        screen = self._screen
        whole = screen.app.canvas.whole
        ended = screen.view.results[encore.act - 1][encore.seat].performance.structure
        height = max(screen.feed.acts.get(encore.seat, ActState()).height_mm, ended.height_mm)
        if height > self._height_mm:
            self._height_mm = height
            room = Rect(40, 90, whole.w - 80, whole.h - 230)
            screen.app.camera.go(
                screen.top.shot({encore.seat: outline(Layout({}), height, performer=True)}, room, 17, 440)
            )

    def update(self, seconds: float) -> None:
        screen = self._screen
        top = screen.top
        if self._wanted != self.encore:
            self._set_stage()
        if self.encore:
            self._frame(self.encore)
            act_state = screen.feed.acts.get(self.encore.seat, ActState())
            self._atmosphere.follow([self.encore.seat], act_state, 0.6, seconds, band=False)
            top.theatre.cheer(0.8 * (act_state.state == "done" and self.encore.what == "act"))
            return
        top.theatre.cheer(0.8)
        self._confetti.update(seconds)
        self._next_bow_in_s -= seconds
        if top.performer and self._next_bow_in_s < 0:
            self._next_bow_in_s = _BOWS_APART_S
            top.performer.make("bow")

    def close(self) -> None:
        self._confetti.root.remove_node()

    def _draw_ribbon(self, ui: Canvas, words: str, down: float, size: float) -> None:
        words = ui.shortened(words, 26, 1500)
        width = min(980 if down > 60 else 700, round(ui.measure(words, size, weight="ExtraBold")[0]) + 80)
        ribbon = Rect.around(ui.whole.w / 2, down, width, size * 2.1)
        widgets.panel(ui, ribbon, theme.WINE, theme.GOLD, 22)
        ui.text(words, ribbon.inset(20, 3), size, theme.GOLD, weight="ExtraBold")

    def draw(self, ui: Canvas) -> None:
        screen = self._screen
        if encore := self.encore:
            self._draw_ribbon(ui, _title(encore.what), 40, 28)
            count = (
                _n("{n} point", "{n} points", encore.count)
                if encore.what == "act"
                else _n("{n} piece fell", "{n} pieces fell", encore.count)
            )
            words = f"{screen.short_name(encore.seat)} · {_('Act {number}', number=encore.act)} · {count}"
            widgets.badge(ui, ui.whole.w / 2, 92, words, RING_COLOURS[screen.view.players[encore.seat].ring].colour, 32)
        else:
            self._draw_ribbon(ui, tr(screen.notes.shared_win or screen.client.turn.standing.summary), 100, 36)
            winners = screen.view.winners
            faces = Rect.around(ui.whole.w / 2, 42, 56 * len(winners), 56).columns(len(winners), 0)
            for seat, place in zip(winners, faces, strict=True):
                screen.draw_marker(ui, seat, place)
            rect = draw_standings(screen, (ui.whole.right - 292, ui.whole.h / 2 + 36))
            ui.text(self._note, Rect(rect.x, rect.y - 44, rect.w, 38), 22, theme.CREAM, edge=theme.WINE)
        self._draw_encores(ui)
        if screen.app.time_s < self._exits_appear_s:
            return
        menu, again = Rect(ui.whole.right - 442, ui.whole.bottom - 68, 430, 58).columns(2, 10)
        widgets.button(ui, "menu", menu, _("Back to the menu"), screen.app.go_home, icon="home", size=18)
        if self._again:
            label = _("Watch it again") if screen.playback else _("Play again")
            widgets.button(ui, "again", again, label, self._again, icon="play", colour=theme.GREEN, size=18)

    def _draw_encores(self, ui: Canvas) -> None:
        client = self._screen.client
        status = self._status
        if not (client.status.mine or client.status.is_host):
            return
        choices: list[tuple[Showpiece | None, str, str]]
        choices = [(h.what, _title(h.what), "star" if h.what == "act" else "tilt") for h in status.highlights]
        if self.encore:
            choices.append((None, _("The scores"), "gallery"))
        for index, (what, label, icon) in enumerate(choices):
            place = Rect(12 + 188 * index, ui.whole.bottom - 62, 182, 52)
            on = bool(what and what == status.encore)
            widgets.button(
                ui, f"encore-{what or 'stop'}", place, label, partial(client.send, Encore(what)), icon=icon, on=on
            )


class ReplayEnd(PhaseView):
    """Where the replay of an unfinished game ends."""

    def __init__(self, screen: CircusScreen) -> None:
        self._screen = screen
        screen.top.look_at_all()

    def draw(self, ui: Canvas) -> None:
        self._screen.draw_banner(ui, _("The saved game goes no further"))
        draw_standings(self._screen, ui.whole.centre)
