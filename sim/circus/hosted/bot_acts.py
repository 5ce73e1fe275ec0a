"""The acts that bots build ahead of time, in other processes, and that arrive as films."""

from __future__ import annotations

from collections.abc import Mapping

from tada.models.base.errors import BadInput
from tada.models.base.text import Text
from tada.sim.circus.bots import Finished, seed_of
from tada.sim.circus.bots.acts import ActRequest, perform_acts
from tada.sim.circus.box.packing import pack
from tada.sim.circus.game.rules import CircusMatch, box_of
from tada.sim.circus.hosted.keeping import ActKeeper
from tada.sim.circus.live.film_player import FilmPlayer
from tada.sim.jobs.background import Background
from tada.sim.jobs.job import Job

STAND_IN = "skilled"


class BotActs:
    def __init__(self, match: CircusMatch, keeper: ActKeeper) -> None:
        self._match = match
        self._keeper = keeper
        self._workers: dict[Background, dict[int, FilmPlayer]] = {}  # and the films that each is making

    def start(self, films: Mapping[int, FilmPlayer]) -> None:
        """Fill these seats' films. A stand-in goes on from what its person has built, with the time that is left."""
        match = self._match
        requests = {
            seat: ActRequest(
                match.view(seat),
                match.seats[seat].bot or STAND_IN,
                seed_of(match, seat),
                match.game.round.limit_s,
                self._keeper.stored_checkpoint(seat),
                0.0 if match.seats[seat].bot else match.used_s(seat),
            )
            for seat in films
        }
        if requests:
            self._workers[Background(Job(perform_acts, pack(box_of(match)), requests))] = dict(films)

    def cancel(self, seat: int) -> None:
        """A person has the seat back."""
        for worker, films in list(self._workers.items()):
            films.pop(seat, None)
            if not films:
                del self._workers[worker]
                worker.close()

    def collect(self) -> Text | None:
        """Add what has come to the films. Returns why a process has failed, if one has."""
        trouble = None
        for worker, films in self._workers.items():
            for item in worker.poll(most=12):
                if isinstance(item, BadInput):
                    trouble = item.cause
                    continue
                seat, news = item
                if seat in films and isinstance(news, Finished):
                    films[seat].finish(news.action, news.at_s)
                    self._keeper.keep_film(seat, films[seat])
                elif seat in films:
                    films[seat].add(*news)
        return trouble

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[0].close()
