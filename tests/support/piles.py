"""Leaning piles of bricks, tumbled and labelled with nothing of Tada's: by pymunk, and by a linear program."""

import math
from dataclasses import dataclass

import numpy as np
import pymunk
from scipy.optimize import linprog

DEPTH_MM = 14
SLIPPERY, ROUGH = (
    0.38,
    0.65,
)  # a sound pile stands with less friction than Tada's 0.5, and an unsound one falls with more
_STEP_S = 1 / 2000
_TOUCH_MM = 0.04


@dataclass(frozen=True)
class Brick:
    w: float
    h: float
    x: float  # of its centre
    z: float
    lean: float = 0.0  # in degrees, from +x towards +z
    density: float = 0.65

    @property
    def corners(self):
        """As complex numbers, anticlockwise."""
        box = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
        turn = np.exp(1j * math.radians(self.lean))
        return complex(self.x, self.z) + turn * (box.real * self.w + 1j * box.imag * self.h) / 2


def pile_text(bricks, yaw=0):
    """A scene file. Every brick is a prop of its own, in the plane y = 0 turned by `yaw` degrees."""
    text, (cos, sin) = "format = 1\n", (math.cos(math.radians(yaw)), math.sin(math.radians(yaw)))
    for number, b in enumerate(bricks):
        outline = [[-b.w / 2, -b.h / 2], [b.w / 2, -b.h / 2], [b.w / 2, b.h / 2], [-b.w / 2, b.h / 2]]
        text += f"[props.b{number}]\noutline_mm = {outline}\nthickness_mm = {DEPTH_MM}\ndensity_g_cm3 = {b.density}\n"
        text += f'[[pieces]]\nkind = "b{number}"\nat_mm = [{b.x * cos:.5f}, {b.x * sin:.5f}, {b.z:.5f}]\n'
        text += f"turn_deg = [0, {-b.lean:.5f}, {yaw}]\n"
    return text


def touches(bricks):
    """(the brick with a corner there, the one with a side there or None for the floor, the point, the normal)."""
    for i, brick in enumerate(bricks):
        for point in brick.corners:
            if point.imag < _TOUCH_MM:
                yield i, None, point, 1j
            for j, other in enumerate(bricks):
                ends = other.corners
                normals = (np.roll(ends, -1) - ends) / 1j
                gaps = ((point - ends) / (normals := normals / abs(normals))).real
                if j != i and gaps.max() < _TOUCH_MM:
                    yield i, j, point, normals[gaps.argmax()]


def balances(bricks, friction):
    columns = []
    for i, j, point, normal in touches(bricks):
        for force in (normal * complex(1, friction), normal * complex(1, -friction)):
            columns.append(column := np.zeros((len(bricks), 3)))
            for index, sign in [(i, 1)] + [(j, -1)] * (j is not None):
                arm = point - complex(bricks[index].x, bricks[index].z)
                column[index] = sign * np.array([force.real, force.imag, (arm.conjugate() * force).imag])
    weights = np.ravel([(0, brick.w * brick.h * brick.density, 0) for brick in bricks])
    return (
        bool(columns)
        and linprog(np.zeros(len(columns)), A_eq=np.reshape(columns, (len(columns), -1)).T, b_eq=weights).status == 0
    )


def let_go(bricks, friction, seconds):
    """Where pymunk has the bricks after so long."""
    space = pymunk.Space()
    space.gravity, space.iterations, space.collision_slop, space.collision_bias = (0, -9810), 30, 0.004, 1e-30
    floor = pymunk.Poly(space.static_body, [(-900, -50), (900, -50), (900, 0), (-900, 0)])
    bodies = [pymunk.Body() for _ in bricks]
    shapes = [pymunk.Poly.create_box(body, (b.w, b.h)) for body, b in zip(bodies, bricks, strict=True)]
    for shape, brick in zip(shapes, bricks, strict=True):
        shape.density, shape.body.position, shape.body.angle = (
            brick.density,
            (brick.x, brick.z),
            math.radians(brick.lean),
        )
    for shape in (floor, *shapes):
        shape.friction = math.sqrt(friction)
    space.add(floor, *shapes, *bodies)
    for _ in range(round(seconds / _STEP_S)):
        space.step(_STEP_S)
    pairs = zip(bricks, shapes, strict=True)
    return [Brick(b.w, b.h, *shape.body.position, math.degrees(shape.body.angle)) for b, shape in pairs]


def _moved_mm(bricks, friction):
    after = let_go(bricks, friction, 0.4)
    return max(abs(one.corners - other.corners).max() for one, other in zip(bricks, after, strict=True))


def random_pile(random, kind):
    """A pile that `stands`, that has had a brick `pulled` out, or that `slips` for having been tumbled rougher."""
    while True:
        rain = [
            Brick(
                int(random.integers(15, 38)),
                int(random.integers(7, 15)),
                random.normal(0, 16),
                22 + 40 * n,
                random.uniform(0, 180),
            )
            for n in range(random.integers(6, 13))
        ]
        bricks = let_go(rain, 1.1 if kind == "slips" else SLIPPERY * 0.9, 1.0)
        if max(abs(brick.x) for brick in bricks) > 250 or not balances(bricks, 1.2):
            continue
        if kind == "pulled":
            del bricks[random.integers(len(bricks) // 2)]
        if kind == "stands":
            if balances(bricks, SLIPPERY) and _moved_mm(bricks, SLIPPERY) < 0.3:
                return bricks
        elif not balances(bricks, ROUGH) and _moved_mm(bricks, ROUGH) > 8:
            return bricks
