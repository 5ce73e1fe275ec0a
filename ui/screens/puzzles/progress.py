"""One player's stars and medals, as the album keeps them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tada.sim.puzzles.medals import Medal, medals_offered
from tada.sim.puzzles.puzzle import Puzzle
from tada.ui.home.album import Album


class Progress:
    def __init__(self, player: str, ladder: Sequence[Puzzle]) -> None:
        self.player = player
        self.album = Album()
        self.face = self.album.face(player)
        self._ladder = ladder
        self._read()

    def stars(self, puzzle: Puzzle) -> int:
        """A box's puzzle may have fewer than the one that it replaced."""
        return min(len(puzzle.stars), self._stars.get(puzzle.id, 0))

    def medals(self, puzzle: Puzzle) -> set[Medal]:
        return {medal for medal in medals_offered(puzzle) if medal in self._medals.get(puzzle.id, ())}

    @property
    def total(self) -> int:
        return sum(map(self.stars, self._ladder))

    @property
    def next_puzzle(self) -> Puzzle | None:
        """The first that has stars left."""
        return next((puzzle for puzzle in self._ladder if self.stars(puzzle) < len(puzzle.stars)), None)

    def note(self, puzzle: Puzzle, stars: int, medals: Collection[Medal]) -> bool:
        """False if there was something new, and the album could not be saved."""
        if stars <= self.stars(puzzle) and self.medals(puzzle).issuperset(medals):
            return True
        is_saved = self.album.note_stars(self.player, puzzle.id, stars, medals)
        self._read()
        return is_saved

    def _read(self) -> None:
        self._stars = self.album.stars(self.player)
        self._medals = self.album.medals(self.player)
