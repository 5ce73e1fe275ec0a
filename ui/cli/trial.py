"""`tada trial`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput
from tada.models.base.outputs import check_outputs, write_output
from tada.models.base.text import say
from tada.sim.physics.budget import check_budget
from tada.sim.physics.tolerances import BUDGET_S
from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import (
    MAX_JOBS,
    BudgetOption,
    JobsOption,
    SeedOption,
    check_range,
    scene_from,
    uninterrupted,
)
from tada.ui.locale import _, _n, tr

if TYPE_CHECKING:
    from tada.sim.lab.sweep import Sweep
    from tada.sim.lab.trial import Odds, Trial

_SWEEP_HELP = _(
    "Vary one of error, scale, width, thickness, height, density and friction: error=0.5:3:6, or beam.width=40,60,80."
)


def trial(
    path: Annotated[
        Path, typer.Argument(metavar="SCENE", help=_("A scene file, a puzzle or the id of a card."), readable=False)
    ],
    error_mm: Annotated[float, typer.Option(help=_("The standard deviation of the hand's error in x and y."))] = 1.0,
    runs: Annotated[int, typer.Option(help=_("How many times to build it."))] = 200,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    sweep: Annotated[str | None, typer.Option(metavar="[KIND.]WHAT=VALUES", help=_SWEEP_HELP)] = None,
    csv: Annotated[Path | None, typer.Option(metavar="OUT.csv", help=_("Where to save a sweep's table."))] = None,
    plot: Annotated[Path | None, typer.Option(metavar="OUT.png", help=_("Where to save a sweep's plot."))] = None,
    budget_s: BudgetOption = BUDGET_S,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.lab.sweep import parse_sweep
    from tada.sim.lab.trial import FORMAT, MAX_ERROR_MM, MAX_RUNS, Trial
    from tada.sim.scene.cards import find_scene

    check_range("--error-mm", error_mm, 0, MAX_ERROR_MM)
    check_range("--runs", runs, 1, MAX_RUNS)
    check_range("--jobs", jobs, 1, MAX_JOBS)
    check_budget(budget_s, "--budget")
    scene = scene_from(lambda: find_scene(path, open_box(box_folder)))
    _check_files(sweep, csv, plot)
    base = Trial.of(scene, error_mm, budget_s)
    if not base.sure:
        output.warn(f"{path}: {_('warning')}: {_('the judge is not sure of this scene')}")
    elif not base.stable:
        output.warn(f"{path}: {_('warning')}: {_('the scene falls even as it is written')}")
    try:
        varied = None if sweep is None else parse_sweep(sweep, scene)
        trials = varied.trials(base) if varied else [base]
    except BadInput as error:
        raise error.within(place="--sweep") from None

    results, finished = _run(trials, runs, seed, jobs)
    for index, odds in enumerate(results if as_json else ()):
        heading = {"format": FORMAT, "scene": str(path), "error_mm": trials[index].error_mm, "seed": seed}
        point = varied and {"quantity": varied.quantity, "of": varied.target, "value": varied.values[index]}
        output.show_json(
            heading | odds.as_json() | {"score": base.score, "sweep": point, "finished": odds.runs == runs}
        )
    if results and not as_json:
        if varied:
            _show_sweep(varied, results)
        else:
            _show(path, base, results[0])
        if unsure := sum(odds.unsure for odds in results):
            output.show(
                _n(
                    "The judge was not sure of {n} run, which is not counted as standing.",
                    "The judge was not sure of {n} runs, which are not counted as standing.",
                    unsure,
                )
            )
    if results and varied:
        saved = _save(tr(scene.title or path.stem), path.stem, varied, results, csv, plot)
        for file in () if as_json else saved:
            output.show(_("Saved {path}", path=file))
    if not finished:
        done = sum(odds.runs for odds in results)
        output.warn(_("stopped after {done} of {total} runs", done=done, total=runs * len(trials)))
        raise typer.Exit(output.INTERRUPTED)


def _check_files(sweep: str | None, csv: Path | None, plot: Path | None) -> None:
    from tada.ui.reports.lab.sweeps import PLOT_SUFFIXES

    for flag, path in (("--csv", csv), ("--plot", plot)):
        if path and sweep is None:
            raise BadInput(say("this only goes with {key}", key="--sweep"), place=flag)
    if plot and plot.suffix.lower() not in PLOT_SUFFIXES:
        raise BadInput(say("the name must end in {suffixes}", suffixes=PLOT_SUFFIXES), plot)
    check_outputs(csv, plot)


def _run(trials: Sequence[Trial], runs: int, seed: int, jobs: int | None) -> tuple[list[Odds], bool]:
    """The odds of each trial, and whether all was done. Ctrl-C keeps the runs that had finished."""
    from tada.sim.lab.trial import Odds, runs_of

    results = [Odds() for _trial in trials]
    finished = True
    try:
        with (
            output.progress(_("Building it again and again"), runs * len(trials)) as advance,
            closing(runs_of(trials, runs, seed, jobs)) as done,
        ):
            for index, run in done:
                with uninterrupted():
                    results[index].add(run)
                advance(1)
    except KeyboardInterrupt:
        finished = False
    return [odds for odds in results if odds.runs], finished


def _cells(successes: int, runs: int) -> tuple[str, str]:
    from tada.sim.lab.fields import Share
    from tada.ui.reports.lab import words

    return words.percent(successes / runs), words.spread(Share(successes, runs))


def _show(path: Path, base: Trial, odds: Odds) -> None:
    from tada.sim.scene.cards import PuzzleScene

    built = _n(
        "built {n} time, by a hand that is off by {mm:g} mm",
        "built {n} times, by a hand that is off by {mm:g} mm",
        odds.runs,
        mm=base.error_mm,
    )
    output.show(f"{path}: {built}\n")
    table = output.table("", _("runs"), _("share of runs"), _("95% interval"), numbers=(1, 2, 3))
    table.add_row(_("stood"), str(odds.stood), *_cells(odds.stood, odds.runs))
    is_puzzle = isinstance(base.scene, PuzzleScene)
    scored = _("took every star") if is_puzzle else _("scored {points} or more", points=base.score)
    table.add_row(scored, str(odds.scored), *_cells(odds.scored, odds.runs))
    output.console().print(table)
    if odds.weakest or odds.parted:
        output.show()
    if odds.weakest:
        failures = {"n": odds.culprits[odds.weakest], "total": odds.runs - odds.stood - odds.unsure}
        output.show(_("Most often first to fail: {piece} ({n} of {total} falls).", piece=odds.weakest, **failures))
    if odds.parted:
        output.show(
            _n("Neighbours were moved apart in {n} run.", "Neighbours were moved apart in {n} runs.", odds.parted)
        )


def _show_sweep(sweep: Sweep, results: Sequence[Odds]) -> None:
    from tada.ui.reports.lab.sweeps import quantity_label

    headings = (_("stood"), _("95% interval"), _("scored"), _("first to fail"))
    table = output.table(output.plain(quantity_label(sweep)), *headings, numbers=(0, 1, 2, 3))
    for value, odds in zip(sweep.values, results, strict=False):
        scored = _cells(odds.scored, odds.runs)[0]
        table.add_row(f"{value:g}", *_cells(odds.stood, odds.runs), scored, output.plain(odds.weakest or ""))
    output.console().print(table)
    output.show()


def _save(
    title: str, stem: str, sweep: Sweep, results: Sequence[Odds], csv: Path | None, plot: Path | None
) -> tuple[Path, Path]:
    """A file that was not named goes beside the one that was, or in the current folder, and replaces nothing."""
    from tada.ui.reports.lab import plots, sweeps

    given = csv or plot
    start = given.with_suffix("") if given else Path(f"{stem}-{sweep.quantity}")
    wanted = [suffix for suffix, path in ((".csv", csv), (".png", plot)) if path is None]
    names = (f"{start}-{number}" if number > 1 else str(start) for number in count(1))
    free = next(name for name in names if not any(Path(name + suffix).exists() for suffix in wanted))
    csv = csv or Path(free + ".csv")
    plot = plot or Path(free + ".png")
    write_output(csv, sweeps.sweep_csv(sweep, results))
    label = sweeps.quantity_label(sweep)
    values = sweep.values[: len(results)]
    write_output(plot, plots.sweep(output.plain(title), label, values, results, plot.suffix[1:].lower()))
    return csv, plot
