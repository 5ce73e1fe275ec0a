"""The scene file's tables, keys and limits."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tada.models.documents import Count, Flag, Keyword, Name, Number, Table, Wording, folded
from tada.models.errors import BadInput
from tada.models.props import PropTable
from tada.models.text import say
from tada.sim.circus.structure import FaultCode

FORMAT = 1
MAX_PIECES = 300
MAX_PROPS = 300
MAX_HOLD_S = 600.0
MAX_TILT_DEG = 90.0
MAX_POSITION_MM = 10_000.0

_Position = Annotated[Number, Field(ge=-MAX_POSITION_MM, le=MAX_POSITION_MM)]
_Angle = Annotated[Number, Field(ge=-3600, le=3600)]
_Tilt = Annotated[Number, Field(ge=-MAX_TILT_DEG, le=MAX_TILT_DEG)]
_Length = Annotated[Number, Field(ge=0)]


class PieceTable(Table):
    id: Name | None = None
    kind: Keyword
    at_mm: Annotated[tuple[_Position, ...], Field(min_length=2, max_length=3)]
    turn_deg: Annotated[tuple[_Angle, ...], Field(min_length=3, max_length=3)] = (0.0, 0.0, 0.0)


class Expectations(Table):
    """What `check` holds a scene to. `None` is no expectation."""

    stable: Flag | None = None
    score: Count | None = None
    demands: dict[Keyword, Count] | None = None
    hold_s: Annotated[Number, Field(ge=0, le=MAX_HOLD_S)] | None = None
    drift_mm: _Length = 0.1
    height_mm: _Length | None = None
    tolerance_mm: _Length = 0.3
    on_ground: tuple[Name, ...] | None = None
    backstage: tuple[Name, ...] | None = None
    carries: dict[Name, tuple[Name, ...]] | None = None
    faults: dict[Name, Annotated[FaultCode, BeforeValidator(folded)]] | None = None

    @model_validator(mode="after")
    def _companions(self) -> Self:
        if "drift_mm" in self.model_fields_set and not self.hold_s:
            raise BadInput(say("this only goes with {key}", key="hold_s"), place="drift_mm")
        return self


class SceneTable(Table):
    format: Count
    title: Wording | None = None
    act: Annotated[Count, Field(ge=1, le=3)] = 1
    demands: Annotated[tuple[Keyword, ...], Field(max_length=64)] = ()
    tilt_deg: Annotated[tuple[_Tilt, ...], Field(min_length=2, max_length=2)] = (0.0, 0.0)
    speed_token: Annotated[Count, Field(le=2)] = 0
    challenge: Keyword | None = None
    props: dict[str, PropTable] = Field(default_factory=dict, max_length=MAX_PROPS)
    pieces: Annotated[tuple[PieceTable, ...], Field(max_length=MAX_PIECES)] = ()
    expect: Expectations = Expectations()

    @model_validator(mode="after")
    def _fits_the_act(self) -> Self:
        if self.speed_token and self.act == 3:
            raise BadInput(say("act 3 has no speed tokens"), place="speed_token")
        if self.challenge and self.act != 3:
            raise BadInput(say("only act 3 has a challenge"), place="challenge")
        return self
