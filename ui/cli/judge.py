"""`tada judge`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from tada.models.base.errors import BadInput
from tada.models.base.outputs import write_output
from tada.models.base.text import Text, say
from tada.sim.physics.budget import check_budget
from tada.sim.physics.tolerances import BUDGET_S
from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import BudgetOption, scene_from
from tada.ui.cli.pictures import ViewOption, parse_view, save_picture
from tada.ui.cli.verdict_text import show_verdict
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box
    from tada.sim.scene.scene import Scene
    from tada.sim.scene.sketch import Viewpoint

_RECORDINGS = (".csv", ".gif", ".glb")


def judge(
    scenes: Annotated[
        list[Path],
        typer.Argument(metavar="SCENE...", help=_("Scene files, puzzles or the ids of cards."), readable=False),
    ],
    hold: Annotated[
        float, typer.Option(metavar="SECONDS", help=_("Simulate this much longer, with every piece awake."))
    ] = 0.0,
    quick: Annotated[bool, typer.Option("--quick", help=_("Report only whether it stands, as soon as known."))] = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help=_("Save a picture; several scenes get numbered files."))
    ] = None,
    margin: Annotated[
        bool, typer.Option("--margin", help=_("Also report how far the table could tilt, and what goes first."))
    ] = False,
    towards: Annotated[
        float | None,
        typer.Option(metavar="DEG", help=_("Give the margin along this heading alone: 0 is +x, and 90 is +y.")),
    ] = None,
    forces: Annotated[bool, typer.Option("--forces", help=_("Also report the force at every contact."))] = False,
    record: Annotated[
        Path | None,
        typer.Option(metavar="OUT.csv|gif|glb", help=_("Simulate, and save where each piece is at each moment.")),
    ] = None,
    view: ViewOption = None,
    budget_s: BudgetOption = BUDGET_S,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.scene.tables import MAX_HOLD_S
    from tada.sim.scene.verdict import check_heading

    if not 0 <= hold <= MAX_HOLD_S:
        cause = say("a hold lasts from 0 to {limit:g} seconds, not {value}", limit=MAX_HOLD_S, value=hold)
        raise BadInput(cause, place="--hold")
    check_budget(budget_s, "--budget")
    if towards is not None:
        check_heading(towards, "--towards")
        if not margin:
            raise BadInput(say("this only goes with {key}", key="--margin"), place="--towards")
    extras = {"--hold": hold, "--picture": picture, "--margin": margin, "--forces": forces, "--record": record}
    if quick and (other := next((flag for flag, given in extras.items() if given), None)):
        raise BadInput(say("this cannot go with {other}", other=other), place="--quick")
    if record and record.suffix.lower() not in _RECORDINGS:
        raise BadInput(say("a recording's name must end in {endings}", endings=_RECORDINGS), place="--record")
    if view is not None and not picture and not (record and record.suffix.lower() == ".gif"):
        raise BadInput(say("this only goes with {key}", key=("--picture", "--record OUT.gif")), place="--view")
    side = parse_view(view)
    box = open_box(box_folder)
    status = 0
    for number, path in enumerate(scenes, 1):
        outputs = [out and (out if len(scenes) == 1 else _numbered(out, number)) for out in (picture, record)]
        asked = _Asked(hold, quick, margin, towards, forces, budget_s, as_json, outputs[0], outputs[1], side)
        try:
            _judge_one(path, box, asked)
        except BadInput as error:
            output.warn(error.within(path))
            status = output.BAD_INPUT
    raise typer.Exit(status)


class _Asked(NamedTuple):
    hold_s: float
    quick: bool
    margin: bool
    towards_deg: float | None
    forces: bool
    budget_s: float
    as_json: bool
    picture: Path | None
    record: Path | None
    view: Viewpoint | None


def _numbered(path: Path, number: int) -> Path:
    return path.parent / f"{path.stem}-{number}{path.suffix}"


def _judge_one(path: Path, box: Box, asked: _Asked) -> None:
    from tada.sim.scene import cards, verdict

    scene = scene_from(lambda: cards.find_scene(path, box))
    heading = {"format": verdict.REPORT_FORMAT, "scene": str(path)}
    if asked.quick:
        _show_quickly(scene, heading, asked)
        return
    result = verdict.judge(
        scene,
        asked.hold_s,
        margin=asked.margin,
        forces=asked.forces,
        towards_deg=asked.towards_deg,
        budget_s=asked.budget_s,
    )
    if asked.record:
        result = replace(result, warnings=result.warnings + _record(scene, asked.hold_s, asked.record, asked.view))
    stars = scene.stars_taken(result.end) if isinstance(scene, cards.PuzzleScene) else None
    if asked.as_json:
        output.show_json(heading | result.as_json() | ({"stars": stars.taken} if stars else {}))
    else:
        show_verdict(str(path), result, held=asked.hold_s > 0, stars=stars)
    if asked.picture:
        save_picture(scene, result, asked.picture, asked.view)


def _show_quickly(scene: Scene, heading: dict[str, object], asked: _Asked) -> None:
    from tada.sim.scene.verdict import decide, state_text

    decision = decide(scene, budget_s=asked.budget_s)
    if asked.as_json:
        warnings = [str(warning) for warning in decision.warnings]
        output.show_json(heading | {"stable": decision.stable, "sure": decision.sure, "warnings": warnings})
    else:
        output.show(f"{heading['scene']}: {tr(state_text(decision.stable, decision.sure))}")
    for warning in decision.warnings:
        output.warn(f"{heading['scene']}: {_('warning: {warning}', warning=warning)}")


def _record(scene: Scene, more_s: float, path: Path, view: Viewpoint | None) -> tuple[Text, ...]:
    from tada.sim.physics.initial_poses import lay_out
    from tada.sim.physics.recording import record
    from tada.ui.reports.trajectory import trajectory_csv

    recording = record(layout := lay_out(scene), more_s)
    if path.suffix.lower() == ".csv":
        write_output(path, trajectory_csv(recording))
    else:
        from tada.ui.reports.animation import gif, glb

        write_output(path, gif(layout, recording, view) if path.suffix.lower() == ".gif" else glb(layout, recording))
    return recording.warnings
