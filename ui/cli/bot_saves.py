"""The `--save` option of `tada simulate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tada.models.base.errors import BadInput
from tada.models.base.outputs import check_output
from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.sim.turns.match import Match

SaveOption = Annotated[Path | None, typer.Option(metavar="DIR", help=_("Save each game in this folder."))]


def save_game(match: Match[Any, Any], path: Path) -> None:
    """A save is one file, with no list of checksums beside it. It is known as Tada's own by what it says."""
    from tada.sim.turns.saves import save_match

    if not _holds_same_game(path, match):
        check_output(path)
    save_match(match, path)


def _holds_same_game(path: Path, match: Match[Any, Any]) -> bool:
    """Whether this is an untouched save of the same bots and seed. Its moves may differ on another machine."""
    from tada.models.base.files import noting_reads, read_text
    from tada.sim.turns.saves import MAX_SAVE_BYTES, encode, read_record

    try:
        with noting_reads():  # it is no input of the command
            old = read_record(path)
            untouched = read_text(path, MAX_SAVE_BYTES).encode() == encode(old)
    except BadInput:
        return False
    return untouched and (old.game, old.seed, old.seats) == (match.record.game, match.record.seed, match.record.seats)
