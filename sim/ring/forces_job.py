"""The forces in a ring at rest, as a job. It is here so that the process that runs it need not import the window."""

from __future__ import annotations

from typing import NamedTuple

from tada.sim.jobs.background import Send
from tada.sim.physics.forces import Force, forces_of
from tada.sim.physics.margin import Margin, margin_of
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import Layout


class Forces(NamedTuple):
    forces: tuple[Force, ...]
    margin: Margin | None


def send_forces(send: Send, layout: Layout) -> None:
    send(Forces(forces_of(layout, Statics(layout).contacts()), margin_of(layout)))
