"""Leo's figures as SVG paths, with the colours and the numbers that are printed on the parts."""

from __future__ import annotations

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from tada.sim.leo import parts, trail
from tada.sim.state.codec import Json
from tada.ui.pictures import theme
from tada.ui.pictures.leo import animals, landmarks
from tada.ui.pictures.leo.drawing import Figure, union
from tada.ui.pictures.leo.parts import NO_COLOUR, PAINTS, SYMBOLS, leaf
from tada.ui.screens.leo.sky import NIGHT_HOUR, mood_at
from tada.ui.screens.page.common import svg_path


def _path(shape: Shape, middle: float = 50) -> str:
    """With the figure's middle at the origin, and y downward."""
    rings = shapely.get_rings(shapely.get_parts(shape.simplify(0.15)))
    return "".join(svg_path((x, middle - y) for x, y in ring.coords[:-1]) + "Z" for ring in rings)


def _layers(figure: Figure) -> Json:
    line = union(*(shape for _colour, shape in figure)).buffer(1.8)
    return [[colour, _path(shape)] for colour, shape in ((theme.INK, line), *figure)]


def art() -> Json:
    figures = {
        **{kind: animals.figure(kind) for kind in (*parts.ANIMAL_HOURS, parts.SIGNPOST.kind, "bobo")},
        **{kind: landmarks.figure(kind) for kind in (*trail.LANDMARKS, "bed", "shop")},
        **{f"leo{mane}": animals.leo_head(mane) for mane in range(parts.DAYS)},
    }
    return {
        "figures": {name: _layers(figure) for name, figure in figures.items()},
        "leaf": _path(leaf(), 0),
        "paints": {
            name: {"paint": paint, "ink": theme.ink_on(paint), "symbol": SYMBOLS.get(name, "help")}
            for name, paint in (PAINTS | {"none": NO_COLOUR}).items()
        },
        "names": parts.NAMES | trail.LANDMARKS,
        "hours": parts.ANIMAL_HOURS,
        "days": parts.DAYS,
        "opening": parts.OPENING_HOUR,
        "dayHours": parts.DAY_HOURS,
        "tileRadius": trail.TILE_RADIUS,
        "moods": [mood_at(parts.OPENING_HOUR + hour) for hour in range(parts.DAY_HOURS + 1)],
        "night": mood_at(NIGHT_HOUR),
    }
