"""Giving a command more options than its own function takes."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from tada.models.base.outputs import guarding
from tada.ui.locale import _

Command = Callable[..., None]
ForceOption = Annotated[
    bool, typer.Option("--force", help=_("Replace a file even if Tada did not write it. An input is never replaced."))
]


def with_options(wrapper: Command, command: Command, more: Mapping[str, tuple[Any, object]]) -> Command:
    """Have typer see in `wrapper` the parameters of `command`, and `more`: a type and a default for each name."""
    own = inspect.signature(command, eval_str=True)
    kind = inspect.Parameter.KEYWORD_ONLY
    added = [inspect.Parameter(name, kind, annotation=hint, default=default) for name, (hint, default) in more.items()]
    parameters = [*own.parameters.values(), *added]
    vars(wrapper)["__signature__"] = own.replace(parameters=parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def forceable(command: Command) -> Command:
    """A command that writes files, with `--force`. None of its outputs can replace a file that it has read."""

    @functools.wraps(command)
    def guarded(force: bool = False, **options: Any) -> None:
        with guarding(force=force):
            command(**options)

    return with_options(guarded, command, {"force": (ForceOption, False)})
