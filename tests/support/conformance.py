"""The controller's promises, checked on any game by random play.

A game joins with an `Adapter` and a test that calls `check_game`; tests/sim/turns/test_conformance.py has two.
"""

import copy
import dataclasses
import json
import pickle
import random
from collections.abc import Mapping

import pytest

from tada.sim.state.codec import from_json, to_json
from tada.sim.turns import IllegalAction, Match, Seat, load_match, save_match

NONSENSE = [{}, {"do": "no such thing"}, {"do": None}, {"do": [[]]}, [], "play", None, {"do": float("nan")}, {1: 2}]
WRONG_VALUES = [None, True, -1, 10**9, 0.5, "", "?", [], [None], {}, {"?": 1}]


class Adapter:
    """What the test cannot know about a game."""

    rules = None
    max_actions = 500

    def scramble(self, game, seat, rng):
        """Change, in place, everything in `game` that `seat` (None: an onlooker) must not know."""
        raise NotImplementedError

    def secrets(self, game, seat):
        """Values that must be found nowhere in that seat's view, nor in the events that led here."""
        return []

    def action(self, match, seat, rng):
        """A legal action. Override this where the game cannot list them all."""
        return rng.choice(match.legal_actions(seat))

    def illegal_actions(self, match, seat):
        """Well-formed actions that the rules forbid just now."""
        return []


def check_game(adapter, seats, setup, seed, folder, thoroughness=0.25):
    """Play one game at random and return it. The costly checks run at that share of its steps, and at both ends."""
    rng = random.Random(seed)
    table = [Seat(f"Seat 자리 {number}") for number in range(seats)]
    match, twin = (Match(adapter.rules, table, setup, seed) for _ in range(2))
    for step in range(adapter.max_actions):
        _pass_time(match, twin, rng)
        if step == 0 or match.over or rng.random() < thoroughness:
            _check_secrets(adapter, match, rng)
            _check_refusals(adapter, match, rng)
            twin = _check_save(adapter, match, folder / "conformance.json")
        if match.over:
            break
        seat = rng.choice(match.acting)
        action = adapter.action(match, seat, rng)
        views, moves, time_s = _views(match), match.record.moves, match.used_s(seat)
        copies = pickle.loads(pickle.dumps(views))
        events = match.act(seat, action)
        assert views == copies, "play changed a view that had been handed out"
        assert match.record.moves == (*moves, (seat, json.loads(json.dumps(action)), time_s))
        assert twin.act(seat, action) == events
        _check_json(*events)
        assert _snapshot(twin) == _snapshot(match), "a resumed game went another way"
        for watcher in _watchers(match):
            _check_free_of(events, adapter.secrets(match.game, watcher))
    assert match.over, "the game did not end"
    assert (match.standing.won is None) != (match.standing.scores is None)
    assert match.standing.scores is None or len(match.standing.scores) == seats
    assert set(match.standing.winners) <= set(range(seats))
    assert list(match.past_views(0))[-1] == match.view(0)
    return match


def _check_json(*values):
    """Whatever a seat is told must arrive as it was sent."""
    for value in values:
        text = json.dumps(to_json(value), allow_nan=False)
        if type(value) not in (tuple, list, dict):  # those have no annotations to be read back by
            assert from_json(type(value), json.loads(text)) == value, "it did not come back from JSON"


def _watchers(match):
    return [None, *range(len(match.seats))]


def _views(match):
    return [match.view(seat) for seat in _watchers(match)]


def _snapshot(match):
    seats = range(len(match.seats))
    turns = [(match.legal_actions(seat), match.used_s(seat), match.kept(seat)) for seat in seats]
    return match.record, match.acting, match.standing, _views(match), turns


def _pass_time(match, twin, rng):
    """Run one seat's clock, perhaps past the limit, and leave some work unfinished."""
    if match.over or rng.random() < 0.3:
        return
    seat, limit_s = rng.choice(match.acting), match.game.round.limit_s
    others = {other: match.used_s(other) for other in range(len(match.seats)) if other != seat}
    seconds, work = rng.uniform(0, 1.2 * (limit_s or 10)), {"so far": [rng.random()]}
    for each in (match, twin):
        each.tick(seconds, seat)
        each.keep(seat, work)
    assert limit_s is None or match.used_s(seat) <= limit_s
    assert others == {other: match.used_s(other) for other in others}


def _check_secrets(adapter, match, rng):
    for seat in _watchers(match):
        view = match.view(seat)
        _check_json(view, match.standing)
        _check_free_of(view, adapter.secrets(match.game, seat))
        other = pickle.loads(pickle.dumps(match))
        adapter.scramble(other.game, seat, rng)
        assert other.view(seat) == view, f"the view of seat {seat} depends on a secret"
        assert other.legal_actions(seat) == match.legal_actions(seat), "the legal actions depend on a secret"
        assert other.standing == match.standing, "the standing depends on a secret"


def _check_free_of(value, secrets):
    if secrets:
        assert not [part for part in _parts(value) if part in secrets], "a secret was given away"


def _parts(value):
    yield value
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _parts(item)


def _check_refusals(adapter, match, rng):
    before, frozen = copy.deepcopy(_snapshot(match)), pickle.dumps(match)

    def refused(seat, action, at_s=None):
        with pytest.raises(IllegalAction) as refusal:
            match.act(seat, action, at_s)
        assert str(refusal.value.cause)

    seat = rng.choice(match.acting) if match.acting else 0
    legal = adapter.action(match, seat, rng) if match.acting else {"do": "anything"}
    for other in range(-1, len(match.seats) + 1):
        if other not in match.acting:
            assert not match.legal_actions(other)
            refused(other, legal)
    for action in [*NONSENSE, *(adapter.illegal_actions(match, seat) if match.acting else [])]:
        refused(seat, action, match.game.round.limit_s)
    refused(seat, legal, match.used_s(seat) - 1)
    if match.game.round.limit_s is not None:
        refused(seat, legal, match.game.round.limit_s + 1)
    assert _snapshot(match) == before, "a refused action changed the game"

    for action in match.legal_actions(seat):
        pickle.loads(frozen).act(seat, action)
    for key in legal:  # a mangled action is either still legal or refused; it never crashes
        other = pickle.loads(frozen)
        try:
            other.act(seat, {**legal, key: rng.choice(WRONG_VALUES)})
        except IllegalAction:
            assert _snapshot(other) == before, "a refused action changed the game"


def _check_save(adapter, match, path):
    """Save and open again. The shuffles so far must come from the file, whatever its seed says."""
    games = {adapter.rules.name: adapter.rules}
    save_match(match, path)
    resumed = load_match(path, games)
    assert _snapshot(resumed) == _snapshot(match), "a save did not restore the game"
    reseeded = Match.restore(adapter.rules, dataclasses.replace(resumed.record, seed=match.seed + 1))
    assert _views(reseeded) == _views(match), "the game has randomness that the save does not record"
    return resumed
