"""Pieces as a file places them, before they have exact poses: what a scene and a card's picture share."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, cast

from pydantic import Field

from tada.models.base.documents import (
    MAX_NAME_LENGTH,
    Count,
    Document,
    Keyword,
    Name,
    Number,
    Table,
    Wording,
    fold,
)
from tada.models.base.errors import quoted
from tada.models.base.text import Words, say
from tada.models.geometry.pose import Pose, Vec, to_degrees, vec
from tada.models.pieces.kind import Kind
from tada.models.pieces.names import kind_id, unknown_kind
from tada.models.pieces.props import PropTable, build_kind

FORMAT = 1
MAX_PIECES = 300
MAX_PROPS = 300
MAX_TILT_DEG = 90.0
MAX_POSITION_MM = 10_000.0
_Position = Annotated[Number, Field(ge=-MAX_POSITION_MM, le=MAX_POSITION_MM)]
_Angle = Annotated[Number, Field(ge=-3600, le=3600)]
_Tilt = Annotated[Number, Field(ge=-MAX_TILT_DEG, le=MAX_TILT_DEG)]


class PieceTable(Table):
    id: Name | None = None
    kind: Keyword
    at_mm: Annotated[tuple[_Position, ...], Field(min_length=2, max_length=3)]
    turn_deg: Annotated[tuple[_Angle, ...], Field(min_length=3, max_length=3)] = (0.0, 0.0, 0.0)


class ArrangementTable(Table):
    """The part of a scene file that says what stands where."""

    format: Count
    title: Wording | None = None
    tilt_deg: Annotated[tuple[_Tilt, ...], Field(min_length=2, max_length=2)] = (0.0, 0.0)
    props: dict[str, PropTable] = Field(default_factory=dict, max_length=MAX_PROPS)
    pieces: Annotated[tuple[PieceTable, ...], Field(max_length=MAX_PIECES)] = ()


@dataclass(frozen=True)
class Piece:
    id: str
    kind: Kind
    at_mm: tuple[float, ...]  # x and y: lowered onto whatever is there. With z: exactly there
    turn_deg: Vec = (0.0, 0.0, 0.0)

    @classmethod
    def at_pose(cls, name: str, kind: Kind, pose: Pose) -> Piece:
        return cls(name, kind, pose.at, to_degrees(pose.turn))


@dataclass(frozen=True)
class Arrangement:
    pieces: tuple[Piece, ...] = ()
    title: Words | None = None
    _: KW_ONLY
    tilt_deg: tuple[float, float] = (0.0, 0.0)
    props: Mapping[str, Kind] = field(default_factory=dict)  # its own kinds, used or not
    source: Document = field(default=Document({}), repr=False, compare=False)


def arrangement_of(document: Document, table: ArrangementTable, kinds: Mapping[str, Kind]) -> Arrangement:
    props = _props(document, table, kinds)
    # A scene's own prop hides a built-in kind of that name, so a kind added later cannot change an older scene.
    pieces = tuple(_pieces(document, table, ChainMap(props, cast(Any, kinds))))
    title, (x, y) = table.title.words if table.title else None, table.tilt_deg
    return Arrangement(pieces, title, tilt_deg=(x, y), props=props, source=document)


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


def _pieces(document: Document, table: ArrangementTable, kinds: Mapping[str, Kind]) -> Iterator[Piece]:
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
        yield Piece(name, kinds[kind], piece.at_mm, vec(piece.turn_deg))
