"""The print-and-play file: a cover, the pieces as they are painted and the rules, and then all that is cut out."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import shapely

from tada.models.geometry.drawing import BURNT_WOOD, mapped
from tada.models.making.curves import smoothed
from tada.models.making.kit import Kit, Part
from tada.models.making.plank import silhouette
from tada.models.making.small_parts import is_small_part
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.supply import COMPONENTS_OFFERED, MAX_SEATS
from tada.sim.circus.scoring.rules import reminder
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_act
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import act_picture
from tada.ui.reports.kit import parts
from tada.ui.reports.kit.cards import print_cards
from tada.ui.reports.kit.paper import PIXELS_PER_MM, ROOM_MM, Paper, square
from tada.ui.reports.kit.table import print_table
from tada.ui.reports.lab.words import grams, lengths

_TITLE_MM = 22.0
_LABEL_MM = (27.0, 11.0)
_APART_MM = 3.0


def booklet(box: Box, kit: Kit, size: str) -> bytes:
    paper = Paper(size, _("Meeple Circus"))
    with paper.page(_("Print and play")) as room:
        _cover(paper, box, kit, room)
    for _page, placed in groupby(_laid_out(kit.parts), lambda each: each[0]):
        with paper.page(_("The pieces")) as room:
            _title(
                paper,
                room,
                _("The pieces"),
                _("At true size. Paint yours like these, or cut these out and glue them on."),
            )
            for _page, part, area, scale in placed:
                _piece(paper, part, area.shifted(room.x, room.y), scale)
    with paper.page(_("How to play")) as room:
        _rules(paper, room)
    print_cards(paper, box)
    print_table(paper)
    return paper.finished()


def _title(paper: Paper, room: Rect, title: str, note: str) -> None:
    paper.text(title, room.band(0, 11), 8, theme.RED, "ExtraBold", "left")
    paper.text(note, room.band(11, 6), 3.6, theme.SOFT_INK, "", "left")


def _awning(paper: Paper, room: Rect) -> None:
    width = room.w / 15
    for stripe in range(15):
        left = room.x + stripe * width
        flap = shapely.box(left, room.y, left + width, room.y + 7) | shapely.Point(left + width / 2, room.y + 7).buffer(
            width / 2
        )
        paper.figure(
            flap & shapely.box(left, room.y, room.right, room.bottom), theme.PAPER if stripe % 2 else theme.RED
        )


def _cover(paper: Paper, box: Box, kit: Kit, room: Rect) -> None:
    _awning(paper, room)
    paper.text(_("Meeple Circus"), room.band(20, 21), 16, theme.RED, "ExtraBold")
    players = _("Print and play, for 2 to {most} players", most=MAX_SEATS)
    paper.text(players, room.band(40, 8), 5, theme.SOFT_INK)
    credit = _("A game by Cédric Millet, in our own words and pictures")
    paper.text(credit, room.band(47.5, 5), 3.2, theme.SOFT_INK, "")
    app = Rect(room.x, room.y + 56, 112, 104)
    paper.disc(Rect(app.x + 2, app.bottom - 18, app.w - 4, 22), "#f6e6c4", theme.RED, 2.4)
    acts = [act[1].pieces for card in box.card_ids() if (act := card_act(box, card))]
    if acts:
        finest = max(acts, key=lambda pieces: (len({piece.kind for piece in pieces.values()}), len(pieces)))
        art = Rect(app.x + 6, app.y, app.w - 12, app.h - 5)
        paper.picture(act_picture(finest, round(art.w * PIXELS_PER_MM), round(art.h * PIXELS_PER_MM)), art)
    column = Rect(room.x + 122, room.y + 64, room.w - 122, 0)
    for number, step in enumerate(_steps(kit), 1):
        paper.disc(badge := square(column.x + 3.5, column.y + 2.8, 7), theme.GOLD)
        paper.text(str(number), badge, 4, weight="ExtraBold")
        height = paper.text(
            step, Rect(column.x + 10, column.y, column.w - 10, 26), 4.3, weight="", align="left", top=True
        )
        column = column._replace(y=column.y + max(height, 7) + 4)
    if any(is_small_part(part.kind.shape) for part in kit.parts):
        warning = Rect(column.x, room.bottom - 14, column.w, 14)
        paper.plate(warning, "#fff3d1", 3, theme.GOLD, 0.4)
        paper.icon("warning", Rect(warning.x + 2, warning.y + 2.5, 9, 9), theme.RED)
        paper.text(parts.choking(), Rect(warning.x + 12, warning.y, warning.w - 15, warning.h), 3.6, align="left")


def _steps(kit: Kit) -> Iterator[str]:
    if kit.sheets:
        yield "\n".join([_("Cut the wood."), *parts.stock(kit)])
        yield f"{_('Engrave the blue lines first, and then cut the red.')} {parts.kerf(kit)}"
    if models := [part for part in kit.parts if not part.flat]:
        names = [f"{tr(part.kind.label)} × {part.count}" for part in models]
        yield _("Turn, carve or print from the models: {pieces}.", pieces=names)
    total = sum(part.count for part in kit.parts)
    yield _n("Sand and paint the {n} piece.", "Sand and paint the {n} pieces. Keep their feet flat.", total)
    yield _("Print the cards and all that follows on stiff paper, and cut along the crop marks.")


def _laid_out(kit_parts: Sequence[Part]) -> Iterator[tuple[int, Part, Rect, int]]:
    """Rows of pieces, the tallest first: each with its page, its place on it, and how many times it is reduced."""
    room = (ROOM_MM[0], ROOM_MM[1] - _TITLE_MM - _LABEL_MM[1])
    rows: list[list[tuple[Part, float, float, int]]] = []
    for part in sorted(kit_parts, key=lambda part: -round(part.kind.shape.size[2])):
        width, _depth, height = part.kind.shape.size
        scale = math.ceil(max(width / room[0], height / room[1]))
        width = max(width / scale, _LABEL_MM[0])
        row = next((row for row in rows if sum(other[1] + _APART_MM for other in row) + width <= room[0]), [])
        rows += [] if row else [row]
        row.append((part, width, height / scale, scale))
    page = 0
    y = _TITLE_MM
    for row in rows:
        height = max(each[2] for each in row) + _LABEL_MM[1]
        if y + height > ROOM_MM[1] + 1e-6:
            page = page + 1
            y = _TITLE_MM
        x = (room[0] + _APART_MM - sum(each[1] + _APART_MM for each in row)) / 2
        for part, width, _height, scale in row:
            yield page, part, Rect(x, y, width, height), scale
            x += width + _APART_MM
        y += height + 2 * _APART_MM


def _piece(paper: Paper, part: Part, area: Rect, scale: int) -> None:
    kind = part.kind
    floor = area.bottom - _LABEL_MM[1]
    view = smoothed(silhouette(kind.shape)) if part.flat else silhouette(kind.shape)
    left, bottom, right, _top = np.divide(view.bounds, scale)
    matrix = np.array([[1 / scale, 0, area.centre[0] - (left + right) / 2], [0, -1 / scale, floor + bottom]])
    paper.figure(mapped(view, matrix), kind.colour)
    for patch in kind.patches:
        paper.figure(mapped((patch.area & view).buffer(0), matrix), theme.faded(patch.colour, patch.opacity))
    paper.figure(mapped(kind.engraving, matrix), edge=BURNT_WOOD, width=0.25)
    paper.figure(mapped(view, matrix), edge=theme.INK, width=0.15)
    label = area.band(1 - _LABEL_MM[1], 4.6)
    paper.text(f"{tr(kind.label)} × {part.count}", label, 3.1)
    size = f"{lengths(kind.shape.size, '×')} mm · {grams(kind.mass_g)}" + f" · 1:{scale}" * (scale > 1)
    paper.text(size, label.band(4.4, 3.4), 2.3, theme.SOFT_INK, "")


def _rules(paper: Paper, room: Rect) -> None:
    _title(paper, room, _("How to play"), _("Two rehearsals and a great performance. The most applause wins."))
    width = (room.w - 12) / 3
    for number, sections in enumerate(_rule_columns()):
        column = Rect(room.x + number * (width + 6), room.y + _TITLE_MM, width, room.h - _TITLE_MM)
        paper.plate(column, theme.CREAM, 4)
        pen = column.inset(4.5, 4)
        for heading, *sentences in sections:
            y = pen.y + paper.text(heading, pen.band(0, 8), 5.2, theme.RED, "ExtraBold", "left", top=True) + 1.5
            for sentence in sentences:
                paper.disc(square(pen.x + 0.8, y + 2.7, 1.4), theme.BRASS)
                y += (
                    paper.text(sentence, Rect(pen.x + 3.5, y, pen.w - 3.5, 40), 4.1, weight="", align="left", top=True)
                    + 1.6
                )
            pen = pen._replace(y=y + 3.5)


def _rule_columns() -> list[list[list[str]]]:
    """Each section is its heading and its sentences."""
    setting_up = [
        _("Setting up"),
        _("Each player takes a ring, its marker, a blue acrobat and a yellow one. Choose a first player."),
        _("Shuffle each deck. Turn up one demand card of each colour."),
    ]
    draft = [
        _("Each act: the draft"),
        _(
            "Lay out {count} new component tiles, and one more of this act's tiles than there are players.",
            count=COMPONENTS_OFFERED,
        ),
        _("Clockwise, each player takes a tile from either row, and then one from the other row."),
        _("Take the pieces on your tiles. They are yours for the whole game."),
    ]
    show = [
        _("Each act: the show"),
        _("Play two minutes of music. Everyone builds at once, and may leave pieces out."),
        _("When you are done, call Ta-da! and take the best speed token that is left."),
        _("Act three has no speed tokens. Perform in turn, lowest score first. A friend calls your cues."),
    ]
    building = [
        _("Building"),
        _("Everything that you use stands inside the ring, clear of its border."),
        _("Only beams and barrels may lie on their side."),
        _("Every piece on the ground carries at least one other."),
        _("A piece that breaks a rule scores nothing, and nor does what it carries."),
    ]
    applause = [
        _("Applause"),
        *map(tr, reminder(2)),
        _("Challenge: its points, if it is met"),
        _("In act three, guest stars score double."),
        _("On a card, grey is any acrobat, and a brown bar is the ground."),
    ]
    between = [
        _("Between acts"),
        _("Whoever has the least applause goes first, and swaps a card for the next of its colour."),
    ]
    return [[setting_up, draft], [show, building], [applause, between]]
