"""A set-up screen opens as it was last time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TypeVar

from pydantic import BaseModel

from tada.models.base.documents import Document
from tada.models.base.errors import BadInput
from tada.sim.turns import Seat
from tada.sim.turns.game import AnyGame, SeatSchema
from tada.sim.turns.match import check_seats
from tada.ui.app import App
from tada.ui.locale import _

Options = TypeVar("Options", bound=BaseModel)


class _Stored(BaseModel):
    seats: list[SeatSchema]
    options: dict[str, object]


def keep_setup(app: App, game: str, seats: Sequence[Seat], options: BaseModel) -> None:
    stored = {"seats": [asdict(seat) for seat in seats], "options": options.model_dump(mode="json")}
    app.settings.values.setups[game] = stored
    app.settings.save()


def last_setup(app: App, game: type[AnyGame], model: type[Options]) -> tuple[list[Seat], Options] | None:
    """None the first time. It is None too, and that is said, if the game cannot be played as it was kept."""
    app.settings.refresh()
    kept = app.settings.values.setups.get(game.name)
    if kept is None:
        return None
    try:
        stored = Document(kept).parse(_Stored)
        options = Document(stored.options).parse(model)
        seats = [Seat(**dict(seat)) for seat in stored.seats]
        check_seats(game, seats)
    except BadInput:
        app.notify(_("Last time's set-up could not be read, so this is the usual one."), warning=True)
        return None
    return seats, options
