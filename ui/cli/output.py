"""What every command shares: its options, its exit statuses and the way it prints."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

EXPECTATION_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

JsonOption = Annotated[bool, typer.Option("--json", help=_("Print one JSON object a line, and nothing else."))]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """Text that cannot steer the terminal, whoever wrote it."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", legible(text))


def show(text: str = "") -> None:
    print(plain(text), flush=True)


def show_json(report: object) -> None:
    print(json.dumps(report, allow_nan=False), flush=True)


def warn(message: BadInput | str) -> None:
    with suppress(OSError):  # there is nowhere left to say so
        print(f"tada: {plain(tr(message))}", file=sys.stderr, flush=True)


def console(*, stderr: bool = False) -> Console:
    """A console that prints users' text as it is, without reading markup into it."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def table(*headings: str, numbers: tuple[int, ...] = ()) -> Table:
    """An empty table in the house style, whose columns at the indices `numbers` are aligned right."""
    from rich import box
    from rich.table import Table

    result = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, heading in enumerate(headings):
        result.add_column(heading, justify="right" if index in numbers else "left", overflow="fold")
    return result


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A progress bar on standard error, where that is a terminal. Call what it yields with each amount done."""
    from rich.progress import Progress

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal, redirect_stdout=False) as bar:
        from rich.markup import escape

        task = bar.add_task(escape(plain(label)), total=total)
        yield lambda amount: bar.advance(task, amount)
