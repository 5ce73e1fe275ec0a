"""A drawing in any format, as the marks that it makes on a sheet."""

from __future__ import annotations

import colorsys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.geometry.pose import Array

MAX_BYTES = 30_000_000  # a drawing often carries the photograph that it was traced from
MAX_CURVES = 20_000


class Purpose(Enum):
    """What a layer's name, or the file itself, says that a mark is for."""

    CUT = auto()
    HOLE = auto()
    ENGRAVE = auto()
    PAINT = auto()
    GUIDE = auto()
    ADD = auto()  # wood that a fix adds to the piece
    REMOVE = auto()


class Tag(Enum):
    """What is special about a mark, where something is."""

    HIDDEN = auto()
    NO_PLOT = auto()
    PREVIEW = auto()  # a stroke that a program adds only so that the shape shows on a screen
    HAIRLINE = auto()  # a line that was recovered from a thin filled ring


@dataclass(frozen=True)
class Ink:
    colour: str | None  # `#rrggbb`, unless it is a pattern
    opacity: float = 1.0

    @cached_property
    def shade(self) -> str | None:
        """Which of the colours that mean something to a cutter this is."""
        if self.colour is None:
            return None
        hue, saturation, value = colorsys.rgb_to_hsv(*(level / 255 for level in bytes.fromhex(self.colour[1:])))
        if value < 0.25:
            return "black"
        if saturation < 0.04 and value > 0.96:
            return "white"
        degrees = 360 * hue if saturation > 0.6 else 90
        return "red" if degrees < 15 or degrees > 340 else "blue" if 195 < degrees < 260 else None


@dataclass(frozen=True, eq=False)
class Mark:
    """A filled area, or a line if it has a `width`."""

    figure: BaseGeometry
    ink: Ink
    layers: tuple[str, ...] = ()  # the names of all that it is in, from the outside in
    names: tuple[str, ...] = ()  # its own
    width: float | None = None
    is_closed: bool = False
    is_rim: bool = False  # it is the stroke of a filled shape
    band: Callable[[], BaseGeometry] | None = None  # what a line paints, with its own ends and corners
    dashes: str | None = None  # the name of its line type, if that has gaps
    stated: Purpose | None = None  # by an attribute that is meant for a cutter
    tag: Tag | None = None

    @property
    def all_names(self) -> tuple[str, ...]:
        return (*self.layers, *self.names)

    @property
    def edge(self) -> BaseGeometry:
        """A line itself, or the boundary of an area."""
        return self.figure.boundary if self.width is None else self.figure

    @cached_property
    def painted(self) -> BaseGeometry:
        if self.width is None:
            return self.figure
        return self.band() if self.band else self.figure.buffer(self.width / 2, cap_style="flat")


@dataclass(frozen=True)
class Sheet:
    """Marks from the bottom up, in the file's units, with y up and both axes at one scale."""

    marks: list[Mark]
    unit_mm: float
    assumed: Text | None  # how the unit was guessed, if the file names none
    to_file: tuple[float, float] = (1.0, 1.0)  # what x and y are multiplied by to give the file's own coordinates
    page: shapely.Polygon | None = None


def sides(figures: Iterable[BaseGeometry]) -> Array:
    """The width and the height of the box round all of them."""
    spans: Array = np.ptp(shapely.total_bounds(list(figures)).reshape(2, 2), axis=0)
    return spans


def check_curves(count: float, limit: int = MAX_CURVES) -> None:
    if count > limit:
        raise BadInput(say("the drawing has over {limit:,} curves; simplify its paths", limit=limit))


def text_left_out() -> Text:
    return say("text in the drawing was left out; convert it to paths if it is to be cut")


def picture_left_out() -> Text:
    return say("a picture in the drawing was left out; trace it if it is to be cut or painted")


def other_file_left_out() -> Text:
    return say("a part of the drawing that is kept in another file was left out")
