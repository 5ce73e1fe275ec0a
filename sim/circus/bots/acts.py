"""Running a bot's act ahead of the clock, as fast as the processor allows, and filming it."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from random import Random
from typing import NamedTuple

from tada.sim.circus.bots.evaluation import PlanEvaluator
from tada.sim.circus.bots.performer import BotPerformer
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.packing import unpack
from tada.sim.circus.game.skills import BOTS, handicapped
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.live.act import LiveAct
from tada.sim.circus.live.checkpoint import Checkpoint, read_checkpoint
from tada.sim.circus.live.commands import Answer, DareTilt, TaDa
from tada.sim.circus.live.film import FilmFrame
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.cue_sheet import Deed
from tada.sim.circus.scoring.dare import Dare
from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.ring.backstage import backstage
from tada.sim.turns import Action, Json, derive_seed

_CHUNK_TICKS = TICKS_PER_S // 2
_WEIGHING_TICKS = 2 * TICKS_PER_S  # for which it thinks about a dare


class FilmChunk(NamedTuple):
    """What has happened since the chunk before."""

    until_s: float
    frames: tuple[FilmFrame, ...]
    deeds: tuple[Deed, ...]
    sheet: ScoreSheet | None  # the running score, if the act will be watched
    dare: Dare | None


class Finished(NamedTuple):
    """The act, for `match.act(seat, action, at_s)`."""

    action: Action
    at_s: float
    falls: int  # how many times something came down
    steps: int  # of physics, for each body


def perform_act(
    box: Box,
    view: CircusView,
    bot: str,
    seed: int,
    limit_s: float | None,
    *,
    watched: bool = False,
    start: Checkpoint | None = None,
) -> Generator[FilmChunk | Finished]:
    """Perform the act of the seat whose view this is. Every item but the last is a `FilmChunk`.

    The film of an act that will be `watched` also has its height, its peril and its running score. With a `start`,
    the bot goes on from what somebody else has built.
    """
    with LiveAct(box, view, limit_s, start) as act:
        evaluator = PlanEvaluator(box, view, act.seat, handicapped(BOTS[bot], act.handicap))
        performer = BotPerformer(evaluator, Random(derive_seed(seed, f"act/{view.act}")), act)
        frames = deeds = 0
        for _ in _ticks(act, performer):
            if act.ticks % _CHUNK_TICKS == 0 or act.state == "done":
                sheet = act.act_state().sheet if watched else None
                new_frames = tuple(act.camera.frames[frames:])
                yield FilmChunk(act.running_s, new_frames, tuple(act.log.log[deeds:]), sheet, act.dare)
                frames = len(act.camera.frames)
                deeds = len(act.log.log)
        yield Finished(act.hand_in(), act.time_s, performer.falls, act.ring.steps)


def _ticks(act: LiveAct, performer: BotPerformer) -> Iterator[None]:
    timing = performer.timing
    timing.gestures = [gesture for gesture in timing.gestures if gesture.time_s >= act.time_s]
    act.begin()
    for _ in performer.perform():
        while timing.gestures and timing.gestures[0].time_s <= act.time_s:
            act.send(Answer(timing.gestures.pop(0).did))
        act.tick()
        yield
        if act.state != "building" or act.time_s >= timing.finale_s:
            break
    act.send(TaDa())
    weighed = 0
    while act.state != "done":
        if act.state == "choosing":
            weighed += 1
            if weighed == _WEIGHING_TICKS:
                act.send(DareTilt(performer.choose_dare()))
        act.tick()
        yield


class ActRequest(NamedTuple):
    view: CircusView
    bot: str
    seed: int
    limit_s: float | None
    stored: Json = None  # the checkpoint to go on from, as a save has it
    time_s: float = 0.0  # on the seat's clock


def _perform_request(box: Box, request: ActRequest) -> Generator[FilmChunk | Finished]:
    view, bot, seed, limit_s, stored, time_s = request
    owned = view.players[view.seat or 0].kinds(box)
    start = Checkpoint(backstage(owned), time_s=time_s) if stored is None else read_checkpoint(stored, owned, time_s)
    return perform_act(box, view, bot, seed, limit_s, watched=True, start=start)


def perform_acts(send: Callable[[object], None], contents: Json, requests: Mapping[int, ActRequest]) -> None:
    """A background job. The seats take turns, a chunk each, and each item is sent with its seat."""
    box = unpack(contents)
    running = {seat: _perform_request(box, request) for seat, request in requests.items()}
    while running:
        for seat, items in list(running.items()):
            send((seat, item := next(items)))
            if isinstance(item, Finished):
                del running[seat]
