"""A hold and a recording of pieces that stand."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from support.building import scene
from support.structures import arch, ladder
from tada.sim.physics import settle
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.recording import record
from tada.sim.physics.world import World
from tada.sim.state.layout import InitialMotion, Push

TOWER = lay_out(scene(("blue", (0, 0)), ("yellow", (0.5, 0.4)), ("red", (-0.3, 0.2)), ("balloon", (0, 0))))


def strays_mm(recording, since_s=0):
    centres = np.array(list(recording.centre_mm.values()))[:, round(60 * since_s) :]
    return np.linalg.norm(centres - centres[:, :1], axis=2).max()


@pytest.mark.parametrize("pieces", [TOWER, replace(TOWER, tilt_deg=(2, 3)), arch(9, 0.2)])
def test_what_stands_keeps_still_for_ten_minutes_in_both(pieces):
    recording = record(pieces, 600)
    drift_mm = settle.settle(pieces, hold_s=600).drift_mm
    assert recording.time_s[-1] > 600 and not recording.warnings
    assert strays_mm(recording) < 0.1
    assert strays_mm(recording, since_s=recording.time_s[-1] - 600) <= drift_mm + 1e-6 < 0.03


def test_a_creep_would_be_seen():
    """Stepping must not end early while anything moves, however slowly."""
    tick = World.tick

    def creeping(world, before_step=None):
        tick(world, before_step)
        world.put("a", world.pose("a").shifted(x=0.02 / 60))

    with mock.patch.object(World, "tick", creeping), mock.patch("tada.sim.physics.constants.ANCHOR_ERP", 0.0):
        assert settle.settle(lay_out(scene(("beam", (0, 0)))), hold_s=10).drift_mm == pytest.approx(0.2, rel=0.2)


def test_a_late_push_is_in_the_recording():
    beam = lay_out(scene(("beam", (0, 0))))
    pushed = replace(beam, motion=InitialMotion(pushes=(Push("a", (2.34, 0, 0), 5, 0.1),)))  # its own weight
    x = record(pushed, 8, to_rest=False).centre_mm["a"][:, 0]
    assert (x[5 * 60], x[-1]) == pytest.approx((0, 9810 / 2 * 0.1**2), abs=2)


def test_a_ladder_that_all_but_slips_stands_on_record():
    recording = record(ladder(37.5, 0.5, 0.5, yaw=40))
    assert strays_mm(recording) < 0.1 and not recording.warnings
