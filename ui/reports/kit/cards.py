"""The cards and the tiles, to print."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

import shapely
from PIL.Image import Image

from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box, DraftTile
from tada.sim.circus.box.cards import Challenge, Demand, Handicap, scores_each
from tada.sim.circus.box.cues import PROMPTS, SOUND_NAMES
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_art, card_name, card_rule, card_style
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour
from tada.ui.pictures.thumbnail import kind_picture
from tada.ui.reports.kit.paper import PIXELS_PER_MM, Paper, square
from tada.ui.reports.simulation.tables import name_of

CARD_MM = (63.0, 88.0)  # a poker card's size, for which sleeves are sold
TILE_MM = (63.0, 44.0)
_RIM_MM = 2.5  # left white, so that a cut which is a little off does not show
_DECK_STYLES = {"component": (theme.BLUE, "circle"), "act1": (theme.RED, "triangle")}


def print_cards(paper: Paper, box: Box, cards: Collection[str], tiles: Collection[str]) -> None:
    """Each has its back beside it, to be folded behind it. That needs no printer that can line two sides up."""
    note = _("Cut out each pair, fold it along the dashes and glue it.")
    demands = [card for suit in box.colours for card, demand in box.demands.items() if demand.colour == suit]
    in_order = [card for card in (*demands, *box.guests, *box.challenges) if card in cards]
    for card, area in paper.grid(_("Cards"), note, in_order, 2 * CARD_MM[0], CARD_MM[1]):
        front, back = _folded(paper, area)
        _card(paper, box, card, front)
        _back(paper, back, *card_style(box, card), _deck_of_card(box, card))
    by_deck = [box.tiles[name] for name in (*box.deck("component"), *box.deck("act1")) if name in tiles]
    for tile, area in paper.grid(_("Tiles"), note, by_deck, 2 * TILE_MM[0], TILE_MM[1]):
        front, back = _folded(paper, area)
        _tile(paper, box, tile, front)
        _back(paper, back, *_DECK_STYLES[tile.deck], _deck_of_tile(tile))


def _folded(paper: Paper, area: Rect) -> tuple[Rect, Rect]:
    middle = area.centre[0]
    paper.figure(
        shapely.LineString([(middle, area.y), (middle, area.bottom)]), edge=theme.SOFT_INK, width=0.15, dash=1.5
    )
    return area._replace(w=area.w / 2), area._replace(x=middle, w=area.w / 2)


def _back(paper: Paper, area: Rect, colour: Colour, symbol: str, deck: str) -> None:
    """It tells the deck and nothing else, so that an expansion's cards can be shuffled in with the rest."""
    whole = area.inset(_RIM_MM)
    paper.plate(whole, colour, 3.5)
    paper.plate(whole.inset(2), None, 2.2, theme.CREAM, 0.5)
    x, y = whole.centre
    size = whole.h * 0.4
    paper.disc(square(x, y, size), theme.CREAM)
    paper.icon(symbol, square(x, y, size * 0.66), colour)
    ink = theme.ink_on(colour)
    paper.text(_("Meeple Circus"), Rect.around(x, y - size * 0.8, whole.w - 8, 7), 4.8, ink, "ExtraBold")
    paper.text(deck, Rect.around(x, y + size * 0.8, whole.w - 8, 7), 4, ink)


def _deck_of_card(box: Box, card: str) -> str:
    table = box.card(card)
    if isinstance(table, Demand):
        return tr(box.colours[table.colour].name.words)
    return _("Act {number}", number=3 if isinstance(table, Challenge) else 2)


def _deck_of_tile(tile: DraftTile) -> str:
    return _("Component tile") if tile.deck == "component" else _("Act {number}", number=1)


def _frame(paper: Paper, area: Rect, colour: str, foot_mm: float) -> tuple[Rect, Rect]:
    """The face and the coloured foot of a card or a tile."""
    whole = area.inset(_RIM_MM)
    face = Rect(whole.x + 1, whole.y + 1, whole.w - 2, whole.h - 1 - foot_mm)
    paper.plate(whole, colour, 3.5)
    paper.plate(face, theme.CREAM, 2.6)
    return face, whole.band(-foot_mm, foot_mm).inset(2, 0.5)


def _card(paper: Paper, box: Box, card: str, area: Rect) -> None:
    table = box.card(card)
    colour, symbol = card_style(box, card)
    face, foot = _frame(paper, area, colour, 10)
    paper.text(card_name(box, card), foot, 4.6, theme.ink_on(colour), "ExtraBold")
    rule = _printed_rule(box, card)
    is_short = len(rule) < 130 and rule.count("\n") < 3
    words_mm = (21 if is_short else 33) if rule else 0
    art = Rect(face.x + 3, face.y + 12, face.w - 6, face.h - 14.5 - words_mm)
    paper.picture(card_art(box, card, round(art.w * PIXELS_PER_MM), round(art.h * PIXELS_PER_MM)), art)
    paper.text(rule, face.band(-words_mm - 1.5, words_mm + 0.5).inset(2.5, 0), 3.1, weight="")
    paper.icon(symbol, Rect(face.x + 2, face.y + 2, 8, 8), colour)
    paper.text(_deck_of_card(box, card), Rect(face.x + 11, face.y + 2, face.w - 24, 8), 2.9, colour, align="left")
    badge = square(face.right - 6.5, face.y + 6.5, 10)
    paper.disc(badge, theme.GOLD, theme.BRASS)
    paper.text(f"{table.points}{'+' * scores_each(table)}", badge, 5.6, weight="ExtraBold")


def _printed_rule(box: Box, card: str) -> str:
    """A demand's picture says it all."""
    table = box.card(card)
    if isinstance(table, Demand):
        return ""
    return _challenge_rule(box, card) if isinstance(table, Challenge) else f"{card_rule(box, card)}\n{tr(table.worth)}"


def _challenge_rule(box: Box, card: str) -> str:
    """A handicap for the mouse or the camera becomes one that suits a table. Cues are listed, for a friend to call."""
    table = box.challenges[card]
    lines = [_at_a_table().get(table.handicap) or tr(table.text.words) if table.handicap else tr(table.text.words)]
    lines[0] += f" {tr(table.needs.text)}"
    for cue in table.cues:
        minutes, seconds = divmod(round(cue.at_s), 60)
        lines.append(f"{minutes}:{seconds:02} {tr(SOUND_NAMES[cue.sound])} · {tr(PROMPTS[cue.answer])}")
    return "\n".join(lines)


def _at_a_table() -> dict[Handicap, str]:
    return {
        "mirrored": _("Build with only your other hand."),
        "spotlight": _("Build in the dark, by the light of one torch."),
        "fixed_camera": _("Keep your chin on one fist, and your elbow on the table."),
        "no_ghost": _("Build with one eye shut."),
        "shaky_hand": _("Pick up each piece between two little fingers."),
        "swaying_camera": _("Sway from side to side while you build."),
    }


@lru_cache(maxsize=64)
def _portrait(kind: Kind, width: float, height: float) -> Image:
    return kind_picture(kind, round(width * PIXELS_PER_MM), round(height * PIXELS_PER_MM))


def _tile(paper: Paper, box: Box, tile: DraftTile, area: Rect) -> None:
    colour, symbol = _DECK_STYLES[tile.deck]
    face, foot = _frame(paper, area, colour, 8)
    paper.text(name_of(box, tile.id), foot, 3.1, theme.ink_on(colour))
    paper.icon(symbol, Rect(face.x + 1.5, face.y + 1.2, 4, 4), colour)
    paper.text(_deck_of_tile(tile), Rect(face.x + 6, face.y + 1, face.w - 8, 4.4), 2.7, colour, align="left")
    room = Rect(face.x + 2, face.y + 6, face.w - 4, face.h - 7.5)
    width = room.w / len(tile.pieces)
    for index, kind in enumerate(tile.pieces):
        cell = Rect(room.x + index * width, room.y, width, room.h).inset(0.7, 0)
        paper.picture(_portrait(box.kinds[kind], cell.w, cell.h), cell)
