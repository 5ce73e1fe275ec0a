"""Names for seats that have none, and those that are remembered."""

from __future__ import annotations

from collections.abc import Sequence

from tada.sim.state.presentation import BOT_NAMES
from tada.sim.turns import Seat
from tada.ui.locale import _, tr


def default_name(number: int, bot: str | None) -> str:
    if bot is None:
        return _("Player {number}", number=number + 1)
    return tr(BOT_NAMES[number % len(BOT_NAMES)])


def seated(wanted: Sequence[tuple[str, str | None]]) -> list[Seat]:
    """Seats from pairs of a name, which may be blank, and a bot."""
    return [Seat(name.strip() or default_name(number, bot), bot) for number, (name, bot) in enumerate(wanted)]


def remember(seats: Sequence[Seat]) -> None:
    """Keep the names that people have typed, to offer them again."""
    from tada.ui.home.album import Album

    if typed := [seat.name for n, seat in enumerate(seats) if not seat.bot and seat.name != default_name(n, None)]:
        Album().note_names(typed)
