"""What the ladder and a puzzle's own card both draw."""

from __future__ import annotations

from functools import partial

from tada.sim.puzzles.puzzle import Puzzle, Star
from tada.ui.interface.canvas import Canvas
from tada.ui.pictures import theme
from tada.ui.pictures.puzzles import goal_picture, star_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import kind_picture


def draw_star(ui: Canvas, rect: Rect, *, lit: bool, star: Star | None = None, zoom: float = 1) -> None:
    key = ("puzzle star", star and star.by, lit)
    ui.picture(key, rect, lambda width, height: star_picture(star, min(width, height), lit=lit), zoom=zoom)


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
