"""A half-built act, as a save keeps it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from tada.models.base.documents import Document, Flag, Number, Schema
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.circus.live import film
from tada.sim.circus.live.dare import dare_begins_s
from tada.sim.circus.scoring.cue_sheet import Deed, Doing
from tada.sim.circus.scoring.dare import DARE_LEVELS, Dare
from tada.sim.state.layout import Layout, Placed
from tada.sim.turns import Json

_Mm = Annotated[Number, Field(ge=-2000, le=2000)]
_Unit = Annotated[Number, Field(ge=-1.001, le=1.001)]


class _StoredAct(Schema):
    pieces: dict[str, tuple[tuple[_Mm, _Mm, _Mm], tuple[_Unit, _Unit, _Unit, _Unit]]]
    log: tuple[tuple[Number, Doing, str | None], ...]
    ended: Flag
    film: str | None = None
    dare: tuple[int, Number] | None = None


class Checkpoint(NamedTuple):
    layout: Layout
    log: tuple[Deed, ...] = ()
    time_s: float = 0.0
    ended: bool = False
    frames: tuple[film.FilmFrame, ...] = ()
    film_is_damaged: bool = False
    dare: Dare | None = None  # one that was taken up. The rest is from just before it, and it is run again


def write_checkpoint(checkpoint: Checkpoint, packed_film: str | None = None) -> Json:
    """The clock is not in it: a save keeps that beside it."""
    return {
        "pieces": {name: list(piece.pose) for name, piece in checkpoint.layout.pieces.items()},
        "log": checkpoint.log,
        "ended": checkpoint.ended,
        "film": packed_film,
        "dare": checkpoint.dare and (checkpoint.dare.tilt_deg, checkpoint.dare.from_s),
    }


def read_checkpoint(data: Json, owned: Mapping[str, Kind], time_s: float) -> Checkpoint:
    document = Document(data)
    stored = document.parse(_StoredAct)
    log = [Deed(*deed) for deed in stored.log]
    for name in [*stored.pieces, *(deed.piece for deed in log if deed.piece is not None or deed.did == "grab")]:
        if name not in owned:
            raise document.error(say("the player does not own {piece}", piece=quoted(name)), "pieces")
    times = [0.0, *(deed.time_s for deed in log), time_s + 1e-6]
    if times != sorted(times):
        raise document.error(say("the log must run in order, from 0 to {time:g} s", time=time_s), "log")
    if any(abs(sum(part * part for part in turn) - 1) > 0.01 for _at, turn in stored.pieces.values()):
        raise document.error(say("this is not a rotation"), "pieces")
    if stored.dare and stored.dare[0] not in DARE_LEVELS:
        raise document.error(say("a tilt of {value}° is not on offer", value=quoted(stored.dare[0])), "dare")
    time_s = max([time_s, *times[:-1]])
    moves = [deed for deed in log if deed.did in ("grab", "release")]
    if moves and moves[-1].did == "grab":
        log.append(Deed(time_s, "release", moves[-1].piece))
    layout = Layout({name: Placed(owned[name], Pose(*pose)) for name, pose in stored.pieces.items()})
    dare = Dare(*stored.dare) if stored.dare else None
    checkpoint = Checkpoint(layout, tuple(log), time_s, stored.ended, dare=dare)
    try:
        frames = film.unpack(stored.film, owned) if stored.film else []
    except BadInput:  # the act itself is whole without it
        return checkpoint._replace(film_is_damaged=True)
    return checkpoint._replace(frames=tuple(frame for frame in frames if frame.time_s < dare_begins_s(dare)))
