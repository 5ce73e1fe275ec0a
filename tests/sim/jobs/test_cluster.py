"""A real scheduler and two workers, on loopback."""

import json
import socket
import sys

import pytest

from support import errands
from support.cluster import Cluster
from support.errands import until
from tada.models import BadInput
from tada.scenes import FOLDER
from tada.sim.jobs import cluster as clustering
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.cluster import on_cluster
from tada.sim.jobs.job import Job

STEP = '<svg width="30mm" height="9mm" viewBox="0 0 30 9"><path d="M0 0H30V9H0z"/></svg>'
PERCH = """format = 1
props.step.mesh = "step.svg"
pieces = [{ kind = "step", at_mm = [0, 0] }, { kind = "stool", at_mm = [0, 0] }, { kind = "blue", at_mm = [1, 0] }]
expect = { stable = false }
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("elsewhere"), workers=2) as running:
        yield running


def test_commands_give_the_same_bits_as_one_job_with_no_shared_folder(tada, cluster, tmp_path, monkeypatch):
    """A lab and a game are too slow for here. The benchmark compares those."""
    monkeypatch.chdir(tmp_path)  # the workers are in another folder, and have another home
    (tmp_path / "box").mkdir()
    (tmp_path / "box/stool.toml").write_text('format = 1\nlike = "barrel"')
    (tmp_path / "step.svg").write_text(STEP)
    (tmp_path / "perch.toml").write_text(PERCH)
    (tmp_path / "bad.toml").write_text("format = 1\nact = 9")
    lines = [
        ["check", ".", FOLDER / "pyramid.toml", "--box", "box"],
        ["trial", "perch.toml", "--box", "box", "--runs", 12, "--error-mm", 3],
    ]
    for line, status in zip(lines, (2, 0), strict=True):
        before = cluster.tasks_done()
        there = tada(*line, "--json", "--cluster", cluster.address)
        assert there == tada(*line, "--json", "--jobs", 1)
        assert there.status == status and json.loads(there.out.splitlines()[0])
        until(lambda before=before: cluster.tasks_done() > before)


def test_an_error_arrives_as_itself_after_the_results_before_it(cluster):
    found = []
    with on_cluster(cluster.address), pytest.raises(ValueError, match="-1"):
        found.extend(run_all((Job(errands.square, n) for n in [*range(40), -1]), 41, None))
    assert found == [n * n for n in range(40)]


def test_a_worker_of_another_version_is_refused_at_the_start_and_in_each_batch(tada, cluster, monkeypatch):
    ours = clustering.versions()
    with on_cluster(cluster.address), pytest.raises(BadInput, match="joined later: it has another version of pybullet"):
        monkeypatch.setitem(ours, "pybullet", "2.0")
        list(run_all([Job(errands.square, 2)], 1, None))
    monkeypatch.setitem(ours, "Tada", "9.9")
    ran = tada("lab", "horse", "--cluster", cluster.address)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert "worker tcp://127.0.0.1" in ran.err and "another version of Tada" in ran.err and "has 9.9" in ran.err


def test_losing_a_worker_loses_no_run_and_losing_everything_is_a_clear_error(cluster, tmp_path, monkeypatch):
    """It is the last to use the cluster."""
    with on_cluster(cluster.address):
        tasks = (Job(errands.square_or_kill, n, tmp_path / "killed") for n in range(12))
        assert list(run_all(tasks, 12, None, slow=True)) == [n * n for n in range(12)]
        until(lambda: [worker.poll() is None for worker in cluster.workers].count(True) == 1)
        monkeypatch.setattr(clustering, "NO_WORKER_S", 0)
        with pytest.raises(BadInput, match="has had no worker"):
            list(run_all([Job(errands.square_or_kill, 5, tmp_path / "the other")], 1, None))
        cluster.scheduler.kill()
        with pytest.raises(BadInput, match="the cluster was lost"):
            list(run_all([Job(errands.square, 5)], 1, None))


@pytest.mark.parametrize("line", ["check a.toml", "simulate circus"])
def test_an_unreachable_scheduler_is_one_line(tada, monkeypatch, line):
    monkeypatch.setattr(clustering, "CONNECT_S", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        ran = tada(*line.split(), "--cluster", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert "no Dask scheduler answers" in ran.err


def test_without_dask_the_extra_is_named(tada, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in tada("trial", FOLDER / "pyramid.toml", "--cluster", "127.0.0.1:1").err
