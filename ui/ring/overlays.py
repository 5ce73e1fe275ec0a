"""What the judge sees, drawn over the pieces: contacts, who carries whom, centres of mass, and lines of force."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

import numpy as np

from tada.models.geometry.pose import Vec, vec
from tada.sim.physics.constants import GRAVITY_MM_S2
from tada.sim.physics.forces import Force
from tada.sim.physics.margin import Margin
from tada.sim.state.reading import Contact, Reading
from tada.ui.engine import modelling as m
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme
from tada.ui.pictures.theme import Colour
from tada.ui.ring.view import RingView, see_through

_LOAD = "#6df5ff"
_WEAKEST = "#ff3b30"


def on_top(model: Model, parent: Node) -> Node:
    """Attach markers that show through the pieces, in the order in which they were added."""
    node = see_through(model.attach(parent))
    node.set_depth_test(False)
    node.set_bin("fixed", 0)
    return node


def _arrow(model: Model, start: Vec, end: Vec, colour: Colour) -> None:
    way = np.subtract(end, start) / max(math.dist(start, end), 1e-6)
    for grown, paint in ((0.4, theme.INK), (0.0, colour)):
        neck = vec(end - way * (7 + grown))
        model.add(m.rod(vec(start + way * (2.5 - grown)), neck, 0.65 + grown), paint)
        model.add(m.rod(neck, vec(end - way * (2.5 - 2 * grown)), 2.1 + 1.7 * grown, 0), paint)


def mass_marker(model: Model, at: Vec, radius: float = 1.7) -> None:
    """A target, with a plumb line down to the floor."""
    model.add(m.rod(at, (at[0], at[1], 0), 0.16, sides=4), theme.faded(theme.WHITE, 0.75))
    for share, colour in ((1.0, theme.INK), (0.78, theme.WHITE), (0.38, theme.INK)):
        model.add(m.ball(radius * share, 10).moved(at), colour)


def _line(model: Model, start: Vec, end: Vec, radius: float, colour: Colour) -> None:
    if math.dist(start, end) > 0.01:
        model.add(m.rod(start, end, radius), colour)
    for at in (start, end):
        model.add(m.ball(radius, 8).moved(at), colour)


def draw_forces(view: RingView, forces: Sequence[Force], margin: Margin | None) -> Node:
    """Each load runs from a piece's centre, through where it presses, to the centre of what bears it. The greater it
    is, the thicker. The weakest contact is a red spot, with an arrow the way that its pieces would go."""
    model = Model()
    grams = [math.hypot(*force.force_g) for force in forces]
    for grown, colour in ((0.3, theme.INK), (0.0, _LOAD)):
        for force, load in zip(forces, grams, strict=True):
            for name in (force.on, force.by) if load > max(grams) / 1000 else ():
                if name is not None and name in view.pieces:
                    radius = 0.2 + 0.95 * math.sqrt(load / max(grams)) + grown
                    _line(model, view.centre_of(name), force.at_mm, radius, colour)
    if margin and margin.pieces:
        heading = math.radians(margin.downhill_deg)
        top = max((view.centre_of(name) for name in margin.pieces), key=lambda centre: centre[2])
        _arrow(model, top, (top[0] + 26 * math.cos(heading), top[1] + 26 * math.sin(heading), top[2]), _WEAKEST)
        for radius, paint in ((3.0, theme.INK), (2.6, theme.WHITE), (1.9, _WEAKEST)):
            model.add(m.ball(radius, 12).moved(margin.at_mm), paint)
    return on_top(model, view.root)


def draw_overlays(view: RingView, shown: Collection[str], reading: Reading, contacts: Sequence[Contact]) -> Node:
    """`shown` may hold "contacts", "carries" and "mass"."""
    model = Model()
    if "contacts" in shown:
        _add_contacts(model, view, contacts)
    if "carries" in shown:
        _add_carrying_arrows(model, view, reading)
    if "mass" in shown:
        for name in view.pieces:
            if name in reading:
                mass_marker(model, view.centre_of(name))
    return on_top(model, view.root)


def _add_contacts(model: Model, view: RingView, contacts: Sequence[Contact]) -> None:
    for contact in contacts:
        if contact.normal[2] >= 0 and contact.on in view.pieces:  # a pair's contact is listed from both sides
            grams = math.hypot(*contact.force) / GRAVITY_MM_S2
            radius = min(2.2, 0.45 + 0.42 * math.sqrt(grams))
            model.add(m.ball(radius + 0.25, 6).moved(contact.point), theme.INK)
            model.add(m.ball(radius, 6).moved(contact.point), _LOAD)


def _add_carrying_arrows(model: Model, view: RingView, reading: Reading) -> None:
    for name, piece in reading.items():
        for other in piece.carries:
            if name in view.pieces and other in view.pieces:
                _arrow(model, view.centre_of(name), view.centre_of(other), "#8dff9f")
