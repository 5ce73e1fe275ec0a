"""A layout's pieces where following them ended, and the contacts that hold them there."""

from __future__ import annotations

from dataclasses import dataclass

from tada.models.geometry.pose import Pose
from tada.sim.physics.assembly import Assembly
from tada.sim.physics.following import StaticPath
from tada.sim.physics.groups import Groups
from tada.sim.state.layout import Layout
from tada.sim.state.reading import Contact


@dataclass(frozen=True)
class Resting:
    layout: Layout  # as it was before the path
    groups: Groups
    path: StaticPath

    def poses(self) -> dict[str, Pose]:
        return {name: solid.pose for name, solid in zip(self.layout.pieces, self.path.solids, strict=True)}

    def assembly(self) -> Assembly:
        """All the loose pieces as one."""
        return self.groups.whole(self.path.solids)

    def contacts(self) -> list[Contact]:
        """The closed contact points of the groups that rest, once for each piece in them."""
        names = [*self.layout.pieces, None]
        contacts = []
        for found in self.path.resting:
            touches = found.assembly.touches
            points = ((names[touch.on], names[touch.by], point) for touch in touches for point in touch.bearing_points)
            forces = (found.vectors * self.layout.surroundings.gravity_mm_s2).tolist()
            for (on, by, (x, y, z, u, v, w, gap)), (p, q, r) in zip(points, forces, strict=True):
                if gap == 0 and on is not None:
                    contacts.append(Contact(on, by, (x, y, z), (u, v, w), (p, q, r)))
                if gap == 0 and by is not None:
                    contacts.append(Contact(by, on, (x, y, z), (-u, -v, -w), (-p, -q, -r)))
        return contacts
