"""Why a scene fails its expectations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tada.models.base.text import Text, say
from tada.sim.circus.box.box import BoxOrPath
from tada.sim.physics.budget import Budget
from tada.sim.physics.departure import Departure, departure_of
from tada.sim.physics.margin import Margin
from tada.sim.physics.tolerances import BUDGET_S, MOST_PUSH_FACTOR
from tada.sim.scene.expect import Mismatch, judged_for_checking, mismatches
from tada.sim.scene.verdict import SceneOrPath, Verdict, as_scene, with_margin

_AXES = {0: "+x", 90: "+y", 180: "-x", 270: "-y"}


@dataclass(frozen=True)
class Findings:
    """`str()` gives the whole account, in English."""

    mismatches: tuple[Mismatch, ...] = ()
    verdict: Verdict | None = field(default=None, repr=False)  # of a scene that failed, with its margin
    departure: Departure | None = None
    is_act: bool = False  # only an act is told of the Circus's faults

    @property
    def passed(self) -> bool:
        return not self.mismatches

    @property
    def reasons(self) -> list[Text]:
        """What happened, sentence by sentence."""
        return list(self._reasons(self.verdict)) if self.verdict else []

    def _reasons(self, verdict: Verdict) -> Iterator[Text]:
        if self.departure:
            yield _departure_text(self.departure, verdict.start.surroundings.seating_mm)
        if verdict.sure and not verdict.settled:
            yield say("it was still moving after {seconds:g} s", seconds=verdict.start.surroundings.settle_s)
        if gone := [name for name in verdict.pieces if name not in verdict.end.pieces]:
            yield say("left the table: {pieces}", pieces=gone)
        if verdict.margin:
            yield from margin_texts(verdict.margin)
        elif verdict.sure and not verdict.stable:
            yield say("margin: none, since it does not stay as it was placed")
        yield from (say("warning: {warning}", warning=warning) for warning in verdict.warnings)
        if self.is_act:
            for fault in verdict.faults:
                yield say("fault: {piece} {reason} [{code}]", piece=fault.piece, reason=fault.reason, code=fault.code)
            if verdict.shortfall:
                yield say("challenge not met: {reason}", reason=verdict.shortfall)

    def as_json(self) -> dict[str, Any]:
        margin = self.verdict.margin if self.verdict else None
        return {
            "went_first": self.departure.as_json() if self.departure else None,
            "margin": margin.as_json() if margin else None,
            "reasons": [str(reason) for reason in self.reasons],
        }

    def __str__(self) -> str:
        return "\n".join(map(str, [*self.mismatches, *self.reasons]))


def explain(scene: SceneOrPath, *, box: BoxOrPath = None, budget_s: float = BUDGET_S) -> Findings:
    """What `check` finds, and for a failure what went first, when, which way, and how large the margin is."""
    scene = as_scene(scene, box)
    verdict = judged_for_checking(scene, budget_s)
    if not (failed := tuple(mismatches(scene.expect, verdict))):
        return Findings()
    departure = departure_of(verdict.start) if verdict.sure and not verdict.stable else None
    if not verdict.margin_asked:
        verdict = with_margin(verdict, None, Budget(budget_s))
    return Findings(failed, verdict, departure, scene.is_act)


def margin_texts(margin: Margin) -> list[Text]:
    """A sentence for the tilt, and one for any pushes."""
    if margin.push_factor is None:
        return [_tilt_text(margin)]
    if margin.push_factor >= MOST_PUSH_FACTOR:
        return [_tilt_text(margin), say("margin: it would bear its pushes at any strength")]
    return [_tilt_text(margin), say("margin: it would bear {times:.2f} times its pushes", times=margin.push_factor)]


def _tilt_text(margin: Margin) -> Text:
    if not margin.pieces:
        return say("margin: it stays at any tilt")
    values = {"tilt": margin.tilt_deg, "heading": round(margin.downhill_deg) % 360, "pieces": margin.pieces}
    if margin.how == "slides":
        return say("margin: the table could tilt {tilt:.1f}° towards {heading}°; first to slide: {pieces}", **values)
    return say("margin: the table could tilt {tilt:.1f}° towards {heading}°; first to tip: {pieces}", **values)


def _departure_text(departure: Departure, seating_mm: float) -> Text:
    heading = departure.towards_deg or 0.0
    axis = 90 * round(heading / 90)
    way = f"{heading:g}°" + (f" ({_AXES[axis % 360]})" if abs(heading - axis) <= 15 else "")
    how = {
        "tips": say("tipping towards {way}", way=way),
        "slides": say("sliding towards {way}", way=way),
        "drops": say("dropping straight down"),
        "moves": say("rising or turning on the spot"),
    }[departure.how]
    if departure.time_s is None:
        return say("{piece} goes first, {how}, by statics", piece=departure.piece, how=how)
    return say(
        "{piece} went first, {how}: it had moved {mm:g} mm after {seconds:.2f} s",
        piece=departure.piece,
        how=how,
        mm=seating_mm,
        seconds=departure.time_s,
    )
