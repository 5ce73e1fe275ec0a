"""`tada demo`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.pictures import save_picture
from tada.ui.cli.verdict_text import show_verdict
from tada.ui.locale import _, tr

_PICTURE = Path("tada-demo.png")


def demo(
    picture: Annotated[Path, typer.Option(metavar="OUT.png", help=_("Where to save the picture."))] = _PICTURE,
    as_json: output.JsonOption = False,
    box_folder: BoxOption = None,
) -> None:
    from tada.scenes import FOLDER
    from tada.sim.scene.by_hand import built_by_hand
    from tada.sim.scene.reader import load_scene
    from tada.sim.scene.verdict import REPORT_FORMAT, judge

    scene = built_by_hand(load_scene(FOLDER / "grand-finale.toml", box=open_box(box_folder)))
    verdict = judge(scene)
    if not as_json:
        output.show(_("The hand has built an act of {count} pieces, and let go.", count=len(scene.pieces)))
        show_verdict(tr(scene.title or ""), verdict)
    save_picture(scene, verdict, picture)
    if as_json:
        output.show_json({"format": REPORT_FORMAT, "scene": "demo", "picture": str(picture)} | verdict.as_json())
    else:
        output.show(_("The picture is in {path}", path=picture))
