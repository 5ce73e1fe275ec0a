"""From loose triangles to a solid whose mass can be trusted. Every step is linear in the faces, or a sort."""

from __future__ import annotations

import numpy as np
from manifold3d import Manifold, Mesh64, OpType
from scipy.spatial import cKDTree

from tada.models.base.text import say, say_n
from tada.models.geometry.pose import Array
from tada.models.importing.request import Remarks
from tada.models.importing.shells import edges, groups, neighbours, shell_of_each
from tada.models.importing.surface import Indices

_WELD = 2e-5  # of the longest side: corners this near were meant to be one
_CRACK = 1e-5  # of the surface: a hole this small only looks open
_SHEET = 0.01  # of the hull: an open surface that holds less than this is a sheet, and not a solid's skin
_MAX_SHELLS = 500


def solid_from(vertices: Array, faces: Indices) -> Manifold:
    return Manifold(Mesh64(np.array(vertices, dtype=float, order="C"), np.array(faces, dtype=np.uint64, order="C")))


def arrays(solid: Manifold) -> tuple[Array, Indices]:
    mesh = solid.to_mesh64()
    return np.array(mesh.vert_properties[:, :3], dtype=float), np.array(mesh.tri_verts, dtype=np.int64)


def area_vectors(vertices: Array, faces: Indices) -> Array:
    a, b, c = vertices[faces].transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


def repaired(vertices: Array, faces: Indices, remarks: Remarks) -> list[Manifold]:
    """The bodies that the triangles most likely mean, which may overlap. Anything more than welding is warned of."""
    # Welding can open a closed mesh, so it is done only while the mesh is open.
    if len(_boundary_edges(faces)):
        faces = _without_degenerate(_row_labels(vertices)[faces])
    # Two bodies may share a face, and then neither is closed without its copy.
    single = _without_duplicates(faces)
    if len(single) < len(faces) and (not len(_boundary_edges(single)) or len(_boundary_edges(faces))):
        faces = single
    if len(_boundary_edges(faces)):
        faces = _oriented(faces)
    if len(rim := _boundary_edges(faces)):
        faces = _oriented(_without_duplicates(_without_degenerate(_near_labels(vertices, np.unique(rim))[faces])))
    holes = 0
    if len(rim := _boundary_edges(faces)):
        vertices, faces, holes = _capped(vertices, faces, rim)
    bodies = _with_cavities(_shells(vertices, faces))
    if not bodies or (holes and sum(body.volume() for body in bodies) < _SHEET * Manifold.batch_hull(bodies).volume()):
        remarks.warnings.append(
            say("the surface does not enclose a solid, so it was wrapped tight and filled; its mass may be too high")
        )
        return [Manifold.hull_points(np.ascontiguousarray(vertices))]
    if holes:
        remarks.warnings.append(
            say_n(
                "the surface is open: {n} hole was patched, so the mass is an estimate",
                "the surface is open: {n} holes were patched, so the mass is an estimate",
                holes,
            )
        )
    return bodies


def _row_labels(rows: Array | Indices) -> Indices:
    """For each row, the index of the first that equals it."""
    order = np.lexsort(rows.T)
    fresh = np.ones(len(rows), dtype=bool)
    fresh[1:] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    labels = np.empty(len(rows), dtype=np.int64)
    labels[order] = order[fresh][np.cumsum(fresh) - 1]
    return labels


def _near_labels(vertices: Array, loose: Indices) -> Indices:
    """For each vertex, the one that it is welded to. Only the `loose` ones, on an open edge, are welded."""
    reach = _WELD * float(np.ptp(vertices, axis=0).max())
    near = cKDTree(vertices[loose]).query(vertices[loose], k=8, distance_upper_bound=reach)[1]
    mine, rank = np.nonzero(near < len(loose))
    welded = groups(len(loose), np.column_stack([mine, np.asarray(near)[mine, rank]]))
    labels = np.arange(len(vertices))
    labels[loose] = loose[np.unique(welded, return_index=True)[1]][welded]
    return labels


def _without_degenerate(faces: Indices) -> Indices:
    kept: Indices = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    return kept


def _without_duplicates(faces: Indices) -> Indices:
    """One of each face that is listed twice the same way round, or either way if the whole surface is two-sided."""
    firsts = _row_labels(np.sort(faces, axis=1)) == np.arange(len(faces))
    if firsts.all() or 2 * firsts.sum() <= len(faces):
        single: Indices = faces[firsts]
        return single
    turned = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    kept: Indices = faces[_row_labels(turned) == np.arange(len(faces))]
    return kept


def _boundary_edges(faces: Indices) -> Indices:
    """The directed edges that no other face runs back along. A closed surface has none."""
    keys, upward, base = edges(faces)
    distinct, which = np.unique(keys, return_inverse=True)
    surplus = np.bincount(which, np.where(upward, 1, -1)).astype(np.int64)
    rim = np.column_stack(np.divmod(distinct, base))
    rim[surplus < 0] = rim[surplus < 0, ::-1]
    return np.repeat(rim, abs(surplus), axis=0)


def _oriented(faces: Indices) -> Indices:
    """Faces turned to agree with their neighbours. Each face is two nodes of a graph: as it is, and flipped."""
    keys, upward, _ = edges(faces)
    (a, b) = neighbours(keys)
    count = len(faces)
    clash = (upward[a] == upward[b]) * count
    links = np.vstack([np.column_stack([a // 3 + side, (b // 3 + clash + side) % (2 * count)]) for side in (0, count)])
    kept, flipped = groups(2 * count, links).reshape(2, count)
    votes = np.bincount(kept, minlength=2 * count)
    outvoted = (votes[flipped] > votes[kept]) | ((votes[flipped] == votes[kept]) & (flipped < kept))
    return np.where(outvoted[:, None], faces[:, ::-1], faces)


def _capped(vertices: Array, faces: Indices, rim: Indices) -> tuple[Array, Indices, int]:
    """Each hole closed by a fan from its middle, and how many were more than cracks."""
    hole = np.unique(groups(len(vertices), rim)[rim[:, 0]], return_inverse=True)[1]

    def by_hole(values: Array) -> Array:
        return np.column_stack([np.bincount(hole, column) for column in values.T])

    caps = np.column_stack([rim[:, 1], rim[:, 0], len(vertices) + hole])
    vertices = np.vstack([vertices, by_hole(vertices[rim[:, 0]]) / np.bincount(hole)[:, None]])
    openings = np.linalg.norm(by_hole(area_vectors(vertices, caps)), axis=1)
    surface = np.linalg.norm(area_vectors(vertices, faces), axis=1).sum()
    return vertices, np.vstack([faces, caps]), int((openings > _CRACK * surface).sum())


def _shells(vertices: Array, faces: Indices) -> list[tuple[Manifold, bool]]:
    """Each connected surface as a solid, the largest first, and whether it faced inward. Too many give none."""
    shell = shell_of_each(faces)
    volumes = np.bincount(shell, (area_vectors(vertices, faces) * vertices[faces[:, 0]]).sum(axis=1) / 3)
    real = np.flatnonzero(abs(volumes) > 1e-10 * float(np.ptp(vertices, axis=0).max()) ** 3)
    if len(real) > _MAX_SHELLS:
        return []
    found = []
    for number in real[np.argsort(-abs(volumes[real]), kind="stable")]:
        used, own = np.unique(faces[shell == number], return_inverse=True)
        inward = bool(volumes[number] < 0)
        triangles = own.reshape(-1, 3)
        outward = triangles[:, ::-1] if inward else triangles
        found.append((solid_from(vertices[used], outward), inward))
    return found if not any(solid.is_empty() for solid, _ in found) else []


def _with_cavities(shells: list[tuple[Manifold, bool]]) -> list[Manifold]:
    """The bodies among the shells. One that is reversed and lies inside larger ones is a hollow in them."""
    bodies: list[Manifold] = []
    for solid, inward in shells:
        is_reversed = inward != shells[0][1]
        if is_reversed and Manifold.batch_boolean([solid, *bodies], OpType.Subtract).volume() < 1e-6 * solid.volume():
            bodies = [body - solid for body in bodies]
        else:
            bodies.append(solid)
    return bodies
