import pytest

from support.building import block, scene
from tada.models import BadInput
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim import judge
from tada.sim.physics.initial_poses import lay_out


def heights(*pieces):
    return [placed.pose.at[2] for placed in lay_out(scene(*pieces)).pieces.values()]


def test_pieces_are_lowered_onto_whatever_is_there():
    assert heights(("blue", (0, 0)), ("beam", (0, 0)), ("red", (5, 0)), ("red", (0, 40))) == pytest.approx(
        [0, 24, 29, 0], abs=0.005
    )


def test_a_turned_piece_is_lowered_by_its_lowest_point():
    assert heights(("blue", (0, 0), (0, 180, 0)), ("beam", (40, 0), (0, 90, 0))) == pytest.approx([24, 36], abs=0.005)


def test_lowering_follows_the_concave_outline():
    """A rod drops between the head and a hand, to the shoulder at 16 mm."""
    assert heights(("blue", (0, 0)), (block(0.8, 20), (5.4, 0)))[1] == pytest.approx(16, abs=0.005)


def test_a_piece_slides_past_a_neighbour_that_it_only_touches():
    assert heights((block(20, 10), (0, 0)), (block(20, 10), (20, 0)), ("blue", (0, 30)), ("blue", (24, 30))) == (
        pytest.approx([0] * 4, abs=0.005)
    )


def test_a_small_piece_fits_between_an_elephants_legs():
    verdict = judge(scene(("elephant", (0, 0)), (block(6, 6), (-7.5, 0, 0))))
    assert verdict.stable
    assert verdict.pieces["a"].carries == verdict.pieces["b"].carries == ()


@pytest.mark.parametrize(
    ("second", "words"),
    [((0, 0, 9.7), "'b' and 'a' overlap by 0.30"), ((19.7, 0, 0), "'b' and 'a'"), ((50, 0, -0.3), "the floor")],
)
def test_deep_overlaps_are_refused_by_name(second, words):
    with pytest.raises(BadInput, match=words):
        lay_out(scene((block(20, 10), (0, 0)), (block(20, 10), second)))


def test_a_piece_wholly_inside_another_is_an_overlap():
    with pytest.raises(BadInput, match="overlap"):
        lay_out(scene((block(40, 40, 40), (0, 0)), (block(4, 4, 4), (0, 0, 18))))


def test_shallow_overlaps_are_parted_without_a_pop():
    verdict = judge(scene(*[("blue", (0, 0, 23.81 * level - 0.1)) for level in range(6)]))
    assert verdict.height_mm == pytest.approx(144, abs=0.05)
    assert max(piece.moved_mm for piece in verdict.pieces.values()) < 0.1


def test_parted_neighbours_carry_only_their_own_towers():
    verdict = judge(scene(*[(block(20, 10), (19.85 * x, 0, 10 * z)) for x in range(4) for z in range(2)]))
    assert [piece.carries for piece in verdict.pieces.values()] == [("b",), (), ("d",), (), ("f",), (), ("h",), ()]


@pytest.mark.parametrize("kind", BUILT_IN)
def test_every_built_in_kind_rests_at_its_drawn_height(kind):
    verdict = judge(scene((kind, (0, 0))))
    assert verdict.stable
    assert verdict.pieces["a"].top_mm == pytest.approx(BUILT_IN[kind].shape.size[2], abs=0.01)
