"""One round of performing: the people's live acts, and on the same clock the films of everyone else's."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from itertools import takewhile

from tada.models.base.documents import Document, Number, Schema
from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.circus.bots import Finished, seed_of
from tada.sim.circus.bots.acts import perform_acts
from tada.sim.circus.box.packing import pack
from tada.sim.circus.game.rules import box_of
from tada.sim.circus.game.view import Event, View
from tada.sim.circus.hosted.stream import ShownAct
from tada.sim.circus.live.act import ActCommand, LiveAct, TaDa
from tada.sim.circus.live.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from tada.sim.circus.live.film_player import FilmPlayer
from tada.sim.jobs.background import Background
from tada.sim.jobs.job import Job
from tada.sim.ring.backstage import backstage
from tada.sim.ring.ticking import Ticker
from tada.sim.room.driver import GameDriver
from tada.sim.state.commands import SetDown
from tada.sim.state.snapshot import Impact
from tada.sim.turns import Json

STAND_IN = "skilled"
ADMIRE_S = 1.6  # a finished act is on show for at least this long
_SAVE_EVERY_S = 3.0
_SAVES_APART_S = 0.5  # an act that comes to rest is saved at once, but no more often than this


class _Rehearsed(Schema):
    """A bot's finished act, kept until its film has been shown, so that resuming need not build it again."""

    action: dict[str, Json]
    at_s: Number


class Performances:
    def __init__(self, driver: GameDriver[View, Event], save: Callable[[], object]) -> None:
        self._driver = driver
        self._match = driver.match
        self._save = save
        self._chairs = driver.seating.chairs
        self._box = box_of(driver.match)
        self._view = driver.match.view()
        self._limit_s = self._match.game.round.limit_s
        self.live: dict[int, LiveAct] = {}
        self.films: dict[int, FilmPlayer] = {}
        self.clock_s = 0.0  # of the films
        self._workers: dict[Background, dict[int, FilmPlayer]] = {}  # and the films that each is making
        self._ticker = Ticker()
        self._impacts: dict[int, list[Impact]] = defaultdict(list)
        self._heard: dict[int, int] = {}  # for each live act, the tick up to which its impacts have been told
        self._kept: dict[int, tuple[float, bool]] = {}  # when, and whether it was at rest
        self._since_save_s = self._admired_s = 0.0
        done = len(self._view.performed)
        for seat, action, at_s in self._match.record.moves[driver.n - done : driver.n]:
            self._screen(seat).finish(action, at_s)
            self.films[seat].play(math.inf)

    def _screen(self, seat: int) -> FilmPlayer:
        self.films[seat] = FilmPlayer(self._box, self._view, seat, self._limit_s)
        return self.films[seat]

    @property
    def under_way(self) -> list[LiveAct]:
        return [act for act in self.live.values() if act.state not in ("curtain", "ready")]

    # Who performs how.

    def cast(self) -> None:
        """Give each seat that has still to perform its live act or its film. A device's seats take turns."""
        acting = [s for s in self._view.order if s in self._match.acting]
        devices = set()
        bots = []
        for seat in acting:
            chair = self._chairs[seat]
            act = self.live.get(seat)
            if not self._driver.is_automatic(seat):
                device = "host" if chair.at_host else seat
                if device not in devices and act is None:
                    self._go_live(seat)
                elif act and chair.is_absent:
                    act.send(SetDown())
                devices.add(device)
            elif act and act.log.log:  # a bot has taken over, and stands by what the person has built
                act.begin()
                act.send(TaDa())
            elif seat not in self.films:
                if act:
                    self.live.pop(seat).close()
                bots += [] if self._find_film(seat) else [seat]
        self._rehearse(bots)

    def _go_live(self, seat: int) -> None:
        owned = self._view.players[seat].kinds(self._box)
        kept = self._match.kept(seat)
        start = Checkpoint(backstage(owned), time_s=self._match.used_s(seat))
        try:
            if kept is not None and not (isinstance(kept, dict) and "action" in kept):
                start = read_checkpoint(kept, owned, start.time_s)
        except BadInput as error:
            words = say("The half-built act could not be restored: {reason}", reason=error.cause)
            self._driver.notices.append((seat, words))
        handed_back = self.films.pop(seat, None) is not None
        if not self.under_way and not handed_back:  # the films start again, to be raced
            self.clock_s = max([start.time_s, *(act.time_s for act in self.live.values())])
            for film in self.films.values() if self._view.act < 3 else ():
                film.rewind()
        self.live[seat] = LiveAct(self._box, self._match.view(seat), self._limit_s, start)

    def _find_film(self, seat: int) -> bool:
        film = self._screen(seat)
        script = self._driver.script
        if script is not None:
            coming = takewhile(lambda move: move.action["do"] == "perform", script[self._driver.n :])
            if move := next((move for move in coming if move.seat == seat), None):
                film.finish(move.action, move.time_s)
            else:  # the game was saved before it
                del self.films[seat]
            return True
        try:
            kept = Document(self._match.kept(seat)).parse(_Rehearsed)
            if not 0 <= kept.at_s <= (self._limit_s or math.inf):
                return False
            film.finish(kept.action, kept.at_s)
        except BadInput:
            return False
        return True

    def _rehearse(self, seats: Collection[int]) -> None:
        match = self._match
        rehearsals = {
            seat: (match.view(seat), match.seats[seat].bot or STAND_IN, seed_of(match, seat), self._limit_s)
            for seat in seats
        }
        if rehearsals:
            worker = Background(Job(perform_acts, pack(self._box), rehearsals))
            self._workers[worker] = {seat: self.films[seat] for seat in seats}

    def retry(self) -> None:
        self._stop_workers()
        self.films = {seat: film for seat, film in self.films.items() if film.handed_in}
        self.cast()

    def _collect(self) -> None:
        for worker, films in self._workers.items():
            for item in worker.poll(most=12):
                if isinstance(item, BadInput):
                    self._driver.trouble = item.cause
                    continue
                seat, news = item
                if (film := films[seat]) is not self.films.get(seat):
                    continue  # its person has the seat back
                if isinstance(news, Finished):
                    film.finish(news.action, news.at_s)
                    self._match.keep(seat, {"action": news.action, "at_s": news.at_s})
                else:
                    film.add(*news)

    # What people ask for.

    def ready(self, seats: Collection[int]) -> None:
        for seat, act in self.live.items():
            if seat in seats and act.state == "curtain":
                act.state = "ready"
        self._raise_curtains()

    def _raise_curtains(self) -> None:
        """All rise together. Once they have, a latecomer's rises when that player is ready."""
        waiting = [act for act in self.live.values() if act.state in ("curtain", "ready")]
        willing = [act for act in waiting if act.state == "ready" or self._chairs[act.seat].excused]
        for act in willing if len(willing) == len(waiting) or self.under_way else ():
            act.ring.style = self._chairs[act.seat].seat.hand
            act.begin()

    def send(self, seats: Collection[int], command: ActCommand) -> None:
        for seat, act in self.live.items():
            if seat in seats:
                act.send(command)

    # Time.

    def advance(self, seconds: float, speed: float) -> None:
        self._collect()
        self._raise_curtains()
        running = self.under_way
        for _ in self._ticker.ticks(seconds):
            for act in running:
                act.tick()
        for act in running:
            self.clock_s = max(self.clock_s, act.running_s)
            self._run_clock(act.seat, act.time_s)
        unfinished = [film for film in self.films.values() if not film.is_done]
        if unfinished and not self.live:  # this clock waits for frames that have not come yet
            reach_s = max(self.clock_s, min(film.reach_s for film in unfinished))
            self.clock_s = min(self.clock_s + seconds * speed, reach_s, max(film.known_s for film in unfinished))
        for seat, film in self.films.items():
            if self.live and not running and film.reach_s < self.clock_s:
                continue  # it is being made again after a resume, and is shown once it has caught up with the clock
            self._impacts[seat] = [*self._impacts[seat][-8:], *film.play(self.clock_s)]
            if seat in self._match.acting and self._driver.script is None and not self._match.seats[seat].bot:
                self._run_clock(seat, film.act_state().time_s)
        self._admired_s = 0.0 if unfinished else self._admired_s + seconds * speed
        self._save_if_due(seconds)
        self._hand_in()

    def _run_clock(self, seat: int, time_s: float) -> None:
        self._match.tick(max(0.0, time_s - self._match.used_s(seat)), seat)

    def rest(self, seconds: float) -> None:
        """In a pause, the piece of a player who has dropped is still set down."""
        self._collect()
        for _ in self._ticker.ticks(seconds):
            for seat, act in self.live.items():
                if self._chairs[seat].is_absent and not act.ring.settled:
                    act.tick(clock=False)
        self._save_if_due(seconds)

    def _hand_in(self) -> None:
        """At most one, since an action may end this round."""
        match = self._match
        script = self._driver.script
        for seat, act in self.live.items():
            if act.state == "done" and act.running_s >= act.time_s + ADMIRE_S:
                action = act.hand_in()
                self._screen(seat).finish(action, act.time_s)
                self.films[seat].play(math.inf)
                self.live.pop(seat).close()
                match.act(seat, action)
                return
        for seat in match.acting if script is None else [move.seat for move in script[self._driver.n :][:1]]:
            film = self.films.get(seat)
            if film and film.handed_in and film.is_done and (len(match.acting) > 1 or self._admired_s >= ADMIRE_S):
                action, at_s = film.handed_in
                match.act(seat, action, max(at_s, match.used_s(seat)))
                return

    # Saving.

    def _save_if_due(self, seconds: float) -> None:
        """One act at a time, so that no frame pays for them all."""
        self._since_save_s += seconds
        for act in sorted(self.under_way, key=lambda act: self._kept.get(act.seat, (0.0,))[0]):
            kept_s, was_settled = self._kept.get(act.seat, (0.0, True))
            settled = act.ring.settled and act.state != "letting go"
            self._kept[act.seat] = (kept_s, was_settled and settled)
            due = act.time_s > kept_s + _SAVE_EVERY_S or (settled and not was_settled)
            if due and self._since_save_s >= _SAVES_APART_S:
                self._keep(act)
                self._kept[act.seat] = (act.time_s, settled)
                self._since_save_s = 0.0
                self._save()

    def _keep(self, act: LiveAct) -> None:
        self._run_clock(act.seat, act.time_s)
        self._match.keep(act.seat, write_checkpoint(act.checkpoint(), self._view.players[act.seat].kinds(self._box)))

    def keep(self) -> None:
        for act in self.under_way:
            self._keep(act)

    def acts(self) -> list[ShownAct]:
        public = self._view.act == 3
        found = []
        for seat, act in self.live.items():
            found.append(ShownAct(seat, act.act_state(), act.impacts(self._heard.get(seat, 0)), public))
            self._heard[seat] = act.ring.ticks
        for seat, film in self.films.items():
            found.append(ShownAct(seat, film.act_state(), tuple(self._impacts.pop(seat, ())), public))
        return found

    def _stop_workers(self) -> None:
        while self._workers:
            self._workers.popitem()[0].close()

    def close(self) -> None:
        self._stop_workers()
        for act in self.live.values():
            act.close()
