"""Where the engine goes against a sure verdict, time stepping shows how the pieces start, and the engine goes on."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from tada.models.geometry.pose import Pose, vec
from tada.sim.physics import constants as k
from tada.sim.physics.seating import Seating
from tada.sim.state.layout import InitialMotion, Layout


def stepped_poses(layout: Layout, seating: Seating) -> Iterator[dict[str, Pose]]:
    """The poses after each tick. The last tick is the nearest to the end of the steps, and has their last poses."""
    starts = [step.start_s for step in seating.steps]
    for tick in range(1, _ticks(seating)):
        time_s = tick / k.TICKS_PER_S
        step = seating.steps[max(0, bisect_right(starts, time_s) - 1)]
        twists = step.twists * min(step.seconds, max(0.0, time_s - step.start_s))
        yield {name: step.solids[i].screwed(twists[i]).pose for i, name in enumerate(layout.pieces)}
    yield _last_poses(layout, seating)


def handed_over(layout: Layout, seating: Seating) -> Layout:
    """The layout where the steps of a fall end, with the pieces' speeds and what is left of the pushes."""
    now_s = _ticks(seating) / k.TICKS_PER_S
    twists = zip(layout.pieces, seating.steps[-1].twists, strict=True)
    velocities = {name: (vec(twist[:3]), vec(twist[3:])) for name, twist in twists if twist.any()}
    pushes = tuple(
        replace(push, from_s=max(0.0, push.from_s - now_s), for_s=min(push.for_s, push.from_s + push.for_s - now_s))
        for push in (layout.motion.pushes if layout.motion else ())
        if push.from_s + push.for_s > now_s
    )
    return replace(layout.moved_to(_last_poses(layout, seating)), motion=InitialMotion(velocities, pushes))


def _ticks(seating: Seating) -> int:
    end_s = max((step.start_s + step.seconds for step in seating.steps), default=0.0)
    return max(1, round(end_s * k.TICKS_PER_S))


def _last_poses(layout: Layout, seating: Seating) -> dict[str, Pose]:
    return {name: solid.pose for name, solid in zip(layout.pieces, seating.end.solids, strict=True)}
