"""What the table and the page both say of a report."""

from __future__ import annotations

import json
from collections.abc import Iterable

from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.lab.fields import Share
from tada.sim.lab.fixes import Fix
from tada.sim.lab.hanging import Hang
from tada.sim.lab.places import spelled
from tada.sim.lab.report import BalanceReport, Flaw, RestingPose, Trick
from tada.sim.lab.stacking import StackOdds
from tada.sim.lab.standing import Stability
from tada.ui.locale import _, tr

MOST_POSES = 6
MOST_FLAWS = 12
_RARE = 0.005
_ON_THE_EDGE_MM = 0.005
_LEVEL_MM = 0.1


def lengths(values: Iterable[float], between: str = " × ") -> str:
    return between.join(f"{round(value, 1) + 0.0:g}" for value in values)


def grams(mass: float) -> str:
    return f"{mass:,.0f} g" if mass >= 100 else f"{mass:.3g} g"


def percent(share: float) -> str:
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def spread(share: Share) -> str:
    low, high = share.interval
    return f"{low * 100:.0f}–{high:.0%}"


def verdict(prop: Stability) -> str:
    if not prop.stands:
        return _("It does not stand.")
    return _("It stands, and topples at a tilt of {deg:.1f}°.", deg=prop.tip_deg)


def comparison(report: BalanceReport) -> str:
    """Where the prop's tipping angle falls among the built-in pieces'."""
    tip = report.tip_deg
    others = [other for other in report.built_in if other.piece.shape is not report.piece.shape]
    steadier = sum(tip > other.tip_deg + 0.05 for other in others)
    nearest = min(others, key=lambda other: abs(other.tip_deg - tip))
    return _(
        "It is steadier than {count} of the {total} built-in shapes. The nearest is the {kind}, at {deg:.1f}°.",
        count=steadier,
        total=len(others),
        kind=nearest.piece.label,
        deg=nearest.tip_deg,
    )


def facts(report: BalanceReport) -> list[tuple[str, str]]:
    kind = report.piece
    volume = f"{kind.shape.volume / 1000:.3g} cm³"
    centre = lengths(kind.centre_of_mass_mm, ", ")
    return [
        (_("size"), f"{lengths(kind.shape.size)} mm"),
        (_("mass"), f"{grams(kind.mass_g)} ({volume}, {kind.density_g_cm3:.3g} g/cm³)"),
        (_("centre of mass"), _("[{at}] mm from its origin", at=centre)),
        (
            _("slides at"),
            _("{deg:.1f}° (friction {friction:g})", deg=report.slide_deg, friction=round(kind.friction, 3)),
        ),
    ]


def shown_poses(report: BalanceReport) -> list[RestingPose]:
    """The likeliest few, and always the way up that it was drawn."""
    upright = [pose for pose in report.poses if pose.rest.name == "upright"][:1]
    others = [pose for pose in report.poses if pose not in upright and pose.probability > _RARE]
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


def scene_keys(stack: StackOdds) -> list[str]:
    """What a scene's table for the upper piece needs, as it is typed."""
    if stack.at_mm is None or not (stack.stands or stack.successes):
        return []
    turn = [f"turn_deg = [{lengths(stack.turn_deg, ', ')}]"] if any(stack.turn_deg) else []
    return [f"at_mm = [{lengths(stack.at_mm, ', ')}]", *turn]


def trick_name(trick: Trick) -> str:
    if trick.on_top:
        return _("the prop on an acrobat")
    rider = _("acrobat") if trick.other.role == "yellow" else tr(trick.other.label)
    return _("{rider} on the prop", rider=rider)


def difficulty(stack: StackOdds) -> str:
    if not stack.stands and not stack.successes:
        return _("it falls")
    rate = stack.rate
    return _("easy") if rate >= 0.9 else _("tricky") if rate >= 0.6 else _("hard")


def footing(report: BalanceReport) -> str:
    best = report.acrobat_map and report.acrobat_map.best_mm
    if not best and report.tricks and report.tricks[0].stands:
        return _("An acrobat can stand on it only when turned to face another way.")
    if not report.acrobat_map or not best:
        return _("An acrobat cannot stand anywhere on it.")
    return _(
        "An acrobat can stand on about {area:.0f} mm² of it, best with at_mm = [{spot}].",
        area=report.acrobat_map.area_mm2,
        spot=lengths(best, ", "),
    )


def why(report: BalanceReport) -> str:
    """Where its weight is, and where its feet are."""
    at = spelled(report.piece, report.centre_of_mass_mm)
    margin = report.support_margin_mm
    if (axle := report.axle) and axle.weight_above_mm > _LEVEL_MM:
        return _(
            "It rolls over: its bottom is round, about an axle at {at}, and its weight is {mm:.1f} mm above that.",
            at=axle.place,
            mm=axle.weight_above_mm,
        )
    if axle and abs(axle.weight_above_mm) <= _LEVEL_MM:
        return _(
            "It rolls: its bottom is round, about an axle at {at}, and its weight is no lower than that.", at=axle.place
        )
    if axle:
        return _(
            "It rolls until its weight, at {at}, hangs under the axle of its round bottom, at {axle}.",
            at=at,
            axle=axle.place,
        )
    if not report.stands and margin >= -_ON_THE_EDGE_MM:
        return _("Its centre of mass, at {at}, is balanced over a foot that is too narrow to hold it.", at=at)
    if rocking := report.rocking:
        return _(
            "It rocks up to {range:.0f}° each way, with a period of {period:.2f} s. That way it topples at {deg:.1f}°.",
            range=min(rocking.range_deg),
            period=rocking.period_s,
            deg=min(report.tipping.tips_deg[round(rocking.towards_deg + back) % 360] for back in (0, 180)),
        )
    across = [x - report.support.centre[0] for x, _y in report.support.area]
    if margin > _ON_THE_EDGE_MM and (side := min(-min(across), max(across))) > margin + _ON_THE_EDGE_MM:
        return _(
            "Its centre of mass, at {at}, is {side:.2f} mm inside its feet sideways, and {mm:.2f} mm at the least.",
            at=at,
            side=side,
            mm=margin,
        )
    if margin > _ON_THE_EDGE_MM:
        return _("Its centre of mass, at {at}, is {mm:.2f} mm inside the edge of its feet.", at=at, mm=margin)
    if margin < -_ON_THE_EDGE_MM:
        return _("Its centre of mass, at {at}, is {mm:.2f} mm past the edge of its feet.", at=at, mm=-margin)
    return _("Its centre of mass, at {at}, is right over the edge of its feet.", at=at)


def frame(report: BalanceReport) -> str:
    if report.piece.shape.drawing:
        return _("Places are in the drawing's own coordinates.")
    return _("Places are [x, z] in millimetres, from its origin.")


def fix_result(fix: Fix) -> str:
    if fix.is_steady:
        return _("topples at {deg:.1f}°", deg=fix.tip_deg)
    return _("stands, but topples at {deg:.1f}°", deg=fix.tip_deg)


def fixes_note(report: BalanceReport) -> str:
    if report.fixes:
        return _("Each of these aims for a tilt of {deg:g}°, and the judge has checked it.", deg=report.fix_deg)
    return (
        ""
        if report.tip_deg >= report.fix_deg
        else _("No small change was found that makes it bear a tilt of {deg:g}°.", deg=report.fix_deg)
    )


def flaw(found: Flaw) -> str:
    return tr(found.found.text) if found.problem == "small_part" else f"{found.place}: {tr(found.found.text)}"


def more_flaws(report: BalanceReport) -> str:
    more = len(report.making) - MOST_FLAWS
    return _("And {count} more, which --json lists.", count=more) if more > 0 else ""


def miscut(report: BalanceReport) -> str:
    if report.miscut is None:
        return ""
    if report.miscut.stands:
        values = {"mm": report.miscut.off_mm, "deg": report.miscut.tip_deg}
        return _("Cut {mm:g} mm off, it still stands, and topples at {deg:.1f}° or more.", **values)
    return _("Cut {mm:g} mm off, it may no longer stand.", mm=report.miscut.off_mm)


def making(report: BalanceReport) -> list[str]:
    """Each problem, and a miscut only if that could fell it."""
    lines = [*map(flaw, report.making[:MOST_FLAWS]), more_flaws(report)]
    if report.miscut and not report.miscut.stands:
        lines.append(miscut(report))
    return [line for line in lines if line]


def telling_loads(report: BalanceReport) -> bool:
    """Whether any load could topple it."""
    return any(each.load_g is not None or each.end_load_g is not None for each in report.loads)


def load(mass_g: float | None) -> str:
    return _("any load") if mass_g is None else grams(mass_g)


def loads_note() -> str:
    return _(
        "The weight that topples it, on each ledge. Over its feet, none can. An acrobat weighs {mass}.",
        mass=grams(BUILT_IN["yellow"].mass_g),
    )


def hang(found: Hang) -> str:
    return _("It hangs from a beam at {at}, turned by {deg:.0f}°.", at=found.place, deg=abs(found.turn_deg[1]))


def hang_scene(found: Hang) -> str:
    """A line of TOML, whose strings, lists and flags are written as JSON's are."""
    tables = []
    for table in found.in_scene:
        keys = ", ".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items())
        tables.append(f"{{ {keys} }}")
    return f"pieces = [{', '.join(tables)}]"
