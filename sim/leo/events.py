"""What happens after an action, in the order in which a screen should show it. Everyone may see all of it."""

from __future__ import annotations

from dataclasses import dataclass

from tada.sim.leo.parts import Card, Tile


@dataclass(frozen=True, slots=True)
class Played:
    """A card is played, and Leo hops over each place from `start` to `end`."""

    seat: int
    card: Card
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Flipped:
    """The tile under Leo turns up and costs `hours`, which may be none. The clock's hand stops at 20."""

    place: int
    tile: Tile
    hours: int
    clock_from: int
    clock_to: int


@dataclass(frozen=True, slots=True)
class Asked:
    """One of the day's questions is spent on a bot."""

    seat: int
    bot: int


@dataclass(frozen=True, slots=True)
class SilenceEnded:
    """A parrot has ended the silent morning."""


@dataclass(frozen=True, slots=True)
class NightFell:
    """Leo goes to bed, his mane grows to `mane` pieces, the clock returns to 8, and new hands are dealt."""

    mane: int
    starter: int
    open_places: tuple[int, ...]  # the tiles to study


@dataclass(frozen=True, slots=True)
class DayBroke:
    """The studying is over, and the open tiles turn face down."""

    day: int
    starter: int
    closed_places: tuple[int, ...]
    silent: bool


@dataclass(frozen=True, slots=True)
class Won:
    day: int
    clock: int


@dataclass(frozen=True, slots=True)
class Lost:
    """The fifth day has ended, with Leo at `place`."""

    place: int


Event = Played | Flipped | Asked | SilenceEnded | NightFell | DayBroke | Won | Lost
