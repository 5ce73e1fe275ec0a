"""A bot's act: it plans, builds with the player's hand, checks what stands, and after a fall tries again."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from random import Random

from tada.models.geometry.pose import Pose
from tada.sim.circus.bots.daring import choose_dare
from tada.sim.circus.bots.evaluation import PlanEvaluator
from tada.sim.circus.bots.planner import Planner
from tada.sim.circus.bots.progress import StackProgress
from tada.sim.circus.bots.sites import FloorRect, find_sites
from tada.sim.circus.bots.timing import CueTiming
from tada.sim.circus.box.cues import MUSIC_S
from tada.sim.circus.live.act import LiveAct
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics import constants as k
from tada.sim.ring import constants as h
from tada.sim.ring.building import Script
from tada.sim.state import commands as c

_HOLD_S = 0.9  # from picking a piece up to letting it go
_SET_DOWN_S = 1.2  # and from then until it has been seen to stand
_TUMBLE_S = 3.0  # the longest that it waits for things to stop moving
_RETHINK_S = 3.0
_UNTIMED_S = 2 * MUSIC_S  # with no music to stop it, it stops itself
_DEPTH_ERROR = 0.25  # of the error along the act, since the hand carries in the act's plane
_TRIES = 2  # at one stack, before it thinks again
_CARE = 1.3  # times as slow and as sure, on a stack that has fallen
_CLEAR_MM = 1.0


class BotPerformer:
    def __init__(self, evaluator: PlanEvaluator, random: Random, act: LiveAct) -> None:
        self._evaluator = evaluator
        self._bot = evaluator.bot
        self._random = random
        self._act = act
        self._ring = act.ring
        self._homes = act.homes
        self.timing = CueTiming(act.log.cues, self._bot, random)
        self._end_s = min(act.time_s + _UNTIMED_S if act.limit_s is None else act.limit_s, self.timing.finale_s)
        self._under_way: list[StackProgress] = []
        self._grabs: Counter[str] = Counter()
        self.falls = 0
        # A stand-in builds beside what its person has built, and leaves that alone.
        self._left_alone = set(self._ring.world.bodies) - set(act.act_state().backstage) if act.log.log else set()

    @property
    def now_s(self) -> float:
        return self._act.time_s

    def perform(self) -> Script:
        """It ends when the bot calls Ta-da!."""
        yield from self._plan(self._evaluator, self._bot.study_s * self._random.uniform(0.8, 1.3))
        while self._moves_left():
            if progress := next((each for each in self._under_way if each.to_do), None):
                yield from self._build(progress)
            elif name := self._piece_to_tidy():
                yield from self._clear_away(name)
            else:
                break
            if fallen := [each for each in self._under_way if each.inspect()]:
                yield from self._recover(fallen)
        for _ in self.timing.beats_after(self.now_s):  # the cues have outlasted the plan, so it lifts a piece again
            tops = [each.names[max(each.names)] for each in self._under_way if each.names]
            if names := [*self._loose(), *tops]:
                yield from self._carry(names[0], self._ring.world.pose(names[0]))
        yield from self._wait_until(max(self.timing.finish_s, self.now_s + self._pause_s() / 2))

    def choose_dare(self) -> int:
        return choose_dare(self._ring, self._bot, self._random)

    def _wait_until(self, time_s: float) -> Script:
        while self.now_s < time_s:
            yield

    def _pause_s(self) -> float:
        """For finding the next piece."""
        return max(0.2, self._bot.piece_s - _HOLD_S - _SET_DOWN_S) * self._random.uniform(0.6, 1.4)

    def _moves_left(self) -> int:
        return max(0, math.ceil((self._end_s - self.now_s - _HOLD_S - _SET_DOWN_S) / self._bot.piece_s - 0.5))

    @property
    def _to_do(self) -> int:
        return sum(len(progress.to_do) for progress in self._under_way)

    def _plan(self, evaluator: PlanEvaluator, seconds: float) -> Script:
        """Plan with the loose pieces. The thinking is spread over the pause, so that frames keep coming."""
        seconds = min([seconds, *(beat.grab_s - self.now_s - 0.5 for beat in self.timing.beats_after(self.now_s))])
        free_s = self._end_s - self.now_s - seconds - self.timing.lost_s(self.now_s)
        spare = Counter(self._ring.kind(name).name for name in self._loose())
        for progress in self._under_way:
            spare -= progress.wanted
        pieces = [evaluator.kinds[name] for name in spare.elements()]
        most = int(free_s / self._bot.piece_s) - self._to_do
        standing = tuple(progress.site.stack for progress in self._under_way)
        planners = [Planner(each, pieces, most, self._random, standing) for each in evaluator.for_each_dare()]
        ticks = max(1, int(seconds * k.TICKS_PER_S))
        ideas = evaluator.bot.ideas
        for tick in range(ticks):
            for idea in range(ideas * tick // ticks, ideas * (tick + 1) // ticks):
                for planner in planners:
                    planner.think(idea / ideas)
            yield
        best = max(planners, key=lambda planner: planner.best_worth).best
        may_stand = [stack for stack in best if not stack.is_proved_to_fall(self._ring.world.surroundings)]
        stacks = sorted(may_stand, key=lambda stack: -evaluator.worth([stack]))
        taken = [progress.site.floor_rect for progress in self._under_way]
        taken += [self._extent(name)[0] for name in self._left_alone if name in self._ring.world.bodies]
        self._under_way += [StackProgress(self._ring, site) for site in find_sites(stacks, taken)]

    def _loose(self) -> list[str]:
        """The pieces that stand in no stack, and that it may pick up."""
        used = {name for progress in self._under_way for name in progress.names.values()} | self._left_alone
        return [name for name in self._ring.world.bodies if name not in used and name not in self._act.spent]

    def _extent(self, name: str) -> tuple[FloorRect, float]:
        """The floor beneath a piece, and its highest point."""
        points = self._ring.world.pose(name).points(self._ring.kind(name).shape.corners)
        left, front, _ = points.min(axis=0).tolist()
        right, back, top = points.max(axis=0).tolist()
        return FloorRect(left, front, right, back), top

    def _fallen(self, site: FloorRect | None = None) -> list[str]:
        """The loose pieces that it has dropped in the ring, or on one site, with the highest first."""
        extents = {name: self._extent(name) for name in self._loose() if self._grabs[name]}
        near = [name for name in extents if site is None or extents[name][0].meets(site, _CLEAR_MM)]
        backstage = Structure(self._ring.reading()).backstage if near else frozenset()
        return sorted((name for name in near if name not in backstage), key=lambda name: -extents[name][1])

    def _piece_to_tidy(self) -> str | None:
        """A piece to tidy away at the end, which it does unless it is racing."""
        return None if self._evaluator.racing else next(iter(self._fallen()), None)

    def _clear_away(self, name: str) -> Script:
        yield from self._carry(name, self._homes[name].pose, pause_s=self._pause_s() / 3)

    def _build(self, progress: StackProgress) -> Script:
        """Make one move towards a stack: clear its site, or set its next piece down."""
        index = progress.to_do[0]
        kind = progress.pieces[index].profile.kind
        in_the_way = self._fallen(progress.site.floor_rect)
        if in_the_way and (len(in_the_way) > 1 or self._ring.kind(in_the_way[0]) is not kind):
            yield from self._clear_away(in_the_way[0])
            return
        name = next((n for n in (*in_the_way, *self._fallen(), *self._loose()) if self._ring.kind(n) is kind), None)
        if name is None:
            self._give_up(progress)
            return
        care = _CARE if progress.falls else 1.0
        error_mm = self._bot.error_mm / care
        slip = self._random.gauss(0, error_mm), self._random.gauss(0, error_mm * _DEPTH_ERROR)
        yield from self._carry(
            name, progress.target(index).shifted(*slip), progress.pieces[index].z, self._pause_s() * care
        )
        progress.names[index] = name

    def _carry(self, name: str, goal: Pose, pointing_mm: float = h.HIGHEST_MM, pause_s: float | None = None) -> Script:
        """Like a player, it points at the top of the piece that is to carry this one."""
        ring = self._ring
        pause_s = self._pause_s() if pause_s is None else pause_s
        move_times = self.timing.move_times(self.now_s, pause_s, _HOLD_S, _SET_DOWN_S + 1, self._to_do)
        yield from self._wait_until(move_times.grab_s)
        x, y, _ = goal.point(ring.kind(name).centre_of_mass_mm)
        for command in (c.Grab(name), c.Orient(goal.turn), c.Aim(x, y, pointing_mm)):
            self._act.send(command)
        self._grabs[name] += 1
        yield from self._wait_until(move_times.release_s)
        self._act.send(c.Release())
        while not ring.hands_off:
            yield
        until_s = self.now_s + _TUMBLE_S
        while not ring.at_rest and self.now_s < until_s:
            yield

    def _recover(self, fallen: list[StackProgress]) -> Script:
        """Try again if there is time and hope. If not, keep what stands and plan something safer with the rest."""
        self.falls += 1
        for progress in fallen:
            progress.falls += 1
        hopeful = all(progress.falls < _TRIES for progress in fallen) and not self._act.spent
        if hopeful and self._to_do <= self._moves_left():
            return
        tallest = max(piece.storey for progress in fallen for piece in progress.pieces)
        for progress in [each for each in self._under_way if each in fallen or not each.names]:
            self._give_up(progress)
        if self._moves_left() > 2:
            bot = self._bot
            storeys = max(2, min(bot.storeys, tallest) - 1)
            wary = replace(bot, ideas=bot.ideas // 3 + 20, caution=bot.caution + self.falls, storeys=storeys)
            yield from self._plan(self._evaluator.for_bot(wary), _RETHINK_S)

    def _give_up(self, progress: StackProgress) -> None:
        if not progress.cut_short():
            self._under_way.remove(progress)
