"""A verdict, printed for a person."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tada.ui.cli import output
from tada.ui.locale import _, _n, tr

if TYPE_CHECKING:
    from tada.sim import Verdict
    from tada.sim.physics.forces import Force
    from tada.sim.scene.cards import StarCount
    from tada.sim.scene.verdict import PieceVerdict


def _show_forces(forces: Sequence[Force]) -> None:
    table = output.table(_("piece"), _("pushed by"), _("force x, y, z (g)"), _("at x, y, z (mm)"), numbers=(2, 3))
    for force in forces:
        grams = ", ".join(f"{round(value, 3) + 0.0:.3f}" for value in force.force_g)
        at = ", ".join(f"{round(value, 1) + 0.0:.1f}" for value in force.at_mm)
        table.add_row(*map(output.plain, (force.on, force.by or _("the floor"), grams, at)))
    output.console().print(table)
    output.show()


def show_verdict(name: str, verdict: Verdict, *, held: bool = False, stars: StarCount | None = None) -> None:
    """A puzzle has `stars` in place of applause."""
    from tada.sim.scene.findings import margin_texts

    facts = [tr(verdict.state), _("{mm:.1f} mm high", mm=verdict.height_mm)]
    if stars:
        facts.append(_("stars: {taken} of {total}", taken=stars.taken, total=stars.total))
    else:
        facts.append(_n("{n} point", "{n} points", verdict.score.total))
    if held:
        facts.append(_("drifted {mm:.3f} mm", mm=verdict.drift_mm))
    is_read = verdict.pieces or not verdict.start.pieces
    output.show(f"{name}: {', '.join(facts) if is_read else facts[0]}")
    for warning in verdict.warnings:
        output.show(_("warning: {warning}", warning=warning))
    for text in margin_texts(verdict.margin) if verdict.margin else ():
        output.show(tr(text))
    if not verdict.pieces:
        return
    _show_pieces(verdict)
    if verdict.forces:
        _show_forces(verdict.forces)
    if stars:
        for reason in stars.reasons:
            output.show(f"   x  {tr(reason)}")
    else:
        _show_score(verdict)


def _show_pieces(verdict: Verdict) -> None:
    headings = (_("piece"), _("kind"), _("where"), _("carries"), _("top (mm)"), _("moved (mm)"))
    table = output.table(*headings, numbers=(4, 5))
    for name, piece in verdict.pieces.items():
        lengths = (f"{piece.top_mm:.1f}", f"{piece.moved_mm:.2f}")
        table.add_row(*map(output.plain, (name, piece.kind, _where(piece), ", ".join(piece.carries), *lengths)))
    output.show()
    output.console().print(table)
    output.show()


def _where(piece: PieceVerdict) -> str:
    if piece.fixed:
        return _("fixed")
    if piece.backstage:
        return _("backstage")
    return _("on the ground") if piece.on_ground else _("off the ground")


def _show_score(verdict: Verdict) -> None:
    for award in verdict.score.awards:
        pieces = f" ({', '.join(award.pieces)})" if award.pieces else ""
        output.show(f"{award.points:+4d}  {tr(award.reason)}{pieces}")
    for fault in verdict.score.faults:
        spoils = "; " + _("so no points for {pieces}", pieces=fault.spoils) if fault.spoils else ""
        output.show(f"   x  {fault.piece}: {tr(fault.reason)} [{fault.code}]{spoils}")
    if verdict.shortfall:
        output.show("   x  " + _("challenge not met: {reason}", reason=verdict.shortfall))
    output.show(f"{verdict.score.total:4d}  {_('applause in all')}\n")
