"""Saving a verdict's picture, and the `--view` option."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput, quoted
from tada.models.base.outputs import write_output
from tada.models.base.text import say
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.sim import Scene, Verdict
    from tada.sim.scene.sketch import Viewpoint

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}

ViewOption = Annotated[
    str | None,
    typer.Option(metavar="SIDE", help=_("Draw plainly, from front, back, left, right, top, or two angles: 30,20.")),
]


def parse_view(text: str | None) -> Viewpoint | None:
    """A side's name, or the degrees round from the front and above the table."""
    from tada.sim.scene.sketch import VIEWS, Viewpoint

    if text is None:
        return None
    if (name := text.strip().lower()) in VIEWS:
        return VIEWS[name]
    try:
        view = Viewpoint(*map(float, text.split(",")))
        if abs(view.round_deg) <= 360 and 0 <= view.above_deg <= 90:
            return view
    except (TypeError, ValueError):
        pass
    cause = say("expected {sides}, or two angles such as 30,20; not {value}", sides=list(VIEWS), value=quoted(text))
    raise BadInput(cause, place="--view")


def save_picture(scene: Scene, verdict: Verdict, path: Path, view: Viewpoint | None = None) -> None:
    """In the theatre, unless a `view` is given."""
    if path.suffix.lower() not in _FORMATS:
        raise BadInput(say("a picture's name must end in one of {endings}", endings=list(_FORMATS)), path)
    if view:
        from tada.ui.pictures.diagram import plain_picture

        state = tr(verdict.state)
        image = plain_picture(verdict.end, view, f"{tr(scene.title)}: {state}" if scene.title else state)
    else:
        from tada.ui.ring.picture import picture_of

        image = picture_of(scene, verdict)
    image.save(file := io.BytesIO(), _FORMATS[path.suffix.lower()])
    write_output(path, file.getvalue())
