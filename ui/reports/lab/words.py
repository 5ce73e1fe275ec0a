"""What the table and the page both say of a report."""

from __future__ import annotations

from collections.abc import Iterable

from tada.models.base.odds import interval
from tada.sim.lab.report import Report, RestingPose, Share, Standing, Trick
from tada.ui.locale import _, _n, tr

MOST_POSES = 6
_RARE = 0.005


def lengths(values: Iterable[float], between: str = " × ") -> str:
    return between.join(f"{round(value, 1) + 0.0:g}" for value in values)


def grams(mass: float) -> str:
    return f"{mass:,.0f} g" if mass >= 100 else f"{mass:.3g} g"


def percent(share: float) -> str:
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def spread(share: Share) -> str:
    low, high = interval(share.successes, share.runs)
    return f"{low * 100:.0f}–{high:.0%}"


def verdict(prop: Standing) -> str:
    if not prop.stands:
        return _("It does not stand.")
    return _("It stands, and topples at a tilt of {deg:.1f}°.", deg=prop.tip_deg)


def comparison(report: Report) -> str:
    """Where the prop's tipping angle falls among the built-in pieces'."""
    tip = report.prop.tip_deg
    others = [other for other in report.compared if other.kind.shape is not report.prop.kind.shape]
    steadier = sum(tip > other.tip_deg + 0.05 for other in others)
    nearest = min(others, key=lambda other: abs(other.tip_deg - tip))
    return _(
        "It is steadier than {count} of the {total} built-in shapes. The nearest is the {kind}, at {deg:.1f}°.",
        count=steadier,
        total=len(others),
        kind=nearest.kind.label,
        deg=nearest.tip_deg,
    )


def facts(report: Report) -> list[tuple[str, str]]:
    kind = report.prop.kind
    return [
        (_("size"), f"{lengths(kind.shape.size)} mm"),
        (_("mass"), f"{grams(kind.mass_g)} ({kind.shape.volume / 1000:.3g} cm³, {kind.density_g_cm3:g} g/cm³)"),
        (_("centre of mass"), f"[{lengths(kind.centre_of_mass_mm, ', ')}] mm"),
        (_("slides at"), _("{deg:.1f}° (friction {friction:g})", deg=report.prop.slide_deg, friction=kind.friction)),
        (_("collision shape"), _n("{n} convex part", "{n} convex parts", len(kind.shape.parts))),
    ]


def shown_poses(report: Report) -> list[RestingPose]:
    """The likeliest few, and always the way up that it was drawn."""
    upright = [pose for pose in report.poses if pose.rest.name == "upright"][:1]
    others = [pose for pose in report.poses if pose not in upright and pose.chance > _RARE]
    chosen = upright + others[: MOST_POSES - len(upright)]
    return [pose for pose in report.poses if pose in chosen]


def pose_name(pose: RestingPose) -> str:
    return {
        "upright": _("standing upright"),
        "upside_down": _("standing upside down"),
        "flat": _("lying flat"),
        "side": _("on its side"),
        "end": _("standing on end"),
        "leaning": _("leaning"),
        "rolling": _("rolling"),
    }[pose.rest.name]


def trick_name(trick: Trick) -> str:
    if trick.on_top:
        return _("the prop on an acrobat")
    rider = _("acrobat") if trick.other.role == "yellow" else tr(trick.other.label)
    return _("{rider} on the prop", rider=rider)


def difficulty(trick: Trick) -> str:
    if not trick.stands and not trick.sloppy.successes:
        return _("it falls")
    rate = trick.sloppy.rate
    return _("easy") if rate >= 0.9 else _("tricky") if rate >= 0.6 else _("hard")


def footing(report: Report) -> str:
    best = report.footing and report.footing.best
    if not report.footing or not best:
        return _("An acrobat cannot stand anywhere on it.")
    return _(
        "An acrobat can stand on about {area:.0f} mm² of it, best at [{spot}] mm.",
        area=report.footing.area_mm2,
        spot=lengths(best, ", "),
    )
