"""A place on a piece, in the piece's frame and in the coordinates of the drawing that it came from."""

from __future__ import annotations

from dataclasses import dataclass, field

from tada.models.geometry.drawing import spelled_point
from tada.models.geometry.pose import Vec
from tada.models.pieces.kind import Kind
from tada.sim.lab.fields import Fields


def in_drawing(kind: Kind, at_mm: Vec) -> tuple[float, float] | None:
    if kind.shape.drawing is None:
        return None
    x, y = kind.shape.drawing.in_file(at_mm[::2]).tolist()
    return x, y


def spelled(kind: Kind, at_mm: Vec) -> str:
    """As its designer would look for it: in the drawing, or else as x and z. It is good to a tenth of a millimetre."""
    unit_mm = max(kind.shape.drawing.unit_mm) if kind.shape.drawing else 1.0
    return spelled_point(in_drawing(kind, at_mm) or at_mm[::2], unit_mm)


@dataclass(frozen=True)
class OnPiece(Fields):
    piece: Kind = field(repr=False)
    at_mm: Vec

    @property
    def in_drawing(self) -> tuple[float, float] | None:
        return in_drawing(self.piece, self.at_mm)

    @property
    def place(self) -> str:
        return spelled(self.piece, self.at_mm)
