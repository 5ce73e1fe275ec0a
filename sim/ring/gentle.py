"""The gentle hand: it climbs over what is in the way, and sets the piece down softly."""

from __future__ import annotations

import math

from tada.models.geometry.pose import Array, Pose, Vec
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.ring.hand import Hand, capped
from tada.sim.ring.posture import angle_deg
from tada.sim.ring.route import Route
from tada.sim.state.snapshot import Landing


class GentleHand(Hand):
    """It takes the piece's centre of mass over the aim."""

    def __init__(self, world: World, name: str) -> None:
        super().__init__(world, name)
        self._above_aim: Vec = self.centre

    def landing(self) -> Landing:
        return placing.landing(self.world, self.name, self._about(self._above_aim, self.turn))

    def _steer(self, pose: Pose, centre: Vec, standing: Array, velocity: Vec) -> None:
        if self.phase == "lowering":
            self._above_aim = centre
            self._lower(pose, centre)
        else:
            self._carry(pose, centre, standing, velocity)

    def _carry(self, pose: Pose, centre: Vec, standing: Array, velocity: Vec) -> None:
        hook_at = self.aim if self.kind.role is None else None  # no piece of the Circus has a hook
        route = Route(self._room_to_turn(pose.turn), standing, centre, self.pointing_mm, hook_at)
        aim = route.nestled(self.aim)
        (x, y, z), ride = route.leg(aim, self.lift_mm)
        self._above_aim = (*aim, centre[2] if self.lift_mm < -h.HOVER_MM else route.ride_at(aim))
        off_deg = angle_deg(pose.turn, self.turn)
        if off_deg > 10 and centre[2] < min(z, ride) - h.HOVER_MM - 0.5:
            self._spin = (0.0, 0.0, 0.0)  # there is no room to turn yet
        speed = h.PRESS_MM_S if self.loaded or self.lift_mm <= -h.HOVER_MM else h.CARRY_MM_S
        vx, vy, _ = capped((x - centre[0]) * h.PURSUIT_PER_S, (y - centre[1]) * h.PURSUIT_PER_S, 0.0, speed)
        # Without pushing down, only gravity can end a rise; so it rises no faster than gravity can stop in time.
        rise = z - centre[2]
        fastest = min(speed, math.sqrt(k.GRAVITY_MM_S2 * abs(rise)))
        self._velocity = (vx, vy, math.copysign(min(fastest, abs(rise) * h.PURSUIT_PER_S * 1.4), rise))
        self.flying = off_deg < 1 and self._is_clear(route, velocity)
        arrived = math.dist(aim, centre[:2]) < h.ARRIVED_MM and off_deg < h.ARRIVED_DEG
        if self.phase == "arriving" and (arrived or self._has_given_up):
            self._start_lowering(aim if arrived else centre[:2])
