"""The print-and-play file: a cover, the pieces as they are painted and the rules, and then all that is cut out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from tada.models.making.kit import Kit
from tada.models.making.small_parts import is_small_part
from tada.sim.circus.box.supply import MAX_SEATS
from tada.sim.design.kit_contents import KitContents
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_act
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import act_picture
from tada.ui.reports.kit import parts
from tada.ui.reports.kit.cards import print_cards
from tada.ui.reports.kit.paper import PIXELS_PER_MM, Paper, square
from tada.ui.reports.kit.pieces import print_pieces
from tada.ui.reports.kit.puzzles import print_puzzle
from tada.ui.reports.kit.rules import print_own_rules, print_standard_rules
from tada.ui.reports.kit.table import print_table


class Booklet(NamedTuple):
    pdf: bytes
    missing_letters: list[str]  # which no font could draw


def booklet(contents: KitContents, kit: Kit, size: str) -> Booklet:
    box = contents.box
    title = tr(box.title) if box.title else _("Meeple Circus")
    paper = Paper(size, title)
    with paper.page(_("Print and play")) as room:
        _cover(paper, contents, kit, title, room)
    print_pieces(paper, kit.parts)
    if not contents.is_expansion:
        print_standard_rules(paper)
    if box.folder:
        print_own_rules(paper, contents, title)
    print_cards(paper, box, contents.cards, contents.tiles)
    for puzzle in contents.puzzles:
        print_puzzle(paper, puzzle)
    if not contents.is_expansion:
        print_table(paper)
    return Booklet(paper.finished(), list(paper.missing_letters))


def _awning(paper: Paper, room: Rect) -> None:
    width = room.w / 15
    for stripe in range(15):
        left = room.x + stripe * width
        band = shapely.box(left, room.y, left + width, room.y + 7)
        scallop = shapely.Point(left + width / 2, room.y + 7).buffer(width / 2)
        flap = (band | scallop) & shapely.box(left, room.y, room.right, room.bottom)
        paper.figure(flap, theme.PAPER if stripe % 2 else theme.RED)


def _subtitle(contents: KitContents) -> str:
    if contents.is_expansion:
        return _("An expansion for Meeple Circus, to print and play")
    if contents.box.title:
        return _("Meeple Circus, to print and play, for 2 to {most} players", most=MAX_SEATS)
    return _("Print and play, for 2 to {most} players", most=MAX_SEATS)


def _cover(paper: Paper, contents: KitContents, kit: Kit, title: str, room: Rect) -> None:
    _awning(paper, room)
    paper.text(title, room.band(20, 21), 16, theme.RED, "ExtraBold")
    paper.text(_subtitle(contents), room.band(40, 8), 5, theme.SOFT_INK)
    credit = _("Meeple Circus is a game by Cédric Millet, here in our own words and pictures")
    paper.text(credit, room.band(47.5, 5), 3.2, theme.SOFT_INK, "")
    stage = Rect(room.x, room.y + 56, 112, 104)
    paper.disc(Rect(stage.x + 2, stage.bottom - 18, stage.w - 4, 22), "#f6e6c4", theme.RED, 2.4)
    acts = [act[1].pieces for card in contents.box.own_cards or contents.cards if (act := card_act(contents.box, card))]
    if acts:
        finest = max(acts, key=lambda pieces: (len({piece.kind for piece in pieces.values()}), len(pieces)))
        art = Rect(stage.x + 6, stage.y, stage.w - 12, stage.h - 5)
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
    if total := sum(part.count for part in kit.parts):
        yield _n("Sand and paint the {n} piece.", "Sand and paint the {n} pieces. Keep their feet flat.", total)
    yield _("Print the cards and all that follows on stiff paper, and cut along the crop marks.")
