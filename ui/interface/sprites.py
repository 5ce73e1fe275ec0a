"""Putting the canvas's pictures on the screen, as textured cards.

Software GL pays for every card, and for every pixel each time that it is covered. So pictures that lie on one another,
such as a panel and its buttons, are flattened into one once they have stopped changing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import panda3d.core as p3
from PIL import Image

from tada.ui.engine.display import Display
from tada.ui.engine.flushing import LAST, flush_at
from tada.ui.engine.modelling import Node, texture_of
from tada.ui.engine.viewport import flat_camera, unit_card
from tada.ui.pictures.theme import Rgba

UNTINTED: Rgba = (1, 1, 1, 1)
_STEADY_FRAMES = 8
_PIXEL_FOR_PIXEL = p3.SamplerState()  # several times cheaper than filtering, on software GL
_PIXEL_FOR_PIXEL.set_minfilter(p3.SamplerState.FT_nearest)
_PIXEL_FOR_PIXEL.set_magfilter(p3.SamplerState.FT_nearest)


class Bitmap:
    """An image, and its texture once it has been on a card. A `solid` one is all one colour, to its very edge."""

    def __init__(self, image: Image.Image, *, solid: bool = False) -> None:
        self.image = image
        self.size = image.size
        self.solid = solid
        self.texture: p3.Texture | None = None


class Sprite(NamedTuple):
    """A bitmap at a place in the window, in pixels from the top left."""

    bitmap: Bitmap
    x: int
    y: int
    size: tuple[float, float]
    tint: Rgba = UNTINTED

    @property
    def is_plain(self) -> bool:
        return self.size == self.bitmap.size and self.tint == UNTINTED


Pile = tuple[Sprite, ...]


def piles(sprites: Iterable[Sprite]) -> Iterator[Pile]:
    """Runs of plain sprites, each of which adds less than its own area to the box round those before it."""
    pile: list[Sprite] = []
    box: tuple[float, float, float, float] | None = None
    for sprite in sprites:
        width, height = sprite.size
        own = (sprite.x, sprite.y, sprite.x + width, sprite.y + height)
        if box and sprite.is_plain:
            both = (min(box[0], own[0]), min(box[1], own[1]), max(box[2], own[2]), max(box[3], own[3]))
            if _area(both) <= _area(box) + width * height:
                pile.append(sprite)
                box = both
                continue
        if pile:
            yield tuple(pile)
        pile = [sprite]
        box = own if sprite.is_plain else None
    if pile:
        yield tuple(pile)


def _area(box: tuple[float, float, float, float]) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def flattened(pile: Pile) -> Sprite:
    left = min(sprite.x for sprite in pile)
    top = min(sprite.y for sprite in pile)
    right = max(sprite.x + sprite.bitmap.size[0] for sprite in pile)
    bottom = max(sprite.y + sprite.bitmap.size[1] for sprite in pile)
    image = Image.new("RGBA", (right - left, bottom - top))
    for sprite in pile:
        image.alpha_composite(sprite.bitmap.image.convert("RGBA"), (sprite.x - left, sprite.y - top))
    return Sprite(Bitmap(image), left, top, image.size)


class SpriteLayer:
    """It is drawn over the 3D scene."""

    def __init__(self, display: Display) -> None:
        self._display = display
        camera = flat_camera()
        region = display.output.make_display_region()
        region.set_sort(10)
        region.set_camera(camera)
        self._root = camera.get_parent().attach_new_node("canvas")
        self._root.set_transparency(p3.TransparencyAttrib.M_alpha)
        flush_at(display, self._root, "fixed", LAST)
        self._cards: list[tuple[Node, Sprite | None]] = []
        self._ages: dict[Pile, int] = {}  # for how many frames each pile on the screen has been as it is
        self._flat: dict[Pile, Sprite] = {}

    def show(self, sprites: Iterable[Sprite]) -> None:
        """These and no others, the later over the earlier."""
        width, height = self._display.size
        self._root.set_pos_hpr_scale((0, 0, 1), (0, 0, 0), (1 / width, 1, 1 / height))
        shown = self._with_steady_piles_flattened(sprites)
        while len(self._cards) > len(shown):
            self._cards.pop()[0].remove_node()
        while len(self._cards) < len(shown):
            card = self._root.attach_new_node(unit_card())
            card.set_bin("fixed", len(self._cards))
            self._cards.append((card, None))
        for number, sprite in enumerate(shown):
            card, before = self._cards[number]
            if sprite != before:
                self._put_on(card, sprite)
                self._cards[number] = (card, sprite)

    def _with_steady_piles_flattened(self, sprites: Iterable[Sprite]) -> list[Sprite]:
        shown: list[Sprite] = []
        ages = {}
        flat = {}
        for pile in piles(sprites):
            age = ages[pile] = self._ages.get(pile, 0) + 1
            if len(pile) > 1 and age > _STEADY_FRAMES:
                flat[pile] = self._flat.get(pile) or flattened(pile)
                shown.append(flat[pile])
            else:
                shown.extend(pile)
        self._ages = ages
        self._flat = flat
        return shown

    def _put_on(self, card: Node, sprite: Sprite) -> None:
        bitmap = sprite.bitmap
        texture = bitmap.texture = bitmap.texture or self._texture(bitmap)
        width = sprite.size[0] * texture.get_x_size() / bitmap.size[0]
        height = sprite.size[1] * texture.get_y_size() / bitmap.size[1]
        card.set_texture(texture, _PIXEL_FOR_PIXEL if sprite.size == bitmap.size else texture.get_default_sampler(), 1)
        card.set_pos_hpr_scale((sprite.x, 0, -sprite.y), (0, 0, 0), (max(width, 0.01), 1, max(height, 0.01)))
        card.set_color_scale(sprite.tint)

    def _texture(self, bitmap: Bitmap) -> p3.Texture:
        if self._display.has_shaders or bitmap.solid:
            return texture_of(bitmap.image)
        # Panda3D's own rasteriser needs powers of two. Its edges wrap, so they are kept clear.
        right, bottom = ((1 << side.bit_length()) - 1 for side in bitmap.size)
        return texture_of(bitmap.image.convert("RGBA").crop((-1, -1, right, bottom)))
