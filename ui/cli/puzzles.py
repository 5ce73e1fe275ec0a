"""`tada play puzzles` and `tada simulate puzzles`."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import MAX_JOBS, JobsOption, SeedOption, check_range
from tada.ui.cli.hands import HandOption, chosen_hand
from tada.ui.cli.window import open_window
from tada.ui.locale import _, tr

FORMAT = 1
MAX_RUNS = 100_000
_ID_HELP = _("A puzzle's id, or its number on the ladder.")


def play_puzzles(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[ID]", help=_ID_HELP)] = None,
    hand: HandOption = None,
    box_folder: BoxOption = None,
) -> None:
    from tada.sim.puzzles.ladder import find, ladder
    from tada.ui.screens.puzzles.ladder import Ladder
    from tada.ui.screens.puzzles.play import PuzzlePlay

    style = chosen_hand(hand)
    box = open_box(box_folder)
    puzzles = ladder(box)
    if name is None:
        open_window(context, partial(Ladder, box=box, hand=style), box)
    else:
        open_window(context, partial(PuzzlePlay, puzzle=find(puzzles, name), box=box, hand=style, back=Ladder), box)


def simulate_puzzles(
    names: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help=_ID_HELP)] = None,
    error_mm: Annotated[float, typer.Option(help=_("The standard deviation of the hand's error in x and y."))] = 1.0,
    runs: Annotated[int, typer.Option(help=_("How many times to build it."))] = 100,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.models.base.odds import interval
    from tada.sim.jobs.batches import run_all
    from tada.sim.jobs.job import Job
    from tada.sim.puzzles.ladder import find, ladder
    from tada.sim.puzzles.solving import measure

    check_range("--error-mm", error_mm, 0, 50)
    check_range("--runs", runs, 1, MAX_RUNS)
    check_range("--jobs", jobs, 1, MAX_JOBS)
    everything = ladder(open_box(box_folder))
    puzzles = [find(everything, name) for name in names] if names else everything
    table = output.table("", _("Puzzle"), "ID", _("Stars"), _("Odds"), numbers=(0, 3, 4))
    tasks = (Job(measure, puzzle, error_mm, runs, seed) for puzzle in puzzles)
    unsolved = []
    with (
        closing(run_all(tasks, len(puzzles), jobs, slow=True)) as results,
        output.progress(_("Building each solution"), len(puzzles)) as advance,
    ):
        for puzzle, (stars, successes) in zip(puzzles, results, strict=True):
            number = everything.index(puzzle) + 1
            solved = stars == len(puzzle.stars)
            rate = successes / runs
            unsolved += [] if solved else [puzzle.id]
            title = output.plain(tr(puzzle.title))
            table.add_row(str(number), title, output.plain(puzzle.id), f"{stars} / {len(puzzle.stars)}", f"{rate:.0%}")
            if as_json:
                found = {"id": puzzle.id, "number": number, "solved": solved, "stars": stars, "rate": rate}
                how = {"interval": interval(successes, runs), "runs": runs, "error_mm": error_mm, "seed": seed}
                output.show_json({"format": FORMAT, **found, **how})
            advance(1)
    if not as_json:
        output.console().print(table)
        output.show(_("The odds are of every star, in {runs} builds by a hand {mm:g} mm off.", runs=runs, mm=error_mm))
    if unsolved:
        output.warn(_("the hand could not take every star of {puzzles}", puzzles=unsolved))
        raise typer.Exit(1)
