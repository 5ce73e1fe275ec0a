"""What every screen of the page needs: icons, faces and the poster."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from PIL import Image

from tada.models.base.text import Words
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.state.codec import Json
from tada.sim.state.layout import Placed
from tada.sim.state.presentation import BOT_NAMES
from tada.ui import locale
from tada.ui.pictures import icons
from tada.ui.pictures.faces import FACES
from tada.ui.pictures.thumbnail import act_picture


def both(words: Callable[..., str], *arguments: object) -> Words:
    """What a function of the window's says, in each language."""
    before = locale.language()
    said = {}
    for code in locale.LANGUAGES:
        locale.set_language(code)
        said[code] = words(*arguments)
    locale.set_language(before)
    return Words(**said)


def svg_path(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)


def icon_paths(icon: str | icons.Icon) -> Json:
    strokes = icons.ICONS[icon] if isinstance(icon, str) else icon
    return [[svg_path(stroke.points) + "Z" * stroke.filled, stroke.filled] for stroke in strokes]


def shared() -> dict[str, Json]:
    return {
        "icons": {name: icon_paths(icon) for name, icon in icons.ICONS.items()},
        "faces": [[[colour, icon_paths(strokes)] for colour, strokes in face] for face in FACES],
        "botNames": BOT_NAMES,
    }


def poster() -> Image.Image:
    """A small act, for the door."""
    tall = BUILT_IN["blue"].shape.size[2]
    places = (("blue", -13, 0), ("blue", 13, 0), ("yellow", 0, tall), ("red", 0, 2 * tall))
    act = {f"{kind}{x}": Placed(BUILT_IN[kind], Pose((x, 0, z))) for kind, x, z in places}
    sides = {kind: Placed(BUILT_IN[kind], Pose((x, 0, 0))) for kind, x in (("elephant", -58), ("horse", 54))}
    picture = act_picture(act | sides, 720, 360)
    return picture.crop(picture.getbbox())
