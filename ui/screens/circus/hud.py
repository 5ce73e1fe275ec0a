"""What stays in sight during a performance: the timer, the total to beat, and the cue."""

from __future__ import annotations

import math
from functools import partial

from PIL import Image, ImageDraw

from tada.sim.circus.box.cues import PROMPTS, SOUND_NAMES, WAITS
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.live.act_state import ActState
from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import lettering, painting, theme
from tada.ui.pictures.challenges import ANSWER_SIGNS, SOUND_SIGNS
from tada.ui.pictures.icons import Icon
from tada.ui.pictures.rect import Rect
from tada.ui.screens.circus.atmosphere import urgency
from tada.ui.screens.circus.figures import HEIGHT_MM
from tada.ui.screens.circus.screen import CircusScreen

# The widths of the two columns.
LEFT = 104.0
RIGHT = 204.0


def clock_text(seconds: float) -> str:
    whole = math.ceil(seconds - 1e-6)
    return f"{whole // 60}:{whole % 60:02d}"


def middle(ui: Canvas) -> float:
    return (ui.whole.w + LEFT - RIGHT) / 2


def draw_timer(screen: CircusScreen, seat: int | None, act_state: ActState, across: float) -> None:
    """In the last ten seconds, a large count stands beside it."""
    ui = screen.app.canvas
    left_s = act_state.left_s
    limit_s = act_state.limit_s
    rect = Rect.around(across, 30, 360, 44)
    widgets.dark_panel(ui, rect)
    place = Rect(rect.x + 8, rect.y + 8, 150, 28)
    if seat is None:
        ui.text(tr(ACT_NAMES[screen.view.act]), place, 16, theme.CREAM)
    else:
        screen.draw_name(ui, seat, place, 16, theme.CREAM)
    if left_s is None or limit_s is None:
        ui.text(_("Take your time"), Rect(rect.x + 170, rect.y, 180, rect.h), 16, theme.GOLD)
        return
    colour = "#ff6b5c" if left_s <= TUNING.short_of_time_s else theme.GOLD
    ui.fill(Rect(rect.x + 166, rect.y + 17, 110, 10), theme.faded(theme.CREAM, 0.2))
    ui.fill(Rect(rect.x + 166, rect.y + 17, 110 * left_s / limit_s, 10), colour)
    ui.text(clock_text(left_s), Rect(rect.right - 80, rect.y, 72, rect.h), 26, colour, weight="ExtraBold")
    if urgency(act_state) and left_s:
        count = str(math.ceil(left_s - 1e-6))
        place = Rect.around(rect.right + 50 if act_state.cue else across, 112, 110, 110)
        ui.picture(("count", count), place, partial(_count, count), zoom=0.72 + 0.28 * (left_s % 1) ** 2)


def _count(count: str, side: int, _height: int) -> Image.Image:
    token = Image.new("RGBA", (3 * side, 3 * side), theme.GOLD + "00")
    pen = ImageDraw.Draw(token)
    middle = 1.5 * side
    pen.polygon(painting.star(middle, middle, middle, 16, 0.84), theme.GOLD)
    pen.circle((middle, middle), 0.76 * middle, theme.RED)
    pen.text((middle, middle), count, theme.CREAM, lettering.font(round(1.45 * side), "ExtraBold"), "mm")
    return token.reduce(3)


def draw_race(screen: CircusScreen, seat: int) -> None:
    """In act three: the performer's total as it stands, and the total to beat."""
    ui = screen.app.canvas
    view = screen.view
    acts = screen.feed.acts
    if not view.is_last_act:
        return
    totals = {s: score + (acts[s].score if s in acts else 0) for s, score in enumerate(view.scores)}
    own = totals.pop(seat)
    rival = max(totals, key=totals.__getitem__, default=None)
    to_beat = screen.record if rival is None else totals[rival]
    is_a_race = rival is not None or bool(to_beat)
    rect = Rect(ui.whole.right - RIGHT - 10, 56, RIGHT, 62 if is_a_race else 34)
    widgets.dark_panel(ui, rect)
    ahead = to_beat is not None and own > to_beat
    rows: list[tuple[int | None, str, int, str]] = [(seat, _("Total"), own, "#7fe0a4" if ahead else theme.GOLD)]
    if is_a_race:
        rows.append((rival, _("To beat"), to_beat or 0, theme.CREAM))
    for index, (who, label, points, colour) in enumerate(rows):
        row = Rect(rect.x + 8, rect.y + 6 + 28 * index, rect.w - 20, 22)
        if who is None:
            ui.icon("star", row._replace(w=22), theme.GOLD)
        else:
            screen.draw_marker(ui, who, row._replace(w=22))
        words = label if who in (seat, None) else f"{label}: {screen.name(who or 0)}"
        ui.text(ui.shortened(words, 12, 116), Rect(row.x + 28, row.y, 116, row.h), 14, theme.CREAM, "left")
        ui.text(str(points), Rect(row.right - 42, row.y - 3, 42, 28), 22, colour, "right", weight="ExtraBold")


def draw_cue(ui: Canvas, act_state: ActState) -> None:
    """Every cue that sounds is also shown, from five seconds before. Its order is given only when it may be obeyed."""
    if (status := act_state.cue) is None:
        return
    cue = status.cue
    rect = Rect.around(middle(ui), 96, 400, 70)
    sound = tr(SOUND_NAMES[status.cue.sound])
    sign: str | Icon
    if act_state.lost:
        colour = theme.RED
        sign = "cross"
        heading = _("Challenge lost")
        words = tr(act_state.lost)
    elif status.state == "coming":
        colour = theme.CREAM
        sign = SOUND_SIGNS[cue.sound]
        heading = _("Get ready: {sound}", sound=sound)
        words = tr(WAITS[cue.answer])
    elif status.state == "met":
        colour = theme.GREEN
        sign = "tick"
        heading = sound
        words = _("Well done!")
    else:
        colour = theme.GOLD
        sign = ANSWER_SIGNS[cue.answer]
        heading = sound
        words = tr(PROMPTS[cue.answer])
    ink = theme.ink_on(colour)
    ui.plate(rect, colour, 16, theme.WINE, 3)
    ui.icon(sign, Rect(rect.x + 14, rect.y + 13, 44, 44), ink)
    ui.text(heading, Rect(rect.x + 66, rect.y + 6, 270, 24), 15, ink)
    size = 14 if act_state.lost else 19 if status.state == "coming" else 26
    ui.text(words, Rect(rect.x + 66, rect.y + 28, 270, 36), size, ink, weight="ExtraBold")
    if status.state in ("coming", "open") and not act_state.lost:
        left = (cue.at_s if status.state == "coming" else cue.closes_s) - act_state.time_s
        widgets.badge(ui, rect.right - 34, rect.centre[1], str(math.ceil(left)), theme.WINE, 42)


def draw_gesture(screen: CircusScreen, act_state: ActState) -> None:
    """What the performer says."""
    if (
        (performer := screen.top.performer)
        and act_state.deed
        and act_state.time_s - act_state.deed.time_s < TUNING.gesture_s
    ):
        x, y = screen.app.on_canvas((0, 0, HEIGHT_MM), performer.root)
        widgets.bubble(screen.app.canvas, x, y, gesture_label(act_state.deed.did), theme.GREEN, 20)


def gesture_label(deed: str) -> str:
    return {"bow": _("Bow"), "wave": _("Wave"), "thank": _("Thank you")}.get(deed, _("Ta-da!"))
