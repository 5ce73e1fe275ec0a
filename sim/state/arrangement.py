"""Pieces as a file places them, before they have exact poses: what a scene and a card's picture share."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, Self, cast

from pydantic import Field, model_validator

from tada.models.base.documents import (
    MAX_NAME_LENGTH,
    Count,
    Document,
    Flag,
    Keyword,
    Name,
    Number,
    Schema,
    Wording,
    fold,
)
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import Words, say
from tada.models.geometry.pose import Pose, Vec, to_degrees, vec
from tada.models.pieces.kind import FRICTION, Kind
from tada.models.pieces.names import kind_id, unknown_kind
from tada.models.pieces.props import PropTable, build_kind
from tada.sim.state.layout import GRAVITY_MM_S2, ORDINARY, SEATING_MM, SETTLE_LIMIT_S, STILL, Surroundings

FORMAT = 1
MAX_PIECES = 2000
MAX_PROPS = 300
MAX_PUSHES = 300
MAX_PUSH_WEIGHTS = 100.0  # times the weight of the piece that is pushed
MAX_SPEED_MM_S = 5000.0
MAX_TIME_S = 600.0
MAX_TILT_DEG = 90.0
MAX_POSITION_MM = 10_000.0
_Position = Annotated[Number, Field(ge=-MAX_POSITION_MM, le=MAX_POSITION_MM)]
_Angle = Annotated[Number, Field(ge=-3600, le=3600)]
_Tilt = Annotated[Number, Field(ge=-MAX_TILT_DEG, le=MAX_TILT_DEG)]
_Three = Field(min_length=3, max_length=3)
Point = Annotated[tuple[_Position, ...], _Three]
Turn = Annotated[tuple[_Angle, ...], _Three]


class PieceTable(Schema):
    id: Name | None = None
    kind: Keyword
    at_mm: Annotated[tuple[_Position, ...], Field(min_length=2, max_length=3)]
    turn_deg: Turn = STILL
    fixed: Flag = False
    velocity_mm_s: Annotated[tuple[Annotated[Number, Field(ge=-MAX_SPEED_MM_S, le=MAX_SPEED_MM_S)], ...], _Three] = (
        STILL
    )
    spin_deg_s: Turn = STILL

    @model_validator(mode="after")
    def _scenery_is_still(self) -> Self:
        for key in ("velocity_mm_s", "spin_deg_s"):
            if self.fixed and any(getattr(self, key)):
                raise BadInput(say("a fixed piece cannot be set moving"), place=key)
        return self


class WorldTable(Schema):
    floor_friction: Annotated[Number, Field(ge=0, le=10)] = FRICTION
    gravity_m_s2: Annotated[Number, Field(ge=0.1, le=100)] = GRAVITY_MM_S2 / 1000
    seating_mm: Annotated[Number, Field(gt=0, le=1000)] = SEATING_MM
    settle_s: Annotated[Number, Field(gt=0, le=MAX_TIME_S)] = SETTLE_LIMIT_S
    rolling_resistance: Annotated[Number, Field(ge=0, le=100)] = 1.0

    @classmethod
    def of(cls, given: Surroundings) -> WorldTable:
        return cls(
            floor_friction=given.floor_friction,
            gravity_m_s2=round(given.gravity_mm_s2 / 1000, 12),
            seating_mm=given.seating_mm,
            settle_s=given.settle_s,
            rolling_resistance=given.rolling_resistance,
        )

    @property
    def surroundings(self) -> Surroundings:
        gravity_mm_s2 = round(self.gravity_m_s2 * 1000, 9)
        return Surroundings(self.floor_friction, gravity_mm_s2, self.seating_mm, self.settle_s, self.rolling_resistance)


class PushTable(Schema):
    piece: Name
    force_g: Annotated[tuple[Number, ...], _Three]
    at_mm: Point | None = None  # in the table's frame at time 0. The point goes with the piece
    from_s: Annotated[Number, Field(ge=0, le=MAX_TIME_S)] = 0.0
    for_s: Annotated[Number, Field(gt=0, le=MAX_TIME_S)]


class ArrangementTable(Schema):
    """The part of a scene file that says what stands where."""

    format: Count
    title: Wording | None = None
    tilt_deg: Annotated[tuple[_Tilt, ...], Field(min_length=2, max_length=2)] = (0.0, 0.0)
    props: dict[str, PropTable] = Field(default_factory=dict, max_length=MAX_PROPS)
    pieces: Annotated[tuple[PieceTable, ...], Field(max_length=MAX_PIECES)] = ()
    world: WorldTable | None = None
    pushes: Annotated[tuple[PushTable, ...], Field(max_length=MAX_PUSHES)] = ()


@dataclass(frozen=True)
class ArrangedPiece:
    id: str
    kind: Kind
    at_mm: tuple[float, ...]  # x and y: lowered onto whatever is there. With z: exactly there
    turn_deg: Vec = STILL
    fixed: bool = False
    velocity_mm_s: Vec = STILL
    spin_deg_s: Vec = STILL

    @classmethod
    def at_pose(cls, name: str, kind: Kind, pose: Pose) -> ArrangedPiece:
        return cls(name, kind, pose.at, to_degrees(pose.turn))


@dataclass(frozen=True)
class Arrangement:
    pieces: tuple[ArrangedPiece, ...] = ()
    title: Words | None = None
    _: KW_ONLY
    tilt_deg: tuple[float, float] = (0.0, 0.0)
    props: Mapping[str, Kind] = field(default_factory=dict)  # its own kinds, used or not
    surroundings: Surroundings = ORDINARY
    pushes: tuple[PushTable, ...] = ()
    source: Document = field(default=Document({}), repr=False, compare=False)


def arrangement_of(document: Document, table: ArrangementTable, kinds: Mapping[str, Kind]) -> Arrangement:
    props = _props(document, table, kinds)
    # A scene's own prop hides a built-in kind of that name, so a kind added later cannot change an older scene.
    pieces = tuple(_pieces(document, table, ChainMap(props, cast(Any, kinds))))
    title = table.title.words if table.title else None
    x, y = table.tilt_deg
    _check_pushes(document, table, {piece.id: piece for piece in pieces})
    world = table.world.surroundings if table.world else ORDINARY
    return Arrangement(
        pieces, title, tilt_deg=(x, y), props=props, surroundings=world, pushes=table.pushes, source=document
    )


def _check_pushes(document: Document, table: ArrangementTable, pieces: Mapping[str, ArrangedPiece]) -> None:
    for index, push in enumerate(table.pushes):
        if push.piece not in pieces:
            raise document.error(unknown(say("piece"), push.piece, pieces), "pushes", index, "piece")
        if pieces[push.piece].fixed:
            raise document.error(say("a fixed piece cannot be set moving"), "pushes", index, "piece")
        if max(map(abs, push.force_g)) > (most := MAX_PUSH_WEIGHTS * pieces[push.piece].kind.mass_g):
            cause = say(
                "a push may be {times:g} times the piece's weight: {most:.4g} g", times=MAX_PUSH_WEIGHTS, most=most
            )
            raise document.error(cause, "pushes", index, "force_g")


def _props(document: Document, table: ArrangementTable, known: Mapping[str, Kind]) -> dict[str, Kind]:
    props: dict[str, Kind] = {}
    for key, prop in table.props.items():
        name = fold(key)
        if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
            cause = say("a name needs 1 to {limit} characters, on one line", limit=MAX_NAME_LENGTH)
            raise document.error(cause, "props", key)
        if name in props:
            raise document.error(say("{name} is used twice", name=quoted(name)), "props", key)
        props[name] = build_kind(name, prop, known, document, "props", key)
    return props


def _pieces(document: Document, table: ArrangementTable, kinds: Mapping[str, Kind]) -> Iterator[ArrangedPiece]:
    counts: Counter[str] = Counter()
    taken = set()
    for index, piece in enumerate(table.pieces):
        kind = kind_id(piece.kind, kinds)
        if kind not in kinds:
            raise document.error(unknown_kind(kind, kinds), "pieces", index, "kind")
        counts[kind] += 1
        name = piece.id or f"{kind}{counts[kind]}"
        if name in taken:
            raise document.error(say("{name} is used twice", name=quoted(name)), "pieces", index, "id")
        taken.add(name)
        motion = vec(piece.velocity_mm_s), vec(piece.spin_deg_s)
        yield ArrangedPiece(name, kinds[kind], piece.at_mm, vec(piece.turn_deg), piece.fixed, *motion)
