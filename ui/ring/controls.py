"""The hand's and the camera's buttons, and the card that explains them."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tada.models.geometry.pose import Vec
from tada.sim.state.hands import HAND_STYLES, HandStyle
from tada.ui.engine.camera import FIELD_DEG, Shot
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.grip import Grip

if TYPE_CHECKING:
    from tada.ui.app import App

HAND_BAR = (540.0, 68.0)
_VIEWS = {"front": (15.0, 0.0), "side": (12.0, 90.0), "top": (89.0, 0.0)}  # pitch and yaw


def shot_of(height_mm: float, at: Vec = (0, 0, 0)) -> Shot:
    """The ring from the front, with room over an act of this height for one more piece."""
    seen = max(112.0, height_mm + 44)
    distance = max(420.0, seen * 0.74 / math.tan(math.radians(FIELD_DEG / 2)))
    return Shot((at[0], at[1], seen * 0.5 - 17), distance, _VIEWS["front"][0])


def keep_in_view(app: App, height_mm: float, wanted: Shot) -> None:
    """Step back to `wanted`, if an act has grown too tall for the picture."""
    goal = app.camera.goal
    if goal.pitch_deg < 60 and app.camera.project((*wanted.target[:2], height_mm + 30))[1] < 0.1:
        app.camera.go(replace(goal, target=wanted.target, distance=max(goal.distance, wanted.distance)))


def _angles(side: str, home: Shot) -> tuple[float, float]:
    return (home.pitch_deg, 0.0) if side == "front" else _VIEWS[side]


def look_from(app: App, side: str, home: Shot) -> None:
    pitch, yaw = _angles(side, home)
    target = (*home.target[:2], 0.0) if side == "top" else home.target
    app.camera.go(
        replace(home, target=target, pitch_deg=pitch, yaw_deg=yaw, distance=home.distance + 90 * (side == "top"))
    )


def view_key(app: App, event: Event, home: Shot) -> bool:
    if event.kind != "key" or event.name not in ("1", "2", "3"):
        return False
    look_from(app, list(_VIEWS)[int(event.name) - 1], home)
    return True


def draw_view_buttons(app: App, rect: Rect, home: Shot, *, enabled: bool = True) -> None:
    labels = (_("Front"), _("Side"), _("Top"))
    goal = app.camera.goal
    for number, (side, label, place) in enumerate(zip(_VIEWS, labels, rect.columns(3, 4), strict=True), 1):
        on = (goal.pitch_deg, goal.yaw_deg) == _angles(side, home)
        look = partial(look_from, app, side, home)
        widgets.button(
            app.canvas, f"hand-{side}", place, label, look, icon=side, on=on, enabled=enabled, key=str(number)
        )


def draw_hand_bar(ui: Canvas, rect: Rect, grip: Grip, put_away: Handler, put_away_label: str) -> None:
    """A piece waits where it is while the pointer is here, and a drag that ends on a button presses it."""
    widgets.dark_panel(ui, rect)
    keys: list[tuple[str, str, Handler, str, str]] = [
        ("turn-left", _("Left"), partial(grip.turn, 1), "Q", _("Turn it to the left")),
        ("turn-right", _("Right"), partial(grip.turn, -1), "E", _("Turn it to the right")),
        ("flip", _("Flip"), grip.flip, "F", _("Turn it upside down")),
        ("roll", _("Roll"), grip.roll, "R", _("A quarter turn, onto its edge or its end")),
        ("up", _("Higher"), partial(grip.lift, 1), "", _("Carry it higher (wheel)")),
        ("down", _("Lower"), partial(grip.lift, -1), "", _("Carry it lower (wheel)")),
        ("depth", _("Depth"), grip.toggle_depth, "X", _("Move forward and back, as well as sideways")),
        ("fine", _("Fine"), grip.toggle_fine, "Z", _("Small, careful moves (or hold Shift)")),
        ("delete", put_away_label, put_away, "", _("Put the piece away (Delete)")),
    ]
    switches = {"depth": grip.depth, "fine": grip.fine}
    for (icon, label, action, key, tip), place in zip(keys, rect.inset(8, 8).columns(len(keys), 5), strict=True):
        usable = icon in switches or grip.held is not None
        on = switches.get(icon, False)
        widgets.button(ui, f"hand-{icon}", place, label, action, icon=icon, key=key, tip=tip, enabled=usable, on=on)


def hand_words(style: HandStyle) -> tuple[str, str]:
    """Its name, and what it does."""
    if style == "free":
        return _("Free hand"), _("No help: take a piece by its middle, lift it over, and lower it yourself.")
    return _("Gentle hand"), _("It climbs, and sets the piece down for you.")


def draw_hand_choice(ui: Canvas, rect: Rect, chosen: HandStyle, choose: Callable[[HandStyle], object]) -> None:
    for style, place in zip(HAND_STYLES, rect.columns(2, 6), strict=True):
        (label, about) = hand_words(style)
        action = partial(choose, style)
        on = style == chosen
        widgets.button(
            ui, f"style-{style}", place, label, action, icon=style, colour=theme.PAPER, size=14, on=on, tip=about
        )


def draw_hand_switch(
    ui: Canvas, rect: Rect, chosen: HandStyle, choose: Callable[[HandStyle], object], name: str = "style"
) -> None:
    """One button, which changes to the other hand. A square one has only the picture."""
    label, about = hand_words(chosen)
    other = partial(choose, "gentle" if chosen == "free" else "free")
    colour = theme.PURPLE if chosen == "free" else theme.PAPER
    words = label if rect.w > rect.h else ""
    widgets.button(ui, name, rect, words, other, icon=chosen, colour=colour, size=14, tip=f"{label}: {about}")


def draw_arrow(ui: Canvas, x: float, y: float, time_s: float) -> None:
    """It bobs over a point of the canvas."""
    rect = Rect.around(x, y - 26 - 8 * abs(math.sin(4 * time_s)), 40, 40)
    ui.plate(rect, theme.faded(theme.GOLD, 0.9), 20, theme.CREAM)
    ui.icon("down", rect.inset(6), theme.INK)


class ControlsCard(Dialog):
    def __init__(self, rules: list[str] | None = None) -> None:
        """Three `rules` can take the place of the Circus's."""
        self._rules = rules

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("How to stack"), 860, 540)

        def keys(names: str, gap: str = "  ") -> str:
            return gap.join(map(ui.key, names))

        hand = [
            (_("Drag"), _("Carry a piece. Or click to lift it, and click again to set it down")),
            (_("Wheel"), _("Carry it higher or lower")),
            (keys("qe"), _("Turn it")),
            (keys("fr"), _("Flip it upside down, or roll it a quarter turn")),
            (keys("x"), _("Move in depth")),
            (f"{keys('z')}  Shift", _("Move finely")),
            ("Delete", _("Put it away")),
        ]
        camera = [
            (_("Right drag"), _("Look around")),
            (_("Wheel"), _("Zoom")),
            (keys("wasd", " "), _("Slide the view")),
            ("1  2  3", _("Front, side and top")),
            (f"{ui.key('control')} Z  Y", _("Undo and redo, in the sandbox")),
            (keys("m"), _("Sound on or off")),
            ("Option Return" if sys.platform == "darwin" else "F11", _("Full screen")),
        ]
        for column, rows in zip(Rect(room.x, room.y, room.w, 296).columns(2, 24), (hand, camera), strict=True):
            for (label, words), row in zip(rows, column.rows(7, 5), strict=True):
                cap = Rect(row.x, row.y + 3, 104, row.h - 6)
                ui.plate(cap, theme.PAPER, 8, theme.BRASS, 1.5)
                ui.text(label, cap.inset(4, 0), 14)
                ui.text(words, Rect(row.x + 116, row.y, row.w - 116, row.h), 14, align="left")
        ui.text(
            _("The three building rules"), Rect(room.x, room.y + 304, room.w, 28), 18, theme.RED, weight="ExtraBold"
        )
        for number, (rule, place) in enumerate(
            zip(self._rules or building_rules(), Rect(room.x, room.y + 338, room.w, 112).columns(3, 12), strict=True), 1
        ):
            ui.plate(place, theme.PAPER, 12)
            widgets.badge(ui, place.centre[0], place.y + 24, str(number), theme.RED, 28)
            ui.text(rule, Rect(place.x + 12, place.y + 42, place.w - 24, 64), 15)


def building_rules() -> list[str]:
    return [
        _("Stand inside the ring, clear of its coloured border."),
        _("Only beams and barrels may lie down."),
        _("Every piece on the ground must carry another."),
    ]
