"""What saving costs the host's loop as an act grows long, and how long Continue takes with 1,000 saves.

python tests/benchmarks/saving.py
"""

import gc
import math
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.rooms import Device, draft, new_room, wait
from support.screens import Player, shared_app
from tada.models.geometry.pose import Pose, Z, about
from tada.sim.circus.live import film
from tada.ui.screens.menu import Menu
from tada.ui.screens.resume import ContinueDialog

SAVES = Path(__file__).parents[1] / "releases/2/home/saves"


def timed(work):
    """The processor time of this thread, and the time on the wall, in milliseconds."""
    own_s, wall_s = time.thread_time(), time.perf_counter()
    work()
    return 1000 * (time.thread_time() - own_s), 1000 * (time.perf_counter() - wall_s)


def long_act(folder, minutes):
    """One piece has been waved about without a rest for this long. Then ten seconds pass, with three saves."""
    room = new_room(folder, "circus", None, timed=False)
    devices = (device,) = [Device(room)]
    gc.freeze()  # as a host does once it listens
    draft(devices)
    device.send("begin")
    act = room.driver.performances.live[0]
    for number in range(minutes * 60 * film.FRAMES_PER_S):
        time_s = number / film.FRAMES_PER_S
        pose = Pose((60 * math.sin(time_s * 1.3), 20 * math.sin(time_s * 0.7), 40), about(Z, time_s * 17))
        act.camera.frames.append(film.FilmFrame(time_s, {"blue1": pose}))
        act.camera.rows.add(act.camera.frames[-1])
    act.ticks = minutes * 3600
    wait(devices, 1)
    frames = []
    for _ in range(600):
        frames.append(timed(lambda: room.advance(1 / 60)))
        time.sleep(1 / 60)
    device.hand("ta_da")
    handing_in_ms = max(timed(lambda: room.advance(1 / 60))[0] for _ in range(180))
    room.close()
    own_ms, wall_ms = map(max, zip(*frames, strict=True))
    print(f"an act of {minutes} minutes: the longest frame takes {own_ms:.1f} ms, and {wall_ms:.1f} ms on the wall")
    print(f"  the frame in which it is handed in and scored takes {handing_in_ms:.0f} ms")


def continue_dialog(home, player, save, shelf):
    shutil.rmtree(home / "saves", ignore_errors=True)
    (home / "saves").mkdir(parents=True)
    for number in range(1000):
        shutil.copy(save, home / "saves" / f"{number}.json")

    def open_it():
        player.app.ask(ContinueDialog())
        player.click(shelf)
        player.until(lambda: player.sees("save-4"))

    own_ms, wall_ms = timed(open_it)
    print(f"Continue, with 1,000 of {save.name}: {own_ms:.0f} ms, and {wall_ms:.0f} ms on the wall")
    player.key("escape")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TADA_HOME"] = folder
        for minutes in (2, 20, 120):
            long_act(Path(folder, "acts"), minutes)
        player = Player(shared_app())
        player.app.show(Menu)
        player.wait()
        for save in sorted(SAVES.glob("*.json")):
            shelf = "finished" if b'"over": true' in save.read_bytes() else "unfinished"
            continue_dialog(Path(folder), player, save, shelf)


if __name__ == "__main__":
    main()
