"""`tada box add`, `tada box card` and `tada box puzzle`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.experiments import MAX_JOBS, JobsOption, check_range, scene_from, stages, warn_of_imports
from tada.ui.cli.prop_options import with_prop_options
from tada.ui.locale import _, _n, tr

if TYPE_CHECKING:
    from tada.models.pieces.opening import Changes
    from tada.sim.scene.review import Review
    from tada.sim.scene.scene import Scene

FORMAT = 1

Folder = Annotated[Path, typer.Argument(metavar="DIR", help=_("The box's folder."), readable=False)]
Stack = Annotated[
    Path, typer.Argument(metavar="SCENE", help=_("A stack that the sandbox saved, or any scene file."), readable=False)
]
Force = Annotated[bool, typer.Option("--force", help=_("Replace what the box already has under this id."))]


@with_prop_options
def box_add(
    folder: Folder,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=_("Drawings or models."), readable=False)],
    changes: Changes,
    role: Annotated[
        str | None, typer.Option(metavar="KIND", help=_("The piece that it counts as on cards, such as horse."))
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help=_("The title of the box."))] = None,
    force: Force = False,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.circus.box.reader import load_box
    from tada.sim.design.pieces import add_pieces
    from tada.sim.scene.review import review_box
    from tada.ui.reports.lab import words

    with stages():
        kinds = add_pieces(folder, files, replace(changes, role=role), title=title, force=force, flags=True)
    warn_of_imports(kinds)
    broken = [review for review in review_box(load_box(folder), [kind.name for kind in kinds]) if not review.passed]
    for kind in kinds:
        if as_json:
            facts = {"kind": kind.name, "size_mm": kind.shape.size, "mass_g": kind.mass_g}
            output.show_json({"format": FORMAT, "box": str(folder), **facts, "origin_mm": kind.origin_in_file})
        else:
            size = words.lengths(kind.shape.size)
            mass = words.grams(kind.mass_g)
            output.show(_("{kind} is in {box}: {size} mm, {mass}", kind=kind.name, box=folder, size=size, mass=mass))
            for assumption in kind.assumed:
                output.show(f"  {tr(assumption)}")
    for review in broken:
        explain(review, folder)
    raise typer.Exit(output.EXPECTATION_FAILED if broken else 0)


def box_card(
    folder: Folder,
    stack: Stack,
    card_id: Annotated[str | None, typer.Option("--id", metavar="ID", help=_("The card's id."))] = None,
    guest: Annotated[
        str | None, typer.Option(metavar="KIND", help=_("Make this piece a guest star, with the stack as its rule."))
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help=_("The card's name, or a guest's rule in words."))
    ] = None,
    points: Annotated[int | None, typer.Option(help=_("What it scores, in place of the suggested points."))] = None,
    colour: Annotated[str | None, typer.Option(help=_("The pile that it goes in. By default, by its pieces."))] = None,
    jobs: JobsOption = None,
    force: Force = False,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.design.cards import make_card
    from tada.sim.lab import pricing

    if card_id is None and guest is None:
        raise BadInput(say("this is missing"), place="--id")
    if colour and guest:
        raise BadInput(say("this cannot go with {other}", other="--guest"), place="--colour")
    check_range("--points", points, 1, 99)
    check_range("--jobs", jobs, 1, MAX_JOBS)
    scene = _read_stack(stack, folder)
    with _explaining(stack), output.progress(_("Building it again and again"), pricing.RUNS) as advance:
        made = make_card(
            folder, scene, card_id, name, guest, points=points, colour=colour, force=force, jobs=jobs, advance=advance
        )
    if as_json:
        card = {"id": made.id, "points": made.points, "suggested_points": made.price.points, "pattern": made.pattern}
        measured = {"failure_rate": made.failure_rate, "runs": made.price.runs, "error_mm": pricing.ERROR_MM}
        output.show_json(
            {"format": FORMAT, **card, **measured, "file": str(made.file), "notes": [*map(str, made.notes)]}
        )
        return
    output.show(
        _n(
            "{id} is in {file}, for {n} point.",
            "{id} is in {file}, for {n} points.",
            made.points,
            id=made.id,
            file=made.file,
        )
    )
    output.show(
        _(
            "A hand that is off by {mm:g} mm failed {failed} of {runs} builds, which suggests {points} points.",
            mm=pricing.ERROR_MM,
            failed=made.price.failed,
            runs=made.price.runs,
            points=made.price.points,
        )
    )
    for note in made.notes:
        output.show(tr(note))


def box_puzzle(
    folder: Folder,
    stack: Stack,
    puzzle_id: Annotated[str, typer.Option("--id", metavar="ID", help=_("The puzzle's id."))],
    name: Annotated[str | None, typer.Option(metavar="TEXT", help=_("The puzzle's title."))] = None,
    force: Force = False,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.design.puzzles import make_puzzle

    scene = _read_stack(stack, folder)
    with _explaining(stack):
        made = make_puzzle(folder, scene, puzzle_id, name, force=force)
    if as_json:
        stars = [{"at_mm": [star.x, star.z]} for star in made.stars]
        notes = [str(note) for note in made.notes]
        output.show_json({"format": FORMAT, "id": made.id, "stars": stars, "file": str(made.file), "notes": notes})
        return
    output.show(
        _n(
            "{id} is in {file}, with {n} star.",
            "{id} is in {file}, with {n} stars.",
            len(made.stars),
            id=made.id,
            file=made.file,
        )
    )
    for note in made.notes:
        output.show(tr(note))


def _read_stack(path: Path, folder: Path) -> Scene:
    from tada.sim.circus.box.reader import load_box
    from tada.sim.scene.reader import load_scene

    return scene_from(lambda: load_scene(path, box=load_box(folder, loose=True) if folder.is_dir() else None))


@contextmanager
def _explaining(stack: Path) -> Iterator[None]:
    from tada.sim.scene.review import Unsound

    try:
        yield
    except Unsound as error:
        explain(error.review, stack)
        output.warn(_("nothing was added to the box"))
        raise typer.Exit(output.EXPECTATION_FAILED) from None


def explain(review: Review, source: Path) -> None:
    """Say on standard error why a card or a puzzle is broken, and where its picture is."""
    from tada.ui.reports.failure import reasons, save_failure_picture

    lines = reasons(review, save_failure_picture(review, source))
    output.warn("\n      ".join([_("{name} does not work:", name=review.id), *lines]))
