"""A half-built act, as a save keeps it."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from tada.models.base.documents import Document, Flag, Number, Table
from tada.models.base.errors import quoted
from tada.models.base.text import say
from tada.models.geometry.pose import Pose
from tada.sim.circus.scoring.cue_sheet import Deed, Doing
from tada.sim.state.layout import Layout, Placed
from tada.sim.turns import Json

_Mm = Annotated[Number, Field(ge=-2000, le=2000)]
_Unit = Annotated[Number, Field(ge=-1.001, le=1.001)]


class _Kept(Table):
    pieces: dict[str, tuple[tuple[_Mm, _Mm, _Mm], tuple[_Unit, _Unit, _Unit, _Unit]]]
    log: tuple[tuple[Number, Doing, str | None], ...]
    ended: Flag


def to_keep(layout: Layout, log: list[Deed], *, ended: bool) -> Json:
    pieces = {name: [list(piece.pose.at), list(piece.pose.turn)] for name, piece in layout.pieces.items()}
    return {"pieces": pieces, "log": [list(deed) for deed in log], "ended": ended}


def from_kept(data: Json, wings: Layout, time_s: float) -> tuple[Layout, list[Deed], bool]:
    """The layout, the log, and whether the act had ended. A piece that was in the hand is backstage again."""
    document = Document(data)
    kept = document.parse(_Kept)
    log = [Deed(*deed) for deed in kept.log]
    for name in [*kept.pieces, *(deed.piece for deed in log if deed.piece is not None or deed.did == "grab")]:
        if name not in wings.pieces:
            raise document.error(say("the player does not own {piece}", piece=quoted(name)), "pieces")
    times = [0.0, *(deed.time_s for deed in log), time_s + 1e-6]
    if times != sorted(times):
        raise document.error(say("the log must run in order, from 0 to {time:g} s", time=time_s), "log")
    if any(abs(sum(part * part for part in turn) - 1) > 0.01 for _at, turn in kept.pieces.values()):
        raise document.error(say("this is not a rotation"), "pieces")
    moves = [deed for deed in log if deed.did in ("grab", "release")]
    if moves and moves[-1].did == "grab":
        log.append(Deed(time_s, "release", moves[-1].piece))
    pieces = {name: Placed(wings.pieces[name].kind, Pose(*pose)) for name, pose in kept.pieces.items()}
    return Layout(pieces), log, kept.ended
