"""The balance report of one prop. `docs/lab.md` describes each field."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from tada.models.base.text import Text, say
from tada.models.geometry.pose import Vec, to_degrees
from tada.models.importing.line_roles import Role
from tada.models.making.checks import Code, Limits, Problem, problems_of
from tada.models.pieces.kind import Kind
from tada.sim.lab.acrobat_map import AcrobatMap
from tada.sim.lab.fields import Fields, Share
from tada.sim.lab.fixes import Fix
from tada.sim.lab.hanging import Hang
from tada.sim.lab.loads import LedgeLoad
from tada.sim.lab.places import OnPiece, in_drawing
from tada.sim.lab.poses import PoseName, Rest
from tada.sim.lab.stacking import Spot, StackOdds
from tada.sim.lab.standing import Miscut, Stability

FORMAT = 1
_SHAKY_DEG = 3.0


@dataclass(frozen=True)
class RestingPose(Fields):
    JSON = ("name", "turn_deg", "probability", "drops", "tip_deg", "faces")

    rest: Rest
    tip_deg: float
    drops: Share | None = None

    @property
    def name(self) -> PoseName:
        return self.rest.name

    @property
    def turn_deg(self) -> Vec:
        return to_degrees(self.rest.turn)

    @property
    def probability(self) -> float:
        return self.drops.rate if self.drops else self.rest.chance

    @property
    def faces(self) -> int:
        return self.rest.faces


class _OfStack(Fields):
    """One piece on another: its place and turn, and how often it stood with a sloppy hand."""

    stack: StackOdds

    @property
    def stands(self) -> bool:
        return self.stack.stands

    @property
    def at_mm(self) -> Spot | None:
        return self.stack.at_mm

    @property
    def turn_deg(self) -> Vec:
        return self.stack.turn_deg

    @property
    def runs(self) -> int:
        return self.stack.runs

    @property
    def rate(self) -> float:
        return self.stack.rate

    @property
    def interval(self) -> tuple[float, float]:
        return self.stack.interval


@dataclass(frozen=True)
class Trick(_OfStack):
    """The prop and a built-in piece."""

    JSON = ("kind", "prop_is", "stands", "at_mm", "turn_deg", *Share.JSON)

    other: Kind = field(repr=False)
    on_top: bool  # the prop is the one that is carried
    stack: StackOdds

    @property
    def kind(self) -> str:
        return self.other.name

    @property
    def prop_is(self) -> Literal["above", "below"]:
        return "above" if self.on_top else "below"


@dataclass(frozen=True)
class Pair(_OfStack):
    JSON = ("lower", "upper", "stands", "at_mm", "turn_deg", *Share.JSON)

    lower: str
    upper: str
    stack: StackOdds


@dataclass(frozen=True)
class Flaw(OnPiece):
    """A problem in making it."""

    JSON = ("problem", "at_mm", "in_drawing", "size_mm", "limit_mm", "reason")

    found: Problem

    @property
    def problem(self) -> Code:
        return self.found.problem

    @property
    def size_mm(self) -> float:
        return self.found.size_mm

    @property
    def limit_mm(self) -> float:
        return self.found.limit_mm

    @property
    def reason(self) -> str:
        return str(self.found.text)


@dataclass(frozen=True)
class Lines(Fields):
    """The lines and shapes of its drawing that were taken for one thing, for one reason."""

    JSON = ("role", "reason", "count")

    role: Role
    reason: str
    count: int


def flaws_of(kind: Kind, limits: Limits) -> tuple[Flaw, ...]:
    return tuple(Flaw(kind, problem.at_mm, problem) for problem in problems_of(kind.shape, limits))


@dataclass(frozen=True)
class Compared(Stability):
    JSON: ClassVar[tuple[str, ...]] = ("kind", "size_mm", "mass_g", "stands", "tip_deg", "carries_acrobat")

    carries_acrobat: Share | None


@dataclass(frozen=True, repr=False)
class BalanceReport(Compared):
    JSON = (
        *("format", "quick", "prop", *Compared.JSON, "volume_mm3", "centre_of_mass_mm", "centre_of_mass_in_drawing"),
        *("density_g_cm3", "friction", "collision_parts", "support_margin_mm", "slide_deg", "tip_deg_by_direction"),
        *("rocking", "fixes", "making", "miscut", "loads", "hangs", "poses", "acrobat_map", "tricks", "built_in"),
        *("axle", "pairs", "lines", "assumed", "warnings"),
    )

    prop: str  # as it was asked for
    poses: tuple[RestingPose, ...]
    built_in: tuple[Compared, ...]
    fix_deg: float  # the tipping angle that the fixes aim for
    fixes: tuple[Fix, ...]
    making: tuple[Flaw, ...]
    miscut: Miscut | None  # of a piece that stands, and is cut from a plank
    loads: tuple[LedgeLoad, ...]
    quick: bool = True  # there were no trials, so it has none of what follows
    hangs: tuple[Hang, ...] = ()
    acrobat_map: AcrobatMap | None = None
    tricks: tuple[Trick, ...] = ()
    pairs: tuple[Pair, ...] = ()
    format: int = FORMAT

    def __repr__(self) -> str:
        return f"BalanceReport(prop={self.prop!r}, stands={self.stands}, tip_deg={self.tip_deg:.2f})"

    @property
    def volume_mm3(self) -> float:
        return self.piece.shape.volume

    @property
    def centre_of_mass_mm(self) -> Vec:
        return self.piece.centre_of_mass_mm

    @property
    def centre_of_mass_in_drawing(self) -> tuple[float, float] | None:
        return in_drawing(self.piece, self.centre_of_mass_mm)

    @property
    def density_g_cm3(self) -> float:
        return self.piece.density_g_cm3

    @property
    def friction(self) -> float:
        return self.piece.friction

    @property
    def collision_parts(self) -> int:
        return len(self.piece.shape.parts)

    @property
    def lines(self) -> tuple[Lines, ...]:
        groups = self.piece.lines.groups if self.piece.lines else ()
        return tuple(Lines(group.reason.role, str(group.reason.text), group.total) for group in groups)

    @property
    def assumed(self) -> tuple[str, ...]:
        return tuple(map(str, self.piece.assumed))

    @property
    def notes(self) -> tuple[Text, ...]:
        """The warnings that its verdict does not already give, in any language."""
        if self.stands and self.tip_deg < _SHAKY_DEG:
            return (*self.piece.warnings, say("it only just balances; give it a wider, flat foot"))
        return self.piece.warnings

    @property
    def warnings(self) -> tuple[str, ...]:
        falls = [] if self.stands else ["it does not stand as it was drawn"]
        return (*map(str, self.notes), *falls)
