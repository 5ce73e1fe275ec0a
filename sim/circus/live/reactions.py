"""How the band and the crowd answer a person who is performing. The room sends it to that person's screen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tada.sim.circus.live.act_state import ActState
from tada.sim.state.presentation import SoundEffect


@dataclass(frozen=True)
class Reaction:
    sound: SoundEffect
    cheer: float = 0.0  # of the crowd, from 0 to 1


_OPENING = Reaction(SoundEffect("cymbal", 0.4))
_TA_DA = Reaction(SoundEffect("fanfare"))
_TIME_IS_UP = Reaction(SoundEffect("cymbal"))
_CUE_MET = Reaction(SoundEffect("chime", 0.4), cheer=0.5)
_MISTAKE = Reaction(SoundEffect("oops", 0.4))
_CARD_MET = Reaction(SoundEffect("chime", 0.5), cheer=0.4)


def reactions(before: ActState, now: ActState, *, is_last_act: bool) -> Iterator[Reaction]:
    if is_last_act and before.state != "building" and now.state == "building":
        yield _OPENING
    if before.state == "building" and now.state != "building":
        yield _TIME_IS_UP if now.called_s is None else _TA_DA
    elif now.deed != before.deed and now.called_s is None:
        yield _CUE_MET if now.cue and now.cue.state == "met" else _MISTAKE
    elif now.lost and not before.lost:
        yield _MISTAKE
    cards = {award.card for award in now.sheet.awards if award.card}
    if any(now.sheet.times_scored(card) > before.sheet.times_scored(card) for card in cards):
        yield _CARD_MET
