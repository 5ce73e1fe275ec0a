"""What stays in sight during a performance: the timer, the scoring reminder, the cue, and the rivals' names."""

from __future__ import annotations

import math
from functools import partial

from tada.sim.circus.box.cues import PROMPTS, SOUND_NAMES
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.circus.live.sight import Sight
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.cue_sheet import CueStatus
from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.ui.engine.sound import Sound
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import SIGNS
from tada.ui.pictures.thumbnail import kind_picture
from tada.ui.ring import sheet
from tada.ui.ring.cards import CardDialog, draw_card
from tada.ui.screens.circus import music
from tada.ui.screens.circus.table import Table

LEFT, RIGHT = 104.0, 204.0  # the widths of the two columns


def clock_text(seconds: float) -> str:
    whole = math.ceil(seconds - 1e-6)
    return f"{whole // 60}:{whole % 60:02d}"


def middle(ui: Canvas) -> float:
    return (ui.whole.w + LEFT - RIGHT) / 2


def draw_timer(table: Table, seat: int | None, left_s: float | None, limit_s: float | None) -> None:
    ui = table.stage.canvas
    rect = Rect.around(middle(ui), 30, 360, 44)
    widgets.dark_panel(ui, rect)
    place = Rect(rect.x + 8, rect.y + 8, 150, 28)
    if seat is None:
        ui.text(tr(ACT_NAMES[table.view.act]), place, 16, theme.CREAM)
    else:
        table.draw_name(ui, seat, place, 16, theme.CREAM)
    if left_s is None or limit_s is None:
        ui.text(_("Take your time"), Rect(rect.x + 170, rect.y, 180, rect.h), 16, theme.GOLD)
        return
    colour = "#ff6b5c" if left_s <= 20 else theme.GOLD
    ui.fill(Rect(rect.x + 166, rect.y + 17, 110, 10), theme.faded(theme.CREAM, 0.2))
    ui.fill(Rect(rect.x + 166, rect.y + 17, 110 * left_s / limit_s, 10), colour)
    ui.text(clock_text(left_s), Rect(rect.right - 80, rect.y, 72, rect.h), 26, colour, weight="ExtraBold")


def own_cards(table: Table, seat: int) -> list[str]:
    player = table.view.players[seat]
    guests = [kind for _name, kind in player.pieces if kind in table.box.guests]
    return [*dict.fromkeys(guests), *filter(None, [player.challenge])][-2:]


def draw_reminder(table: Table, seat: int, scored: ScoreSheet | None, note: str = "") -> None:
    """The act's applause so far, what earns it, and the seat's guest star and challenge."""
    ui, cards = table.stage.canvas, own_cards(table, seat)
    signs: list[str] = [
        "gallery",
        "blue",
        "yellow",
        "red",
        "person" if table.view.act > 1 else "clock",
        "clock" if table.view.act < 3 else "warning",
    ]
    lines = list(zip(signs, map(tr, table.view.reminder), strict=False))
    height = 8 + 52 * (scored is not None) + 33 * len(lines) + 6
    rect = Rect(ui.whole.right - RIGHT - 10, ui.whole.bottom - 136 - height, RIGHT, height)
    widgets.panel(ui, rect)
    if scored is not None:
        sheet.draw_total(ui, Rect(rect.x + 7, rect.y + 7, rect.w - 14, 48), scored.total, note)
    for index, (sign, words) in enumerate(lines):
        row = Rect(rect.x + 8, rect.bottom - 6 - 33 * (len(lines) - index), rect.w - 14, 33)
        place = Rect(row.x, row.y + 3, 27, 27)
        if sign in table.box.kinds:
            ui.picture(("kind", table.box.kinds[sign]), place, partial(kind_picture, table.box.kinds[sign]))
        else:
            ui.icon(sign, place.inset(3), theme.RED)
        ui.text(words, Rect(row.x + 32, row.y, row.w - 32, row.h), 12, align="left")
    for index, card in enumerate(cards):
        place = Rect(rect.right - 98 - 106 * index, rect.y - 116, 98, 110)
        explain = partial(table.stage.ask, CardDialog(table.box, card))
        draw_card(ui, table.box, card, place, met=scored.times_scored(card) if scored else 0, action=explain)


def draw_cue(ui: Canvas, status: CueStatus, now_s: float) -> None:
    """Every cue that sounds is also shown, from five seconds before."""
    cue, rect = status.cue, Rect.around(middle(ui), 96, 400, 70)
    colour = {"open": theme.GOLD, "met": theme.GREEN, "missed": theme.RED}.get(status.state, theme.CREAM)
    ink = theme.ink_on(colour)
    ui.plate(rect, colour, 16, theme.WINE, 3)
    ui.icon(
        {"met": "tick", "missed": "cross"}.get(status.state, SIGNS[cue.answer]),
        Rect(rect.x + 14, rect.y + 13, 44, 44),
        ink,
    )
    upper, lower = Rect(rect.x + 66, rect.y + 6, 270, 24), Rect(rect.x + 66, rect.y + 28, 270, 34)
    sound = tr(SOUND_NAMES[cue.sound])
    ui.text(_("Get ready: {sound}", sound=sound) if now_s < cue.at_s else sound, upper, 15, ink)
    ui.text(tr(status.why or PROMPTS[cue.answer]), lower, 14 if status.why else 24, ink, weight="ExtraBold")
    if status.state in ("coming", "open"):
        left = (cue.at_s if now_s < cue.at_s else cue.closes_s) - now_s
        widgets.badge(ui, rect.right - 34, rect.centre[1], str(math.ceil(left)), theme.WINE, 42)


def sound_cue(sound: Sound, sight: Sight, since_s: float) -> None:
    if sight.cue and since_s < sight.cue.cue.at_s <= sight.time_s:
        sound.play(music.CUE_SOUNDS[sight.cue.cue.sound], 0.8)


def draw_rival_signs(table: Table, own: int | None) -> None:
    """The name of everyone else who has an act, and any gesture of the one in the spotlight."""
    stage, top = table.stage, table.top
    spotlit = table.view.acting[0] if table.view.act == 3 else None
    for seat, sight in table.client.sights.items():
        view, colour = top.views[seat], RING_COLOURS[table.view.players[seat].ring].colour
        words = stage.canvas.shortened(table.name(seat), 12, 90)
        if sight.called_s is not None:
            words += f"  {_('Ta-da!')} {clock_text(sight.called_s)}"
        if seat == spotlit != own and sight.deed and sight.time_s - sight.deed.time_s < 1.5:
            x, y = stage.on_canvas((0, 0, view.top_mm + 10), view.root)
            widgets.bubble(stage.canvas, x, y, gesture_label(sight.deed.did), theme.GREEN, 20)
        elif top.side_by_side and spotlit is None:
            widgets.badge(stage.canvas, *stage.on_canvas((0, -140, 0), view.root), words, colour, 30)
        elif own is not None and seat != own:  # over the crowd, where it hides no act
            widgets.badge(stage.canvas, stage.on_canvas((0, 0, 0), view.root)[0], 70, words, colour, 22)


def gesture_label(deed: str) -> str:
    return {"bow": _("Bow"), "wave": _("Wave"), "thank": _("Thank you")}.get(deed, _("Ta-da!"))
