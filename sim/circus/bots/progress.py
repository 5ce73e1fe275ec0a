"""A planned stack beside the real one: where its next piece goes, and how much of it still stands."""

from __future__ import annotations

import math
from collections import Counter
from statistics import fmean

from tada.models.geometry.pose import Pose, Z, inverse, rotate
from tada.sim.circus.bots.sites import Site
from tada.sim.circus.bots.stacks import FLOOR, PlannedPiece, Stack
from tada.sim.ring.ring import Ring

_FALLEN_MM = 9.0  # a piece that is this far from its place on its supports has fallen
_SUNK_MM = 1.5
_LEVEL_COSINE = math.cos(math.radians(6))


class StackProgress:
    def __init__(self, ring: Ring, site: Site) -> None:
        self._ring = ring
        self.site = site
        self.names: dict[int, str] = {}  # the pieces that stand in it, by their index in the plan
        self.falls = 0

    @property
    def pieces(self) -> tuple[PlannedPiece, ...]:
        return self.site.stack.pieces

    @property
    def to_do(self) -> list[int]:
        return [index for index in range(len(self.pieces)) if index not in self.names]

    @property
    def wanted(self) -> Counter[str]:
        """The kinds that it still needs."""
        return Counter(self.pieces[index].profile.kind.name for index in self.to_do)

    def _centre(self, name: str) -> tuple[float, float, float]:
        return self._ring.world.pose(name).point(self._ring.kind(name).centre_of_mass_mm)

    def target(self, index: int) -> Pose:
        """A piece's place, judged by eye: it is moved as far as its supports are from theirs."""
        piece = self.pieces[index]
        if not piece.under:
            return piece.pose.shifted(self.site.x, self.site.y)
        seen = [(self._centre(self.names[under]), self.pieces[under]) for under in piece.under]
        return piece.pose.shifted(fmean(at[0] - b.x for at, b in seen), fmean(at[1] - b.y for at, b in seen))

    def inspect(self) -> bool:
        """Strike out the pieces that are not where they were put, and all above them. Says whether there were any."""
        before = len(self.names)
        for index in sorted(self.names):
            if not (all(under in self.names for under in self.pieces[index].under) and self._stands(index)):
                del self.names[index]
        return len(self.names) < before

    def _stands(self, index: int) -> bool:
        name = self.names[index]
        target = self.target(index)
        if name not in self._ring.world.bodies:
            return False
        here = self._centre(name)
        there = target.point(self._ring.kind(name).centre_of_mass_mm)
        level = rotate(self._ring.world.pose(name).turn, rotate(inverse(target.turn), Z))[2] > _LEVEL_COSINE
        return level and abs(here[2] - there[2]) < _SUNK_MM and math.dist(here[:2], there[:2]) < _FALLEN_MM

    def cut_short(self) -> bool:
        """Settle for what stands. Says whether that is a stack at all, or only pieces on the floor."""
        places = {index: place for place, index in enumerate(sorted(self.names))}
        kept = [self.pieces[index] for index in places]
        if not any(piece.under for piece in kept):
            return False
        renumbered = []
        for piece in kept:
            supports = tuple(support._replace(on=places.get(support.on, FLOOR)) for support in piece.supports)
            renumbered.append(piece._replace(supports=supports))
        self.site = self.site._replace(stack=Stack(tuple(renumbered), sealed=True))
        self.names = {places[index]: name for index, name in self.names.items()}
        return True
