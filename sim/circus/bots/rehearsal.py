"""Running a bot's act against the music, in a ring of its own."""

from __future__ import annotations

import math
from collections.abc import Generator
from random import Random

from tada.models.base.text import say
from tada.models.geometry.pose import Pose
from tada.sim.circus.bots.appraisal import Appraisal
from tada.sim.circus.bots.frames import FRAMES_PER_S, Finished, Frame
from tada.sim.circus.bots.performer import Performer
from tada.sim.circus.box.box import Box
from tada.sim.circus.game.performance import perform
from tada.sim.circus.game.skills import BOTS, handicapped
from tada.sim.circus.game.view import View
from tada.sim.circus.scoring.cue_sheet import CueSheet
from tada.sim.physics import constants as k
from tada.sim.ring.backstage import backstage
from tada.sim.ring.ring import Ring
from tada.sim.turns import IllegalAction, derive_seed

_TICKS_PER_FRAME = k.TICKS_PER_S // FRAMES_PER_S
_UNSEEN = 1e-4  # a change of pose smaller than this, in millimetres or in a turn's parts, is not sent


def rehearse(box: Box, view: View, bot: str, seed: int, limit_s: float | None) -> Generator[Frame | Finished]:
    """Perform the act of the seat whose view this is. Every item but the last is a `Frame`."""
    if view.seat is None or view.phase != "perform":
        raise IllegalAction(say("this seat has nothing to perform now"))
    player = view.players[view.seat]
    skill = handicapped(BOTS[bot], box.challenges[player.challenge].handicap if player.challenge else None)
    random, sheet = Random(derive_seed(seed, f"act/{view.act}")), view.cue_sheet(box, view.seat)
    with Ring(backstage(player.kinds(box))) as ring:
        camera = _Camera(ring, sheet)
        yield camera.frame()
        performer = Performer(Appraisal(box, view, view.seat, skill), random, ring, sheet, limit_s)
        timing = performer.timing
        music_s = math.inf if limit_s is None else limit_s
        stop_s = min(music_s, timing.finale_s)
        for _ in performer.perform():
            while timing.gestures and timing.gestures[0].time_s <= performer.now_s:
                sheet.record(performer.now_s, timing.gestures.pop(0).did)
            yield from camera.tick()
            if performer.now_s >= stop_s:
                break
        at_s = min(performer.now_s, music_s)
        if at_s < music_s:
            sheet.record(at_s, "ta_da")
        if held := ring.held:
            performer.send_backstage(held)
        while not ring.settled:
            yield from camera.tick()
        ring.tick()  # so that the last frame has a time of its own
        yield camera.frame()
        yield Finished(perform(ring.reading(), sheet.log), at_s, performer.falls, ring.steps)


class _Camera:
    def __init__(self, ring: Ring, sheet: CueSheet) -> None:
        self._ring, self._sheet = ring, sheet
        self._shown: dict[str, Pose] = {}
        self._deeds, self._steps = 0, -1

    def tick(self) -> Generator[Frame]:
        self._ring.tick()
        if self._ring.ticks % _TICKS_PER_FRAME == 0:
            yield self.frame()

    def frame(self) -> Frame:
        ring = self._ring
        deeds, self._deeds = tuple(self._sheet.log[self._deeds :]), len(self._sheet.log)
        time_s = ring.ticks / k.TICKS_PER_S
        if ring.steps == self._steps:
            return Frame(time_s, {}, ring.held, (), deeds)
        self._steps = ring.steps
        snapshot = ring.snapshot()
        moved = {name: pose for name, pose in snapshot.poses.items() if _differs(pose, self._shown.get(name))}
        self._shown |= moved
        return Frame(time_s, moved, ring.held, snapshot.impacts, deeds)


def _differs(pose: Pose, before: Pose | None) -> bool:
    return (
        before is None or math.dist(pose.at, before.at) > 100 * _UNSEEN or math.dist(pose.turn, before.turn) > _UNSEEN
    )
