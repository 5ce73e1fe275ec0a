"""A bot's act: it plans, builds with the player's hand, looks at what stands, and mends or makes do."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from random import Random

from tada.models.pose import Pose, rotate
from tada.sim.circus.bots.planner import Planner
from tada.sim.circus.bots.prospects import Prospects
from tada.sim.circus.bots.recipes import recipe
from tada.sim.circus.bots.sites import Patch, Site, find_sites
from tada.sim.circus.bots.stacks import Stack
from tada.sim.circus.bots.timing import Timing
from tada.sim.circus.boxes import Box
from tada.sim.circus.cues import MUSIC_S, CueSheet
from tada.sim.circus.skills import Bot
from tada.sim.circus.view import View
from tada.sim.physics import commands as c
from tada.sim.physics import constants as k
from tada.sim.physics.building import Script
from tada.sim.physics.ring import Ring

_HOLD_S = 0.9  # from picking a piece up to letting it go
_SET_DOWN_S = 1.2  # and from then until it has been seen to stand
_DEPTH_ERROR = 0.25  # of the error along the act: the hand carries in the act's plane
_ASTRAY_MM = 9.0  # a piece that is this far from its place on its supports has fallen
_SUNK_MM = 1.5
_ASKEW = math.cos(math.radians(6))
_TRIES = 2  # at one stack, before it thinks again
_RETHINK_S = 3.0
_UNTIMED_S = 2 * MUSIC_S  # with no music to stop it, it stops itself
_WAIT_S = 3.0  # for a tumble to end


@dataclass(eq=False)
class _Work:
    """One stack of the plan, and the pieces that stand in it, by the index of their brick."""

    site: Site
    names: dict[int, str] = field(default_factory=dict)
    falls: int = 0

    @property
    def next(self) -> int | None:
        return next((index for index in range(len(self.site.stack.bricks)) if index not in self.names), None)


class Performer:
    def __init__(
        self,
        box: Box,
        view: View,
        seat: int,
        bot: Bot,
        random: Random,
        ring: Ring,
        sheet: CueSheet,
        limit_s: float | None,
    ) -> None:
        self._box, self._view, self._seat, self._bot, self._random = box, view, seat, bot, random
        self._ring, self._sheet = ring, sheet
        self._homes = ring.layout().pieces
        self.timing = Timing(sheet.cues, bot, random)
        self._end_s = min(limit_s or _UNTIMED_S, self.timing.finale_s or math.inf)
        player = view.players[seat]
        guests = [kind.role for kind in player.kinds(box).values() if kind.role in box.guests]
        cards = [*view.demands, *guests, player.challenge]
        self._recipes = [found for card in cards if card and (found := recipe(box, card))]
        self._handicap = box.challenges[player.challenge].handicap if player.challenge else None
        self._works: list[_Work] = []
        self._handled: Counter[str] = Counter()
        self.falls = 0

    @property
    def now_s(self) -> float:
        return self._ring.ticks / k.TICKS_PER_S

    def perform(self) -> Script:
        """It ends when the bot calls Ta-da!."""
        yield from self._plan(self._bot, self._bot.study_s * self._random.uniform(0.8, 1.3))
        while (work := next((w for w in self._works if w.next is not None), None)) and self._moves_left():
            if (name := self._in_the_way(work)) is not None:
                yield from self._carry(name, self._homes[name].pose, hurried=True)
            elif not (yield from self._place(work)):
                self._give_up(work)
            if fallen := self._inspect():
                yield from self._recover(fallen)
        for _ in self.timing.beats_after(self.now_s):  # it has run out of pieces before the cues have
            if name := next(iter(self._loose()), None) or self._topmost():
                yield from self._carry(name, self._ring.world.pose(name))
        yield from self._wait_until(max(self.timing.finish_s, self.now_s + self._pause_s() / 2))

    def _wait_until(self, time_s: float) -> Script:
        while self.now_s < time_s:
            yield

    def _pause_s(self) -> float:
        """For finding the next piece."""
        return max(0.2, self._bot.piece_s - _HOLD_S - _SET_DOWN_S) * self._random.uniform(0.6, 1.4)

    def _moves_left(self) -> int:
        return max(0, math.ceil((self._end_s - self.now_s - _HOLD_S - _SET_DOWN_S) / self._bot.piece_s - 0.5))

    def _plan(self, bot: Bot, seconds: float) -> Script:
        """Plan with the loose pieces. The thinking is spread over the pause, so that frames keep coming."""
        prospects = Prospects(self._box, self._view, self._seat, bot)
        pauses_s = sum(cue.open_s for cue in self._sheet.cues if cue.answer == "hands_off" and cue.at_s > self.now_s)
        most = int((self._end_s - self.now_s - seconds - pauses_s) / bot.piece_s)
        most -= sum(len(work.site.stack.bricks) - len(work.names) for work in self._works)
        spoken_for = Counter[str]()
        for work in self._works:
            spoken_for += work.site.stack.kinds - Counter(self._ring.kind(name).name for name in work.names.values())
        spare = Counter(self._ring.kind(name).name for name in self._loose()) - spoken_for
        pieces = [self._box.kinds[name] for name in spare.elements()]
        standing = tuple(work.site.stack for work in self._works)
        planner = Planner(prospects, self._recipes, pieces, most, self._random, standing)
        ticks, done = max(1, round(seconds * k.TICKS_PER_S)), 0
        for tick in range(1, ticks + 1):
            while done < bot.ideas * tick // ticks:
                planner.think(done / bot.ideas)
                done += 1
            yield
        stacks = sorted(planner.best, key=lambda stack: -prospects.worth([stack]))
        self._works += map(_Work, find_sites(stacks, [work.site.patch for work in self._works]))

    def _loose(self) -> list[str]:
        """The pieces on the table that stand in no stack, and that it is willing to pick up."""
        used = {name for work in self._works for name in work.names.values()}
        loose = [name for name in self._ring.world.bodies if name not in used]
        return [name for name in loose if not self._handled[name]] if self._keeps_first_try() else loose

    def _keeps_first_try(self) -> bool:
        """A second grab would lose the challenge, so it makes none while the challenge is worth more than the mending."""
        if self._handicap != "no_second_grab" or max(self._handled.values(), default=0) > 1:
            return False
        needed = self._box.challenges[self._view.players[self._seat].challenge or ""].needs.pieces
        fresh = sum(not self._handled[name] for name in self._ring.world.bodies)
        return fresh >= needed or any(len(work.names) + fresh >= needed for work in self._works)

    def _topmost(self) -> str | None:
        return next((work.names[max(work.names)] for work in reversed(self._works) if work.names), None)

    def _extent(self, name: str) -> tuple[Patch, float]:
        points = self._ring.world.pose(name).points(self._ring.kind(name).shape.corners)
        (left, front, _), (right, back, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return Patch(left, front, right, back), top

    def _in_the_way(self, work: _Work) -> str | None:
        """The highest loose piece on a stack's site, unless it is the only one and is wanted next."""
        extents = {name: self._extent(name) for name in self._loose()}
        litter = [name for name, (patch, _) in extents.items() if patch.meets(work.site.patch, 1.0)]
        if len(litter) == 1 and self._ring.kind(litter[0]) is work.site.stack.bricks[work.next or 0].figure.kind:
            return None
        return max(litter, key=lambda name: extents[name][1], default=None)

    def _target(self, work: _Work, index: int) -> Pose:
        """A brick's place, moved as far as its supports are from theirs."""
        bricks, site = work.site.stack.bricks, work.site
        slips = []
        for under in bricks[index].under:
            centre = bricks[under].figure.kind.centre_of_mass_mm
            x, y, _ = self._ring.world.pose(work.names[under]).point(centre)
            slips.append((x - bricks[under].x, y - bricks[under].y))
        x, y = (sum(each) / len(slips) for each in zip(*slips, strict=True)) if slips else (site.x, site.y)
        return bricks[index].pose.shifted(x, y)

    def _place(self, work: _Work) -> Generator[None, None, bool]:
        index = work.next or 0
        kind = work.site.stack.bricks[index].figure.kind
        extents = {name: self._extent(name) for name in self._loose() if self._ring.kind(name) is kind}
        if not extents:
            return False
        # Fallen pieces are used first, which clears the ring.
        name = max(extents, key=lambda n: (extents[n][0].meets(work.site.patch, 1.0), self._handled[n], extents[n][1]))
        error_mm = self._bot.error_mm
        slip = self._random.gauss(0, error_mm), self._random.gauss(0, error_mm * _DEPTH_ERROR)
        yield from self._carry(name, self._target(work, index).shifted(*slip))
        work.names[index] = name
        return True

    def _carry(self, name: str, goal: Pose, *, hurried: bool = False) -> Script:
        ring, pause_s = self._ring, self._pause_s() / (3 if hurried else 1)
        moves = sum(len(work.site.stack.bricks) - len(work.names) for work in self._works)
        beats = self.timing.beats_after(self.now_s)
        start_s = min(self.now_s + pause_s, beats[0].grab_s) if beats else self.now_s + pause_s
        window = self.timing.window(start_s, _HOLD_S, _SET_DOWN_S + 1, moves)
        yield from self._wait_until(window.grab_s)
        if name not in ring.world.bodies:
            return
        x, y, _ = goal.point(ring.kind(name).centre_of_mass_mm)
        for command in (c.Grab(name), c.Orient(goal.turn), c.Aim(x, y, k.HIGHEST_MM)):
            ring.send(command)
        self._sheet.record(self.now_s, "grab", name)
        self._handled[name] += 1
        yield from self._wait_until(window.release_s)
        ring.send(c.Release())
        self._sheet.record(self.now_s, "release", name)
        while not ring.hands_off:
            yield
        yield from self._let_settle()

    def _let_settle(self) -> Script:
        until_s = self.now_s + _WAIT_S
        while not self._ring.at_rest and self.now_s < until_s:
            yield

    def _inspect(self) -> list[_Work]:
        """Strike out the pieces that are not where they were put, and all above them. Returns the stacks that lost any."""
        fallen = []
        for work in self._works:
            before = len(work.names)
            for index in sorted(work.names):
                if not all(under in work.names for under in work.site.stack.bricks[index].under):
                    del work.names[index]
                elif not self._stands(work.names[index], self._target(work, index)):
                    del work.names[index]
            fallen += [work] if len(work.names) < before else []
        return fallen

    def _stands(self, name: str, target: Pose) -> bool:
        if name not in self._ring.world.bodies:
            return False
        pose, centre = self._ring.world.pose(name), self._ring.kind(name).centre_of_mass_mm
        here, there = pose.point(centre), target.point(centre)
        x, y, z, w = target.turn
        upright = rotate(pose.turn, rotate((-x, -y, -z, w), (0.0, 0.0, 1.0)))[2] > _ASKEW
        return upright and abs(here[2] - there[2]) < _SUNK_MM and math.dist(here[:2], there[:2]) < _ASTRAY_MM

    def _recover(self, fallen: list[_Work]) -> Script:
        """Try again if there is time and hope. If not, keep what stands and plan something safer with the rest."""
        self.falls += 1
        missing = sum(len(work.site.stack.bricks) - len(work.names) for work in self._works)
        for work in fallen:
            work.falls += 1
        if missing <= self._moves_left() and all(w.falls < _TRIES for w in fallen) and not self._keeps_first_try():
            return
        for work in [w for w in self._works if w in fallen or not w.names]:
            self._give_up(work)
        if self._moves_left() > 2:
            wary = replace(self._bot, ideas=self._bot.ideas // 3 + 20, caution=self._bot.caution + self.falls)
            yield from self._plan(wary, _RETHINK_S)

    def _give_up(self, work: _Work) -> None:
        """Cut a stack down to what stands of it. Pieces that stand alone are free to be used again."""
        bricks, kept = work.site.stack.bricks, sorted(work.names)
        if not any(bricks[index].under for index in kept):
            self._works.remove(work)
            return
        places = {index: place for place, index in enumerate(kept)}
        cut = [
            bricks[i]._replace(rests=tuple(rest._replace(on=places.get(rest.on, rest.on)) for rest in bricks[i].rests))
            for i in kept
        ]
        work.site = work.site._replace(stack=Stack(tuple(cut), sealed=True))
        work.names = {places[index]: name for index, name in work.names.items()}
