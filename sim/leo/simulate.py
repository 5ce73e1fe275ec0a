"""Whole games between bots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from tada.sim.leo.crew import Crew
from tada.sim.leo.game import LeoMatch, new_game
from tada.sim.leo.parts import DAYS
from tada.sim.leo.view import Setup
from tada.sim.turns import Seat, derive_seed


def play_games(bots: Sequence[str], setup: Setup, games: int, seed: int) -> Iterator[LeoMatch]:
    """Finished games, with a bot for each seat. The seats start in turn, and no game depends on how many are played."""
    seats = [Seat(f"{bot} {number}", bot) for number, bot in enumerate(bots, 1)]
    setups = [setup.model_copy(update={"starter": seat}) for seat in range(len(seats))]
    for number in range(games):
        match = new_game(seats, setups[number % len(seats)], derive_seed(seed, f"game/{number}"))
        crew = Crew(match)
        while not match.over:
            crew.act()
        yield match


@dataclass
class WinTally:
    games: int = 0
    wins_on_day: list[int] = field(default_factory=lambda: [0] * DAYS)

    def add(self, match: LeoMatch) -> None:
        view = match.view()
        self.games += 1
        self.wins_on_day[view.day - 1] += view.phase == "won"

    @property
    def wins(self) -> int:
        return sum(self.wins_on_day)

    @property
    def won_by_day(self) -> list[float]:
        """The share of all games that were won by the end of each day."""
        return [wins / self.games for wins in accumulate(self.wins_on_day)]
