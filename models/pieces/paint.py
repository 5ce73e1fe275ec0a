"""How a piece is painted: a base colour, and strokes laid over its front view in millimetres."""

from __future__ import annotations

import re
from typing import Annotated, Self

import shapely
from pydantic import AfterValidator, Field, model_validator

from tada.models.base.documents import Flag, Number, Schema
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.geometry.drawing import Patch
from tada.models.geometry.outline import rounded, smooth, star

MAX_POINTS = 500
BARE_WOOD = "#d9b27c"


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text.strip()):
        raise BadInput(say("expected a colour such as #d9402b, not {value}", value=quoted(text)))
    return text.strip().lower()


Colour = Annotated[str, AfterValidator(_colour)]
Millimetres = Annotated[Number, Field(ge=-1000, le=1000)]
Corner = Annotated[tuple[Millimetres, ...], Field(min_length=2, max_length=3)]  # x, z and perhaps a radius
Corners = Annotated[tuple[Corner, ...], Field(min_length=3, max_length=MAX_POINTS)]
Circle = Annotated[tuple[Millimetres, ...], Field(min_length=3, max_length=3)]  # x, z, radius


class PaintStroke(Schema):
    colour: Colour
    disc: Circle | None = None
    star: Circle | None = None
    area: Corners | None = None
    line: Annotated[tuple[Corner, ...], Field(min_length=2, max_length=MAX_POINTS)] | None = None  # a smooth curve
    width_mm: Annotated[Number, Field(gt=0, le=300)] = 0.5
    mirror: Flag = False  # paint it again across x = 0

    @model_validator(mode="after")
    def _one_figure(self) -> Self:
        if sum(figure is not None for figure in (self.disc, self.star, self.area, self.line)) != 1:
            raise BadInput(say("give exactly one of {keys}", keys="disc, star, area, line"))
        return self

    @property
    def patches(self) -> list[Patch]:
        if self.star:
            figure = shapely.Polygon(star(self.star[0], self.star[1], self.star[2]))
        elif self.area:
            figure = shapely.Polygon(rounded(self.area, error_mm=0.01))
        elif self.disc:
            figure = shapely.Point(self.disc[:2]).buffer(abs(self.disc[2]))
        else:
            figure = shapely.Polygon(shapely.LineString(smooth(self.line or ())).buffer(self.width_mm / 2).exterior)
        twin = [shapely.transform(figure, lambda points: points * [-1, 1])] if self.mirror else []
        return [Patch(self.colour, shapely.make_valid(area)) for area in (figure, *twin)]
