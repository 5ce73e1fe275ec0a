"""The two hands that a player can stack with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, get_args

HandStyle = Literal["gentle", "free"]
HAND_STYLES: tuple[HandStyle, ...] = get_args(HandStyle)


def hand_for(person: int, hands: Sequence[HandStyle]) -> HandStyle:
    """A person's hand, from a list that has either one for everybody or one for each person."""
    if len(hands) == 1:
        return hands[0]
    return hands[person] if person < len(hands) else "gentle"
