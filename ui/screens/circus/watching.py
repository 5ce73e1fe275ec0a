"""Watching others perform: on the shared stage, in a replay, or when this device has nothing left to do."""

from __future__ import annotations

import math
from functools import partial

from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.live.act_state import ActState
from tada.sim.ring.backstage import backstage
from tada.sim.room.requests import Hurry
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.circus import dare, hud, rivals
from tada.ui.screens.circus.applause import draw_applause
from tada.ui.screens.circus.atmosphere import Atmosphere
from tada.ui.screens.circus.big_top import outline
from tada.ui.screens.circus.figures import HEIGHT_MM, STANDS_AT
from tada.ui.screens.circus.screen import CircusScreen, PhaseView

_CARD = (82.0, 94.0)


class Watching(PhaseView):
    """In a rehearsal the rings stand side by side. One who performs alone has the front of the stage."""

    lesson = "demands"

    def __init__(self, screen: CircusScreen) -> None:
        view = screen.view
        top = screen.top
        self._screen = screen
        self._alone = view.is_last_act or len(view.players) == 1
        self._seats = view.acting[:1] if self._alone else range(len(view.players))
        self._atmosphere = Atmosphere(screen)
        self._waiting = {seat: backstage(view.players[seat].kinds(screen.box)) for seat in self._seats}
        self._framed: object = None
        self._heights = dict.fromkeys(self._seats, 48.0)
        if self._alone:
            top.bring_forward(view.acting[0], distant=True)
        else:
            top.line_up()
        top.present(view.acting[0] if view.is_last_act else None)
        self._frame()
        screen.app.camera.go(screen.app.camera.goal, at_once=True)

    @property
    def _seat(self) -> int:
        """Whom the timer is for: the one who has been at it longest."""
        acts = self._screen.feed.acts
        return max(self._screen.view.acting, key=lambda seat: acts[seat].time_s if seat in acts else -1)

    @property
    def _act_state(self) -> ActState:
        return self._screen.feed.acts.get(self._seat, ActState())

    def _frame(self) -> None:
        """Step back as the acts grow."""
        screen = self._screen
        whole = screen.app.canvas.whole
        for seat in self._heights.keys() & screen.feed.acts.keys():
            self._heights[seat] = max(self._heights[seat], 24.0 * math.ceil(screen.feed.acts[seat].height_mm / 24))
        if self._framed == (subject := (whole, *self._heights.values())):
            return
        self._framed = subject
        outlines = {
            seat: outline(self._waiting[seat], self._heights[seat], performer=screen.view.is_last_act)
            for seat in self._seats
        }
        if self._alone:
            room = Rect(hud.LEFT + 20, 70, whole.w - hud.LEFT - hud.RIGHT - 40, whole.h - 130)
        else:
            room = Rect(26, 56, whole.w - 52, whole.h - (212 if len(outlines) == 2 else 116))
        pitch = 19 if self._alone else 21
        screen.app.camera.go(screen.top.shot(outlines, room, pitch, 500))

    def update(self, seconds: float) -> None:
        screen = self._screen
        act_state = self._act_state
        self._frame()
        hurried = screen.client.status.speed > 1 or bool(screen.playback and screen.playback.speed > 1)
        playing = bool(seconds) and not hurried and act_state.state == "building"
        gloom = 0.66 if screen.view.is_last_act else 0.3 if self._alone else 0.12
        self._atmosphere.follow(self._seats, act_state, gloom, seconds, band=playing)

    def draw(self, ui: Canvas) -> None:
        screen = self._screen
        act_state = self._act_state
        seat = self._seat
        if self._alone:
            hud.draw_gesture(screen, act_state)
            screen.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472), act_state.sheet.times_scored)
            draw_applause(screen, seat, act_state)
            self._draw_performer(ui, seat, act_state)
            hud.draw_race(screen, seat)
            hud.draw_cue(ui, act_state)
        else:
            for number in self._seats:
                self._draw_name_plate(ui, number)
            self._draw_demands(ui)
        acts = screen.feed.acts
        if waiting := [seat for seat in screen.view.acting if seat in acts and acts[seat].state == "curtain"]:
            names = ", ".join(screen.short_name(seat) for seat in waiting)
            screen.draw_banner(ui, _("Waiting for {name}", name=ui.shortened(names, 16, 300)), waiting[0])
        else:
            across = hud.middle(ui) if self._alone else ui.whole.w / 2
            hud.draw_timer(screen, seat if self._alone else None, act_state, across)
        self._draw_hurry(ui)

    def _draw_performer(self, ui: Canvas, seat: int, act_state: ActState) -> None:
        screen = self._screen
        if act_state.dare:
            dare.draw_caption(ui, act_state.dare, hud.middle(ui), ui.whole.bottom - 46)
        elif act_state.is_thinking and screen.is_automatic(seat):
            x, y = screen.app.on_canvas((*STANDS_AT[:2], HEIGHT_MM), screen.top.views[seat].root)
            rivals.draw_thought(screen, x - 60, y - 10, 38)

    def _draw_name_plate(self, ui: Canvas, seat: int) -> None:
        """On the floor in front of a ring, with the act's applause so far; and over the act, what its builder is at."""
        screen = self._screen
        act_state = screen.feed.acts.get(seat, ActState())
        front_mm = min((piece.pose.at[1] for piece in self._waiting[seat].pieces.values()), default=0.0)
        across = screen.top.places[seat][0]
        aside_mm = math.copysign(50, across) if abs(across) > 150 else 0.0  # clear of the row in front
        x, y = screen.app.on_canvas((aside_mm, min(-80.0, front_mm - 12), 0), screen.top.views[seat].root)
        width = min(200, round(ui.measure(screen.name(seat), 18)[0])) + 84
        if min(x, ui.whole.w - x) < _CARD[0] + 6 + width / 2:  # it keeps above the cards in that corner
            y = min(y, ui.whole.bottom - 2 * (_CARD[1] + 5) - 46)
        rect = Rect.around(x, y + 22, width, 36)
        colour = RING_COLOURS[screen.view.players[seat].ring].colour
        ui.plate(rect, theme.faded(theme.NIGHT, 0.88), 18, colour)
        screen.draw_name(ui, seat, Rect(rect.x + 5, rect.y + 5, rect.w - 46, 26), 18, theme.CREAM)
        score = Rect(rect.right - 42, rect.y, 36, rect.h)
        ui.text(str(act_state.score), score, 19, theme.GOLD, weight="ExtraBold")
        x, y = screen.app.on_canvas((0, 0, act_state.height_mm + 8), screen.top.views[seat].root)
        rivals.draw_doing(screen, seat, act_state, x, y - 24, 30)

    def _draw_demands(self, ui: Canvas) -> None:
        """Where the rings leave room: below two of them, and otherwise in the lower corners."""
        wide, high = _CARD
        cards = self._screen.view.demands
        for index, card in enumerate(cards):
            x = ui.whole.right - wide - 6 if index % 2 else 6
            shelf = index // 2
            if len(self._seats) == 2:
                x = ui.whole.w / 2 + (wide + 6) * (index - len(cards) / 2)
                shelf = 0
            self._screen.draw_demand(ui, card, Rect(x, ui.whole.bottom - (high + 5) * (shelf + 1), wide, high))

    def _draw_hurry(self, ui: Canvas) -> None:
        screen = self._screen
        client = screen.client
        has_a_say = not screen.playback and (client.status.is_host or client.status.mine)
        if has_a_say and all(map(screen.is_automatic, screen.view.acting)):
            if self._alone:
                faster, skip = Rect(ui.whole.right - hud.RIGHT - 10, ui.whole.bottom - 126, hud.RIGHT, 116).rows(2)
            else:
                faster, skip = Rect(ui.whole.right - 250, 58, 240, 46).columns(2, 6)
            hurried = client.status.speed > 1
            toggle = partial(client.send, Hurry(1.0 if hurried else TUNING.faster))
            widgets.button(ui, "faster", faster, _("Faster"), toggle, icon="faster", on=hurried, size=18)
            at_once = partial(client.send, Hurry(TUNING.skip))
            widgets.button(ui, "skip", skip, _("Skip"), at_once, icon="skip", colour=theme.GREEN, size=18)
