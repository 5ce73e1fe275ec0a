"""A guided first stack: the hand and the three building rules, in three moves. The guide's pictures follow it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tada.models.geometry.pose import Pose, Vec, X, about
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.game.lessons import BUILDING_RULES
from tada.sim.circus.scoring.applause import ScoreSheet, score
from tada.sim.circus.scoring.structure import Structure
from tada.sim.state.layout import Layout, Placed
from tada.ui.app import App, Screen
from tada.ui.engine import synth
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.local_workbench import LocalWorkbench
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.screens.circus.guide import Guide

_START = {
    "blue": Pose((-85, -70, 0)),
    "yellow": Pose((85, -70, 0)),
    "red": Pose((0, -108, 5), about(X, -90)),
}


class _Step(NamedTuple):
    piece: str
    onto: str | None
    rule: int  # which of the building rules it teaches
    words: str


class Lesson(Screen):
    """The step follows from how things stand, so after a collapse it simply goes back."""

    def __init__(self, app: App, then: Callable[[App], Screen]) -> None:
        super().__init__(app)
        self._then = then
        self._theatre = Theatre(self.root)
        self._theatre.light(app.lighting)
        view = RingView(self._theatre.table)
        Ruler(view.root).show_lines(2)
        homes = {name: Placed(BUILT_IN[name], pose) for name, pose in _START.items()}
        self.workbench = LocalWorkbench(app, view, Shot((0, 0, 26), 470, 19), homes=homes)
        self.workbench.start(Layout(homes))
        self.step = 0
        self.sheet = ScoreSheet()
        self._judged: object = None
        app.camera.go(self.workbench.home, at_once=True)

    def close(self) -> None:
        self.workbench.close()

    def handle(self, event: Event) -> bool:
        return self.workbench.handle(event)

    def update(self, seconds: float) -> None:
        workbench = self.workbench
        workbench.update(seconds)
        self._theatre.update(seconds, self.app.camera.node)
        if workbench.is_read and workbench.reading is not self._judged and not workbench.grip.held:
            self._judged = workbench.reading
            structure = Structure(workbench.reading)
            self.sheet = score(structure)
            fault = structure.faults.get("blue")
            done = [
                "blue" not in structure.backstage and (fault is None or fault.code == "idle"),
                "yellow" in structure.counted and "yellow" in structure.borne_by("blue"),
                "red" in structure.counted and "red" in structure.borne_by("blue"),
            ]
            step = next((number for number, met in enumerate(done) if not met), len(done))
            if step > self.step:
                self.app.sound.play(synth.applause if step == len(done) else synth.chime)
                self._theatre.cheer(step / len(done))
            if step == len(done):
                self.app.settings.mark_seen("stacking")
            self.step = step

    def _leave(self) -> None:
        self.app.show(self._then)

    def draw(self, ui: Canvas) -> None:
        app = self.app
        workbench = self.workbench
        steps = [
            _Step("blue", None, 0, _("Drag the blue acrobat into the ring, and let go.")),
            _Step("yellow", "blue", 2, _("Now point the yellow one at the top of the blue one. It climbs by itself.")),
            _Step("red", "yellow", 1, _("Pick up the red one, and it stands up. Put it on top. F flips it!")),
        ]
        workbench.draw_over_pieces(ui, self.sheet if workbench.is_read else None)
        card = Rect.around(ui.whole.w / 2, 66, 680, 112)
        widgets.panel(ui, card)
        if self.step < len(steps):
            step = steps[self.step]
            widgets.badge(ui, card.x + 40, card.centre[1], f"{self.step + 1}/3", theme.RED, 40)
            ui.text(step.words, Rect(card.x + 80, card.y + 8, card.w - 96, 56), 20, weight="ExtraBold")
            rule = Rect(card.x + 80, card.y + 68, card.w - 96, 34)
            ui.plate(rule, theme.PAPER, 10)
            ui.text(_("Rule: {rule}", rule=BUILDING_RULES[step.rule]), rule.inset(6, 0), 16, theme.RED)
            self._draw_arrow(ui, step)
        else:
            words = _(
                "Ta-da! That is {score} points. Blue scores on the ground, yellow off it, and red on top by its "
                "height.",
                score=self.sheet.total,
            )
            ui.text(words, card.inset(24, 10), 21, weight="ExtraBold")
        workbench.draw_tool_bar(ui, ui.whole.w / 2)
        finished = self.step == len(steps)
        corner = Rect(ui.whole.right - 200, ui.whole.bottom - 70, 190, 60)
        widgets.button(ui, "leave", corner, _("Skip"), self._leave, icon="next", colour=theme.PAPER, size=20)
        if finished:
            on = partial(app.ask, Guide(app, then=self._leave))
            place = corner.shifted(y=-68)
            widgets.button(ui, "guide", place, _("Next"), on, icon="play", colour=theme.GREEN, size=20)
        app.home_button(ui)
        app.corner_buttons(ui, lambda: app.ask(Guide(app)))

    def _draw_arrow(self, ui: Canvas, step: _Step) -> None:
        """Over the piece to take, and once it is in hand, over where it should go."""
        view = self.workbench.view
        name = step.onto if self.workbench.grip.held == step.piece else step.piece
        point: Vec = view.centre_of(name) if name in view.pieces and name else (0, 0, -12)
        x, y = self.app.on_canvas(
            (point[0], point[1], point[2] + (42 if self.workbench.grip.held == step.piece else 13)), view.root
        )
        controls.draw_arrow(ui, x, y, self.app.time_s)
