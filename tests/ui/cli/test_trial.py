import csv
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from PIL import Image

from support.designs import box, saved

PLANK = "=판($x$)"
SCENE = f"""format = 1
title = '$\\\\nonsense$'
[props.post]
outline_mm = [[-3, 0], [3, 0], [3, 8], [-3, 8]]
thickness_mm = 40
[[pieces]]
kind = "post"
at_mm = [0, 0]
[[pieces]]
id = "{PLANK}"
kind = "beam"
at_mm = [0, 0]
"""


@pytest.fixture
def perch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "perch.toml").write_text(SCENE, encoding="utf-8")
    return tmp_path / "perch.toml"


def test_any_number_of_jobs_gives_the_same_answer(tada, perch):
    def answer(*arguments):
        return json.loads(tada("trial", perch, "--json", "--runs", 30, "--error-mm", 3, *arguments).out)

    one = answer("--jobs", 1)
    assert one == answer("--jobs", 2)
    assert one["interval"][0] < one["rate"] == one["stood"] / 30 < one["interval"][1]
    assert (one["fails_first"], one["parted"]) == (PLANK, 0)


def test_the_table_and_import_warnings(tada, perch, tmp_path):
    saved(tmp_path, box(10, 10, 10) + box(10, 10, 10, (20, 0, 0)))
    perch.write_text('format = 1\n[props.a]\nmesh = "prop.stl"\n[[pieces]]\nkind = "a"\nat_mm = [0, 0]\n')
    ran = tada("trial", perch, "--runs", 3, "--seed", -1)
    assert "built 3 times" in ran.out and "100%" in ran.out
    assert "prop.stl: warning: the file has 2 bodies" in ran.err


def test_a_sweep_writes_a_plot_and_a_csv_and_replaces_nothing(tada, perch, tmp_path):
    (tmp_path / "perch-error_mm.csv").write_text("mine")
    ran = tada("trial", perch, "--sweep", "error=0,8", "--runs", 6, "--json")
    assert [json.loads(line)["sweep"]["value"] for line in ran.out.splitlines()] == [0, 8]
    assert (tmp_path / "perch-error_mm.csv").read_text() == "mine"
    exact, wild = csv.DictReader((tmp_path / "perch-error_mm-2.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (exact["error_mm"], exact["stood"], exact["fails_first"]) == ("0", "6", "")
    assert int(wild["stood"]) < 6 and wild["fails_first"] == "'" + PLANK
    assert Image.open(tmp_path / "perch-error_mm-2.png").width > 600


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--runs", "0"], "--runs: "),
        (["--error-mm", "nan"], "--error-mm: "),
        (["--jobs", "1000"], "--jobs: "),
        (["--csv", "a.csv"], "only goes with --sweep"),
        (["--sweep", "error=1,2", "--plot", "a.doc"], ".png"),
        (["--sweep", "error=1,2", "--csv", "perch.toml"], "will not be overwritten"),
        (["--sweep", "scale=1,50"], "--sweep: the piece measures"),
    ],
)
def test_bad_input(tada, perch, arguments, cause):
    ran = tada("trial", perch, *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group, as a terminal does")
def test_ctrl_c_stops_cleanly_and_keeps_what_was_done(perch):
    command = [sys.executable, "-c", "from tada.ui.cli.main import main; main()", "trial", perch, "--json"]
    with subprocess.Popen(
        [*command, "--runs", "100000", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        parent = psutil.Process(process.pid)
        try:
            # A worker starts up as its parent did, so one that has run two seconds longer has finished some runs.
            while max((c.cpu_times().user for c in parent.children()), default=0) < parent.cpu_times().user + 2:
                assert process.poll() is None
                time.sleep(0.1)
            family = parent.children(recursive=True)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(out)
    assert (process.returncode, found["finished"]) == (130, False)
    assert err == f"tada: stopped after {found['runs']} of 100000 runs\n"
    assert all(left.status() == psutil.STATUS_ZOMBIE for left in psutil.wait_procs(family, timeout=3)[1])
