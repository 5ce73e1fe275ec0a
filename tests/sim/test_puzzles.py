import tomllib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest

from tada.models.base.documents import Document, parse_toml
from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Pose, Y, about
from tada.sim.puzzles.judging import StarResult, judged
from tada.sim.puzzles.ladder import FOLDER, find, ladder, read_puzzle
from tada.sim.puzzles.medals import medals_offered
from tada.sim.puzzles.solving import by_hand, hint, successes
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c

PUZZLES = ladder()
SHORTCUTS = tomllib.loads(Path(__file__).with_name("puzzle_shortcuts.toml").read_text(encoding="utf-8"))


def result(name, **places):
    """Of a puzzle with some pieces put at (x, z), and the rest backstage."""
    puzzle = find(PUZZLES, name)
    moved = {n: replace(puzzle.start.pieces[n], pose=Pose((x, 0, z), *turn)) for n, (x, z, *turn) in places.items()}
    return judged(puzzle, puzzle.with_pieces(puzzle.start.pieces | moved))


def test_the_ladder_is_whole():
    assert len(PUZZLES) >= 30
    assert [puzzle.rung for puzzle in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    assert all(p.title.ko and p.about.ko and len(p.stars) == 3 for p in PUZZLES)
    assert [puzzle.id for puzzle in PUZZLES if judged(puzzle, puzzle.start) != StarResult()] == []


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.id)
def test_the_hand_builds_the_solution(puzzle):
    assert by_hand(puzzle).stars == 3


@pytest.mark.parametrize("puzzle", [p for p in PUZZLES if p.par < len(p.known.pieces)], ids=lambda puzzle: puzzle.id)
def test_the_hand_builds_a_shortcut_within_par(puzzle):
    data = tomllib.loads((FOLDER / f"{puzzle.id}.toml").read_text(encoding="utf-8"))
    short = read_puzzle(Document(data | {"pieces": SHORTCUTS[puzzle.id]}))
    given, used = (Counter(kind.name for kind in each.kinds.values()) for each in (puzzle, short))
    assert used <= given and used.total() == puzzle.par
    assert by_hand(short).stars == 3


def test_the_medal_for_the_fewest_pieces_is_offered_only_where_some_can_be_left_out():
    offers = {puzzle.id for puzzle in PUZZLES if "fewest-pieces" in medals_offered(puzzle)}
    assert offers == {*SHORTCUTS, "three-steps", "sit-up", "lean-out", "over-the-edge"}
    assert result("sit-up", elephant1=(0, 0), yellow1=(0, 32), blue1=(50, 0)).stars == 3  # the easy way, with the spare


def test_the_last_third_is_harder_than_the_first_on_slips_that_did_not_order_them():
    third, runs = len(PUZZLES) // 3, 10
    first, last = (mean(successes(p, 1, runs, 77) / runs for p in part) for part in (PUZZLES[:third], PUZZLES[-third:]))
    assert first - last >= 0.15


def test_odds_follow_from_mechanics():
    """A balloon stands on a post 2 mm wide if it is under 1 mm off: with a deviation of 1 mm, 68% of the time."""
    puzzle = read_puzzle(
        parse_toml("""format = 1
        pieces = [{ kind = "balloon", at_mm = [0, 0] }]
        scenery = [{ outline_mm = [[-1, 0], [1, 0], [1, 30], [-1, 30]], thickness_mm = 30 }]
        goal.stars = [{ at_mm = [0, 40] }]""")
    )
    assert successes(puzzle, 1, 150, 0) / 150 == pytest.approx(0.683, abs=0.11)


def test_any_solution_counts_and_each_star_is_one():
    assert result("first-tower", red1=(6, 0)).stars == 1
    assert result("first-tower", red1=(0, 0), blue1=(0, 24)).stars == 2
    assert result("first-tower", red1=(0, 0), blue1=(0, 48, about(Y, 180)), yellow1=(0, 48)).stars == 3


def test_a_star_is_touched_within_its_radius():
    """Its radius is 4 mm. The lowest star is at x = -2, and an elephant's rump is 27 mm behind its middle."""
    assert result("all-aboard", elephant1=(-2 + 27 + 3.5, 0)).stars == 1
    assert result("all-aboard", elephant1=(-2 + 27 + 4.5, 0)).stars == 0


@pytest.mark.parametrize(("y", "touched", "eclipsed"), [(12.5, {0}, ()), (13.5, set(), (0,)), (-13.5, set(), (0,))])
def test_a_piece_that_misses_a_star_only_in_depth_is_told_of(y, touched, eclipsed):
    """A star reaches 8 mm from the line, and an acrobat is 10 mm thick."""
    puzzle = find(PUZZLES, "first-tower")
    red = replace(puzzle.start.pieces["red1"], pose=Pose((0, y, 0)))
    found = judged(puzzle, puzzle.with_pieces(puzzle.start.pieces | {"red1": red}))
    assert (found.touched, found.eclipsed) == (touched, eclipsed)


def test_a_star_that_asks_for_a_piece_takes_no_other():
    assert result("all-aboard", barrel1=(-2, 0)).stars == 0


def test_what_would_fall_earns_nothing():
    """Without its counterweight, the diver's 2.69 g at 17 mm outweigh the beam's 2.34 g at 6 mm."""
    assert result("diving-board", beam1=(-6, 30), red1=(17, 35)).stars == 0
    assert result("diving-board", beam1=(-6, 30), red1=(17, 35), strongman1=(-24, 35)).stars == 3


@pytest.mark.parametrize(
    ("name", "places", "words", "culprits"),
    [
        ("little-bridge", {"barrel1": (-31, 0), "barrel2": (-5, 0)}, "water", ("barrel2",)),
        ("little-bridge", {"barrel1": (-31, 0), "red1": (84, 0)}, "inside the ring", ("red1",)),
        ("one-foot", {"elephant1": (0, 0), "blue1": (60, 0)}, "Only 1 piece", ("elephant1", "blue1")),
    ],
)
def test_a_foul_costs_every_star_and_names_its_pieces(name, places, words, culprits):
    found = result(name, **places)
    assert (len(found.touched), found.stars, found.foul.culprits) == (1, 0, culprits)
    assert words in str(found.foul.reason)


def test_scenery_cannot_be_picked_up():
    ring = Ring(find(PUZZLES, "hang-on").start)
    ring.send(c.Grab("scenery 1"))
    assert ring.held is None and ring.layout().pieces["scenery 1"].fixed


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.id)
def test_following_the_hints_solves_it_in_one_move_for_each_piece(puzzle):
    pieces = dict(puzzle.start.pieces)
    for _ in puzzle.solution:
        found = hint(puzzle, pieces)
        pieces[found.piece] = replace(pieces[found.piece], pose=found.place.pose)
    assert hint(puzzle, pieces) is None
    assert judged(puzzle, puzzle.with_pieces(pieces)).stars == 3


def test_a_hint_accepts_an_acrobat_of_another_colour():
    puzzle = find(PUZZLES, "first-tower")
    pieces = puzzle.start.pieces | {"red1": replace(puzzle.start.pieces["red1"], pose=Pose((2, 0, 0)))}
    found = hint(puzzle, pieces)
    assert found.piece != "red1" and found.place.pose.at[2] == pytest.approx(24, abs=0.01)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("goal.stars = []", "goal.stars"),
        ("par = 2\ngoal.stars = [{ at_mm = [0, 9] }]", "par"),
        ("goal.stars = [{ at_mm = [0, 9], by = 'red' }]", "by"),
        ("spare = ['rde']\ngoal.stars = [{ at_mm = [0, 9] }]", "red"),
        ("tilt_deg = [0, 30]\ngoal.stars = [{ at_mm = [0, 9] }]", "20°"),
        ("goal.stars = [{ at_mm = [0, 9] }]\ngoal.watter_mm = []", "water_mm"),
    ],
)
def test_a_mistake_in_a_file_is_named(text, words):
    with pytest.raises(BadInput, match=words):
        read_puzzle(parse_toml(f"format = 1\npieces = [{{ kind = 'blue', at_mm = [0, 0] }}]\n{text}"))
