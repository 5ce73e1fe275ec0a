"""Bots' performances: built ahead of time in another process, and played back in their rings."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tada.models.base.errors import BadInput
from tada.sim.circus.bots import Finished, Frame, rehearse, seed_of
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.packing import pack, unpack
from tada.sim.circus.game.view import View
from tada.sim.jobs.background import Background, Send
from tada.sim.jobs.job import Job
from tada.sim.ring.backstage import backstage
from tada.sim.state.layout import Placed
from tada.sim.turns import Json
from tada.ui.ring.live import play_impacts
from tada.ui.screens.circus.table import Table

_Job = tuple[int, View, str, int, float | None]
_BATCH = 15  # frames of one rival, before the next has its turn


def _perform(send: Send, contents: Json, jobs: Sequence[_Job]) -> None:
    box: Box = unpack(contents)
    running: dict[int, Iterator[Frame | Finished]] = {seat: rehearse(box, *job) for seat, *job in jobs}  # type: ignore[arg-type]
    while running:
        for seat, frames in list(running.items()):
            batch = [item for _number, item in zip(range(_BATCH), frames, strict=False)]
            send((seat, batch))
            if not batch or isinstance(batch[-1], Finished):
                del running[seat]


@dataclass
class Rival:
    pieces: dict[str, Placed]
    frames: deque[Frame] = field(default_factory=deque)
    time_s: float = 0.0  # of the last frame shown
    called_s: float | None = None  # when it called Ta-da!
    deed: tuple[str, float] = ("", -10.0)  # its latest gesture, and when
    result: Finished | None = None

    @property
    def is_done(self) -> bool:
        return self.result is not None and not self.frames


class Rivals:
    """The bots that are acting now. Closing this ends their process."""

    def __init__(self, table: Table, acting: Sequence[int]) -> None:
        self._table, match = table, table.match
        seats = [(seat, bot) for seat in acting if (bot := match.seats[seat].bot)]
        self.rivals = {
            seat: Rival(dict(backstage(table.view.players[seat].kinds(table.box)).pieces)) for seat, _bot in seats
        }
        self.error: BadInput | None = None
        jobs = [(seat, match.view(seat), bot, seed_of(match, seat), match.game.round.limit_s) for seat, bot in seats]
        self._worker = Background(Job(_perform, pack(table.box), jobs)) if jobs else None

    def collect(self, wait_s: float = 0.0) -> None:
        for item in self._worker.poll(wait_s, most=12) if self._worker else ():
            if isinstance(item, BadInput):
                self.error = item
                continue
            rival = self.rivals[item[0]]
            for news in item[1]:
                if isinstance(news, Finished):
                    rival.result = news
                else:
                    rival.frames.append(news)

    def play(self, until_s: float, *, seen: bool) -> None:
        """Move every rival on to this time, or as far as its frames have come. Unseen, its ring stays empty."""
        table = self._table
        for seat, rival in self.rivals.items():
            kinds, moved = table.view.players[seat].kinds(table.box), False
            while rival.frames and rival.frames[0].time_s <= until_s:
                frame, moved = rival.frames.popleft(), True
                rival.time_s = frame.time_s
                rival.pieces.update((name, Placed(kinds[name], pose)) for name, pose in frame.poses.items())
                for deed in frame.deeds:
                    rival.called_s = deed.time_s if deed.did == "ta_da" else rival.called_s
                    rival.deed = rival.deed if deed.did in ("grab", "release") else (deed.did, deed.time_s)
                if seen and until_s - frame.time_s < 0.1:
                    play_impacts(table.stage.sound, frame.impacts, 1.0 if seat == table.top.front else 0.3)
            if seen and (moved or not table.top.views[seat].pieces):
                table.top.views[seat].show(rival.pieces)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
