"""Who is seen at work: the glove that carries a rival's pieces, and the performer who presents act three."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Literal

import numpy as np
import panda3d.core as p3
import shapely

from tada.models.geometry.pose import Vec
from tada.sim.circus.live.act_state import ActState
from tada.ui.engine import modelling as m
from tada.ui.engine.detail import is_fine
from tada.ui.engine.lighting import scenery, shader
from tada.ui.engine.modelling import Model, Node, set_visible
from tada.ui.pictures import theme
from tada.ui.pictures.theme import Colour
from tada.ui.ring.view import RingView

_FOLLOW_S = 0.45  # a piece is still being set down after it has been let go
_GESTURE_S = 1.7
_ENTRANCE_S = 0.3
_SKIN = "#f9dcb8"
_HEAD_MM = 10.0
_HAIR = ("#6b4226", "#1f1b22", "#d8a24a", "#b5532a", "#3b2a24")
STANDS_AT: Vec = (116.0, 44.0, 0.0)
HEIGHT_MM = 78.0

Expression = Literal["smiling", "worried", "beaming"]


def _limb(points: Sequence[Vec], radius: float, sides: int) -> m.Part:
    bones = [m.rod(a, b, radius, sides=sides) for a, b in pairwise(points)]
    return m.joined([*bones, *(m.ball(radius, sides).moved(point) for point in points[1:])])


@cache
def _glove(colour: Colour) -> Node:
    """Its thumb and its fingers meet about the origin."""
    model = Model()
    sides = 14 if is_fine() else 6
    model.add(m.ball(1, sides + 4).moved((9, 0, 11), (0, -35, 0), (8.5, 7.5, 6.5)))
    model.add(_limb([(9, -4, 9), (4.5, -7.5, 3.5), (0.5, -6.8, -1.5)], 2.5, sides))
    for x, y, lift in ((0, -1, 2), (-1, 3, 0.5), (1.5, 6, -1)):
        model.add(_limb([(6, y * 0.7, 13), (x - 2, y, 10.5 + lift / 2), (x - 4.5, y + 1, 2 + lift)], 2.3, sides))
    model.add(m.rod((13, 0, 14), (18, 0, 18.5), 5.2, 7.4, sides + 4), theme.WHITE)
    model.add(m.rod((17.5, 0, 18), (22, 0, 22), 6.2, 6.6, sides + 4), colour)
    node = model.attach(p3.NodePath("glove"))
    scenery(node)
    return node


class Glove:
    """It goes to whichever piece is in hand, and waits above the ring between two."""

    def __init__(self, view: RingView, colour: Colour) -> None:
        self._view = view
        self.node = _glove(colour).copy_to(view.root)
        self._piece: str | None = None
        self._empty_s = math.inf
        self._gap = p3.LVector3()
        self._goal = p3.LPoint3(60, -30, 60)
        self.node.hide()

    def follow(self, act_state: ActState | None, seconds: float) -> None:
        if act_state is None or act_state.state != "building":
            self._piece = None
        elif act_state.held:
            self._empty_s = 0.0
        else:
            self._empty_s += seconds
        fresh = bool(act_state and act_state.held and act_state.held != self._piece)
        self._piece = act_state.held if act_state and fresh else self._piece
        piece = self._view.pieces.get(self._piece or "")
        if piece is None:
            self.node.hide()
            return
        if self._empty_s < _FOLLOW_S:
            x, y, _z = piece.pose.point(piece.kind.centre_of_mass_mm)
            self._goal = p3.LPoint3(x, y, float(piece.pose.points(piece.kind.shape.corners)[:, 2].max()))
        away = min(1.0, max(0.0, self._empty_s - _FOLLOW_S) / 0.4)
        goal = self._goal + p3.LVector3(26, 4, 16) * (away * (2 - away))
        self._gap = (self.node.get_pos() - goal if fresh else self._gap) * math.exp(-22 * seconds)
        self.node.set_pos(goal + self._gap)
        self.node.show()


def _on_face(shape: shapely.Geometry, above: float = 0.25) -> m.Part:
    """A drawing in x and z, wrapped round the front of the head."""
    assert isinstance(shape, shapely.Polygon)
    flat = m.patch(shape)
    x, z = flat.points[:, 0], flat.points[:, 1]
    points = np.column_stack([x, -np.sqrt((_HEAD_MM + above) ** 2 - x * x - z * z), z])
    return replace(flat, points=points, normals=points / (_HEAD_MM + above))


def _curve(x: float, z: float, wide: float, sag: float, thick: float = 0.5) -> shapely.Polygon:
    return shapely.LineString([(x + wide * t, z - sag * (1 - t * t)) for t in np.linspace(-1, 1, 7)]).buffer(thick, 3)


def _spot(x: float, z: float, radius: float) -> shapely.Geometry:
    return shapely.Point(x, z).buffer(radius, 4)


def _face(mood: Expression) -> Model:
    face = Model().add(m.ball(1.5, 10).moved((0, -_HEAD_MM, -1)), "#ee8f78")
    for side in (-1, 1):
        x = 3.7 * side
        face.add(_on_face(_spot(6 * side, -2.4, 1.7)), "#f6a79a")
        if mood == "beaming":
            face.add(_on_face(_curve(x, 1, 1.6, -1.4), 0.35), theme.INK)
            continue
        if mood == "worried":
            face.add(_on_face(_spot(x, 1.6, 2.2), 0.35), theme.WHITE)
            face.add(_on_face(shapely.LineString([(2 * side, 5.3), (5.4 * side, 4.2)]).buffer(0.4, 2)), theme.INK)
        face.add(_on_face(_spot(x, 1.6, 1.25), 0.5), theme.INK)
        face.add(_on_face(_spot(x + 0.4, 2.05, 0.4), 0.65), theme.WHITE)
    mouths = {
        "smiling": _curve(0, -3.6, 3.2, 1.8),
        "worried": _spot(0, -5.2, 1.7),
        "beaming": _curve(0, -3.5, 3.2, 3, 0.3).convex_hull,
    }
    return face.add(_on_face(mouths[mood], 0.6), "#8c2a26")


# Degrees: the bow at the hips, the tilt of the head, and for each arm its swing outward and its swing forward.
_POSTURES = {
    "resting": (0, 0, 14, 0, 14, 0),
    "presenting": (0, 5, 75, 25, 14, 0),
    "worried": (-5, 0, 150, 42, 150, 42),
    "bow": (68, 0, -25, 55, 70, -35),
    "wave": (0, -9, 14, 0, 145, 10),
    "thank": (16, 10, -42, 62, 85, 20),
    "ta_da": (-9, 0, 132, 10, 132, 10),
}


class Ringmaster:
    """A wooden ringmaster in a seat's colour. A bot has an aerial on its hat."""

    def __init__(self, parent: Node, colour: Colour, seat: int, *, is_bot: bool) -> None:
        sides = 28 if is_fine() else 14
        self.root = parent.attach_new_node("performer")
        self.root.set_pos_hpr(STANDS_AT, (-24, 0, 0))
        legs = Model()
        coat = Model()
        head = Model()
        for x in (-3.8, 3.8):
            legs.add(m.rod((x, 0, 7), (x, 0, 21), 3.1, 3.6, sides // 2), theme.CREAM)
            legs.add(m.rod((x, 0, 0), (x, 0, 9), 3.4, sides=sides // 2), theme.INK)
            legs.add(m.ball(1, 8).moved((x, -2.6, 1.9), scale=(3.2, 5, 2.2)), theme.INK)
        legs.attach(self.root)
        self._hips = self.root.attach_new_node("hips")
        self._hips.set_z(20)
        coat.add(m.lathe([(0, -3), (9.6, -3), (9.6, -3), (7.8, 4), (8.4, 14), (6.5, 19), (2.5, 21)], sides), colour)
        coat.add(m.lathe([(8.5, 2.6), (8.2, 5.4)], sides), theme.GOLD)
        for z in (8.5, 12.5):
            coat.add(m.ball(1.1, 6).moved((0, -8.1, z)), theme.GOLD)
        for side in (-1, 1):
            coat.add(m.rod((0, -6.8, 18), (4.6 * side, -6.4, 18), 0.6, 2.3, 6), theme.CREAM)
            coat.add(m.ball(1, 8).moved((8 * side, 0, 18.4), scale=(3.8, 3.4, 1.7)), theme.GOLD)
        coat.attach(self._hips)
        head.add(m.ball(_HEAD_MM, sides + 4), _SKIN)
        cap = [(10.7 * math.cos(a), 10.7 * math.sin(a)) for a in np.linspace(0, math.pi / 2, 5)]
        head.add(m.lathe(cap, sides).moved((0, 0.4, 0), (-52, 0, 0)), _HAIR[seat % len(_HAIR)])
        hat = [(0, 0), (11.5, 0), (11.5, 1.2), (11.5, 1.2), (6.8, 1.2), (6.8, 1.2), (7.8, 13), (7.8, 13), (0, 13)]
        on_head = (0.8, 0.8, 7.6), (-10, 8, 0)
        head.add(m.lathe(hat, sides).moved(*on_head), "#33263a")
        head.add(m.lathe([(7.1, 1.3), (7.4, 4.6)], sides).moved(*on_head), colour)
        if is_bot:
            aerial = m.joined([m.rod((0, 0, 13), (0, 0, 18), 0.5, sides=4), m.ball(1.8, 8).moved((0, 0, 19))])
            head.add(aerial.moved(*on_head), theme.GOLD)
        self._head = head.attach(self._hips)
        self._head.set_z(29)
        moods: tuple[Expression, ...] = ("smiling", "worried", "beaming")
        self._faces = {mood: _face(mood).attach(self._head) for mood in moods}
        for node in (self._head, *self._faces.values()):  # the brim's shadow would hide the eyes
            node.set_shader(shader(textured=False, shadowed=False))
        self._arms = []
        for side in (-1, 1):
            arm = Model().add(m.rod((0, 0, 0), (0, 0, -13), 2.6, 2.9, sides // 2), colour)
            self._arms.append(arm.add(m.ball(3.3, 10).moved((0, 0, -15.2))).attach(self._hips))
            self._arms[-1].set_pos(8.6 * side, 0, 16.5)
        self._angles = np.array(_POSTURES["resting"], dtype=float)
        self._deed: object = None
        self._gesture = ""
        self._since_s = 0.0
        self._time_s = 0.0
        self._stance = "resting"  # its posture between gestures
        self.mood = moods[0]
        self.update(0.0)

    @property
    def bow_deg(self) -> float:
        return float(self._hips.get_p())

    def make(self, gesture: str) -> None:
        self._gesture = gesture
        self._since_s = 0.0

    def watch(self, act_state: ActState) -> None:
        if act_state.deed and act_state.deed != self._deed and act_state.time_s - act_state.deed.time_s < _GESTURE_S:
            self.make(act_state.deed.did)
        self._deed = act_state.deed
        building = act_state.state == "building"
        is_leaning = act_state.dare is not None and act_state.dare.stage == "leaning"
        is_worried = is_leaning or (building and act_state.peril >= 0.8)
        if is_worried:
            self._stance = "worried"
        else:
            self._stance = "presenting" if act_state.held else "resting"

    def update(self, seconds: float) -> None:
        self._since_s += seconds
        self._time_s += seconds
        gesture = self._gesture if self._since_s < _GESTURE_S else ""
        goal = np.array(_POSTURES[gesture or self._stance], dtype=float)
        goal[4] += 24 * math.sin(13 * self._time_s) * (gesture == "wave")
        goal[1] += 3 * math.sin(2 * self._time_s)
        self._angles += (goal - self._angles) * (1 - math.exp(-11 * seconds))
        bow, tilt, *arms = self._angles.tolist()
        self.root.set_scale(1 - 0.99 * max(0.0, 1 - self._time_s / _ENTRANCE_S) ** 2)
        self._hips.set_p(bow)
        self._head.set_r(tilt)
        self.root.set_h(-24 - 0.4 * max(0.0, bow))  # a bow that is seen a little from the side looks deeper
        for arm, side, out, forward in zip(self._arms, (1, -1), arms[::2], arms[1::2], strict=True):
            arm.set_hpr(0, -forward * math.copysign(1, 90 - out), side * out)
        if gesture:
            self.mood = "beaming"
        else:
            self.mood = "worried" if self._stance == "worried" else "smiling"
        for mood, face in self._faces.items():
            set_visible(face, mood == self.mood)
