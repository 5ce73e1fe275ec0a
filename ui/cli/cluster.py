"""The `--cluster` option, for every command that runs many jobs."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from tada.ui.locale import _

_ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help=_("Run on this Dask scheduler's workers, in place of --jobs."))
]


def clustered(command: Callable[..., None]) -> Callable[..., None]:
    """The command with one more option, which decides where its calls of `run_all` are run."""

    @functools.wraps(command)
    def anywhere(cluster: str | None = None, **options: Any) -> None:
        if cluster is None:
            return command(**options)
        from tada.sim.jobs.cluster import on_cluster

        with on_cluster(cluster):
            return command(**options)

    own = inspect.signature(command, eval_str=True)
    added = inspect.Parameter(
        "cluster", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=_ClusterOption
    )
    parameters = list(own.parameters.values())
    parameters.insert(list(own.parameters).index("jobs") + 1, added)
    vars(anywhere)["__signature__"] = own.replace(parameters=parameters)
    anywhere.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return anywhere
