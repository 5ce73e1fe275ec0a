"""Playing one puzzle."""

from __future__ import annotations

import math
from collections.abc import Callable

from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Z, rotate
from tada.sim.circus.box.box import Box
from tada.sim.puzzles.judging import STAR_MM, StarResult, act_of, judged, result_of
from tada.sim.puzzles.ladder import ladder
from tada.sim.puzzles.medals import Medal, medals_won
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.puzzles.solving import Hint, hint
from tada.sim.state.hands import HandStyle
from tada.sim.state.reading import Reading
from tada.sim.turns import Seat
from tada.ui.app import App, Screen
from tada.ui.engine import synth
from tada.ui.engine.confetti import Confetti
from tada.ui.engine.display import Event
from tada.ui.engine.modelling import Node, set_visible
from tada.ui.home.album import Album
from tada.ui.home.album_file import Photo
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.local_workbench import LocalWorkbench
from tada.ui.ring.sheet import token_spot
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.screens.puzzles import cards, scenery
from tada.ui.screens.puzzles.progress import Progress
from tada.ui.screens.puzzles.watching import BuildWatcher
from tada.ui.screens.puzzles.water import Water
from tada.ui.screens.table.names import remembered
from tada.ui.screens.table.naming import PlayerDialog
from tada.ui.screens.table.photographs import photograph_pieces, put_in_album

_CARD = Rect(10, 60, 224, 400)


class PuzzlePlay(Screen):
    """Stars light up as soon as they are touched, and are won when the act stands with every hand off."""

    def __init__(
        self,
        app: App,
        puzzle: Puzzle,
        box: Box,
        hand: HandStyle,
        back: Callable[[App, Box, HandStyle, str, str], Screen],
        player: str | None = None,
    ) -> None:
        """`back` makes the ladder's screen, open at the puzzle of a given id, for a given player.

        With no `player` it asks who is playing.
        """
        super().__init__(app)
        self.puzzle = puzzle
        self._box = box
        self._back = back
        self._ladder = ladder(box)
        self._progress = Progress(player or Album().player, self._ladder)
        self._theatre = Theatre(self.root)
        self._theatre.lay_floor(((0, 0),), spotlit=True)
        self._backcloth = scenery.Backcloth(self.root)
        self._theatre.tilt(puzzle.known.tilt_deg)
        self._theatre.light(app.lighting, height_mm=max(star.z for star in puzzle.stars) + 40)
        view = RingView(self._theatre.table)
        scenery.add_ropes(view.root, puzzle)
        self._water = Water(view.root, puzzle)
        self._confetti = Confetti(self.root)
        self.hint: Hint | None = None
        self._ghost: Node | None = None
        self._lit_s: dict[int, float] = {}  # when each star was touched
        self.workbench = LocalWorkbench(app, view, scenery.shot_of_puzzle(puzzle), hand, homes=puzzle.start.pieces)
        self.workbench.start(puzzle.start)
        self._watcher = BuildWatcher(puzzle, self.workbench)
        self.workbench.on_load = self._forget_result
        self._forget_result()
        app.camera.go(self.workbench.home, at_once=True)
        if player is None:
            self._ask_who()

    def close(self) -> None:
        self.workbench.close()

    def _forget_result(self) -> None:
        self.result = StarResult()
        self.won = 0
        self.medals: set[Medal] = set()  # that the act in the ring wins
        self._watcher.reloaded()
        self._hints_at_undo = False
        self._seen: Reading | None = None
        self._judged = False
        self._show_hint(None)

    def _ask_who(self) -> None:
        self.app.ask(PlayerDialog(self._change_player))

    def _change_player(self, seat: Seat) -> None:
        """The next player begins with an empty ring, so as to win their own stars."""
        remembered([seat])
        if seat.name != self._progress.player:
            self._open(self.puzzle, seat.name)
        else:
            self._progress = Progress(seat.name, self._ladder)  # with the face that was picked

    def _open(self, puzzle: Puzzle, player: str) -> None:
        self.app.show(lambda app: PuzzlePlay(app, puzzle, self._box, self.workbench.hand, self._back, player))

    def _show_hint(self, found: Hint | None) -> None:
        if self._ghost:
            self._ghost.remove_node()
        self.hint = found
        self._ghost = scenery.hint_ghost(self.workbench.view.root, found.place) if found else None

    def _ask_hint(self) -> None:
        """After a collapse it is Undo, which costs no medal. Whoever asks again is shown a piece."""
        if self._should_undo and not self._hints_at_undo:
            self._hints_at_undo = True
            self._show_hint(None)
            return
        self._hints_at_undo = False
        try:
            found = hint(self.puzzle, self.workbench.view.pieces)
        except BadInput as error:
            self.app.notify(tr(error), warning=True)
            return
        self._watcher.attempt.had_hint = True
        self._show_hint(found)
        if found is None:
            self.app.notify(_("Every piece is near its place. Nudge one towards the star."))

    def _leave(self) -> None:
        self.app.show(
            lambda app: self._back(app, self._box, self.workbench.hand, self.puzzle.id, self._progress.player)
        )

    def _go_on(self) -> None:
        later = self._ladder[self._ladder.index(self.puzzle) + 1 :]
        if later:
            self._open(later[0], self._progress.player)
        else:
            self._leave()

    def _help(self) -> None:
        self.app.ask(controls.ControlsCard(rules=cards.rules()))

    @property
    def is_solved(self) -> bool:
        return self.won == len(self.puzzle.stars)

    @property
    def _should_undo(self) -> bool:
        return self._watcher.has_collapsed and self.workbench.history.can_undo and not self.is_solved

    @property
    def is_still(self) -> bool:
        return self.workbench.ring.at_rest and not (self.hint or self.is_solved or self._theatre.is_cheering)

    def handle(self, event: Event) -> bool:
        shortcuts: dict[str, Handler] = {"f1": self._help, "h": self._ask_hint}
        if self.is_solved:
            shortcuts["enter"] = self._go_on
        if event.kind == "key" and event.name in shortcuts and not self.app.down & {"control", "meta"}:
            shortcuts[event.name]()
            return True
        return self.workbench.handle(event)

    def update(self, seconds: float) -> None:
        workbench = self.workbench
        app = self.app
        workbench.update(seconds)
        self._watcher.update()
        self._hints_at_undo &= self._should_undo
        if workbench.is_read and workbench.reading is not self._seen:
            self._seen = workbench.reading
            self._show_result(result_of(self.puzzle, workbench.reading))
        if not workbench.ring.settled:
            self._judged = False
        elif workbench.is_read and not self._judged:
            self._judged = True
            self._judge()
        if self._ghost:
            self._ghost.set_alpha_scale(0.85 + 0.15 * math.sin(5 * app.time_s))
        set_visible(self._confetti.root, self.is_solved)
        self._confetti.update(seconds)
        self._water.update(app.time_s)
        self._backcloth.update(seconds, is_raised=self.is_solved)
        self._theatre.update(seconds, app.camera.node)
        app.camera.shift = (_CARD.right / 2 / app.canvas.whole.w, 0.0)

    def _show_result(self, result: StarResult) -> None:
        fresh = result.touched - self.result.touched
        self._lit_s |= dict.fromkeys(fresh, self.app.time_s)
        if result.foul and not self.result.foul:
            self.app.sound.play(synth.oops, 0.4)
        elif fresh and not result.foul:
            self.app.sound.play(synth.chime, 0.5, 1 + len(result.touched) / 8)
        self.result = result

    def _judge(self) -> None:
        before = self.won
        self._watcher.settled()
        layout = self.workbench.ring.layout()
        self.won = judged(self.puzzle, layout).stars if self.result.stars else 0
        if self.hint and (now := hint(self.puzzle, layout.pieces)) != self.hint:
            self._show_hint(now if now and now.place == self.hint.place else None)
        if self.won > before:
            self._theatre.cheer(self.won / len(self.puzzle.stars))
            if self.is_solved:
                self.app.sound.play(synth.fanfare)
                self.app.sound.play(synth.applause)
        self.medals = (
            medals_won(self.puzzle, self.workbench.reading, self._watcher.attempt) if self.is_solved else set()
        )
        self._keep_in_album()

    def _keep_in_album(self) -> None:
        progress = self._progress
        album = progress.album
        if not progress.note(self.puzzle, self.won, self.medals):
            self.app.notify(tr(album.trouble), warning=True)
        elif self.is_solved and progress.next_puzzle is None and not album.has_finished_the_ladder(progress.player):
            album.note_ladder(progress.player)
            self.app.notify(_("Every star on the ladder! There is a photograph in the Album."))
            self._backcloth.update(math.inf, is_raised=True)
            pieces = self.workbench.view.pieces
            act = [pieces[name] for name in (*self.puzzle.scenery, *act_of(self.puzzle, self.workbench.reading))]
            photo = Photo(subject="ladder", name=progress.player, points=progress.total)
            put_in_album(self.app, photograph_pieces(self.app, act), photo)

    def draw(self, ui: Canvas) -> None:
        app = self.app
        workbench = self.workbench
        workbench.draw_over_pieces(ui)
        self._draw_stars(ui)
        self._draw_advice(ui)
        cards.draw_puzzle_card(ui, _CARD, self.puzzle, self._ladder.index(self.puzzle) + 1, self._progress)
        widgets.button(ui, "ladder", Rect(10, 10, _CARD.w - 48, 42), _("All the puzzles"), self._leave, icon="gallery")
        cards.draw_player_button(ui, Rect(_CARD.right - 42, 10, 42, 42), self._progress, self._ask_who)
        app.corner_buttons(ui, self._help)
        middle = (ui.whole.w + _CARD.right) / 2
        workbench.draw_tool_bar(ui, middle)
        tools = Rect(10, _CARD.bottom + 10, _CARD.w, 56)
        ask, undo, again = tools.columns(3, 5)
        widgets.button(ui, "hint", ask, _("Hint"), self._ask_hint, icon="hint", colour=theme.GOLD, key="H")
        if self._should_undo:
            ui.plate(undo.inset(-4), scenery.HINT, 15)
        workbench.draw_undo_button(ui, undo)
        widgets.button(ui, "again", again, _("Start again"), self._watcher.start_afresh, icon="restart")
        workbench.draw_view_buttons(ui, Rect(10, tools.bottom + 8, _CARD.w, 48))
        workbench.draw_hand_switch(ui, Rect(10, tools.bottom + 62, _CARD.w, 44))
        if self._hints_at_undo:
            controls.draw_arrow(ui, undo.centre[0], undo.y, app.time_s)
            widgets.bubble(ui, undo.centre[0], undo.y - 60, _("It fell! Undo puts it back."), theme.GREEN, 16, 200)
        if self.is_solved and workbench.ring.settled:
            self._draw_banner(ui, Rect.around(middle - 40, 46, 590, 72))

    def _draw_banner(self, ui: Canvas, banner: Rect) -> None:
        widgets.panel(ui, banner, theme.WINE, theme.GOLD, 20)
        ui.text(_("Ta-da!"), Rect(banner.x + 10, banner.y, 130, banner.h), 34, theme.GOLD, weight="ExtraBold")
        cards.draw_stars(ui, Rect(banner.x + 144, banner.y + 18, 108, 36), self.won, self.won)
        cards.draw_medals(ui, Rect(banner.x + 260, banner.y + 13, 142, 46), self.puzzle, self.medals, "won")
        place = Rect(banner.right - 180, banner.y + 10, 170, 52)
        label = _("All the puzzles") if self.puzzle is self._ladder[-1] else _("Next puzzle")
        widgets.button(ui, "next", place, label, self._go_on, icon="play", colour=theme.GREEN, size=17)

    def _draw_stars(self, ui: Canvas) -> None:
        app = self.app
        root = self.workbench.view.root
        for index, star in enumerate(self.puzzle.stars):
            middle = app.on_canvas((star.x, 0, star.z), root)
            lit = index in self.result.touched
            edges = (app.on_canvas((star.x + x, 0, star.z + z), root) for x, z in ((STAR_MM, 0), (0, STAR_MM)))
            side = max(math.dist(middle, edge) for edge in edges) * (3.2 if lit else 5.6 if star.by else 4.0)
            pop = 1 + 0.8 * math.exp(-6 * (app.time_s - self._lit_s.get(index, -9))) * lit
            cards.draw_hanging_star(ui, *middle, min(112, side) * pop, star, lit=lit)

    def _draw_advice(self, ui: Canvas) -> None:
        """What is wrong, and the pieces at fault; and the hint, over the piece to take and then over its place."""
        view = self.workbench.view
        held = self.workbench.grip.held
        foul = self.result.foul
        if foul and self.workbench.is_read and not held:
            for culprit in view.pieces.keys() & foul.culprits:
                widgets.badge(ui, *token_spot(self.app, view, culprit), "!", theme.RED, 28)
            cards.draw_foul(ui, foul)
        elif self.result.eclipsed and self.workbench.ring.settled:
            star = self.puzzle.stars[self.result.eclipsed[0]]
            x, y = self.app.on_canvas((star.x, 0, star.z), view.root)
            cards.draw_tip(ui, x, y + 84, "side", _("So close! Look from the side."))
        if self.hint and self.hint.piece in view.pieces:
            piece = view.pieces[held or self.hint.piece]
            goal = self.hint.place
            target = goal if held and piece.kind.shape.size == goal.kind.shape.size else view.pieces[self.hint.piece]
            points = target.pose.points(target.kind.shape.corners)
            x, y = self.app.on_canvas((*points[:, :2].mean(axis=0).tolist(), points[:, 2].max()), view.root)
            controls.draw_arrow(ui, x, y, self.app.time_s)
            alike = sum(a * b for a, b in zip(rotate(piece.pose.turn, Z), rotate(goal.pose.turn, Z), strict=True))
            if target is goal and alike < 0.5:
                icon, words = ("flip", _("Flip it")) if alike < -0.5 else ("roll", _("Roll it"))
                cards.draw_tip(ui, x, y - 66, icon, words)
