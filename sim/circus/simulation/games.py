"""Whole games between bots."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

from tada.sim.circus.bots import Finished, choose, perform_act, seed_of
from tada.sim.circus.box.box import Box
from tada.sim.circus.game.rules import Circus, CircusMatch, box_of, make_setup, take
from tada.sim.circus.simulation import dealing
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.job import Job
from tada.sim.turns import Json, Match, Record, Seat, derive_seed


class PlayedGame(NamedTuple):
    match: CircusMatch
    falls: tuple[int, ...]  # by seat, over the whole game
    fell: frozenset[tuple[int, int]] = frozenset()  # each act and seat that had a fall
    forced: bool = False  # a bot was given the tile in focus, since none had chosen it


def play_out(match: CircusMatch, focus: str | None = None) -> PlayedGame:
    """Play a game of bots on to its end, from wherever it stands. Once the `focus` comes up, it is kept in play."""
    box = box_of(match)
    falls = [0] * len(match.seats)
    forced = False
    fell = set()
    while not match.over:
        seat = match.acting[0]
        bot = match.seats[seat].bot or ""
        view = match.view(seat)
        seed = seed_of(match, seat)
        if view.phase != "perform":
            choice = choose(box, dealing.shielded(view, focus), bot, seed)
            if focus and dealing.is_last_chance(box, view, choice, focus):
                choice = take(focus)
                forced = True
            match.act(seat, choice)
            continue
        for item in perform_act(box, view, bot, seed, match.game.round.limit_s):
            if isinstance(item, Finished):
                match.act(seat, item.action, item.at_s)
                falls[seat] += item.falls
                if item.falls:
                    fell.add((view.act, seat))
    return PlayedGame(match, tuple(falls), frozenset(fell), forced)


def game_seed(seed: int, number: int) -> int:
    """The first game has the seed itself, so it is the one that the window plays with that seed."""
    return derive_seed(seed, f"game/{number}") if number else seed


def play_games(
    box: Box,
    bots: Sequence[str],
    games: int,
    seed: int,
    jobs: int | None = 1,
    *,
    timed: bool = True,
    dare: bool = False,
    focus: str | None = None,
) -> Generator[PlayedGame]:
    """Finished games, in order. The seats start in turn, and no game depends on how many are played, or where."""
    seats = [Seat(f"{bot} {number}", bot) for number, bot in enumerate(bots, 1)]
    setups = [make_setup(box, first=first, timed=timed, dare=dare) for first in range(len(seats))]
    tasks = (Job(_play, seats, setups[number % len(seats)], game_seed(seed, number), focus) for number in range(games))
    with closing(run_all(tasks, games, jobs, slow=True)) as results:
        for record, falls, fell, forced in results:
            yield PlayedGame(Match.restore(Circus, record), falls, fell, forced)


def _play(
    seats: Sequence[Seat], setup: Json, seed: int, focus: str | None
) -> tuple[Record, tuple[int, ...], frozenset[tuple[int, int]], bool]:
    match = dealing.focused_match(seats, setup, seed, focus) if focus else Match(Circus, seats, setup, seed)
    played = play_out(match, focus)
    return match.record, played.falls, played.fell, played.forced
