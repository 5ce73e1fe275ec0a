"""Before a game of Leo: who plays, who starts, and at which level."""

from __future__ import annotations

from collections.abc import Sequence

from tada.sim.leo import Leo, Setup, Trail
from tada.sim.leo.laying import any_path, numbered
from tada.sim.leo.lessons import lessons
from tada.sim.leo.levels import USUAL_LEVEL
from tada.sim.leo.parts import BED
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
from tada.ui.screens.leo.lessons import HowToPlay
from tada.ui.screens.leo.world import JungleScene
from tada.ui.screens.table.last_setup import keep_setup, last_setup
from tada.ui.screens.table.screens import started
from tada.ui.screens.table.seats import SeatsEditor

_PANEL = (540.0, 566.0)


class LeoSetup(Screen):
    free_camera = False

    def __init__(
        self, app: App, seats: Sequence[Seat] = (), setup: Setup | None = None, seed: int | None = None
    ) -> None:
        """Whatever is not given is as it was last time."""
        super().__init__(app)
        last_seats, last_options = last_setup(app, Leo, Setup) or ([], None)
        setup = setup or last_options or Setup(**USUAL_LEVEL.options, trail=numbered(any_path()))
        self._options = setup.model_dump(mode="json")
        self._editor = SeatsEditor(app, Leo.seat_counts, options.BOT_KINDS, seats or last_seats, setup.starter)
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
            self._start()
        elif event == Event("key", "escape"):
            self.app.go_home()
        else:
            return False
        return True

    def close(self) -> None:
        self._world.close()

    def _start(self) -> None:
        setup = self._options | {"starter": self._editor.starter}
        keep_setup(self.app, Leo.name, self._editor.seats, Setup.model_validate(setup))
        self.app.show(started(Leo.name, self._editor.seats, setup, self._seed))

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

        below = Rect.around(panel.x / 2, panel.bottom - 56, 420, 112)
        widgets.panel(ui, below, radius=18)
        has_bots = any(row.bot for row in self._editor.rows)
        options.draw_extras(app, below.inset(10), self._options, self._change, has_bots)

        widgets.panel(ui, panel, radius=18)
        room = panel.inset(18, 14)
        ui.text(_("Who is playing?"), Rect(room.x, room.y, room.w, 32), 22, align="left", weight="ExtraBold")
        hint = _("Give the star to whoever has the longest hair: they start.")
        ui.text(hint, Rect(room.x, room.y + 32, room.w, 24), 14, theme.SOFT_INK, "left")
        self._editor.draw(ui, room.shifted(y=62))
        levels = Rect(room.x, room.y + 70 + self._editor.height, room.w, 148)
        options.draw_levels(ui, levels, self._options, self._change, has_bots)
        start = Rect.around(room.centre[0], room.bottom - 26, 300, 58)
        widgets.button(ui, "start", start, _("Let's go!"), self._start, icon="play", colour=theme.GREEN, size=21)
