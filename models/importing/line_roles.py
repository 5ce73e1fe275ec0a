"""What each line and shape of a drawing was taken for, and why. `drawings/roles.py` decides it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Literal, NamedTuple

from tada.models.base.text import Text, say

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Role = Literal["cut", "engraved", "painted", "left_out"]
ROLES: tuple[Role, ...] = ("cut", "engraved", "painted", "left_out")


class Reason(Enum):
    LISTED_AS_CUT = "cut", say("listed to be cut")
    MARKED_AS_CUT = "cut", say("marked as a cut in the file")
    CUT_LAYER = "cut", say("in a layer named for cuts or holes")
    AMENDMENT = "cut", say("wood that a fix adds or takes away")
    HAIRLINE = "cut", say("a hairline that had been turned into a thin ring")
    CLOSED = "cut", say("a line that closes, alone or with others")
    FILLED = "cut", say("the edge of a filled shape or a wide line")

    LISTED_AS_ENGRAVED = "engraved", say("listed to be engraved")
    MARKED_AS_POCKET = "engraved", say("marked as a pocket or as engraving in the file")
    ENGRAVE_LAYER = "engraved", say("in a layer named for engraving")
    BLUE = "engraved", say("blue, on a piece that red or black cuts out")

    PAINT = "painted", say("a colour that lies on the piece")
    STROKE = "painted", say("the outline of a coloured shape")
    OPEN_ON_PIECE = "painted", say("an open or dashed line on the piece")
    SHARED = "painted", say("a cut between parts that are kept joined")

    LISTED_AS_IGNORED = "left_out", say("listed to be ignored")
    HIDDEN = "left_out", say("hidden")
    NO_PLOT = "left_out", say("in a layer that does not plot")
    GUIDE = "left_out", say("a guide")
    DASHED = "left_out", say("a dashed or centre line")
    PREVIEW = "left_out", say("OpenSCAD's preview stroke")
    BACKGROUND = "left_out", say("the page's background or frame")
    STOCK = "left_out", say("the border of the stock")
    OTHER_PART = "left_out", say("not of the chosen part")
    OFF_PAGE = "left_out", say("off the page")
    OPEN_OFF_PIECE = "left_out", say("an open line that is not on the piece")
    NO_WOOD = "left_out", say("a speck, or in the waste")

    def __init__(self, role: Role, text: Text) -> None:
        self.role = role
        self.text = text


class LineGroup(NamedTuple):
    """All the lines and shapes that have one reason."""

    reason: Reason
    total: int
    figure: BaseGeometry  # their lines and edges, thinned for a picture


class NumberedBody(NamedTuple):
    label: str  # what `part` picks it by: its name, or else its number
    at: tuple[float, float]


@dataclass(frozen=True)
class LineRoles:
    """Places are in the file's own coordinates."""

    groups: tuple[LineGroup, ...]
    uncut: BaseGeometry  # the stretches of cuts that are not the edge of the piece, as where two shapes overlap
    bodies: tuple[NumberedBody, ...]  # from the left, if there are several
    gaps: tuple[tuple[float, float], ...]  # where a line that would be a cut was left open
    y_down: bool

    def count(self, role: Role) -> int:
        return sum(group.total for group in self.groups if group.reason.role == role)
