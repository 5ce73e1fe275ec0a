"""The options that describe a workshop, for `tada lab` and `tada kit`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import say
from tada.ui.cli.experiments import check_range
from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.models.making.checks import Limits

_MOST_MM = 20

KerfOption = Annotated[
    float | None, typer.Option(help=_("The width of the cut, which cut files allow for. A laser's is 0.1 to 0.25."))
]
CutterOption = Annotated[str, typer.Option(metavar="laser|router", help=_("Whose usual limits to check against."))]
FeatureOption = Annotated[float | None, typer.Option(help=_("The finest tip or gap that can be cut. By default 1."))]
HoleOption = Annotated[float | None, typer.Option(help=_("The smallest hole: 1 for a laser, and 3.2 for a router."))]
RadiusOption = Annotated[
    float | None, typer.Option(help=_("The tightest inner corner: 0 for a laser, and 1.6 for a router."))
]
NeckOption = Annotated[float | None, typer.Option(help=_("The thinnest neck that will not snap. By default 2."))]


def limits_of(cutter: str, **given: float | None) -> Limits:
    """The cutter's usual limits, with those that flags have changed."""
    from tada.models.base.documents import fold
    from tada.models.making.checks import CUTTERS
    from tada.models.making.cutting import MAX_KERF_MM

    if fold(cutter) not in CUTTERS:
        raise BadInput(unknown(say("cutter"), cutter, CUTTERS), place="--cutter")
    for name, value in given.items():
        check_range("--" + name.replace("_", "-"), value, 0, MAX_KERF_MM if name == "kerf_mm" else _MOST_MM)
    return replace(CUTTERS[fold(cutter)], **{name: value for name, value in given.items() if value is not None})
