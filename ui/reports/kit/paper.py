"""Pages to print at true size. Places are in millimetres from the top left of a landscape page."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import shapely
from PIL.Image import Image
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import lines, polygons
from tada.ui.locale import _, language
from tada.ui.pictures import icons, lettering, theme
from tada.ui.pictures.fonts import Weight, font_for, font_path
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
ROOM_MM = (252.0, 176.0)  # what is printed on, which suits either paper and any printer
TITLE_MM = 22.0  # the room that a page's title takes
CHECK_MM = 100
_NO_LETTER = "□"
PIXELS_PER_MM = 10
_TOP_MM = 12.0
_MARK_MM = (1.0, 4.5)  # a crop mark's ends, from the corner
_FINE = 20  # text is fitted in pixels, so many to the millimetre

Item = TypeVar("Item")


def square(x: float, y: float, side: float) -> Rect:
    return Rect.around(x, y, side, side)


@cache
def _font(path: Path) -> TTFont:
    """Ours stands in for one that cannot be embedded."""
    try:
        pdfmetrics.registerFont(font := TTFont(path.stem, str(path)))
    except TTFError:
        return _font(font_path())
    return font


class Paper:
    def __init__(self, size: str, title: str) -> None:
        rl_config.useA85 = 0  # pictures as text would be a quarter larger
        self._width, self._height = PAPERS[size]
        self._stream = io.BytesIO()
        self._title = title
        self._canvas = Canvas(
            self._stream,
            (self._width * mm, self._height * mm),
            invariant=1,
            lang=language(),
            initialFontName=_font(font_path()).fontName,  # type: ignore[arg-type]
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("Tada")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._heading = ""
        self.missing_letters: dict[str, None] = {}  # those that no font could draw, in the order in which they came

    def finished(self) -> bytes:
        self._canvas.save()
        return self._stream.getvalue()

    @contextmanager
    def page(self, heading: str, note: str = "") -> Iterator[Rect]:
        """The room on a new page, under which go its heading, its number, the `note` and the scale check."""
        canvas = self._canvas
        if heading != self._heading:
            canvas.bookmarkPage(key := str(canvas.getPageNumber()))
            canvas.addOutlineEntry(heading, key)
            self._heading = heading
        canvas.transform(mm, 0, 0, -mm, 0, self._height * mm)
        canvas.setLineJoin(1)
        room = Rect((self._width - ROOM_MM[0]) / 2, _TOP_MM, *ROOM_MM)
        yield room
        foot = Rect(room.x, room.bottom + 7, CHECK_MM, 2)
        for step in range(10):
            self.plate(Rect(foot.x + 10 * step, foot.y, 10, foot.h), None if step % 2 else theme.INK)
        self.plate(foot, None, edge=theme.INK, width=0.1)
        check = _("Print at 100%. This bar must measure {mm} mm.", mm=CHECK_MM)
        self.text(check, Rect(foot.x, foot.y + 2.6, 140, 4), 2.6, theme.SOFT_INK, "", "left")
        footer = f"{self._title} · {heading} · {canvas.getPageNumber()}"
        self.text(footer, Rect(room.right - 110, foot.y - 1, 110, 4), 2.8, theme.SOFT_INK, "", "right")
        self.text(note, Rect(room.right - 130, foot.y + 2.6, 130, 4), 2.8, theme.INK, "Bold", "right")
        canvas.showPage()

    def title(self, room: Rect, title: str, note: str) -> None:
        self.text(title, room.band(0, 11), 8, theme.RED, "ExtraBold", "left")
        self.text(note, room.band(11, 6), 3.6, theme.SOFT_INK, "", "left")

    def grid(
        self, heading: str, note: str, items: Sequence[Item], width: float, height: float
    ) -> Iterator[tuple[Item, Rect]]:
        """Each item with its place, edge to edge on as many pages as they need, with crop marks."""
        across = int(ROOM_MM[0] / width + 1e-6)
        down = int(ROOM_MM[1] / height + 1e-6)
        for start in range(0, len(items), across * down):
            shown = items[start : start + across * down]
            columns = min(across, len(shown))
            rows = -(-len(shown) // across)
            with self.page(heading, note) as room:
                whole = Rect(room.centre[0] - across * width / 2, room.y, columns * width, rows * height)
                self.crop_marks(whole, columns, rows)
                for number, item in enumerate(shown):
                    row, column = divmod(number, across)
                    yield item, Rect(whole.x + column * width, whole.y + row * height, width, height)

    def crop_marks(self, area: Rect, columns: int = 1, rows: int = 1) -> None:
        near, far = _MARK_MM
        marks = []
        for x in (area.x + area.w * step / columns for step in range(columns + 1)):
            marks += [[(x, area.y - near), (x, area.y - far)], [(x, area.bottom + near), (x, area.bottom + far)]]
        for y in (area.y + area.h * step / rows for step in range(rows + 1)):
            marks += [[(area.x - near, y), (area.x - far, y)], [(area.right + near, y), (area.right + far, y)]]
        self.figure(shapely.MultiLineString(marks), edge="#000000", width=0.15)

    def _ink(self, fill: Colour | None, edge: Colour | None, width: float) -> tuple[bool, bool]:
        if fill:
            self._canvas.setFillColorRGB(*theme.rgba(fill))
        if edge:
            self._canvas.setStrokeColorRGB(*theme.rgba(edge))
            self._canvas.setLineWidth(width)
        return bool(edge), bool(fill)

    def plate(
        self, area: Rect, fill: Colour | None, radius: float = 0, edge: Colour | None = None, width: float = 0.3
    ) -> None:
        stroke, filled = self._ink(fill, edge, width)
        if radius:
            self._canvas.roundRect(*area, radius, stroke, filled)
        else:
            self._canvas.rect(*area, stroke, filled)

    def disc(self, area: Rect, fill: Colour | None, edge: Colour | None = None, width: float = 0.3) -> None:
        self._canvas.ellipse(area.x, area.y, area.right, area.bottom, *self._ink(fill, edge, width))

    def _path(self, figure: BaseGeometry) -> PDFPathObject:
        path = self._canvas.beginPath()
        for line in [*shapely.get_rings(polygons(figure)), *lines(figure)]:
            first, *others = line.coords
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
            if line.is_closed:
                path.close()
        return path

    def figure(
        self,
        figure: BaseGeometry,
        fill: Colour | None = None,
        edge: Colour | None = None,
        width: float = 0.3,
        dash: float = 0,
    ) -> None:
        if not figure.is_empty:
            self._canvas.setDash([dash, dash] if dash else [])
            self._canvas.drawPath(self._path(figure), *self._ink(fill, edge, width))
            self._canvas.setDash([])

    def icon(self, icon: str, area: Rect, colour: Colour) -> None:
        unit = area.w / 24
        self._canvas.setLineCap(1)
        for mark in icons.ICONS[icon]:
            points = [(area.x + x * unit, area.y + y * unit) for x, y in mark.points]
            figure = shapely.Polygon(points) if mark.filled else shapely.LineString(points)
            self.figure(figure, colour if mark.filled else None, colour, 2.2 * unit)
        self._canvas.setLineCap(0)

    def picture(self, image: Image, area: Rect) -> None:
        """In the middle of the area, at `PIXELS_PER_MM`, or smaller if it must be."""
        scale = min(1 / PIXELS_PER_MM, area.w / image.width, area.h / image.height)
        width = image.width * scale
        height = image.height * scale
        self._canvas.saveState()
        self._canvas.setFillAlpha(1)
        self._canvas.transform(1, 0, 0, -1, area.centre[0] - width / 2, area.centre[1] + height / 2)
        self._canvas.drawImage(ImageReader(image), 0, 0, width, height, mask="auto")
        self._canvas.restoreState()

    @contextmanager
    def turned(self, x: float, y: float) -> Iterator[None]:
        """Draw from an origin at x and y, with up towards the right of the page."""
        self._canvas.saveState()
        self._canvas.transform(0, 1, -1, 0, x, y)
        yield
        self._canvas.restoreState()

    def text(
        self,
        text: str,
        area: Rect,
        size: float,
        colour: Colour = theme.INK,
        weight: Weight = "Bold",
        align: lettering.Align = "centre",
        *,
        top: bool = False,
    ) -> float:
        """Wrapped and shrunk to fit, in the middle of the area or at its `top`. Returns the height that it took."""
        setting = lettering.fit(text, round(size * _FINE), weight, round(area.w * _FINE), round(area.h * _FINE))
        size = setting.size / _FINE
        height = size * lettering.LEADING * len(setting.lines)
        self._ink(colour, None, 0)
        for row, line in enumerate(setting.lines):
            runs = self._runs(line, weight)
            spare = area.w - sum(font.stringWidth(run, size) for font, run in runs)
            baseline = area.y + (0 if top else (area.h - height) / 2) + size * (lettering.LEADING * row + 0.99)
            pen = self._canvas.beginText()
            pen.setTextTransform(1, 0, 0, -1, area.x + spare * {"left": 0, "centre": 0.5, "right": 1}[align], baseline)
            for font, run in runs:
                pen.setFont(font.fontName, size)
                pen.textOut(run)
            self._canvas.drawText(pen)
        return height

    def _runs(self, line: str, weight: Weight) -> list[tuple[TTFont, str]]:
        """Stretches of a line that share a font. A letter that none can draw is noted, and shown as an empty square."""
        drawn = []
        for letter in line:
            font = _font(font_for(letter, weight) or font_path(weight))
            if font.face.charToGlyph.get(ord(letter)) and font_for(letter, weight):
                drawn.append((font, letter))
            else:
                self.missing_letters[letter] = None
                drawn.append((_font(font_path(weight)), _NO_LETTER))
        return [(font, "".join(letter for _same, letter in run)) for font, run in groupby(drawn, lambda each: each[0])]


def text_height(text: str, width: float, size: float, weight: Weight = "Bold") -> float:
    """What `Paper.text` would take in a column of this width, with no need to shrink."""
    setting = lettering.fit(text, round(size * _FINE), weight, round(width * _FINE), round(ROOM_MM[1] * _FINE))
    return setting.size / _FINE * lettering.LEADING * len(setting.lines)
