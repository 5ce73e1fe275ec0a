"""The cards on which a stack is named, and made a demand, a guest's rule or a puzzle."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal

from tada.models.base.documents import MAX_NAME_LENGTH
from tada.models.base.errors import BadInput
from tada.models.pieces.kind import BASIC_KINDS, Kind
from tada.sim.design.cards import MadeCard
from tada.sim.design.editor import IdInUse, id_from
from tada.sim.jobs.background import Background
from tada.sim.jobs.job import Job
from tada.sim.lab import pricing
from tada.sim.puzzles.ladder import find, ladder
from tada.sim.scene.review import Review, Unsound
from tada.sim.scene.scene import Scene
from tada.sim.state.layout import Layout
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Choice, Dialog, Question
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import act_picture, kind_picture
from tada.ui.ring.cards import draw_card
from tada.ui.screens.puzzles.cards import draw_goal
from tada.ui.screens.sandbox import jobs
from tada.ui.screens.sandbox.followed_box import error_words
from tada.ui.screens.sandbox.jobs import Made
from tada.ui.screens.sandbox.problems import draw_review

Sort = Literal["card", "guest", "puzzle"]
_MOST_GUESTS_OFFERED = 6
_LONGEST_RULE = 120


def title_of(sort: Sort) -> str:
    return {"card": _("Make a card"), "guest": _("Make a guest's rule"), "puzzle": _("Make a puzzle")}[sort]


def possible_guests(layout: Layout, own: Mapping[str, Kind]) -> list[Kind]:
    """The kinds that are no basic piece and are in the stack just once, with the box's `own` first."""
    kinds = [piece.kind for piece in layout.pieces.values() if piece.kind.name not in BASIC_KINDS]
    single = [kind for kind in kinds if kinds.count(kind) == 1]
    return sorted(single, key=lambda kind: kind.name not in own)[:_MOST_GUESTS_OFFERED]


class MakeDialog(Dialog):
    """It asks for a name, and waits while the stack is tried out. Closing it stops that.

    `ids` has the ids of things that are being made again, by their names. For a guest's rule there must be `guests`.
    """

    def __init__(
        self,
        sort: Sort,
        folder: Path,
        scene: Scene,
        layout: Layout,
        made: Callable[[Made], object],
        guests: list[Kind],
        ids: Mapping[str, str],
    ) -> None:
        self._sort = sort
        self._folder = folder
        self._scene = scene
        self._layout = layout
        self._made = made
        self._guests = guests
        self._guest = guests[0] if sort == "guest" else None
        self._ids = ids
        name = tr(scene.title) if scene.title and sort != "guest" else ""
        self._name = widgets.Field(name, _LONGEST_RULE if sort == "guest" else MAX_NAME_LENGTH)
        self._work: Background | None = None
        self._builds = 0
        self._error = ""

    def close(self) -> None:
        if self._work:
            self._work.close()
        super().close()

    @property
    def _is_ready(self) -> bool:
        return self._work is None and bool(self._guest or self._name.text.strip())

    def _start(self, force: bool = False) -> None:
        if not self._is_ready:
            return
        name = self._name.text.strip()
        try:
            new_id = self._guest.name if self._guest else self._ids.get(name) or id_from(name)
            if self._sort == "puzzle":
                job = Job(jobs.send_puzzle, self._folder, self._scene, new_id, name, force)
            else:
                guest = self._guest.name if self._guest else None
                job = Job(jobs.send_card, self._folder, self._scene, new_id, name, guest, force)
            self._work = Background(job, urgent=True)
        except BadInput as error:
            self._error = tr(error)
        else:
            self._error = ""
            self._builds = 0

    def update(self) -> None:
        for result in self._work.poll() if self._work else ():
            if isinstance(result, Made):
                self.close()
                self._made(result)
            elif isinstance(result, BadInput):
                self._work = None
                self._refused(result)
            else:
                self._builds += result

    def _refused(self, error: BadInput) -> None:
        if isinstance(error, IdInUse):
            name = tr(self._guest.label) if self._guest else self._name.text.strip()
            choices = [
                Choice("replace", _("Replace"), partial(self._start, True), icon="tick"),
                Choice("cancel", _("Cancel"), icon="undo"),
            ]
            self.app.ask(Question(_("Replace it?"), _("The box has one already: {name}", name=name), choices))
        elif isinstance(error, Unsound):
            self.close()
            self.app.ask(UnsoundDialog(error.review))
        else:
            self._error = error_words(error)

    def handle(self, event: Event) -> None:
        if event == Event("key", "enter"):
            self._start()
        elif self._work or not self._name.take(event):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, title_of(self._sort), 720, 400)
        picture = room._replace(w=240)
        ui.plate(picture, theme.PAPER, 12)
        pieces = self._layout.pieces
        ui.picture(("stack", *pieces.values()), picture.inset(10), partial(act_picture, pieces))
        side = Rect(room.x + 262, room.y, room.w - 262, room.h)
        top = 0.0
        if self._guest:
            ui.text(_("Who is the guest star?"), side.band(0, 26), 17, align="left")
            self._draw_guests(ui, side.band(30, 64))
            top = 102
        prompt = _("The rule, in your own words (optional)") if self._guest else _("What is it called?")
        ui.text(prompt, side.band(top, 26), 17, align="left")
        self._name.draw(ui, "new-name", side.band(top + 30, 46), self._work is None)
        ui.text(self._error, side.band(top + 82, side.h - top - 140), 14, theme.RED, "left", top=True)
        if self._work:
            ui.text(_("Trying it out…"), side.band(-52, 30), 16, theme.SOFT_INK)
            bar = side.band(-16, 10)
            ui.fill(bar, theme.PAPER)
            ui.fill(bar._replace(w=bar.w * min(1.0, 0.05 + self._builds / pricing.RUNS)), theme.GREEN)
        else:
            place = Rect(side.right - 190, side.bottom - 50, 190, 52)
            widgets.button(
                ui, "make", place, _("Make it"), self._start, icon="tick", colour=theme.GREEN, enabled=self._is_ready
            )

    def _draw_guests(self, ui: Canvas, rect: Rect) -> None:
        for kind, place in zip(self._guests, rect.columns(_MOST_GUESTS_OFFERED, 6), strict=False):
            widgets.tile(ui, f"guest-{kind.name}", place, partial(self._choose, kind), tr(kind.label))
            if kind is self._guest:
                ui.plate(place, theme.GOLD, 10, theme.RED, 3)
            ui.picture(("kind", kind), place.inset(6), partial(kind_picture, kind))

    def _choose(self, guest: Kind) -> None:
        if self._work is None:
            self._guest = guest


class UnsoundDialog(Dialog):
    def __init__(self, review: Review) -> None:
        self._review = review

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("This stack does not work"), 820, 520)
        draw_review(ui, room.band(0, room.h - 56), self._review)
        place = Rect(room.right - 230, room.bottom - 46, 230, 48)
        widgets.button(ui, "keep-building", place, _("Keep building"), self.close, colour=theme.GREEN)


class MadeDialog(Dialog):
    def __init__(self, made: Made, play: Handler) -> None:
        self._thing = made.thing
        self._box = made.box
        self._play = play

    def _leave_to_play(self) -> None:
        self.close()
        self._play()

    def _words(self) -> str:
        thing = self._thing
        if isinstance(thing, MadeCard):
            lines = [
                _n("It is worth {n} point.", "It is worth {n} points.", thing.points),
                _(
                    "A hand that is off by {mm:g} mm failed {failed} of {runs} builds.",
                    mm=pricing.ERROR_MM,
                    failed=thing.price.failed,
                    runs=thing.price.runs,
                ),
            ]
            if thing.id in self._box.guests:
                lines.append(_("The guest star comes in act two."))
        else:
            lines = [_("Its stars hang where your stack reaches.")]
        return "\n".join([*lines, *map(tr, thing.notes)])

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("It is in your box"), 720, 400)
        picture = room._replace(w=240)
        if isinstance(self._thing, MadeCard):
            draw_card(ui, self._box, self._thing.id, picture)
        else:
            draw_goal(ui, picture, find(ladder(self._box), self._thing.id), solved=True)
        side = Rect(room.x + 262, room.y, room.w - 262, room.h)
        ui.text(self._words(), side.band(0, side.h - 64), 17, align="left")
        stay, play = side.band(-50, 52).columns(2, 10)
        widgets.button(ui, "keep-building", stay, _("Keep building"), self.close, colour=theme.PAPER)
        widgets.button(ui, "play-it", play, _("Play it"), self._leave_to_play, icon="play", colour=theme.GREEN)
