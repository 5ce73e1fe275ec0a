"""Flat pictures of the gallery's scenes."""

from __future__ import annotations

from PIL import Image

from tada.scenes import FOLDER
from tada.sim.physics.initial_poses import lay_out
from tada.sim.scene.reader import load_scene
from tada.ui.pictures.thumbnail import act_picture


def scene_picture(name: str, width: int, height: int) -> Image.Image:
    return act_picture(lay_out(load_scene(FOLDER / f"{name}.toml")).pieces, width, height)
