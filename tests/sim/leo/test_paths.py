import json
import math
from itertools import combinations, pairwise

import pytest
import shapely

from support.leo_games import table
from tada.models.base.errors import BadInput
from tada.sim.games import GAMES
from tada.sim.leo import Crew, Leo, Setup, new_game
from tada.sim.leo.laying import MOST_PATHS, along, numbered
from tada.sim.leo.trail import CLASSIC
from tada.sim.turns import Match, load_match, save_match

SERPENT = [(-228, 110), (-150, 110), (-150, -90), (-50, -90), (-50, 110), (50, 110), (50, -90), (150, -90), (150, 110)]
LINES = {
    "serpent": SERPENT,
    "three rows": [(250, -90), (250, 10), (-250, 10), (-230, 110)],
    "short zigzag": [(-100, 100), (0, -90), (100, 100), (200, -90)],
    "straight": [],
    "hairpin": [(-100, 0), (200, 0), (-90, 12), (0, 100)],
    "off the map": [(900, -900), (900, 0), (-900, 0), (-900, 900)],
}


def assert_is_plain_to_follow(trail):
    seen = [(x, y * 0.64) for x, y in trail.places]
    tiles, width = seen[1:-1], 45 * trail.size / 100
    assert shapely.LineString(seen).is_simple
    longest_step = max(math.dist(*step) for step in pairwise(tiles))
    for (a, here), (b, there) in combinations(enumerate(tiles), 2):
        assert math.dist(here, there) > (width if b == a + 1 else longest_step)
    assert len({mark.kind for mark in trail.landmarks}) == len(trail.landmarks) >= 4
    for mark in trail.landmarks:
        assert width / 2 < min(math.dist(mark.at, place) for place in trail.tiles) < 2.6 * width


def test_generated_paths_differ_and_are_plain_to_follow():
    trails = [numbered(number) for number in (*range(1, 16), MOST_PATHS)]
    assert len({trail.tiles for trail in trails}) == len(trails)
    for trail in trails:
        assert_is_plain_to_follow(trail)
        assert len(json.dumps(trail.model_dump())) < 1000  # a lobby's messages may have 4 kB


@pytest.mark.parametrize("name", LINES)
def test_any_line_to_the_shop_becomes_a_path(name):
    assert_is_plain_to_follow(along(LINES[name]))


def test_tiles_keep_to_a_line_that_has_room_for_them():
    drawn = shapely.LineString([CLASSIC.places[0], *SERPENT, CLASSIC.places[-1]])
    assert max(drawn.distance(shapely.Point(tile)) for tile in along(SERPENT).tiles) < 22.5


def test_a_line_that_crosses_itself_is_refused():
    with pytest.raises(BadInput, match="do not fit"):
        along([(200, 100), (200, -90), (-200, 110), (-250, 0), (280, -20)])


def test_the_path_changes_no_move_of_a_game():
    def played(trail):
        match = new_game(table("forgetful", "biggest"), Setup(trail=trail), 4)
        crew = Crew(match)
        while not match.over:
            crew.act()
        return match.record.shuffles, match.record.moves

    assert played(numbered(3)) == played(CLASSIC)


def test_it_is_saved_and_a_save_that_names_none_has_three_rows(tmp_path):
    save_match(new_game(table(None, None), Setup(trail=numbered(3))), tmp_path / "save.json")
    assert load_match(tmp_path / "save.json", GAMES).view().setup.trail == numbered(3)
    rows = [round(y / 90) for _x, y in Match(Leo, table(None, None), {}).view().setup.trail.tiles]
    assert rows == [-1] * 9 + [0] * 11 + [1] * 10


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tiles": CLASSIC.tiles[1:]}, "30"),
        ({"tiles": (CLASSIC.tiles[1], *CLASSIC.tiles[1:])}, "places 1 and 2 of the path overlap"),
        ({"tiles": CLASSIC.tiles[::-1]}, "places 0 and 1 of the path are too far apart"),
        ({"tiles": ((9000, 0), *CLASSIC.tiles[1:])}, "330"),
        ({"landmarks": [{"kind": "drun", "at": [0, 0]}]}, "drum"),
    ],
)
def test_a_path_that_cannot_be_walked_is_refused(change, words):
    with pytest.raises(BadInput, match=words):
        Match(Leo, table(None, None), {"trail": CLASSIC.model_dump() | change})
