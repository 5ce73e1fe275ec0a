"""A sweep: the same trial at several values of a size, a density, a friction or the hand's error."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from tada.models.base.documents import fold
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.models.geometry.pose import vec
from tada.models.geometry.shape import MAX_SIZE_MM, MIN_SIZE_MM
from tada.models.pieces.kind import Kind
from tada.models.pieces.names import is_called
from tada.models.pieces.props import stretched
from tada.sim.lab.trial import MAX_ERROR_MM, Trial
from tada.sim.scene.scene import Scene

MAX_VALUES = 100
_VALUES = 5  # in a range that gives no count
_SIDES = ("width_mm", "thickness_mm", "height_mm")
_LIMITS = {
    "error_mm": (0.0, MAX_ERROR_MM),
    "scale": (0.01, 100.0),
    **dict.fromkeys(_SIDES, (MIN_SIZE_MM, MAX_SIZE_MM)),
    "density_g_cm3": (0.01, 25.0),
    "friction": (0.0, 10.0),
}
_SPELLINGS = {key.partition("_")[0]: key for key in _LIMITS} | {key: key for key in _LIMITS} | {"size": "scale"}


@dataclass(frozen=True)
class Sweep:
    quantity: str  # a key of `_LIMITS`
    values: tuple[float, ...]
    target: str | None = None  # the kind or piece that is changed, if not all are
    pieces: tuple[str, ...] = ()

    def trials(self, base: Trial) -> list[Trial]:
        if self.quantity == "error_mm":
            return [base.varied(value, {}) for value in self.values]
        kinds = {name: base.plan.layout.pieces[name].kind for name in self.pieces}
        trials = []
        for value in self.values:
            changed = {kind: self._changed(kind, value) for kind in set(kinds.values())}
            start = _spread(base, value) if self.quantity == "scale" and self.target is None else base
            trials.append(start.varied(base.error_mm, {name: changed[kind] for name, kind in kinds.items()}))
        return trials

    def _changed(self, kind: Kind, value: float) -> Kind:
        if self.quantity == "density_g_cm3":
            return replace(kind, density_g_cm3=value)
        if self.quantity == "friction":
            return replace(kind, friction=value)
        if self.quantity == "scale":
            return stretched(kind, (value, value, value))
        axis = _SIDES.index(self.quantity)
        return stretched(kind, vec([value / kind.shape.size[axis] if i == axis else 1.0 for i in range(3)]))


def _spread(trial: Trial, factor: float) -> Trial:
    """When every piece grows, so do the distances between them."""
    layout = trial.plan.layout
    pieces = {  # only scenery keeps its height, since the rest is set down again
        name: replace(p, pose=p.pose.shifted(*((factor - 1) * value for value in p.pose.at[: 3 if p.fixed else 2])))
        for name, p in layout.pieces.items()
    }
    return replace(trial, plan=replace(trial.plan, layout=replace(layout, pieces=pieces)))


def parse_sweep(text: str, scene: Scene) -> Sweep:
    """`[KIND.]WHAT=A,B,C` or `[KIND.]WHAT=FROM:TO[:COUNT]`. A piece's id may stand in place of a kind."""
    name, equals, numbers = text.rpartition("=")
    if not equals:
        raise BadInput(say("expected a sweep such as {examples}", examples=("error=0.5:3:6", "beam.width=40,60,80")))
    target, _, what = name.strip().rpartition(".")
    what = fold(what).replace("-", "_")
    if what not in _SPELLINGS:
        raise BadInput(unknown(say("quantity"), what, _SPELLINGS))
    quantity = _SPELLINGS[what]
    values = _values(numbers)
    (least, most) = _LIMITS[quantity]
    for value in values:
        if not least <= value <= most:
            raise BadInput(say("{value:g} is not from {least:g} to {most:g}", value=value, least=least, most=most))
    if target and quantity == "error_mm":
        raise BadInput(say("the hand's error is the same for every piece, so it takes no kind"))
    pieces = [piece.id for piece in scene.pieces if not target or piece.kind.name == fold(target)]
    pieces = pieces or [piece.id for piece in scene.pieces if piece.id == target]
    pieces = pieces or [piece.id for piece in scene.pieces if is_called(target, piece.kind.name, piece.kind.label)]
    if not pieces:
        names = {name for piece in scene.pieces for name in (piece.id, piece.kind.name)}
        raise BadInput(unknown(say("piece"), target, names))
    return Sweep(quantity, values, target or None, tuple(pieces))


def _values(text: str) -> tuple[float, ...]:
    is_range = ":" in text
    try:
        numbers = [float(word) for word in re.split(":" if is_range else ",", text)]
    except ValueError:
        numbers = [math.nan]
    if not all(map(math.isfinite, numbers)) or (is_range and len(numbers) > 3):
        raise BadInput(say("expected values such as 1,2,3 or a range such as 1:3:5, not {value}", value=quoted(text)))
    count = (numbers[2] if len(numbers) == 3 else _VALUES) if is_range else len(numbers)
    if count != int(count) or not 2 <= count <= MAX_VALUES:
        raise BadInput(say("a sweep needs from 2 to {limit} values", limit=MAX_VALUES))
    values = np.linspace(numbers[0], numbers[1], int(count)).tolist() if is_range else numbers
    return tuple(sorted({float(f"{value:.10g}") for value in values}))
