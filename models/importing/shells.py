"""Splitting a closed surface into its shells, though they may share corners, edges or whole faces."""

from __future__ import annotations

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tada.models.importing.surface import Indices

_MAX_SEAMS = 50_000  # edges that more than two faces share


def groups(count: int, pairs: Indices) -> Indices:
    """The connected component of each node of a graph."""
    links = coo_array((np.ones(len(pairs), dtype=bool), (pairs[:, 0], pairs[:, 1])), shape=(count, count))
    return connected_components(links, directed=False)[1].astype(np.int64)


def edges(faces: Indices) -> tuple[Indices, NDArray[np.bool_], int]:
    """Each face's three edges as keys that ignore direction, whether each runs upward, and the keys' base."""
    start = faces.ravel()
    end = np.roll(faces, -1, axis=1).ravel()
    base = int(faces.max(initial=0)) + 1
    return np.minimum(start, end) * base + np.maximum(start, end), start < end, base


def neighbours(keys: Indices) -> tuple[Indices, Indices]:
    """The pairs of edges, by their places in `keys`, where exactly two faces meet."""
    order = np.argsort(keys, kind="stable")
    _, first, sharing = np.unique(keys[order], return_index=True, return_counts=True)
    return order[first[sharing == 2]], order[first[sharing == 2] + 1]


def shell_of_each(faces: Indices) -> Indices:
    """Faces make patches up to the seams where more than two meet, and open patches are then fitted together."""
    keys, upward, base = edges(faces)
    a, b = neighbours(keys)
    patch = groups(len(faces), np.column_stack([a // 3, b // 3]))
    seams = np.ones(len(keys), dtype=bool)
    seams[a] = False
    seams[b] = False
    if seams.sum() > _MAX_SEAMS:
        return groups(base, np.vstack([faces[:, :2], faces[:, 1:]]))[faces[:, 0]]
    rims: dict[int, Counter[int]] = {}  # for each patch, how often it runs up each seam, less how often down
    for edge in np.flatnonzero(seams):
        rims.setdefault(int(patch[edge // 3]), Counter())[int(keys[edge])] += 1 if upward[edge] else -1
    along: dict[int, list[int]] = {}
    for number, rim in rims.items():
        for key in rim:
            along.setdefault(key, []).append(number)
    shell = np.arange(len(faces))
    sizes = np.bincount(patch)
    for first in sorted(rims, key=lambda number: -sizes[number]):
        shell[_closing(first, rims, along, sizes)] = first
    numbers: Indices = shell[patch]
    return numbers


def _closing(first: int, rims: dict[int, Counter[int]], along: dict[int, list[int]], sizes: Indices) -> list[int]:
    """Take patches out of `rims` until they close the first. The one that closes most of what is open goes next."""
    rim = {key: way for key, way in rims.pop(first, Counter()).items() if way}
    taken = []

    def closed_by(number: int) -> tuple[int, int]:
        return sum(-way * rim.get(key, 0) for key, way in rims[number].items()), int(sizes[number])

    while rim:
        key, way = next(iter(rim.items()))
        fitting = [number for number in along[key][:64] if number in rims and rims[number][key] * way < 0]
        if not fitting:
            break
        taken.append(best := max(fitting, key=closed_by))
        for key, way in rims.pop(best).items():
            if total := rim.pop(key, 0) + way:
                rim[key] = total
    return taken
