"""Copies of a box's pieces in a scene. Release 2 saved one of each with a stack, and they go stale."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from tada.models.base.errors import quoted
from tada.models.base.text import say
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.state.arrangement import Arrangement

_SAME_MM = 0.02
_SAME_SHARE = 0.001


def is_copy_of(kind: Kind, original: Kind) -> bool:
    """Whether the two would be judged and scored alike. A copy's numbers have been rounded."""
    if kind is original:
        return True
    return (
        kind.role == original.role
        and np.allclose(_places_mm(kind), _places_mm(original), rtol=0, atol=_SAME_MM)
        and np.allclose(_amounts(kind), _amounts(original), rtol=_SAME_SHARE)
    )


def _places_mm(kind: Kind) -> list[float]:
    return [*kind.shape.mesh.bounds.ravel(), *kind.centre_of_mass_mm]


def _amounts(kind: Kind) -> list[float]:
    return [kind.mass_g, kind.friction, kind.shape.mesh.area, *np.diag(kind.inertia_g_mm2)]


def with_stale_copies_noted(arrangement: Arrangement, box: Box) -> Arrangement:
    """A scene's own prop is judged as it was stored. If the box has another piece of that name, it gains a warning."""
    props = dict(arrangement.props)
    for name, kind in arrangement.props.items():
        varied_on_purpose = kind.definition.get("like") == name
        if name in box.own_kinds and not varied_on_purpose and not is_copy_of(kind, box.kinds[name]):
            warning = say(
                "{scene} has its own copy of {name}, which differs from the box's piece; "
                "delete that [props] table to follow the box",
                scene=arrangement.source.file or say("the scene"),
                name=quoted(name),
            )
            props[name] = replace(kind, warnings=(*kind.warnings, warning))
    pieces = tuple(replace(piece, kind=props.get(piece.kind.name, piece.kind)) for piece in arrangement.pieces)
    return replace(arrangement, props=props, pieces=pieces)
