"""A guided first stack: the hand and the three building rules, in three moves. The guide's pictures follow it."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from tada.models.geometry.easing import eased
from tada.models.geometry.pose import Pose, Vec, X, about
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.game.lessons import BUILDING_RULES, FIRST_STACK, LessonMove
from tada.sim.circus.scoring.applause import ScoreSheet, score
from tada.sim.circus.scoring.structure import Fault, Structure
from tada.sim.state.layout import Layout, Placed
from tada.ui.app import App, Screen
from tada.ui.engine import synth
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.illustration import target_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.rules import move_picture, rule_picture
from tada.ui.pictures.thumbnail import kind_picture
from tada.ui.ring import controls, sheet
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

_FLOOR_TARGET: Vec = (0.0, 0.0, 0.0)
_SHOWING_S = 3.0  # the glove makes its move once in this time


def _words(piece: str) -> str:
    return {
        "blue": _("Drag the blue acrobat into the ring, and let go."),
        "yellow": _("Now point the yellow one at the top of the blue one. It climbs by itself."),
        "red": _("Pick up the red one, and it stands up. Put it on top. F flips it!"),
    }[piece]


def _between(share: float, start: float, end: float) -> float:
    """From 0 at `start` to 1 at `end`, gently at both."""
    return eased((share - start) / (end - start))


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
                "blue" not in structure.backstage and (fault is None or BUILDING_RULES[fault.code].can_wait),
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
        finished = self.step == len(FIRST_STACK)
        workbench.draw_over_pieces(ui, self.sheet if workbench.is_read else None)
        card = Rect.around(ui.whole.w / 2, 66, 680, 112)
        widgets.panel(ui, card)
        if finished:
            words = _(
                "Ta-da! That is {score} points. Blue scores on the ground, yellow off it, and red on top by its "
                "height.",
                score=self.sheet.total,
            )
            widgets.badge(ui, card.x + 56, card.centre[1], f"+{self.sheet.total}", theme.GREEN, 64)
            ui.text(words, Rect(card.x + 110, card.y + 10, card.w - 130, card.h - 20), 21, weight="ExtraBold")
        else:
            self._draw_card(ui, card, FIRST_STACK[self.step])
            self._draw_move(ui, FIRST_STACK[self.step].piece)
        if workbench.is_read and (fault := self._mistake()):
            sheet.draw_fault_picture(app, workbench.view, fault)
        workbench.draw_tool_bar(ui, ui.whole.w / 2)
        corner = Rect(ui.whole.right - 200, ui.whole.bottom - 70, 190, 60)
        widgets.button(ui, "leave", corner, _("Skip"), self._leave, icon="skip", colour=theme.PAPER, size=20)
        if finished:
            on = partial(app.ask, Guide(app, then=self._leave))
            place = corner.shifted(y=-68)
            widgets.button(ui, "guide", place, _("Next"), on, icon="play", colour=theme.GREEN, size=20)
            controls.draw_arrow(ui, place.centre[0], place.y, app.time_s)
        app.home_button(ui)
        app.corner_buttons(ui, lambda: app.ask(Guide(app)))

    def _mistake(self) -> Fault | None:
        faults = () if self.workbench.grip.held else self.sheet.faults
        return next((fault for fault in faults if not BUILDING_RULES[fault.code].can_wait), None)

    def _draw_card(self, ui: Canvas, card: Rect, move: LessonMove) -> None:
        """The move, the rule that it teaches, and a picture of each."""
        ui.picture(("move", self.step), Rect(card.x + 8, card.y + 6, 84, 100), partial(move_picture, self.step))
        widgets.badge(ui, card.centre[0], card.bottom + 8, f"{self.step + 1}/{len(FIRST_STACK)}", theme.RED, 28)
        ui.text(_words(move.piece), Rect(card.x + 100, card.y + 6, card.w - 300, 58), 19, weight="ExtraBold")
        rule = Rect(card.x + 100, card.y + 66, card.w - 300, 40)
        ui.plate(rule, theme.PAPER, 10)
        words = _("Rule: {rule}", rule=tr(BUILDING_RULES[move.teaches].sentence))
        ui.text(words, rule.inset(6, 0), 15, theme.RED)
        place = Rect(card.right - 192, card.y + 8, 184, 96)
        ui.picture(("rule", move.teaches), place, partial(rule_picture, move.teaches))

    @property
    def target(self) -> Vec:
        """Where to point with this step's piece: the middle of the ring, or the top of the piece before."""
        return self.workbench.view.top_of(FIRST_STACK[self.step - 1].piece) if self.step else _FLOOR_TARGET

    def _draw_move(self, ui: Canvas, name: str) -> None:
        """The target; and while the player's hand is empty, the glove carrying a likeness of the piece to it."""
        app = self.app
        view = self.workbench.view
        if any(move.piece not in view.pieces for move in FIRST_STACK):  # one has fallen off the table
            return
        goal = app.on_canvas(self.target, view.root)
        pulse = 0.9 + 0.1 * math.sin(5 * app.time_s)
        ui.picture("target", Rect.around(*goal, 60, 24), target_picture, zoom=pulse)
        if self.workbench.grip.held or not self.workbench.is_read:
            return
        kind = BUILT_IN[name]
        x, y, z = self.target
        tall = goal[1] - app.on_canvas((x, y, z + kind.shape.size[2]), view.root)[1]
        start = app.on_canvas(view.centre_of(name), view.root)
        share = app.time_s % _SHOWING_S / _SHOWING_S
        carried = _between(share, 0.25, 0.7)
        across = start[0] + (goal[0] - start[0]) * carried
        down = start[1] + (goal[1] - tall / 2 - start[1]) * carried - 50 * math.sin(math.pi * carried)
        alpha = _between(share, 0, 0.08) - _between(share, 0.9, 1)
        likeness = 0.75 * alpha * _between(share, 0.2, 0.3)
        ui.picture(("kind", kind), Rect.around(across, down, 96, 96), partial(kind_picture, kind), likeness, tall / 96)
        above = 40 * (1 - _between(share, 0, 0.18) + _between(share, 0.78, 1))  # it comes down, and lets go
        controls.draw_glove(ui, across, down - tall / 2 - above, alpha)
