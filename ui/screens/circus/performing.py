"""A person's performance on screen: the curtain, the building, and letting go at the end."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from tada.sim.circus.game.view import View
from tada.sim.circus.live.act import ActCommand, Answer, PutBack, TaDa
from tada.sim.circus.live.sight import Sight
from tada.sim.ring.backstage import backstage
from tada.sim.room.client import Client
from tada.sim.room.requests import Begin
from tada.sim.state import arena
from tada.sim.state.commands import Grab
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.cards import SIGNS, card_act
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.local_workbench import LocalWorkbench
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.view import RingView
from tada.ui.ring.viewpoints import keep_in_view
from tada.ui.ring.workbench import Workbench
from tada.ui.screens.circus import handicaps, hud, music
from tada.ui.screens.circus.atmosphere import Atmosphere
from tada.ui.screens.circus.big_top import outline
from tada.ui.screens.circus.curtain import draw_curtain
from tada.ui.screens.circus.table import Part, Table
from tada.ui.screens.table.halts import Pause

_DOUBLE_TAP_S = 1.5
_ADMIRE_S = 1.6
_GESTURE_KEYS = {"bow": "b", "wave": "v", "thank": "t"}


class ActWorkbench(Workbench):
    """Its physics runs in the room. An act has no undo: a piece that falls must be built up again."""

    def __init__(self, app: App, view: RingView, client: Client[View]) -> None:
        super().__init__(app, view, app.camera.goal)
        self._client = client
        self._grab_number = 0  # of the latest message that picked a piece up

    def send(self, command: ActCommand) -> None:
        self._client.hand(command)
        if isinstance(command, Grab):
            self._grab_number = self._client.sent

    def put_away(self) -> None:
        self.send(PutBack())

    def agree_with_room(self, held: str | None) -> None:
        """Once the room has heard of the latest pick-up, it has the last word on what is in the hand."""
        if self._client.heard >= self._grab_number and self.grip.held != held:
            self.grip.forget()


class Performing(Part):
    seat: int
    lesson = "demands"

    def __init__(self, table: Table, seat: int) -> None:
        self.table = table
        self.seat = seat
        self._app = table.app
        self._client = table.client
        self.sight = self._client.sights[seat]
        table.top.bring_forward(seat, distant=True)
        table.free_camera = handicaps.frees_the_camera(self.sight.handicap)
        self.workbench = ActWorkbench(self._app, table.top.views[seat], self._client)
        self.demonstration: LocalWorkbench | None = None  # it has the ring's picture, while "Show me" runs
        self._ruler = Ruler(self.workbench.view.root)
        self._began_s = self.sight.time_s
        self._admired_s = 0.0
        self._shown_s = self._app.time_s
        self._atmosphere = Atmosphere(table)
        self._waiting = backstage(table.view.players[seat].kinds(table.box))
        self._framed: tuple[float, Rect | None] = (72.0, None)  # the height of act, and the window, that it is for
        self._frame()

    @property
    def is_still(self) -> bool:  # type: ignore[override]
        return self.sight.state == "curtain"

    @property
    def is_distracted(self) -> bool:  # type: ignore[override]
        return self.demonstration is not None

    @property
    def _is_building(self) -> bool:
        return self.sight.state == "building" and self.demonstration is None

    def close(self) -> None:
        self._end_demonstration()
        self._ruler.root.remove_node()
        self.workbench.view.show_ghost(None)
        self.workbench.view.tint({})

    # What the player asks for.

    def begin(self) -> None:
        self._client.send(Begin())

    def ta_da(self) -> None:
        self.workbench.send(TaDa())

    def _ta_da_by_key(self) -> None:
        if any(arena.in_ring(*pose.at[:2]) for name, pose in self.sight.poses.items() if name != self.sight.held):
            self.ta_da()
        else:
            self._app.notify(_("Your ring is empty. To hand it in all the same, click Ta-da!"))

    def _show_me(self, card: str) -> None:
        if (act := card_act(self.table.box, card)) and self.sight.state == "building":
            self.workbench.put_away()
            self._end_demonstration()
            self.demonstration = LocalWorkbench(self._app, self.workbench.view, self.workbench.home)
            self._admired_s = 0.0
            self.demonstration.demonstrate(act[1])

    def _end_demonstration(self) -> None:
        if self.demonstration:
            self.demonstration.close()
        self.demonstration = None

    def _pause(self) -> None:
        self._app.ask(Pause(partial(self._app.ask, controls.ControlsCard()), self._app.go_home))

    def handle(self, event: Event) -> bool:
        key = event.name if event.kind == "key" else ""
        if self.sight.state == "curtain":
            actions: dict[str, Callable[[], object]] = {"enter": self.begin, "space": self.begin}
        elif self._is_building:
            actions = {}
            if self.sight.time_s > self._began_s + _DOUBLE_TAP_S:  # the same key raised the curtain
                actions["enter"] = self._ta_da_by_key
            actions |= {
                _GESTURE_KEYS[gesture]: partial(self.workbench.send, Answer(gesture)) for gesture in self.sight.gestures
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
            self.workbench.follow_pointer(is_read=self.sight.is_read)

    # What the room tells.

    def _frame(self) -> None:
        """Keep the whole act, and every spare piece, clear of the panels. A view that the player chose is kept too."""
        camera = self._app.camera
        whole = self._app.canvas.whole
        height = max(self._framed[0], 24.0 * math.ceil(self.sight.height_mm / 24))
        if (height, whole) == self._framed or self.sight.held:
            return
        camera.shift = ((hud.LEFT - hud.RIGHT) / 2 / whole.w, 0.0)
        room = Rect(hud.LEFT + 14, 56, whole.w - hud.LEFT - hud.RIGHT - 28, whole.h - controls.HAND_BAR[1] - 90)
        before = self.workbench.home
        self._framed = (height, whole)
        self.workbench.home = self.table.top.shot({self.seat: outline(self._waiting, height)}, room, 20, 520)
        if camera.goal == before:
            camera.go(self.workbench.home)
        elif self.table.free_camera:
            keep_in_view(camera, height, self.workbench.home)

    def update(self, seconds: float) -> None:
        app = self._app
        table = self.table
        before = self.sight
        sight = self.sight = self._client.sights[self.seat]
        table.top.present(self.seat if table.view.act == 3 and sight.state not in ("curtain", "ready") else None)
        self._frame()
        handicaps.move_camera(app, sight, self.workbench.home)
        playing = self._is_building and not self._client.table.halt
        self._atmosphere.follow([self.seat], sight, 0.66 if table.view.act == 3 else 0.3, seconds, band=playing)
        self._react(before, sight)
        if self.demonstration:
            passed_s = 0.0 if app.dialogs else app.time_s - self._shown_s
            self.demonstration.update(passed_s)
            self._admired_s += passed_s if self.demonstration.script is None else 0.0
            if self._admired_s > _ADMIRE_S:
                self._end_demonstration()
        self._show()

    def _show(self) -> None:
        self._shown_s = self._app.time_s
        self.workbench.hand = self._client.table.seats[self.seat].hand
        self.workbench.agree_with_room(self.sight.held)
        if self.demonstration is None:
            self.workbench.show(self.table.shown(self.seat), self.sight.held, self.sight.landing)

    def _react(self, before: Sight, sight: Sight) -> None:
        app = self._app
        table = self.table
        if sight.lost and not before.lost and sight.deed == before.deed:
            app.sound.play(synth.oops, 0.4)
        if sight.state == "building" and before.state != "building" and table.view.act == 3:
            app.sound.play(music.cymbal, 0.4)
        if before.state == "building" and sight.state != "building":
            app.sound.play(synth.fanfare if sight.called_s is not None else music.cymbal)
        elif sight.deed != before.deed and sight.called_s is None:
            met = sight.cue is not None and sight.cue.state == "met"
            app.sound.play(synth.chime if met else synth.oops, 0.4)
            table.top.theatre.cheer(0.5 * met)
        if any(sight.sheet.times_scored(card) > before.sheet.times_scored(card) for card in table.view.demands):
            app.sound.play(synth.chime, 0.5)
            table.top.theatre.cheer(0.4)
        self._ruler.show_lines(arena.ruler_value(sight.height_mm) + 1 if sight.height_mm else 0)

    def draw(self, ui: Canvas) -> None:
        table = self.table
        app = self._app
        workbench = self.workbench
        sight = self.sight
        hud.draw_rival_signs(table, self.seat)
        if sight.is_read and self.demonstration is None:
            workbench.draw_tokens(sight.sheet)
        if sight.state == "building":
            handicaps.draw_darkness(ui, app, sight.handicap)
        relaxed = self._show_me if sight.limit_s is None and sight.state == "building" else None
        table.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472), sight.sheet.times_scored, relaxed)
        hud.draw_timer(table, self.seat, sight, hud.middle(ui))
        hud.draw_reminder(table, self.seat, sight)
        hud.draw_race(table, self.seat)
        if sight.state in ("curtain", "ready"):
            draw_curtain(table, self.seat, sight, self.begin)
        elif sight.state != "building":
            words = _("Time's up!") if sight.left_s == 0 else _("Ta-da!")
            place = Rect.around(hud.middle(ui), 130, 600, 110)
            ui.text(words, place, 80, theme.GOLD, weight="ExtraBold", edge=theme.WINE)
        elif self.demonstration is None:
            self._draw_buttons(ui)
            workbench.draw_explanation(sight.sheet)
        else:
            words = _("Watch the hand. Your own act will come back.")
            widgets.bubble(ui, hud.middle(ui), 110, words, size=17, width=500)

    def _draw_buttons(self, ui: Canvas) -> None:
        widgets.button(
            ui, "hand-pause", Rect(54, 10, 40, 40), "", self._pause, icon="pause", tip=f"{_('Pause')} ({ui.key('p')})"
        )
        self.workbench.draw_tool_bar(ui, hud.middle(ui))
        corner = Rect(ui.whole.right - hud.RIGHT - 10, ui.whole.bottom - 126, hud.RIGHT, 46)
        self.workbench.draw_view_buttons(ui, corner)
        place = Rect(corner.x, corner.bottom + 6, corner.w, 66)
        widgets.button(ui, "ta-da", place, _("Ta-da!"), self.ta_da, icon="star", colour=theme.RED, size=28)
        hud.draw_cue(ui, self.sight)
        status = None if self.sight.lost else self.sight.cue
        for index, gesture in enumerate(self.sight.gestures):
            place = Rect(hud.LEFT + 20, ui.whole.bottom - 482 + 66 * index, 76, 60)
            answer = partial(self.workbench.send, Answer(gesture))
            key = _GESTURE_KEYS[gesture].upper()
            due = status is not None and status.state == "open" and status.cue.answer == gesture
            widgets.button(
                ui, f"hand-{gesture}", place, hud.gesture_label(gesture), answer, icon=SIGNS[gesture], key=key, on=due
            )
