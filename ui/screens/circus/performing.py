"""A person's performance: the curtain, the building, and letting go at the end."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from tada.models.base.errors import BadInput
from tada.sim.circus.box.cues import MUSIC_S
from tada.sim.circus.game.performance import perform
from tada.sim.circus.live import checkpoint
from tada.sim.circus.scoring.cue_sheet import Deed, Doing
from tada.sim.circus.scoring.structure import Structure
from tada.sim.ring.backstage import backstage
from tada.sim.state import arena
from tada.sim.state import commands as c
from tada.sim.state.layout import Layout
from tada.ui.engine import synth
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.ring import controls, sheet
from tada.ui.ring.cards import SIGNS, card_act
from tada.ui.ring.live import LiveRing
from tada.ui.ring.ruler import Ruler
from tada.ui.screens.circus import hud, music
from tada.ui.screens.circus.big_top import FRONT
from tada.ui.screens.circus.curtain import Pause, draw_curtain
from tada.ui.screens.circus.handicaps import Handicapper
from tada.ui.screens.circus.table import Part

if TYPE_CHECKING:
    from tada.ui.screens.circus.play import CircusPlay

_SAVE_EVERY_S = 3.0
_DOUBLE_TAP_S = 1.5
_ADMIRE_S = 1.6
_GESTURE_KEYS = {"bow": "b", "wave": "v", "thank": "t"}


class Performing(Part):
    def __init__(self, table: CircusPlay, seat: int) -> None:
        self.table, self.seat, self._stage, match = table, seat, table.stage, table.match
        player = table.view.players[seat]
        self._limit_s = match.game.round.limit_s
        self._wings = backstage(player.kinds(table.box))
        self.state: Literal["curtain", "building", "letting go"] = "curtain"
        log: list[Deed] = []
        layout, self._ended = self._wings, False
        try:
            if (data := match.kept(seat)) is not None:
                layout, log, self._ended = checkpoint.from_kept(data, self._wings, self.now_s)
        except BadInput as error:
            self._stage.notify(_("The half-built act could not be restored: {reason}", reason=tr(error)), warning=True)
        self.log = table.view.cue_sheet(table.box, seat, log)
        table.top.bring_forward(seat, distant=True)
        self.live = LiveRing(self._stage, table.top.views[seat], layout)
        for name in self._wings.pieces.keys() - layout.pieces.keys() if not self._ended else ():
            self._send_home(name)
        self.live.grip.before_grab = partial(self._record, "grab")
        self.live.grip.after_release = partial(self._record, "release")
        handicap = table.box.challenges[player.challenge].handicap if player.challenge else None
        self._handicap = Handicapper(handicap, table, self.live, self.log)
        self._ruler = Ruler(self.live.view.root)
        self.result = table.view.live(table.box, seat, {})
        self._judged: object = None
        self._set_aside: Layout | None = None  # the person's own act, while "Show me" has the ring
        self._began_s = self.now_s
        self._height_mm = self._saved_s = self._since_s = 0.0
        self._stage.camera.go(self._home)

    @property
    def now_s(self) -> float:
        return self.table.match.used_s(self.seat)

    @property
    def is_still(self) -> bool:  # type: ignore[override]
        return self.state == "curtain"

    def close(self) -> None:
        self._ruler.root.remove_node()
        self.live.view.show_ghost(None)
        self.live.close()

    def keep(self) -> None:
        """Put the act as it stands into the match, for the next save."""
        pieces = (self._set_aside or self.live.ring.layout()).pieces
        layout = Layout({name: piece for name, piece in pieces.items() if name != self.live.grip.held})
        self.table.match.keep(self.seat, checkpoint.to_keep(layout, self.log.log, ended=self._ended))

    def _save(self) -> None:
        self.keep()
        self.table.saver.save()
        self._saved_s = self.now_s

    def _record(self, did: Doing, piece: str | None = None) -> None:
        self.log.record(self.now_s, did, piece)

    def _send_home(self, name: str) -> None:
        home = self._wings.pieces[name]
        self.live.send(c.Take(name))
        self.live.send(c.Bring(name, home.kind, home.pose))

    def put_away(self) -> None:
        if name := self.live.grip.held:
            self._record("release", name)
            self._send_home(name)

    def begin(self) -> None:
        self.state = "letting go" if self._ended else "building"
        if self.table.view.act == 3:
            self._stage.sound.play(music.cymbal, 0.4)

    def ta_da(self) -> None:
        if self.state == "building" and self._set_aside is None:
            self._end()
            self._record("ta_da")
            self._stage.sound.play(synth.fanfare)
            self._save()

    def _end(self) -> None:
        """A piece that is still in the hand goes backstage without touching anything."""
        if name := self.live.grip.held:
            self._record("release", name)
            self.live.send(c.Take(name))
        self.state, self._ended, self._since_s = "letting go", True, 0.0
        self.live.grip.may_grab = lambda name: False

    def _gesture(self, gesture: Doing) -> None:
        self._record(gesture)
        status = self.log.current(self.now_s)
        met = status is not None and status.state == "met"
        self._stage.sound.play(synth.chime if met else synth.oops, 0.4)
        self.table.top.theatre.cheer(0.5 * met)

    def _show_me(self, card: str) -> None:
        if (act := card_act(self.table.box, card)) and self.state == "building":
            self.put_away()
            self._set_aside, self._since_s = self._set_aside or self.live.ring.layout(), 0.0
            self.live.demonstrate(act[1])

    def _take_back(self) -> None:
        self.live.load(self._set_aside or self._wings)
        self._set_aside = None

    def _pause(self) -> None:
        self._stage.ask(Pause())

    def handle(self, event: Event) -> bool:
        key = event.name if event.kind == "key" else ""
        if self.state == "curtain":
            actions: dict[str, Callable[[], object]] = {"enter": self.begin, "space": self.begin}
        elif self.state == "building" and self._set_aside is None:
            actions = {"delete": self.put_away, "backspace": self.put_away}
            if self.now_s > self._began_s + _DOUBLE_TAP_S:  # the same key raised the curtain
                actions["enter"] = self.ta_da
            actions |= {_GESTURE_KEYS[gesture]: partial(self._gesture, gesture) for gesture in self.log.gestures}
            actions |= dict.fromkeys(("escape", "p", "space"), self._pause)
            if key not in actions and self.live.handle(event):
                return True
        else:
            actions = {"p": self._pause, "escape": self._take_back if self._set_aside else self._pause}
        if key in actions:
            actions[key]()
            return True
        return self.table.free_camera and controls.view_key(self._stage, event, self._home)

    @property
    def _home(self) -> Shot:
        return self.table.top.building_shot(self._height_mm, len(self._wings.pieces))

    def update(self, seconds: float) -> None:
        stage, table, before = self._stage, self.table, self.now_s
        stage.camera.shift = ((hud.LEFT - hud.RIGHT) / 2 / stage.canvas.whole.w, 0.0)
        table.top.theatre.light(stage.lighting, FRONT, self._height_mm + 60, 0.72 if table.view.act == 3 else 0.3)
        self._handicap.update(before, self._home)
        playing = self.state == "building" and not stage.dialogs and self._set_aside is None
        stage.sound.music(music.galop if playing else None, before + MUSIC_S - (self._limit_s or MUSIC_S))
        if self.state == "curtain" or stage.dialogs:
            return
        was_settled = self.live.ring.settled
        passed_s = self.live.update(seconds)
        for name in self.live.snapshot.fell_off if self._set_aside is None else ():
            self._send_home(name)
        if self._set_aside is not None:
            self._since_s += passed_s if self.live.script is None else 0.0
            if self._since_s > _ADMIRE_S:
                self._take_back()
        elif self.state == "building":
            table.match.tick(passed_s, self.seat)
            for cue in self.log.sounding(before, self.now_s):
                stage.sound.play(music.CUE_SOUNDS[cue.sound], 0.8)
            if table.match.left_s(self.seat) == 0:
                self._end()
                stage.sound.play(music.cymbal)
            if self.now_s > self._saved_s + _SAVE_EVERY_S or (self.live.ring.settled and not was_settled):
                self._save()
        else:
            self._since_s += passed_s
            if self.live.ring.settled and self._since_s > _ADMIRE_S:
                table.act(self.seat, perform(self.live.ring.reading(), self.log.log))
                return
        self._judge()

    def _judge(self) -> None:
        live, table = self.live, self.table
        subject = (id(live.reading), len(self.log.log), int(self.now_s * 2) if self.log.cues else 0)
        if subject != self._judged and live.is_read and self._set_aside is None:
            self._judged, before = subject, self.result.sheet
            self.result = table.view.live(table.box, self.seat, live.reading, self.log.log, self.now_s)
            if any(self.result.sheet.times_scored(card) > before.times_scored(card) for card in table.view.demands):
                self._stage.sound.play(synth.chime, 0.5)
                table.top.theatre.cheer(0.4)
            self._height_mm = Structure(live.reading).height_mm
            self._ruler.show_lines(arena.ruler_value(self._height_mm) + 1 if self._height_mm else 0)
            if table.free_camera and not live.grip.held:
                controls.keep_in_view(self._stage, self._height_mm, self._home)

    def draw(self, ui: Canvas) -> None:
        table, stage, live, scored = self.table, self._stage, self.live, self.result.sheet
        own = self._set_aside is None
        if live.is_read and own:
            sheet.draw_tokens(stage, live.view, scored, hidden=[live.grip.held])
        if self.state == "building":
            self._handicap.draw(ui)
        relaxed = self._show_me if self._limit_s is None and self.state == "building" else None
        table.draw_demands(ui, Rect(10, ui.whole.bottom - 482, hud.LEFT, 472), scored.times_scored, relaxed)
        hud.draw_timer(table, self.seat, table.match.left_s(self.seat), self._limit_s)
        hud.draw_reminder(table, self.seat, scored)
        if self.state == "curtain":
            draw_curtain(table, self.seat, self.begin, resumed=self.now_s > 0)
        elif self.state == "letting go":
            words = _("Time's up!") if table.match.left_s(self.seat) == 0 else _("Ta-da!")
            ui.text(
                words, Rect.around(hud.middle(ui), 130, 600, 110), 80, theme.GOLD, weight="ExtraBold", edge=theme.WINE
            )
        elif own:
            self._draw_buttons(ui)
            if name := live.lingering:
                sheet.explain_piece(stage, live.view, scored, name)
        else:
            widgets.bubble(
                ui, hud.middle(ui), 110, _("Watch the hand. Your own act will come back."), size=17, width=500
            )

    def _draw_buttons(self, ui: Canvas) -> None:
        widgets.button(ui, "hand-pause", Rect(54, 10, 40, 40), "", self._pause, icon="pause", tip=_("Pause (P)"))
        bar = Rect.around(hud.middle(ui), ui.whole.bottom - 8 - controls.HAND_BAR[1] / 2, *controls.HAND_BAR)
        controls.draw_hand_bar(ui, bar, self.live.grip, self.put_away, _("Put back"))
        corner = Rect(ui.whole.right - hud.RIGHT - 10, ui.whole.bottom - 126, hud.RIGHT, 46)
        controls.draw_view_buttons(self._stage, corner, self._home, enabled=self.table.free_camera)
        place = Rect(corner.x, corner.bottom + 6, corner.w, 66)
        widgets.button(ui, "ta-da", place, _("Ta-da!"), self.ta_da, icon="star", colour=theme.RED, size=28)
        if status := self.log.current(self.now_s):
            hud.draw_cue(ui, status, self.now_s)
        for index, gesture in enumerate(self.log.gestures):
            place = Rect(hud.LEFT + 20, ui.whole.bottom - 482 + 66 * index, 76, 60)
            answer, key = partial(self._gesture, gesture), _GESTURE_KEYS[gesture].upper()
            due = status is not None and status.state == "open" and status.cue.answer == gesture
            widgets.button(
                ui, f"hand-{gesture}", place, hud.gesture_label(gesture), answer, icon=SIGNS[gesture], key=key, on=due
            )
