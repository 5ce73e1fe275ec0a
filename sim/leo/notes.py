"""What the room adds to a view of Leo, so that no screen has to work it out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from tada.sim.leo.beats import MoveBeat
from tada.sim.leo.lessons import lessons
from tada.sim.leo.levels import next_level
from tada.sim.leo.memory import Recollection
from tada.sim.leo.parts import Card
from tada.sim.leo.view import View
from tada.sim.state.presentation import LessonPage


@dataclass(frozen=True)
class CardLanding:
    """A card in the hand of whoever is to play, and where it would take Leo."""

    colour: str
    steps: int
    place: int
    hops: tuple[int, ...]
    wins: bool
    held_back: bool


@dataclass(frozen=True)
class LeoNotes:
    clock: int
    hours_left: int
    mane: int
    landings: tuple[CardLanding, ...]
    places: tuple[tuple[float, float], ...]  # from the bed to the shop
    look: tuple[Recollection, ...]  # the face-down tiles that a resumed game may show once
    look_id: str  # differs each time that the game is resumed, so that a device knows whether it has had that look
    may_ask: tuple[int, ...]  # the bots that would answer this seat now
    beats: tuple[MoveBeat, ...]  # of the latest action
    lessons: tuple[LessonPage, ...]
    next_level: str | None  # the name of the level that a win offers


def leo_notes(
    view: View, bots: Iterable[int], beats: tuple[MoveBeat, ...], seen: Iterable[Recollection], look_id: str
) -> LeoNotes:
    """`seen` are the tiles that had been face up when the game was resumed."""
    hand = view.hands[view.turn] if view.turn is not None and view.phase == "day" else None
    is_own_turn = view.seat is not None and view.seat == view.turn
    offered = next_level(view)
    return LeoNotes(
        clock=view.clock,
        hours_left=view.hours_left,
        mane=view.mane,
        landings=tuple(_landing(view, card) for card in hand or ()),
        places=tuple(view.setup.trail.places),
        look=tuple(tile for tile in seen if view.path[tile.place] is None),
        look_id=look_id,
        may_ask=tuple(bot for bot in bots if view.may_ask(bot, may_spend=is_own_turn)),
        beats=beats,
        lessons=lessons(view.setup.variants),
        next_level=offered.name if offered else None,
    )


def _landing(view: View, card: Card) -> CardLanding:
    preview = view.preview(card)
    return CardLanding(card.colour, card.steps, preview.place, preview.hops, preview.wins, preview.held_back)
