"""A game of Meeple Circus on screen, played or watched: it shows the part for whatever the room is doing."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial

from tada.sim.circus.game.view import CircusView, Drafted, Replaced
from tada.sim.room.client import Client, GameState
from tada.sim.room.requests import Again
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures.cards import card_name
from tada.ui.pictures.rect import Rect
from tada.ui.screens.circus.draft import Draft, Replacing
from tada.ui.screens.circus.finale import Finale, ReplayEnd
from tada.ui.screens.circus.performing import Performing
from tada.ui.screens.circus.photographs import keep_in_album
from tada.ui.screens.circus.screen import CircusScreen, PhaseView
from tada.ui.screens.circus.show import ScoringShow
from tada.ui.screens.circus.watching import Watching


class CircusPlay(CircusScreen):
    def __init__(self, app: App, client: Client[CircusView]) -> None:
        super().__init__(app, client)
        self._showing: Hashable = None
        self._saw_it_played = not client.turn.over
        self._choose_part()

    def happened(self, turn: GameState[CircusView]) -> None:
        for event in turn.events:
            if isinstance(event, Replaced):
                self.app.notify(_("The new demand: {name}", name=card_name(self.box, event.new)))
            elif isinstance(event, Drafted):
                self.app.sound.play(synth.clack, 0.5)

    def _choose_part(self) -> None:
        view = self.client.turn.view
        if self.part.is_unfinished and view.phase != "perform" and not self.playback:
            return
        self.catch_up()
        key, make = self._wanted_part()
        if key != self._showing:
            self._showing = key
            self.set_part(make)

    def _wanted_part(self) -> tuple[Hashable, Callable[[], PhaseView]]:
        view = self.view
        client = self.client
        if view.phase == "over":
            return "over", self._finale
        if view.phase == "score":
            return ("score", view.act), partial(ScoringShow, self)
        if self.playback and not self.playback.has_more:
            return "unfinished", partial(ReplayEnd, self)
        if view.phase != "perform":
            return client.turn.n, partial(Draft if view.phase == "draft" else Replacing, self)
        mine = (s for s in view.order if s in view.acting and s in client.turn.views and not self.is_automatic(s))
        if (seat := next(mine, None)) is not None and seat in self.feed.acts:
            return ("perform", view.act, seat), partial(Performing, self, seat)
        return ("look on", view.act, view.acting[0] if view.is_last_act else None), partial(Watching, self)

    def _finale(self) -> PhaseView:
        if self.playback:
            return Finale(self, self.playback.restart)
        if self._saw_it_played:
            keep_in_album(self)
        again = partial(self.client.send, Again())
        return Finale(self, again if self.client.status.is_host else None, self._best_score())

    def _best_score(self) -> str:
        if self.record is None:
            return ""
        score = self.view.scores[0]
        return _("A new best score!") if score > self.record else _("Your best score is {score}.", score=self.record)

    @property
    def is_distracted(self) -> bool:
        return super().is_distracted or self.part.is_distracted

    def update(self, seconds: float) -> None:
        self.part.steer()
        if self.follow(seconds):
            self._choose_part()
            self.show_acts(seconds)
            speed = self.playback.speed if self.playback else 1
            self.part.update(0.0 if self.client.status.halt else seconds * speed)
            self.top.update(seconds)

    def handle(self, event: Event) -> bool:
        if self.playback and event == Event("key", "space"):
            self.playback.toggle()
            return True
        return self.part.handle(event)

    def draw(self, ui: Canvas) -> None:
        super().draw(ui)
        self.alarm.draw(ui, Rect(102, 12, 124, 36))
        if self.playback and not isinstance(self.part, Finale):
            self.playback.draw(ui, Rect(58, 10, 172, 40))
        self.draw_halt(ui)
