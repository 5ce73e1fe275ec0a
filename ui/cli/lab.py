"""`tada lab`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.files import check_output, write_output
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import MAX_JOBS, JobsOption, SeedOption, check_range, stages, warn_of_imports
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.models.pieces.kind import Kind
    from tada.sim.lab.report import Report


def lab(
    prop: Annotated[
        str,
        typer.Argument(
            metavar="PROP", help=_("A kind such as horse, or an SVG, STL, OBJ, PLY, glTF, 3MF or prop file.")
        ),
    ],
    units: Annotated[str | None, typer.Option(metavar="mm|cm|m|in", help=_("The unit of the file's numbers."))] = None,
    up: Annotated[str | None, typer.Option(metavar="y|z", help=_("The axis that points up in the model."))] = None,
    height_mm: Annotated[float | None, typer.Option(help=_("Scale it to this height, whatever its units."))] = None,
    thickness_mm: Annotated[float | None, typer.Option(help=_("The thickness of a drawing. By default 10."))] = None,
    scale: Annotated[float | None, typer.Option(help=_("Make it this many times as large."))] = None,
    density: Annotated[float | None, typer.Option(help=_("In g/cm³. By default 0.65, as beech is."))] = None,
    friction: Annotated[float | None, typer.Option(help=_("By default 0.5, as painted wood has."))] = None,
    centre_of_mass: Annotated[
        str | None,
        typer.Option(metavar="X,Y,Z", help=_("Of a weighted piece, in mm from the middle of its bottom.")),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help=_("Only what geometry tells, with no trials."))] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help=_("Also write the report as one page, with pictures."))
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="OUT", help=_("Write the piece as an .svg or .stl file, to start from."))
    ] = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.models.making import export as exporting
    from tada.models.pieces.opening import Changes, open_prop
    from tada.sim.lab.report import full_report, quick_report

    check_range("--jobs", jobs, 1, MAX_JOBS)
    if export:
        exporting.check_export_name(export)
    changes = Changes(scale, density, friction, _point(centre_of_mass), units, up, height_mm, thickness_mm)
    with stages():
        kinds = open_box(box_folder).kinds
        kind = open_prop(_named(prop, kinds), changes, known=kinds, flags=True)
    if html:
        check_output(html, ".html")
    if export:
        exporting.export(kind, export)
    only_export = bool(export and not html)
    if only_export and not as_json:
        warn_of_imports([kind])
    else:
        with stages() as progress:
            report = quick_report(kind) if quick or only_export else full_report(kind, seed, jobs, progress)
        if as_json:
            output.show_json(report.as_json() | {"prop": prop})
        else:
            _show(report)
        if html:
            from tada.ui.reports.lab.page import page

            write_output(html, page(report))
    for path in () if as_json else filter(None, (export, html)):
        output.show(_("Saved {path}", path=path))


def _point(text: str | None) -> list[float] | None:
    if text is None:
        return None
    try:
        x, y, z = (float(word) for word in text.strip("[]() ").replace(",", " ").split())
    except ValueError:
        cause = say("expected three numbers such as 0,0,5, not {value}", value=quoted(text))
        raise BadInput(cause, place="--centre-of-mass") from None
    return [x, y, z]


def _named(prop: str, kinds: Mapping[str, Kind]) -> Path | Kind:
    from tada.models.base.documents import fold

    if fold(prop) in kinds and not (Path(prop).suffix and Path(prop).is_file()):
        return kinds[fold(prop)]
    if Path(prop).suffix or Path(prop).name != prop:
        return Path(prop)
    raise BadInput(unknown(say("kind"), prop, kinds))


def _show(report: Report) -> None:
    from tada.ui.reports.lab import words

    prop, console = report.prop, output.console()
    output.show(f"{tr(prop.kind.label)}: {words.verdict(prop)}")
    if prop.stands:
        output.show(words.comparison(report))
    if report.footing:
        output.show(words.footing(report))
    facts = output.table("", "")
    facts.show_header = False
    for row in words.facts(report):
        facts.add_row(*row)
    chance = _("estimated chance") if report.quick else _("after a drop")
    poses = output.table(_("resting pose"), chance, _("topples at"), numbers=(1, 2))
    for pose in words.shown_poses(report):
        poses.add_row(
            words.pose_name(pose), words.percent(pose.chance), "" if pose.rest.rolls else f"{pose.tip_deg:.0f}°"
        )
    tricks = output.table(_("trick"), _("stood"), _("95% interval"), "", numbers=(1, 2))
    for trick in report.tricks:
        odds = words.percent(trick.sloppy.rate), words.spread(trick.sloppy)
        tricks.add_row(words.trick_name(trick), *odds, words.difficulty(trick))
    for table in (facts, poses, tricks):
        if table.rows:
            output.show()
            console.print(table)
    notes = [(_("assumed"), text) for text in prop.kind.assumed] + [(_("warning"), text) for text in report.warnings]
    if notes:
        output.show("\n" + "\n".join(f"{label}: {tr(text)}" for label, text in notes))
