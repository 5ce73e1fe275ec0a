"""Building a scene as a player would."""

from __future__ import annotations

from dataclasses import replace

from tada.sim.physics.initial_poses import lay_out, separated
from tada.sim.ring import building
from tada.sim.ring.backstage import backstage
from tada.sim.ring.ring import Ring
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import ArrangedPiece


def built_by_hand(scene: Scene) -> Scene:
    """The scene with its pieces where they came to rest, after the hand carried each in from backstage."""
    waiting = backstage({piece.id: piece.kind for piece in scene.pieces})
    with Ring(replace(waiting, surroundings=scene.surroundings)) as ring:
        building.run(ring, building.build(ring, lay_out(scene)))
        built = separated(ring.layout())
    return replace(scene, pieces=tuple(ArrangedPiece.at_pose(name, p.kind, p.pose) for name, p in built.pieces.items()))
