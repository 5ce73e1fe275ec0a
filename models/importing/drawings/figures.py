"""The geometry of single SVG elements: a shape's path, and how a viewport shows its `viewBox`."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from tada.models.geometry.pose import Array
from tada.models.importing.drawings import css
from tada.models.importing.drawings.paths import NUMBER

SHAPES = ("path", "rect", "circle", "ellipse", "polygon", "polyline", "line")


@dataclass(frozen=True)
class ViewportUnits:
    """What lengths mean inside one viewport."""

    width: float
    height: float
    per_inch: float

    def measure(self, text: str | None, name: str, style: css.Style) -> float | None:
        """The value of the attribute `name`. A percentage is of the side that it runs along."""
        diagonal = math.hypot(self.width, self.height) / math.sqrt(2)
        whole = self.width if name == "width" or "x" in name else self.height if name == "height" or "y" in name else 0
        return css.length(text, whole or diagonal, style, self.per_inch)


def path_data(element: Element, style: css.Style, ruler: ViewportUnits) -> str:
    def given(name: str) -> float | None:
        return ruler.measure(style.get(name, element.get(name)), name, style)

    def values(names: str) -> list[float]:
        return [given(name) or 0.0 for name in names.split()]

    def radii() -> list[float]:
        known = [radius for radius in (given("rx"), given("ry")) if radius is not None and radius >= 0] or [0.0]
        return [known[0], known[-1]]

    match element.tag:
        case "path":
            return re.sub(r"""^none$|^path\(\s*["']|["']\s*\)$""", "", style.get("d", ""))
        case "line":
            return "M{} {} {} {}".format(*values("x1 y1 x2 y2"))
        case "polygon" | "polyline":
            found = re.findall(NUMBER, element.get("points", ""))
            whole = " ".join(found[: len(found) // 2 * 2])
            return whole and f"M{whole}{'Z' if element.tag == 'polygon' else ''}"
        case "circle" | "ellipse":
            (x, y) = values("cx cy")
            (rx, ry) = values("r r") if element.tag == "circle" else radii()
            quarters = ((x, y + ry), (x - rx, y), (x, y - ry), (x + rx, y))
            arcs = "".join(f"A{rx} {ry} 0 0 1 {a} {b}" for a, b in quarters)
            return f"M{x + rx} {y}{arcs}Z" if min(rx, ry) > 0 else ""
    x, y, width, height = values("x y width height")
    rx, ry = (min(radius, side / 2) for radius, side in zip(radii(), (width, height), strict=True))
    right = x + width
    bottom = y + height
    arc = f"A{rx} {ry} 0 0 1"
    if min(width, height) <= 0:
        return ""
    if not rx or not ry:
        return f"M{x} {y}H{right}V{bottom}H{x}Z"
    return (
        f"M{x + rx} {y}H{right - rx}{arc} {right} {y + ry}V{bottom - ry}{arc} {right - rx} {bottom}"
        f"H{x + rx}{arc} {x} {bottom - ry}V{y + ry}{arc} {x + rx} {y}Z"
    )


def view_box(element: Element) -> list[float] | None:
    box = css.numbers(element.get("viewBox", ""))
    return box if len(box) == 4 and min(box[2:]) > 0 else None


def fitting(element: Element, width: float, height: float) -> Array:
    """From the coordinates inside an `svg` or a `symbol` to those of its viewport."""
    if not (box := view_box(element)):
        return css.affine()
    rule = element.get("preserveAspectRatio", "")
    across = width / box[2]
    down = height / box[3]
    if "none" not in rule:
        across = down = (max if "slice" in rule else min)(across, down)
    x, y = (0.0 if f"{axis}Min" in rule else 1.0 if f"{axis}Max" in rule else 0.5 for axis in "xY")
    left = x * (width - box[2] * across)
    top = y * (height - box[3] * down)
    return css.affine(across, 0, 0, down, left - box[0] * across, top - box[1] * down)
