#!/usr/bin/python3
# Not `env python3`: Windows' `py` would then search the PATH, and may start the Microsoft Store's stub.
"""Set Tada up in `.venv` if need be, and run it. Any Python from 3.9 on will do.

python3 run.py             the window
python3 run.py judge ...   any other tada command
python3 run.py test ...    the tests, with any pytest arguments
python3 run.py lint        ruff, mypy and import-linter
"""

from __future__ import annotations

import contextlib
import hashlib
import locale
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
BIN = HOME / ("Scripts" if WINDOWS else "bin")
LOCK = HOME / "lock"
UNFINISHED = HOME / "unfinished"  # it exists while a set-up is under way
PLACE = HOME / "place"  # it holds the path at which the environment was made
# 0.30 has no wheel for the Python 3.9 that comes with macOS, and 0.25 has none for Windows on Arm.
RATTLER = "py-rattler==0.30.0" if sys.version_info >= (3, 10) else "py-rattler==0.25.0"
PYTHON = (3, 11)  # the last for which pip has a PyBullet wheel, and the one that constraints.txt is for
FROM_CONDA = ("pybullet", "numpy")

OFFLINE = re.compile(
    r"NewConnectionError|NameResolution|ProxyError|ConnectTimeout|ReadTimeout|Connection (refused|reset|broken|aborted)"
    r"|error sending request|dns error|failed to fetch|Request failed after",
    re.IGNORECASE,
)


class StepFailed(Exception):
    """A step of the set-up ended badly, with this output."""


def say(english: str, korean: str) -> str:
    """Tada's own catalogues cannot be read until it is installed."""
    asked = re.search(r"--lang[ =](\w+)", " ".join(sys.argv))
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    language = next(filter(None, [asked and asked[1], *names, locale.getlocale()[0], "en"]))
    return korean if re.match(r"ko(rean|\b|_)", language.lower()) else english


def python() -> Path:
    """Conda puts it at the top of an environment on Windows."""
    return next(filter(Path.exists, [HOME / "python.exe", BIN / "python.exe"]), BIN / "python")


def environment() -> dict[str, str]:
    """As if `.venv` had been activated. Unlike a virtual environment, conda's would see the user's own packages."""
    folders = [BIN, HOME, HOME / "Library" / "bin"] if WINDOWS else [BIN]
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    return {**os.environ, "PATH": path, "PYTHONNOUSERSITE": "1"}


def step(title: str, command: Sequence[object], **settings: str) -> None:
    """Run a command, with its latest line on a terminal, or else a dot for each."""
    settings |= {"PYTHONIOENCODING": "utf-8", "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
    width = shutil.get_terminal_size().columns - 1
    lines = []
    print(title, file=sys.stderr, flush=True)
    options = {"cwd": ROOT, "env": {**os.environ, **settings}, "encoding": "utf-8", "errors": "replace"}
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options) as child:
        for line in child.stdout:
            lines.append(line)
            shown = f"\r  {line.strip()}".ljust(width)[:width] if sys.stderr.isatty() else "."
            print(shown, end="", file=sys.stderr, flush=True)
    print("\r".ljust(width) + "\r" if sys.stderr.isatty() else "\n" * bool(lines), end="", file=sys.stderr, flush=True)
    if child.returncode < 0:
        raise KeyboardInterrupt
    if child.returncode:
        raise StepFailed("".join(lines))


def pip(interpreter: object, *arguments: object) -> list[object]:
    """Only wheels, so that nothing needs a compiler."""
    quiet = ["--disable-pip-version-check", "--no-input", "--retries", 2]
    return [interpreter, "-m", "pip", "install", *quiet, "--only-binary", ":all:", *arguments]


def pins() -> list[str]:
    return (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()


def has_pybullet_wheel() -> bool:
    system = (sys.implementation.name, sys.version_info[:2], sys.platform, platform.machine(), platform.libc_ver()[0])
    return system == ("cpython", PYTHON, "linux", "x86_64", "glibc")


def fetch_from_conda() -> None:
    """Python and PyBullet. It runs in a process of its own, which has py-rattler for just that long."""
    import asyncio

    import rattler

    tens_shown: dict[int, int] = {}

    class Reporter(rattler.InstallerReporter):
        def on_download_progress(self, index: int, done: int, total: int | None) -> None:
            if total and tens_shown.get(index, 0) != done // 10**7:
                tens_shown[index] = done // 10**7
                print(f"{done // 10**6} / {total // 10**6} MB", flush=True)

        def on_link_start(self, operation: int, name: str) -> int:
            print(name, flush=True)
            return operation

    async def fetch() -> None:
        numpy = next(pin for pin in pins() if pin.startswith("numpy==")).replace("==", " <=")
        specs = ["python {}.{}.*".format(*PYTHON), "pip", "pybullet >=3.25,!=3.26", numpy]
        subdir = getattr(rattler, "Subdir", None) or rattler.Platform  # its name in 0.25
        here = subdir("win-64") if WINDOWS else subdir.current()  # Windows on Arm runs Intel's programs too
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], specs, platforms=[here, "noarch"], virtual_packages=system)
        await rattler.install(records, HOME, platform=here, reporter=Reporter())

    asyncio.run(fetch())


def make_environment() -> None:
    own = getattr(sys, "_base_executable", sys.executable)  # the one that is running may be about to be deleted
    can_venv = find_spec("ensurepip") is not None  # Debian and Ubuntu leave it out
    if not (can_venv or find_spec("pip")):
        raise StepFailed(
            say(
                "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv",
                "이 Python에는 pip가 없습니다. Debian이나 Ubuntu에서는: sudo apt install python3-venv",
            )
        )
    UNFINISHED.touch()
    for path in set(HOME.iterdir()) - {LOCK, UNFINISHED}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    preparing = say("Preparing", "준비하는 중")
    if can_venv and has_pybullet_wheel():
        step(preparing, [own, "-m", "venv", HOME])
    else:
        with tempfile.TemporaryDirectory(prefix="tada-") as tools:
            if can_venv:
                step(preparing, [own, "-m", "venv", tools])
                own = Path(tools, BIN.name, "python")
            fetcher = pip(own, "--no-deps", "--target", Path(tools, "rattler"), RATTLER)
            step(say("Fetching an installer", "설치 도구를 받는 중"), fetcher)
            title = say("Fetching Python and PyBullet from conda-forge", "conda-forge에서 Python과 PyBullet을 받는 중")
            step(
                title,
                [own, "-Bc", "import run; run.fetch_from_conda()"],
                PYTHONPATH=os.pathsep.join(map(str, [Path(tools, "rattler"), ROOT])),
            )
    PLACE.write_bytes(os.fsencode(ROOT))


def is_usable() -> bool:
    """Whether `.venv` can be added to. It cannot if a set-up was cut short, or it was moved, or its Python is gone."""
    if UNFINISHED.exists() or (PLACE.exists() and PLACE.read_bytes() != os.fsencode(ROOT)):
        return False
    needs = "pip" if has_pybullet_wheel() else "pip, pybullet"
    probe = [python(), "-c", f"import sys, {needs}; assert sys.version_info[:2] == {PYTHON}"]
    return python().exists() and subprocess.run(probe, env=environment(), capture_output=True).returncode == 0


def install(extra: str) -> None:
    settled = FROM_CONDA if (HOME / "conda-meta").exists() else ()
    wanted = [pin for pin in pins() if pin.partition("==")[0] not in settled]
    (HOME / "constraints.txt").write_text("\n".join(wanted), encoding="utf-8")
    command = pip(python(), "--editable", f".[{extra}]" if extra else ".")
    title = say("Installing Tada's libraries", "Tada의 라이브러리를 설치하는 중")
    UNFINISHED.touch()
    try:
        step(title, [*command, "--constraint", HOME / "constraints.txt"], **environment())
    except StepFailed as failure:
        if "Installing collected packages" in str(failure):
            raise
        UNFINISHED.unlink()  # pip has changed nothing, so whatever worked before still does
        if OFFLINE.search(str(failure)):
            raise
        UNFINISHED.touch()
        title = say("Some tested versions are not made for this system; trying others", "다른 버전으로 다시 해 보는 중")
        step(title, command, **environment())
    UNFINISHED.unlink()


@contextlib.contextmanager
def set_up_lock() -> Iterator[None]:
    """A second click on the program waits for the first one's set-up. The lock ends with its process."""
    HOME.mkdir(exist_ok=True)
    with LOCK.open("a") as file:
        if WINDOWS:
            import msvcrt

            while True:
                with contextlib.suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.5)
        else:
            import fcntl

            with contextlib.suppress(OSError):  # some network drives have no locks
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def set_up(extra: str) -> None:
    """Only when the requirements have changed, or the folder has moved."""
    wanted = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    digest = hashlib.sha256(b"".join(wanted)).hexdigest()[:16]
    stamps = [HOME / f"installed-{name}-{digest}" for name in (extra or "tada", "tada")]
    if stamps[0].exists() and python().exists():
        return
    with set_up_lock():
        if stamps[0].exists() and python().exists():
            return
        hello = say(
            "Setting up in .venv. This takes a few minutes, once.", ".venv에 설치합니다. 처음 한 번만 몇 분 걸립니다."
        )
        print(hello, file=sys.stderr, flush=True)
        if not is_usable():
            make_environment()
        install(extra)
        for stamp in stamps:
            stamp.touch()


def explained(failure: Exception) -> str:
    if OFFLINE.search(str(failure)):
        return say(
            "Tada could not download what it needs. Connect to the internet, and run this again.",
            "필요한 파일을 내려받지 못했습니다. 인터넷에 연결한 뒤 다시 실행하세요.",
        )
    ending = say("The set-up failed, for the reason above.", "위의 이유로 설치하지 못했습니다.")
    return "\n".join([*str(failure).splitlines()[-15:], ending])


def main(arguments: list[str]) -> int:
    if sys.stderr:
        sys.stderr.reconfigure(errors="replace")
    if sys.version_info < (3, 9):  # noqa: UP036 (this file is read by whichever Python there is)
        print(say("Tada needs Python 3.9 or later.", "Tada에는 Python 3.9 이상이 필요합니다."), file=sys.stderr)
        return 2
    task = arguments[0] if arguments[:1] in (["test"], ["lint"]) else ""
    try:
        set_up(task or ("cluster" if any(word.startswith("--cluster") for word in arguments) else ""))
    except (StepFailed, OSError) as failure:
        print(explained(failure), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(say("\nStopped. Run this again to finish.", "\n멈췄습니다. 다시 실행하면 마저 합니다."), file=sys.stderr)
        return 130
    if task:
        os.chdir(ROOT)
    commands = {
        "test": [str(python()), "-m", "pytest", "--numprocesses", "auto", "--maxprocesses", "4", *arguments[1:]],
        "lint": ["bash", ".ci/lint"],
    }
    command = commands.get(task, [str(BIN / "tada"), *arguments])
    if not WINDOWS:
        os.execvpe(command[0], command, environment())
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches Tada too, which may have a game to save
    return subprocess.call(command, env=environment())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
