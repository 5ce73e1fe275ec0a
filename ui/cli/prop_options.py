"""The flags that describe a piece. Each is also a key of a prop's table."""

from __future__ import annotations

import functools
import inspect
from typing import Annotated, Any

import typer

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.importing.request import flag_of
from tada.ui.cli.options import Command, with_options
from tada.ui.locale import _

# For each key: its type, what stands for its value in the help, and the help.
_OPTIONS: dict[str, tuple[Any, str, str]] = {
    "part": (str, "ID", _("One shape, layer or object of the file, by name or by number.")),
    "engrave": (str, "WHAT", _("What is engraved and not cut: layers or colours, with commas, or none.")),
    "ignore": (str, "LIST", _("Layers, colours or line types to leave out, with commas.")),
    "cut": (str, "LIST", _("Layers, colours or line types to cut, whatever they look like.")),
    "close_mm": (float, "G", _("The widest gap in a line that is closed. By default 0.5.")),
    "background": (str, "keep|drop", _("Whether a shape or frame as large as the page is the piece.")),
    "off_page": (str, "keep|drop", _("Whether art beyond the page's edge counts.")),
    "units": (str, "mm|cm|m|in", _("The unit of the file's numbers.")),
    "up": (str, "y|z", _("The axis that points up in the model.")),
    "height_mm": (float, "H", _("Scale it to this height, whatever its units.")),
    "thickness_mm": (float, "T", _("The thickness of a drawing. By default 10.")),
    "scale": (float, "F", _("Make it this many times as large.")),
    "density_g_cm3": (float, "D", _("In g/cm³. By default 0.65, as beech is.")),
    "mass_g": (float, "G", _("What the real piece weighs, in place of --density.")),
    "friction": (float, "F", _("By default 0.5, as painted wood has.")),
    "slip_deg": (float, "A", _("The tilt of its table at which the real piece slides, in place of --friction.")),
    "infill": (float, "SHARE", _("For a printed piece: how much of its core is filled, such as 0.15.")),
    "wall_mm": (float, "W", _("The thickness of a printed piece's solid walls. By default 0.8.")),
    "centre_of_mass_mm": (str, "X,Y,Z", _("Of a weighted piece, in mm from its origin.")),
}


def with_prop_options(command: Command) -> Command:
    """The command with these flags in place of its parameter `changes`, in which it is handed them as a `Changes`."""

    @functools.wraps(command)
    def described(**options: Any) -> None:
        from tada.models.pieces.opening import Changes

        given = {key: options.pop(key) for key in _OPTIONS}
        given["centre_of_mass_mm"] = _point(given["centre_of_mass_mm"])
        command(changes=Changes(**given), **options)

    flags = {
        key: (Annotated[kind | None, typer.Option(flag_of(key), metavar=metavar, help=text)], None)
        for key, (kind, metavar, text) in _OPTIONS.items()
    }
    own = inspect.signature(command, eval_str=True, locals={"Changes": object})  # the real one is slow to import
    others = [parameter for name, parameter in own.parameters.items() if name != "changes"]
    vars(described)["__signature__"] = own.replace(parameters=others)
    return with_options(described, described, flags)


def _point(text: str | None) -> list[float] | None:
    if text is None:
        return None
    try:
        x, y, z = (float(word) for word in text.strip("[]() ").replace(",", " ").split())
    except ValueError:
        cause = say("expected three numbers such as 0,0,5, not {value}", value=quoted(text))
        raise BadInput(cause, place="--centre-of-mass") from None
    return [x, y, z]
