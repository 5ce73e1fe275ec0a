"""The log of what a performer did, and which cues that has met.

Everything follows from the log and the game time, so a save, a pause or a slow machine changes nothing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tada.models.base.json_objects import json_object
from tada.models.base.text import Text, say, say_n
from tada.sim.circus.box.cues import EARLY_S, GESTURES, STRAYS_FORGIVEN, WARNING_S, Cue, Gesture

Doing = Literal[Gesture, "grab", "release", "put_back", "ta_da"]
CueState = Literal["waiting", "coming", "open", "met", "missed"]


@json_object
class Deed(NamedTuple):
    """One line of a performance's log. A grab and a release name their piece.

    With the single pick-up, "put_back" follows the release of a piece that never entered the act.
    """

    time_s: float
    did: Doing
    piece: str | None = None


@dataclass(frozen=True)
class CueStatus:
    cue: Cue
    state: CueState
    why: Text | None = None  # it was missed


class CueSheet:
    """The log of one performance, held against its cues. With no cues it is just the log."""

    def __init__(self, cues: Sequence[Cue] = (), log: Iterable[Deed] = ()) -> None:
        self.cues = tuple(cues)
        self.log = [Deed(*deed) for deed in log]  # a kept log comes back from a save as lists

    def record(self, time_s: float, did: Doing, piece: str | None = None) -> None:
        self.log.append(Deed(time_s, did, piece))

    @property
    def gestures(self) -> tuple[Gesture, ...]:
        """The buttons that this sheet calls for."""
        return tuple(gesture for gesture in GESTURES if any(cue.answer == gesture for cue in self.cues))

    def statuses(self, now_s: float) -> tuple[CueStatus, ...]:
        return tuple(self._status(cue, now_s) for cue in self.cues)

    def current(self, now_s: float) -> CueStatus | None:
        """The cue to show: from its warning until it closes, whether or not it has been decided."""
        showing = (cue for cue in self.cues if cue.at_s - WARNING_S <= now_s <= cue.closes_s)
        return next((self._status(cue, now_s) for cue in showing), None)

    def strays(self, now_s: float) -> int:
        """How many presses have answered no cue."""
        return sum(
            not any(cue.answer == deed.did and cue.at_s <= deed.time_s <= cue.closes_s for cue in self.cues)
            for deed in self.log
            if deed.did in GESTURES and deed.time_s <= now_s
        )

    def latest_gesture(self, now_s: float) -> Deed | None:
        """The latest deed that the crowd can see: a gesture, or the call of Ta-da!."""
        shown = (deed for deed in reversed(self.log) if deed.did in (*GESTURES, "ta_da"))
        return next((deed for deed in shown if deed.time_s <= now_s), None)

    def pick_ups(self) -> Counter[str]:
        """How often each piece was picked up, leaving out the times that it was put back unused."""
        grabs = Counter(deed.piece for deed in self.log if deed.did == "grab" and deed.piece)
        return grabs - Counter(deed.piece for deed in self.log if deed.did == "put_back" and deed.piece)

    def held(self, now_s: float) -> str | None:
        """The piece that is in the hand."""
        grab = _grab_in_force(self.log, now_s)
        return grab.piece if grab else None

    def lost(self, now_s: float) -> Text | None:
        """Why the cues can no longer all be met; None while they can."""
        if self.cues and self.strays(now_s) > STRAYS_FORGIVEN:
            return say("too many gestures came with no cue")
        return next((status.why for status in self.statuses(now_s) if status.state == "missed"), None)

    def too_early(self, now_s: float) -> Text | None:
        """Why calling Ta-da! just now would lose the challenge; None if it would not, or if that cue is on show."""
        to_come = [status for status in self.statuses(now_s) if status.state != "met"]
        is_called_for = len(to_come) == 1 and to_come[0].cue.answer == "ta_da" and to_come[0].state != "waiting"
        if not to_come or is_called_for or self.lost(now_s):
            return None
        return say_n(
            "{n} cue is still to come. Ta-da! now loses the challenge.",
            "{n} cues are still to come. Ta-da! now loses the challenge.",
            len(to_come),
        )

    def shortfall(self, now_s: float) -> Text | None:
        """Why the cues are not all met at this time; None if they are."""
        unmet = any(status.state != "met" for status in self.statuses(now_s))
        return self.lost(now_s) or (say("the last cue has not come yet") if unmet else None)

    def _status(self, cue: Cue, now_s: float) -> CueStatus:
        log = [deed for deed in self.log if deed.time_s <= now_s]
        end = next((index for index, deed in enumerate(log) if deed.did == "ta_da"), len(log))
        if cue.answer == "ta_da" and any(deed.did == "grab" for deed in log[end:]):
            return CueStatus(cue, "missed", say("building went on after Ta-da!"))
        ended_s = log[end].time_s if end < len(log) else None
        log = log[: end + 1]
        if cue.answer == "hands_off":
            outcome = _hands_off(cue, log, now_s if ended_s is None else ended_s)
        else:
            outcome = _answered(cue, log)
        if outcome:
            return outcome
        if ended_s is not None and ended_s <= cue.closes_s:
            return CueStatus(cue, "missed", say("the act ended before its cue"))
        if now_s > cue.closes_s:
            return CueStatus(cue, "missed", say("a cue went unanswered"))
        if now_s >= cue.at_s:
            return CueStatus(cue, "open")
        return CueStatus(cue, "coming" if now_s >= cue.at_s - WARNING_S else "waiting")


def _grab_in_force(log: Sequence[Deed], time_s: float) -> Deed | None:
    """The latest grab, unless its piece has been released by this time."""
    moves = (deed for deed in reversed(log) if deed.did in ("grab", "release") and deed.time_s <= time_s)
    latest = next(moves, None)
    return latest if latest and latest.did == "grab" else None


def _hands_off(cue: Cue, log: Sequence[Deed], until_s: float) -> CueStatus | None:
    grabbed = any(deed.did == "grab" and cue.at_s <= deed.time_s < cue.closes_s for deed in log)
    if until_s >= cue.at_s and (grabbed or _grab_in_force(log, cue.at_s)):
        return CueStatus(cue, "missed", say("a piece was in hand when hands had to be off"))
    return CueStatus(cue, "met") if until_s >= cue.closes_s else None


def _answered(cue: Cue, log: Sequence[Deed]) -> CueStatus | None:
    """Only the first try counts, so pressing early or pressing everything does not pay."""
    wanted = "release" if cue.answer == "set_down" else cue.answer
    tries = GESTURES if wanted in GESTURES else (wanted,)
    first = next((d for d in log if d.did in tries and cue.at_s - EARLY_S <= d.time_s <= cue.closes_s), None)
    if first is None:
        return None
    if first.time_s < cue.at_s:
        return CueStatus(cue, "missed", say("an answer came before its cue"))
    if first.did != wanted:
        return CueStatus(cue, "missed", say("a cue got the wrong answer"))
    if wanted == "release" and not _grab_in_force(log, cue.at_s - EARLY_S):
        return CueStatus(cue, "missed", say("no piece was held ready for the cue"))
    return CueStatus(cue, "met")
