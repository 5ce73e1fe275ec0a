"""A recording as something to watch: a GIF, or an animated glTF model."""

from __future__ import annotations

import json
import math
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tada.models.geometry.pose import Array, Pose, Quat, from_degrees, rotate, vec
from tada.models.pieces.kind import Kind
from tada.sim.physics.constants import TABLE_RADIUS_MM, TICKS_PER_S
from tada.sim.physics.recording import Recording
from tada.sim.scene.sketch import Viewpoint, telling_view
from tada.sim.state.layout import Layout
from tada.ui.pictures import diagram, theme

_TICKS_A_FRAME = 3  # a GIF counts in hundredths of a second, and this is five
_MOST_FRAMES = 240  # a longer run has fewer frames a second
_TABLE_SIDES = 64
_FLOAT = 5126  # glTF's number for float32
_INDEX = 5125  # and for uint32


def gif(layout: Layout, recording: Recording, view: Viewpoint | None = None) -> bytes:
    """In real time, and by default from the side that shows the most."""
    last = len(recording.time_s) - 1
    stride = _TICKS_A_FRAME * math.ceil((last + 1) / _TICKS_A_FRAME / _MOST_FRAMES)
    moments = [(tick / TICKS_PER_S, _at(layout, recording, tick)) for tick in [*range(0, last, stride), last]]
    latest = {name: piece.pose for _, moment in moments for name, piece in moment.pieces.items()}
    return diagram.film(moments, view or telling_view(layout, layout.moved_to(latest)), 1000 * stride // TICKS_PER_S)


def _at(layout: Layout, recording: Recording, tick: int) -> Layout:
    poses = {}
    for name, piece in layout.pieces.items():
        w, x, y, z = recording.turn[name][tick].tolist()
        if not math.isnan(w):
            turn: Quat = (x, y, z, w)
            poses[name] = Pose(vec(recording.centre_mm[name][tick] - rotate(turn, piece.kind.centre_of_mass_mm)), turn)
    return layout.moved_to(poses)


def glb(layout: Layout, recording: Recording) -> bytes:
    """In metres with y up, as glTF asks. Each piece is a node named by its id, with its origin at its centre of mass.

    A piece that leaves the table stays where it was last seen.
    """
    model = _GlbWriter()
    meshes = {kind: model.piece(kind) for kind in dict.fromkeys(piece.kind for piece in layout.pieces.values())}
    nodes: list[object] = []
    samplers: list[object] = []
    channels: list[object] = []
    for name, piece in layout.pieces.items():
        seen = ~np.isnan(recording.turn[name][:, 0])
        turns = recording.turn[name][seen]
        # q and -q are one turn. With each next to the one before it, a viewer interpolates the short way round.
        flips = np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1)
        turns[1:] *= np.cumprod(flips)[:, None]
        tracks = {
            "translation": _y_up(recording.centre_mm[name][seen]) / 1000,
            "rotation": np.column_stack([_y_up(turns[:, 1:]), turns[:, 0]]),
        }
        times = None if piece.fixed else model.accessor(recording.time_s[seen, None].astype("<f4"))
        for path, track in tracks.items() if times is not None else ():
            channels.append({"sampler": len(samplers), "target": {"node": len(nodes), "path": path}})
            samplers.append({"input": times, "output": model.accessor(track.astype("<f4")), "interpolation": "LINEAR"})
        nodes.append(
            {"name": name, "mesh": meshes[piece.kind]} | {path: track[0].tolist() for path, track in tracks.items()}
        )
    x, y, z, w = from_degrees((*layout.tilt_deg, 0.0))
    children = {"children": list(range(len(nodes)))} if nodes else {}
    table = {"name": "the table", "mesh": model.table(), "rotation": [x, z, -y, w]} | children
    animations = {"animations": [{"name": "run", "samplers": samplers, "channels": channels}]} if channels else {}
    return model.packed({"scene": 0, "scenes": [{"nodes": [len(nodes)]}], "nodes": [*nodes, table]} | animations)


def _y_up(points: Array) -> Array:
    return np.asarray(points[:, [0, 2, 1]] * (1, 1, -1))


class _GlbWriter:
    """The parts of a GLB that lie in its buffer. trimesh writes no animations."""

    def __init__(self) -> None:
        self._data = bytearray()
        self._tree: dict[str, list[object]] = {"accessors": [], "bufferViews": [], "materials": [], "meshes": []}

    def _add(self, key: str, item: object) -> int:
        self._tree[key].append(item)
        return len(self._tree[key]) - 1

    def accessor(self, rows: NDArray[Any]) -> int:
        view = self._add("bufferViews", {"buffer": 0, "byteOffset": len(self._data), "byteLength": rows.nbytes})
        self._data += rows.tobytes()
        layout = {"componentType": _FLOAT if rows.dtype.kind == "f" else _INDEX, "count": len(rows)}
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        sort = "SCALAR" if rows.shape[1] == 1 else f"VEC{rows.shape[1]}"
        return self._add("accessors", {"bufferView": view, "type": sort} | layout | bounds)

    def piece(self, kind: Kind) -> int:
        mesh = kind.shape.mesh
        return self._mesh(kind.name, mesh.vertices - kind.centre_of_mass_mm, mesh.faces, kind.colour)

    def table(self) -> int:
        angles = np.linspace(0, math.tau, _TABLE_SIDES, endpoint=False)
        rim = TABLE_RADIUS_MM * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
        return self._mesh("the table", rim, np.array([(0, i, i + 1) for i in range(1, len(rim) - 1)]), theme.PAPER)

    def _mesh(self, name: str, points_mm: Array, faces: NDArray[Any], colour: str) -> int:
        """With no normals, a viewer shades each face flat."""
        linear = [value**2.2 for value in theme.rgba(colour)]
        surface = {"baseColorFactor": linear, "metallicFactor": 0, "roughnessFactor": 0.7}
        primitive = {
            "attributes": {"POSITION": self.accessor((_y_up(points_mm) / 1000).astype("<f4"))},
            "indices": self.accessor(np.asarray(faces).astype("<u4").reshape(-1, 1)),
            "material": self._add("materials", {"name": name, "pbrMetallicRoughness": surface}),
        }
        return self._add("meshes", {"name": name, "primitives": [primitive]})

    def packed(self, rest: dict[str, Any]) -> bytes:
        tree = {"asset": {"version": "2.0"}, "buffers": [{"byteLength": len(self._data)}], **self._tree, **rest}
        text = json.dumps(tree, allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self._data), b"BIN")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self._data)) + chunks + self._data
