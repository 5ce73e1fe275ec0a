"""Names for seats that have none, and those that are remembered."""

from __future__ import annotations

from collections.abc import Sequence

from tada.sim.turns import Seat
from tada.ui.locale import _


def default_name(number: int, bot: str | None) -> str:
    if bot is None:
        return _("Player {number}", number=number + 1)
    names = (_("Pip"), _("Coco"), _("Momo"), _("Kiki"), _("Toto"))
    return names[number % len(names)]


def seated(wanted: Sequence[tuple[str, str | None]]) -> list[Seat]:
    """Seats from pairs of a name, which may be blank, and a bot."""
    return [Seat(name.strip() or default_name(number, bot), bot) for number, (name, bot) in enumerate(wanted)]


def remember(seats: Sequence[Seat]) -> None:
    """Keep the names that people have typed, to offer them again."""
    from tada.ui.home.album import Album

    if typed := [seat.name for n, seat in enumerate(seats) if not seat.bot and seat.name != default_name(n, None)]:
        Album().note_names(typed)
