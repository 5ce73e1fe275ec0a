"""A Dask scheduler and its workers as processes on loopback, in a folder and a home of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

from support.errands import until


class Cluster:
    def __init__(self, folder, workers):
        from distributed import Client

        self._folder, self._processes = folder, []
        try:
            self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
            self.address = until(self._address)
            flags = ("--nthreads", "1", "--no-nanny", "--local-directory", ".")
            self.workers = [self._start("worker", self.address, *flags) for _ in range(workers)]
            with Client(self.address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=120)
        except BaseException:
            self.__exit__()
            raise

    def _start(self, role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"TADA_HOME": str(self._folder), "PYTHONPATH": str(Path(__file__).parents[1])}
        self._processes.append(subprocess.Popen(command, cwd=self._folder, env=environment, stderr=subprocess.DEVNULL))
        return self._processes[-1]

    def _address(self):
        assert self.scheduler.poll() is None
        try:
            return json.loads((self._folder / "scheduler.json").read_text())["address"]
        except (OSError, ValueError):
            return None

    def tasks_done(self):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()
