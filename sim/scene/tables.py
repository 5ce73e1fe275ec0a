"""The scene file's tables, keys and limits."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter, model_validator

from tada.models.base.documents import Count, FileName, Flag, Keyword, Name, Number, Schema, folded
from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.circus.scoring.structure import FaultCode
from tada.sim.state.arrangement import ArrangementTable, Point, Turn

MAX_HOLD_S = 600.0

_Length = Annotated[Number, Field(ge=0)]
_Tilt = Annotated[Number, Field(ge=0, le=90)]


def _least_or_range(value: object) -> float | tuple[float, ...]:
    """A plain union would report a mistake once for each of its two forms."""
    if not isinstance(value, list | tuple):
        return TypeAdapter[float](_Tilt).validate_python(value)
    tilts = TypeAdapter(tuple[_Tilt, ...]).validate_python(value[:3])
    if len(tilts) != 2 or tilts[0] > tilts[1]:
        raise BadInput(say("a range is [least, most], with the smaller number first"))
    return tilts


class Expectations(Schema):
    """What `check` holds a scene to. `None` is no expectation."""

    stable: Flag | None = None
    method: Annotated[Literal["statics", "simulation"], BeforeValidator(folded)] | None = None
    score: Count | None = None
    demands: dict[Keyword, Count] | None = None
    hold_s: Annotated[Number, Field(ge=0, le=MAX_HOLD_S)] | None = None
    drift_mm: _Length = 0.1
    height_mm: _Length | None = None
    tolerance_mm: _Length = 0.3
    at_mm: dict[Name, Point] | None = None
    turn_deg: dict[Name, Turn] | None = None
    tolerance_deg: Annotated[Number, Field(ge=0, le=180)] = 1.0
    margin_deg: Annotated[float | tuple[float, ...], PlainValidator(_least_or_range)] | None = None
    on_ground: tuple[Name, ...] | None = None
    backstage: tuple[Name, ...] | None = None
    carries: dict[Name, tuple[Name, ...]] | None = None
    faults: dict[Name, Annotated[FaultCode, BeforeValidator(folded)]] | None = None

    @model_validator(mode="after")
    def _companions(self) -> Self:
        if "drift_mm" in self.model_fields_set and not self.hold_s:
            raise BadInput(say("this only goes with {key}", key="hold_s"), place="drift_mm")
        return self


class SceneTable(ArrangementTable):
    box: FileName | None = None  # a folder, relative to this file. A box that the user names comes first
    act: Annotated[Count, Field(ge=1, le=3)] = 1
    demands: Annotated[tuple[Keyword, ...], Field(max_length=64)] = ()
    speed_token: Annotated[Count, Field(le=2)] = 0
    challenge: Keyword | None = None
    expect: Expectations = Expectations()

    @model_validator(mode="after")
    def _fits_the_act(self) -> Self:
        if self.speed_token and self.act == 3:
            raise BadInput(say("act 3 has no speed tokens"), place="speed_token")
        if self.challenge and self.act != 3:
            raise BadInput(say("only act 3 has a challenge"), place="challenge")
        return self
