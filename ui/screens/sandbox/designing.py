"""What the sandbox offers while it follows a box: making cards and puzzles of the stack, and mending broken ones."""

from __future__ import annotations

import secrets
from dataclasses import replace
from functools import partial

from tada.sim.circus.game.rules import make_setup
from tada.sim.circus.simulation.dealing import focused_match
from tada.sim.design.cards import MadeCard
from tada.sim.physics.initial_poses import restacked
from tada.sim.puzzles.ladder import find, ladder
from tada.sim.scene.review import Review
from tada.sim.turns import Autosaver, Seat
from tada.sim.turns.chance import SEED_BITS
from tada.ui.home.album import Album
from tada.ui.home.folders import saves_folder
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.puzzles.ladder import Ladder
from tada.ui.screens.puzzles.play import PuzzlePlay
from tada.ui.screens.sandbox.editor import Editor, empty_scene
from tada.ui.screens.sandbox.filing import Filing
from tada.ui.screens.sandbox.followed_box import FollowedBox
from tada.ui.screens.sandbox.jobs import Made
from tada.ui.screens.sandbox.making import MadeDialog, MakeDialog, Sort, possible_guests, title_of
from tada.ui.screens.sandbox.problems import ProblemsDialog
from tada.ui.screens.table.screens import playing

_ICONS: dict[Sort, str] = {"card": "new", "guest": "person", "puzzle": "star"}


class Designing:
    def __init__(self, editor: Editor, filing: Filing) -> None:
        self._editor = editor
        self._filing = filing
        self._app = editor.app
        self._wanted: Sort | None = None  # what is to be made, as soon as the stack is still
        self._asking: MakeDialog | None = None
        self._ids: dict[str, str] = {}  # of the broken cards and puzzles that have been opened, by their names

    def close(self) -> None:
        if self._asking:
            self._asking.close()

    def update(self) -> None:
        editor = self._editor
        if self._wanted and editor.followed and editor.workbench.ring.settled:
            self._ask_name(editor.followed, self._wanted)
            self._wanted = None
        if self._asking:
            self._asking.update()

    def _want(self, sort: Sort) -> None:
        if self._editor.workbench.grip.held:
            self._app.notify(_("Let go, and wait for the stack to stand still."))
        else:
            self._wanted = sort

    def _ask_name(self, followed: FollowedBox, sort: Sort) -> None:
        editor = self._editor
        layout = editor.workbench.ring.layout()
        guests = possible_guests(layout, editor.box.own_kinds)
        if not layout.pieces:
            self._app.notify(_("Stack some pieces in the ring first."))
        elif sort == "guest" and not guests:
            self._app.notify(_("Stack one of your own pieces, just once, to make it a guest star."))
        else:
            scene = editor.stack.with_pieces(layout)
            self._asking = MakeDialog(sort, followed.folder, scene, layout, self._show_made, guests, self._ids)
            self._app.ask(self._asking)

    def _show_made(self, made: Made) -> None:
        if self._editor.stack.path is None:  # the box has the stack now
            self._editor.stack.discard()
        self._app.ask(MadeDialog(made, partial(self._filing.once_safe, partial(self._play, made))))

    def _play(self, made: Made) -> None:
        """A puzzle at once, and a card in an untimed game that deals it and the pieces for it."""
        hand = self._editor.workbench.hand
        self._editor.lead_home_to(made.box)
        if isinstance(made.thing, MadeCard):
            seats = [Seat(Album().player, hand=hand)]
            match = focused_match(seats, make_setup(made.box, timed=False), secrets.randbits(SEED_BITS), made.thing.id)
            self._app.show(playing(Autosaver(match, saves_folder())))
        else:
            puzzle = find(ladder(made.box), made.thing.id)
            self._app.show(
                partial(PuzzlePlay, puzzle=puzzle, box=made.box, hand=hand, back=Ladder, player=Album().player)
            )

    def _show_problems(self, followed: FollowedBox) -> None:
        self._app.dismiss_notice()
        self._app.ask(ProblemsDialog(followed, self._restack))

    def _restack(self, review: Review) -> None:
        """Open a broken one's pieces, lowered on to each other, under its name: making it again replaces it."""
        assert review.layouts
        box = self._editor.box
        placed = review.layouts[0]
        pieces = {name: replace(p, kind=box.own_kinds.get(p.kind.name, p.kind)) for name, p in placed.pieces.items()}
        layout = restacked(replace(placed, pieces=pieces))
        scene = replace(empty_scene(box), title=review.name)
        if not review.is_puzzle and review.id in box.demands:
            scene = replace(scene, demands=(review.id,))
        self._ids[tr(review.name)] = review.id
        self._filing.once_safe(partial(self._editor.begin, scene, None, layout))

    def draw(self, ui: Canvas, followed: FollowedBox, buttons: Rect, status: Rect) -> None:
        for (sort, icon), place in zip(_ICONS.items(), buttons.columns(len(_ICONS), 4), strict=True):
            ask = partial(self._want, sort)
            widgets.button(ui, f"make-{sort}", place, title_of(sort), ask, icon=icon, colour=theme.GREEN, size=14)
        if count := len(followed.errors) + len(followed.broken):
            label = _n("{n} problem in the box", "{n} problems in the box", count)
            show = partial(self._show_problems, followed)
            widgets.button(ui, "problems", status, label, show, icon="warning", colour=theme.RED, size=15)
        elif followed.is_reviewing and (followed.box.own_cards or followed.box.puzzles):
            ui.text(_("Checking the box…"), status, 15, theme.CREAM, "right", edge=theme.NIGHT)
