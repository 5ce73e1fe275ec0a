"""Where the piece in a performer's hand came from, which decides what becomes of it if they do not set it down."""

from __future__ import annotations

import math
from typing import NamedTuple

from tada.models.geometry.pose import Vec
from tada.sim.circus.live.waiting import waiting_backstage
from tada.sim.circus.scoring.structure import Structure
from tada.sim.ring.constants import READ_AFTER_S
from tada.sim.ring.ring import Ring

CARRIED_AWAY_MM = 10.0  # across the table: less than half of an acrobat's width


class PickUp(NamedTuple):
    centre: Vec  # of the piece, where it was
    is_from_the_act: bool


def is_backstage(ring: Ring, name: str) -> bool:
    judged = Structure(ring.reading() if ring.still_s >= READ_AFTER_S else {})
    return name in waiting_backstage({name: ring.kind(name)}, {name: ring.world.pose(name)}, None, judged)


def pick_up(ring: Ring, name: str) -> PickUp:
    """Call just before the piece is grabbed."""
    centre = ring.world.pose(name).point(ring.kind(name).centre_of_mass_mm)
    return PickUp(centre, not is_backstage(ring, name))


def is_only_lifted(ring: Ring, taken: PickUp) -> bool:
    """Whether the held piece was lifted from the act, and neither is nor is going anywhere else."""
    hand = ring.hand
    if hand is None or not taken.is_from_the_act:
        return False
    ghost = hand.landing().pose.point(hand.kind.centre_of_mass_mm)
    return all(math.dist(point[:2], taken.centre[:2]) <= CARRIED_AWAY_MM for point in (hand.centre, ghost))
