"""`tada judge`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import scene_from
from tada.ui.cli.sheet import show_verdict
from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box


def judge(
    scenes: Annotated[list[Path], typer.Argument(metavar="SCENE...", help=_("Scene files."), readable=False)],
    hold: Annotated[
        float, typer.Option(metavar="SECONDS", help=_("Simulate this much longer, with every piece awake."))
    ] = 0.0,
    quick: Annotated[bool, typer.Option("--quick", help=_("Report only whether it stands, as soon as known."))] = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help=_("Save a picture; several scenes get numbered files."))
    ] = None,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.scene.tables import MAX_HOLD_S

    if not 0 <= hold <= MAX_HOLD_S:
        cause = say("a hold lasts from 0 to {limit:g} seconds, not {value}", limit=MAX_HOLD_S, value=hold)
        raise BadInput(cause, place="--hold")
    if quick and (hold or picture):
        raise BadInput(say("this cannot go with {other}", other="--hold" if hold else "--picture"), place="--quick")
    box, status = open_box(box_folder), 0
    for number, path in enumerate(scenes, 1):
        numbered = picture and picture.parent / f"{picture.stem}-{number}{picture.suffix}"
        try:
            _judge_one(path, box, hold, quick, picture if len(scenes) == 1 else numbered, as_json)
        except BadInput as error:
            output.warn(error.within(path))
            status = output.BAD_INPUT
    raise typer.Exit(status)


def _judge_one(path: Path, box: Box, hold: float, quick: bool, picture: Path | None, as_json: bool) -> None:
    from tada.sim.scene import reader, verdict

    scene = scene_from(lambda: reader.load_scene(path, box=box))
    heading = {"format": verdict.REPORT_FORMAT, "scene": str(path)}
    if quick:
        stable = verdict.stands(scene)
        if as_json:
            output.show_json(heading | {"stable": stable})
        else:
            output.show(f"{path}: {_('stands') if stable else _('falls')}")
        return
    result = verdict.judge(scene, hold_s=hold)
    if as_json:
        output.show_json(heading | result.as_json())
    else:
        show_verdict(str(path), result, held=hold > 0)
    if picture:
        from tada.ui.ring.picture import save_picture

        save_picture(scene, result, picture)
