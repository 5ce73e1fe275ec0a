"""What a bot shows and says when it is asked."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tada.sim.leo import Card, Recollection, Tile, View
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, _n
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import notes, pictures
from tada.ui.screens.leo.world import JungleScene


class BotAnswer(NamedTuple):
    seat: int
    tiles: tuple[Recollection, ...]
    card: Card | None  # what the bot would play from the hand that is in sight


def draw_memories(ui: Canvas, world: JungleScene, tiles: Iterable[Recollection]) -> None:
    """A thought bubble over each tile, from the back of the jungle to the front."""
    size = world.way.trail.scale
    for place, kind, colour, strength in sorted(tiles, key=lambda tile: -world.way.places[tile.place][1]):
        x, y = world.app.on_canvas(world.way.places[place])
        ui.plate(Rect.around(x - 39 * size, y + 19 * size, 9, 9), theme.WHITE, 4)
        bubble = Rect.around(x, y - 12 * size, 66 * size, 66 * size)
        ui.plate(bubble, theme.WHITE, 20 * size)
        forgotten = colour is None and kind != "signpost"
        pictures.token(ui, Tile(kind, colour), bubble.inset(3), 0.6 + 0.4 * strength, forgotten=forgotten)


def draw_answer(ui: Canvas, view: View, answer: BotAnswer, name: str, thank: Handler) -> None:
    count = len(answer.tiles)
    words = _("{name}: I remember no hidden tile.", name=name)
    if count:
        words = _n("{name}: I remember {n} hidden tile.", "{name}: I remember {n} hidden tiles.", count, name=name)
    if view.questions is not None:
        words = _("{name}: I remember {n} of the next four tiles.", name=name, n=count)
    if answer.card:
        words += "\n" + _("I would play this card.")
    picture = notes.note(ui, view, words, "thanks", _("Thanks!"), thank)
    if answer.card:
        pictures.card(ui, answer.card, Rect.around(*picture.centre, 52, 76))
    else:
        ui.icon("bot", picture.inset(6), theme.BLUE)
