import pytest
from PIL import ImageColor

from support.building import scene
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.physics.initial_poses import lay_out
from tada.ui.pictures.thumbnail import act_picture


def share_of(colour, image):
    wanted = ImageColor.getrgb(colour)
    pixels = [pixel for pixel in image.get_flattened_data() if pixel[3] == 255]
    return sum(max(abs(a - b) for a, b in zip(pixel, wanted, strict=False)) < 25 for pixel in pixels) / len(pixels)


@pytest.mark.parametrize("turn", [(0, 0, 0), (0, 180, 0), (0, 0, 90), (-90, 0, 0)])
def test_a_piece_shows_its_face_whichever_way_it_is_turned(turn):
    image = act_picture(lay_out(scene(("red", (0, 0), turn))).pieces, 120, 120)
    assert share_of(BUILT_IN["red"].colour, image) > 0.1
    assert share_of("#f9dcb8", image) > 0.02


def test_any_acrobat_is_grey_and_has_no_colours_symbol():
    pieces = lay_out(scene(("yellow", (0, 0)))).pieces
    assert share_of("#8a4b12", act_picture(pieces, 120, 120)) > 0.02
    grey = act_picture(pieces, 120, 120, grey=["a"])
    assert share_of("#8a4b12", grey) < 0.005
    assert share_of("#aeaeb6", grey) > 0.5
