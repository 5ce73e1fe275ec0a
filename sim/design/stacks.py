"""A designer's stack, read for what a card or a puzzle needs of it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tada.models.base.errors import BadInput
from tada.models.base.text import Words, say
from tada.sim.circus.box.box import Box
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.rebuild import plan_of
from tada.sim.scene.review import Review, Unsound, review_stack
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.state.reading import Reading


@dataclass(frozen=True)
class StandingStack:
    pieces: tuple[ArrangedPiece, ...]  # those in the ring, in an order in which they can be built
    backstage: tuple[ArrangedPiece, ...]
    reading: Reading


def standing_stack(scene: Scene, box: Box, name: str, title: Words) -> StandingStack:
    """The stack as it stands with the box's own pieces, on the box's table. One that falls raises `Unsound`."""
    if fixed := [piece.id for piece in scene.pieces if piece.fixed]:
        raise BadInput(say("a player cannot fix a piece in place, as these are: {pieces}", pieces=fixed))
    pieces = [ArrangedPiece(p.id, box.kinds.get(p.kind.name, p.kind), p.at_mm, p.turn_deg) for p in scene.pieces]
    scene = Scene(tuple(pieces), tilt_deg=scene.tilt_deg, surroundings=box.surroundings, box=box)
    review, reading = review_stack(scene, Review(id=name, name=title))
    if reading is None or not review.passed:
        raise Unsound(review)
    if all(len(piece.at_mm) == 3 for piece in pieces):  # otherwise their order is what says which is on which
        order = list(plan_of(lay_out(scene)).under)
        pieces.sort(key=lambda piece: order.index(piece.id))
    unused = Structure(reading).backstage
    used = tuple(_rounded(piece) for piece in pieces if piece.id not in unused)
    if not used:
        raise BadInput(say("there is no piece in the ring; stack some first"))
    return StandingStack(used, tuple(piece for piece in pieces if piece.id in unused), reading)


def _rounded(piece: ArrangedPiece) -> ArrangedPiece:
    """To a hundredth, which is far finer than a hand, so that the file can be read."""
    x, y, z = (round(value, 2) + 0.0 for value in piece.turn_deg)
    return replace(piece, at_mm=tuple(round(value, 2) + 0.0 for value in piece.at_mm), turn_deg=(x, y, z))
