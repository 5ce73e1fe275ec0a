"""`tada kit`."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.files import noting_reads, read_text
from tada.models.base.outputs import check_output, is_own_output, write_outputs
from tada.models.base.text import say
from tada.ui.cli import making, output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.box_commands import explain
from tada.ui.cli.experiments import check_range, stages, warn_of_imports
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.models.making.kit import Kit
    from tada.sim.circus.box.box import Box
    from tada.sim.design.kit_contents import KitContents
    from tada.sim.lab.report import Flaw

FORMAT = 1
PARTS = "parts.csv"
BOOKLET = "print-and-play.pdf"
_SHEET_RANGE_MM = (20, 5000)
_THICKNESS_RANGE_MM = (1, 100)
_MOST_SPARES = 100
_SHEET_FILE = re.compile(r"cut-\d+\.(dxf|svg)")


def kit(
    out: Annotated[Path, typer.Option(metavar="DIR", help=_("The folder to write the kit in."))],
    sheet_mm: Annotated[str, typer.Option(metavar="WxH", help=_("The size of a sheet of wood."))] = "300x200",
    paper: Annotated[str, typer.Option(metavar="a4|letter", help=_("The paper to print on."))] = "a4",
    expansion: Annotated[bool, typer.Option("--expansion", help=_("Only what the box adds or changes."))] = False,
    thickness_mm: Annotated[
        float | None, typer.Option(help=_("Cut every flat piece from wood of this thickness."))
    ] = None,
    spares: Annotated[int, typer.Option(metavar="N", help=_("Make this many more of each piece."))] = 0,
    kerf_mm: making.KerfOption = None,
    cutter: making.CutterOption = "laser",
    feature_mm: making.FeatureOption = None,
    hole_mm: making.HoleOption = None,
    inner_radius_mm: making.RadiusOption = None,
    neck_mm: making.NeckOption = None,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    from tada.models.making.kit import make_kit
    from tada.sim.design.kit_contents import kit_contents
    from tada.sim.lab.report import flaws_of
    from tada.ui.reports.kit import parts
    from tada.ui.reports.kit.booklet import booklet
    from tada.ui.reports.kit.paper import PAPERS

    limits = making.limits_of(
        cutter,
        kerf_mm=kerf_mm,
        feature_mm=feature_mm,
        hole_mm=hole_mm,
        inner_radius_mm=inner_radius_mm,
        neck_mm=neck_mm,
    )
    size = _size(sheet_mm)
    paper = paper.strip().lower()
    if paper not in PAPERS:
        raise BadInput(unknown(say("paper"), paper, PAPERS), place="--paper")
    if out.exists() and not out.is_dir():
        raise BadInput(say("this is a file, not a folder"), out)
    check_range("--thickness-mm", thickness_mm, *_THICKNESS_RANGE_MM)
    check_range("--spares", spares, 0, _MOST_SPARES)
    if expansion and box_folder is None:
        raise BadInput(say("this only goes with {key}", key="--box"), place="--expansion")
    with stages() as progress:
        box = open_box(box_folder)
        progress(say("Packing the sheets"), 0.0)
        contents = kit_contents(box, expansion=expansion, thickness_mm=thickness_mm, spares=spares)
        made = make_kit(contents.counts, size, limits.kerf_mm)
        files = dict(made.files()) | {PARTS: parts.parts_csv(made)}
        for name in (*files, BOOKLET):
            check_output(out / name)
        progress(say("Judging the cards"), 0.1)
        _refuse_if_broken(contents, thickness_mm)
        flaws = {part.kind.name: flaws_of(part.kind, limits) for part in made.parts}
        progress(say("Drawing the cards"), 0.3)
        files[BOOKLET], missing_letters = booklet(contents, made, paper)
    obsolete, foreign = _left_over(out, files)
    write_outputs({out / name: content for name, content in files.items()}, obsolete=obsolete)
    warn_of_imports(part.kind for part in made.parts)
    _warn_of_omissions(box, missing_letters, foreign)
    if as_json:
        sheets = [{"name": s.name, "thickness_mm": s.thickness_mm, "pieces": list(s.cuts)} for s in made.sheets]
        listed = [row | {"making": [flaw.as_json() for flaw in flaws[str(row["kind"])]]} for row in parts.rows(made)]
        asked = {"out": str(out), "paper": paper, "sheet_mm": size, "kerf_mm": made.kerf_mm}
        asked |= {"expansion": expansion, "thickness_mm": thickness_mm, "spares": spares}
        output.show_json({"format": FORMAT, **asked, "files": list(files), "sheets": sheets, "parts": listed})
    else:
        _show(made, flaws)
        output.show(_("Saved in {folder}: {files}", folder=out, files=list(files)))


def _refuse_if_broken(contents: KitContents, thickness_mm: float | None) -> None:
    broken = []
    for review in contents.reviews():
        for warning in review.warnings:
            output.warn(_("warning: {warning}", warning=warning))
        if not review.passed:
            explain(review, contents.box.folder or Path())
            broken.append(review.id)
    if not broken:
        return
    if thickness_mm:
        output.warn(
            _("no kit was made, since these do not work at {mm:g} mm thick: {ids}", mm=thickness_mm, ids=broken)
        )
    else:
        output.warn(_("no kit was made, since these do not work: {ids}", ids=broken))
    raise typer.Exit(output.EXPECTATION_FAILED)


def _left_over(out: Path, files: Collection[str]) -> tuple[list[Path], list[str]]:
    """An earlier kit's sheets and models that this one lacks: those to delete, and those that someone has changed."""
    from tada.ui.reports.kit.parts import files_listed

    if not out.is_dir():
        return [], []
    models = set()
    if is_own_output(out / PARTS):
        with noting_reads():  # it is no input, and will be replaced
            models = files_listed(read_text(out / PARTS))
    old = [path for path in sorted(out.iterdir()) if _SHEET_FILE.fullmatch(path.name) or path.name in models]
    old = [path for path in old if path.name not in files]
    own = [path for path in old if is_own_output(path)]
    return own, [path.name for path in old if path not in own]


def _warn_of_omissions(box: Box, missing_letters: list[str], foreign: list[str]) -> None:
    from tada.sim.circus.box.folder import prop_name

    if missing_letters:
        output.warn(
            _(
                "{file} shows □ for these letters, which no font here can print: {letters}",
                file=BOOKLET,
                letters=missing_letters,
            )
        )
    if foreign:
        output.warn(_("these are left from an earlier kit, and are no part of this one: {files}", files=foreign))
    if unused := [path.name for path in box.loose if prop_name(path) not in box.kinds]:
        output.warn(
            _("these drawings are not in the box, so not in the kit; tada box add adds them: {files}", files=unused)
        )


def _size(text: str) -> tuple[float, float]:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) *[x×*,] *(\d{1,9}(?:\.\d+)?)(?: *mm)?", text.strip().lower())
    if not found:
        raise BadInput(say("expected a size such as 300x200, not {value}", value=quoted(text)), place="--sheet-mm")
    for side in found.groups():
        check_range("--sheet-mm", float(side), *_SHEET_RANGE_MM)
    return float(found[1]), float(found[2])


def _show(made: Kit, flaws: dict[str, tuple[Flaw, ...]]) -> None:
    from tada.ui.reports.kit import parts
    from tada.ui.reports.lab import words

    table = output.table(_("piece"), _("count"), _("size") + " (mm)", _("mass"), _("made from"), numbers=(1, 2, 3))
    notes = [*parts.stock(made), parts.kerf(made)]
    for part in made.parts:
        kind = part.kind
        name = tr(part.kind.label)
        sizes = words.lengths(kind.shape.size), words.grams(kind.mass_g)
        table.add_row(output.plain(name), str(part.count), *sizes, output.plain(", ".join(part.files)))
        if found := [flaw for flaw in flaws[kind.name] if flaw.problem != "small_part"]:
            more = [_("And {count} more, which --json lists.", count=len(found) - 1)] if found[1:] else []
            notes.append(". ".join([f"{name}: {words.flaw(found[0])}", *more]))
    if any(flaw.problem == "small_part" for found in flaws.values() for flaw in found):
        notes.append(parts.choking())
    output.console().print(table)
    output.show("\n" + "\n".join(notes))
