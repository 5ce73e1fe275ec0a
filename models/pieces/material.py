"""What a piece is made of, from what was measured on a real one or set in a slicer."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.pieces.kind import Kind

LEAST_DENSITY_G_CM3 = 0.01
MOST_DENSITY_G_CM3 = 25.0
MOST_FRICTION = 10.0
WALL_MM = 0.8  # two lines of a usual nozzle
RIVALS = (("density_g_cm3", "mass_g"), ("friction", "slip_deg"), ("units", "height_mm"))  # keys that say one thing


def overridden(table: Mapping[str, Any], by: Mapping[str, Any]) -> dict[str, Any]:
    """A prop's table with other keys on top. Each replaces its rival too."""
    beaten = {key for pair in RIVALS if by.keys() & pair for key in pair}
    return {key: value for key, value in table.items() if key not in beaten} | dict(by)


def with_infill(kind: Kind, infill: float, wall_mm: float, *, keep_centre: bool) -> Kind:
    """Its density becomes the mean over its whole volume."""
    from tada.models.geometry.infill import printed

    shape, share = printed(kind.shape, infill, wall_mm)
    if keep_centre:
        shape = replace(shape, centroid=kind.shape.centroid)
    return replace(kind, shape=shape, density_g_cm3=kind.density_g_cm3 * share)


def with_mass(kind: Kind, mass_g: float) -> Kind:
    density = 1000 * mass_g / kind.shape.volume
    if not LEAST_DENSITY_G_CM3 <= density <= MOST_DENSITY_G_CM3:
        cause = say(
            "in {volume:.3g} cm³ that is a density of {density:.3g} g/cm³, which no material has; check its size",
            volume=kind.shape.volume / 1000,
            density=density,
        )
        raise BadInput(cause)
    return replace(kind, density_g_cm3=density)


def with_slip(kind: Kind, slip_deg: float) -> Kind:
    """Two surfaces grip by the geometric mean of their frictions, so tan²(slip) is their product."""
    grip = math.tan(math.radians(slip_deg))
    if grip**2 > MOST_FRICTION * kind.floor_friction:
        steepest = math.degrees(math.atan(math.sqrt(MOST_FRICTION * kind.floor_friction)))
        cause = say(
            "on a table of friction {friction:g} nothing holds beyond {deg:.1f}°",
            friction=kind.floor_friction,
            deg=steepest,
        )
        raise BadInput(cause)
    return replace(kind, friction=grip**2 / kind.floor_friction if grip else 0.0)
