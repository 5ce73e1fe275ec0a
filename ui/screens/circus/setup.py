"""Before a game of Meeple Circus: who plays, in which ring, and whether against the music."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from pydantic import BaseModel, Field, field_validator

from tada.scenes import FOLDER
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.circus.game.rules import Circus, make_setup
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.physics.initial_poses import lay_out
from tada.sim.scene.reader import load_scene
from tada.sim.state.hands import HandStyle, hand_for
from tada.ui.app import App, Screen
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.home.album import Album
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Choice, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import icons, theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.controls import draw_hand_switch
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.screens.circus.lesson import Lesson
from tada.ui.screens.circus.options import BOT_KINDS, draw_modes
from tada.ui.screens.table.last_setup import keep_setup, last_setup
from tada.ui.screens.table.screens import started
from tada.ui.screens.table.seats import GAP, ROW, Row, SeatsEditor

_PANEL = (610.0, 540.0)
_MARGIN = 18.0
_RING = (icons.arc(12, 12, 9), icons.dot(12, 12, 2))


class _Choices(BaseModel):
    """All that is chosen here besides the seats."""

    first: int = Field(default=0, ge=0)
    rings: list[str] = []
    timed: bool = True
    dare: bool = False

    @field_validator("rings")
    @classmethod
    def _known_rings(cls, rings: list[str]) -> list[str]:
        return [ring for ring in dict.fromkeys(rings) if ring in RING_COLOURS]


class CircusSetup(Screen):
    free_camera = False

    def __init__(
        self,
        app: App,
        box: Box = STANDARD,
        seed: int | None = None,
        *,
        options: Mapping[str, bool] | None = None,
        hands: Sequence[HandStyle] = (),
    ) -> None:
        """It opens as it was last time, but for the `options` and `hands` that are asked for."""
        super().__init__(app)
        self._box = box
        self._seed = seed
        self._album = Album()
        seats, last = last_setup(app, Circus, _Choices) or ([], _Choices())
        self.options = {"timed": last.timed, "dare": last.dare, **(options or {})}
        editor = SeatsEditor(app, Circus.seat_counts, BOT_KINDS, seats, last.first, self._draw_extras, self._colour)
        self._editor = editor
        while len(editor.rows) < len(hands):
            editor.add()
        if not seats and len(editor.rows) == 1:
            editor.add(next(iter(BOT_KINDS)))
        for row, ring in zip(editor.rows, last.rings, strict=False):
            row.extra = ring
        self._asked_hands = hands
        self._hands = {} if hands else {row: seat.hand for row, seat in zip(editor.rows, seats, strict=False)}
        self._theatre = Theatre(self.root)
        self._theatre.light(app.lighting)
        RingView(self._theatre.table).show(lay_out(load_scene(FOLDER / "pyramid.toml")).pieces)
        app.camera.go(Shot((0, 0, 46), 400, 11, 12), at_once=True)

    @property
    def is_still(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        self.app.camera.shift = (-(_PANEL[0] + 16) / 2 / self.app.canvas.whole.w, 0)
        self._theatre.update(seconds, self.app.camera.node)

    def handle(self, event: Event) -> bool:
        if event == Event("key", "enter") and not self._editor.handle(event):
            self._start()
            return True
        return self._editor.handle(event)

    def _rings(self) -> list[str]:
        """A new row takes the first colour that is free."""
        rows = self._editor.rows
        for row in rows:
            row.extra = row.extra or next(ring for ring in RING_COLOURS if all(ring != other.extra for other in rows))
        return [row.extra for row in rows]

    def _colour(self, number: int) -> str:
        return RING_COLOURS[self._rings()[number]].colour

    def _next_ring(self, row: Row) -> None:
        rings = list(RING_COLOURS)
        wanted = rings[(rings.index(row.extra) + 1) % len(rings)]
        for other in self._editor.rows:
            if other.extra == wanted:
                other.extra = row.extra
        row.extra = wanted

    def _hand(self, number: int, row: Row) -> HandStyle:
        return self._hands.setdefault(row, hand_for(number, self._asked_hands))

    def _draw_extras(self, ui: Canvas, rect: Rect, number: int, row: Row) -> None:
        """The ring's colour, and beyond the end of the row, a person's hand."""
        if row.bot is None:
            place = rect._replace(x=self._panel(ui).right - _MARGIN - ROW)
            choose = partial(self._hands.__setitem__, row)
            draw_hand_switch(ui, place, self._hand(number, row), choose, f"seat-hand-{number}")
        ring = RING_COLOURS[self._rings()[number]]
        change = partial(self._next_ring, row)
        widgets.button(ui, f"seat-ring-{number}", rect, "", change, icon=_RING, colour=ring.colour, tip=tr(ring.name))

    def _start(self) -> None:
        chosen = _Choices(first=self._editor.starter, rings=self._rings(), **self.options)
        setup = make_setup(self._box, **dict(chosen))
        hands = [self._hand(number, row) for number, row in enumerate(self._editor.rows)]
        seats = [replace(seat, hand=hand) for seat, hand in zip(self._editor.seats, hands, strict=True)]
        game = started(Circus.name, seats, setup, self._seed)
        app = self.app
        keep_setup(app, Circus.name, seats, chosen)
        if app.settings.has_seen("stacking") or all(seat.bot for seat in self._editor.seats):
            app.show(game)
            return
        app.settings.mark_seen("stacking")
        choices = [
            Choice("play", _("Just play"), partial(app.show, game), icon="play"),
            Choice("lesson", _("Learn to stack"), partial(app.show, partial(Lesson, then=game)), theme.GREEN, "glove"),
        ]
        app.ask(
            Question(_("First time?"), _("Learn how to stack in under a minute. The game starts right after."), choices)
        )

    def _panel(self, ui: Canvas) -> Rect:
        return Rect(ui.whole.right - _PANEL[0] - 10, (ui.whole.h - _PANEL[1]) / 2 + 20, *_PANEL)

    def draw(self, ui: Canvas) -> None:
        app = self.app
        app.home_button(ui)
        app.corner_buttons(ui)
        panel = self._panel(ui)
        ui.text(
            tr(Circus.title),
            Rect(16, panel.y - 10, panel.x - 32, 90),
            56,
            theme.GOLD,
            weight="ExtraBold",
            edge=theme.WINE,
        )
        widgets.panel(ui, panel, radius=18)
        room = panel.inset(_MARGIN, 14)
        ui.text(_("Who is playing?"), Rect(room.x, room.y, room.w, 32), 22, align="left", weight="ExtraBold")
        if len(self._editor.rows) > 1:
            hint = _("The star goes first. People take turns with the mouse.")
        else:
            name = self._editor.seats[0].name
            best = self._album.best_show(name, timed=self.options["timed"], dare=self.options["dare"])
            hint = _("Play alone for a best score. Yours is {score}.", score=best)
        ui.text(hint, Rect(room.x, room.y + 32, room.w, 24), 14, theme.SOFT_INK, "left")
        self._editor.draw(ui, room.shifted(y=62)._replace(w=room.w - ROW - 2 * GAP))
        ui.text(_("Hand"), Rect(room.right - ROW, room.y + 36, ROW, 22), 13, theme.SOFT_INK)
        modes = Rect(room.x, room.y + 76 + self._editor.height, room.w, 100)
        draw_modes(ui, modes, self.options, self.options.update)
        start = Rect.around(room.centre[0], room.bottom - 34, 300, 64)
        widgets.button(ui, "start", start, _("Let's go!"), self._start, icon="play", colour=theme.GREEN, size=21)
