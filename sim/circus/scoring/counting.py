"""How often a card scores: the longest run of matches in which each brings a piece that none before it has used.

A match is a set of pieces, as the bits of a whole number. The order in which matches are counted changes how many can
be, and the player is owed the best order. Finding it is hard in general, but two steps are always safe and settle
nearly every real act: a match that brings just one new piece can go next, and one with a piece of its own can go last.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

SEARCH_LIMIT = 150_000  # matches looked at, after which the best run found so far stands

_Open = dict[int, int]  # a match's unused pieces, and the whole match


def longest_run(matches: Iterable[int]) -> list[int]:
    """The matches that count, in the order in which they do."""
    return _Search().run({match: match for match in sorted(set(matches))})


class _Search:
    def __init__(self) -> None:
        self.work = 0
        self.known: dict[frozenset[tuple[int, int]], list[int]] = {}

    def run(self, matches: _Open) -> list[int]:
        first: list[int] = []
        last: list[int] = []
        while matches:
            self.work += len(matches)
            if singles := [new for new in matches if new.bit_count() == 1]:
                first += [matches[new] for new in singles]
                matches = _after(matches, sum(singles))
            elif own := _used_once(matches):
                last = [match for new, match in matches.items() if new & own] + last
                matches = {new: match for new, match in matches.items() if not new & own}
            else:
                break
        return first + [match for group in _groups(matches) for match in self._branch(group)] + last

    def _branch(self, matches: _Open) -> list[int]:
        key = frozenset(matches.items())
        if key not in self.known:
            pieces = 0
            for new in matches:
                pieces |= new
            best: list[int] = []
            for new in sorted(matches, key=int.bit_count):
                # With no piece of its own, no match can be the last of them all.
                most = min(len(matches) - 1, pieces.bit_count() - new.bit_count() + 1)
                if best and (len(best) >= most or self.work > SEARCH_LIMIT):
                    break
                best = max(best, [matches[new], *self.run(_after(matches, new))], key=len)
            self.known[key] = best
        return self.known[key]


def _after(matches: _Open, used: int) -> _Open:
    return {left: match for new, match in matches.items() if (left := new & ~used)}


def _used_once(matches: _Open) -> int:
    once = twice = 0
    for new in matches:
        twice |= once & new
        once |= new
    return once & ~twice


def _groups(matches: _Open) -> Iterator[_Open]:
    """Matches that share no unused piece cannot get in each other's way."""
    groups: list[int] = []
    for new in matches:
        groups = [group for group in groups if not group & new] + [new | sum(g for g in groups if g & new)]
    for group in groups:
        yield {new: match for new, match in matches.items() if new & group}
