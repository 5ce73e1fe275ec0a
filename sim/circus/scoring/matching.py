"""Where an act matches a card's pattern."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice

from tada.sim.circus.box.patterns import Slot, building_order, linked_order
from tada.sim.circus.scoring.counting import longest_run
from tada.sim.circus.scoring.structure import Structure

MAX_MATCHES = 5_000  # of one card in one act, leaving aside those that only swap like pieces


class Matcher:
    """One pattern held against one act. Pieces are taken by their place, so their names and order change nothing."""

    def __init__(self, pattern: Mapping[str, Slot], structure: Structure) -> None:
        self.pattern = pattern
        self.structure = structure
        pieces = structure.pieces
        self.names = sorted(structure.counted, key=lambda n: (pieces[n].pose.at[::-1], pieces[n].kind, n))
        self.rank = {name: index for index, name in enumerate(self.names)}
        self.able = {
            key: {n for n in self.names if slot.fits(pieces[n]) and len(slot.on) in (0, len(structure.carriers(n)))}
            for key, slot in pattern.items()
        }
        self._narrow()
        # Two pieces of the pattern with the same part to play are filled in one order only.
        self.part = {
            key: (slot.model_copy(update={"on": ()}), set(slot.on), {k for k, s in pattern.items() if key in s.on})
            for key, slot in pattern.items()
        }

    def _narrow(self) -> None:
        """Strike out every piece that lacks a neighbour which the pattern calls for."""
        links = [(below, above) for above, slot in self.pattern.items() for below in slot.on]
        for below, above in links * len(self.pattern):
            self.able[above] = {n for n in self.able[above] if self.able[below] & set(self.structure.carriers(n))}
            self.able[below] = {n for n in self.able[below] if self.able[above] & set(self.structure.pieces[n].carries)}

    def matches(self, left_out: frozenset[str] = frozenset()) -> Iterator[dict[str, str]]:
        """Every way to give each of the pattern's pieces one of the act's."""
        able = {key: names - left_out for key, names in self.able.items()}
        return self._extend({}, linked_order(self.pattern, building_order(self.pattern)[-1]), able)

    def match_with(self, key: str, name: str) -> dict[str, str] | None:
        """A match in which the piece `name` is the pattern's `key`."""
        return next(self._extend({}, linked_order(self.pattern, key), self.able | {key: self.able[key] & {name}}), None)

    def _extend(self, found: dict[str, str], rest: list[str], able: Mapping[str, set[str]]) -> Iterator[dict[str, str]]:
        if not rest:
            yield found
            return
        key = rest[0]
        choices = able[key].difference(found.values())
        for other, name in found.items():
            if other in self.pattern[key].on:
                choices.intersection_update(self.structure.pieces[name].carries)
            if key in self.pattern[other].on:
                choices.intersection_update(self.structure.carriers(name))
            if self.part[key] == self.part[other]:
                choices = {choice for choice in choices if self.rank[choice] > self.rank[name]}
        for name in sorted(choices, key=self.rank.__getitem__):
            yield from self._extend(found | {key: name}, rest[1:], able)

    def counted(self) -> list[tuple[str, ...]]:
        """The most matches that can count, each with a piece that those before it have not used."""
        groups = self._interchangeable()
        spare = frozenset(name for _, extras in groups for name in extras)
        found = islice(self.matches(spare), MAX_MATCHES)
        run = longest_run(sum(1 << self.rank[name] for name in match.values()) for match in found)
        counted = [tuple(name for index, name in enumerate(self.names) if match >> index & 1) for match in run]
        for kept, extras in groups:
            if uses := [(match, name) for match in counted for name in match if name in kept]:
                example, replaced = uses[0]
                counted += [tuple(extra if name == replaced else name for name in example) for extra in extras]
        return counted

    def _interchangeable(self) -> list[tuple[list[str], list[str]]]:
        """Pieces that the pattern cannot tell apart: as many as one match can use, and the extras.

        Each extra is worth exactly one more match, so a plank full of acrobats needs no search.
        """
        alike = defaultdict(list)
        for name in self.names:
            if keys := frozenset(key for key, able in self.able.items() if name in able):
                below = self.structure.carriers(name) if any(self.pattern[key].on for key in keys) else ()
                over = [self.able[key] for key, slot in self.pattern.items() if keys.intersection(slot.on)]
                above = [other for other in self.structure.pieces[name].carries if any(other in a for a in over)]
                alike[keys, frozenset(below), frozenset(above)].append(name)
        return [(names[: len(keys)], names[len(keys) :]) for (keys, _, _), names in alike.items() if names[len(keys) :]]
