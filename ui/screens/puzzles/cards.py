"""A puzzle's card, and the parts that it shares with the ladder."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from tada.sim.puzzles.judging import Foul, feet_rule
from tada.sim.puzzles.medals import Medal, medals_offered
from tada.sim.puzzles.puzzle import Puzzle, Star
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.puzzle_rules import any_way_picture, foul_picture, stars_picture
from tada.ui.pictures.puzzles import goal_picture, hanging_star_picture, medal_picture, star_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import kind_picture
from tada.ui.ring.controls import PicturedRule
from tada.ui.screens.puzzles.progress import Progress
from tada.ui.screens.table.faces import draw_face


def draw_star(ui: Canvas, rect: Rect, *, lit: bool) -> None:
    ui.picture(("puzzle star", lit), rect, lambda width, height: star_picture(None, min(width, height), lit=lit))


def draw_hanging_star(ui: Canvas, x: float, y: float, side: float, star: Star, *, lit: bool) -> None:
    """`side` is that of the star itself, without its glow."""
    rect = Rect.around(x, y, 100, 100)
    key = ("hanging star", star.by, lit)
    ui.picture(key, rect, lambda width, _height: hanging_star_picture(star, width, lit=lit), zoom=side / 70)


def draw_medals(ui: Canvas, rect: Rect, puzzle: Puzzle, won: Collection[Medal], name: str = "") -> None:
    """All that the puzzle offers. With a `name` for their areas, each says what it asks when it is pointed at."""
    offered = medals_offered(puzzle)
    row = Rect.around(*rect.centre, len(offered) * (rect.h + 2) - 2, rect.h)
    for (medal, words), place in zip(offered.items(), row.columns(len(offered), 2), strict=True):
        if name:
            ui.add(Area(f"{name}-{medal}", place, tip=tr(words)))
        _draw_medal(ui, place, medal, won=medal in won)
        if medal == "fewest-pieces":
            widgets.badge(ui, place.right - 3, place.bottom - 7, str(puzzle.par), theme.BLUE, 0.6 * place.h)


def _draw_medal(ui: Canvas, rect: Rect, medal: Medal, *, won: bool) -> None:
    ui.picture(("medal", medal, won), rect, lambda width, height: medal_picture(medal, min(width, height), won=won))


def draw_player_button(ui: Canvas, rect: Rect, progress: Progress, action: Handler) -> None:
    """A square one has only the face."""
    widgets.button(ui, "player", rect, "", action, tip=_("Who is playing?"))
    side = rect.h - 8
    draw_face(ui, Rect(rect.x + 4, rect.y + 2, side, side), progress.face)
    if rect.w > rect.h:
        room = Rect(rect.x + rect.h + 2, rect.y, rect.w - rect.h - 8, rect.h - 4)
        ui.text(ui.shortened(progress.player, 16, room.w), room, 17, align="left")


def draw_stars(ui: Canvas, rect: Rect, earned: int, count: int) -> None:
    row = Rect.around(*rect.centre, count * rect.h, rect.h)
    for number, place in enumerate(row.columns(count, 0)):
        draw_star(ui, place, lit=number < earned)


def draw_goal(ui: Canvas, rect: Rect, puzzle: Puzzle, *, solved: bool = False) -> None:
    ui.picture(("goal", puzzle, solved), rect, partial(goal_picture, puzzle, solved=solved))
    if puzzle.feet:
        tag = Rect(rect.right - 44, rect.bottom - 36, 40, 22)
        ui.plate(tag, theme.WINE, 11)
        ui.icon("foot", Rect(tag.x + 4, tag.y + 2, 18, 18), theme.CREAM)
        ui.text(str(puzzle.feet), Rect(tag.x + 20, tag.y, 18, 22), 14, theme.CREAM, weight="ExtraBold")


def draw_pieces(ui: Canvas, rect: Rect, puzzle: Puzzle) -> None:
    """Those that it gives, in no telling order."""
    kinds = sorted(puzzle.kinds.values(), key=lambda kind: kind.name)
    row = Rect.around(*rect.centre, min(rect.w, len(kinds) * rect.h * 1.2), rect.h)
    for kind, place in zip(kinds, row.columns(len(kinds), 1), strict=True):
        ui.picture(("kind", kind), place, partial(kind_picture, kind))


def draw_puzzle_card(ui: Canvas, rect: Rect, puzzle: Puzzle, number: int, progress: Progress) -> None:
    """Beside the ring."""
    room = rect.inset(10)
    widgets.panel(ui, rect)
    widgets.badge(ui, room.x + 16, room.y + 22, str(number), theme.RED, 32)
    title = ui.shortened(tr(puzzle.title), 13, 300)
    ui.text(title, Rect(room.x + 38, room.y, room.w - 38, 44), 19, theme.RED, weight="ExtraBold")
    draw_goal(ui, Rect(room.x, room.y + 48, room.w, 150), puzzle)
    draw_pieces(ui, Rect(room.x, room.y + 204, room.w, 30), puzzle)
    words = [
        tr(puzzle.about) if puzzle.about else _("Touch every star at once, and let go."),
        *([tr(feet_rule(puzzle.feet))] if puzzle.feet else []),
    ]
    ui.text("\n".join(words), Rect(room.x, room.y + 240, room.w, 98), 15)
    stars, medals = room.band(-34, 32).columns(2, 4)
    draw_stars(ui, stars, progress.stars(puzzle), len(puzzle.stars))
    draw_medals(ui, medals, puzzle, progress.medals(puzzle), "medal")


def draw_foul(ui: Canvas, foul: Foul) -> None:
    """In a corner, where it hides no star."""
    card = Rect(ui.whole.right - 270, 60, 260, 156)
    ui.plate(card, theme.CREAM, 14, theme.RED, 3)
    ui.picture(("foul", foul.code), card.inset(8, 6)._replace(h=100), partial(foul_picture, foul.code))
    ui.text(tr(foul.reason), card.inset(8, 6).band(-42, 42), 15, theme.RED)
    widgets.badge(ui, card.x + 4, card.y + 4, "!", theme.RED, 34)


def draw_tip(ui: Canvas, x: float, y: float, icon: str, words: str) -> None:
    """A few words, and beside them the picture of the button that does it."""
    bubble = widgets.bubble(ui, x + 20, y, words, theme.GREEN, 16, 200)
    key = Rect.around(bubble.x - 24, bubble.centre[1], 44, 44)
    ui.plate(key, theme.CREAM, 11, theme.GREEN, 3)
    ui.icon(icon, key.inset(7))


def rules() -> list[PicturedRule]:
    return [
        (_("Touch every star at once, and let go."), stars_picture),
        (_("Stay inside the ring, and out of the water."), partial(foul_picture, "water")),
        (_("Any way that stands is right, and pieces may be left over."), any_way_picture),
    ]
