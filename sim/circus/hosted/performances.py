"""One round of performing: the people's live acts, each on its seat's own clock, and the films of everyone else's."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import takewhile

from tada.sim.circus.game.rules import box_of
from tada.sim.circus.game.view import CircusView, Event
from tada.sim.circus.hosted.bot_acts import BotActs
from tada.sim.circus.hosted.keeping import ActKeeper
from tada.sim.circus.hosted.stream import ShownAct
from tada.sim.circus.live.act import LiveAct
from tada.sim.circus.live.act_state import ActState
from tada.sim.circus.live.commands import ActCommand
from tada.sim.circus.live.film_player import FILM_DAMAGED, FilmPlayer
from tada.sim.circus.live.reactions import reactions
from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.ring.ticking import Ticker
from tada.sim.room.driver import GameDriver
from tada.sim.room.states import SeatState
from tada.sim.state.commands import SetDown
from tada.sim.state.snapshot import Impact
from tada.sim.turns import Action

ADMIRE_S = 1.6  # a finished act is on show for at least this long
_BEHIND_THE_CURTAIN = ("curtain", "ready")
_ENDING = ("letting go", "daring", "done")  # the states that need nobody


class Performances:
    def __init__(self, driver: GameDriver[CircusView, Event], save: Callable[[], object]) -> None:
        self._driver = driver
        self._match = driver.match
        self._save = save
        self._seats = driver.seating.seats
        self._box = box_of(driver.match)
        self._view = driver.match.view()
        self._limit_s = self._match.game.round.limit_s
        self._keeper = ActKeeper(self._match, driver.notify)
        self._bots = BotActs(self._match, self._keeper)
        self.live: dict[int, LiveAct] = {}
        self.films: dict[int, FilmPlayer] = {}
        self.clock_s = max(map(self._match.used_s, self._view.order))  # of the films
        self._lag_s: dict[int, float] = {}  # how far behind that clock a stand-in is, whose seat's clock had stopped
        self._on_stage: list[int] = []  # of each device's seats, the one whose turn it is
        self._ticker = Ticker()
        self._impacts: dict[int, list[Impact]] = defaultdict(list)
        self._heard: dict[int, int] = {}  # for each live act, the tick up to which its impacts have been told
        self._told: dict[int, ActState] = {}  # and how it looked then
        self._admired_s = 0.0
        self.is_skipping = False  # the films wait where they are, and cut to their ends once those have come
        performed = len(self._view.performed)
        for seat, action, at_s in self._match.record.moves[driver.n - performed : driver.n]:
            self._finish_film(seat, action, at_s).play(math.inf)

    def _new_film(self, seat: int) -> FilmPlayer:
        return FilmPlayer(self._box, self._view, seat, self._limit_s)

    def _finish_film(self, seat: int, action: Action, at_s: float) -> FilmPlayer:
        film = self.films.setdefault(seat, self._new_film(seat))
        film.finish(action, at_s)
        if film.is_damaged:
            self._driver.notify(seat, FILM_DAMAGED)
        return film

    @property
    def under_way(self) -> list[LiveAct]:
        return [act for act in self.live.values() if act.state not in _BEHIND_THE_CURTAIN]

    def _is_played(self, seat: int) -> bool:
        return seat in self._on_stage and self._seats[seat].state is SeatState.PLAYED

    def needs_its_person(self, seat: int) -> bool:
        act = self.live.get(seat)
        if act is None:
            return True
        return act.state != "ready" and (act.state not in _ENDING or self._is_played(seat))

    # Who performs how.

    def cast(self) -> None:
        """Give each seat that has still to perform its live act or its film. A device's seats take turns."""
        acting = [seat for seat in self._view.order if seat in self._match.acting]
        first_of_device: dict[object, int] = {}
        for seat in acting:
            if not self._driver.is_automatic(seat):
                first_of_device.setdefault(self._seats[seat].person or seat, seat)
        self._on_stage = list(first_of_device.values())
        for seat in self._on_stage:
            if seat not in self.live:
                self._go_live(seat)
        for seat, act in self.live.items():
            if act.state == "ready" and not self._is_played(seat):
                act.state = "curtain"
        self._give_acts_to_bots()

    def _go_live(self, seat: int) -> None:
        """A person who has a seat back from a bot finds the ring as the bot has left it."""
        self._bots.cancel(seat)
        self._lag_s.pop(seat, None)
        self._heard.pop(seat, None)
        self._told.pop(seat, None)
        handed_back = seat in self.films
        film = self.films.pop(seat, None) or self._new_film(seat)
        from_film = film.has_caught_up if handed_back else self._keeper.restore_finished(seat, film)
        start = film.checkpoint() if from_film else self._keeper.checkpoint(seat)
        if not self.under_way and not handed_back:
            self._race_the_films_from(max([start.time_s, *(act.time_s for act in self.live.values())]))
        self.live[seat] = LiveAct(self._box, self._match.view(seat), self._limit_s, start)
        if from_film:
            self._keeper.keep_act(self.live[seat])

    def _race_the_films_from(self, time_s: float) -> None:
        """People who share a mouse perform in turn, and each sees the others' acts go up beside their own."""
        for seat, film in self.films.items():
            if seat in self._lag_s:
                self._lag_s[seat] += time_s - self.clock_s
            elif self._view.act < 3 and (film.handed_in or time_s == 0):
                film.rewind()
                film.play(time_s)
        self.clock_s = time_s

    def _give_acts_to_bots(self) -> None:
        """A bot takes over a person's act once the piece that was in the hand has been set down."""
        to_build = {}
        for seat in filter(self._driver.is_automatic, self._match.acting):
            if act := self.live.get(seat):
                if act in self.under_way and (act.state in _ENDING or not act.ring.settled):
                    continue
                self._keeper.keep_act(act)
                self.live.pop(seat).close()
            if seat in self.films:
                continue
            if self._driver.script is not None:
                self._find_in_script(seat)
                continue
            film = self.films[seat] = self._new_film(seat)
            if not self._keeper.restore_finished(seat, film):
                self._keeper.restore_picture(seat, film)
                to_build[seat] = film
            if not self._match.seats[seat].bot:
                self._lag_s[seat] = self.clock_s - film.time_s
        self._bots.start(to_build)

    def _find_in_script(self, seat: int) -> None:
        """A game that was saved before the act has none."""
        coming = (self._driver.script or ())[self._driver.n :]
        for move in takewhile(lambda move: move.action["do"] == "perform", coming):
            if move.seat == seat:
                self._finish_film(seat, move.action, move.time_s)

    def retry(self) -> None:
        self.keep()
        self._bots.close()
        self.films = {seat: film for seat, film in self.films.items() if film.handed_in}
        self.cast()

    # What people do.

    def ready(self, seats: Collection[int]) -> None:
        for seat, act in self.live.items():
            if seat in seats and self._is_played(seat) and act.state == "curtain":
                act.state = "ready"
        self._raise_curtains()

    def _raise_curtains(self) -> None:
        """Those who are present start together. Anyone who comes later starts when they are ready."""
        waiting = [act for seat, act in self.live.items() if act.state in _BEHIND_THE_CURTAIN and self._is_played(seat)]
        ready = [act for act in waiting if act.state == "ready"]
        if len(ready) == len(waiting) or self.under_way:
            for act in ready:
                act.ring.style = self._seats[act.seat].seat.hand
                act.begin()

    def send(self, seats: Collection[int], command: ActCommand) -> None:
        for seat, act in self.live.items():
            if seat in seats and self._is_played(seat):
                act.send(command)

    def interrupt(self, seat: int, give_back_s: float) -> None:
        act = self.live[seat]
        act.give_back(give_back_s)
        act.send(SetDown())

    # Time.

    def _clock_runs(self, act: LiveAct) -> bool:
        """The music does not run out on a device that has gone quiet, since it may be about to get seconds back."""
        if act.state in _ENDING:
            return True
        seat = self._seats[act.seat]
        is_last_tick = self._limit_s is not None and act.time_s + 1.5 / TICKS_PER_S >= self._limit_s
        return self._is_played(act.seat) and seat.count_s == 0 and (seat.is_in_touch or not is_last_tick)

    def advance(self, seconds: float, speed: float) -> None:
        self._collect()
        self._give_acts_to_bots()
        self._raise_curtains()
        under_way = self.under_way
        for _ in self._ticker.ticks(seconds):
            running = [act for act in under_way if self._clock_runs(act)]
            self.clock_s += bool(running) / TICKS_PER_S
            for act in under_way:
                if act in running or not act.ring.settled:
                    act.tick(clock=act in running)
        for act in under_way:
            self._match.set_clock(act.seat, act.time_s)
        self._play_films(self._skipped_s(seconds) if self.is_skipping else seconds * speed)
        self._save_if_due(seconds)
        self._hand_in()

    def _skipped_s(self, seconds: float) -> float:
        """The result is then admired in real time."""
        films = self.films.values()
        if all(film.is_done for film in films):
            return seconds
        return math.inf if all(film.handed_in for film in films) else 0.0

    def _play_films(self, seconds: float) -> None:
        """With no person left to race, the films' clock runs by itself, and waits for frames that have not come."""
        unfinished = {film: self._lag_s.get(seat, 0.0) for seat, film in self.films.items() if not film.is_done}
        if unfinished and not self.live:
            reach_s = min(film.reach_s + lag_s for film, lag_s in unfinished.items())
            end_s = max(film.known_s + lag_s for film, lag_s in unfinished.items())
            self.clock_s = max(self.clock_s, min(self.clock_s + seconds, reach_s, end_s + 1 / TICKS_PER_S))
        for seat, film in self.films.items():
            heard = film.play(self.clock_s - self._lag_s.get(seat, 0.0))
            self._impacts[seat] = [*self._impacts[seat][-8:], *heard]
        self._admired_s = 0.0 if unfinished else self._admired_s + seconds

    def rest(self, seconds: float) -> None:
        """In a pause, the piece of a player who has dropped is still set down."""
        self._collect()
        for _ in self._ticker.ticks(seconds):
            for act in self.under_way:
                if not self._is_played(act.seat) and not act.ring.settled:
                    act.tick(clock=False)
        self._save_if_due(seconds)

    def _collect(self) -> None:
        self._driver.trouble = self._bots.collect() or self._driver.trouble

    def _hand_in(self) -> None:
        """At most one, since an action may end this round."""
        match = self._match
        for seat, act in self.live.items():
            if act.state == "done" and act.running_s >= act.time_s + ADMIRE_S:
                action = act.hand_in()
                self.films[seat] = self._new_film(seat)
                self.films[seat].take_over(act.camera)
                self._finish_film(seat, action, act.time_s).play(math.inf)
                self.live.pop(seat).close()
                match.act(seat, action)
                return
        script = self._driver.script
        due = match.acting if script is None else [move.seat for move in script[self._driver.n :][:1]]
        for seat in due:
            film = self.films.get(seat)
            if film and film.handed_in and film.is_done and (len(match.acting) > 1 or self._admired_s >= ADMIRE_S):
                action, at_s = film.handed_in
                self._lag_s.pop(seat, None)
                match.set_clock(seat, at_s)
                match.act(seat, action)
                return

    # Saving, and telling.

    def _save_if_due(self, seconds: float) -> None:
        if due := self._keeper.due(self.under_way, seconds):
            self._keep(due)
            self._save()

    def keep(self) -> None:
        self._keep(self.under_way)

    def _keep(self, acts: Collection[LiveAct]) -> None:
        for act in acts:
            self._keeper.keep_act(act)
        for seat, film in self.films.items():
            if seat in self._match.acting and self._driver.script is None:
                self._keeper.keep_film(seat, film)

    def acts(self) -> list[ShownAct]:
        found = []
        for seat, act in self.live.items():
            state = act.act_state()
            answers = reactions(self._told.get(seat, state), state, is_last_act=self._view.is_last_act)
            found.append(ShownAct(seat, state, act.impacts(self._heard.get(seat, 0)), tuple(answers)))
            self._told[seat] = state
            self._heard[seat] = act.ring.ticks
        for seat, film in self.films.items():
            state = film.act_state()
            if self.is_skipping and not film.handed_in:
                state = replace(state, is_thinking=True)
            found.append(ShownAct(seat, state, tuple(self._impacts.pop(seat, ()))))
        return found

    def close(self) -> None:
        self._bots.close()
        for act in self.live.values():
            act.close()
