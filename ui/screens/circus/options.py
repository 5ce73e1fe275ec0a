"""What can be chosen before a game, as the set-up screen, a hosted game's lobby and the page offer it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tada.models.base.text import Text, say
from tada.sim.circus.game.skills import BOTS
from tada.sim.state.presentation import Described
from tada.ui.interface import widgets
from tada.ui.locale import tr
from tada.ui.pictures import theme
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


def draw_modes(ui: Canvas, rect: Rect, timed: bool, choose: Callable[[bool], object]) -> None:
    """A button for each, with a line about it beneath. `rect` is about 100 high."""
    for mode, place in zip(MODES, rect._replace(h=52).columns(len(MODES), 10), strict=True):
        action = partial(choose, mode.timed)
        on = mode.timed == timed
        widgets.button(ui, mode.name, place, tr(mode.title), action, icon=mode.icon, colour=theme.PAPER, size=17, on=on)
        ui.text(tr(mode.about), Rect(place.x + 4, place.bottom + 5, place.w - 8, 40), 13, theme.SOFT_INK, top=True)
