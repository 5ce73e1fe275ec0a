"""A bot in a live act, as fast as the processor allows."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from random import Random
from typing import NamedTuple

from tada.sim.circus.bots.appraisal import Appraisal
from tada.sim.circus.bots.performer import Performer
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.packing import unpack
from tada.sim.circus.game.skills import BOTS, handicapped
from tada.sim.circus.game.view import View
from tada.sim.circus.live.act import Answer, LiveAct, TaDa
from tada.sim.circus.live.film import Frame
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.cue_sheet import Deed
from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.turns import Action, Json, derive_seed

_REEL_TICKS = TICKS_PER_S // 2


class Reel(NamedTuple):
    """What has happened since the reel before."""

    until_s: float
    frames: tuple[Frame, ...]
    deeds: tuple[Deed, ...]
    sheet: ScoreSheet | None  # the running score, if the act will be watched


class Finished(NamedTuple):
    """The act, for `match.act(seat, action, at_s)`."""

    action: Action
    at_s: float
    falls: int  # how many times something came down
    steps: int  # of physics, for each body


def rehearse(
    box: Box, view: View, bot: str, seed: int, limit_s: float | None, *, watched: bool = False
) -> Generator[Reel | Finished]:
    """Perform the act of the seat whose view this is. Every item but the last is a `Reel`.

    The film of an act that will be `watched` also has its height, its peril and its running score.
    """
    with LiveAct(box, view, limit_s) as act:
        appraisal = Appraisal(box, view, act.seat, handicapped(BOTS[bot], act.handicap))
        performer = Performer(appraisal, Random(derive_seed(seed, f"act/{view.act}")), act)
        frames = deeds = 0
        for _ in _ticks(act, performer):
            if act.ticks % _REEL_TICKS == 0 or act.state == "done":
                sheet = act.act_state().sheet if watched else None
                yield Reel(act.running_s, tuple(act.camera.frames[frames:]), tuple(act.log.log[deeds:]), sheet)
                frames = len(act.camera.frames)
                deeds = len(act.log.log)
        yield Finished(act.hand_in(), act.time_s, performer.falls, act.ring.steps)


def _ticks(act: LiveAct, performer: Performer) -> Iterator[None]:
    timing = performer.timing
    act.begin()
    for _ in performer.perform():
        while timing.gestures and timing.gestures[0].time_s <= act.time_s:
            act.send(Answer(timing.gestures.pop(0).did))
        act.tick()
        yield
        if act.state != "building" or act.time_s >= timing.finale_s:
            break
    act.send(TaDa())
    while act.state != "done":
        act.tick()
        yield


Rehearsal = tuple[View, str, int, float | None]  # what `rehearse` takes after the box


def rehearse_together(send: Callable[[object], None], contents: Json, rehearsals: Mapping[int, Rehearsal]) -> None:
    """A background job. The seats take turns, a reel each, and each item is sent with its seat."""
    box = unpack(contents)
    running = {seat: rehearse(box, *rehearsal, watched=True) for seat, rehearsal in rehearsals.items()}
    while running:
        for seat, items in list(running.items()):
            send((seat, item := next(items)))
            if isinstance(item, Finished):
                del running[seat]
