"""`tada simulate circus`."""

from __future__ import annotations

import hashlib
import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput
from tada.models.base.outputs import check_output, write_output
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.bot_saves import SaveOption, save_game
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import MAX_JOBS, JobsOption, SeedOption, check_range, stages, uninterrupted
from tada.ui.cli.teams import team
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box
    from tada.sim.circus.simulation.tally import Tally
    from tada.sim.lab.focus import Focus

MAX_GAMES = 100_000
USUAL_PLAYERS = 3

_BOT_HELP = _("novice, skilled or master; or one for each seat, with commas between.")


def simulate_circus(
    players: Annotated[
        int | None, typer.Option(help=_("1 to 5. By default 3, or as many as the bots that are listed."))
    ] = None,
    bot: Annotated[str, typer.Option(help=_BOT_HELP)] = "skilled",
    games: Annotated[int, typer.Option(help=_("How many games to play."))] = 6,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    relaxed: Annotated[bool, typer.Option("--relaxed", help=_("Play with no timer and no speed tokens."))] = False,
    dare: Annotated[
        bool, typer.Option("--dare", help=_("A house rule: after Ta-da!, dare to tilt the table."))
    ] = False,
    focus: Annotated[
        str | None,
        typer.Option(metavar="ID", help=_("Deal this card or tile into every game, and say why bots miss it.")),
    ] = None,
    save: SaveOption = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help=_("Also write the report as one page, with pictures."))
    ] = None,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.circus.game.rules import Circus
    from tada.sim.circus.simulation.dealing import focus_of
    from tada.sim.circus.simulation.games import play_games
    from tada.sim.circus.simulation.tally import FORMAT, Tally
    from tada.sim.lab.focus import Focus
    from tada.sim.turns.chance import check_seed

    bots = team(Circus, bot, players, USUAL_PLAYERS)
    check_range("--games", games, 1, MAX_GAMES)
    check_range("--jobs", jobs, 1, MAX_JOBS)
    check_seed(seed, "--seed")
    with stages():
        box = open_box(box_folder)
    focus = None if focus is None else focus_of(box, focus, timed=not relaxed)
    if html:
        check_output(html)
    for folder in filter(None, (save, html and html.parent)):
        _make_folder(folder)

    tally = Tally(box, bots, dare=dare)
    stem = _stem(box if box_folder else None, bots, seed, focus, relaxed=relaxed, dare=dare)
    study = Focus(box, focus, bots, seed, jobs) if focus else None
    try:
        with (
            output.progress(_("Playing Meeple Circus"), games) as advance,
            closing(play_games(box, bots, games, seed, jobs, timed=not relaxed, dare=dare, focus=focus)) as finished,
        ):
            for played in finished:
                with uninterrupted():
                    if save is not None:
                        save_game(played.match, save / f"{stem}-{tally.games + 1:05}.json")
                    tally.add(played)
                    if study:
                        study.add(played)
                advance(1)
    except KeyboardInterrupt:
        pass  # the games that had finished are still reported

    if tally.games:
        if as_json:
            played_as = {"game": "circus", "players": len(bots), "bots": bots, "timed": not relaxed, "seed": seed}
            played_as |= {"dare": dare, "focus": study and study.as_json()}
            output.show_json({"format": FORMAT, **played_as, "finished": tally.games == games, **tally.as_json()})
        else:
            _show(tally, seed, study)
        if html:
            from tada.ui.reports.simulation.page import page

            write_output(html, page(tally, seed, study))
        if save is not None and not as_json:
            output.show(_("The games are saved in {folder}", folder=save))
        if html and not as_json:
            output.show(_("Saved {path}", path=html))
    if tally.games < games:
        output.warn(_("stopped after {done} of {total} games", done=tally.games, total=games))
        raise typer.Exit(output.INTERRUPTED)


def _make_folder(folder: Path) -> None:
    """Before the games, so that a bad name does not cost them."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(say("the folder cannot be made ({reason})", reason=error.strerror), folder) from None


def _stem(own_box: Box | None, bots: list[str], seed: int, focus: str | None, *, relaxed: bool, dare: bool) -> str:
    """A file's name holds all that decides its game, so that another run cannot put a different game in its place."""
    from tada.sim.circus.box.packing import pack

    parts = ["circus", f"{len(bots)}p", *(bots[:1] if len(set(bots)) == 1 else bots)]
    if relaxed:
        parts.append("relaxed")
    if dare:
        parts.append("dare")
    if own_box:
        parts.append(f"box{hashlib.sha256(json.dumps(pack(own_box)).encode()).hexdigest()[:8]}")
    if focus:
        parts.append(f"focus{hashlib.sha256(focus.encode()).hexdigest()[:6]}")
    return "-".join([*parts, f"seed{seed}"])


def _show(tally: Tally, seed: int, focus: Focus | None) -> None:
    from rich.text import Text

    from tada.ui.reports.simulation import tables

    output.show(tables.heading(tally, seed))
    if focus:
        misses = [f"  {miss.count:,} × {tr(miss.reason)}" for miss in focus.misses]
        output.show("\n".join(["", *tables.focus_lines(focus), *misses]))
        return
    for line in tables.findings(tally):
        output.show(line)
    for report in tables.tables(tally):
        table = output.table(report.title, *report.headings, numbers=tuple(range(1, len(report.headings) + 1)))
        for row in report.rows:
            cells = [" ".join(filter(None, (cell.text, cell.aside and f"({cell.aside})"))) for cell in row.cells]
            table.add_row(Text(output.plain(row.name)), *cells)
        output.show()
        output.console().print(table)
        output.console().print(report.note, style="dim")
    output.show()
    output.show(tables.caveat())
