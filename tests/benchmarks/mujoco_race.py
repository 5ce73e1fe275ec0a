"""The same scenes in Tada and in MuJoCo, side by side. python tests/benchmarks/mujoco_race.py [--help]

It needs the `benchmark` extra. Each engine starts from the text of its own kind of file, with every piece at an exact
pose, and stops as soon as it knows the verdict. Times are processor time: for each scene, the best of a few turns.
"""

import argparse
import json
import os
import resource
import sys
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

import mujoco
import numpy as np

from support.building import acrobat_scene, sloppy_tower
from support.heaps import heap
from support.piles import Brick, pile_text, random_pile
from support.statics import DEPTH_MM, near_tipping, random_tower
from support.structures import jenga, tower, wall
from support.timing import best_of, process_s, timed
from tada.models.geometry.pose import to_degrees
from tada.scenes import FOLDER
from tada.sim import judge, load_scene, parse_scene, stands
from tada.sim.physics import constants as k
from tada.sim.physics.initial_poses import lay_out, world_of
from tada.sim.physics.margin import margin_of
from tada.sim.physics.statics import Statics
from tada.sim.scene.scene import Scene
from tada.sim.scene.writer import scene_text
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.state.layout import down_on

# With its default contacts MuJoCo drops these towers. With these it holds them to 0.01 mm.
STEP_S = 0.002
CONTACT = 'solref="0.004 1" solimp="0.99 0.999 0.0001" friction="0.5 0.005 0.0001"'
LEANING = 'cone="elliptic" impratio="10"'  # without these it is slower on piles, and drops sound ones
FLUSH = ' margin="2e-6"'  # without it, it misses bricks that only just touch, and walls sway
CASES = Path(__file__).parent / "cases"
STEPS_A_LOOK = 8
LOOK_S = STEP_S * STEPS_A_LOOK
STEPPED_S = 0.25


def metres(values):
    return " ".join(f"{value / 1000:.9g}" for value in np.ravel(values))


def mjcf(layout, options, contact):
    """A block is one of MuJoCo's own boxes, which are its fastest shape. An acrobat has Tada's convex parts."""
    meshes, bodies = {}, []
    for piece in layout.pieces.values():
        kind, (x, y, z, w) = piece.kind, piece.pose.turn
        centre, inertia = kind.centre_of_mass_mm, kind.inertia_g_mm2 / 1e6
        if len(kind.shape.corners) == 8:
            geoms = f'<geom type="box" pos="{metres(centre)}" size="{metres(np.divide(kind.shape.size, 2))}"/>'
        else:
            parts = {f"{kind.name}{number}": part for number, part in enumerate(kind.shape.parts)}
            geoms = "".join(f'<geom type="mesh" mesh="{name}"/>' for name in parts)
            meshes |= parts
        bodies.append(
            f'<body pos="{metres(piece.pose.at)}" quat="{w} {x} {y} {z}"><freejoint/>{geoms}'
            f'<inertial pos="{metres(centre)}" mass="{kind.mass_g / 1000}" '
            f'fullinertia="{metres([*np.diag(inertia), *inertia[np.triu_indices(3, 1)]])}"/></body>'
        )
    assets = "".join(f'<mesh name="{name}" vertex="{metres(part)}"/>' for name, part in meshes.items())
    return (
        f'<mujoco><compiler usethread="false"/><option timestep="{STEP_S}" {options}/>'
        f"<default><geom {contact}/></default>"
        f'<asset>{assets}</asset><worldbody><geom type="plane" size="0 0 1"/>{"".join(bodies)}</worldbody></mujoco>'
    )


class Case:
    """One scene as each engine reads it, and what statics says of it."""

    def __init__(self, text, sound, options="", contact=CONTACT):
        self.toml, self.sound = text, sound
        self.layout = lay_out(parse_scene(text))
        self.xml = mjcf(self.layout, options, contact)
        bounds = [piece.kind.shape.bounds for piece in self.layout.pieces.values()]
        self._corners = np.array([np.reshape(np.meshgrid(*box.T), (3, 8)) for box in bounds])

    def mujoco_verdict(self, *, to_rest=False):
        """By Tada's rules of rest and seating, held to the corners of a box round each piece."""
        model = mujoco.MjModel.from_xml_string(self.xml)
        data = mujoco.MjData(model)
        mujoco.mj_kinematics(model, data)

        def corners():
            return data.xmat[1:].reshape(-1, 3, 3) @ self._corners + data.xpos[1:, :, None] * 1000

        def moved(before, after):
            return np.square(after - before).sum(axis=1).max() ** 0.5

        start = anchor = now = corners()
        still_s = 0.0
        for _ in range(round(k.SETTLE_LIMIT_S / LOOK_S)):
            mujoco.mj_step(model, data, STEPS_A_LOOK)
            still_s += LOOK_S
            if moved(anchor, now := corners()) > k.REST_MM:
                anchor, still_s = now, 0.0
                blown_up = data.warning[mujoco.mjtWarning.mjWARN_BADQACC].number
                if blown_up or (not to_rest and moved(start, now) > k.SEATING_MM):
                    return False
            elif still_s >= k.REST_S:
                return moved(start, now) <= k.SEATING_MM
        return False

    def mujoco_stepping(self):
        model = mujoco.MjModel.from_xml_string(self.xml)
        return timed(mujoco.mj_step, model, mujoco.MjData(model), round(STEPPED_S / STEP_S))[0]

    def tada_stepping(self):
        with world_of(self.layout) as world:
            return timed(lambda: [world.tick() for _ in range(round(STEPPED_S * k.TICKS_PER_S))])[0]


def blocks_text(blocks):
    """Every block is a prop of its own, which Tada has to build from its outline."""
    text = "format = 1\n"
    for number, b in enumerate(blocks):
        outline = [[-b.width / 2, 0], [b.width / 2, 0], [b.width / 2, b.height], [-b.width / 2, b.height]]
        text += f"[props.b{number}]\noutline_mm = {outline}\nthickness_mm = {DEPTH_MM}\n"
        text += f'[[pieces]]\nkind = "b{number}"\nat_mm = [{b.x}, 0, {b.z}]\n'
    return text


def sloppy_text(random, count):
    pieces = lay_out(sloppy_tower(random, count, error_mm=0.4)).pieces
    return scene_text(Scene(tuple(ArrangedPiece.at_pose(name, p.kind, p.pose) for name, p in pieces.items())))


def stored(name, options=""):
    """Labelled cases. A stack gives the middle of each block's bottom, and a pile each brick's centre."""
    for case in json.loads((CASES / f"{name}.json").read_text()):
        bricks = case.get("bricks") or [block | {"z": block["z"] + block["h"] / 2} for block in case["blocks"]]
        yield Case(pile_text([Brick(**brick) for brick in bricks], case["yaw"]), case["stable"], options)


def families(random, count):
    blocks, towers = [True, False] * (count // 2), [True, False] * max(1, count // 10)
    yield "stored level stacks", list(stored("stacks"))
    yield "stored leaning piles", list(stored("piles", LEANING))
    yield "fresh level stacks", [Case(blocks_text(near_tipping(random, sound)), sound) for sound in blocks]
    kinds = ["stands", "pulled", "stands", "slips"] * (count // 4)
    texts = [pile_text(random_pile(random, kind), int(random.integers(180))) for kind in kinds]
    yield (
        "fresh leaning piles",
        [Case(text, kind == "stands", LEANING) for text, kind in zip(texts, kinds, strict=True)],
    )
    piles = [(near_tipping(random, sound, pile=random_tower), sound) for sound in towers]
    yield "near-tipping acrobat towers", [Case(scene_text(acrobat_scene(pile)), sound) for pile, sound in piles]
    yield "sloppy acrobat towers", [Case(sloppy_text(random, high), True) for high in (6, 10, 14) * 2]


def masonry(layout, sound):
    """A case of bricks of one size, with MuJoCo's gravity turned as the table is tilted."""
    size = list(next(iter(layout.pieces.values())).kind.shape.size)
    text = f"format = 1\ntilt_deg = {list(layout.tilt_deg)}\n[props.b]\nbox_mm = {size}\n"
    for piece in layout.pieces.values():
        at, turn = ([float(value) for value in values] for values in (piece.pose.at, to_degrees(piece.pose.turn)))
        text += f'[[pieces]]\nkind = "b"\nat_mm = {at}\nturn_deg = {turn}\n'
    gravity = metres(np.multiply(down_on(layout.tilt_deg), k.GRAVITY_MM_S2))
    return Case(text, sound, f'gravity="{gravity}"', CONTACT + FLUSH)


def large(repeats):
    """Towers and walls, level and on a table that is tilted past their margins."""
    print("towers and walls")
    cases = [(f"tower of {count}", tower(count, (40, 2, 40)), True) for count in (50, 100, 300)]
    cases += [(f"Jenga of {3 * layers}", jenga(layers), True) for layers in (18, 33)]
    cases += [("wall", wall(columns, rows), True) for columns, rows in ((9, 6), (11, 10), (15, 20))]
    cases += [("tower that tips", tower(100, (40, 2, 40), tilt_deg=(0, 13)), False)]
    cases += [("Jenga that tips", jenga(18, tilt_deg=(0, 17)), False)]
    cases += [("wall that tips", wall(*size, tilt_deg=(12, 0)), False) for size in ((11, 10), (15, 20))]
    cases += [("wall that slides", wall(11, 10, tilt_deg=(0, 30)), False)]
    for title, layout, sound in cases:
        title = title if title[-1].isdigit() else f"{title}, {len(layout.pieces)}"
        race(title, [masonry(layout, sound)], repeats, tada_verdict, Case.mujoco_verdict)
    walls = [masonry(wall(*size), True) for size in ((11, 10), (30, 34))]
    short, big = best_of(repeats, *(lambda case=case: timed(tada_verdict, case)[0] for case in walls))
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"  a wall of 1,003: {big:.2f} s, {big / short:.1f} times one of 105; this process's peak is {peak_mb:.0f} MB"
    )


def margins(random, repeats):
    print("margins")
    cases = {"6 Jenga blocks": jenga(2), "21 Jenga blocks": jenga(7), "a wall of 18": wall(5, 4), "54 Jenga": jenga(18)}
    cases["the grand finale"] = lay_out(load_scene(FOLDER / "grand-finale.toml"))
    cases["a sloppy tower of 14"] = lay_out(sloppy_tower(random, 14, error_mm=0.4))
    for title, layout in cases.items():
        print(f"  {title:32} {min(timed(margin_of, layout)[0] for _ in range(repeats)):5.2f} s", flush=True)
    for pieces, count in ((4, 20), (20, 6)):
        seconds = [timed(margin_of, heap(random, pieces))[0] for _ in range(count)]
        print(f"  {count} tumbled heaps of {pieces}: median {np.median(seconds):.2f} s, most {max(seconds):.2f} s")


def tada_verdict(case):
    return stands(parse_scene(case.toml))


def race(title, cases, repeats, ours, theirs):
    right, seconds = np.zeros(2, int), np.zeros(2)
    for case in cases:
        turns = np.array([[timed(engine, case) for engine in (ours, theirs)] for _ in range(repeats)])
        seconds += turns[:, :, 0].min(axis=0)
        right += turns[0, :, 1] == case.sound
    report(title, seconds / len(cases), f"right: {right[0]} and {right[1]} of {len(cases)}")


def report(title, seconds, note=""):
    ours, theirs = (1000 * value for value in seconds)
    print(f"  {title:32} Tada {ours:7.1f} ms  MuJoCo {theirs:7.1f} ms  ratio {ours / theirs:5.2f}  {note}", flush=True)


def compare(cases, repeats):
    for title, some in (("stands", cases[:20]), ("falls", cases[:10])):
        if some := [case for case in some if case.sound == (title == "stands")]:
            race(
                f"whole settle (judge), {title}",
                some,
                min(repeats, 2),
                lambda case: judge(parse_scene(case.toml)).stable,
                lambda case: case.mujoco_verdict(to_rest=True),
            )
    sound = [case for case in cases if case.sound][:10]
    stepping = np.mean([best_of(repeats, case.tada_stepping, case.mujoco_stepping) for case in sound], axis=0)
    report("raw stepping, a second of it", stepping / STEPPED_S)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()), help="by default, fresh scenes every time")
    parser.add_argument(
        "--stacks", type=int, default=120, help="and as many piles; there are a fifth as many acrobat towers"
    )
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--all", action="store_true", help="also whole settles, raw stepping and start-up")
    parser.add_argument("--only", choices=("small", "large", "margins"), help="by default, all three")
    options = parser.parse_args()
    mujoco.set_mju_user_warning(lambda _: None)  # or a tumble that blows up leaves a log file here
    print(f"seed {options.seed}, MuJoCo {mujoco.__version__}; times are for one scene")
    if options.only in (None, "large"):
        large(options.repeats)
    if options.only in (None, "margins"):
        margins(np.random.default_rng(options.seed), options.repeats)
    if options.only in (None, "small"):
        small(options)


def small(options):
    for title, cases in families(np.random.default_rng(options.seed), options.stacks):
        proven = sum(Statics(case.layout).stands is not None for case in cases)
        print(f"{title}: {len(cases)}, of which Tada decides {proven} by statics")
        race("verdict (--quick)", cases, options.repeats, tada_verdict, Case.mujoco_verdict)
        if options.all:
            compare(cases, options.repeats)
    if not options.all:
        return
    ours = (sys.executable, "-c", "from tada.ui.cli.main import main; main()", "judge", "--quick")
    starts = best_of(
        options.repeats,
        lambda: process_s(*ours, FOLDER / "on-a-head.toml"),
        lambda: process_s(sys.executable, "-c", "import mujoco"),
    )
    print("counted apart")
    report("start-up", starts)


if __name__ == "__main__":
    main()
