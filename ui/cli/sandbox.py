"""`tada sandbox`, and `tada` by itself."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.demo import demo
from tada.ui.cli.experiments import scene_from
from tada.ui.cli.hands import HandOption, chosen_hand
from tada.ui.cli.window import open_window
from tada.ui.locale import _


def menu(
    context: typer.Context,
    box_folder: BoxOption = None,
    version: Annotated[bool, typer.Option("--version", help=_("Print the version."))] = False,
) -> None:
    if version:
        from importlib.metadata import version as version_of

        output.show(f"tada {version_of('tada')}")
        raise typer.Exit
    if context.invoked_subcommand:
        # A box that is named before the command is the command's.
        given = {"box_folder": box_folder} if box_folder else {}
        context.default_map = {context.invoked_subcommand: given | {"circus": given}}
        return
    from tada.ui.engine.display import NoDisplay

    try:
        open_window(context, box=open_box(box_folder))
    except NoDisplay:
        output.warn(_("there is no display, so here is the demo instead"))
        demo(box_folder=box_folder)


def sandbox(
    context: typer.Context,
    scene: Annotated[
        Path | None, typer.Argument(metavar="[SCENE]", help=_("A scene file to start from."), readable=False)
    ] = None,
    prop: Annotated[
        Path | None, typer.Option(metavar="FILE", help=_("A mesh, SVG or prop file to work on."), readable=False)
    ] = None,
    hand: HandOption = None,
    box_folder: BoxOption = None,
) -> None:
    from tada.sim.circus.box.box import STANDARD
    from tada.sim.circus.box.reader import load_box
    from tada.sim.physics.initial_poses import lay_out
    from tada.sim.scene.reader import load_scene
    from tada.ui.screens.menu import Menu
    from tada.ui.screens.sandbox.screen import Sandbox

    style = chosen_hand(hand)
    contents = load_box(box_folder, loose=True) if box_folder else STANDARD
    opened = None
    if scene:
        loaded = scene_from(lambda: load_scene(scene, box=contents))
        opened = (loaded, scene.absolute(), lay_out(loaded))
    open_window(context, partial(Sandbox, box=contents, opened=opened, prop=prop, hand=style, menu=Menu), contents)
