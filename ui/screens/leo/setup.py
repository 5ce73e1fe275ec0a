"""Before a game of Leo: who plays, who starts, and with which variants."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tada.sim.leo import FAMILY, Leo, Setup, Trail
from tada.sim.leo.laying import any_path, numbered
from tada.sim.leo.lessons import ABOUT_VARIANTS, lessons
from tada.sim.leo.parts import BED
from tada.sim.leo.view import VARIANTS
from tada.sim.turns import Json, Seat
from tada.ui.app import App, Screen
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import layout, options, sounds
from tada.ui.screens.leo.endings import Dancers
from tada.ui.screens.leo.lessons import VARIANT_ICONS, HowToPlay
from tada.ui.screens.leo.world import JungleScene
from tada.ui.screens.table.faces import draw_face
from tada.ui.screens.table.screens import started
from tada.ui.screens.table.seats import Row, SeatsEditor

_PANEL = (540.0, 566.0)


def _draw_face(ui: Canvas, rect: Rect, number: int, _row: Row) -> None:
    draw_face(ui, rect.inset(2), number)


class LeoSetup(Screen):
    free_camera = False

    def __init__(
        self, app: App, seats: Sequence[Seat] = (), setup: Setup | None = None, seed: int | None = None
    ) -> None:
        super().__init__(app)
        setup = setup or Setup(trail=numbered(any_path()))
        self._options = setup.model_dump(mode="json", include={"advice", "trail"})
        self._editor = SeatsEditor(Leo.seat_counts, options.BOT_KINDS, seats, setup.starter, _draw_face)
        self._variants = set(setup.variants)
        self._seed = seed
        self._jungle = self.root.attach_new_node("jungle")
        self._plant(setup.trail)

    def _plant(self, laid: Trail) -> None:
        app = self.app
        self._world = JungleScene(app, self._jungle, laid)
        self._world.sky.set_hour(10)
        self._world.clock.root.hide()  # the title stands there
        self._world.leo.set_mane(2)
        self._world.leo.lean_deg = 16
        self._dancers = Dancers(self._world, BED)
        app.camera.go(Shot(layout.at_end(BED, 0, 0, 26), 470, 20), at_once=True)

    def _change(self, changes: Json) -> None:
        self._options |= changes
        if "trail" in changes:
            self._world.close()
            self._jungle.get_children().detach()
            self._plant(Trail.model_validate(changes["trail"]))

    @property
    def is_still(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        self._world.update(seconds)
        self._dancers.update(seconds)
        self.app.camera.shift = (-(_PANEL[0] + 16) / 2 / self.app.canvas.whole.w, 0.04)
        self.app.sound.music(sounds.stroll, self.app.time_s, 0.2)

    def handle(self, event: Event) -> bool:
        if self._editor.handle(event):
            pass
        elif event == Event("key", "enter"):
            self._start(self._variants)
        elif event == Event("key", "escape"):
            self.app.go_home()
        else:
            return False
        return True

    def close(self) -> None:
        self._world.close()

    def _start(self, variants: set[str]) -> None:
        setup = Setup.model_validate(self._options | {"starter": self._editor.starter} | dict.fromkeys(variants, True))
        self.app.show(started(Leo.name, self._editor.seats, setup.model_dump(mode="json"), self._seed))

    def draw(self, ui: Canvas) -> None:
        app = self.app
        app.home_button(ui)
        app.corner_buttons(ui, lambda: app.ask(HowToPlay(lessons())))
        panel = Rect(ui.whole.right - _PANEL[0] - 10, (ui.whole.h - _PANEL[1]) / 2 + 24, *_PANEL)
        title = Rect(0, panel.y - 30, panel.x, 110)
        ui.text(tr(Leo.title), title, 84, theme.GOLD, weight="ExtraBold", edge=theme.WINE)
        words = _("Five days to get a haircut!")
        ui.text(
            words, Rect(10, title.bottom - 4, title.w - 20, 36), 24, theme.CREAM, weight="ExtraBold", edge=theme.WINE
        )

        below = Rect.around(panel.x / 2, panel.bottom - options.HEIGHT / 2 - 10, 454, options.HEIGHT + 20)
        widgets.panel(ui, below, radius=18)
        options.draw_options(ui, app, below.inset(10), self._options, self._change)

        widgets.panel(ui, panel, radius=18)
        room = panel.inset(18, 14)
        ui.text(_("Who is playing?"), Rect(room.x, room.y, room.w, 32), 22, align="left", weight="ExtraBold")
        hint = _("Give the star to whoever has the longest hair: they start.")
        ui.text(hint, Rect(room.x, room.y + 32, room.w, 24), 14, theme.SOFT_INK, "left")
        self._editor.draw(ui, room.shifted(y=62))
        row = Rect(room.x, room.y + 76 + self._editor.height, room.w, 58)
        for name, rect in zip(VARIANTS, row.columns(len(VARIANTS)), strict=True):
            chosen = name in self._variants
            toggle = partial(self._variants.symmetric_difference_update, {name})
            icon = "tick" if chosen else VARIANT_ICONS[name]
            widgets.button(
                ui, name, rect, tr(VARIANTS[name]), toggle, icon=icon, colour=theme.PAPER, size=15, on=chosen
            )
            ui.text(
                tr(ABOUT_VARIANTS[name]),
                Rect(rect.x + 2, rect.bottom + 5, rect.w - 4, 62),
                13,
                theme.SOFT_INK,
                top=True,
            )
        family, start = Rect(room.x, room.bottom - 66, room.w, 64).columns(2, 10)
        tip = _("Start now, with open hands and nothing harder")
        begin = partial(self._start, set(FAMILY.variants))
        widgets.button(ui, "family", family, _("Family game"), begin, icon="heart", colour=theme.RED, size=21, tip=tip)
        begin = partial(self._start, self._variants)
        widgets.button(ui, "start", start, _("Let's go!"), begin, icon="play", colour=theme.GREEN, size=21)
