"""A finished performance as an action: the judge's reading and the performer's log, in plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from tada.models.base.documents import Document, Flag, Number, Schema
from tada.models.base.errors import quoted
from tada.models.base.text import say
from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.circus.scoring.cue_sheet import Deed, Doing
from tada.sim.circus.scoring.dare import DARE_LEVELS, Dare
from tada.sim.circus.scoring.structure import CURRENT_RULINGS, Structure
from tada.sim.state.reading import PieceReading, Reading
from tada.sim.turns import Action

MAX_DEEDS = 20_000
MAX_FILM_CHARACTERS = 3_300_000
_SLACK_S = 1e-6

_Mm = Annotated[Number, Field(ge=-1e6, le=1e6)]
_Unit = Annotated[Number, Field(ge=-1.001, le=1.001)]
_Patch = Annotated[tuple[tuple[_Mm, _Mm], ...], Field(min_length=1, max_length=5000)]


class _Piece(Schema):
    at_mm: tuple[_Mm, _Mm, _Mm]
    turn: tuple[_Unit, _Unit, _Unit, _Unit]
    top_mm: _Mm = 0.0
    lying: Flag = False
    on_end: Flag = False
    upside_down: Flag = False
    on_ground: Flag = False
    footprints: Annotated[tuple[_Patch, ...], Field(max_length=5000)] = ()
    carries: tuple[str, ...] = ()
    off_table: Flag = False


_READ = tuple(key for key in _Piece.model_fields if key not in ("at_mm", "turn"))


class _Dare(Schema):
    tilt_deg: Annotated[int, Field(strict=True)]
    from_s: Annotated[Number, Field(ge=0, le=1e9)]
    judged_s: Annotated[Number, Field(ge=0, le=1e9)]
    stood: Flag


class _Perform(Schema):
    do: Literal["perform"]
    pieces: dict[str, _Piece]
    log: Annotated[tuple[tuple[Number, Doing, str | None], ...], Field(max_length=MAX_DEEDS, fail_fast=True)] = ()
    film: Annotated[str, Field(max_length=MAX_FILM_CHARACTERS)] = ""  # how it looked, which changes no score
    rulings: Annotated[int, Field(strict=True, ge=1, le=CURRENT_RULINGS)] = 1  # edition 1 did not name itself
    dare: _Dare | None = None


@dataclass(frozen=True)
class Performance:
    reading: Reading  # a piece that never left backstage may be missing
    log: tuple[Deed, ...]
    time_s: float  # the seat's clock when it ended
    rulings: int = CURRENT_RULINGS
    dare: Dare | None = None  # the reading was made after it

    @property
    def structure(self) -> Structure:
        return Structure(self.reading, self.rulings)


def perform(reading: Reading, log: Iterable[Deed] = (), film: str = "", dare: Dare | None = None) -> Action:
    """The action that hands in an act. The reading's pieces have the names that the seat's view gives them."""
    pieces: dict[str, Any] = {
        name: {"at_mm": piece.pose.at, "turn": piece.pose.turn} | {k: v for k in _READ if (v := getattr(piece, k))}
        for name, piece in reading.items()
    }
    deeds = [list(deed) for deed in log]
    action: dict[str, Any] = {"do": "perform", "pieces": pieces, "log": deeds, "rulings": CURRENT_RULINGS}
    if film:
        action["film"] = film
    if dare:
        action["dare"] = asdict(dare)
    return action


def read_performance(action: Action, owned: Mapping[str, Kind], time_s: float, *, called: bool) -> Performance:
    """Check an action against what the seat owns, and against its clock. `called` is whether time was left."""
    document = Document(action)
    table = document.parse(_Perform)
    reading = {}
    for name, piece in table.pieces.items():
        if name not in owned:
            raise document.error(say("the player does not own {piece}", piece=quoted(name)), "pieces", name)
        if abs(sum(part * part for part in piece.turn) - 1) > 0.01:
            raise document.error(say("this is not a rotation"), "pieces", name, "turn")
        for other in piece.carries:
            if other == name or other not in table.pieces or piece.carries.count(other) > 1:
                raise document.error(say("it cannot carry {piece}", piece=quoted(other)), "pieces", name, "carries")
        read = {key: getattr(piece, key) for key in _READ}
        reading[name] = PieceReading(owned[name].name, owned[name].role, Pose(piece.at_mm, piece.turn), **read)
    log = [Deed(*deed) for deed in table.log]
    for index, deed in enumerate(log):
        if not (log[index - 1].time_s if index else 0) <= deed.time_s <= time_s + _SLACK_S:
            raise document.error(say("the log must run in order, from 0 to {time:g} s", time=time_s), "log", index)
        if deed.piece not in owned and (deed.did == "grab" or deed.piece is not None):
            raise document.error(say("the player does not own {piece}", piece=quoted(deed.piece)), "log", index)
    if called and all(deed.did != "ta_da" for deed in log):
        log.append(Deed(time_s, "ta_da"))
    dare = Dare(**table.dare.model_dump()) if table.dare else None
    if dare and dare.tilt_deg not in DARE_LEVELS:
        raise document.error(say("a tilt of {value}° is not on offer", value=quoted(dare.tilt_deg)), "dare", "tilt_deg")
    return Performance(reading, tuple(log), time_s, table.rulings, dare)
