"""What `tada lab` prints for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tada.ui.cli import output
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from rich.table import Table

    from tada.sim.lab.report import Report


def show(reports: Sequence[Report]) -> None:
    if len(reports) == 1:
        _one(reports[0])
    else:
        _side_by_side(reports)


def _one(report: Report) -> None:
    from tada.ui.reports.lab import lines, words

    output.show(f"{tr(report.piece.label)}: {words.verdict(report)}")
    output.show(words.why(report))
    if report.stands:
        output.show(words.comparison(report))
    if report.acrobat_map:
        output.show(words.footing(report))
    for hang in report.hangs:
        output.show(words.hang(hang))
    if note := words.fixes_note(report):
        output.show(f"\n{note}")
    for fix in report.fixes:
        output.show(f"  {tr(fix.text)}: {words.fix_result(fix)}")
    for table in _tables(report):
        if table.rows:
            output.show()
            output.console().print(table)
    flaws = [*map(words.flaw, report.making[: words.MOST_FLAWS]), words.more_flaws(report), words.miscut(report)]
    notes = [(_("making"), text) for text in flaws if text] + [
        (_("assumed"), tr(text)) for text in report.piece.assumed
    ]
    if report.piece.lines:
        notes.insert(0, (_("lines"), lines.counts(report.piece.lines)))
    notes += [(_("warning"), tr(text)) for text in report.notes]
    output.show("\n" + "\n".join([words.frame(report), *(f"{label}: {text}" for label, text in notes)]))


def _tables(report: Report) -> Iterator[Table]:
    from tada.ui.reports.lab import words

    facts = output.table("", "")
    facts.show_header = False
    for row in words.facts(report):
        facts.add_row(*row)
    loads = output.table(_("ledge"), _("greatest load"), _("at its worse end"), numbers=(1, 2))
    for load in report.loads:
        loads.add_row(load.place, words.load(load.load_g), "" if report.rocking else words.load(load.end_load_g))
    chance = _("estimated chance") if report.quick else _("after a drop")
    poses = output.table(_("resting pose"), chance, _("topples at"), numbers=(1, 2))
    for pose in words.shown_poses(report):
        tip = "" if pose.rest.rolls else f"{pose.tip_deg:.0f}°"
        poses.add_row(words.pose_name(pose), words.percent(pose.probability), tip)
    tricks = output.table(_("trick"), _("stood"), _("95% interval"), "", numbers=(1, 2))
    for trick in report.tricks:
        name = ", ".join(filter(None, (words.trick_name(trick), words.turn_name(trick))))
        tricks.add_row(name, words.percent(trick.rate), words.spread(trick), words.difficulty(trick))
    yield from (facts, loads, poses, tricks)


def _side_by_side(reports: Sequence[Report]) -> None:
    from tada.ui.reports.lab import versions

    titled = versions.titled(reports)
    table = output.table("", *map(output.plain, titled), numbers=tuple(range(1, len(reports) + 1)))
    for row in versions.rows(reports):
        table.add_row(row.label, *(("▲ " if index == row.best else "") + cell for index, cell in enumerate(row.cells)))
    output.console().print(table)
    for name, report in titled.items():
        if lines := versions.remarks(report):
            output.show("\n".join([f"\n{name}", *(f"  {line}" for line in lines)]))
