"""The physics' steadiness and cost, against its targets. python tests/benchmarks/physics.py [--help]

Times are processor time, and the best of a few turns. The exit status is 1 if a target is missed.
"""

import argparse
import os
import sys
import time
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np

from support.building import scene, sloppy_tower
from support.timing import best_of, process_s, timed
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER
from tada.sim import judge, load_scene, stands
from tada.sim.physics import constants as k
from tada.sim.physics.initial_poses import lay_out, world_of
from tada.sim.physics.rest_monitor import RestMonitor
from tada.sim.ring import building
from tada.sim.ring.ring import Ring
from tada.sim.state.commands import Aim, Bring, Grab, Lift


def report(met, text):
    print(f"{'   ' if met is None else 'ok ' if met else 'NO '}{text}", flush=True)
    return met is None or met


def seconds(work, *arguments):
    return timed(work, *arguments)[0]


def towers(options):
    random = np.random.default_rng(options.seed)
    for high in (6, 10, 14):
        verdicts = [judge(sloppy_tower(random, high, error_mm=0.4), hold_s=30) for _ in range(options.towers)]
        error, drift = max(abs(v.height_mm - 24 * high) for v in verdicts), max(v.drift_mm for v in verdicts)
        yield report(
            all(v.stable for v in verdicts) and error < 0.2 and drift < 0.1,
            f"{high} high for 30 s, worst of {len(verdicts)}: {error:.3f} mm off (0.2), drifts {drift:.3f} mm (0.1)",
        )


def growth(options):
    """Towers of four, in rows. The cost includes lowering each piece into place."""
    places = [(30.0 * (n % 10) - 135, 20.0 * (n // 10) - 40) for n in range(50)]
    few, many = (scene(*[("blue", place) for place in places[:count] for _ in range(4)]) for count in (5, 50))
    for work in (judge, stands):
        small, large = best_of(options.repeats, partial(seconds, work, few), partial(seconds, work, many))
        text = f"{work.__name__}: 20 pieces {small:.3f} s, 200 pieces {large:.3f} s, {large / small:.1f} times (15)"
        yield report(large <= 15 * small, text)


def rest(options):
    with Ring(lay_out(load_scene(FOLDER / "grand-finale.toml"))) as ring:
        building.run(ring, building.wait_for_rest(ring))
        before, ticks = ring.steps, 600 * k.TICKS_PER_S
        (cost,) = best_of(options.repeats, partial(seconds, building.run, ring, range(ticks)))
        text = f"a ring at rest: {ring.steps - before} steps (0), {cost / ticks * 1e6:.2f} microseconds a tick"
        yield report(ring.steps == before, text)


def start_up(options):
    command = ("from tada.ui.cli.main import main; main()", "judge", FOLDER / "tower-of-three.toml")
    ours, bare = best_of(
        options.repeats,
        partial(process_s, sys.executable, "-c", *command),
        partial(process_s, sys.executable, "-c", "import numpy, pybullet, trimesh"),
    )
    text = f"tada judge, as a process: {ours:.2f} s; the imports alone {bare:.2f} s; {ours / bare:.2f} times (1.5)"
    yield report(ours <= 1.5 * bare, text)


def awake(options):
    def two_seconds(layout):
        """As a live ring does it: stepped, watched, and its contacts read."""
        with world_of(layout) as world:
            monitor = RestMonitor(world)
            return seconds(lambda: [(world.tick(), monitor.observe()) for _ in range(2 * k.TICKS_PER_S)])

    tower = sloppy_tower(np.random.default_rng(options.seed), 12, error_mm=0.4)
    layouts = [lay_out(each) for each in (load_scene(FOLDER / "grand-finale.toml"), tower)]
    finale, high = (2 / cost for cost in best_of(options.repeats, *(partial(two_seconds, each) for each in layouts)))
    yield report(finale >= 5, f"12 awake pieces, the grand finale: {finale:.1f} times real time (5)")
    yield report(None, f"12 awake pieces, in one tower: {high:.1f} times real time")


def five_rings(options):
    """Each player has the grand finale standing, and moves one more piece about: over, before or beside it."""

    def two_seconds(lift_mm, y_mm):
        with Ring(lay_out(load_scene(FOLDER / "grand-finale.toml"))) as ring:
            building.run(ring, building.wait_for_rest(ring))
            for command in (Bring("held", BUILT_IN["blue"], Pose((0, -60, 0))), Grab("held"), Lift(lift_mm)):
                ring.send(command)

            def drag():
                for tick in range(2 * k.TICKS_PER_S):
                    ring.send(Aim(80 * np.sin(tick / 20), y_mm))
                    ring.tick()

            return seconds(drag)

    costs = best_of(
        options.repeats, partial(two_seconds, 0, 0), partial(two_seconds, -90, -60), partial(two_seconds, -90, -12)
    )
    places = ("over the act", "along the floor", "along the act's foot, which wakes what it passes")
    for where, cost in zip(places, costs, strict=True):
        yield report(5 * cost <= 2, f"five rings, each with a piece carried {where}: {5 * cost / 2:.2f} of a core (1)")


def main():
    parts = {part.__name__: part for part in (towers, growth, rest, start_up, awake, five_rings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--seed", type=int, default=int(time.time()), help="by default, fresh towers every time")
    parser.add_argument("--towers", type=int, default=2, help="of each height")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"seed {options.seed}; targets are in brackets")
    results = [met for name in options.only or parts for met in parts[name](options)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
