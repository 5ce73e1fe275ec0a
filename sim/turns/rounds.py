"""Who acts when, and for how long. Seats are numbered from 0, clockwise: the next seat is the one to the left."""

from __future__ import annotations

from collections.abc import Sequence


def clockwise_from(first: int, seats: int) -> tuple[int, ...]:
    return (*range(first, seats), *range(first))


def lowest_first(scores: Sequence[float], first: int) -> tuple[int, ...]:
    """The seats by rising score. A tie goes to the seat nearest clockwise from `first`, that seat included."""
    return tuple(sorted(clockwise_from(first, len(scores)), key=scores.__getitem__))


class Round:
    """One stretch of play. A game starts each with one of the class methods, and calls `finish` as each turn ends.

    Every seat has a clock of its own, in game time, which the controller runs. `limit_s` is None in untimed play.
    """

    def __init__(
        self, order: Sequence[int], *, laps: int | None = 1, at_once: bool = False, limit_s: float | None = None
    ) -> None:
        self.order = tuple(order)
        self.laps = laps
        self.at_once = at_once
        self.limit_s = limit_s
        self.acting = self.order if at_once else self.order[:1]
        self.turns = 0  # how many have been finished
        self.used_s = dict.fromkeys(self.order, 0.0)

    @classmethod
    def clockwise(cls, seats: int, first: int, laps: int | None = 1) -> Round:
        """One seat at a time, for so many laps of the table, or without end."""
        return cls(clockwise_from(first, seats), laps=laps)

    @classmethod
    def together(cls, seats: int, first: int = 0, limit_s: float | None = None) -> Round:
        """Every seat at once, until each has finished."""
        return cls(clockwise_from(first, seats), at_once=True, limit_s=limit_s)

    @classmethod
    def by_score(cls, scores: Sequence[float], first: int, limit_s: float | None = None) -> Round:
        """One turn each, lowest score first. The order is fixed now, whatever is scored meanwhile."""
        return cls(lowest_first(scores, first), limit_s=limit_s)

    @classmethod
    def alone(cls, seat: int, limit_s: float | None = None) -> Round:
        """One turn for one seat."""
        return cls((seat,), limit_s=limit_s)

    @classmethod
    def nobody(cls) -> Round:
        """The game is over."""
        return cls(())

    @property
    def done(self) -> bool:
        return not self.acting

    @property
    def lap(self) -> int:
        """How many laps are complete."""
        return self.turns // len(self.order) if self.order else 0

    def finish(self, seat: int) -> None:
        """End the turn of a seat that is acting. Its clock stops."""
        if seat not in self.acting:
            raise ValueError(f"seat {seat} has no turn to finish")
        self.turns += 1
        if self.at_once:
            self.acting = tuple(other for other in self.acting if other != seat)
        else:
            lap, place = divmod(self.turns, len(self.order))
            self.acting = () if lap == self.laps else (self.order[place],)

    def left_s(self, seat: int) -> float | None:
        """The time left on a seat's clock; None in untimed play."""
        return None if self.limit_s is None else self.limit_s - self.used_s.get(seat, 0.0)

    def out_of_time(self, seat: int) -> bool:
        """Whether a seat's clock has reached the limit. It may still act, to hand in what it has."""
        return self.left_s(seat) == 0

    def quickest_first(self) -> tuple[int, ...]:
        """The seats that finished with time to spare, by time used, then by the round's order. Empty if untimed."""
        if self.limit_s is None:
            return ()
        finished = (
            [seat for seat in self.order if seat not in self.acting] if self.at_once else self.order[: self.turns]
        )
        return tuple(sorted((seat for seat in finished if not self.out_of_time(seat)), key=self.used_s.__getitem__))
