"""How large a file's shape is meant to be."""

from __future__ import annotations

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.geometry.pose import Array
from tada.models.geometry.shape import MAX_SIZE_MM, MIN_SIZE_MM
from tada.models.importing.request import MM_PER, Hints, Remarks

LEAST_LIKELY_MM = 5.0  # a piece whose longest side is shorter was surely drawn in another unit
_USUAL_MM = 30.0


def scale_of(extents: Array, unit_mm: float, guess: Text | None, hints: Hints, remarks: Remarks) -> float:
    """Millimetres to one of the file's units. `extents` run across, then up; `guess` says how `unit_mm` was assumed."""
    if hints.height_mm:
        scale = hints.height_mm / float(extents[-1])
        remarks.assumed.append(say("it was scaled to be {mm:g} mm high", mm=hints.height_mm))
    elif hints.units:
        scale = MM_PER[hints.units]
    else:
        scale = unit_mm
        remarks.assumed.append(guess or say("the size is the one that the file states"))
    size = extents * scale
    told = hints.units or hints.height_mm
    if size.max() > MAX_SIZE_MM or size.min() < MIN_SIZE_MM or (size.max() < LEAST_LIKELY_MM and not told):
        raise BadInput(_refusal(extents, size, hints))
    return scale


def with_warnings(error: BadInput, remarks: Remarks) -> BadInput:
    """A refusal that also tells what was found on the way, which is often its real cause."""
    if not remarks.warnings:
        return error
    return BadInput(say("{cause} (also: {warnings})", cause=error.cause, warnings=[*dict.fromkeys(remarks.warnings)]))


def _refusal(extents: Array, size: Array, hints: Hints) -> Text:
    measures = " × ".join(f"{side:.4g}" for side in size)
    if size.max() > MAX_SIZE_MM:
        fault = say("it would measure {size} mm, and no side may be over {most:g} mm", size=measures, most=MAX_SIZE_MM)
    elif size.max() < LEAST_LIKELY_MM:
        fault = say("it would measure {size} mm, which is too small for a piece", size=measures)
    else:
        fault = say(
            "it would measure {size} mm, and no side may be under {least:g} mm", size=measures, least=MIN_SIZE_MM
        )
    height = hints.spelled("height_mm")
    fitting = [
        unit
        for unit, mm in MM_PER.items()
        if LEAST_LIKELY_MM <= extents.max() * mm <= MAX_SIZE_MM and extents.min() * mm >= MIN_SIZE_MM
    ]
    if hints.height_mm or not fitting:
        return say("{fault}; give its real height with {height}", fault=fault, height=height)
    choices = [
        say(
            "{choice} makes it {mm:.3g} mm long",
            choice=hints.spelled("units", unit),
            mm=float(extents.max()) * MM_PER[unit],
        )
        for unit in sorted(fitting, key=lambda unit: abs(extents.max() * MM_PER[unit] - _USUAL_MM))
    ]
    return say("{fault}; {choices}, or give its real height with {height}", fault=fault, choices=choices, height=height)
