"""A layout as one MJCF file, for MuJoCo: in metres and kilograms, in the table's frame.

Each piece is a body named by its id, with its true mass and inertia and a geom for each convex part. A tilt turns
gravity. The keyframe `start` has the speeds at time 0 and the pushes that are on by then. Each push is an actuator
`pushN` that is on when its control is 1. MJCF has no clock, so the numeric `pushN` holds its `from_s` and `for_s`.
"""

from __future__ import annotations

import math
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from numpy.typing import ArrayLike

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array, Vec, inverse, rotate
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.sim.physics.constants import TABLE_RADIUS_MM
from tada.sim.state.layout import STILL, InitialMotion, Layout, Placed, down_on

# MuJoCo's defaults suit things a metre across, and drop a tower of meeples. These hold one. Contacts that
# are stiff from the first touch chatter, and heaps walk apart on them, so these stiffen over 0.01 mm.
_OPTIONS = {"timestep": "0.0005", "cone": "elliptic", "impratio": "300"}
_CONTACT = {"solref": "0.001 1", "solimp": "0.5 0.95 1e-5"}
# MuJoCo finds no contact between meshes that only touch, and a `margin` would cost it all but one point of each.
_MESH_GROWTH = 1.00001
_MOST_FRICTIONS = 31  # the bits in a geom's `contype`


def mjcf_of(layout: Layout) -> str:
    root = Element("mujoco", model="tada")
    gravity = np.multiply(down_on(layout.tilt_deg), layout.surroundings.gravity_mm_s2)
    option = SubElement(root, "option", _OPTIONS, gravity=_metres(gravity))
    SubElement(option, "flag", multiccd="enable")
    SubElement(SubElement(root, "default"), "geom", _CONTACT)
    geoms = _Geoms(SubElement(root, "asset"), layout)
    world = SubElement(root, "worldbody")
    SubElement(world, "light", pos="0 -0.5 1", dir="0 0.5 -1", directional="true")
    floor = {"type": "plane", "size": _metres([TABLE_RADIUS_MM, TABLE_RADIUS_MM, 10])}
    geoms.add(world, floor, layout.surroundings.floor_friction)
    bodies = {name: _body(world, body_name(name, layout), piece, geoms) for name, piece in layout.pieces.items()}
    if layout.motion:
        _add_pushes(root, world, bodies, layout, layout.motion)
        _add_start(root, layout, layout.motion)
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def body_name(piece: str, layout: Layout) -> str:
    """The piece's id, unless that is `world`, which MuJoCo keeps for itself."""
    name = piece
    while name == "world" or (name != piece and name in layout.pieces):
        name += "_"
    return name


class _Geoms:
    """Writes geoms so that each pair meets with the geometric mean of its frictions, where MuJoCo takes the greater.

    A geom meets only those of its own friction. For each lesser friction in the scene it has an unseen twin, which
    has the mean and meets only those.
    """

    def __init__(self, assets: Element, layout: Layout) -> None:
        self._assets = assets
        self._parts: dict[Shape, list[dict[str, str]]] = {}
        frictions = {piece.kind.friction for piece in layout.pieces.values()}
        self._frictions = sorted({layout.surroundings.floor_friction, *frictions})
        if len(self._frictions) > _MOST_FRICTIONS:
            raise BadInput(say("an exported scene may have {most} different frictions", most=_MOST_FRICTIONS))

    def add(self, body: Element, form: dict[str, str], friction: float) -> None:
        own = self._frictions.index(friction)
        SubElement(body, "geom", form, friction=_numbers(friction), contype=str(1 << own), conaffinity=str(1 << own))
        for index, lesser in enumerate(self._frictions[:own]):
            mean = _numbers(math.sqrt(friction * lesser))
            SubElement(body, "geom", form, friction=mean, contype="0", conaffinity=str(1 << index), group="3")

    def add_piece(self, body: Element, kind: Kind) -> None:
        if kind.shape not in self._parts:
            self._parts[kind.shape] = [self._form(part) for part in kind.shape.parts]
        colour = [channel / 255 for channel in bytes.fromhex(kind.colour[1:])]
        for form in self._parts[kind.shape]:
            self.add(body, form | {"rgba": " ".join(f"{value:.3g}" for value in (*colour, 1))}, kind.friction)

    def _form(self, corners: Array) -> dict[str, str]:
        """A block is one of MuJoCo's own boxes, and any other part is a mesh."""
        low = corners.min(axis=0)
        high = corners.max(axis=0)
        if len(corners) == 8 and ((corners == low) | (corners == high)).all():
            return {"type": "box", "pos": _metres((low + high) / 2), "size": _metres((high - low) / 2)}
        name = f"part{len(self._assets) + 1}"
        middle = corners.mean(axis=0)
        SubElement(self._assets, "mesh", name=name, vertex=_metres(middle + (corners - middle) * _MESH_GROWTH))
        return {"type": "mesh", "mesh": name}


def _body(world: Element, name: str, piece: Placed, geoms: _Geoms) -> Element:
    x, y, z, w = piece.pose.turn
    body = SubElement(world, "body", name=name, pos=_metres(piece.pose.at), quat=_numbers([w, x, y, z]))
    if not piece.fixed:
        SubElement(body, "freejoint")
    inertia = piece.kind.inertia_g_mm2 / 1e9
    SubElement(
        body,
        "inertial",
        pos=_metres(piece.kind.centre_of_mass_mm),
        mass=_numbers(piece.kind.mass_g / 1000),
        fullinertia=_numbers([*np.diag(inertia), *inertia[np.triu_indices(3, 1)]]),
    )
    geoms.add_piece(body, piece.kind)
    return body


def _add_pushes(
    root: Element, world: Element, bodies: dict[str, Element], layout: Layout, motion: InitialMotion
) -> None:
    """A force at a site of the piece, whose direction is given in the frame of a site on the table."""
    SubElement(world, "site", name="table", size="0.001")
    actuators = SubElement(root, "actuator")
    times = SubElement(root, "custom")
    for number, push in enumerate(motion.pushes, 1):
        name = f"push{number}"
        point = push.on_mm or layout.pieces[push.piece].kind.centre_of_mass_mm
        newtons = np.multiply(push.force_g, layout.surroundings.gravity_mm_s2 / 1e6)
        SubElement(bodies[push.piece], "site", name=name, pos=_metres(point), size="0.001")
        SubElement(actuators, "motor", name=name, site=name, refsite="table", gear=_numbers([*newtons, 0, 0, 0]))
        SubElement(times, "numeric", name=name, data=_numbers([push.from_s, push.for_s]))


def _add_start(root: Element, layout: Layout, motion: InitialMotion) -> None:
    loose = ((name, piece) for name, piece in layout.pieces.items() if not piece.fixed)
    speeds = [_joint_speeds(piece, *motion.velocities.get(name, (STILL, STILL))) for name, piece in loose]
    key = SubElement(SubElement(root, "keyframe"), "key", name="start", qvel=_numbers(speeds))
    if motion.pushes:
        key.set("ctrl", _numbers([push.from_s == 0 for push in motion.pushes]))


def _joint_speeds(piece: Placed, velocity: Vec, spin: Vec) -> list[float]:
    """A free joint has the velocity of the body's origin in the table's frame, and its spin in its own."""
    arm = rotate(piece.pose.turn, piece.kind.centre_of_mass_mm)
    at_origin = np.subtract(velocity, np.cross(spin, arm)) / 1000
    return [*at_origin, *rotate(inverse(piece.pose.turn), spin)]


def _metres(mm: ArrayLike) -> str:
    return _numbers(np.divide(mm, 1000))


def _numbers(values: ArrayLike) -> str:
    return " ".join(f"{value + 0.0:.12g}" for value in np.ravel(values).tolist())
