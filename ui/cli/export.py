"""`tada export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tada.models.base.errors import BadInput
from tada.models.base.outputs import write_output
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import scene_from
from tada.ui.locale import _


def export(
    scene: Annotated[Path, typer.Argument(metavar="SCENE", help=_("A scene file."), readable=False)],
    out: Annotated[Path, typer.Argument(metavar="OUT.xml", help=_("The MJCF file to write."), readable=False)],
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.sim.physics.initial_poses import lay_out
    from tada.sim.scene.mjcf import body_name, mjcf_of
    from tada.sim.scene.reader import load_scene
    from tada.sim.scene.verdict import REPORT_FORMAT

    if out.suffix.lower() != ".xml":
        raise BadInput(say("an MJCF file's name must end in .xml"), out)
    box = open_box(box_folder)
    try:
        layout = lay_out(scene_from(lambda: load_scene(scene, box=box)))
        text = mjcf_of(layout)
    except BadInput as error:
        raise error.within(scene) from None
    write_output(out, text)
    if as_json:
        bodies = {name: body_name(name, layout) for name in layout.pieces}
        output.show_json({"format": REPORT_FORMAT, "scene": str(scene), "file": str(out), "bodies": bodies})
    else:
        output.show(_("Saved {path}", path=str(out)))
