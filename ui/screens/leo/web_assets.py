"""Leo's files for the page: the figures as SVG paths, what is printed on the parts, and the sounds."""

from __future__ import annotations

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from tada.sim.games import ENTRIES
from tada.sim.leo import parts, trail
from tada.sim.leo.beats import ENDINGS
from tada.sim.leo.laying import MOST_PATHS
from tada.sim.leo.lessons import ABOUT_VARIANTS
from tada.sim.leo.levels import LEVELS
from tada.sim.leo.view import ADVICE, VARIANTS
from tada.sim.state.codec import Json
from tada.sim.state.presentation import Described
from tada.ui.pictures import theme
from tada.ui.pictures.leo import animals, landmarks
from tada.ui.pictures.leo.drawing import Figure, painted, union
from tada.ui.pictures.leo.levels import level_picture
from tada.ui.pictures.leo.parts import NO_COLOUR, PAINTS, PAW, SCISSORS, SYMBOLS, leaf
from tada.ui.screens.leo.lessons import VARIANT_ICONS
from tada.ui.screens.leo.options import BOT_KINDS
from tada.ui.screens.leo.pictures import FLAG, HUSH, MOON, SUN, TALK
from tada.ui.screens.leo.sky import NIGHT_HOUR, mood_at
from tada.ui.screens.leo.sounds import SOUNDS
from tada.ui.web_assets import sounds
from tada.ui.web_assets.common import icon_paths, svg_path
from tada.ui.web_assets.files import Asset

_ICONS = {"paw": PAW, "scissors": SCISSORS, "hush": HUSH, "thought": TALK, "moon": MOON, "sun": SUN, "flag": FLAG}


def lobby() -> Json:
    return {
        "usualBot": ENTRIES["leo"].usual_bot,
        "bots": BOT_KINDS,
        "icons": {name: icon_paths(icon) for name, icon in (_ICONS | VARIANT_ICONS).items()},
        "variants": {name: Described(title, ABOUT_VARIANTS[name]) for name, title in VARIANTS.items()},
        "advice": ADVICE,
        "levels": [vars(level) for level in LEVELS],
        "paths": MOST_PATHS,
    }


def asset(path: list[str], _setup: Json) -> Asset:
    match path:
        case ["art"]:
            return _art()
        case ["door"]:
            return painted(animals.leo_head(2), 120)
        case ["level", name]:
            return next((level_picture(level, 270, 200) for level in LEVELS if level.name == name), None)
        case ["sound", name] if name in SOUNDS:
            return sounds.sound(SOUNDS[name])
    return None


def _path(shape: Shape, middle: float = 50) -> str:
    """With the figure's middle at the origin, and y downward."""
    rings = shapely.get_rings(shapely.get_parts(shape.simplify(0.15)))
    return "".join(svg_path((x, middle - y) for x, y in ring.coords[:-1]) + "Z" for ring in rings)


def _layers(figure: Figure) -> Json:
    line = union(*(shape for _colour, shape in figure)).buffer(1.8)
    return [[colour, _path(shape)] for colour, shape in ((theme.INK, line), *figure)]


def _art() -> Json:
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
        "lateHours": parts.LATE_HOURS,
        "endings": ENDINGS,
        "tileRadius": trail.TILE_RADIUS,
        "moods": [mood_at(parts.OPENING_HOUR + hour) for hour in range(parts.DAY_HOURS + 1)],
        "night": mood_at(NIGHT_HOUR),
    }
