"""The tent with a ring for each seat: one at the front and the others behind it, or all of them side by side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tada.models.geometry.pose import Array, Vec
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.state import arena
from tada.sim.state.layout import Layout, Placed
from tada.ui.app import App
from tada.ui.engine.camera import Shot
from tada.ui.engine.detail import is_fine
from tada.ui.engine.modelling import Node
from tada.ui.pictures.rect import Rect
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.ring.viewpoints import shot_of
from tada.ui.screens.circus.beams import Beams
from tada.ui.screens.circus.dare import LeaningTable
from tada.ui.screens.circus.figures import HEIGHT_MM, STANDS_AT, Glove, Ringmaster

FRONT: Vec = (0.0, -170.0, 0.0)
_BEHIND = {
    0: (),
    1: ((190, 190),),
    2: ((200, 200), (-110, 260)),
    3: ((290, 190), (70, 300), (-190, 260)),
    4: ((325, 170), (125, 310), (-100, 320), (-305, 215)),
}
_SIDE_BY_SIDE = {  # from left to right. A tower in front rises between two rings behind
    1: ((0, 230),),
    2: ((-135, 260), (135, 260)),
    3: ((-185, 290), (0, 90), (185, 290)),
    4: ((-272, 235), (-129, 10), (129, 10), (272, 235)),
    5: ((-272, 235), (-129, 10), (0, 290), (129, 10), (272, 235)),
}
_DISTANT_X = ((), (170,), (135, 295), (-115, 125, 285), (-115, 100, 220, 340))  # none is behind the act in front
_DISTANT_SCALE = (1.0, 0.7, 0.7, 0.62, 0.52)  # by the number of other rings
_RADIUS_MM = 470.0
_HEADROOM_MM = 44.0  # for one more piece, in the hand


def outline(waiting: Layout, height_mm: float, *, performer: bool = False) -> Array:
    """What must be in sight of a ring: its border, its pieces backstage, and the air over an act of this height."""
    spare = [piece.pose.points(piece.kind.shape.corners) for piece in waiting.pieces.values()]
    border = np.insert(arena.ring_edge(arena.BORDER_MM, 12), 2, 0, axis=1)
    doll = [np.add(STANDS_AT, (26, 0, HEIGHT_MM))] * performer
    return np.vstack([*spare, *doll, border, [(0, 0, height_mm + _HEADROOM_MM)]])


class BigTop:
    def __init__(self, app: App, parent: Node, rings: Sequence[str], bots: Sequence[bool]) -> None:
        self._app = app
        self._bots = bots
        self._colours = [RING_COLOURS[ring].colour for ring in rings]
        self._in_turn = (FRONT[:2], *_BEHIND[len(rings) - 1])
        self.theatre = Theatre(parent, _RADIUS_MM, self._in_turn)
        self.views = [RingView(self.theatre.table, colour) for colour in self._colours]
        self.gloves = [Glove(view, colour) for view, colour in zip(self.views, self._colours, strict=True)]
        self.tables = [LeaningTable(view) for view in self.views]
        self.beams = Beams(parent)
        self.performer: Ringmaster | None = None
        self._presenting: int | None = None
        self.side_by_side = False
        app.camera.reach = _RADIUS_MM
        self.bring_forward(0)

    def bring_forward(self, seat: int, *, distant: bool = False) -> None:
        """`distant` draws the other rings small and close together, so that all are in sight of whoever is building."""
        self.front = seat
        self.side_by_side = False
        others = [other for other in range(len(self.views)) if other != seat]
        self.places = {number: (x, y, 0.0) for number, (x, y) in zip([seat, *others], self._in_turn, strict=True)}
        scale = _DISTANT_SCALE[len(others)] if distant else 1.0
        if distant:
            self.places |= {other: (x, 200.0, 0.0) for other, x in zip(others, _DISTANT_X[len(others)], strict=True)}
        for number, view in enumerate(self.views):
            view.root.set_pos(self.places[number])
            view.set_detail("distant" if distant and number != seat else "near")
            view.root.set_scale(1.0 if number == seat else scale)
        self.theatre.lay_floor(self._in_turn[:1] if distant else self._in_turn)
        self.beams.shine_on(())

    def line_up(self) -> None:
        """Every ring at its full size, in a spotlight of its own."""
        spots = _SIDE_BY_SIDE[len(self.views)]
        shadows = len(spots) <= 2 or is_fine()
        self.side_by_side = True
        self.places = {seat: (x, y, 0.0) for seat, (x, y) in enumerate(spots)}
        for seat, view in enumerate(self.views):
            view.root.set_pos(self.places[seat])
            view.root.set_scale(1.0)
            view.set_detail("near" if shadows else "middling")
        self.theatre.lay_floor(spots, spotlit=True, shadows=shadows)
        self.beams.shine_on(list(self.places.values()))

    def present(self, seat: int | None) -> None:
        """Have this seat's performer stand beside its ring, and nobody else."""
        if seat != self._presenting:
            if self.performer:
                self.performer.root.remove_node()
            self._presenting = seat
            self.performer = None
            if seat is not None:
                self.performer = Ringmaster(self.tables[seat].floor, self._colours[seat], seat, is_bot=self._bots[seat])

    def show(self, acts: Mapping[int, Mapping[str, Placed]]) -> None:
        """Set out these seats' pieces, and clear the other rings."""
        for seat, view in enumerate(self.views):
            view.show(acts.get(seat, {}))
            view.tint({})

    def shot(self, outlines: Mapping[int, Array], room: Rect, pitch_deg: float, nearest: float = 0.0) -> Shot:
        """These seats' rings, as large as fits a part of the canvas, and at the foot of it."""
        whole = self._app.canvas.whole
        points = np.vstack([points + self.places[seat] for seat, points in outlines.items()])
        window = (room.x / whole.w, room.y / whole.h, room.right / whole.w, room.bottom / whole.h)
        pivot = np.mean([self.places[seat] for seat in outlines], axis=0)
        return self._app.camera.framing(points, window, whole.w / whole.h, pitch_deg, pivot, nearest)

    def visit(self, seat: int, *, gloom: float = 0.55, least_mm: float = 0.0) -> None:
        """Glide to a ring, and put the spotlight on it."""
        height = max(least_mm, self.views[seat].top_mm)
        shot = shot_of(height - 15, self.places[seat])
        self._app.camera.go(
            Shot(shot.target, shot.distance * (1.05 + 0.03 * len(self.views)), 17, -self.places[seat][0] / 14)
        )
        self.theatre.light(self._app.lighting, self.places[seat], height + 40, gloom)

    def light(self, seats: Iterable[int], height_mm: float, gloom: float) -> Vec:
        """One ring or several. Returns the middle of them."""
        places = np.array([self.places[seat] for seat in seats])
        lighting = self._app.lighting
        x, y, _z = ((places.min(axis=0) + places.max(axis=0)) / 2).tolist()
        if len(places) == 1:
            self.theatre.light(lighting, (x, y, 0.0), height_mm + 60, gloom)
        else:
            reach = float(np.abs(places[:, 0]).max()) + 150
            lighting.set_pool((x, y - 60, 0), reach * 1.15, gloom)
            lighting.aim_sun(centre=(x, y - 30, 40), reach=reach)
        return x, y, 0.0

    def look_at_all(self) -> None:
        self.bring_forward(self.front)
        self._app.camera.go(Shot((0, 0, 20), 900, 17))
        self._app.lighting.set_pool((0, 0, 0), 560, 0.4)
        self._app.lighting.aim_sun(centre=(0, 0, 40), reach=430)

    def update(self, seconds: float) -> None:
        self.theatre.update(seconds, self._app.camera.node)
        if self.performer:
            self.performer.update(seconds)
