"""Names for seats that have none, and those that are remembered."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from tada.sim.state.presentation import BOT_NAMES
from tada.sim.turns import Seat
from tada.ui.home.album_file import key_of
from tada.ui.locale import _, tr


def default_name(number: int, bot: str | None) -> str:
    if bot is None:
        return _("Player {number}", number=number + 1)
    return tr(BOT_NAMES[number % len(BOT_NAMES)])


def unused_name(taken: Iterable[str]) -> str:
    """The first of Player 1, Player 2 and so on that is not taken."""
    keys = set(map(key_of, taken))
    return next(name for number in count() if key_of(name := default_name(number, None)) not in keys)


def seated(wanted: Sequence[tuple[str, str | None]]) -> list[Seat]:
    """Seats from pairs of a name, which may be blank, and a bot."""
    return [Seat(name.strip() or default_name(number, bot), bot) for number, (name, bot) in enumerate(wanted)]


def remembered(seats: Iterable[Seat]) -> list[Seat]:
    """Note the people in the album. A seat that has no face comes back with its player's own."""
    from tada.ui.home.album import Album

    seats = list(seats)
    album = Album()
    album.note_players(seat for seat in seats if not seat.bot)
    return [seat if seat.bot or seat.face is not None else replace(seat, face=album.face(seat.name)) for seat in seats]


def remember_newcomers(seats: Iterable[Seat]) -> None:
    """Those who came by phone keep the faces that they played with. Whoever is in the album has one already."""
    from tada.ui.home.album import Album

    album = Album()
    album.note_players(seat for seat in seats if key_of(seat.name) not in album.values.players)
