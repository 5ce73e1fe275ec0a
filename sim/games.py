"""The games: one entry for each. A game is imported when it is first asked for, since each takes a while."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Generic, TypeVar, get_args

from tada.sim.room.entry import Entries, GameEntry
from tada.sim.turns import Games


@cache
def _circus() -> GameEntry:
    from tada.sim.circus.game.rules import Circus
    from tada.sim.circus.game.view import CircusView, Event
    from tada.sim.circus.hosted import messages
    from tada.sim.circus.hosted.driver import CircusDriver
    from tada.sim.circus.hosted.feed import CircusFeed
    from tada.sim.circus.hosted.options import CircusOptions

    return GameEntry(
        rules=Circus,
        view=CircusView,
        events=get_args(Event),
        driver=CircusDriver,
        usual_bot="novice",
        options=CircusOptions(),
        requests=(messages.Begin, messages.HandInput, messages.Encore),
        reports=(messages.BoxContents, messages.Acts),
        wants=("acts", "box"),
        feed=CircusFeed,
        status=messages.EncoreStatus(),
    )


@cache
def _leo() -> GameEntry:
    from tada.sim.leo import Leo, View, events, hosted

    return GameEntry(
        rules=Leo,
        view=View,
        events=get_args(events.Event),
        driver=hosted.LeoDriver,
        usual_bot="forgetful",
        options=hosted.LeoOptions(),
        requests=(hosted.Ask,),
        reports=(hosted.BotAdvice,),
    )


_GAMES = {"circus": _circus, "leo": _leo}

_Value = TypeVar("_Value")


class _ByGame(Mapping[str, _Value], Generic[_Value]):
    """Some part of each game's entry, by the game's name."""

    def __init__(self, part: Callable[[GameEntry], _Value]) -> None:
        self._part = part

    def __getitem__(self, name: str) -> _Value:
        return self._part(_GAMES[name]())

    def __contains__(self, name: object) -> bool:
        return name in _GAMES

    def __iter__(self) -> Iterator[str]:
        return iter(_GAMES)

    def __len__(self) -> int:
        return len(_GAMES)


ENTRIES: Entries = _ByGame(lambda entry: entry)
GAMES: Games = _ByGame(lambda entry: entry.rules)  # all that opening a save needs
