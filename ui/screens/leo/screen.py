"""The base of Leo's screens, for playing and for watching: the jungle, its director and the signs over it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from tada.sim.leo import Card, View
from tada.sim.leo.beats import ENDINGS
from tada.sim.leo.notes import LeoNotes
from tada.sim.leo.parts import BED, SHOP
from tada.sim.leo.trail import LANDMARKS
from tada.sim.room.client import Client, GameState
from tada.sim.room.requests import Hurry
from tada.sim.state.codec import from_json
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Choice
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.leo import parts
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import layout, notes, pictures, sounds
from tada.ui.screens.leo.director import Director
from tada.ui.screens.leo.lessons import HowToPlay
from tada.ui.screens.leo.world import JungleScene
from tada.ui.screens.table.seated import Seated

_HURRY = 5.0
_NOTE_S = 4.0  # how long a meeting's note stays once all is still


class LeoScreen(Seated[View]):
    def __init__(self, app: App, client: Client[View]) -> None:
        super().__init__(app, client)
        self.world = JungleScene(app, self.root, client.turn.view.setup.trail)
        self.director = Director(self.world, client.turn.view)
        self._shown = client.turn  # the latest state that the director has been given
        self.room_notes: LeoNotes = from_json(LeoNotes, client.turn.notes)
        self.idle_s = 0.0  # since the last thing was shown
        self._hurried = False

    @property
    def is_still(self) -> bool:
        return not self.director.busy and not self.director.has_camera

    @property
    def ended(self) -> bool:
        """Whether the ending has been shown."""
        return self.director.view.phase in ("won", "lost")

    def name_of(self, ui: Canvas, seat: int | None) -> str:
        return ui.shortened(self.name(seat or 0), 15, 150)

    def happened(self, turn: GameState[View]) -> None:
        if turn.n < self._shown.n:
            return
        self.director.end_look()
        self.room_notes = from_json(LeoNotes, turn.notes)
        if turn.n == self._shown.n + 1 and turn.events:
            self.director.show(self.room_notes.beats, turn.view)
        elif turn.view != self._shown.view:  # it was away, or has another seat
            self.director.jump_to(turn.view)
        self._shown = turn

    def update(self, seconds: float) -> None:
        if not self.follow(seconds):
            return
        director = self.director
        seconds *= self.playback.speed if self.playback else 1
        director.update(seconds * (_HURRY if self._hurried or director.is_behind else 1))
        self._hurried &= director.busy
        self.idle_s = 0.0 if director.busy else self.idle_s + seconds
        self.free_camera = not director.has_camera
        if self.free_camera:
            self.world.keep_camera_in_front()
        sunny = director.view.phase == "day" and director.view.hours_left and not director.has_camera
        self.app.sound.music(sounds.stroll if sunny and not director.view.silent else None, self.app.time_s, 0.13)

    def handle(self, event: Event) -> bool:
        if self.director.busy and event in (Event("press", "left"), Event("key", "space")):
            self._hurried = True
            if self.client.is_alone:
                self.client.send(Hurry(_HURRY))
        elif event == Event("key", "escape"):
            self.app.go_home()
        elif event == Event("key", "f1"):
            self.app.ask(HowToPlay(self.room_notes.lessons))
        else:
            return False
        return True

    def close(self) -> None:
        self.world.close()
        super().close()

    def draw_frame(self, ui: Canvas) -> None:
        """The buttons in the corners, and the signs that stay all day."""
        app = self.app
        view = self.director.view
        app.home_button(ui)
        corner = app.corner_buttons(ui, lambda: app.ask(HowToPlay(self.room_notes.lessons)))
        if self.director.has_camera:
            return
        if app.camera.goal != layout.OVERVIEW:
            rect = Rect(corner.right - 40, corner.bottom + 4, 40, 40)
            back = partial(app.camera.go, layout.OVERVIEW)
            widgets.button(ui, "overview", rect, "", back, icon="eye", tip=_("Show the whole path"))
        notes.day_and_hours(ui, view)
        if view.silent:
            notes.silence_sign(ui, view)

    def draw_on_path(self, ui: Canvas) -> None:
        """The words and the card that belong to places in the scene."""
        director = self.director
        leo = self.world.leo
        view = self.director.view
        x, y = self.app.on_canvas((leo.at[0], leo.at[1] + 10, leo.at[2] + 58 * leo.size))
        if leo.face == "asleep":
            for step in range(3):
                rise = (self.app.time_s * 0.4 + step / 3) % 1
                place = Rect.around(x + 18 + 26 * rise, y + 18 - 44 * rise, 40, 40)
                ui.text(
                    "z", place, 24, theme.CREAM, weight="ExtraBold", edge=theme.NIGHT, alpha=math.sin(math.pi * rise)
                )
        self.world.mark(None)
        if director.card:
            if director.announced:
                self.draw_landing(ui, view, director.card)
            pictures.card(ui, director.card, Rect.around(x, y - 24, 47, 68))
        elif view.setup.last_tile and view.place < SHOP - 1 and view.path[SHOP - 1] is None and self.free_camera:
            x, y = self.app.on_canvas(self.world.way.beside(SHOP - 1, -14, 16))
            ui.icon(pictures.FLAG, Rect(x - 9, y - 34, 36, 36), theme.RED)

    def draw_landing(self, ui: Canvas, view: View, card: Card) -> None:
        """Count the hops, and show Leo where they end. Each mark keeps to its own tile."""
        landing = view.preview(card)
        colour = parts.PAINTS[card.colour]
        self.world.mark(landing.place, colour)
        size = view.setup.trail.scale
        for number, place in enumerate(landing.hops, 1):
            x, y = self.app.on_canvas(self.world.way.places[place])
            if place == landing.place:
                pictures.leo(ui, 0, Rect.around(x - 9 * size, y - 3 * size, 58 * size, 58 * size))
                x += 15 * size
            widgets.badge(ui, x, y, str(number), colour, 26 * size**0.5)

    def draw_tile_name(self, ui: Canvas) -> None:
        place = self.world.place_under_pointer()
        if self.director.busy or self.ended:
            return
        if place is None and (mark := self.world.landmark_under_pointer()):
            widgets.bubble(ui, *self.app.on_canvas((mark.at[0], mark.at[1] + 12, 30)), tr(LANDMARKS[mark.kind]))
        elif place is not None:
            tile = self.world.tiles[place].tile if place in self.world.tiles else None
            words = notes.tile_name(tile) if tile else {BED: _("Leo's bed"), SHOP: _("Bobo's barber shop")}.get(place)
            if words:
                widgets.bubble(ui, *self.app.on_canvas(self.world.way.beside(place, 0, 12, 44)), words)

    def draw_meeting(self, ui: Canvas) -> None:
        if self.director.meeting and self.idle_s < _NOTE_S:
            notes.meeting_note(ui, self.director.view, self.director.meeting)

    def draw_ending(self, ui: Canvas, choices: Sequence[Choice]) -> None:
        won = self.director.view.phase == "won"
        title = tr(ENDINGS[self.director.view.phase])
        banner = Rect.around(ui.whole.w / 2, 42, 660, 60)
        widgets.panel(ui, banner, theme.RED if won else theme.PURPLE, theme.GOLD, 20)
        ui.text(title, banner.inset(14, 4), 28, theme.CREAM, weight="ExtraBold")
        rect = Rect.around(ui.whole.w / 2, ui.whole.bottom - 66, 660, 112)
        widgets.panel(ui, rect)
        ui.text(tr(self.client.turn.standing.summary), Rect(rect.x + 10, rect.y + 6, rect.w - 20, 34), 18)
        row = Rect.around(rect.centre[0], rect.y + 72, min(rect.w - 24, 220 * len(choices)), 54)
        for choice, place in zip(choices, row.columns(len(choices)), strict=True):
            assert choice.action is not None
            choice.draw(ui, place, choice.action, 17)
