"""The rulings on ground, carrying, lying, the ring and the ruler, each on a simulated act."""

import pytest

from support.building import block, scene
from support.circus_acts import act
from tada.sim import judge
from tada.sim.circus.scoring.structure import Structure
from tada.sim.state.arena import ruler_value


def faults(verdict):
    return {name: piece.fault for name, piece in verdict.pieces.items() if piece.fault}


def backstage(verdict):
    return [name for name, piece in verdict.pieces.items() if piece.backstage]


@pytest.mark.parametrize(("top", "value"), [(24, 0), (35.6, 0), (35.75, 1), (48, 1), (60, 2), (179.75, 7), (400, 7)])
def test_ruler(top, value):
    assert ruler_value(top) == value


def test_colours_score_only_in_their_place():
    verdict = judge(scene(("yellow", (0, 0)), ("red", (0, 0)), ("blue", (0, 0))))
    assert verdict.score.awards == ()


def test_every_point_names_its_reason_and_its_piece():
    verdict = judge(scene(("blue", (0, 0)), ("yellow", (0, 0)), ("red", (0, 0)), speed_token=2))
    assert [(a.points, a.pieces, str(a.reason)) for a in verdict.score.awards] == [
        (1, ("a",), "blue acrobat on the ground"),
        (1, ("b",), "yellow acrobat off the ground"),
        (2, ("c",), "red acrobat on top, at ruler mark 2"),
        (2, (), "speed token"),
    ]


@pytest.mark.parametrize("pieces", [(), (("blue", (0, 0)),), (("barrel", (0, 0)), ("beam", (0, 0)))])
def test_a_speed_token_needs_a_piece_that_scores(pieces):
    assert judge(scene(*pieces, speed_token=2)).score.total == 0


@pytest.mark.parametrize(("share", "carries"), [(0.03, False), (0.08, True)])
def test_carrying_takes_five_percent_of_the_weight(share, carries):
    """By the lever rule a thin post 36 mm out takes `share`, if the other is this far from the plank's middle."""
    near = 36 * share / (1 - share)
    post = block(0.5, 3, density_g_cm3=12)
    verdict = judge(scene((post, (-near, 0)), (post, (36, 0)), (block(80, 2), (0, 0))))
    assert verdict.pieces["a"].carries == ("c",)
    assert verdict.pieces["b"].carries == (("c",) if carries else ())


def test_a_leaning_beam_is_on_the_ground_and_carried():
    verdict = judge(scene((block(20, 12), (30, 0)), ("beam", (0, 0), (0, -12, 0))))
    assert verdict.pieces["b"].on_ground
    assert verdict.pieces["a"].carries == ("b",)


def test_a_ladder_against_a_wall_is_not_carried():
    verdict = judge(scene((block(40, 100, 40), (20, 0)), ("beam", (-12.32, 0, 33.83), (0, -70, 0))))
    assert verdict.stable
    assert verdict.pieces["a"].carries == ()


@pytest.mark.parametrize("kind", ["blue", "balloon", "horse", "elephant"])
def test_lying_is_a_fault_that_comes_before_idle(kind):
    assert faults(judge(scene((kind, (0, 0), (90, 0, 0))))) == {"a": "lying"}


@pytest.mark.parametrize("kind", ["beam", "barrel", block(30, 30, 8)])
def test_beams_barrels_and_props_without_a_role_may_lie(kind):
    verdict = judge(scene(("barrel", (0, 0)), (kind, (0, 2.5 if kind == "beam" else 12), (90, 0, 0))))
    assert verdict.stable
    assert faults(verdict) == {}


def test_a_prop_counts_as_its_role():
    assert judge(scene((block(20, 24, 10, role="blue"), (0, 0)), (block(20, 24, 10), (0, 0)))).score.total == 1


def test_a_fault_spoils_all_that_it_bears_and_nothing_beneath():
    lying = ("yellow", (0, 12), (90, 0, 0))
    verdict = judge(scene(("blue", (0, 0)), ("yellow", (0, 0)), lying, ("yellow", (0, 0)), ("red", (0, 0))))
    assert [piece.points for piece in verdict.pieces.values()] == [1, 1, 0, 0, 0]
    assert [(f.piece, f.code, f.spoils) for f in verdict.score.faults] == [("c", "lying", ("d", "e"))]


def test_a_piece_that_carries_only_a_lying_one_is_idle():
    verdict = judge(scene(("blue", (0, 0)), ("yellow", (0, 12), (90, 0, 0))))
    assert (faults(verdict), verdict.score.total) == ({"a": "idle", "b": "lying"}, 0)


def test_one_sound_load_is_enough_not_to_be_idle():
    structure = Structure(act(blue="blue", fallen="yellow/lying blue", standing="yellow blue"))
    assert (list(structure.faults), structure.counted) == (["fallen"], ("blue", "standing"))


@pytest.mark.parametrize(
    ("at", "fault", "away"),
    [
        ((84.5, 0), "idle", []),  # the far corners are at x = 89.5, y = 5
        ((85.5, 0), "outside_ring", []),
        ((104.5, 0), "outside_ring", []),
        ((105.5, 0), None, ["a"]),
        ((0, 59.5), "idle", []),
        ((0, -79.5), "outside_ring", []),
        ((0, -80.5), None, ["a"]),
    ],
)
def test_the_ring_is_an_ellipse_with_a_10_mm_border(at, fault, away):
    verdict = judge(scene((block(10, 10, 10), at)))
    assert (verdict.pieces["a"].fault, backstage(verdict)) == (fault, away)


def test_a_beam_can_cross_the_border_with_all_its_corners_beyond_it():
    assert faults(judge(scene(("beam", (0, 78))))) == {"a": "outside_ring"}


def test_outside_the_ring_comes_before_lying():
    assert faults(judge(scene(("blue", (88, 12), (90, 0, 0))))) == {"a": "outside_ring"}


def test_a_bridge_to_a_backstage_piece_is_outside_the_ring():
    verdict = judge(scene(("blue", (65, 0)), ("blue", (118, 0)), ("beam", (91, 0)), ("red", (91, 0))))
    assert (faults(verdict), backstage(verdict)) == ({"a": "idle", "c": "outside_ring"}, ["b"])
    assert verdict.score.total == 0


def test_a_beam_that_leans_on_the_act_from_beyond_the_border_is_at_fault_and_not_backstage():
    verdict = judge(scene(("blue", (78, 0)), ("beam", (104, 0), (0, 25, 0))))
    assert verdict.pieces["a"].carries == ("b",) and verdict.pieces["b"].on_ground
    assert (faults(verdict), backstage(verdict), verdict.score.total) == ({"a": "idle", "b": "outside_ring"}, [], 0)


def test_what_leans_on_a_piece_that_leans_on_the_act_is_in_the_act_too():
    reading = act(blue="blue", near="beam/backstage blue floor", far="beam/backstage near floor", apart="red/backstage")
    assert Structure(reading).backstage == {"apart"}


def test_an_act_that_was_scored_by_the_first_rulings_keeps_its_point():
    structure = Structure(act(blue="blue", beam="beam/backstage blue floor"), rulings=1)
    assert (structure.backstage, structure.faults, structure.counted) == ({"beam"}, {}, ("blue",))


def test_backstage_counts_for_no_height():
    verdict = judge(scene(("blue", (130, 0)), ("red", (130, 0))))
    assert (verdict.height_mm, verdict.score.total, backstage(verdict), faults(verdict)) == (0, 0, ["a", "b"], {})


def test_a_tilted_table_is_read_in_its_own_frame():
    verdict = judge(scene(("blue", (0, 0)), ("red", (0, 0)), tilt_deg=(0, 12)))
    assert verdict.score.total == 2
    assert verdict.height_mm == pytest.approx(48, abs=0.05)
