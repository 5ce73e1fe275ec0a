"""Slips in a prop's table that are valid TOML, and so would pass in silence or be blamed on something else."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.geometry.outline import radius_fits

_THREE_WHOLE = re.compile(r"\[\s*(-?\d{1,4}),(\s*)(-?\d{1,4}),(\s*)(\d{1,4})\s*\]")
_ESCAPES = {"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r"}


def decimal_commas(rings: Sequence[Sequence[Sequence[float]]], source: str) -> Iterator[Text]:
    """A warning for the first corner such as `[30, 4,5]`: its radius cannot fit, or only one comma has a space."""
    for ring in rings:
        for index, corner in enumerate(ring):
            if typed := _tight_corners(source).get(tuple(corner)):
                x, first_gap, z, second_gap, radius = typed.groups()
                if first_gap or second_gap or not radius_fits(ring, index):
                    meant = f"[{x}.{z}, {radius}]" if second_gap else f"[{x}, {z}.{radius}]"
                    yield say(
                        "the corner {typed} was read as x, z and a radius; if that is a decimal comma, write {meant}",
                        typed=" ".join(typed[0].split()),
                        meant=meant,
                    )
                    return


@lru_cache(maxsize=1)
def _tight_corners(source: str) -> dict[tuple[float, ...], re.Match[str]]:
    """Lists of three whole numbers in which a comma stands between two digits."""
    found = (each for each in _THREE_WHOLE.finditer(source) if re.search(r"\d,\d", each[0]))
    return {(float(each[1]), float(each[3]), float(each[5])): each for each in found}


def mesh_path(mesh: str, file: Path | None) -> Path:
    """Where a `mesh` key in `file` points. Either slash parts folders."""
    if "\0" in mesh:
        raise BadInput(say("there is no such file"))
    if not file:
        return Path(mesh)
    path = file.parent / mesh.replace("\\", "/")
    typed = mesh.translate(str.maketrans(_ESCAPES))
    if typed != mesh and not os.path.lexists(path):
        cause = say(
            'a backslash between double quotes begins a special character; write the path as "{path}"',
            path="".join(c if c.isprintable() else "?" for c in typed.replace("\\", "/")[:200]),
        )
        raise BadInput(cause)
    return path
