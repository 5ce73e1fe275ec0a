"""What can be chosen before a game, as the set-up screen, a hosted game's lobby and the page offer it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tada.models.base.text import Text, say
from tada.sim.circus.game.skills import BOTS
from tada.sim.state.presentation import Described
from tada.sim.turns import Json
from tada.ui.interface import widgets
from tada.ui.locale import tr
from tada.ui.pictures import theme
from tada.ui.pictures.dare import dare_sign
from tada.ui.pictures.rect import Rect

if TYPE_CHECKING:
    from tada.ui.interface.canvas import Canvas

BOT_KINDS = {name: Described(bot.title, bot.about) for name, bot in BOTS.items()}


class TimingMode(NamedTuple):
    name: str
    timed: bool
    icon: str
    title: Text
    about: Text


MODES = (
    TimingMode("timed", True, "clock", say("To the music"), say("Two minutes for each act, and tokens for speed.")),
    TimingMode("relaxed", False, "heart", say("Relaxed"), say("No timer, and the hand can show you any card.")),
)


DARE = Described(say("The dare"), say("After Ta-da!, dare to tilt the table. If nothing falls, you earn a bonus."))


def draw_modes(ui: Canvas, rect: Rect, options: Mapping[str, Json], change: Callable[[Json], object]) -> None:
    """A button for each and one for the dare, with a line about it beneath. `rect` is about 100 high."""
    *places, last = rect._replace(h=52).columns(len(MODES) + 1, 10)
    for mode, place in zip(MODES, places, strict=True):
        action = partial(change, {"timed": mode.timed})
        on = mode.timed == options["timed"]
        widgets.button(ui, mode.name, place, tr(mode.title), action, icon=mode.icon, colour=theme.PAPER, size=17, on=on)
    dare = options["dare"]
    widgets.button(ui, "dare", last, "", partial(change, {"dare": not dare}), colour=theme.PAPER, on=dare)
    ui.picture("dare sign", Rect(last.x + 8, last.y + 2, 56, 42), dare_sign)
    ui.text(tr(DARE.title), Rect(last.x + 66, last.y, last.w - 94, last.h - 4), 17)
    tick = Rect.around(last.right - 17, last.centre[1] - 2, 20, 20)
    ui.plate(tick, theme.GREEN if dare else theme.WHITE, 5, theme.INK, 1)
    if dare:
        ui.icon("tick", tick.inset(2), theme.CREAM)
    for about, place in zip([*(mode.about for mode in MODES), DARE.about], [*places, last], strict=True):
        ui.text(tr(about), Rect(place.x, place.bottom + 4, place.w, 48), 12, theme.SOFT_INK, top=True)
