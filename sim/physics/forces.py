"""The force between each pair of pieces that touch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tada.models.geometry.pose import Vec, vec
from tada.sim.state.layout import Layout, down_on
from tada.sim.state.reading import Contact


@dataclass(frozen=True)
class Force:
    on: str  # the piece that is pushed upward
    by: str | None  # None is the floor
    force_g: Vec  # in grams of weight, in the table's frame
    at_mm: Vec  # the centre of pressure

    def as_json(self) -> dict[str, Any]:
        force = [float(f"{round(g, 7):.6g}") + 0.0 for g in self.force_g]
        at = [round(mm, 3) + 0.0 for mm in self.at_mm]
        return {"on": self.on, "by": self.by, "force_g": force, "at_mm": at}


def forces_of(layout: Layout, contacts: Sequence[Contact]) -> tuple[Force, ...]:
    """In the order of the pieces. `contacts` has each spot once for each piece in it."""
    order: dict[str | None, int] = {None: -1} | {name: number for number, name in enumerate(layout.pieces)}
    pairs: dict[tuple[str, str | None], list[Contact]] = defaultdict(list)
    for contact in contacts:
        if contact.on in order and contact.by in order and order[contact.on] > order[contact.by]:
            pairs[contact.on, contact.by].append(contact)
    found = []
    for (on, by), spots in pairs.items():
        points, normals, forces = np.array([spot[2:] for spot in spots]).transpose(1, 0, 2)
        forces = forces / layout.surroundings.gravity_mm_s2
        total = forces.sum(axis=0)
        centre = np.average(points, axis=0, weights=abs((forces * normals).sum(axis=1)) + 1e-15)
        if np.ptp(normals, axis=0).max() > 1e-6 and total.any():  # it bears on several faces: take the line of action
            centre += np.cross(total, np.cross(points - centre, forces).sum(axis=0)) / (total @ total)
        if by is not None and total @ down_on(layout.tilt_deg) > 0:
            on, by, total = by, on, -total
        found.append(Force(on, by, vec(total), vec(centre)))
    return tuple(sorted(found, key=lambda force: (order[force.on], order[force.by])))
