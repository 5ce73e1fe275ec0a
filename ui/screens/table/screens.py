"""The screens that play and watch each game. A game's modules are imported only when one of its screens opens."""

from __future__ import annotations

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from tada.models.base.errors import BadInput
from tada.models.base.text import say

if TYPE_CHECKING:
    from tada.sim.turns import Autosaver, Match
    from tada.ui.stage import Screen, Stage


class Screens(NamedTuple):
    play: str  # called with the stage and an `Autosaver`, whose match may be new or under way
    watch: str  # called with the stage and a `Match`, which it must neither change nor save


SCREENS = {
    "circus": Screens("tada.ui.screens.circus.play:CircusPlay", "tada.ui.screens.circus.watch:CircusWatch"),
    "leo": Screens("tada.ui.screens.leo.play:LeoPlay", "tada.ui.screens.leo.watch:LeoWatch"),
}


def _screens(match: Match[Any, Any]) -> Screens:
    if match.game.name not in SCREENS:
        raise BadInput(say("{game} cannot be shown in the window", game=match.game.title))
    return SCREENS[match.game.name]


def playing(saver: Autosaver) -> Callable[[Stage], Screen]:
    """What `Stage.show` takes to go on with a game."""
    name = _screens(saver.match).play
    return lambda stage: resolve_name(name)(stage, saver)


def watching(match: Match[Any, Any]) -> Callable[[Stage], Screen]:
    """What `Stage.show` takes to show a game again from its start."""
    name = _screens(match).watch
    return lambda stage: resolve_name(name)(stage, match)


def named(screen: str, **options: object) -> Callable[[Stage], Screen]:
    """What `Stage.show` takes for a screen such as `leo.setup:LeoSetup`. Screens lead to each other by name."""
    return lambda stage: resolve_name(f"tada.ui.screens.{screen}")(stage, **options)
