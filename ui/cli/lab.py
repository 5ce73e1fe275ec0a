"""`tada lab`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput
from tada.models.base.outputs import check_outputs, write_output
from tada.models.base.text import say
from tada.ui.cli import making, output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import MAX_JOBS, JobsOption, SeedOption, check_range, stages, warn_of_imports
from tada.ui.cli.lab_tables import show
from tada.ui.cli.prop_options import with_prop_options
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.models.pieces.kind import Kind
    from tada.models.pieces.opening import Changes
    from tada.sim.lab.report import BalanceReport


MOST_COMPARED = 6


@with_prop_options
def lab(
    props: Annotated[
        list[str],
        typer.Argument(
            metavar="PROP...",
            help=_(
                "A kind such as horse, or an SVG, DXF, STL, OBJ, PLY, glTF, 3MF or prop file. Several are compared."
            ),
        ),
    ],
    changes: Changes,
    quick: Annotated[bool, typer.Option("--quick", help=_("Only what geometry tells, with no trials."))] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help=_("Also write the report as one page, with pictures."))
    ] = None,
    fix: Annotated[
        Path | None,
        typer.Option(metavar="OUT.svg", help=_("Write the drawing with the least change that makes it steady.")),
    ] = None,
    fix_deg: Annotated[float, typer.Option(metavar="A", help=_("The tipping angle that fixes aim for."))] = 5.0,
    export: Annotated[
        Path | None, typer.Option(metavar="OUT", help=_("Write the piece as .svg or .stl, or as a .dxf file to cut."))
    ] = None,
    kerf_mm: making.KerfOption = None,
    cutter: making.CutterOption = "laser",
    feature_mm: making.FeatureOption = None,
    hole_mm: making.HoleOption = None,
    inner_radius_mm: making.RadiusOption = None,
    neck_mm: making.NeckOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.models.making import export as exporting
    from tada.sim.lab.experiments import full_reports, quick_report
    from tada.sim.lab.fixes import check_aim

    check_range("--jobs", jobs, 1, MAX_JOBS)
    check_aim(fix_deg, "--fix-deg")
    limits = making.limits_of(
        cutter,
        kerf_mm=kerf_mm,
        feature_mm=feature_mm,
        hole_mm=hole_mm,
        inner_radius_mm=inner_radius_mm,
        neck_mm=neck_mm,
    )
    _check_names(props, export, fix, kerf_mm)
    kinds = _opened(props, changes, box_folder, html)
    check_outputs(export, html, fix)
    if fix:
        _check_fixable(kinds[0], fix)
    if export:
        for warning in exporting.export(kinds[0], export, kerf_mm):
            output.warn(tr(warning))
    only_export = bool(export and not html and not fix)
    if only_export and not as_json:
        warn_of_imports(kinds)
        output.show(_("Saved {path}", path=export))
        return
    reports = [replace(quick_report(kind, limits, fix_deg), prop=prop) for prop, kind in zip(props, kinds, strict=True)]
    if not quick and not only_export:
        shows_drops = as_json or bool(html and len(reports) == 1)
        with stages() as progress:
            reports = full_reports(
                reports, seed, jobs, progress, drops=shows_drops, all_tricks=as_json or len(reports) == 1
            )
    if as_json:
        for report in reports:
            output.show_json(report.as_json())
    else:
        show(reports)
    if html:
        write_output(html, _page(reports))
    for path in () if as_json else filter(None, (export, html)):
        output.show(_("Saved {path}", path=path))
    if fix:
        _write_fix(reports[0], fix, kerf_mm, quietly=as_json)


def _opened(props: Sequence[str], changes: Changes, box_folder: Path | None, html: Path | None) -> list[Kind]:
    """If a drawing makes no piece, the page still shows how its lines were read."""
    from tada.models.pieces.opening import lines_of_refused, open_prop
    from tada.sim.lab.experiments import named
    from tada.ui.reports.lab.lines import refusal_page

    kinds = []
    with stages():
        box = open_box(box_folder)
    for prop in [named(prop, box.kinds) for prop in props]:
        try:
            with stages():
                kinds.append(open_prop(prop, changes, known=box.kinds, defaults=box.material, flags=True))
        except BadInput as error:
            if html and isinstance(prop, Path) and (lines := lines_of_refused(prop, changes)):
                write_output(html, refusal_page(prop.name, error.cause, lines))
                output.warn(_("{path} shows how its lines were read", path=html))
            raise
    return kinds


def _check_names(props: Sequence[str], export: Path | None, fix: Path | None, kerf_mm: float | None) -> None:
    from tada.models.making.export import check_export_name

    if len(props) > MOST_COMPARED:
        raise BadInput(say("at most {limit} props can be compared at once", limit=MOST_COMPARED))
    for flag, path, kerf in (("--export", export, kerf_mm), ("--fix", fix, None)):
        if path:
            check_export_name(path, kerf)
            if len(props) > 1:
                raise BadInput(say("this writes one piece, so name only one"), place=flag)


def _check_fixable(kind: Kind, path: Path) -> None:
    from tada.models.making.plank import plank_of

    if path.suffix.lower() != ".stl" and not plank_of(kind.shape):
        raise BadInput(
            say("this piece is not cut from a plank, so it has no outline; name an .stl file"), place="--fix"
        )


def _write_fix(report: BalanceReport, path: Path, kerf_mm: float | None, *, quietly: bool) -> None:
    from tada.models.making.export import export
    from tada.sim.lab.fix_file import fixed_drawing

    best = next((fix for fix in report.fixes if fix.is_steady and fix.change != "pin"), None)
    if best is None and report.tip_deg < report.fix_deg:
        output.warn(_("no small change of its outline makes it steady, so {path} was not written", path=path))
        raise typer.Exit(output.EXPECTATION_FAILED)
    suffix = path.suffix.lower()
    kerf_mm = kerf_mm if suffix == ".dxf" else None  # with which it is a file to cut
    layered = fixed_drawing(report.piece, best, suffix) if kerf_mm is None else None
    if layered:
        write_output(path, layered)
    else:
        piece = best.piece if best else report.piece
        for warning in export(piece, path, kerf_mm, in_place=True):
            output.warn(tr(warning))
    if not quietly:
        output.show(_("Saved {path}: {change}", path=path, change=best.text if best else say("it is steady as it is")))
        if layered and best and best.changed.area:
            output.show(
                _("That is a new layer on your drawing. Open it with the same flags; --export joins it for cutting.")
            )
    if best and best.thickness_mm > report.size_mm[1] + 1e-6 and suffix != ".stl":
        output.warn(_("an outline has no thickness, so open it with --thickness-mm {mm:g}", mm=best.thickness_mm))


def _page(reports: Sequence[BalanceReport]) -> str:
    from tada.ui.reports.lab import page, versions

    return page.page(reports[0]) if len(reports) == 1 else versions.page(versions.titled(reports))
