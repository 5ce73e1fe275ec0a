"""Playing one puzzle."""

from __future__ import annotations

import math
from collections import deque
from functools import partial

from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Z, rotate
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.puzzles.judging import STAR_MM, Result, feet_rule, judged, result_of
from tada.sim.puzzles.ladder import ladder
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.puzzles.solving import Hint, hint
from tada.sim.state import commands as c
from tada.sim.state.hands import HandStyle
from tada.sim.state.layout import Layout
from tada.ui.app import App, Screen
from tada.ui.engine import synth
from tada.ui.engine.camera import FIELD_DEG, Shot
from tada.ui.engine.confetti import Confetti
from tada.ui.engine.display import Event
from tada.ui.engine.modelling import Node
from tada.ui.home.album import Album
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.live import LiveRing
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.screens.puzzles import cards, scenery
from tada.ui.screens.table.screens import named

_CARD = Rect(10, 60, 224, 400)
_UNDO_STEPS = 100


def _shot(puzzle: Puzzle) -> Shot:
    """From the waiting pieces, clear of the hand's buttons, to a piece's height above the highest star."""
    tops = [float(piece.pose.points(piece.kind.shape.corners)[:, 2].max()) for piece in puzzle.scenery.values()]
    high = max([star.z for star in puzzle.stars] + tops) + 36
    front = min(piece.pose.at[1] for piece in puzzle.start.pieces.values()) - 8
    low = 0.38 * front - 130 * abs(math.sin(math.radians(puzzle.known.tilt_deg[1])))
    seen = max(250.0, (high - low) / 0.8)
    return Shot((0, 0, low + 0.34 * seen), seen / 2 / math.tan(math.radians(FIELD_DEG / 2)), 15)


class PuzzlePlay(Screen):
    """Stars light up as soon as they are touched, and are won when the act stands with every hand off."""

    def __init__(self, app: App, puzzle: Puzzle, box: Box = STANDARD, hand: HandStyle = "gentle") -> None:
        super().__init__(app)
        self.puzzle = puzzle
        self._box = box
        self._ladder = ladder(box)
        self._album = Album()
        self._player = self._album.player
        self.best = min(len(puzzle.stars), self._album.stars(self._player).get(puzzle.id, 0))
        self.home_shot, self._theatre = _shot(puzzle), Theatre(self.root)
        self._theatre.tilt(puzzle.known.tilt_deg)
        self._theatre.light(app.lighting, height_mm=max(star.z for star in puzzle.stars) + 40)
        view = RingView(self._theatre.table)
        scenery.dress(view.root, puzzle)
        self._confetti = Confetti(self.root)
        self.live = LiveRing(app, view)
        self.live.style = hand
        self._past: deque[Layout] = deque(maxlen=_UNDO_STEPS)
        self.live.grip.before_grab = lambda name: self._past.append(self.live.ring.layout())
        self.hint: Hint | None = None
        self._ghost: Node | None = None
        self._lit_s: dict[int, float] = {}  # when each star was touched
        self._load(puzzle.start)
        app.camera.go(self.home_shot, at_once=True)

    def close(self) -> None:
        self.live.close()

    def _load(self, layout: Layout) -> None:
        self.live.load(layout)
        self.result = Result()
        self.won = 0
        self._seen: object = None
        self._judged = False
        self._show_hint(None)

    def _restart(self) -> None:
        self._past.append(self.live.ring.layout())
        self._load(self.puzzle.start)

    def _undo(self) -> None:
        if self._past:
            self._load(self._past.pop())

    def _put_back(self) -> None:
        if held := self.live.grip.held:
            self.live.send(c.Take(held))

    def _show_hint(self, found: Hint | None) -> None:
        if self._ghost:
            self._ghost.remove_node()
        self.hint, self._ghost = found, scenery.hint_ghost(self.live.view.root, found.place) if found else None

    def _ask_hint(self) -> None:
        try:
            found = hint(self.puzzle, self.live.view.pieces)
        except BadInput as error:
            self.app.notify(tr(error), warning=True)
            return
        self._show_hint(found)
        if found is None:
            self.app.notify(_("Every piece is near its place. Nudge one towards the star."))

    def _leave(self, puzzle: Puzzle | None = None) -> None:
        if puzzle:
            self.app.show(partial(PuzzlePlay, puzzle=puzzle, box=self._box, hand=self.live.style))
        else:
            self.app.show(named("puzzles.ladder:Ladder", box=self._box, hand=self.live.style, at=self.puzzle.id))

    def _go_on(self) -> None:
        self._leave(next(iter(self._ladder[self._ladder.index(self.puzzle) + 1 :]), None))

    def _help(self) -> None:
        self.app.ask(controls.ControlsCard(rules=_rules()))

    @property
    def is_solved(self) -> bool:
        return self.won == len(self.puzzle.stars)

    @property
    def is_still(self) -> bool:
        return self.live.ring.at_rest and not (self.hint or self.is_solved or self._theatre.is_cheering)

    def handle(self, event: Event) -> bool:
        keys: dict[str, Handler] = {"delete": self._put_back, "backspace": self._put_back, "f1": self._help}
        keys |= {"h": self._ask_hint} | ({"enter": self._go_on} if self.is_solved else {})
        action = ({"z": self._undo} if self.app.down & {"control", "meta"} else keys).get(event.name)
        if event.kind == "key" and action:
            action()
            return True
        return self.live.handle(event) or controls.view_key(self.app, event, self.home_shot)

    def update(self, seconds: float) -> None:
        live = self.live
        app = self.app
        live.update(seconds)
        for name in self.puzzle.kinds.keys() - live.view.pieces.keys():  # it was put back, or fell off the table
            home = self.puzzle.start.pieces[name]
            live.send(c.Bring(name, home.kind, home.pose))
        if live.is_read and live.reading is not self._seen:
            self._seen = live.reading
            self._look(result_of(self.puzzle, live.reading))
        if not live.ring.settled:
            self._judged = False
        elif live.is_read and not self._judged:
            self._judged = True
            self._judge()
        if self._ghost:
            self._ghost.set_alpha_scale(0.75 + 0.25 * math.sin(5 * app.time_s))
        self._confetti.root.show() if self.is_solved else self._confetti.root.hide()
        self._confetti.update(seconds)
        self._theatre.update(seconds, app.camera.node)
        app.camera.shift = (_CARD.right / 2 / app.canvas.whole.w, 0.0)

    def _look(self, result: Result) -> None:
        fresh = result.touched - self.result.touched
        self._lit_s |= dict.fromkeys(fresh, self.app.time_s)
        if result.foul and not self.result.foul:
            self.app.sound.play(synth.oops, 0.4)
        elif fresh and not result.foul:
            self.app.sound.play(synth.chime, 0.5, 1 + len(result.touched) / 8)
        self.result = result

    def _judge(self) -> None:
        before = self.won
        layout = self.live.ring.layout()
        self.won = judged(self.puzzle, layout).stars if self.result.stars else 0
        if self.hint and (now := hint(self.puzzle, layout.pieces)) != self.hint:
            self._show_hint(now if now and now.place == self.hint.place else None)
        if self.won > before:
            self._theatre.cheer(self.won / len(self.puzzle.stars))
            for sound in (synth.fanfare, synth.applause) if self.is_solved else ():
                self.app.sound.play(sound)
        if self.won > self.best:
            self.best = self.won
            if not self._album.note_stars(self._player, self.puzzle.id, self.won):
                self.app.notify(tr(self._album.trouble), warning=True)

    def draw(self, ui: Canvas) -> None:
        app = self.app
        live = self.live
        self._draw_stars(ui)
        self._draw_advice(ui)
        self._draw_card(ui)
        widgets.button(ui, "ladder", Rect(10, 10, _CARD.w, 42), _("All the puzzles"), self._leave, icon="gallery")
        app.corner_buttons(ui, self._help)
        middle = (ui.whole.w + _CARD.right) / 2
        bar = Rect.around(middle, ui.whole.bottom - 8 - controls.HAND_BAR[1] / 2, *controls.HAND_BAR)
        controls.draw_hand_bar(ui, bar, live.grip, self._put_back, _("Put back"))
        tools = Rect(10, _CARD.bottom + 10, _CARD.w, 56)
        ask, undo, again = tools.columns(3, 5)
        widgets.button(ui, "hint", ask, _("Hint"), self._ask_hint, icon="hint", colour=theme.GOLD, key="H")
        widgets.button(ui, "undo", undo, _("Undo"), self._undo, icon="undo", enabled=bool(self._past))
        widgets.button(ui, "again", again, _("Start again"), self._restart, icon="new")
        controls.draw_view_buttons(app, Rect(10, tools.bottom + 8, _CARD.w, 48), self.home_shot)
        controls.draw_hand_switch(ui, Rect(10, tools.bottom + 62, _CARD.w, 44), live.style, live.choose_hand)
        if self.is_solved and live.ring.settled:
            banner = Rect.around(middle, 46, 470, 72)
            widgets.panel(ui, banner, theme.WINE, theme.GOLD, 20)
            ui.text(_("Ta-da!"), Rect(banner.x + 10, banner.y, 150, banner.h), 36, theme.GOLD, weight="ExtraBold")
            cards.draw_stars(ui, Rect(banner.x + 160, banner.y + 16, 120, 40), self.won, self.won)
            last = self.puzzle is self._ladder[-1]
            place = Rect(banner.right - 180, banner.y + 10, 170, 52)
            label = _("All the puzzles") if last else _("Next puzzle")
            widgets.button(ui, "next", place, label, self._go_on, icon="play", colour=theme.GREEN, size=17)

    def _draw_card(self, ui: Canvas) -> None:
        puzzle = self.puzzle
        room = _CARD.inset(10)
        widgets.panel(ui, _CARD)
        widgets.badge(ui, room.x + 16, room.y + 22, str(self._ladder.index(puzzle) + 1), theme.RED, 32)
        title = ui.shortened(tr(puzzle.title), 13, 300)
        ui.text(title, Rect(room.x + 38, room.y, room.w - 38, 44), 19, theme.RED, weight="ExtraBold")
        cards.draw_goal(ui, Rect(room.x, room.y + 48, room.w, 150), puzzle)
        cards.draw_pieces(ui, Rect(room.x, room.y + 204, room.w, 30), puzzle)
        words = [
            tr(puzzle.about) if puzzle.about else _rules()[0],
            *([tr(feet_rule(puzzle.feet))] if puzzle.feet else []),
        ]
        ui.text("\n".join(words), Rect(room.x, room.y + 240, room.w, 98), 15)
        cards.draw_stars(ui, Rect(room.x, room.bottom - 38, room.w, 38), self.best, len(puzzle.stars))

    def _draw_stars(self, ui: Canvas) -> None:
        app = self.app
        root = self.live.view.root
        for index, star in enumerate(self.puzzle.stars):
            middle = app.on_canvas((star.x, 0, star.z), root)
            lit = index in self.result.touched
            edges = (app.on_canvas((star.x + x, 0, star.z + z), root) for x, z in ((STAR_MM, 0), (0, STAR_MM)))
            side = max(math.dist(middle, edge) for edge in edges) * (3.2 if lit else 5.6 if star.by else 4.0)
            pop = 1 + 0.8 * math.exp(-6 * (app.time_s - self._lit_s.get(index, -9))) * lit
            cards.draw_star(ui, Rect.around(*middle, 56, 56), lit=lit, star=star, zoom=min(2, side / 56) * pop)

    def _draw_advice(self, ui: Canvas) -> None:
        """What is wrong, over the piece at fault; and the hint, over the piece to take and then over its place."""
        view = self.live.view
        held = self.live.grip.held
        culprits = [name for name in self.result.culprits if name in view.pieces]
        if self.result.foul and culprits and self.live.is_read and not held:
            x, y = self.app.on_canvas(view.centre_of(culprits[-1]), view.root)
            widgets.bubble(ui, x, y + 84, tr(self.result.foul), theme.RED, 16)
        elif self.result.eclipsed and self.live.ring.settled:
            star = self.puzzle.stars[self.result.eclipsed[0]]
            x, y = self.app.on_canvas((star.x, 0, star.z), view.root)
            widgets.bubble(ui, x, y + 84, _("So close! Look from the side."), theme.GREEN, 16)
        if self.hint and self.hint.piece in view.pieces:
            piece = view.pieces[held or self.hint.piece]
            goal = self.hint.place
            target = goal if held and piece.kind.shape.size == goal.kind.shape.size else view.pieces[self.hint.piece]
            points = target.pose.points(target.kind.shape.corners)
            x, y = self.app.on_canvas((*points[:, :2].mean(axis=0).tolist(), points[:, 2].max()), view.root)
            controls.draw_arrow(ui, x, y, self.app.time_s)
            alike = sum(a * b for a, b in zip(rotate(piece.pose.turn, Z), rotate(goal.pose.turn, Z), strict=True))
            if target is goal and alike < 0.5:
                widgets.bubble(ui, x, y - 60, _("Flip it") if alike < -0.5 else _("Roll it"), theme.GREEN, 16)


def _rules() -> list[str]:
    return [
        _("Touch every star at once, and let go."),
        _("Stay inside the ring, and out of the water."),
        _("Any way that stands is right, and pieces may be left over."),
    ]
