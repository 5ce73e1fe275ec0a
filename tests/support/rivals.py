"""A bot in a position of the test's choosing."""

from collections import Counter
from dataclasses import replace
from random import Random

from tada.sim.circus.bots import BOTS, perform_act
from tada.sim.circus.bots.evaluation import PlanEvaluator
from tada.sim.circus.bots.planner import Planner
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.performance import read_performance
from tada.sim.circus.game.view import CircusView, Player


def player(kinds, **fields):
    counts, pieces = Counter(), []
    for kind in kinds.split():
        counts[kind] += 1
        pieces.append((f"{kind}{counts[kind]}", kind))
    return Player("teal", tuple(pieces), **fields)


def position(kinds, demands="", challenge=None, **fields):
    """Seat 0's view of a solo performance."""
    view = CircusView(
        seat=0,
        act=3 if challenge else 2,
        phase="perform",
        timed=True,
        first=0,
        acting=(0,),
        order=(0,),
        players=(player(kinds, challenge=challenge),),
        demands=tuple(demands.split()),
        component_tiles=(),
        act_tiles=(),
        performed=(),
        performances={},
        results=(),
        winners=(),
    )
    return replace(view, **fields)


def plan(view, bot="master", seed=1, box=STANDARD, most=99, ideas=None):
    pieces = list(view.players[0].kinds(box).values())
    planner, ideas = (
        Planner(PlanEvaluator(box, view, 0, BOTS[bot]), pieces, most, Random(seed)),
        ideas or BOTS[bot].ideas,
    )
    for idea in range(ideas):
        planner.think(idea / ideas)
    return planner.best


class Act:
    """A whole rehearsal, checked and scored by the game's own rules."""

    def __init__(self, view, bot="master", seed=1, limit_s=120.0, box=STANDARD):
        *self.reels, self.finished = perform_act(box, view, bot, seed, limit_s)
        self.frames = [frame for reel in self.reels for frame in reel.frames]
        at_s, owned = self.finished.at_s, view.players[0].kinds(box)
        self.performance = read_performance(self.finished.action, owned, at_s, called=at_s != limit_s)
        self.result = view.result(box, 0, self.performance)
        self.sheet = self.result.sheet
        self.grabs = [deed.piece for deed in self.performance.log if deed.did == "grab"]
