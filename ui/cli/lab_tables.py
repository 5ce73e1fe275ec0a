"""What `tada lab` prints for people."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from tada.ui.cli import output
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from rich.table import Table

    from tada.sim.lab.report import BalanceReport
    from tada.sim.lab.stacking import StackOdds


def show(reports: Sequence[BalanceReport]) -> None:
    if len(reports) == 1:
        _one(reports[0])
    else:
        _side_by_side(reports)


def _one(report: BalanceReport) -> None:
    from tada.ui.reports.lab import lines, words

    output.show(f"{tr(report.piece.label)}: {words.verdict(report)}")
    output.show(words.why(report))
    if report.stands:
        output.show(words.comparison(report))
    if report.acrobat_map:
        output.show(words.footing(report))
    for hang in report.hangs:
        output.show(f"{words.hang(hang)}\n  {words.hang_scene(hang)}")
    if note := words.fixes_note(report):
        output.show(f"\n{note}")
    for fix in report.fixes:
        output.show(f"  {tr(fix.text)}: {words.fix_result(fix)}")
    for table in _tables(report):
        if table.rows:
            output.show()
            output.console().print(table)
    notes = [(_("lines"), lines.counts(report.piece.lines))] if report.piece.lines else []
    notes += [(_("making"), text) for text in words.making(report)]
    notes += [(_("assumed"), tr(text)) for text in report.piece.assumed]
    notes += [(_("warning"), tr(text)) for text in report.notes]
    output.show("\n" + "\n".join([words.frame(report), *(f"{label}: {text}" for label, text in notes)]))


def _tables(report: BalanceReport) -> Iterator[Table]:
    from tada.ui.reports.lab import words

    facts = output.table("", "")
    facts.show_header = False
    for row in words.facts(report):
        facts.add_row(*row)
    loads = output.table(_("ledge"), _("in a scene"), _("greatest load"), _("at its worse end"), numbers=(2, 3))
    for load in report.loads if words.telling_loads(report) else ():
        at_end = "" if report.rocking else words.load(load.end_load_g)
        loads.add_row(load.place, f"at_mm = [{words.lengths(load.at_mm[:2], ', ')}]", words.load(load.load_g), at_end)
    tricks = output.table(_("trick"), _("stood"), _("95% interval"), _("in a scene"), numbers=(1, 2))
    for trick in report.tricks:
        tricks.add_row(words.trick_name(trick), *_cells(trick.stack))
    yield from (facts, loads, tricks)


def _cells(stack: StackOdds) -> tuple[str, str, str]:
    from tada.ui.reports.lab import words

    return words.percent(stack.rate), words.spread(stack), "\n".join(words.scene_keys(stack)) or words.difficulty(stack)


def _show_pairs(reports: Mapping[str, BalanceReport]) -> None:
    from tada.ui.reports.lab import pairs

    table = output.table(_("lower"), _("upper"), _("stood"), _("95% interval"), _("in a scene"), numbers=(2, 3))
    for lower, row in zip(reports, pairs.grid(list(reports.values())), strict=False):
        for upper, stack in zip(reports, row, strict=True):
            if stack:
                table.add_row(output.plain(lower), output.plain(upper), *_cells(stack))
    if table.rows:
        output.show(f"\n{pairs.title()}\n{pairs.note()}")
        output.console().print(table)


def _side_by_side(reports: Sequence[BalanceReport]) -> None:
    from tada.ui.reports.lab import versions

    titled = versions.titled(reports)
    table = output.table("", *map(output.plain, titled), numbers=tuple(range(1, len(reports) + 1)))
    for row in versions.rows(reports):
        table.add_row(row.label, *(("▲ " if index == row.best else "") + cell for index, cell in enumerate(row.cells)))
    output.console().print(table)
    _show_pairs(titled)
    for name, report in titled.items():
        if lines := versions.remarks(report):
            output.show("\n".join([f"\n{name}", *(f"  {line}" for line in lines)]))
