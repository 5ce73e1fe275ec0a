"""Stepping the engine, with steps whose length may change from one to the next."""

from __future__ import annotations

from collections.abc import Callable

from tada.sim.physics import constants as k
from tada.sim.physics.engine import bullet


class Stepper:
    """Bullet's settings are for each step, and not for each second, so they are scaled when the step changes."""

    def __init__(self, client: int) -> None:
        self._client = client
        self.step_s = 0.0
        self._correction = 1.0
        self._set(
            numSolverIterations=k.SOLVER_ITERATIONS,
            contactBreakingThreshold=k.CONTACT_MERGE,
            collisionFilterMode=0,  # two bodies meet only if each is in the other's mask
            enableSAT=1,  # between clipped bodies
            deterministicOverlappingPairs=1,
            enableFileCaching=0,
        )

    def run(
        self, steps: int, step_s: float, before_step: Callable[[], None] | None = None, correction: float = 1.0
    ) -> None:
        """`correction` is a factor on the share of an overlap or a slip that one step corrects."""
        if (step_s, correction) != (self.step_s, self._correction):
            # The solver starts from the last step's impulses, which are in proportion to its length.
            growth = min(k.FINEST, step_s / self.step_s) if self.step_s else 0.0
            self.step_s = step_s
            self._correction = correction
            self._set(
                fixedTimeStep=step_s,
                contactERP=k.CONTACT_ERP * correction,
                frictionERP=k.ANCHOR_ERP * correction,
                warmStartingFactor=k.WARM_START * growth,
            )
            self._step(1, before_step)
            self._set(warmStartingFactor=k.WARM_START)
            steps -= 1
        self._step(steps, before_step)

    def bed_in(self, step_s: float, before_step: Callable[[], None] | None, rounds: int = 1) -> int:
        """Take very short steps, in which new bodies find their contact points before they have time to sink or lean.

        Says for how many steps of `step_s` they have stood in.
        """
        for steps, parts in k.BEDDING_STEPS:
            self.run(rounds * steps, step_s / parts, before_step, correction=1 / parts)
        return rounds * sum(steps // parts for steps, parts in k.BEDDING_STEPS)

    def _step(self, steps: int, before_step: Callable[[], None] | None) -> None:
        advance = bullet.stepSimulation
        for _ in range(steps):
            if before_step:
                before_step()
            advance(self._client)

    def _set(self, **settings: float) -> None:
        bullet.setPhysicsEngineParameter(physicsClientId=self._client, **settings)
