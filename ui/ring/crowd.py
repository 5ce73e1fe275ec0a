"""The crowd: peg dolls who sway, hop when they cheer, and get to their feet when an act is about to fall."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Vec
from tada.ui.engine import modelling as m
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme

COATS = ("#e2574c", "#f2b544", "#3f8fd6", "#43ad74", "#9b62c9", "#f08bb1", "#f28c3a", "#52c2c4")
_SKINS = ("#f9dcb8", "#efc49a", "#c98f62", "#96603c")
_HAIR = ("#3b2a24", "#6b4226", "#d8a24a", "#1f1b22", "#b5532a", "#d9d4cf")
_RISING_PERILS = (0.45, 0.65, 0.8)  # the peril at which each third of the crowd gets up


class _Peg(NamedTuple):
    """A doll that looks along -y."""

    body: m.Part
    head: m.Part
    hair: m.Part
    face: m.Part
    arms: m.Part  # thrown up
    gasp: m.Part


def _oval(wide: float, high: float, corners: int) -> list[tuple[float, float]]:
    return [(wide * math.cos(a), high * math.sin(a)) for a in np.linspace(0, math.tau, corners, endpoint=False)]


@cache
def _peg(fine: bool) -> _Peg:
    if fine:
        body = m.lathe([(7.2, 0), (7.2, 8), (6.8, 12), (5.8, 14.8), (4.2, 16.7), (2.5, 17.5)], 20)
        head = m.ball(5.6, 20)
        hair = m.lathe([(6.1 * math.cos(a), 6.2 * math.sin(a)) for a in np.linspace(0, math.pi / 2, 7)], 20)
        smile = [(1.9 * math.cos(a), 0.3 + 1.4 * math.sin(a)) for a in np.linspace(math.pi, math.tau, 9)]
    else:
        body = m.lathe([(7.2, 0), (6.8, 12), (2.5, 17.5)], 6)
        head = m.lathe([(2.6, -5), (5.3, -2.2), (5.6, 1), (4, 4)], 6)
        hair = m.lathe([(6.1, 0), (4.6, 4.2), (0, 6.2)], 6)
        smile = [(-1.9, 0.3), (-1, -0.9), (1, -0.9), (1.9, 0.3)]
    eye = m.patch(_oval(0.75, 0.95, 12 if fine else 4))
    sides = 12 if fine else 3
    marks = [
        *(eye.moved((x, -5.2, 22), (90, 0, 0)) for x in (-2, 2)),
        m.patch(smile).moved((0, -5.2, 19.6), (90, 0, 0)),
    ]
    arm = m.lathe([(1.7, 0), (1.7, 9), (2.3, 11.5), (0, 14)], sides)
    return _Peg(
        body,
        head.moved((0, 0, 21.5)),
        hair.moved((0, 0.3, 21.9), (-28, 0, 0)),
        m.joined(marks),
        m.joined([arm.moved((5.5 * side, -1.5, 13), (10, 20 * side, 0)) for side in (-1, 1)]),
        m.patch(_oval(1.9, 1.9, 12 if fine else 6)).moved((0, -5.7, 19.2), (90, 0, 0)),
    )


def seat_crowd(stand: Node, seats: Iterable[tuple[Vec, float]], random: np.random.Generator, *, fine: bool) -> None:
    """Fill seats, each a place and the angle at which it lies from the middle, with three groups that move apart."""
    peg = _peg(fine)
    groups = [(Model(), Model()) for _ in _RISING_PERILS]
    for at, angle in seats:
        dolls, arms = groups[random.integers(len(groups))]
        coat, skin, hair = (choices[random.integers(len(choices))] for choices in (COATS, _SKINS, _HAIR))
        size = random.uniform(0.88, 1.12)
        turn = (0, 0, angle - 90 + random.uniform(-12, 12))
        models = (dolls, dolls, dolls, dolls, arms, arms)
        colours = (coat, skin, hair, theme.INK, skin, theme.INK)
        for model, part, colour in zip(models, peg, colours, strict=True):
            model.add(part.moved(at, turn, size), colour)
    for dolls, arms in groups:
        group = dolls.attach(stand)
        group.set_name("crowd")
        arms.attach(group)


class Crowd:
    def __init__(self) -> None:
        self.excitement = 0.0  # 1 is an ovation
        self.peril = 0.0  # of the act that it is watching
        self._time = 0.0
        self._risen = [0.0] * len(_RISING_PERILS)

    def update(self, seconds: float) -> None:
        self._time += seconds
        self.excitement = max(0.0, self.excitement - seconds / 3.5)
        self._risen = [
            min(1.0, max(0.0, risen + 3 * seconds * (1 if self.peril >= threshold else -1)))
            for risen, threshold in zip(self._risen, _RISING_PERILS, strict=True)
        ]

    def pose(self, groups: Iterable[Node], stand: int) -> None:
        for number, (group, risen) in enumerate(zip(groups, self._risen, strict=True)):
            phase = stand * 1.7 + number * 2.1
            hop = 9 * self.excitement * abs(math.sin(self._time * (6 + number) + phase))
            tremble = risen * (5 + 0.6 * self.peril * math.sin(self._time * 23 + phase))
            group.set_z(hop + tremble + 0.4 * math.sin(self._time * 1.5 + phase))
            arms_up = risen > 0.5 or self.excitement > 0.25 * (number + 1)
            if arms_up and not group.get_num_children():
                group.unstash_all()
            elif not arms_up and group.get_num_children():
                group.get_child(0).stash()
