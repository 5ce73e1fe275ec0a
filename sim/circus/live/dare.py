"""A dare in a live ring, from the offer to the verdict, and how it looks at any moment."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Literal

from tada.models.base.errors import quoted
from tada.models.base.text import Text, say
from tada.models.geometry.easing import eased
from tada.models.geometry.pose import Pose, from_degrees
from tada.sim.circus.scoring.dare import DARE_LEVELS, Dare, dare_bonus
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c
from tada.sim.state.arena import BORDER_MM, RING_HALF_MM
from tada.sim.state.presentation import SoundEffect
from tada.sim.turns import IllegalAction

BOWING_S = 1.5  # from Ta-da! to the offer at the least, so that a second tap on that button chooses nothing
CHOOSING_S = 20.0  # in a game that is played to the music, the offer lapses after this
RISING_S = 1.5
CIRCLING_S = 5.0
LEVELLING_S = 1.0
LEANING_S = RISING_S + CIRCLING_S + LEVELLING_S
VERDICT_S = 2.0  # for which the outcome is on show
TABLE_THICK_MM = 6.0  # as it is drawn

DareStage = Literal["offered", "leaning", "stood", "fell"]
LEVEL_TABLE = Pose((0.0, 0.0, 0.0))


@dataclass(frozen=True)
class DareOffer:
    tilt_deg: int  # 0 declines
    bonus: int
    title: Text


@dataclass(frozen=True)
class DareState:
    """What the screens draw."""

    stage: DareStage
    caption: Text
    sound: SoundEffect | None = None  # as the stage begins
    offers: tuple[DareOffer, ...] = ()
    left_s: int | None = None  # to choose in
    lean_deg: float = 0.0  # of the table just now...
    downhill_deg: float = 0.0  # ...and which way, from +x towards +y
    table: Pose = LEVEL_TABLE  # where to draw the ring: leaning, and raised clear of the floor


_LEANING = DareState("leaning", say("Shh…"), SoundEffect("held_breath", 0.6))
_STOOD = DareState("stood", say("It stands!"), SoundEffect("applause", 0.9))
_FELL = DareState("fell", say("Oh no!"), SoundEffect("gasp", 0.5))


def _turns_deg(lean_deg: float, downhill_deg: float) -> tuple[float, float]:
    """The turns about x and then y that give a table this slope."""
    lean = math.radians(lean_deg)
    heading = math.radians(downhill_deg)
    about_x = -math.atan2(math.sin(lean) * math.sin(heading), math.cos(lean))
    about_y = math.asin(math.sin(lean) * math.cos(heading))
    return math.degrees(about_x), math.degrees(about_y)


def dare_state(dare: Dare | None, now_s: float) -> DareState | None:
    """The table leans to the right first, which a flat piece bears best, and then once round."""
    if dare is None or now_s < dare.from_s:
        return None
    if dare.judged_s is not None and now_s >= dare.judged_s:
        return _STOOD if dare.stood else _FELL
    since_s = now_s - dare.from_s
    risen = eased(since_s / RISING_S) * eased((LEANING_S - since_s) / LEVELLING_S)
    circled = min(1.0, max(0.0, (since_s - RISING_S) / CIRCLING_S))
    lean_deg = dare.tilt_deg * risen
    downhill_deg = 360 * circled
    lift_mm = risen * TABLE_THICK_MM + (RING_HALF_MM[0] + BORDER_MM) * math.sin(math.radians(lean_deg))
    table = Pose((0.0, 0.0, lift_mm), from_degrees((*_turns_deg(lean_deg, downhill_deg), 0.0)))
    return replace(_LEANING, lean_deg=lean_deg, downhill_deg=downhill_deg, table=table)


def dare_begins_s(dare: Dare | None) -> float:
    """Just after the last frame of a film that this dare had no part in."""
    return math.inf if dare is None else dare.from_s + 0.25 / TICKS_PER_S


def dare_ends_s(dare: Dare | None) -> float:
    """When a film that has this dare may end."""
    return 0.0 if dare is None or dare.judged_s is None else dare.judged_s + VERDICT_S


class LiveDare:
    """It is made when the ring has come to rest after Ta-da!. Its times are those of the act's film."""

    def __init__(self, ring: Ring, now_s: float, *, timed: bool) -> None:
        self._ring = ring
        self._structure = Structure(ring.reading())
        self._lapses_s = now_s + CHOOSING_S if timed else None
        pieces = len(self._structure.counted)
        tilts = (DareOffer(deg, dare_bonus(deg, pieces), level.title) for deg, level in DARE_LEVELS.items())
        self._offers = (DareOffer(0, 0, say("No tilt")), *tilts)
        self.dare: Dare | None = None
        self._is_over = not pieces  # with nothing to lose, there is nothing to dare

    @property
    def state(self) -> Literal["choosing", "daring", "done"]:
        if self._is_over:
            return "done"
        return "choosing" if self.dare is None else "daring"

    def choose(self, tilt_deg: int, now_s: float) -> None:
        """0 declines. The unused pieces are cleared away first, so that none can roll into the act."""
        if tilt_deg == 0:
            self._is_over = True
            return
        if tilt_deg not in DARE_LEVELS:
            raise IllegalAction(say("a tilt of {value}° is not on offer", value=quoted(tilt_deg)))
        self.dare = Dare(tilt_deg, now_s)
        for name in self._structure.pieces:
            if name not in self._structure.used:
                self._ring.send(c.Take(name))

    def tick(self, now_s: float) -> None:
        dare = self.dare
        if dare is None:
            self._is_over = self._is_over or (self._lapses_s is not None and now_s >= self._lapses_s)
        elif dare.judged_s is not None:
            self._is_over = now_s >= dare_ends_s(dare)
        elif (state := dare_state(dare, now_s)) and (state.lean_deg or any(self._ring.tilt_deg)):
            self._ring.send(c.Tilt(_turns_deg(state.lean_deg, state.downhill_deg)))
        elif now_s > dare.from_s and self._ring.settled:
            self.dare = replace(dare, judged_s=now_s, stood=all(map(self._has_stayed, self._structure.stacked)))

    def _has_stayed(self, name: str) -> bool:
        """As in any verdict, a piece may rock and seat itself again."""
        world = self._ring.world
        if name not in world.bodies:
            return False
        before = self._structure.pieces[name].pose
        return moved_mm(self._ring.kind(name), before, world.pose(name)) <= world.surroundings.seating_mm

    def shown(self, now_s: float) -> DareState | None:
        if self.state != "choosing":
            return dare_state(self.dare, now_s)
        left_s = None if self._lapses_s is None else math.ceil(self._lapses_s - now_s)
        return DareState("offered", say("Do you dare?"), offers=self._offers, left_s=left_s)
