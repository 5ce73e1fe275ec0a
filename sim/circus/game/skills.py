"""The three rivals, and what each handicap costs them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from tada.models.base.text import Text, say
from tada.sim.circus.box.cards import Handicap


@dataclass(frozen=True)
class Bot:
    title: Text
    about: Text
    # Ambition.
    ideas: int  # how many changes to its plan it weighs before it starts
    storeys: int  # the most pieces that it stacks on each other, unless a card asks for more
    caution: float  # the power to which it raises a stack's chance of standing; at 0 it sees no risk
    whim: float  # points of chance in its choice of a tile or a card
    plans_for_deg: tuple[int, ...]  # for the dare, it makes a plan to bear each tilt; with none, it gives it no thought
    # Steadiness.
    error_mm: float  # the standard deviation of its aim, along the act
    lapse: float  # its chance of fumbling a cue
    misjudges_deg: float  # the standard deviation of its guess at the tilt that its act would bear
    # Pace.
    study_s: float  # before its first move
    piece_s: float  # from one piece to the next


BOTS = {
    "novice": Bot(
        say("Novice"),
        say("Builds small acts slowly, with a wobbly hand."),
        ideas=35,
        storeys=3,
        caution=0.1,
        whim=4.0,
        plans_for_deg=(),
        error_mm=2.0,
        lapse=0.15,
        misjudges_deg=3.0,
        study_s=9.0,
        piece_s=8.5,
    ),
    "skilled": Bot(
        say("Skilled"),
        say("Goes for the demands, and is fairly steady."),
        ideas=350,
        storeys=5,
        caution=0.4,
        whim=1.5,
        plans_for_deg=(0, 7),
        error_mm=1.2,
        lapse=0.07,
        misjudges_deg=1.0,
        study_s=7.0,
        piece_s=6.0,
    ),
    "master": Bot(
        say("Master"),
        say("Combines cards in tall towers, with a quick, sure hand."),
        ideas=1000,
        storeys=9,
        caution=0.7,
        whim=0.5,
        plans_for_deg=(0, 7, 10),
        error_mm=0.6,
        lapse=0.02,
        misjudges_deg=0.3,
        study_s=6.0,
        piece_s=4.5,
    ),
}


class Cost(NamedTuple):
    error: float  # times the usual
    time: float


HANDICAP_COSTS: dict[Handicap, Cost] = {
    "mirrored": Cost(1.9, 1.4),
    "shaky_hand": Cost(1.5, 1.2),  # beside the tremor itself
    "swaying_camera": Cost(1.7, 1.2),
    "no_ghost": Cost(1.5, 1.1),
    "spotlight": Cost(1.4, 1.3),
    "fixed_camera": Cost(1.25, 1.0),
    "no_second_grab": Cost(1.15, 1.1),
    "short_music": Cost(1.3, 0.8),  # it hurries
}


def handicapped(bot: Bot, handicap: Handicap | None) -> Bot:
    if handicap is None:
        return bot
    cost = HANDICAP_COSTS[handicap]
    return replace(bot, error_mm=bot.error_mm * cost.error, piece_s=bot.piece_s * cost.time)
