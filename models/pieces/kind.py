"""A kind of piece: a shape, what it is made of, and what the rules count it as."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import shapely

from tada.models.base.text import Text, Words
from tada.models.geometry.drawing import Patch
from tada.models.geometry.pose import Array, Vec
from tada.models.geometry.shape import Shape
from tada.models.geometry.stance import Stance, stance_of
from tada.models.importing.line_roles import LineRoles
from tada.models.pieces.paint import BARE_WOOD, PaintStroke

DENSITY_G_CM3 = 0.65  # beech, as the real pieces are
FRICTION = 0.5  # painted wood, and the table

ACROBATS = ("blue", "yellow", "red")
ANIMALS = ("horse", "elephant")
MAY_LIE = ("beam", "barrel")
BASIC_KINDS = (*ACROBATS, "beam", "balloon", "barrel", *ANIMALS)


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    label: Words
    shape: Shape = field(repr=False)
    role: str | None = None  # the kind that it counts as in the rules
    density_g_cm3: float = DENSITY_G_CM3
    friction: float = FRICTION
    floor_friction: float = FRICTION  # of the table that its slip angle is measured on
    colour: str = BARE_WOOD
    paint: tuple[PaintStroke, ...] = field(default=(), repr=False)
    definition: dict[str, Any] = field(default_factory=dict, repr=False)  # the table that it was built from
    # What an import leaves. Whoever loads the kind shows its warnings.
    warnings: tuple[Text, ...] = field(default=(), repr=False)
    assumed: tuple[Text, ...] = field(default=(), repr=False)
    files: tuple[Path, ...] = field(default=(), repr=False)  # all that were read for its shape, the mesh file first
    imported: Shape | None = field(default=None, repr=False)  # the file's shape, before it was scaled or weighted
    origin_in_file: tuple[float, ...] = field(default=(), repr=False)  # the `origin_mm` that would leave it where it is
    lines: LineRoles | None = field(default=None, repr=False)  # what each line of its drawing was taken for

    @property
    def mass_g(self) -> float:
        return self.shape.volume * self.density_g_cm3 / 1000

    @property
    def centre_of_mass_mm(self) -> Vec:
        return self.shape.centroid

    @property
    def inertia_g_mm2(self) -> Array:
        """The inertia tensor about the centre of mass, in the piece's frame."""
        return self.shape.inertia * (self.density_g_cm3 / 1000)

    @property
    def may_lie(self) -> bool:
        return self.role is None or self.role in MAY_LIE

    @cached_property
    def patches(self) -> tuple[Patch, ...]:
        """All that is painted over `colour`, from the bottom up. Strokes may reach beyond the outline."""
        art = self.shape.drawing.paint if self.shape.drawing else ()
        return (*art, *(patch for stroke in self.paint for patch in stroke.patches))

    @property
    def engraving(self) -> shapely.MultiLineString:
        return self.shape.drawing.engraving if self.shape.drawing else shapely.MultiLineString()

    @cached_property
    def stance(self) -> Stance:
        return stance_of(self.shape, barrel=self.role == "barrel")
