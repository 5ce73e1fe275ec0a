"""The tent with a ring for each seat: one at the front, and the others in a row behind it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tada.models.geometry.pose import Vec
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.state.layout import Placed
from tada.ui.engine.camera import Shot
from tada.ui.engine.modelling import Node
from tada.ui.ring.controls import shot_of
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.stage import Stage

FRONT: Vec = (0.0, -170.0, 0.0)
_BEHIND = {
    0: (),
    1: ((190, 190),),
    2: ((200, 200), (-110, 260)),
    3: ((290, 190), (70, 300), (-190, 260)),
    4: ((325, 170), (125, 310), (-100, 320), (-305, 215)),
}
_SIDE_BY_SIDE = {
    1: ((0, 0),),
    2: ((-135, 0), (135, 0)),
    3: ((-250, 10), (0, 30), (250, 10)),
    4: ((-290, 120), (-105, -130), (105, 170), (270, -110)),
    5: ((-280, 150), (-130, -130), (0, 190), (130, -130), (280, 150)),
}
_DISTANT_SCALE = (1.0, 0.7, 0.7, 0.62, 0.52)  # by the number of other rings
_RADIUS_MM = 470.0


class BigTop:
    def __init__(self, stage: Stage, parent: Node, rings: Sequence[str], *, side_by_side: bool = False) -> None:
        """`side_by_side` is for a screen at which nobody builds: each ring keeps its place, and all are in sight."""
        self._stage, self.side_by_side = stage, side_by_side
        spots = _SIDE_BY_SIDE[len(rings)] if side_by_side else (FRONT[:2], *_BEHIND[len(rings) - 1])
        self._places: list[Vec] = [(x, y, 0.0) for x, y in spots]
        self.theatre = Theatre(parent, _RADIUS_MM, tuple(place[:2] for place in self._places))
        self.views = [RingView(self.theatre.table, RING_COLOURS[ring].colour) for ring in rings]
        stage.camera.reach = _RADIUS_MM
        self.bring_forward(0)

    def bring_forward(self, seat: int, *, distant: bool = False) -> None:
        """`distant` draws the other rings small and close together, so that all are in sight of whoever is building."""
        self.front = seat
        others = [other for other in range(len(self.views)) if other != seat]
        self.places = dict(
            zip(range(len(self.views)) if self.side_by_side else [seat, *others], self._places, strict=True)
        )
        scale = _DISTANT_SCALE[len(others)] if distant else 1.0
        for index, other in enumerate(others if distant else ()):
            across = 20 + 245 * scale * (index - (len(others) - 1) / 2) if len(others) > 1 else 140
            self.places[other] = (across, 200.0, 0.0)
        for number, view in enumerate(self.views):
            view.root.set_pos(self.places[number])
            view.set_distant(distant and number != seat)
            view.root.set_scale(1.0 if number == seat else scale)

    def show(self, acts: Mapping[int, Mapping[str, Placed]]) -> None:
        """Set out these seats' pieces, and clear the other rings."""
        for seat, view in enumerate(self.views):
            view.show(acts.get(seat, {}))
            view.tint({})

    def building_shot(self, height_mm: float, pieces: int) -> Shot:
        """The front ring, its backstage, and the rivals beyond."""
        shot = shot_of(height_mm, FRONT)
        (x, y, z), crowded = shot.target, pieces > 8
        return Shot((x, y, z - 15 - 6 * crowded), max(shot.distance + 25, 505 + 45 * crowded), 20)

    def visit(self, seat: int, *, gloom: float = 0.55, least_mm: float = 0.0) -> None:
        """Glide to a ring, and put the spotlight on it."""
        height = max(least_mm, self.views[seat].top_mm)
        shot = shot_of(height - 15, self.places[seat])
        self._stage.camera.go(
            Shot(shot.target, shot.distance * (1.05 + 0.03 * len(self.views)), 17, -self.places[seat][0] / 14)
        )
        self.theatre.light(self._stage.lighting, self.places[seat], height + 40, gloom)

    def look_at_every_act(self) -> None:
        """As near as shows every ring, its backstage and the tallest act."""
        count, height = len(self.views), max(60.0, *(view.top_mm for view in self.views)) // 30 * 30
        near, pitch = {2: (690, 17), 3: (900, 17)}.get(count, (1010, 23))
        self._stage.camera.go(Shot((0, -20, height * 0.3 - 25), max(near, 480 + 2.2 * height), pitch))
        self._stage.lighting.set_pool((0, 0, 0), 640, 0.3)
        self._stage.lighting.aim_sun(centre=(0, 0, 40), reach=430)

    def look_at_all(self) -> None:
        self.bring_forward(self.front)
        self._stage.camera.go(Shot((0, 0, 20), 900, 17))
        self._stage.lighting.set_pool((0, 0, 0), 560, 0.4)
        self._stage.lighting.aim_sun(centre=(0, 0, 40), reach=430)

    def update(self, seconds: float) -> None:
        self.theatre.update(seconds, self._stage.camera.node)
