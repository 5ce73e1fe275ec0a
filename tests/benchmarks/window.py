"""Frames a second and memory, in a real 1280 x 720 window on Xvfb, which draws with software GL.

python tests/benchmarks/window.py [sandbox] [rings] [rivals] [climax] [shared_stage] [leo]
"""

import math
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import panda3d.core as p3
import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from dataclasses import replace

from support.circus_window import hurry, new_match, skip_to
from support.xwindow import virtual_display
from tada.scenes import FOLDER
from tada.sim import load_scene
from tada.sim.circus.live.checkpoint import Checkpoint, write_checkpoint
from tada.sim.leo import FAMILY
from tada.sim.physics.initial_poses import lay_out
from tada.sim.turns import Autosaver, Seat
from tada.ui.app import App
from tada.ui.engine.viewport import LADDER
from tada.ui.home.folders import saves_folder
from tada.ui.screens.routing import room_screen
from tada.ui.screens.sandbox.screen import Sandbox
from tada.ui.screens.table.screens import playing, started

SECONDS = 15
FULL_RING = FOLDER / "grand-finale.toml"  # twelve pieces, as many as a player ever owns


def dragging(app, workbench, name):
    """Sweep a piece to and fro across the ring with the real pointer."""
    workbench.grip.grab(name, workbench.view.centre_of(name))

    def each_frame():
        x, y = app.on_canvas((80 * math.sin(1.5 * app.time_s), 0, 30), workbench.view.root)
        app.display.window.move_pointer(0, round(x * app.canvas.scale), round(y * app.canvas.scale))

    return each_frame


def sandbox(app):
    """Dragging over an act of twelve pieces."""
    app.show(Sandbox)
    app.screen.filing.open(FULL_RING)
    return dragging(app, app.screen.workbench, "star")


def performing(app, bot):
    app.show(playing(Autosaver(hurry(new_match(None, *[bot] * 4), 2), saves_folder())))
    app.screen.part.begin()
    app.step(0)
    return app.screen


def rings(app):
    """Dragging in Meeple Circus, with twelve pieces in each of five rings."""
    act = lay_out(load_scene(FULL_RING))
    match = hurry(new_match(*[None] * 5), 2)
    pieces = tuple((name, piece.kind.name) for name, piece in act.pieces.items())
    match.game.players = [replace(player, pieces=pieces) for player in match.game.players]
    match.keep(match.acting[0], write_checkpoint(Checkpoint(act)))
    app.show(playing(Autosaver(match, saves_folder())))
    table = app.screen
    for view in table.top.views:
        view.show(act.pieces)
    table.part.begin()
    app.step(0)
    return dragging(app, table.part.workbench, "star")


def rivals(app):
    """Dragging in Meeple Circus, while four masters plan and build."""
    return dragging(app, performing(app, "master").part.workbench, "blue1")


def climax(app):
    """Dragging in the last ten seconds of act three, with the performer, the searchlights and the count."""
    app.show(playing(Autosaver(hurry(new_match(None), 3), saves_folder())))
    table = app.screen
    table.part.begin()
    app.step(0)
    drag = dragging(app, table.part.workbench, "blue1")

    def each_frame():
        skip_to(table, table.part.act_state.limit_s - 3)
        drag()

    return each_frame


def shared_stage(app):
    """Five bots side by side, with twelve pieces each."""
    match = hurry(new_match(*["novice"] * 5), 2)
    pieces = tuple((name, piece.kind.name) for name, piece in lay_out(load_scene(FULL_RING)).pieces.items())
    match.game.players = [replace(player, pieces=pieces) for player in match.game.players]
    app.show(playing(Autosaver(match, saves_folder())))
    return lambda: None


def leo(app):
    """Five bots playing Leo."""
    app.show(started("leo", [Seat(f"Bot {number}", "forgetful") for number in range(5)], FAMILY.model_dump(), seed=8))
    return lambda: app.display.window.move_pointer(0, 640 + round(9 * math.sin(9 * app.time_s)), 20)


def measure(app, case):
    each_frame, frames, scales = case(app), [], []
    start = time.perf_counter()
    while (began := time.perf_counter()) < start + SECONDS + 2:
        each_frame()
        app.step_in_real_time()
        if began > start + 2:
            frames.append(time.perf_counter() - began)
            scales.append(LADDER[app.viewport.rung].scale)
    memory = sum(
        process.memory_info().rss
        for process in (psutil.Process(), *psutil.Process().children())
        if "Xvfb" not in process.name()
    )
    slow = statistics.quantiles(frames, n=20)[-1]
    print(
        f"{case.__name__:12} {len(frames) / sum(frames):5.1f} frames a second, 95th percentile {1000 * slow:3.0f} ms, "
        f"{scales.count(1) / len(scales):4.0%} at full resolution, "
        f"{memory / 1e6:4.0f} MB, load {os.getloadavg()[0]:.1f}"
    )


if __name__ == "__main__":
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=display, TADA_HOME=home)
        p3.ExecutionEnvironment.set_environment_variable("DISPLAY", display)  # Panda3D has its own copy
        window = App()
        window.room_screen = room_screen
        for chosen in [
            case
            for case in (sandbox, rings, rivals, climax, shared_stage, leo)
            if case.__name__ in sys.argv or len(sys.argv) == 1
        ]:
            measure(window, chosen)
        window.close()
