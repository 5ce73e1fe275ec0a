#!/usr/bin/env python3
"""Set Tada up in `.venv` if need be, and run it.

python3.11 run.py             the window
python3.11 run.py judge ...   any other tada command
python3.11 run.py test ...    the tests, with any pytest arguments
python3.11 run.py lint        ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")


def install(extra: str) -> None:
    """Install again only when the requirements have changed, or the folder has moved."""
    wanted = b"".join(
        [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    )
    stamp = HOME / f"installed-{extra or 'tada'}-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr, flush=True)
    venv.create(HOME, with_pip=True)
    pip = [BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{extra}]" if extra else "."
    if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", project], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed. It needs Python 3.11 on Linux; README.md has the route for other systems.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    task = arguments[0] if arguments[:1] in (["test"], ["lint"]) else ""
    install(task)
    if task:
        os.chdir(ROOT)
        os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    commands = {
        "test": [str(BIN / "python"), "-m", "pytest", "--numprocesses", "auto", "--maxprocesses", "4", *arguments[1:]],
        "lint": ["bash", ".ci/lint"],
    }
    command = commands.get(task, [str(BIN / "tada"), *arguments])
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
