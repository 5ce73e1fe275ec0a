"""A game of Meeple Circus, saved as it goes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial

from tada.sim.circus.bots import choose, seed_of
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game import rules as game
from tada.sim.circus.game.view import Replaced
from tada.sim.turns import Action, Autosaver, Json, Match, Seat
from tada.ui.engine import synth
from tada.ui.home.folders import saves_folder
from tada.ui.interface.canvas import Canvas, Handler, Rect
from tada.ui.interface.dialogs import Choice, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.ring.cards import card_name
from tada.ui.ring.controls import ControlsCard
from tada.ui.screens.circus import hud
from tada.ui.screens.circus.draft import Draft, Replacing
from tada.ui.screens.circus.finale import Finale
from tada.ui.screens.circus.onlooking import Onlooking
from tada.ui.screens.circus.performing import Performing
from tada.ui.screens.circus.rivals import Rivals
from tada.ui.screens.circus.show import Show
from tada.ui.screens.circus.table import Part, Table
from tada.ui.screens.table.saving import SaveAlarm
from tada.ui.stage import Screen, Stage

BEST_SCORE_KEYS = {True: "circus", False: "circus relaxed"}  # in the settings, for timed and untimed play


def started(seats: Iterable[Seat], setup: Json, seed: int | None = None) -> Callable[[Stage], Screen]:
    """What `Stage.show` takes to begin a new game."""
    return lambda stage: CircusPlay(stage, Autosaver(Match(game.Circus, seats, setup, seed), saves_folder()))


class CircusPlay(Table):
    def __init__(self, stage: Stage, saver: Autosaver) -> None:
        super().__init__(stage, saver.match)
        self.saver, self._alarm = saver, SaveAlarm(stage, saver)
        self._round: object = None
        self._start_rivals()
        self.set_part(self._next_part)

    def _start_rivals(self) -> None:
        """Bots perform during the first person's turn, so they start as soon as a round of performing does."""
        self.view, self._round = self.match.view(), self.match.game.round
        self.rivals = Rivals(self, self.match.acting if self.view.phase == "perform" else ())
        self.rivals_s = 0.0  # how far their playback has got
        self.top.show({seat: self.placed(seat, done.reading) for seat, done in self.view.performances.items()})

    @property
    def sees_rivals(self) -> bool:
        """People who share a mouse see no other ring until the scoring, except in the last act."""
        return len(self.people) <= 1 or self.view.act == 3

    def act(self, seat: int, action: Action, at_s: float | None = None) -> None:
        events = self.match.act(seat, action, at_s)
        for event in events:
            if isinstance(event, Replaced):
                self.stage.notify(_("The new demand: {name}", name=card_name(self.box, event.new)))
        if self.match.game.round is not self._round:
            self.rivals.close()
            self._start_rivals()
        elif isinstance(self.part, Performing) and self.part.seat != seat:
            return
        elif not self.sees_rivals:
            self.top.show({})
        if self.view.phase == "draft":
            self.stage.sound.play(synth.clack, 0.5)
        self.set_part(self._next_part)

    def _next_part(self) -> Part:
        view, match = self.view, self.match
        if view.phase == "over":
            return Finale(self, (_("Play again"), self._again), self._best_score())
        seat = view.acting[0]
        if view.phase == "score":
            return Show(self, partial(self.act, seat, game.CONTINUE))
        if view.phase == "perform":
            people = [seat for seat in view.order if seat in view.acting and seat in self.people]
            return Performing(self, people[0]) if people else Onlooking(self)
        bot = match.seats[seat].bot
        decision = choose(self.box, match.view(seat), bot, seed_of(match, seat)) if bot else None
        return (Draft if view.phase == "draft" else Replacing)(self, self.act, decision)

    def _best_score(self) -> str:
        """One person alone plays for a best score, which is kept for the standard box."""
        if len(self.match.seats) > 1 or not self.people or sorted(self.box.card_ids()) != sorted(STANDARD.card_ids()):
            return ""
        settings, key = self.stage.settings, BEST_SCORE_KEYS[self.view.timed]
        best, score = settings.values.best_scores.get(key, 0), self.view.scores[0]
        settings.values.best_scores[key] = max(best, score)
        settings.save()
        return _("A new best score!") if score > best else _("Your best score is {score}.", score=best)

    def _again(self) -> None:
        rings = [player.ring for player in self.view.players]
        setup = game.make_setup(self.box, first=self.view.first, timed=self.view.timed, rings=rings)
        self.stage.show(started(self.match.seats, setup))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        rivals = self.rivals
        rivals.collect()
        if isinstance(self.part, Performing):
            self.rivals_s = self.part.now_s
        rivals.play(self.rivals_s if self.sees_rivals else math.inf, seen=self.sees_rivals)
        if rivals.error:
            choices = [
                Choice("menu", _("Back to the menu"), self.stage.go_home),
                Choice("retry", _("Try again"), self._retry, theme.GREEN),
            ]
            self.stage.ask(Question(_("The rivals have stopped"), tr(rivals.error), choices))
            rivals.error = None
        for seat, rival in rivals.rivals.items():
            if rival.is_done and rival.result and rivals is self.rivals and seat in self.match.acting:
                self.act(seat, rival.result.action, rival.result.at_s)

    def _retry(self) -> None:
        self.rivals.close()
        self._start_rivals()

    def draw(self, ui: Canvas) -> None:
        if self.sees_rivals:
            hud.draw_rival_signs(self, self.rivals)
        super().draw(ui)
        self._alarm.draw(ui, Rect(ui.whole.right - 140, 56, 130, 34))

    def help(self) -> None:
        self.stage.ask(ControlsCard()) if isinstance(self.part, Performing) else super().help()

    def before_leaving(self, leave: Handler) -> None:
        if isinstance(self.part, Performing):
            self.part.keep()
        self._alarm.before_leaving(leave)

    def close(self) -> None:
        self.rivals.close()
        super().close()
