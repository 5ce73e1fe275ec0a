"""Building a scene as a player would."""

from __future__ import annotations

from dataclasses import replace

from tada.sim.circus.wings import backstage
from tada.sim.physics import building
from tada.sim.physics.ring import Ring
from tada.sim.scene.scene import Piece, Scene, lay_out


def built_by_hand(scene: Scene) -> Scene:
    """The scene with its pieces where they came to rest, after the hand carried each in from backstage."""
    with Ring(backstage({piece.id: piece.kind for piece in scene.pieces})) as ring:
        building.run(ring, building.build(ring, lay_out(scene)))
        built = ring.layout().parted()
    return replace(scene, pieces=tuple(Piece.at_pose(name, p.kind, p.pose) for name, p in built.pieces.items()))
