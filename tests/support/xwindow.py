"""A real window on a private Xvfb, driven with xdotool."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab


class Window:
    def __init__(self, display, process):
        self.display, self.process = display, process
        self.id = wait_for(self._find, "the window to open")
        self.xdo("windowmove", self.id, 0, 0, "windowfocus", self.id)

    def _find(self):
        assert self.process.poll() is None, "the program ended before its window opened"
        return self.xdo("search", "--onlyvisible", "--name", "^Tada$", check=False).strip()

    def xdo(self, *arguments, check=True):
        command, environment = ["xdotool", *map(str, arguments)], os.environ | {"DISPLAY": self.display}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=check, timeout=60).stdout

    def click(self, x, y):
        self.xdo("mousemove", round(x), round(y), "sleep", 0.25, "click", 1, "sleep", 0.25)

    def drag(self, start, end):
        self.xdo("mousemove", *map(round, start), "sleep", 0.3, "mousedown", 1, "sleep", 0.3)
        for step in range(1, 9):
            self.xdo(
                "mousemove", *(round(a + (b - a) * step / 8) for a, b in zip(start, end, strict=True)), "sleep", 0.05
            )
        self.xdo("sleep", 0.3, "mouseup", 1)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


@contextmanager
def virtual_display(size=(1280, 720)):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        assert not os.environ.get("CI"), "CI may not skip the real window: install Xvfb and xdotool"
        pytest.skip("Xvfb and xdotool are not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "{}x{}x24".format(*size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def real_window(*arguments):
    """Run `tada` with these arguments. The window is 1280 x 720, at the top left of the display."""
    with virtual_display() as display:
        command = [sys.executable, "-c", "from tada.ui.cli.main import main; main()", *map(str, arguments)]
        with subprocess.Popen(command, env=os.environ | {"DISPLAY": display}) as process:
            try:
                yield Window(display, process)
            finally:
                process.kill()
