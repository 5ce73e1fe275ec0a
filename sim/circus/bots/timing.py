"""A bot's answers to the cues of its challenge. It reacts as late as a person does, and sometimes fumbles."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tada.sim.circus.box.cues import EARLY_S, Cue, Gesture
from tada.sim.circus.game.skills import Bot

_READY_S = EARLY_S + 0.7  # a piece to be set down on a cue is picked up this long before it


class MoveTimes(NamedTuple):
    """When to pick a piece up, and when at the earliest to let it go."""

    grab_s: float
    release_s: float


class PlannedGesture(NamedTuple):
    time_s: float
    did: Gesture


class CueTiming:
    def __init__(self, cues: Sequence[Cue], bot: Bot, random: Random) -> None:
        self.gestures: list[PlannedGesture] = []  # still to come
        self.finish_s = 0.0  # it calls Ta-da! no sooner
        self.finale_s = math.inf  # it calls Ta-da! then, finished or not
        self._pauses: list[tuple[float, float]] = []
        self._beats: list[MoveTimes] = []
        for cue in cues:
            fumbled = random.random() < bot.lapse
            answer_s = cue.at_s + min(random.uniform(0.3, 0.3 + bot.piece_s / 8), cue.open_s * 0.8)
            if fumbled:
                answer_s = random.choice((cue.at_s - random.uniform(0.1, 0.8), cue.closes_s + random.uniform(0.1, 1)))
            self.finish_s = max(cue.closes_s, answer_s) + 0.5
            if cue.answer == "ta_da":
                self.finish_s = self.finale_s = answer_s
            elif cue.answer == "set_down":
                self._beats.append(MoveTimes(cue.at_s - _READY_S, answer_s))
            elif cue.answer == "hands_off":
                if not fumbled:
                    self._pauses.append((cue.at_s, cue.closes_s + 0.3))
            else:
                self.gestures.append(PlannedGesture(answer_s, cue.answer))
        self.gestures.sort(key=lambda gesture: gesture.time_s)

    def beats_after(self, now_s: float) -> list[MoveTimes]:
        """The set-down cues that can still be met."""
        return [beat for beat in self._beats if beat.grab_s >= now_s]

    def lost_s(self, now_s: float) -> float:
        """About how much building time the cues to come will cost."""
        waits = [ends_s - begins_s for begins_s, ends_s in self._pauses if ends_s > now_s]
        return sum(waits) + sum(beat.release_s - beat.grab_s for beat in self.beats_after(now_s))

    def move_times(self, now_s: float, pause_s: float, hold_s: float, rest_s: float, moves_left: int) -> MoveTimes:
        """For a move that would start after a pause, hold its piece for `hold_s`, and free the hand `rest_s` later."""
        start_s = now_s + pause_s
        for begins_s, ends_s in self._pauses:
            if start_s < ends_s and start_s + hold_s + 0.5 > begins_s:
                start_s = ends_s
        beats = self.beats_after(now_s)
        if beats and (moves_left <= len(beats) or start_s + hold_s + rest_s > beats[0].grab_s):
            return beats[0]
        return MoveTimes(start_s, start_s + hold_s)
