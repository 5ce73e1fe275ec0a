"""What `tada lab` and `tada trial` share, and what any command needs that may import a prop."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import Text, say
from tada.models.importing.request import Progress, watched
from tada.sim.jobs.job import MAX_JOBS as MAX_JOBS
from tada.ui.cli import output
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.models.pieces.kind import Kind
    from tada.sim import Scene

_STEPS = 1000

SeedOption = Annotated[int, typer.Option(help=_("The same seed gives the same answer, with any number of jobs."))]
JobsOption = Annotated[int | None, typer.Option(help=_("How many processes to use. By default, one for each core."))]
BudgetOption = Annotated[
    float,
    typer.Option(
        "--budget",
        metavar="SECONDS",
        help=_("The most processor time for one verdict. If it runs out, the verdict is unsure."),
    ),
]


def check_range(flag: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise out_of_range(flag, value, least, most)


def out_of_range(flag: str, value: object, least: float, most: float) -> BadInput:
    cause = say("expected {least} to {most:,}, not {value}", least=least, most=most, value=quoted(value))
    return BadInput(cause, place=flag)


@contextmanager
def stages() -> Iterator[Progress]:
    """A progress bar that appears with the first stage of some work, and is named after the present one.

    Every import in the block reports to it.
    """
    with ExitStack() as bar:
        current: Text | None = None
        advance: Callable[[int], None] | None = None
        done = 0

        def report(app: Text, share: float) -> None:
            nonlocal current, done, advance
            if advance is None or app != current:
                bar.close()
                current = app
                done = 0
                advance = bar.enter_context(output.progress(tr(app), _STEPS))
            advance(round(share * _STEPS) - done)
            done = round(share * _STEPS)

        with watched(report):
            yield report


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block is over, so that a result is recorded whole or not at all."""
    if threading.current_thread() is not threading.main_thread():  # which alone receives signals
        yield
        return
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed:
        raise KeyboardInterrupt


def scene_from(read: Callable[[], Scene]) -> Scene:
    """Read a scene, showing the progress and the warnings of any prop that it imports."""
    with stages():
        scene = read()
    warn_of_imports([*scene.props.values(), *(piece.kind for piece in scene.pieces)])
    return scene


def warn_of_imports(kinds: Iterable[Kind]) -> None:
    """Print each kind's import warnings on standard error, once."""
    for kind in dict.fromkeys(kinds):
        for warning in kind.warnings:
            output.warn(f"{kind.files[0] if kind.files else kind.name}: {_('warning')}: {tr(warning)}")
