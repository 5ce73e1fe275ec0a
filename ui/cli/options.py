"""Giving a command more options than its own function takes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any

Command = Callable[..., None]


def with_options(wrapper: Command, command: Command, more: Mapping[str, tuple[Any, object]]) -> Command:
    """Have typer see in `wrapper` the parameters of `command`, and `more`: a type and a default for each name."""
    own = inspect.signature(command, eval_str=True)
    kind = inspect.Parameter.KEYWORD_ONLY
    added = [inspect.Parameter(name, kind, annotation=hint, default=default) for name, (hint, default) in more.items()]
    parameters = [*own.parameters.values(), *added]
    vars(wrapper)["__signature__"] = own.replace(parameters=parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
