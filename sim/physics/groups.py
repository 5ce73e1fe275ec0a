"""A layout's loose pieces, in groups that touch each other, and what each group does where it is."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Loading, inverse_root_masses
from tada.sim.physics.budget import Budget
from tada.sim.physics.equilibrium import Equilibrium, equilibrium_of
from tada.sim.physics.solids import Solid
from tada.sim.physics.touching import FLOOR, Touch, survey
from tada.sim.state.layout import Layout

Ending = Literal["rests", "falls", "knocks", "unstable", "edge", "glides", "unknown"]
_Key = tuple[Solid | Touch, ...]


class Group(NamedTuple):
    members: tuple[int, ...]
    touches: list[Touch]
    solids: Sequence[Solid]  # of the whole layout


class State(NamedTuple):
    ending: Ending  # it `falls` if it moves at all
    found: Equilibrium | None


class Groups:
    """It knows a layout's pieces and friction, and may be asked about any poses, any tilt and any pushes."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.budget = budget
        self._search = survey(layout)
        self.start = self._search.solids
        self._floor_friction = layout.surroundings.floor_friction
        self._fixed = {FLOOR, *(i for i, piece in enumerate(layout.pieces.values()) if piece.fixed)}
        self._root_masses = inverse_root_masses([solid.kind for solid in self.start])
        self._first_assemblies: dict[_Key, Assembly] = {}
        self._known_under: Callable[[Loading], dict[_Key, State]] = lru_cache(t.LOADINGS_KEPT)(lambda _: {})

    @property
    def widest_gap_mm(self) -> float:
        """Between pieces that count as touching at the start."""
        return max((touch.gap_mm for touch in self.touches(self.start) if touch.is_closed), default=0.0)

    def touches(self, solids: Sequence[Solid]) -> list[Touch]:
        self.budget.check()
        touches = self._search.touches if solids is self.start else self._search.among(solids)
        return [touch for touch in touches if not (touch.on in self._fixed and touch.by in self._fixed)]

    def split(self, solids: Sequence[Solid], touches: Sequence[Touch]) -> Iterator[Group]:
        """The pieces that are joined other than through what is fixed."""
        group_of = {i: [i] for i in range(len(solids)) if i not in self._fixed}
        for touch in touches:
            one = group_of.get(touch.on)
            other = group_of.get(touch.by)
            if one and other and one is not other:
                smaller, larger = sorted((one, other), key=len)
                larger.extend(smaller)
                group_of.update(dict.fromkeys(smaller, larger))
        touches_of: dict[int, list[Touch]] = {group[0]: [] for group in group_of.values()}
        for touch in touches:
            touches_of[group_of[touch.on if touch.on in group_of else touch.by][0]].append(touch)
        return (Group(tuple(sorted(group_of[first])), theirs, solids) for first, theirs in touches_of.items())

    def whole(self, solids: Sequence[Solid]) -> Assembly:
        """All the loose pieces as one, whether they touch each other or not."""
        members = tuple(i for i in range(len(solids)) if i not in self._fixed)
        return self.assembly(Group(members, self.touches(solids), solids))

    def assembly(self, group: Group) -> Assembly:
        return Assembly(group.members, group.solids, group.touches, self._floor_friction, self._root_masses)

    def state(self, group: Group, loading: Loading, *, was_moving: bool = False) -> State:
        """Groups that are at their start or at rest are asked about again and again, and are remembered."""
        key: _Key = (*(group.solids[member] for member in group.members), *group.touches)
        known = self._known_under(loading)
        if key in known:
            return known[key]
        assembly = self._first_assemblies.get(key) or self.assembly(group)
        found = equilibrium_of(assembly, loading, self.budget, was_moving=was_moving)
        state = State(self._ending(found), found)
        if group.solids is self.start:
            self._first_assemblies[key] = assembly
        if group.solids is self.start or state.ending != "falls":
            known[key] = state
        return state

    def _ending(self, found: Equilibrium | None) -> Ending:
        if found is None:
            return "unknown"
        if not found.balanced:
            return "falls"
        if found.is_stable(self.budget):
            return "rests"
        if found.is_slippery:
            return "glides"
        return "edge" if found.is_on_edge() else "unstable"
