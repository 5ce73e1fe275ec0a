"""A picture of a saved game of Meeple Circus, to know it by."""

from __future__ import annotations

import contextlib

from PIL import Image

from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Pose
from tada.sim.circus.game.rules import box_of
from tada.sim.circus.live.checkpoint import read_checkpoint
from tada.sim.state.arena import in_ring
from tada.sim.state.layout import Placed
from tada.sim.turns import SavedGame
from tada.ui.pictures import theme
from tada.ui.pictures.plates import plate
from tada.ui.pictures.thumbnail import act_picture


def save_thumbnail(save: SavedGame, width: int, height: int) -> Image.Image:
    image = plate((width, height), "#f3d9ad", height // 14, theme.WINE, max(1, height // 40))
    rim = height // 10
    image.alpha_composite(act_picture(_act(save), width - 2 * rim, height - 2 * rim), (rim, rim))
    return image


def _act(save: SavedGame) -> dict[str, Placed]:
    """The first person's: the one being built, or else the best so far, or else the pieces in a row."""
    match = save.match
    seat = next((number for number, each in enumerate(match.seats) if each.bot is None), 0)
    view = match.view(seat)
    owned = view.players[seat].kinds(box_of(match))
    acts = []
    if kept := match.kept(seat):
        with contextlib.suppress(BadInput):  # opening the game explains it
            pieces = read_checkpoint(kept, owned, match.used_s(seat)).layout.pieces
            acts.append({name: piece.pose for name, piece in pieces.items()})
    for result in sorted((results[seat] for results in view.results), key=lambda result: -result.sheet.total):
        acts.append({name: piece.pose for name, piece in result.performance.reading.items() if not piece.off_table})
    for poses in acts:
        inside = {name: pose for name, pose in poses.items() if in_ring(*pose.at[:2])}
        if inside:
            return {name: Placed(owned[name], pose) for name, pose in inside.items()}
    row = {}
    x = 0.0
    for name, kind in list(owned.items())[:6]:
        (left, _front, bottom), (right, _back, _top) = kind.shape.bounds.tolist()
        row[name] = Placed(kind, Pose((x - left, 0.0, -bottom)))
        x = x + right - left + 3
    return row
