"""The tables of a box file: colours, demands, guest stars, challenges and tiles."""

from __future__ import annotations

from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from tada.models.base.documents import Count, Flag, Keyword, Name, Schema, Wording, folded
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import Text, say, say_n
from tada.models.pieces.paint import Colour
from tada.models.pieces.props import PropTable
from tada.sim.circus.box.cues import EARLY_S, MUSIC_S, SHORT_MUSIC_S, Cue
from tada.sim.circus.box.patterns import ANY_ANIMAL, ANY_PIECE, Pattern
from tada.sim.state.arena import RULER_MARKS_MM

FORMAT = 1
MAX_ENTRIES = 300  # of each sort, in one box
MAX_PACKED_ENTRIES = MAX_ENTRIES + 100  # a save holds the standard ones too
MAX_TILE_PIECES = 6

Symbol = Literal["star", "circle", "heart", "diamond", "square", "triangle"]
Family = Literal["structure", "handicap", "cue"]
Handicap = Literal[
    "mirrored", "spotlight", "fixed_camera", "no_second_grab", "no_ghost", "shaky_hand", "swaying_camera", "short_music"
]
Measure = Literal[
    "piece_held_alone",  # pieces that the guest bears, whose weight has no other way to the floor
    "piece_carried",  # pieces that rest directly on it
    "acrobat_beneath",  # acrobats that bear it
    "ruler_mark",  # marks that its highest point reaches
]


def _scene(value: object) -> object:
    if not isinstance(value, str | dict) or not value:
        raise BadInput(say("expected the name of a scene file or a table of pieces, not {value}", value=quoted(value)))
    return value


_Points = Annotated[Count, Field(ge=1, le=99)]
_Few = Annotated[Count, Field(le=30)]
_Scene = Annotated[Any, PlainValidator(_scene)]  # a file's name, or a scene's `pieces` and `props`


class Suit(Schema):
    """A colour of demand cards."""

    name: Wording
    colour: Colour
    symbol: Annotated[Symbol, BeforeValidator(folded)]


class Demand(Schema):
    name: Wording
    colour: Keyword
    points: _Points
    pattern: Pattern
    scene: _Scene

    @model_validator(mode="after")
    def _can_be_pictured(self) -> Self:
        for name, slot in self.pattern.items():
            if slot.kind in (ANY_ANIMAL, ANY_PIECE):
                cause = say("a demand's picture cannot show {kind}; name a kind, or acrobat", kind=quoted(slot.kind))
                raise BadInput(cause, place=f"pattern.{name}.kind")
        return self

    @property
    def worth(self) -> Text:
        return say_n("{n} point", "{n} points", self.points)


class Guest(Schema):
    """The rule of the kind that has this card's id. It scores once, where the guest is part of `pattern`."""

    text: Wording
    points: _Points
    per: Annotated[Measure, BeforeValidator(folded)] | None = None
    most: _Points | None = None
    pattern: Pattern
    scene: _Scene

    @model_validator(mode="after")
    def _capped(self) -> Self:
        if self.per and not self.most:
            raise BadInput(say("this is missing"), place="most")
        if self.most and not self.per:
            raise BadInput(say("this only goes with {key}", key="per"), place="most")
        return self

    @property
    def worth(self) -> Text:
        if self.per:
            return say("{points} each, up to {most}", points=self.points, most=self.most)
        return say_n("{n} point", "{n} points", self.points)


class Needs(Schema):
    """The smallest fault-free structure that meets a challenge. Each number is a least."""

    pieces: Annotated[_Few, Field(ge=2)]
    ruler: Annotated[Count, Field(le=len(RULER_MARKS_MM))] = 0
    kinds: _Few = 0
    on_ground: _Few = 0
    upside_down: _Few = 0  # acrobats
    on_edge: _Few = 0  # acrobats
    guest_on_top: Flag = False  # a guest star is its highest piece, and carries nothing
    one_on_ground: Flag = False  # in the whole act, and not only in this structure
    every_piece: Flag = False  # that the player owns, in this structure or another

    @property
    def text(self) -> Text:
        return say("Needs a structure of {count} or more pieces with no fault.", count=self.pieces)


class Challenge(Schema):
    name: Wording
    text: Wording
    points: _Points
    needs: Needs
    handicap: Annotated[Handicap, BeforeValidator(folded)] | None = None
    cues: Annotated[tuple[Cue, ...], Field(max_length=20)] = ()
    scene: _Scene = None

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.handicap and self.cues:
            raise BadInput(say("this cannot go with {other}", other="handicap"), place="cues")
        if self.family == "structure" and self.scene is None:
            raise BadInput(say("this is missing"), place="scene")
        if self.needs.one_on_ground and self.needs.on_ground > 1:
            raise BadInput(say("this cannot go with {other}", other="one_on_ground"), place="needs.on_ground")
        for number, (cue, following) in enumerate(pairwise(self.cues), 2):
            if cue.answer == "ta_da":
                raise BadInput(say("no cue can follow Ta-da!"), place=f"cues[{number}]")
            if following.at_s - EARLY_S <= cue.closes_s:
                cause = say("a cue must open more than {gap:g} s after the one before it closes", gap=EARLY_S)
                raise BadInput(cause, place=f"cues[{number}].at_s")
        if self.cues and self.cues[-1].closes_s >= MUSIC_S:
            cause = say("a cue must close before the music ends, at {limit:g} s", limit=MUSIC_S)
            raise BadInput(cause, place=f"cues[{len(self.cues)}].at_s")
        return self

    @property
    def family(self) -> Family:
        if self.handicap:
            return "handicap"
        return "cue" if self.cues else "structure"

    @property
    def music_s(self) -> float:
        return SHORT_MUSIC_S if self.handicap == "short_music" else MUSIC_S

    @property
    def worth(self) -> Text:
        return say_n("{n} point", "{n} points", self.points)


class PieceTile(Schema):
    """A component tile, or a tile of act one. Those of the later acts are the guest stars and the challenges."""

    deck: Annotated[Literal["component", "act1"], BeforeValidator(folded)]
    pieces: Annotated[tuple[Keyword, ...], Field(min_length=1, max_length=MAX_TILE_PIECES)]


class BoxFile(Schema):
    format: Count
    title: Wording | None = None
    material: dict[str, Any] = Field(default_factory=dict)  # `read_material` checks its keys
    without: Annotated[tuple[Keyword, ...], Field(max_length=MAX_ENTRIES)] = ()  # standard ids, or whole sections
    props: dict[Name, PropTable] = Field(default_factory=dict, max_length=MAX_PACKED_ENTRIES)
    colours: dict[Name, Suit] = Field(default_factory=dict, max_length=MAX_PACKED_ENTRIES)
    demands: dict[Name, Demand] = Field(default_factory=dict, max_length=MAX_PACKED_ENTRIES)
    guests: dict[Name, Guest] = Field(default_factory=dict, max_length=MAX_PACKED_ENTRIES)
    challenges: dict[Name, Challenge] = Field(default_factory=dict, max_length=MAX_PACKED_ENTRIES)
    tiles: dict[Name, PieceTile] = Field(default_factory=dict, max_length=MAX_PACKED_ENTRIES)
    supply: dict[Name, Count] = Field(default_factory=dict, max_length=MAX_PACKED_ENTRIES)


Card = Demand | Guest | Challenge


def scores_each(card: Card) -> bool:
    """Whether its points are given for each of something, and so are printed with a plus."""
    return isinstance(card, Guest) and card.per is not None
