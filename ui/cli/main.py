"""The entry point: choose the language, run the command, and turn bad input into a message and exit status 2."""

from __future__ import annotations

import errno
import gc
import glob
import io
import os
import signal
import sys
from collections.abc import Sequence

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.ui import locale


def _take_language(arguments: list[str]) -> str | None:
    """Remove `--lang` from anywhere in `arguments`. It is read first, because even the help is translated."""
    chosen = None
    index = 0
    while index < len(arguments) and arguments[index] != "--":
        flag, equals, value = arguments[index].partition("=")
        if flag == "--lang":
            del arguments[index]
            chosen = value if equals or index == len(arguments) else arguments.pop(index)
        else:
            index += 1
    return chosen


def _expanded(arguments: Sequence[str]) -> list[str]:
    """Windows' shells leave `*.toml` to the program. Brackets are no pattern there, and are common in names."""

    def matches(word: str) -> list[str]:
        wild = not word.startswith("-") and ("*" in word or "?" in word)
        return sorted(glob.glob(word.replace("[", "[[]"))) if wild else []  # noqa: PTH207 (it may be absolute)

    return [name for word in arguments for name in matches(word) or [word]]


def run(argv: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    arguments = list(argv)
    chosen = _take_language(arguments)
    locale.set_language(chosen if chosen and chosen in locale.LANGUAGES else locale.system_language())

    import typer

    from tada.ui.cli import output, usage
    from tada.ui.cli.commands import app

    try:
        if chosen is not None:
            locale.set_language(chosen)
        status = usage.with_our_words(app).main(arguments, "tada", standalone_mode=False, obj={"lang": chosen})
    except usage.UsageMistake as mistake:
        print(output.plain(str(mistake)), file=sys.stderr)
        return output.BAD_INPUT
    except typer.TyperException as mistake:
        print(output.plain(usage.explain(mistake)), file=sys.stderr)
        return output.BAD_INPUT
    except BadInput as error:
        output.warn(error)
        return output.BAD_INPUT
    except OSError as error:
        output.warn(_refusal(error))
        return output.BAD_INPUT
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0
    return status if isinstance(status, int) else 0


def _refusal(error: OSError) -> BadInput:
    """What the system refused, where no command expected it to: a path, or room for what is printed."""
    reason = error.strerror or repr(error)
    if error.filename is None and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF):
        return BadInput(say("the output cannot be written ({reason})", reason=reason))
    return BadInput(say("the system refused ({reason})", reason=reason), error.filename)


def main() -> None:
    # Our matrices are tiny, and a pool of BLAS threads would only spin on the cores that drawing needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Into a pipe or a file Windows would write its ANSI code page, which may have no Hangul.
            unicode = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if unicode else None, errors="backslashreplace")
    # Importing numpy, scipy and trimesh makes a great many objects and no garbage, at the start as at the exit.
    gc.set_threshold(20_000)
    try:
        status = run(_expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:])
    except KeyboardInterrupt:  # before any command has begun
        status = 128 + signal.SIGINT
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, complain, and change the status
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()
    sys.exit(status)
