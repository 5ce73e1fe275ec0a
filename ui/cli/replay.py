"""`tada replay`, for a save of any game."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.window import open_window
from tada.ui.locale import _, _n, tr

if TYPE_CHECKING:
    from tada.sim.turns import Match


def replay(
    context: typer.Context,
    saves: Annotated[list[Path], typer.Argument(metavar="SAVE...", help=_("Saved games. They are only read."))],
    watch: Annotated[bool, typer.Option("--watch", help=_("Play one saved game again in the window."))] = False,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.games import GAMES
    from tada.sim.turns import load_match
    from tada.ui.screens.table.screens import watching

    if watch:
        if as_json or len(saves) > 1:
            raise BadInput(say("give one save, and leave out --json"), place="--watch")
        open_window(context, watching(load_match(saves[0], GAMES)))
        return
    opened = 0
    for path in saves:
        try:
            match = load_match(path, GAMES)
        except BadInput as error:
            output.warn(error)
            continue
        if as_json:
            output.show_json(_as_data(match, path))
        else:
            if opened:
                output.show()
            _report(match, path)
        opened += 1
    if opened < len(saves):
        raise typer.Exit(output.BAD_INPUT)


def _as_data(match: Match[Any, Any], path: Path) -> dict[str, object]:
    standing = match.standing
    return {
        "format": 1,
        "save": str(path),
        "game": match.game.name,
        "over": match.over,
        **({"won": standing.won} if standing.scores is None else {"scores": standing.scores}),
        "winners": standing.winners,
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in match.seats],
        "acting": match.acting,
        "actions": len(match.record.moves),
        **standing.details,
    }


def _report(match: Match[Any, Any], path: Path) -> None:
    standing = match.standing
    actions = len(match.record.moves)
    output.show(
        f"{path}: " + _n("{game}, after {n} action", "{game}, after {n} actions", actions, game=match.game.title)
    )
    output.show(tr(standing.summary))
    output.show()
    scored = [] if standing.scores is None else [_("Score")]
    table = output.table(_("Name"), _("Played by"), *scored, "", numbers=(2,) if scored else ())
    for number, seat in enumerate(match.seats):
        player = _("a person") if seat.bot is None else _("the {bot} bot", bot=seat.bot)
        score = [] if standing.scores is None else [str(standing.scores[number])]
        note = _("to play") if number in match.acting else _("has won") if number in standing.winners else ""
        table.add_row(output.plain(seat.name), player, *score, note)
    output.console().print(table)
