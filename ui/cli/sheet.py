"""A verdict, printed for a person."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tada.ui.cli import output
from tada.ui.locale import _, _n, tr

if TYPE_CHECKING:
    from tada.sim import Verdict


def show_verdict(name: str, verdict: Verdict, *, held: bool = False) -> None:
    state = _("stands") if verdict.stable else _("falls") if verdict.settled else _("did not settle")
    facts = [state, _("{mm:.1f} mm high", mm=verdict.height_mm), _n("{n} point", "{n} points", verdict.score.total)]
    if held:
        facts.append(_("drifted {mm:.3f} mm", mm=verdict.drift_mm))
    output.show(f"{name}: {', '.join(facts)}")
    if not verdict.pieces:
        return
    table = output.table(
        _("piece"), _("kind"), _("where"), _("carries"), _("top (mm)"), _("moved (mm)"), numbers=(4, 5)
    )
    for piece_id, piece in verdict.pieces.items():
        where = _("backstage") if piece.backstage else _("on the ground") if piece.on_ground else _("off the ground")
        cells = (piece_id, piece.kind, where, ", ".join(piece.carries), f"{piece.top_mm:.1f}", f"{piece.moved_mm:.2f}")
        table.add_row(*map(output.plain, cells))
    output.show()
    output.console().print(table)
    output.show()
    for award in verdict.score.awards:
        pieces = f" ({', '.join(award.pieces)})" if award.pieces else ""
        output.show(f"{award.points:+4d}  {tr(award.reason)}{pieces}")
    for fault in verdict.score.faults:
        spoils = "; " + _("so no points for {pieces}", pieces=fault.spoils) if fault.spoils else ""
        output.show(f"   x  {fault.piece}: {tr(fault.reason)} [{fault.code}]{spoils}")
    if verdict.shortfall:
        output.show("   x  " + _("challenge not met: {reason}", reason=verdict.shortfall))
    output.show(f"{verdict.score.total:4d}  {_('applause in all')}\n")
