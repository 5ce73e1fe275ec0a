"""What every screen of the page needs: icons, and what can be chosen in the lobby."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from PIL import Image

from tada.models.base.text import Words
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim import leo
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.circus.game.skills import BOTS
from tada.sim.games import ENTRIES, GAMES
from tada.sim.leo.view import ADVICE, VARIANTS
from tada.sim.room.seating import MAX_SEATS
from tada.sim.state.codec import Json
from tada.sim.state.layout import Placed
from tada.ui import locale
from tada.ui.pictures import icons
from tada.ui.pictures.cards import SIGNS
from tada.ui.pictures.leo.parts import PAW, SCISSORS
from tada.ui.pictures.thumbnail import act_picture
from tada.ui.screens.leo.lessons import VARIANT_ICONS, about_variant
from tada.ui.screens.leo.pictures import HUSH, MOON, SUN, THOUGHT
from tada.ui.screens.table.names import default_name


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


def _icon(icon: str | icons.Icon) -> Json:
    marks = icons.ICONS[icon] if isinstance(icon, str) else icon
    return [[svg_path(mark.points) + "Z" * mark.filled, mark.filled] for mark in marks]


def words_and_icons() -> Json:
    jungle = {"paw": PAW, "scissors": SCISSORS, "hush": HUSH, "thought": THOUGHT, "moon": MOON, "sun": SUN}
    bots: dict[str, Mapping[str, Any]] = {"circus": BOTS, "leo": leo.BOTS}
    return {
        "icons": {name: _icon(icon) for name, icon in (icons.ICONS | SIGNS | jungle | VARIANT_ICONS).items()},
        "games": {
            name: {
                "title": game.title,
                "usualBot": ENTRIES[name].usual_bot,
                "bots": {key: {"title": bot.title, "about": bot.about} for key, bot in bots[name].items()},
            }
            for name, game in GAMES.items()
        },
        "variants": {name: {"title": title, "about": both(about_variant, name)} for name, title in VARIANTS.items()},
        "advice": ADVICE,
        "botNames": [both(default_name, seat, "bot") for seat in range(MAX_SEATS)],
        "rings": RING_COLOURS,
    }


def poster() -> Image.Image:
    """A small act, for the door."""
    tall = BUILT_IN["blue"].shape.size[2]
    places = (("blue", -13, 0), ("blue", 13, 0), ("yellow", 0, tall), ("red", 0, 2 * tall))
    act = {f"{kind}{x}": Placed(BUILT_IN[kind], Pose((x, 0, z))) for kind, x, z in places}
    sides = {kind: Placed(BUILT_IN[kind], Pose((x, 0, 0))) for kind, x in (("elephant", -58), ("horse", 54))}
    picture = act_picture(act | sides, 720, 360)
    return picture.crop(picture.getbbox())
