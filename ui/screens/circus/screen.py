"""The base of the Circus's screen: the tent, the seats, and the view of the phase that the game is in."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from tada.models.geometry.pose import Pose
from tada.sim.circus.game.notes import CircusNotes
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.hosted.feed import CircusFeed
from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.sim.room.client import Client
from tada.sim.state.codec import from_json
from tada.sim.state.layout import Placed
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.home.album import Album
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.cards import CardDialog, draw_card
from tada.ui.ring.impacts import play_impacts
from tada.ui.screens.circus.big_top import FRONT, BigTop
from tada.ui.screens.circus.guide import Guide
from tada.ui.screens.table.faces import draw_face
from tada.ui.screens.table.seated import Seated

_GLIDE_S = 0.035
_JUMP_MM = 60.0  # a piece that has gone further at once was put back, and did not travel


def _towards(pose: Pose, goal: Pose, share: float) -> Pose:
    """This share of the way, with the turn interpolated along the shorter arc."""
    far = math.dist(pose.at, goal.at)
    if share == 1 or far > _JUMP_MM or far + 10 * math.dist(pose.turn, goal.turn) < 0.02:
        return goal
    sign = math.copysign(1, sum(a * b for a, b in zip(pose.turn, goal.turn, strict=True)))
    x, y, z = (a + (b - a) * share for a, b in zip(pose.at, goal.at, strict=True))
    turn = [sign * a + (b - sign * a) * share for a, b in zip(pose.turn, goal.turn, strict=True)]
    i, j, k, w = (part / math.hypot(*turn) for part in turn)
    return Pose((x, y, z), (i, j, k, w))


class PhaseView:
    """One phase on screen."""

    is_unfinished = False  # it stays on screen for now, if another device moves the game on
    seat: int | None = None  # whose ring it draws itself
    lesson = "draft"  # the topic at which the guide opens

    @property
    def is_still(self) -> bool:
        return False

    @property
    def is_distracted(self) -> bool:
        """Whether the player is looking at something other than the game."""
        return False

    def steer(self) -> None:
        """Send what the pointer asks for, before the room moves on."""

    def update(self, seconds: float) -> None: ...

    def draw(self, ui: Canvas) -> None: ...

    def handle(self, event: Event) -> bool:
        return False

    def close(self) -> None: ...


class CircusScreen(Seated[CircusView]):
    def __init__(self, app: App, client: Client[CircusView]) -> None:
        super().__init__(app, client)
        self.feed = client.feed(CircusFeed)
        self.box = self.feed.box
        self._turn = client.turn
        self.view = client.turn.view
        self.notes: CircusNotes = from_json(CircusNotes, client.turn.notes)
        rings = [player.ring for player in self.view.players]
        self.top = BigTop(app, self.root, rings, [place.bot is not None for place in client.status.seats])
        self._shown: dict[int, dict[str, Placed]] = {}
        self.top.look_at_all()
        app.camera.go(app.camera.goal, at_once=True)
        app.camera.pace = 5.0
        self.part = PhaseView()
        # One person alone plays to beat their best show in the album.
        alone = len(rings) == 1 and client.status.mine
        self.record = Album().best_show(self.name(0), timed=self.view.timed, dare=self.view.dare) if alone else None

    def catch_up(self) -> None:
        """Take the room's latest state as the one that is shown."""
        if self.client.turn is not self._turn:
            self._turn = self.client.turn
            self.view = self._turn.view
            self.notes = from_json(CircusNotes, self._turn.notes)

    def set_part(self, make: Callable[[], PhaseView]) -> None:
        self.part.close()
        self.free_camera = True
        self.app.camera.shift = (0.0, 0.0)
        self.app.sound.music(None)
        self.top.show({})
        self.top.present(None)
        self.top.beams.sweep(FRONT, 0.0, 0.0)
        self.top.theatre.crowd.peril = 0.0
        self.part = make()

    @property
    def is_still(self) -> bool:
        return self.part.is_still and not self.top.theatre.is_cheering

    def show_acts(self, seconds: float) -> None:
        """Bring every ring up to date. News from afar comes in steps, so its pieces glide to where they were told."""
        share = 1.0 if self.client.is_alone else 1 - math.exp(-seconds / _GLIDE_S)
        before = self._shown
        self._shown = {}
        acts = self.feed.acts if self.view.phase in ("perform", "over") else {}
        for seat, act_state in acts.items():
            kinds = self.view.players[seat].kinds(self.box)
            old = before.get(seat, {})
            self._shown[seat] = {
                name: Placed(kinds[name], _towards(old[name].pose, pose, share) if name in old else pose)
                for name, pose in act_state.poses.items()
            }
            near = seat == self.top.front and not self.top.side_by_side
            if seat != self.part.seat:
                # In a distant ring the spare pieces would stand in front of the act.
                hidden = () if near or self.top.side_by_side else act_state.backstage
                self.top.views[seat].show({n: piece for n, piece in self._shown[seat].items() if n not in hidden})
            play_impacts(self.app.sound, self.feed.impacts.get(seat, ()), 1.0 if near else 0.3)
            if self.top.performer and seat == self.top.front:
                self.top.performer.watch(act_state)
        for seat, table in enumerate(self.top.tables):
            table.follow(acts[seat].dare if seat in acts else None)
        for seat, glove in enumerate(self.top.gloves):
            glove.follow(acts.get(seat) if seat != self.part.seat else None, seconds)

    def shown(self, seat: int) -> dict[str, Placed]:
        return self._shown.get(seat, {})

    def close(self) -> None:
        self.part.close()
        super().close()

    def draw(self, ui: Canvas) -> None:
        self.part.draw(ui)
        self.app.home_button(ui)
        self.app.corner_buttons(ui, self.help)

    def help(self) -> None:
        self.app.ask(Guide(self.app, self.part.lesson))

    def placed(self, seat: int, act: int) -> dict[str, Placed]:
        """The pieces of a scored act that are shown."""
        kinds = self.view.players[seat].kinds(self.box)
        reading = self.view.results[act - 1][seat].performance.reading
        return {name: Placed(kinds[name], reading[name].pose) for name in self.notes.summaries[act - 1][seat].pieces}

    def draw_marker(self, ui: Canvas, seat: int, rect: Rect) -> None:
        """A seat's face, on its ring's colour."""
        info = self.client.status.seats[seat]
        draw_face(ui, rect, info.face, info.colour)

    def draw_name(self, ui: Canvas, seat: int, rect: Rect, size: float = 16, colour: theme.Colour = theme.INK) -> None:
        self.draw_marker(ui, seat, Rect(rect.x, rect.y, rect.h, rect.h))
        room = Rect(rect.x + rect.h + 6, rect.y, rect.w - rect.h - 6, rect.h)
        ui.text(ui.shortened(self.name(seat), size * 0.8, room.w), room, size, colour, "left")

    def draw_banner(self, ui: Canvas, words: str, seat: int | None = None) -> None:
        """The act, and a line that says what is happening, across the top."""
        rect = Rect.around(ui.whole.w / 2 + 28, 32, 610, 48)
        widgets.dark_panel(ui, rect)
        act = _("Act {number}", number=self.view.act)
        ui.text(f"{act}\n{tr(ACT_NAMES[self.view.act])}", Rect(rect.x + 10, rect.y + 3, 140, 42), 13, theme.GOLD)
        if seat is not None:
            self.draw_marker(ui, seat, Rect(rect.x + 156, rect.y + 9, 30, 30))
        ui.text(words, Rect(rect.x + 194, rect.y + 2, rect.w - 204, 44), 19, theme.CREAM, "left")

    def short_name(self, seat: int) -> str:
        """For a sentence."""
        return self.app.canvas.shortened(self.name(seat), 16, 170)

    def draw_demands(
        self,
        ui: Canvas,
        room: Rect,
        met: Callable[[str], int] = lambda card: 0,
        show_me: Callable[[str], object] | None = None,
    ) -> None:
        """The face-up demands, in a column."""
        for card, rect in zip(self.view.demands, room.rows(max(4, len(self.view.demands)), 7), strict=False):
            self.draw_demand(ui, card, rect, met(card), partial(show_me, card) if show_me else None)

    def draw_demand(self, ui: Canvas, card: str, rect: Rect, met: int = 0, show_me: Handler | None = None) -> None:
        draw_card(ui, self.box, card, rect, met=met, action=partial(self.app.ask, CardDialog(self.box, card, show_me)))

    def draw_track(self, ui: Canvas, rect: Rect, scores: list[float], longest: int) -> None:
        """The score track, long enough for `longest`, with a lane for each seat."""
        widgets.panel(ui, rect)
        end = max(40, 20 * math.ceil((longest + 1) / 20))
        lanes = Rect(rect.x + 150, rect.y + 22, rect.w - 180, rect.h - 28)
        for mark in range(0, end + 1, max(5, end // 60 * 10)):
            x = lanes.x + lanes.w * mark / end
            ui.fill(Rect(x - 0.5, lanes.y - 2, 1.5, lanes.h + 2), theme.faded(theme.BRASS, 0.45))
            ui.text(str(mark), Rect.around(x, rect.y + 12, 40, 16), 11, theme.SOFT_INK)
        for seat, (score, lane) in enumerate(zip(scores, lanes.rows(len(scores), 0), strict=True)):
            colour = RING_COLOURS[self.view.players[seat].ring].colour
            x = lanes.x + lanes.w * score / end
            y = lane.centre[1]
            self.draw_name(ui, seat, Rect(rect.x + 10, y - 9, 122, 18), 13)
            ui.fill(Rect(lanes.x, y - 3, x - lanes.x, 6), colour)
            widgets.badge(ui, x, y, str(round(score)), colour, 21)

    @property
    def track_height(self) -> float:
        return 34 + 20 * len(self.view.players)
