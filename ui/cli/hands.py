"""The flag `--hand`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import say
from tada.sim.state.hands import HAND_STYLES, HandStyle, hand_for
from tada.ui.cli import output
from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.sim.turns import Seat

_HELP = _("gentle, which climbs and sets down for you, or free, which does not; or one for each seat, with commas.")
HandOption = Annotated[str | None, typer.Option("--hand", metavar="gentle|free", help=_HELP)]


def _miscounted(hands: int, seats: int) -> BadInput:
    cause = say("give one hand for everybody, or one for each of {seats}, not {count}", seats=seats, count=hands)
    return BadInput(cause, place="--hand")


def chosen_hands(flag: str | None, most: int) -> tuple[HandStyle, ...]:
    from tada.models.base.documents import fold

    words = [] if flag is None else list(map(fold, flag.split(",")))
    styles = {str(s): s for s in HAND_STYLES}
    for word in words:
        if word not in styles:
            raise BadInput(unknown(say("hand"), word, HAND_STYLES), place="--hand")
    if len(words) > most:
        raise _miscounted(len(words), most)
    return tuple(styles[word] for word in words)


def chosen_hand(flag: str | None) -> HandStyle:
    """Where there is only one player."""
    return hand_for(0, chosen_hands(flag, 1))


def handed(seats: Sequence[Seat], hands: Sequence[HandStyle]) -> list[Seat]:
    """A list may leave out the bots, which come last."""
    people = sum(seat.bot is None for seat in seats)
    if len(hands) > 1 and len(hands) not in (people, len(seats)):
        raise _miscounted(len(hands), people)
    if len(hands) > 1 and "free" in hands[people:]:
        output.warn(_("bots always have the gentle hand"))
    return [replace(seat, hand=hand_for(number, hands)) for number, seat in enumerate(seats)]
