"""An oracle for stacks of blocks that shares nothing with the simulation: a linear program over contact forces."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog

DEPTH_MM = 20


@dataclass(frozen=True)
class Block:
    x: float  # of its middle
    z: float  # of its bottom
    width: float
    height: float


def contacts(blocks):
    """(lower or None for the floor, upper, left end, right end) of each shared face."""
    for j, upper in enumerate(blocks):
        if upper.z == 0:
            yield None, j, upper.x - upper.width / 2, upper.x + upper.width / 2
        for i, lower in enumerate(blocks):
            left = max(lower.x - lower.width / 2, upper.x - upper.width / 2)
            right = min(lower.x + lower.width / 2, upper.x + upper.width / 2)
            if abs(lower.z + lower.height - upper.z) < 1e-9 and left < right:
                yield i, j, left, right


def balances(blocks, inset=0.0):
    """Whether upward forces at the ends of the shared faces, each moved in by `inset`, can hold every block."""
    columns = []
    for lower, upper, left, right in contacts(blocks):
        for x in (left + inset, right - inset) if right - left >= 2 * inset else ():
            column = np.zeros(2 * len(blocks))
            for index, sign in ((upper, 1), (lower, -1)):
                if index is not None:
                    column[2 * index : 2 * index + 2] = sign, sign * (x - blocks[index].x)
            columns.append(column)
    loads = [value for block in blocks for value in (block.width * block.height, 0)]
    return bool(columns) and linprog(np.zeros(len(columns)), A_eq=np.array(columns).T, b_eq=loads).status == 0


def random_stack(random, count):
    """Layers of one block or, now and then, two side by side under the next."""
    blocks, x, z, span = [], 0.0, 0.0, 30.0
    while len(blocks) < count:
        height = float(random.integers(5, 13))
        if count - len(blocks) > 2 and span > 28 and random.random() < 0.25:
            width, gap = random.uniform(8, 12), random.uniform(1, 4)
            blocks += [Block(x + side * (width + gap) / 2, z, width, height) for side in (-1, 1)]
            span = 0
        else:
            span = random.uniform(16, 40)
            blocks.append(Block(x, z, span, height))
        x, z = x + random.normal(0, 4.5), z + height
    return blocks


def random_tower(random, count):
    """Acrobats seen from the side, where each is a block 10 mm by 24 mm of the same weight."""
    return [Block(x, 24.0 * level, 10, 24) for level, x in enumerate(np.cumsum(random.normal(0, 1.6, count)))]


def near_tipping(random, sound, near=0.3, far=2.5, pile=random_stack):
    """A stack of 3 to 13 blocks that is between `near` and `far` millimetres on one side of its tipping point."""
    count = int(random.integers(3, 14))
    side = 1 if sound else -1
    while True:
        blocks = pile(random, count)
        supported = len({upper for _, upper, _, _ in contacts(blocks)}) == count
        if supported and balances(blocks, side * near) == sound and balances(blocks, side * far) != sound:
            return blocks
