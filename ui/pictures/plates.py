"""The rounded rectangle behind every card, panel and button."""

from __future__ import annotations

from PIL import Image, ImageDraw

from tada.ui.pictures.theme import Colour


def plate(size: tuple[int, ...], colour: Colour, radius: int, edge: Colour | None = None, rim: int = 0) -> Image.Image:
    """A smooth rounded rectangle, in pixels. Only its corners are drawn large; the rest is stretched."""
    width, height = size
    radius = min(radius, width // 2, height // 2)
    keep = max(radius, rim) + 1
    small = (min(width, 2 * keep + 1), min(height, 2 * keep + 1))
    image = Image.new("RGBA", (small[0] * 4, small[1] * 4), (edge or colour)[:7] + "00")
    bounds = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(bounds, radius * 4, colour, edge, rim * 4 if edge else 0)
    image = image.reduce(4)
    for length in (width, height):
        if length > image.width:
            wide = image.crop((keep, 0, keep + 1, image.height)).resize(
                (length, image.height), Image.Resampling.NEAREST
            )
            wide.paste(image.crop((0, 0, keep, image.height)), (0, 0))
            wide.paste(image.crop((keep + 1, 0, image.width, image.height)), (length - keep, 0))
            image = wide
        image = image.transpose(Image.Transpose.TRANSPOSE)
    return image
