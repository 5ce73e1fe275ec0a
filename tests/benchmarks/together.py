"""Five clients drag over twelve pieces each, against a real host on loopback.

python tests/benchmarks/together.py [--stage] [--seconds 15]

With --stage the host's window is a real one, 1280 x 720 on Xvfb, and its frames are counted too.
"""

import argparse
import math
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import hosts
from support.rooms import NAMES, ray_to
from support.xwindow import virtual_display
from tada.scenes import FOLDER
from tada.sim import load_scene
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.rules import Circus, make_setup
from tada.sim.circus.live.checkpoint import Checkpoint, write_checkpoint
from tada.sim.physics.initial_poses import lay_out
from tada.sim.state.layout import Placed
from tada.sim.turns import Match, Seat, save_match

POINTS_PER_S = 60


def full_rings(path):
    """A save in which each of five seats has drafted twelve pieces, and has them standing as the grand finale."""
    act = lay_out(load_scene(FOLDER / "grand-finale.toml"))
    kinds = [piece.kind.name for piece in act.pieces.values()]
    for starter in ("blue", "yellow"):
        kinds.remove(starter)
    setup = make_setup(STANDARD)
    setup["box"]["supply"] = {}
    for tile in setup["box"]["tiles"].values():
        tile["pieces"] = kinds[:5] if tile["deck"] == "component" else kinds[5:]
    match = Match(Circus, [Seat(name) for name in NAMES], setup, 1)
    while match.view().phase != "perform":
        match.act(match.acting[0], match.legal_actions(match.acting[0])[0])
    for seat, player in enumerate(match.view().players):
        spare, pieces = list(player.pieces), {}
        for piece in act.pieces.values():
            name, _ = spare.pop(next(i for i, (_, kind) in enumerate(spare) if kind == piece.kind.name))
            pieces[name] = Placed(piece.kind, piece.pose)
        match.keep(seat, write_checkpoint(Checkpoint(replace(act, pieces=pieces))))
    save_match(match, path)


def drag(url, code, seconds, results):
    """All five clients, in one process. Each sweeps its top piece to and fro across its act."""
    host = hosts.Host(url, code)
    phones = [host.phone(name) for name in NAMES]
    results.put("seated")
    for phone in phones:
        phone.until(lambda phone=phone: phone.own)
    hosts.begin(phones)
    phones[0].until(lambda: phones[0].own["time_s"] > 2)  # the acts take up their load
    for phone in phones:
        name, pose = max(phone.own["poses"].items(), key=lambda item: item[1][2])
        phone.hand("grab", name=name, at=[pose[0], pose[1] - 5, pose[2] + 12])
    sent, delays = {}, []
    began, game_began, start = time.perf_counter(), None, 2.0
    for seq in range(1, round((seconds + start) * POINTS_PER_S)):
        due = began + seq / POINTS_PER_S
        while True:
            for phone in phones:
                phone.heard.clear()
                phone.listen()
                newest = max((m["heard"] for m in phone.heard if m["type"] == "acts"), default=0)
                for key in [key for key in sent if key[0] is phone and key[1] <= newest]:
                    delays.append(time.perf_counter() - sent.pop(key))
            if time.perf_counter() >= due:
                break
            time.sleep(0.003)
        if game_began is None and seq >= start * POINTS_PER_S:
            game_began, real_began, delays = phones[0].own["time_s"], time.perf_counter(), []
            for phone in phones:
                phone.received = 0
        for number, phone in enumerate(phones):
            sent[phone, seq] = time.perf_counter()
            phone.hand("point", seq=seq, ray=ray_to(80 * math.sin(1.5 * seq / POINTS_PER_S + number), -5, 30))
    real_s = time.perf_counter() - real_began
    results.put(
        f"game time runs at {(phones[0].own['time_s'] - game_began) / real_s:.1%} of real time\n"
        f"pointer to snapshot: median {statistics.median(delays) * 1000:.0f} ms, "
        f"95th percentile {statistics.quantiles(delays, n=20)[-1] * 1000:.0f} ms\n"
        f"a client receives {max(phone.received for phone in phones) / real_s / 1000:.1f} kB/s"
    )


def dragging(url, code, seconds):
    context = multiprocessing.get_context("spawn")
    results = context.Queue()
    context.Process(target=drag, args=(url, code, seconds, results), daemon=True).start()
    return results


def without_a_stage(save, options):
    with hosts.real_host("circus", "--resume", save) as host:
        results, process = dragging(host.url, host.code, options.seconds), psutil.Process(host.process.pid)
        results.get()
        time.sleep(4)
        process.cpu_percent()
        print(results.get())
        print(f"the host uses {process.cpu_percent():.0f}% of a core")


def with_a_stage(save, options):
    from tada.sim.circus.hosted.feed import CircusFeed
    from tada.sim.room.requests import Start
    from tada.ui.app import App
    from tada.ui.screens.games import make_web_asset
    from tada.ui.screens.routing import room_screen
    from tada.ui.screens.table.screens import following
    from tada.ui.server.clients import HostProcess
    from tada.ui.server.hosting import Hosting

    app, opening = App(), HostProcess(Hosting(save=save, bind="127.0.0.1", port=0), make_web_asset)
    app.room_screen = room_screen
    while (client := opening.client(1)) is None:
        pass
    app.show(following(client))
    results, frames = dragging(client.invitation.urls[0], client.invitation.code, options.seconds), []
    while results.empty():
        app.step_in_real_time()
    results.get()
    client.send(Start())
    while results.empty():
        began = time.perf_counter()
        app.step_in_real_time()
        if any(sight.time_s > 4 for sight in client.feed(CircusFeed).acts.values()):
            frames.append(time.perf_counter() - began)
    print(results.get())
    slow = statistics.quantiles(frames, n=20)[-1]
    print(f"the stage draws {len(frames) / sum(frames):.1f} frames a second, 95th percentile {slow * 1000:.0f} ms")
    app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--stage", action="store_true")
    parser.add_argument("--seconds", type=float, default=15)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TADA_HOME=home, OPENBLAS_NUM_THREADS="1")
        full_rings(Path(home, "save.json"))
        print(f"load {os.getloadavg()[0]:.1f}")
        if chosen.stage:
            with virtual_display() as display:
                os.environ["DISPLAY"] = display
                with_a_stage(Path(home, "save.json"), chosen)
        else:
            without_a_stage(Path(home, "save.json"), chosen)
