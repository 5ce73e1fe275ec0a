"""Structures whose limits mechanics gives in closed form."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tada.models.geometry.pose import Pose, Z, about, compose, from_degrees, rotate
from tada.sim.state.layout import Layout, Placed, Surroundings

from .building import block, prism


def layout(*pieces, fixed="", yaw=0, tilt_deg=(0, 0), **surroundings):
    """Each piece is (kind, at_mm) or (kind, at_mm, turn_deg), named a, b, c and so on. All are then turned about z."""
    turn, placed = about(Z, yaw), {}
    for number, (kind, at, *degrees) in enumerate(pieces):
        name = chr(ord("a") + number) if number < 26 else f"p{number}"
        pose = Pose(rotate(turn, at), compose(turn, from_degrees(degrees[0] if degrees else (0, 0, 0))))
        placed[name] = Placed(kind, pose, name in list(fixed))
    return Layout(placed, tilt_deg, Surroundings(**surroundings))


def ladder(degrees, floor, wall, yaw=0):
    """A pointed 60 mm ladder `b`, with its foot towards +x, against a fixed wall `a`, with these two frictions."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    rungs = prism([(-30, 0), (0, -1), (30, 0), (0, 1)], 60, friction=1)
    pieces = (block(10, 70, 80, friction=wall**2), (-5, 0, 0)), (rungs, (30 * cos, 0, 30 * sin), (0, degrees, 0))
    return layout(*pieces, fixed="a", yaw=yaw, floor_friction=floor**2)


def arch(stones, thickness, radius=50, yaw=0):
    """A half circle. Its thickness is a share of the radius of its middle line."""
    inner, outer = radius * (1 - thickness / 2), radius * (1 + thickness / 2)
    joints = [(math.cos(angle), math.sin(angle)) for angle in np.linspace(0, math.pi, stones + 1)]
    outlines = [
        [(inner * a, inner * b), (outer * a, outer * b), (outer * c, outer * d), (inner * c, inner * d)]
        for (a, b), (c, d) in pairwise(joints)
    ]
    return layout(*[(prism(outline, 40), (0, 0, 0)) for outline in outlines], yaw=yaw)


def roller(sides, below_mm, radius=20, turn_deg=0, *, on_corner=False):
    """A long drum that lies on a flat or a corner, with its centre of mass so far below its axis."""
    angles = (np.arange(sides) + 0.5 * (not on_corner)) * math.tau / sides
    kind = prism(np.column_stack([np.sin(angles), -np.cos(angles)]) * radius, 60)
    kind = replace(kind, shape=kind.shape.weighted((0, 0, -below_mm)))
    height = -Pose((0, 0, 0), from_degrees((0, turn_deg, 0))).points(kind.shape.corners)[:, 2].min()
    return layout((kind, (0, 0, height), (0, turn_deg, 0)))


def wall(columns, rows, brick=(20, 8, 10), **keys):
    """Bricks in running bond, flush on every side. Every other row is one brick shorter."""
    width, height, _ = brick
    places = [
        ((column - (columns - 1 - row % 2) / 2) * width, 0, row * height)
        for row in range(rows)
        for column in range(columns - row % 2)
    ]
    return layout(*[(block(*brick), at) for at in places], **keys)


def jenga(layers, **keys):
    """Three blocks of 75 x 15 x 25 mm in each layer, across those below."""
    kind = block(75, 15, 25)
    pieces = [
        (kind, (side, 0, 15 * layer), (0, 0, 90)) if layer % 2 else (kind, (0, side, 15 * layer))
        for layer in range(layers)
        for side in (-25, 0, 25)
    ]
    return layout(*pieces, **keys)


def groove(half_angle_deg, yaw=0, **keys):
    """A wedge `c` that lies along y in a fixed V, whose faces are so far from upright."""
    across = 15 * math.tan(math.radians(half_angle_deg))
    cheek = prism([(-60, 0), (0, 0), (0, 10), (-across, 25), (-60, 25)], 300)
    wedge = prism([(0, 0), (across, 15), (-across, 15)], 80)
    return layout((cheek, (0, 0, 0)), (cheek, (0, 0, 0), (0, 0, 180)), (wedge, (0, 0, 10)), fixed="ab", yaw=yaw, **keys)


def tower(count, brick=(20, 5, 20), step_mm=0, **keys):
    """Each brick is `step_mm` further along x than the one below."""
    return layout(*[(block(*brick), (level * step_mm, 0, level * brick[1])) for level in range(count)], **keys)
