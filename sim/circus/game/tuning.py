"""The tuned numbers that the window and the page share. The page is sent `TUNING` whole."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class ShowTuning:
    faster: float = 3.0  # the speed that Faster asks of the bots
    skip: float = 1e4  # and that Skip does
    short_of_time_s: float = 20.0  # the timer turns red with this long left
    countdown_s: float = 10.0  # and the seconds are counted aloud
    gesture_s: float = 1.5  # a performer's gesture is captioned for this long
    finale_stay_s: float = 2.5  # the ways out of the finale lie where Skip was, so they wait for a child to stop


TUNING = ShowTuning()
