"""The one filter: everything that a client is sent has passed through `visible`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tada.sim.room.reports import Advice, Report, State, Table

if TYPE_CHECKING:
    from tada.sim.circus.live.sight import Sight
    from tada.sim.state.snapshot import Impact


@dataclass(frozen=True)
class Performing:
    """One seat's act as the room sees it. Each client is sent what has changed in its own sight of it."""

    seat: int
    sight: Sight
    impacts: tuple[Impact, ...]
    score_is_public: bool


def visible(whole: Report | Performing, seats: tuple[int, ...], *, is_host: bool) -> Any:
    """What a client with these seats may know of something that the room knows whole.

    A game's own `view` says what each seat knows of it, and its events are public.
    """
    match whole:
        case State() if len(seats) == 1:
            return replace(whole, **vars(whole.shared[seats[0]]), shared={})
        case State():
            return replace(whole, shared={seat: whole.shared[seat] for seat in seats})
        case Table() if is_host:
            return replace(whole, mine=seats, is_host=True)
        case Table():
            return replace(whole, mine=seats, unsaved=None)
        case Advice() if whole.to not in seats:
            return replace(whole, card=None)
        case Performing(seat, sight) if seat not in seats:
            blank = type(sight)()
            score = {} if whole.score_is_public else {"sheet": blank.sheet, "score": 0, "is_read": False}
            return replace(whole, sight=replace(sight, landing=None, spent=(), **score))  # type: ignore[arg-type]
    return whole
