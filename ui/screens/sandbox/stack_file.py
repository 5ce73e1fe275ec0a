"""The stack that is open in the sandbox: its file, and the spare copy that outlives a crash."""

from __future__ import annotations

import contextlib
import os
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from tada.models.base.outputs import write_document
from tada.models.geometry.pose import vec
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.physics.initial_poses import lay_out, separated
from tada.sim.scene.scene import Scene
from tada.sim.scene.writer import scene_text
from tada.sim.state.arrangement import ArrangedPiece, PushTable
from tada.sim.state.layout import InitialMotion, Layout
from tada.ui.home.folders import stacks_folder
from tada.ui.ring.history import History

_SPARE = "unsaved"


def spare_copies() -> list[Path]:
    """Stacks that were neither saved nor discarded, because the program was stopped. The newest is last."""
    return sorted(stacks_folder().glob(f"{_SPARE}-*-*-*.toml"))


def new_stack_path() -> Path:
    """Among the user's stacks, named for the moment. No file has it yet."""
    stem = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    names = chain([stem], (f"{stem} ({number})" for number in count(2)))
    return next(path for name in names if not os.path.lexists(path := stacks_folder() / f"{name}.toml"))


def _tidy(piece: ArrangedPiece) -> ArrangedPiece:
    """Rounded to a ten-thousandth, so that the file can be read."""
    at = [round(mm, 4) + 0.0 for mm in piece.at_mm]  # adding zero turns -0.0 into 0.0
    turn = [round(degrees, 4) + 0.0 for degrees in piece.turn_deg]
    return replace(piece, at_mm=vec(at), turn_deg=vec(turn))


class StackFile:
    """`scene` holds everything but the pieces and the tilt. They live on the workbench, whose `history` this is."""

    def __init__(self, scene: Scene, path: Path | None, history: History) -> None:
        self.scene = scene
        self._history = history
        is_recovered = path is not None and path in spare_copies()
        self.path = None if is_recovered else path
        self._spare = path if is_recovered else None
        self._saved = None if is_recovered else (history.version, scene)  # what the file holds

    def is_spare(self, path: Path) -> bool:
        return self._spare is not None and self._spare.resolve() == path.resolve()

    @property
    def changed(self) -> bool:
        """Whether it differs from its file. Undoing back to what was opened or saved is no change."""
        return (self._history.version, self.scene) != self._saved

    def edit(self, scene: Scene) -> None:
        self.scene = scene

    def follow_box(self, box: Box, kinds: Mapping[Kind, Kind], *, is_reshaped: bool) -> None:
        """Take a newer version of the box, and of some kinds. That is a change only if a piece has a new shape."""
        was_saved = not self.changed
        scene = self.scene
        self.scene = replace(
            scene,
            box=box,
            pieces=tuple(replace(piece, kind=kinds.get(piece.kind, piece.kind)) for piece in scene.pieces),
            demands=tuple(card for card in scene.demands if card in box.demands),
            challenge=scene.challenge if scene.challenge in box.challenges else None,
        )
        self._saved = (self._history.version, self.scene) if was_saved and not is_reshaped else None

    def as_scene(self, layout: Layout) -> Scene:
        """A scene that was only looked at is written as it was read."""
        return self.scene if self.path and not self.changed else self.with_pieces(layout)

    def with_pieces(self, layout: Layout) -> Scene:
        layout = separated(layout)
        before = {piece.id: piece for piece in self.scene.pieces}
        pieces = []
        for name, placed in layout.pieces.items():
            piece = replace(_tidy(ArrangedPiece.at_pose(name, placed.kind, placed.pose)), fixed=placed.fixed)
            if (old := before.get(name)) and not placed.fixed:
                piece = replace(piece, velocity_mm_s=old.velocity_mm_s, spin_deg_s=old.spin_deg_s)
            pieces.append(piece)
        return replace(
            self.scene,
            pieces=tuple(pieces),
            tilt_deg=layout.tilt_deg,
            surroundings=layout.surroundings,
            pushes=tuple(self._pushes(layout)),
        )

    @property
    def has_motion(self) -> bool:
        """Whether the scene gives any piece a starting speed or a push."""
        return bool(self.scene.pushes) or any(any(p.velocity_mm_s) or any(p.spin_deg_s) for p in self.scene.pieces)

    def motion_of(self, layout: Layout) -> InitialMotion:
        """The scene's, for the pieces that are still here."""
        whole = lay_out(self.scene).motion or InitialMotion()
        loose = {name for name, piece in layout.pieces.items() if not piece.fixed}
        velocities = {name: velocity for name, velocity in whole.velocities.items() if name in loose}
        return InitialMotion(velocities, tuple(push for push in whole.pushes if push.piece in loose))

    def _pushes(self, layout: Layout) -> Iterator[PushTable]:
        """Of the pieces that are still here, each on the same point of its piece as before."""
        motion = lay_out(self.scene).motion if self.scene.pushes else None
        for table, push in zip(self.scene.pushes, motion.pushes if motion else (), strict=True):
            if (piece := layout.pieces.get(push.piece)) and not piece.fixed:
                at_mm = push.on_mm and tuple(round(mm, 4) + 0.0 for mm in piece.pose.point(push.on_mm))
                yield table.model_copy(update={"at_mm": at_mm})

    def save(self, layout: Layout, path: Path, *, is_copy: bool = False) -> None:
        """After a copy, the stack still belongs to the file that it came from."""
        scene = self.as_scene(layout)
        write_document(path, scene_text(scene, path.parent))
        self.scene = scene
        self.path = self.path if is_copy else path
        self.discard()

    def keep_spare(self, layout: Layout) -> None:
        """Write the spare copy, or remove it if nothing is unsaved. A failure to write is `BadInput`."""
        if not self.changed:
            self.discard()
        elif layout.pieces:
            name = f"{_SPARE}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.toml"
            self._spare = self._spare or stacks_folder() / name
            write_document(self._spare, scene_text(self.as_scene(layout), self._spare.parent))

    def discard(self) -> None:
        """The changes are saved or unwanted, so the spare copy can go."""
        if self._spare and not (self.path and self.is_spare(self.path)):
            with contextlib.suppress(OSError):
                self._spare.unlink()
        self._saved = (self._history.version, self.scene)
        self._spare = None
