"""The building rules: which pieces are backstage, which are at fault, and which may score."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tada.models.base.text import Text, say
from tada.models.pieces.kind import MAY_LIE
from tada.sim.state import arena
from tada.sim.state.reading import Reading

FaultCode = Literal["outside_ring", "lying", "idle"]

# A save holds readings and no scores, so each act names the edition of the rulings that scored it, and keeps it.
# Edition 1 took every piece on the floor beyond the border for backstage, even one that leant on the act, and took
# any carried piece, even one at fault, as enough to keep its carrier from being idle.
CURRENT_RULINGS = 2


@dataclass(frozen=True)
class Fault:
    piece: str
    code: FaultCode
    reason: Text
    spoils: tuple[str, ...] = ()  # the pieces that it bears, which score nothing either


class Structure:
    """A reading seen through the building rules."""

    def __init__(self, reading: Reading, rulings: int = CURRENT_RULINGS) -> None:
        self.pieces = reading
        self._rulings = rulings

    def carriers(self, name: str) -> list[str]:
        return list(self._carriers[name])

    @cached_property
    def _carriers(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {name: [] for name in self.pieces}
        for name, piece in self.pieces.items():
            for other in piece.carries:
                found[other].append(name)
        return found

    def borne_by(self, name: str) -> list[str]:
        """The pieces to which a chain of "carries" leads from this one."""
        return self._with_their_loads([name])[1:]

    def bearers(self, name: str) -> list[str]:
        """The pieces from which a chain of "carries" leads to this one."""
        return self._reached([name], self.carriers)[1:]

    def held_alone_by(self, name: str) -> list[str]:
        """The pieces that it bears, and whose weight has no other way to the floor."""
        grounded = [other for other, piece in self.pieces.items() if piece.on_ground and other != name]
        shared = set(self._reached(grounded, lambda other: set(self.pieces[other].carries) - {name}))
        return [other for other in self.borne_by(name) if other not in shared]

    def _reached(self, starts: list[str], neighbours: Callable[[str], Iterable[str]]) -> list[str]:
        """The starts, and then whatever they lead to, in the reading's order."""
        found = set(starts)
        queue = list(starts)
        while queue:
            fresh = set(neighbours(queue.pop())) - found
            found |= fresh
            queue += fresh
        found.difference_update(starts)
        return starts + [other for other in self.pieces if other in found]

    @cached_property
    def backstage(self) -> frozenset[str]:
        """The unused pieces: off the table, or on the floor beyond the border, or borne only from there."""
        grounded = [name for name, piece in self.pieces.items() if piece.on_ground]
        beyond = [name for name in grounded if arena.all_beyond_border(self.pieces[name].footprints)]
        in_the_act = set(self._with_their_loads([name for name in grounded if name not in beyond]))
        if self._rulings == 1:
            in_the_act.difference_update(beyond)
        off_table = {name for name, piece in self.pieces.items() if piece.off_table}
        return frozenset(off_table | (set(self._with_their_loads(beyond)) - in_the_act))

    @cached_property
    def used(self) -> tuple[str, ...]:
        """All but the pieces that are backstage with everything that they bear."""
        return tuple(name for name in self.pieces if not self.backstage.issuperset(self._with_their_loads([name])))

    @cached_property
    def stacked(self) -> tuple[str, ...]:
        """The pieces that could fall. One that is alone on the floor has nowhere to fall, however easily it rolls."""
        return tuple(name for name in self.used if self.pieces[name].carries or not self.pieces[name].on_ground)

    def _with_their_loads(self, names: list[str]) -> list[str]:
        return self._reached(names, lambda name: self.pieces[name].carries)

    @cached_property
    def faults(self) -> dict[str, Fault]:
        """At most one for each piece, in the reading's order."""
        used = [name for name in self.pieces if name not in self.backstage]
        misplaced = {name: fault for name in used if (fault := self._misplacement(name))}
        found = (misplaced.get(name) or self._idleness(name, misplaced) for name in used)
        return {fault.piece: fault for fault in found if fault}

    def _misplacement(self, name: str) -> Fault | None:
        """The two faults that also spoil whatever a piece bears."""
        piece = self.pieces[name]
        if not arena.all_in_ring(piece.footprints):
            return self._spoiling(name, "outside_ring", say("touches the floor outside the ring"))
        if self.backstage.intersection(self.carriers(name)):
            return self._spoiling(name, "outside_ring", say("rests on a piece that is outside the ring"))
        if piece.lying and piece.role is not None and piece.role not in MAY_LIE:
            return self._spoiling(name, "lying", say("is lying down, which only beams and barrels may do"))
        return None

    def _idleness(self, name: str, misplaced: Container[str]) -> Fault | None:
        piece = self.pieces[name]
        if not piece.on_ground:
            return None
        if not piece.carries:
            return Fault(name, "idle", say("is on the ground and carries nothing"))
        if self._rulings > 1 and all(other in misplaced for other in piece.carries):
            return Fault(name, "idle", say("is on the ground and carries only what is lying or outside the ring"))
        return None

    def _spoiling(self, name: str, code: FaultCode, reason: Text) -> Fault:
        return Fault(name, code, reason, tuple(other for other in self.borne_by(name) if other not in self.backstage))

    @cached_property
    def counted(self) -> tuple[str, ...]:
        """The pieces that may score, and count for cards."""
        spoiled = {name for fault in self.faults.values() for name in (fault.piece, *fault.spoils)}
        return tuple(name for name in self.pieces if name not in spoiled and name not in self.backstage)

    @cached_property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """The separate fault-free structures: counted pieces, joined by "carries" either way."""
        left = set(self.counted)
        groups = []
        for name in self.counted:
            if name in left:
                group = self._reached([name], lambda n: left & {*self.pieces[n].carries, *self.carriers(n)})
                left.difference_update(group)
                groups.append(tuple(group))
        return tuple(groups)

    @property
    def height_mm(self) -> float:
        return max((piece.top_mm for name, piece in self.pieces.items() if name not in self.backstage), default=0.0)
