import os
import signal
import subprocess
import sys

import psutil
import pytest

from support import errands
from support.errands import ended, until
from tada.models import BadInput
from tada.scenes import FOLDER
from tada.sim.jobs import worker_main
from tada.sim.jobs.background import Background, Standby
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.job import Job


def test_results_come_in_order_and_an_error_comes_in_its_place():
    found = []
    with pytest.raises(ValueError, match="-1"):
        found.extend(run_all((Job(errands.square, n) for n in [*range(43), -1, 5]), 45, 2))
    assert found == [n * n for n in range(43)]


def test_a_worker_that_dies_is_an_error_and_no_wait_for_ever():
    with pytest.raises(BadInput, match=r"stopped unexpectedly \(7\)"):
        list(run_all([Job(errands.count, id, "crash")] * 2, 2, 2))


@pytest.mark.parametrize(("ending", "last"), [("bad", "a.svg: there is no"), ("bug", "oops"), ("crash", "(7)")])
def test_a_background_job_delivers_what_it_sent_and_then_how_it_failed(ending, last):
    job, found = Background(Job(errands.count, ending)), []
    until(lambda: found.extend(job.poll(0.1)) or job.done)
    assert found[:-1] == [0, 1, 2]
    assert isinstance(found[-1], BadInput) and last in str(found[-1])
    assert job.poll() == []


def test_a_standby_tells_only_of_its_newest_job_and_outlives_a_crash():
    standby = Standby()

    def heard():
        found = []
        until(lambda: found.extend(standby.poll()) or not standby.is_busy)
        return found

    standby.submit(Job(errands.count, "bug"))
    standby.poll()
    standby.submit(Job(errands.count, "crash"))
    *sent, error = heard()
    assert sent == [0, 1, 2] and "(7)" in str(error)
    standby.submit(Job(errands.count, "bad"))
    assert "a.svg" in str(heard()[-1])
    standby.close()


def test_a_pipe_that_breaks_as_on_windows_is_only_the_end():
    class Broken:
        def read(self, _size):
            raise BrokenPipeError(109, "The pipe has been ended")

    assert list(worker_main.read(Broken())) == []


def test_a_job_may_start_jobs_which_end_with_it():
    job = Background(Job(errands.nest), urgent=True)
    outer, inner = map(psutil.Process, job.poll(120)[0])
    assert inner.nice() > outer.nice() == psutil.Process().nice()
    outer.kill()
    until(lambda: ended(inner))
    job.close()


@pytest.mark.skipif(os.name == "nt", reason="signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_signal_while_workers_start_ends_them_all(name):
    program = "from tada.ui.cli.main import main; main()"
    command = [sys.executable, "-c", program, "trial", FOLDER / "pyramid.toml", "--jobs", "2", "--runs", "90000"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as tada:
        workers = until(lambda: [p for p in psutil.Process(tada.pid).children() if worker_main.__file__ in p.cmdline()])
        os.killpg(tada.pid, getattr(signal, name))  # as a terminal does
        errors = tada.communicate(timeout=120)[1]  # which also waits for the workers, who share the stream
    until(lambda: all(map(ended, workers)))
    assert "Traceback" not in errors
    if name == "SIGINT":
        assert (tada.returncode, "stopped after" in errors) == (130, True)
