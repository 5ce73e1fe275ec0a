"""The album's pages and prints. The window shows these very pictures, so what is exported is what was seen."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from tada.ui.pictures import icons, lettering, theme
from tada.ui.pictures.faces import OWN_COLOURS, face_picture
from tada.ui.pictures.fonts import Weight
from tada.ui.pictures.plates import plate
from tada.ui.pictures.theme import Colour

Bounds = tuple[float, float, float, float]  # left, top, width and height, in a picture's own units
PAGE = (760, 524)
PRINT = (520, 474)
COLUMNS = 4
ROWS = 2
_LARGE_RECORDS = 6  # more than fit in one row are drawn small, in two


class AlbumRecord(NamedTuple):
    icon: str | icons.Icon
    colour: Colour
    value: str
    label: str
    holder: str = ""


class Print(NamedTuple):
    image: Image.Image | None
    title: str
    note: str
    token: int | str | icons.Icon  # points, or an icon
    faces: tuple[int, ...] = ()


class _Sheet:
    """Drawing in units, at any size."""

    def __init__(self, size: tuple[int, int], width: int, colour: Colour, radius: float) -> None:
        self._unit = unit = width / size[0]
        self.image = plate((width, round(size[1] * unit)), colour, round(radius * unit))

    def _pixels(self, box: Bounds) -> tuple[int, int, int, int]:
        x, y, w, h = (round(side * self._unit) for side in box)
        return x, y, max(1, w), max(1, h)

    def put(self, part: Image.Image, box: Bounds, across: float = 0.5) -> None:
        x, y, w, h = self._pixels(box)
        self.image.alpha_composite(
            part, (max(0, x + round((w - part.width) * across)), max(0, y + (h - part.height) // 2))
        )

    def plate(self, box: Bounds, colour: Colour, radius: float, edge: Colour | None = None) -> None:
        self.put(plate(self._pixels(box)[2:], colour, round(radius * self._unit), edge, round(1.5 * self._unit)), box)

    def icon(self, icon: str | icons.Icon, box: Bounds, colour: Colour) -> None:
        self.put(icons.draw(icon, min(self._pixels(box)[2:]), colour), box)

    def face(self, face: int, box: Bounds) -> None:
        self.put(face_picture(face, OWN_COLOURS[face], min(self._pixels(box)[2:])), box)

    def line(
        self, text: str, box: Bounds, size: float, colour: Colour, across: float = 0.5, weight: Weight = "Bold"
    ) -> None:
        """Shrunk, and then cut short, to fit on one line."""
        _x, _y, w, _h = self._pixels(box)
        pixels = max(1, round(size * self._unit))
        setting = lettering.fit(text, pixels, weight, w, pixels)
        self.put(lettering.render(setting, weight, colour, "left"), box, across)

    def photo(self, shown: Print, box: Bounds, size: float) -> None:
        """With a caption in letters of this `size`, under a picture of 4 by 3."""
        x, y, w, h = box
        rim = size * 0.5
        self.plate(box, theme.WHITE, rim / 2, "#d9c8a6")
        inner = (x + rim, y + rim, w - 2 * rim, (w - 2 * rim) * 0.75)
        if shown.image:
            self.put(
                shown.image.resize(self._pixels(inner)[2:], Image.Resampling.LANCZOS, reducing_gap=2).convert("RGBA"),
                inner,
            )
        else:
            self.plate(inner, theme.PAPER, 0)
            self.icon("help", (x + w * 0.4, inner[1], w * 0.2, inner[3]), theme.BRASS)
        top = inner[1] + inner[3]
        high = y + h - top
        token = (x + w - rim - high * 0.76, top + high * 0.12, high * 0.76, high * 0.76)
        self.plate(token, theme.RED, high, theme.GOLD)
        if isinstance(shown.token, int):
            self.line(str(shown.token), token, high * 0.38, theme.CREAM, weight="ExtraBold")
        else:
            self.icon(
                shown.token, (token[0] + high * 0.1, token[1] + high * 0.1, high * 0.56, high * 0.56), theme.CREAM
            )
        side = size * 2
        for number, face in enumerate(shown.faces):
            self.face(face, (inner[0] + rim / 2 + number * side, top - side - rim / 2, side, side))
        room = token[0] - inner[0] - 4
        self.line(shown.title, (inner[0], top + high * 0.06, room, high * 0.5), size, theme.INK, 0, "ExtraBold")
        self.line(shown.note, (inner[0], top + high * 0.52, room, high * 0.38), size * 0.76, theme.SOFT_INK, 0)


def _draw_records(sheet: _Sheet, records: Sequence[AlbumRecord]) -> None:
    is_small = len(records) > _LARGE_RECORDS
    columns = math.ceil(len(records) / 2) if is_small else len(records)
    pitch = 736 / columns
    draw = _draw_small_record if is_small else _draw_large_record
    for index, record in enumerate(records):
        row, column = divmod(index, columns)
        draw(sheet, record, 16 + pitch * column, 68 + 50 * row, pitch - 8)


def _draw_large_record(sheet: _Sheet, record: AlbumRecord, x: float, y: float, w: float) -> None:
    sheet.plate((x, y, w, 96), theme.PAPER, 10)
    sheet.plate((x + 6, y + 6, 34, 34), record.colour, 17)
    sheet.icon(record.icon, (x + 11, y + 11, 24, 24), theme.ink_on(record.colour))
    sheet.line(record.value, (x + 43, y + 4, w - 47, 38), 24, theme.INK, weight="ExtraBold")
    sheet.line(record.label, (x + 4, y + (45 if record.holder else 54), w - 8, 22), 14, theme.SOFT_INK)
    sheet.line(record.holder or " ", (x + 4, y + 68, w - 8, 22), 15, theme.RED, weight="ExtraBold")


def _draw_small_record(sheet: _Sheet, record: AlbumRecord, x: float, y: float, w: float) -> None:
    sheet.plate((x, y, w, 46), theme.PAPER, 10)
    sheet.plate((x + 4, y + 3, 24, 24), record.colour, 12)
    sheet.icon(record.icon, (x + 7, y + 6, 18, 18), theme.ink_on(record.colour))
    sheet.line(record.value, (x + 32, y + 3, 50, 24), 18, theme.INK, 0, "ExtraBold")
    sheet.line(record.holder or " ", (x + 82, y + 3, w - 88, 24), 13, theme.RED, 1, "ExtraBold")
    sheet.line(record.label, (x + 5, y + 27, w - 10, 17), 12, theme.SOFT_INK, 0)


def photo_box(index: int) -> Bounds:
    """Where a page has its photographs."""
    return (16 + 184 * (index % COLUMNS), 172 + 174 * (index // COLUMNS), 176, 168)


def page(
    title: str, face: int | None, records: Sequence[AlbumRecord], prints: Sequence[Print], hint: str, width: int
) -> Image.Image:
    """A player's page has their `face`. The `hint` stands where there is no photograph."""
    sheet = _Sheet(PAGE, width, theme.CREAM, 0)
    sheet.plate((16, 12, 728, 48), theme.WINE, 11)
    sheet.line(title, (70, 12, 620, 48), 26, theme.CREAM, weight="ExtraBold")
    for x in (28.0, 704.0):
        if face is None:
            sheet.icon("star", (x, 22, 28, 28), theme.GOLD)
        else:
            sheet.face(face, (x - 6, 16, 40, 40))
    _draw_records(sheet, records)
    for index, shown in enumerate(prints):
        sheet.photo(shown, photo_box(index), 14)
    if not prints:
        sheet.plate((250, 200, 260, 200), theme.PAPER, 10, "#d9c8a6")
        sheet.icon("camera", (340, 260, 80, 80), "#d9c8a6")
        sheet.line(hint, (16, 416, 728, 30), 17, theme.SOFT_INK)
    return sheet.image


def framed(shown: Print, width: int) -> Image.Image:
    sheet = _Sheet(PRINT, width, theme.WHITE, 0)
    sheet.photo(shown, (0, 0, *PRINT), 30)
    return sheet.image
