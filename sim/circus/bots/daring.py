"""A bot and the dare: what tilt a plan should bear, and what the bot dares once its act stands."""

from __future__ import annotations

import math
from random import Random

from tada.sim.circus.bots.stacks import FLOOR, Stack
from tada.sim.circus.game.skills import Bot
from tada.sim.circus.scoring.dare import DARE_LEVELS
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics.constants import CALM_DEG
from tada.sim.physics.margin import peril
from tada.sim.ring.ring import Ring
from tada.sim.state.layout import Layout, Placed

_SLIP_ALONG = 1.0  # times the bot's error of aim: how much of a support it expects to lose along the act...
_SLIP_IN_DEPTH = 0.35  # ...and in depth
_RESERVE = 3.0  # of its own standard deviations, which a wholly cautious bot would keep in hand


def steepest_dare(bears_deg: float) -> int:
    """0 if even the gentlest is too steep."""
    return max((tilt_deg for tilt_deg in DARE_LEVELS if tilt_deg <= bears_deg), default=0)


def planned_margin_deg(stack: Stack, error_mm: float) -> float:
    """Each piece tips, with its load, at atan(the distance to its support's edge / the height of their centre)."""
    slope = math.inf
    for piece, load in zip(stack.pieces, stack.loads, strict=True):
        beneath = [stack.pieces[support.on] for support in piece.supports if support.on != FLOOR]
        half_depth_mm = min(each.profile.contact_half_depth_mm for each in (piece, *beneath))
        to_edge_mm = min(load.margin_mm - _SLIP_ALONG * error_mm, half_depth_mm - _SLIP_IN_DEPTH * error_mm)
        slope = min(slope, to_edge_mm / max(1.0, load.height_mm))
    return math.degrees(math.atan(slope))


def choose_dare(ring: Ring, bot: Bot, random: Random) -> int:
    """By eye: the act's true margin, misjudged by as much as the bot's skill has it, less a reserve."""
    reading = ring.reading()
    act = {name: Placed(ring.kind(name), reading[name].pose) for name in Structure(reading).stacked}
    margin_deg = CALM_DEG * (1 - peril(Layout(act, surroundings=ring.world.surroundings)))
    reserve_deg = _RESERVE * bot.caution * bot.misjudges_deg
    return steepest_dare(random.gauss(margin_deg, bot.misjudges_deg) - reserve_deg)
