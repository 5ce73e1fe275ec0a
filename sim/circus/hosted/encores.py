"""After a game of Meeple Circus: its best act and its best collapse, shown again from their films."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tada.models.base.text import Text
from tada.models.geometry.pose import Array
from tada.sim.circus.game.rules import CircusMatch, box_of
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.hosted.messages import Highlight, Showpiece
from tada.sim.circus.hosted.stream import ShownAct
from tada.sim.circus.live.collapse import ActCollapse
from tada.sim.circus.live.film_player import FILM_DAMAGED, FilmPlayer
from tada.sim.state.snapshot import Impact

FANFARE_S = 5.0  # the winner has the stage for this long first
_LEAD_S = 1.2  # a still picture before each...
_HOLD_S = 2.5  # ...and after it
_LONGEST_S = 12.0  # a longer act is sped up
_LULL_S = 0.25  # the most that is shown of a spell in which nothing moved
_SLOW_MOTION = 0.3


class _Clip(NamedTuple):
    highlight: Highlight
    film: FilmPlayer
    shown_s: Array  # times since the clip began...
    filmed_s: Array  # ...and the film's times at them


def _films(match: CircusMatch, view: CircusView) -> Iterator[tuple[int, int, FilmPlayer]]:
    """Each performance, with its act and its seat."""
    moves = [move for move in match.record.moves if move.action["do"] == "perform"]
    for number, (seat, action, _at_s) in enumerate(moves):
        act = number // len(view.players) + 1
        film = FilmPlayer(box_of(match), view, seat, None)
        film.recall(action, view.results[act - 1][seat], act)
        yield act, seat, film


def _sped_up(highlight: Highlight, film: FilmPlayer) -> _Clip:
    filmed_s = np.unique([0.0, *film.moments_s, film.known_s])
    shown_s = np.cumsum(np.minimum(np.diff(filmed_s, prepend=0.0), _LULL_S))
    return _Clip(highlight, film, shown_s / max(1.0, shown_s[-1] / _LONGEST_S), filmed_s)


def _slow_motion(act: int, seat: int, film: FilmPlayer, fall: ActCollapse) -> _Clip:
    length_s = min(_LONGEST_S, (fall.to_s - fall.from_s) / _SLOW_MOTION)
    highlight = Highlight("collapse", seat, act, fall.pieces)
    return _Clip(highlight, film, np.array([0.0, length_s]), np.array([fall.from_s, fall.to_s]))


class Encores:
    """Both play once by themselves, and again whenever they are asked for."""

    def __init__(self, match: CircusMatch, notify: Callable[[int, Text], object]) -> None:
        view = match.view()
        films = list(_films(match, view))
        for seat in {seat for _act, seat, film in films if film.is_damaged}:
            notify(seat, FILM_DAMAGED)
        self._clips: dict[Showpiece, _Clip] = {}
        act, seat, film = max(films, key=lambda item: (view.results[item[0] - 1][item[1]].sheet.total, item[0]))
        if points := view.results[act - 1][seat].sheet.total:
            self._clips["act"] = _sped_up(Highlight("act", seat, act, points), film)
        if falls := [(act, seat, film, fall) for act, seat, film in films for fall in film.collapses()]:
            self._clips["collapse"] = _slow_motion(*max(falls, key=lambda item: item[3].drop_mm))
        self.highlights = tuple(clip.highlight for clip in self._clips.values())
        self.playing: Showpiece | None = None
        self._coming = list(self._clips)
        self._time_s = 0.0
        self._impacts: list[Impact] = []

    def play(self, what: Showpiece | None) -> None:
        self._coming = []
        self._start(what if what in self._clips else None)

    def _start(self, what: Showpiece | None) -> None:
        self.playing = what
        self._time_s = 0.0
        if what:
            self._clips[what].film.rewind()
            self.advance(0.0)

    def advance(self, seconds: float) -> None:
        self._time_s += seconds
        if self.playing:
            clip = self._clips[self.playing]
            heard = clip.film.play(float(np.interp(self._time_s - _LEAD_S, clip.shown_s, clip.filmed_s)))
            self._impacts = [*self._impacts[-8:], *heard]
            if self._time_s > _LEAD_S + clip.shown_s[-1] + _HOLD_S:
                self._start(self._coming.pop(0) if self._coming else None)
        elif self._coming and self._time_s > FANFARE_S:
            self._start(self._coming.pop(0))

    def acts(self) -> list[ShownAct]:
        if self.playing is None:
            return []
        clip = self._clips[self.playing]
        impacts = tuple(self._impacts)
        self._impacts = []
        state = replace(clip.film.act_state(), cue=None, lost=None, handicap=None)
        return [ShownAct(clip.highlight.seat, state, impacts)]
