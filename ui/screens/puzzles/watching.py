"""Following how a puzzle is being built: with what help, and whether the last move brought something down."""

from __future__ import annotations

from tada.sim.puzzles.medals import Attempt
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.puzzles.solving import has_fallen
from tada.sim.state.layout import Placed
from tada.ui.ring.local_workbench import LocalWorkbench


class BuildWatcher:
    """Call `update` on every frame, and `reloaded` whenever the workbench's whole layout is replaced."""

    def __init__(self, puzzle: Puzzle, workbench: LocalWorkbench) -> None:
        self._puzzle = puzzle
        self._workbench = workbench
        self._version = workbench.history.version
        self._attempts = {self._version: Attempt()}  # by version, so that undoing a fresh start brings its help back
        self.reloaded()

    @property
    def attempt(self) -> Attempt:
        return self._attempts[self._version]

    def start_afresh(self) -> None:
        self._workbench.change_to(self._puzzle.start)
        self._version = self._workbench.history.version
        self._attempts[self._version] = Attempt()

    def reloaded(self) -> None:
        self.has_collapsed = False
        self._stood = self._workbench.ring.layout().pieces  # when all was last at rest
        self._aims: dict[str, Placed] = {}  # where the pieces that were picked up since then were to land

    def update(self) -> None:
        workbench = self._workbench
        version = workbench.history.version
        is_new_move = version not in self._attempts
        self._attempts.setdefault(version, self.attempt)
        self._version = version
        held = workbench.snapshot.held
        if workbench.hand == "gentle" and (held or is_new_move):
            self.attempt.had_gentle_hand = True
        if held:
            self.has_collapsed = False
            landing = workbench.snapshot.landing
            if landing:
                self._aims[held] = Placed(self._puzzle.kinds[held], landing.pose)

    def settled(self) -> None:
        """All has come to rest."""
        now = self._workbench.ring.layout().pieces
        self.has_collapsed |= has_fallen(self._puzzle, self._stood, self._aims, now)
        self._stood = now
        self._aims = {}
