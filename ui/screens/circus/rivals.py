"""Signs over other people's rings: whose it is, its applause so far, and whether a bot is thinking."""

from __future__ import annotations

import math

from tada.sim.circus.live.act_state import ActState
from tada.ui.interface import widgets
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.circus import dare, hud
from tada.ui.screens.circus.screen import CircusScreen


def draw_rival_signs(screen: CircusScreen, own: int) -> None:
    """Over the crowd, where they hide no act."""
    app = screen.app
    ui = app.canvas
    for seat, act_state in screen.feed.acts.items():
        if seat == own:
            continue
        across = app.on_canvas((0, 0, 0), screen.top.views[seat].root)[0]
        sign = Rect.around(min(across, ui.whole.w - 66), 78, 122, 42)
        colour = screen.client.status.seats[seat].colour
        ui.plate(sign, theme.faded(theme.NIGHT, 0.88), 21, colour)
        screen.draw_marker(ui, seat, Rect(sign.x + 5, sign.y + 5, 32, 32))
        words = Rect(sign.x + 40, sign.y + 2, sign.w - 50, 15)
        ui.text(ui.shortened(screen.name(seat), 11, words.w), words, 12, theme.CREAM)
        ui.text(str(act_state.score), words._replace(y=words.bottom - 1, h=26), 22, theme.GOLD, weight="ExtraBold")
        if not screen.view.is_last_act:
            draw_doing(screen, seat, act_state, sign.centre[0], sign.bottom + 16, 22)


def draw_doing(screen: CircusScreen, seat: int, act_state: ActState, x: float, y: float, size: float) -> None:
    """What a rival is at, if its hand does not show it."""
    ui = screen.app.canvas
    if act_state.dare:
        dare.draw_caption(ui, act_state.dare, x, y, 0.6 * size)
    elif act_state.is_thinking and screen.is_automatic(seat):
        draw_thought(screen, x, y, size)
    elif act_state.called_s is not None:
        widgets.badge(ui, x, y, f"{_('Ta-da!')} {hud.clock_text(act_state.called_s)}", theme.GOLD, size)


def draw_thought(screen: CircusScreen, x: float, y: float, size: float) -> None:
    """A thought bubble, in which three dots hop in turn."""
    ui = screen.app.canvas
    ui.words.append(_("Thinking…"))
    ui.plate(Rect.around(x, y, 2.2 * size, size), theme.WHITE, size / 2, theme.INK, 1)
    ui.plate(Rect.around(x + 1.15 * size, y + 0.6 * size, 0.3 * size, 0.3 * size), theme.WHITE, size)
    for step in (-1, 0, 1):
        hop = max(0.0, math.sin(6 * screen.app.time_s - step))
        ui.plate(
            Rect.around(x + 0.5 * size * step, y + size * (0.06 - 0.18 * hop), size / 4, size / 4), theme.INK, size
        )
