"""Finding the album's records among some players."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tada.ui.home.album_file import PlayerRecord

NO_RECORD = "–"


class Best(NamedTuple):
    value: int | None
    holders: str  # their names, on a page that gives them

    @property
    def shown(self) -> str:
        return NO_RECORD if self.value is None else str(self.value)


@dataclass(frozen=True)
class RecordFinder:
    players: Sequence[PlayerRecord]
    naming: bool  # whether the page is everyone's, and so says who holds each record

    def best(self, value_of: Callable[[PlayerRecord], int | None], *, least: bool = False) -> Best:
        values = [(value, player) for player in self.players if (value := value_of(player)) is not None]
        if not values:
            return Best(None, "")
        top = (min if least else max)(value for value, _player in values)
        holders = [player.shown for value, player in values if value == top]
        return Best(top, ", ".join(holders) if self.naming else "")

    def highest(self, label: str, value_of: Callable[[PlayerRecord], int | None]) -> tuple[str, str, str]:
        """A record's value, label and holders."""
        best = self.best(value_of)
        return best.shown, label, best.holders

    def wins(self, label: str, game: str) -> tuple[str, str, str]:
        """The most wins; or on one player's page, their wins out of the games that they played."""
        if not self.naming and (played := self.players[0].counts.get(game)):
            return f"{self.players[0].counts.get(f'{game}_won', 0)}/{played}", label, ""
        return self.highest(label, lambda player: player.counts.get(f"{game}_won"))
