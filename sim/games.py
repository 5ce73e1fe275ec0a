"""The games that a save can belong to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import cast

from tada.sim.turns.game import AnyGame

_CLASSES = {
    "circus": "tada.sim.circus.game.rules:Circus",
    "leo": "tada.sim.leo.game:Leo",
}


class _Games(Mapping[str, type[AnyGame]]):
    """Imports a game when it is asked for, so that opening one game's save does not load the other."""

    def __getitem__(self, name: str) -> type[AnyGame]:
        return cast(type[AnyGame], resolve_name(_CLASSES[name]))

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


GAMES = _Games()
