"""The card that shows what is wrong with a box: files that cannot be read, and cards and puzzles that are broken."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PIL import Image, ImageOps

from tada.models.base.errors import BadInput
from tada.sim.scene.review import Review
from tada.sim.scene.sketch import telling_view
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, language, tr
from tada.ui.pictures import theme
from tada.ui.pictures.diagram import before_and_after
from tada.ui.pictures.rect import Rect
from tada.ui.screens.sandbox.followed_box import FollowedBox, error_words

_MOST_REASONS = 3


def _evidence(review: Review, width: int, height: int) -> Image.Image:
    assert review.layouts
    marked = review.departure.piece if review.departure else None
    picture = before_and_after(*review.layouts, telling_view(*review.layouts), marked)
    return ImageOps.contain(picture, (width, height), Image.Resampling.LANCZOS).convert("RGBA")


def draw_review(ui: Canvas, rect: Rect, review: Review) -> None:
    """The stack as it was placed and as it ended, over the reasons."""
    picture = rect.band(0, rect.h - 84)
    if review.layouts:
        key = ("review", language(), *(tuple(layout.pieces.values()) for layout in review.layouts))
        ui.picture(key, picture, partial(_evidence, review))
    ui.text("\n".join(map(tr, review.reasons[:_MOST_REASONS])), rect.band(-80, 80), 15)


class ProblemsDialog(Dialog):
    """One problem to a page. It follows the box, so that a problem goes as soon as its drawing is mended."""

    def __init__(self, followed: FollowedBox, restack: Callable[[Review], object]) -> None:
        self._followed = followed
        self._restack = restack
        self._pages = widgets.Pages(1)

    def handle(self, event: Event) -> None:
        if not self._pages.take(event):
            super().handle(event)

    def _open_in_ring(self, review: Review) -> None:
        self.close()
        self._restack(review)

    def draw(self, ui: Canvas) -> None:
        problems: list[BadInput | Review] = [*self._followed.errors, *self._followed.broken.values()]
        problem = next(iter(self._pages.of(problems)), None)
        room = self.frame(ui, ui.shortened(_title(problem), 21, 680), 820, 520)
        body = room.band(0, room.h - 56)
        if isinstance(problem, Review):
            draw_review(ui, body, problem)
            if problem.layouts:
                place = Rect(room.right - 230, room.bottom - 46, 230, 48)
                restack = partial(self._open_in_ring, problem)
                widgets.button(ui, "restack", place, _("Stack it again"), restack, icon="play", colour=theme.GREEN)
        else:
            ui.text(error_words(problem) if problem else _("Every card and puzzle works."), body.inset(30), 18)
            if problem and (lost := self._followed.lost_pieces):
                place = Rect(room.right - 380, room.bottom - 46, 380, 48)
                label = ui.shortened(_("Take out of the box: {pieces}", pieces=", ".join(lost)), 14, 320)
                widgets.button(ui, "take-out", place, label, self._followed.remove_lost_pieces, icon="delete")
        self._pages.draw(ui, Rect(room.x, room.bottom - 44, 200, 42))


def _title(problem: BadInput | Review | None) -> str:
    if not isinstance(problem, Review):
        return _("A file cannot be read") if problem else _("Nothing is wrong")
    if problem.is_puzzle:
        return _("This puzzle is broken: {name}", name=tr(problem.name))
    return _("This card is broken: {name}", name=tr(problem.name))
