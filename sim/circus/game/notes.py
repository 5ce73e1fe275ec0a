"""What the room adds to a view of Meeple Circus, so that no screen has to work it out."""

from __future__ import annotations

from dataclasses import dataclass

from tada.models.base.text import Text, say_n
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.packing import fingerprint
from tada.sim.circus.game.beats import ActSummary, ScoringBeat, scoring_beats, summarise
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.scoring.reminder import ReminderTopic


@dataclass(frozen=True)
class CircusNotes:
    reminder: tuple[Text, ...]  # what earns applause in this act
    reminder_topics: tuple[ReminderTopic, ...]  # of the picture beside each of those lines
    speed_tokens: bool
    box: str  # its fingerprint, under which the page finds its files
    cards: tuple[tuple[str, ...], ...]  # by seat: the guest star and the challenge that are shown beside its ring
    summaries: tuple[tuple[ActSummary, ...], ...]  # for each act scored so far, by seat
    show: tuple[ScoringBeat, ...]  # in the phase "score"
    shared_win: Text | None  # the headline if there are several winners, whose names would not fit in one


def circus_notes(box: Box, view: CircusView) -> CircusNotes:
    seats = range(len(view.players))
    acts = range(1, len(view.results) + 1)
    return CircusNotes(
        reminder=tuple(view.reminder.values()),
        reminder_topics=tuple(view.reminder),
        speed_tokens=view.speed_tokens,
        box=fingerprint(box),
        cards=tuple(_own_cards(box, view, seat) for seat in seats),
        summaries=tuple(tuple(summarise(box, view, act, seat) for seat in seats) for act in acts),
        show=scoring_beats(box, view) if view.phase == "score" else (),
        shared_win=_shared_win(view),
    )


def _shared_win(view: CircusView) -> Text | None:
    if len(view.winners) < 2:
        return None
    return say_n("A shared win, with {n} point!", "A shared win, with {n} points!", max(view.scores))


def _own_cards(box: Box, view: CircusView, seat: int) -> tuple[str, ...]:
    """There is room for two."""
    player = view.players[seat]
    cards = list(dict.fromkeys(kind for _name, kind in player.pieces if kind in box.guests))
    if player.challenge:
        cards.append(player.challenge)
    return tuple(cards[-2:])
