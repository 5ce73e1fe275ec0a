import numpy as np
import pytest

from tada.sim.leo.parts import TILES
from tada.ui.screens.leo import sounds

RECIPES = [
    recipe
    for name, recipe in vars(sounds).items()
    if getattr(recipe, "__module__", None) == sounds.__name__ and not name.startswith("_")
]


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_sound_can_be_heard_and_does_not_end_in_a_click(recipe):
    """With no sound device the recipes never run, so no other test would notice a broken one."""
    sound = recipe()
    assert np.isfinite(sound).all()
    assert sound.std() > 0.02 * abs(sound).max()
    assert abs(sound[-1]) < 0.1 * abs(sound).max()


def test_every_tile_has_a_voice_of_its_own():
    kinds = {tile.kind for tile in TILES}
    assert len({sounds.SOUNDS[kind] for kind in kinds}) == len(kinds)
