"""A puzzle, and its data file."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple, cast

from pydantic import Field

from tada.models.base.documents import Count, Document, Keyword, Number, Schema, Wording, fold
from tada.models.base.encodings import legible
from tada.models.base.text import Words, say
from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.models.pieces.names import kind_id, unknown_kind
from tada.models.pieces.props import PropTable, build_kind
from tada.sim.physics.initial_poses import lay_out
from tada.sim.ring.backstage import backstage
from tada.sim.state.arrangement import FORMAT, Arrangement, ArrangementTable, arrangement_of
from tada.sim.state.layout import Layout, Placed, Surroundings

MAX_STARS = 3
MAX_PIECES = 24
STEEPEST_DEG = 20.0  # on a steeper table the pieces would not wait backstage
_Mm = Annotated[Number, Field(ge=-600, le=600)]
_Pair = Annotated[tuple[_Mm, ...], Field(min_length=2, max_length=2)]


class _StarTable(Schema):
    at_mm: _Pair
    by: Keyword | None = None


class _GoalTable(Schema):
    stars: Annotated[tuple[_StarTable, ...], Field(min_length=1, max_length=MAX_STARS)]
    water_mm: Annotated[tuple[_Pair, ...], Field(max_length=8)] = ()
    feet: Annotated[Count, Field(ge=1)] | None = None


class _PuzzleTable(ArrangementTable):
    about: Wording | None = None
    rung: Number | None = None
    spare: Annotated[tuple[Keyword, ...], Field(max_length=MAX_PIECES)] = ()
    par: Annotated[Count, Field(ge=1)] | None = None
    scenery: Annotated[tuple[PropTable, ...], Field(max_length=MAX_PIECES)] = ()
    goal: _GoalTable


class Star(NamedTuple):
    """It hangs over the line across the middle of the ring."""

    x: float
    z: float
    by: Kind | None = None  # only a piece of this kind can take it


@dataclass(frozen=True, eq=False)
class Puzzle:
    id: str
    title: Words
    about: Words | None
    rung: float | None  # its place on the ladder
    stars: tuple[Star, ...]
    water_mm: tuple[tuple[float, float], ...]  # from one x to another, right across the ring
    feet: int | None  # the most pieces that may touch the floor
    scenery: Mapping[str, Placed]
    kinds: Mapping[str, Kind]  # of the pieces that the player is given
    known: Arrangement  # one solution, in the order of building
    par: int  # the fewest pieces that are known to solve it

    @cached_property
    def start(self) -> Layout:
        return self.with_pieces(backstage(self.kinds).pieces)

    @cached_property
    def solution(self) -> Mapping[str, Placed]:
        """The known solution's exact poses. Pieces that overlap are `BadInput`."""
        return lay_out(self.known, Layout(self.scenery)).pieces

    def with_pieces(self, pieces: Mapping[str, Placed]) -> Layout:
        return Layout({**self.scenery, **pieces}, self.known.tilt_deg, self.known.surroundings)


def puzzle_id(document: Document) -> str:
    return fold(legible(document.file.stem)) if document.file else ""


def puzzle_of(document: Document, kinds: Mapping[str, Kind], surroundings: Surroundings) -> Puzzle:
    document.format_number(FORMAT)
    table = document.parse(_PuzzleTable)
    if not 0 < len(table.pieces) <= MAX_PIECES:
        raise document.error(say("a puzzle's solution needs 1 to {limit} pieces", limit=MAX_PIECES), "pieces")
    par = table.par or len(table.pieces)
    if par > len(table.pieces):
        raise document.error(say("the solution itself has only {count} pieces", count=len(table.pieces)), "par")
    if max(map(abs, table.tilt_deg)) > STEEPEST_DEG:
        raise document.error(say("a puzzle's table can tilt by at most {limit:g}°", limit=STEEPEST_DEG), "tilt_deg")
    known = replace(arrangement_of(document, table, kinds), surroundings=surroundings)
    kinds = ChainMap(cast(Any, known.props), cast(Any, kinds))

    def named(name: str, among: Mapping[str, Kind], *keys: str | int) -> Kind:
        if (found := kind_id(name, among)) not in among:
            raise document.error(unknown_kind(found, among), *keys)
        return among[found]

    given = {piece.id: piece.kind for piece in known.pieces}
    counts = Counter[str]()
    for index, name in enumerate(table.spare):
        kind = named(name, kinds, "spare", index)
        while (name := f"{kind.name}{counts[kind.name] + 1}") in given:
            counts[kind.name] += 1
        given[name] = kind
    own = {kind.name: kind for kind in given.values()}
    stars = tuple(
        Star(star.at_mm[0], star.at_mm[1], named(star.by, own, "goal", "stars", index, "by") if star.by else None)
        for index, star in enumerate(table.goal.stars)
    )
    scenery = {
        f"scenery {index + 1}": Placed(
            build_kind("scenery", prop, kinds, document, "scenery", index), Pose((0, 0, 0)), True
        )
        for index, prop in enumerate(table.scenery)
    }
    name = puzzle_id(document)
    water = tuple((min(span), max(span)) for span in table.goal.water_mm)
    about = table.about.words if table.about else None
    title = known.title or Words(name)
    return Puzzle(name, title, about, table.rung, stars, water, table.goal.feet, scenery, given, known, par)
