"""The `--cluster` option, for every command that runs many jobs."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Annotated, Any

import typer

from tada.ui.cli.options import with_options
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

    return with_options(anywhere, command, {"cluster": (_ClusterOption, None)})
