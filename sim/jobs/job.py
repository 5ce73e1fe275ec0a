"""A job is data: the name of a function, and its arguments."""

from __future__ import annotations

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

Result = TypeVar("Result", covariant=True)

MAX_JOBS = 64  # processes at once, on one machine


class Job(Generic[Result]):
    """It can be sent to any process that has the same Tada, since it holds no code."""

    def __init__(self, function: Callable[..., Result], *arguments: Any) -> None:
        self.name = f"{function.__module__}:{function.__qualname__}"
        self.arguments = arguments
        if "<" in self.name or hasattr(function, "__self__"):
            raise TypeError(f"a job needs a function with a name of its own, not {function!r}")

    def run(self, *first: Any) -> Result:
        result: Result = resolve_name(self.name)(*first, *self.arguments)
        return result
