"""A person's performance on screen: the curtain, the building, and letting go at the end."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from tada.sim.circus.hosted.feed import CircusFeed
from tada.sim.circus.hosted.messages import Begin
from tada.sim.circus.live.act_state import ActState
from tada.sim.circus.live.commands import ActCommand, Answer, DareTilt, PutBack, TaDa
from tada.sim.circus.live.dare import DareState
from tada.sim.ring.backstage import backstage
from tada.sim.state import arena
from tada.sim.state.commands import Grab, SetDown
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Choice, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_act
from tada.ui.pictures.challenges import ANSWER_SIGNS
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.local_workbench import LocalWorkbench
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.view import RingView
from tada.ui.ring.viewpoints import keep_in_view
from tada.ui.ring.workbench import Workbench
from tada.ui.screens.circus import dare, handicaps, hud
from tada.ui.screens.circus.applause import draw_applause, draw_cues_first
from tada.ui.screens.circus.atmosphere import Atmosphere
from tada.ui.screens.circus.big_top import outline
from tada.ui.screens.circus.curtain import draw_curtain
from tada.ui.screens.circus.rivals import draw_rival_signs
from tada.ui.screens.circus.screen import CircusScreen, PhaseView
from tada.ui.screens.circus.sounds import SOUNDS
from tada.ui.screens.table.halts import PauseDialog

_DOUBLE_TAP_S = 1.5
_ADMIRE_S = 1.6
_GESTURE_KEYS = {"bow": "b", "wave": "v", "thank": "t"}


class ActWorkbench(Workbench):
    """Its physics runs in the room. An act has no undo: a piece that falls must be built up again."""

    def __init__(self, app: App, view: RingView, feed: CircusFeed) -> None:
        super().__init__(app, view, app.camera.goal)
        self._feed = feed
        self._grab_number = 0  # of the latest message that picked a piece up

    def send(self, command: ActCommand) -> None:
        self._feed.hand(command)
        if isinstance(command, Grab):
            self._grab_number = self._feed.sent

    def put_away(self) -> None:
        self.send(PutBack())

    def agree_with_room(self, held: str | None) -> None:
        """Once the room has heard of the latest pick-up, it has the last word on what is in the hand."""
        if self._feed.heard >= self._grab_number and self.grip.held != held:
            self.grip.forget()


class Performing(PhaseView):
    seat: int
    lesson = "demands"

    def __init__(self, screen: CircusScreen, seat: int) -> None:
        self.screen = screen
        self.seat = seat
        self._app = screen.app
        self._client = screen.client
        self._feed = screen.feed
        self.act_state = self._feed.acts[seat]
        screen.top.bring_forward(seat, distant=True)
        screen.free_camera = handicaps.frees_the_camera(self.act_state.handicap)
        self.workbench = ActWorkbench(self._app, screen.top.views[seat], self._feed)
        self.demonstration: LocalWorkbench | None = None  # it has the ring's picture, while "Show me" runs
        self._ruler = Ruler(self.workbench.view.root)
        self._began_s = self.act_state.time_s
        self._admired_s = 0.0
        self._shown_s = self._app.time_s
        self._atmosphere = Atmosphere(screen)
        self._waiting = backstage(screen.view.players[seat].kinds(screen.box))
        self._framed_height_mm = 72.0
        self._framed_window: Rect | None = None
        self._frame()

    @property
    def is_still(self) -> bool:
        return self.act_state.state == "curtain"

    @property
    def is_distracted(self) -> bool:
        return self.demonstration is not None

    @property
    def _is_building(self) -> bool:
        return self.act_state.state == "building" and self.demonstration is None

    def close(self) -> None:
        self._end_demonstration()
        self._ruler.root.remove_node()
        self.workbench.view.show_ghost(None)
        self.workbench.view.tint({})

    # What the player asks for.

    def begin(self) -> None:
        self._client.send(Begin())

    def ta_da(self) -> None:
        """A call that would lose the challenge has to be meant."""
        call = partial(self.workbench.send, TaDa())
        if self.act_state.too_early is None:
            call()
            return
        choices = [
            Choice("give-up", _("Ta-da!"), call, icon="star"),
            Choice("keep-building", _("Keep building"), None, theme.GREEN, "glove"),
        ]
        picture = partial(draw_cues_first, self.act_state)
        self._app.ask(Question(_("Not yet!"), tr(self.act_state.too_early), choices, picture))

    def _ta_da_by_key(self) -> None:
        if not self.act_state.is_empty:
            self.ta_da()
        else:
            self._app.notify(_("Your ring is empty. To hand it in all the same, click Ta-da!"))

    def _show_me(self, card: str) -> None:
        if (act := card_act(self.screen.box, card)) and self.act_state.state == "building":
            self.workbench.send(SetDown())
            self._end_demonstration()
            self.demonstration = LocalWorkbench(self._app, self.workbench.view, self.workbench.home)
            self._admired_s = 0.0
            self.demonstration.demonstrate(act[1])

    def _end_demonstration(self) -> None:
        if self.demonstration:
            self.demonstration.close()
        self.demonstration = None

    def _pause(self) -> None:
        self._app.ask(PauseDialog(partial(self._app.ask, controls.ControlsCard()), self._app.go_home))

    def handle(self, event: Event) -> bool:
        key = event.name if event.kind == "key" else ""
        if self.act_state.state == "curtain":
            actions: dict[str, Callable[[], object]] = {"enter": self.begin, "space": self.begin}
        elif self._is_building:
            actions = {}
            if self.act_state.time_s > self._began_s + _DOUBLE_TAP_S:  # the same key raised the curtain
                actions["enter"] = self._ta_da_by_key
            actions |= {
                _GESTURE_KEYS[gesture]: partial(self.workbench.send, Answer(gesture))
                for gesture in self.act_state.gestures
            }
            actions |= dict.fromkeys(("escape", "p", "space"), self._pause)
            if key not in actions and self.workbench.handle(event):
                return True
        else:
            actions = {"p": self._pause, "escape": self._end_demonstration if self.demonstration else self._pause}
        if key in actions:
            actions[key]()
            return True
        return self.workbench.handle_view_key(event)

    def steer(self) -> None:
        if self._is_building and not self._app.dialogs:
            self.workbench.follow_pointer(is_read=self.act_state.is_read)

    # What the room tells.

    def _frame(self) -> None:
        """Keep the whole act, and every spare piece, clear of the panels. A view that the player chose is kept too."""
        camera = self._app.camera
        whole = self._app.canvas.whole
        height = max(self._framed_height_mm, 24.0 * math.ceil(self.act_state.height_mm / 24))
        if (height == self._framed_height_mm and whole == self._framed_window) or self.act_state.held:
            return
        camera.shift = ((hud.LEFT - hud.RIGHT) / 2 / whole.w, 0.0)
        room = Rect(hud.LEFT + 14, 56, whole.w - hud.LEFT - hud.RIGHT - 28, whole.h - controls.HAND_BAR[1] - 90)
        before = self.workbench.home
        self._framed_height_mm = height
        self._framed_window = whole
        self.workbench.home = self.screen.top.shot({self.seat: outline(self._waiting, height)}, room, 20, 520)
        if camera.goal == before:
            camera.go(self.workbench.home)
        elif self.screen.free_camera:
            keep_in_view(camera, height, self.workbench.home)

    def update(self, seconds: float) -> None:
        app = self._app
        screen = self.screen
        act_state = self.act_state = self._feed.acts[self.seat]
        screen.top.present(self.seat if screen.view.is_last_act and not act_state.is_curtain_down else None)
        self._frame()
        handicaps.move_camera(app, act_state, self.workbench.home)
        playing = self._is_building and not self._client.status.halt
        self._atmosphere.follow(
            [self.seat], act_state, 0.66 if screen.view.is_last_act else 0.12, seconds, band=playing
        )
        self._react(act_state)
        if self.demonstration:
            passed_s = 0.0 if app.dialogs else app.time_s - self._shown_s
            self.demonstration.update(passed_s)
            self._admired_s += passed_s if self.demonstration.script is None else 0.0
            if self._admired_s > _ADMIRE_S:
                self._end_demonstration()
        self._show()

    def _show(self) -> None:
        self._shown_s = self._app.time_s
        self.workbench.hand = self._client.status.seats[self.seat].hand
        self.workbench.agree_with_room(self.act_state.held)
        if self.demonstration is None:
            self.workbench.show(self.screen.shown(self.seat), self.act_state.held, self.act_state.landing)

    def _react(self, act_state: ActState) -> None:
        for reaction in self._feed.reactions:
            self._app.sound.play(SOUNDS[reaction.sound.name], reaction.sound.volume)
            self.screen.top.theatre.cheer(reaction.cheer)
        self._ruler.show_lines(arena.ruler_value(act_state.height_mm) + 1 if act_state.height_mm else 0)

    def draw(self, ui: Canvas) -> None:
        screen = self.screen
        app = self._app
        workbench = self.workbench
        act_state = self.act_state
        draw_rival_signs(screen, self.seat)
        if self.demonstration:
            self.demonstration.draw_over_pieces(ui)
        else:
            score = act_state.sheet if act_state.is_read else None
            workbench.draw_over_pieces(ui, score, is_building=act_state.state in ("curtain", "ready", "building"))
        if act_state.state == "building":
            handicaps.draw_darkness(ui, app, act_state.handicap)
        relaxed = self._show_me if act_state.limit_s is None and act_state.state == "building" else None
        screen.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472), act_state.sheet.times_scored, relaxed)
        hud.draw_timer(screen, self.seat, act_state, hud.middle(ui))
        draw_applause(screen, self.seat, act_state)
        hud.draw_race(screen, self.seat)
        if act_state.is_curtain_down:
            draw_curtain(screen, self.seat, act_state, self.begin)
        elif act_state.dare:
            self._draw_dare(ui, act_state.dare)
        elif act_state.state != "building":
            words = _("Time's up!") if act_state.left_s == 0 else _("Ta-da!")
            place = Rect.around(hud.middle(ui), 130, 600, 110)
            ui.text(words, place, 80, theme.GOLD, weight="ExtraBold", edge=theme.WINE)
        elif self.demonstration is None:
            self._draw_buttons(ui)
            if act_state.is_read:
                workbench.draw_explanation(act_state.sheet)
        else:
            words = _("Watch the hand. Your own act will come back.")
            widgets.bubble(ui, hud.middle(ui), 110, words, size=17, width=500)

    def _draw_dare(self, ui: Canvas, shown: DareState) -> None:
        dare.draw_caption(ui, shown, hud.middle(ui), ui.whole.bottom - 46)
        if shown.offers:
            corner = (ui.whole.right - 10, ui.whole.bottom - 84)  # clear of where Ta-da! was clicked
            dare.draw_offers(ui, shown, corner, lambda tilt_deg: self.workbench.send(DareTilt(tilt_deg)))

    def _draw_buttons(self, ui: Canvas) -> None:
        widgets.button(
            ui, "hand-pause", Rect(54, 10, 40, 40), "", self._pause, icon="pause", tip=f"{_('Pause')} ({ui.key('p')})"
        )
        self.workbench.draw_tool_bar(ui, hud.middle(ui))
        corner = Rect(ui.whole.right - hud.RIGHT - 10, ui.whole.bottom - 126, hud.RIGHT, 46)
        self.workbench.draw_view_buttons(ui, corner)
        place = Rect(corner.x, corner.bottom + 6, corner.w, 66)
        icon, colour = ("clock", theme.PAPER) if self.act_state.too_early else ("star", theme.RED)
        widgets.button(ui, "ta-da", place, _("Ta-da!"), self.ta_da, icon=icon, colour=colour, size=28)
        hud.draw_cue(ui, self.act_state)
        status = None if self.act_state.lost else self.act_state.cue
        for index, gesture in enumerate(self.act_state.gestures):
            place = Rect(hud.LEFT + 20, ui.whole.bottom - 482 + 66 * index, 76, 60)
            answer = partial(self.workbench.send, Answer(gesture))
            key = _GESTURE_KEYS[gesture].upper()
            sign = ANSWER_SIGNS[gesture]
            due = status is not None and status.state == "open" and status.cue.answer == gesture
            widgets.button(ui, f"hand-{gesture}", place, hud.gesture_label(gesture), answer, icon=sign, key=key, on=due)
