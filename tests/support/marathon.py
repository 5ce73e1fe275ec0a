"""Whole games between bots, one after another, for watching memory."""

import gc
from unittest import mock

from tada.sim.circus.bots import perform_act
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.simulation import games as circus
from tada.sim.leo import simulate as leo
from tada.sim.leo.view import Setup
from tada.sim.turns import saves


def play(number, music_s, seed=0):
    """Circus with its physics for an even number, and Leo for an odd one. The bots stop after `music_s`."""
    if number % 2:
        (match,) = leo.play_games(["forgetful", "expert", "random"], Setup(), 1, seed + number)
    else:
        with mock.patch.object(circus, "perform_act", lambda *act: perform_act(*act[:-1], min(music_s, act[-1]))):
            (played,) = circus.play_games(STANDARD, ["novice", "novice"], 1, seed + number)
        match = played.match
    assert match.over
    saves.encode(match.record)


def alive(*classes):
    gc.collect()
    return sum(type(thing) in classes for thing in gc.get_objects())
