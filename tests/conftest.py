import gc
import os
import signal
from dataclasses import dataclass

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # a host in a test leaves the computer's sleep alone
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the hundreds of processes would compile Tada anew
# A shell starts a background job with Ctrl-C ignored, which the processes that tests interrupt would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would look through every module again, for a twentieth of the whole time


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, and speaks English."""
    from tada.ui.locale import set_language

    monkeypatch.setenv("TADA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    return tmp_path / "home"


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def tada(capfd):
    """Run a `tada` command line in this process."""
    from tada.ui.cli.main import run

    def call(*arguments):
        capfd.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capfd.readouterr())

    return call


@pytest.fixture
def player(home):
    """Someone at an empty off-screen window of the smallest size. No text that they are shown may be cut short."""
    from support.screens import Player, shared_app

    app = shared_app()
    app.reset()
    someone = Player(app)
    yield someone
    app.reset()
    assert not someone.cut_words
