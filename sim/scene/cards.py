"""A card's picture as a scene, and the proof that it scores that card."""

from __future__ import annotations

from dataclasses import replace

from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, Demand
from tada.sim.circus.box.pictures import picture
from tada.sim.scene.expect import Mismatch
from tada.sim.scene.scene import Scene
from tada.sim.scene.verdict import judge


def card_scene(box: Box, card: str) -> Scene:
    """A card's picture, with that card alone in play."""
    table = box.card(card)
    scene = Scene(**vars(picture(box, card).arrangement), box=box)
    if isinstance(table, Challenge):
        return replace(scene, act=3, challenge=card)
    return replace(scene, demands=(card,)) if isinstance(table, Demand) else replace(scene, act=2)


def disagreements(box: Box, card: str) -> list[Mismatch]:
    """Build a card's picture. It must stand and score the card; for a challenge with no structure, only stand."""
    table = box.card(card)
    verdict = judge(card_scene(box, card))
    found = [] if verdict.stable else [Mismatch(f"{card}.stable", True, False)]
    if not verdict.score.times_scored(card) and not (isinstance(table, Challenge) and table.family != "structure"):
        found.append(Mismatch(f"{card}.scores", True, False))
    return found
