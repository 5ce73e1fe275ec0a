"""What a save keeps of the acts that have not been handed in, and when they are saved.

A person's act is kept as a checkpoint. A bot's is kept whole once it is finished, so that it need not be built again.
Until then only its picture is kept: the bot builds the same act again after a resume, out of sight.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tada.models.base.documents import Document, Number, Schema
from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.pieces.kind import Kind
from tada.sim.circus.game.rules import CircusMatch, box_of
from tada.sim.circus.live import film
from tada.sim.circus.live.act import LiveAct
from tada.sim.circus.live.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from tada.sim.circus.live.film_player import FILM_DAMAGED, FilmPlayer
from tada.sim.ring.backstage import backstage
from tada.sim.turns import Json
from tada.sim.turns.data import Deferred

_SAVE_EVERY_S = 3.0
_SAVES_APART_S = 0.5  # an act that comes to rest is saved at once, but no more often than this


class _FinishedAct(Schema):
    action: dict[str, Json]
    at_s: Number


class _ActPicture(Schema):
    picture: str  # a film of one frame


class _LastKept(NamedTuple):
    time_s: float = 0.0
    still_at_rest: bool = True


class ActKeeper:
    def __init__(self, match: CircusMatch, notify: Callable[[int, Text], object]) -> None:
        """`notify` tells a seat what could not be restored."""
        self._match = match
        self._notify = notify
        self._last: dict[int, _LastKept] = {}
        self._since_save_s = 0.0

    def _owned(self, seat: int) -> dict[str, Kind]:
        return self._match.view().players[seat].kinds(box_of(self._match))

    # Keeping.

    def due(self, acts: Iterable[LiveAct], seconds: float) -> list[LiveAct]:
        """Which of the acts that are under way should be saved now. Call in every frame."""
        self._since_save_s += seconds
        found = []
        for act in acts:
            last = self._last.get(act.seat, _LastKept())
            at_rest = _is_at_rest(act)
            self._last[act.seat] = last._replace(still_at_rest=last.still_at_rest and at_rest)
            if act.time_s > last.time_s + _SAVE_EVERY_S or (at_rest and not last.still_at_rest):
                found.append(act)
        return found if self._since_save_s >= _SAVES_APART_S else []

    def keep_act(self, act: LiveAct) -> None:
        checkpoint = act.checkpoint()
        rows = act.camera.rows.copy()
        self._match.set_clock(act.seat, act.time_s)
        self._match.keep(act.seat, Deferred(lambda: write_checkpoint(checkpoint, rows.pack())))
        self._last[act.seat] = _LastKept(act.time_s, _is_at_rest(act))
        self._since_save_s = 0.0

    def keep_film(self, seat: int, player: FilmPlayer) -> None:
        """A stand-in's unfinished act leaves its person's checkpoint in place, to go on from."""
        if player.handed_in:
            action, at_s = player.handed_in
            self._match.keep(seat, {"action": action, "at_s": at_s})
        elif self._match.seats[seat].bot:
            self._match.keep(seat, {"picture": film.pack([film.FilmFrame(0.0, player.poses)], self._owned(seat))})
        else:
            return
        self._match.set_clock(seat, player.clock_s)

    # Restoring.

    def stored_checkpoint(self, seat: int) -> Json:
        """As the save has it. None if the seat has none that can be read."""
        return self._match.kept(seat) if self.checkpoint(seat, quietly=True).log else None

    def checkpoint(self, seat: int, *, quietly: bool = False) -> Checkpoint:
        """Where a seat's act goes on from: with nothing kept, its pieces are backstage."""
        owned = self._owned(seat)
        kept = self._match.kept(seat)
        start = Checkpoint(backstage(owned), time_s=self._match.used_s(seat))
        if kept is None or self._match.seats[seat].bot:
            return start
        problem = None
        try:
            start = read_checkpoint(kept, owned, start.time_s)
            problem = FILM_DAMAGED if start.film_is_damaged else None
        except BadInput as error:
            problem = say("The half-built act could not be restored: {reason}", reason=error.cause)
        if problem and not quietly:
            self._notify(seat, problem)
        return start

    def restore_finished(self, seat: int, player: FilmPlayer) -> bool:
        """Give a film player the act that a bot had finished, at the time it had reached. False if none was kept."""
        try:
            kept = Document(self._match.kept(seat)).parse(_FinishedAct)
            if not 0 <= kept.at_s <= (self._match.game.round.limit_s or math.inf):
                return False
            player.finish(kept.action, kept.at_s)
        except BadInput:  # something else was kept, or else the bot builds the act again
            return False
        player.play(self._match.used_s(seat))
        return True

    def restore_picture(self, seat: int, player: FilmPlayer) -> None:
        """Have a film player show the ring as it was, until the bot's frames have caught up with it."""
        poses = {name: piece.pose for name, piece in self.checkpoint(seat).layout.pieces.items()}
        if self._match.seats[seat].bot and (kept := self._match.kept(seat)) is not None:
            try:
                for frame in film.unpack(Document(kept).parse(_ActPicture).picture, self._owned(seat)):
                    poses = dict(frame.poses)
            except BadInput:
                self._notify(seat, FILM_DAMAGED)
        player.hold_at(self._match.used_s(seat), poses)


def _is_at_rest(act: LiveAct) -> bool:
    return act.ring.settled and act.state != "letting go"
