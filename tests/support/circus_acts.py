"""Acts written down as readings, for the tests of rules that need no physics."""

from dataclasses import replace

from tada.models.geometry.pose import Pose, from_degrees
from tada.sim.lab.trial import Trial, sloppily
from tada.sim.physics import settle
from tada.sim.scene.cards import card_scene
from tada.sim.scene.verdict import verdict_of
from tada.sim.state.reading import PieceReading

_TURNS = {"upside_down": (0, 180, 0), "on_edge": (0, 90, 0), "on_end": (0, 90, 0), "lying": (90, 0, 0)}


def act(**pieces):
    """Each piece is "kind[/pose] supports...", after its supports. With none, or with "floor", it is on the ground.

    Every piece adds 24 mm to the height.
    """
    reading = {}
    for index, (name, words) in enumerate(pieces.items()):
        (kind, _, pose), supports = words.split()[0].partition("/"), words.split()[1:]
        grounded = not supports or "floor" in supports
        supports = [other for other in supports if other != "floor"]
        z = max((reading[other].top_mm for other in supports), default=0.0)
        reading[name] = PieceReading(
            kind,
            kind,
            Pose((index / 10, 0.0, z), from_degrees(_TURNS.get(pose, (0, 0, 0)))),
            top_mm=z + 24,
            on_ground=grounded,
            footprints=(((200.0 if pose == "backstage" else 0.0, 0.0),),) if grounded else (),
            **{flag: pose == flag for flag in ("lying", "on_end", "upside_down")},
        )
        for other in supports:
            reading[other] = replace(reading[other], carries=(*reading[other].carries, name))
    return reading


def tower(pieces):
    """The (name, kind) pairs, each on the one before."""
    pieces = list(pieces)
    return act(**{name: f"{kind} {pieces[i - 1][0] if i else ''}" for i, (name, kind) in enumerate(pieces)})


def wall(rows, width):
    """Acrobats laid like bricks, each on two."""
    pieces = {}
    for row in range(rows):
        for i in range(width - row % 2):
            below = (i, i + 1) if row % 2 else (i - 1, i)
            supports = [name for j in below if (name := f"a{row - 1}_{j}") in pieces]
            pieces[f"a{row}_{i}"] = " ".join(["blue", *supports])
    return act(**pieces)


def crowded_acts():
    return {
        "plank": act(plank="beam", **{f"a{i}": "blue plank" for i in range(299)}),
        "tower": tower((f"a{i}", "blue") for i in range(300)),
        "wall": wall(24, 13),
    }


def rebuilds_that_score(box, card, runs, error_mm=0.3, seed=1):
    """How many sloppy rebuilds of a card's picture stand, and score that card."""
    trial, good = Trial.of(card_scene(box, card), error_mm), 0
    for number in range(runs):
        built = sloppily(trial.plan, error_mm, seed, number)
        if not built.missed:
            verdict = verdict_of(trial.scene, settle.settle(built.layout))
            good += verdict.stable and verdict.score.times_scored(card) > 0
    return good
