"""Every line of a drawing as cut, engraved, painted or left out: the counts, and the picture."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from tada.models.base.text import Text
from tada.models.importing.line_roles import ROLES, LineRoles, Role
from tada.ui.locale import _, tr

_STYLES: dict[Role, dict[str, Any]] = {
    "cut": {"color": "#c8382e", "linewidth": 1.8, "zorder": 4},
    "engraved": {"color": "#2f6fc0", "linewidth": 1.2, "linestyle": (0, (5, 1.5, 1, 1.5)), "zorder": 3},
    "painted": {"color": "#2e9260", "linewidth": 0.7, "zorder": 2},
    "left_out": {"color": "#8d8578", "linewidth": 1.1, "linestyle": (0, (1, 2)), "zorder": 1},
}
_INK = "#3b2a20"


def role_name(role: Role) -> str:
    return {"cut": _("cut"), "engraved": _("engraved"), "painted": _("painted"), "left_out": _("left out")}[role]


def counts(roles: LineRoles) -> str:
    """With the reasons for all that is left out."""
    totals = [f"{role_name(role)} {roles.count(role)}" for role in ROLES]
    why = [f"{tr(group.reason.text)}: {group.total}" for group in roles.groups if group.reason.role == "left_out"]
    return ", ".join(totals) + (f" ({'; '.join(why)})" if why else "")


def section(roles: LineRoles) -> dict[str, object]:
    """What `lines.html` shows."""
    from tada.ui.reports.frame import embedded

    return {
        "title": _("How its lines were read"),
        "note": _("--cut, --engrave and --ignore change this, by layer, colour or line type."),
        "picture": embedded(_picture(roles)),
        "rows": [
            (_STYLES[group.reason.role]["color"], role_name(group.reason.role), group.total, tr(group.reason.text))
            for group in roles.groups
        ],
    }


def refusal_page(name: str, cause: Text, roles: LineRoles) -> str:
    """For a drawing of which no piece could be made."""
    from tada.ui.reports.frame import render

    return render(
        Path(__file__).with_name("refusal.html"),
        kicker=_("Balance report"),
        name=name,
        footer="",
        cause=tr(cause),
        lines=section(roles),
    )


def _picture(roles: LineRoles) -> bytes:
    import shapely
    from matplotlib.collections import LineCollection

    from tada.models.geometry.drawing import lines
    from tada.ui.reports.lab.style import saved, styled

    with styled(6.4, 4.9, *(body.label for body in roles.bodies)) as figure:
        axes = figure.add_subplot(xlabel="x", ylabel="y", aspect="equal")
        for role, style in _STYLES.items():
            figures = [group.figure for group in roles.groups if group.reason.role == role]
            figures += [roles.uncut] if role == "painted" else []
            if drawn := [shapely.get_coordinates(line) for each in figures for line in lines(each)]:
                axes.add_collection(LineCollection(drawn, label=role_name(role), **style))
        if roles.gaps:
            ring = {"markersize": 16, "markerfacecolor": "none", "markeredgecolor": "#e0a020", "markeredgewidth": 2.5}
            axes.plot(*zip(*roles.gaps, strict=True), "o", label=_("gap"), zorder=5, **ring)  # type: ignore[arg-type]
        for number, body in enumerate(roles.bodies, 1):
            text = body.label if body.label == str(number) else f"{number} {body.label[:20]}"
            badge = {"boxstyle": "round,pad=0.25", "facecolor": _INK, "edgecolor": "white"}
            axes.text(*body.at, text, color="white", size=8, ha="center", va="center", bbox=badge, zorder=6)
        axes.margins(0.06)
        axes.autoscale_view()
        if roles.y_down:
            axes.invert_yaxis()
        left, right = axes.get_xlim()
        bottom, top = axes.get_ylim()
        figure.set_figheight(min(4.9, 1.3 + 5.6 * abs((top - bottom) / (right - left))))
        figure.legend(loc="outside lower center", ncols=5, columnspacing=1.2)
        return saved(figure)
